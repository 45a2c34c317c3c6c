pub mod allocator;
pub mod calls;
pub mod declared;
pub mod models;

use freewheel::{Run, Simulation};
use proptest::test_runner::{Config, RngSeed};

/// For `#![proptest_config(seeded_config(100))]`: the same cases on every run, and no regression files.
/// `PROPTEST_CASES` overrides their number.
pub fn seeded_config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "actual {actual}, expected {expected}");
}

#[track_caller]
pub fn assert_all_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    for (&actual, &expected) in actual.iter().zip(expected) {
        assert_close(actual, expected, tolerance);
    }
}

/// Creates a run with `settings` and advances it by `steps`.
pub fn run_steps<S: Simulation>(settings: S::Settings, steps: u32) -> Run<S> {
    let mut run = Run::new(settings).unwrap();
    run.step(steps).unwrap();
    run
}

/// Advances `run` by `steps`, and returns the observation after each step.
pub fn collect_observations<S: Simulation>(run: &mut Run<S>, steps: u32) -> Vec<S::Observation> {
    (0..steps).map(|_| run.step(1).map(|()| run.observe()).unwrap()).collect()
}
