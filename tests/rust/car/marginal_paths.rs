//! The outcome report's search, on hills where an oscillating policy marginally reaches the goal.

use super::evaluate_settings;
use crate::common::seeded_config;
use freewheel::car::{CarSettings, Driver, Outcome, Terrain};
use freewheel::inference::dynamics::ForceField;
use proptest::prelude::*;

/// Whether the car reaches the goal with full force in one direction for up to 15 steps, and then
/// in the direction of its velocity.
fn can_reach_goal_by_oscillating(settings: &CarSettings, engine_limit: f64) -> bool {
    let terrain = Terrain::new(&settings.hill).unwrap();
    let direction = (settings.goal - settings.start).signum();
    (-15..=15_i32).any(|signed_initial_steps| {
        let (mut position, mut velocity) = (settings.start, 0.0);
        (0..200).any(|step| {
            let sign = if step < signed_initial_steps.abs() {
                signed_initial_steps.into()
            } else {
                velocity
            };
            velocity += engine_limit.copysign(sign) + terrain.compute_force(position).force
                - settings.friction * velocity;
            position += velocity;
            if position.abs() > 2.0 {
                (position, velocity) = (position.clamp(-2.0, 2.0), 0.0);
            }
            (position - settings.goal) * direction >= -0.05
        })
    })
}

proptest! {
    #![proptest_config(seeded_config(60))]

    #[test]
    fn minimal_sufficient_engine_is_not_reported_too_weak(
        sinusoids in prop::array::uniform3((0.8..2.0, 0.0..7.0, 0.3..1.2)),
        friction in 0.02..0.2,
        start in -1.5..-0.3,
        goal in 0.3..1.5,
    ) {
        let get_height = |x: f64| -> f64 {
            let terms = sinusoids.iter().zip([1.0, 2.0, 3.0]);
            terms.map(|(&(frequency, phase, amplitude), harmonic): (&(f64, f64, f64), f64)| {
                amplitude / harmonic * (harmonic * frequency * x + phase).sin()
            }).sum()
        };
        let hill = (0..33).map(|index| get_height(f64::from(index) / 8.0 - 2.0)).collect();
        let settings =
            CarSettings { hill, friction, start, goal, agent: Driver::Manual, ..Default::default() };
        // Bisect on a grid of engine limits, in increments of 0.2%.
        let limits: Vec<f64> = (0..1400).map(|index| 0.01 * 1.002_f64.powi(index)).collect();
        let index = limits.partition_point(|&limit| !can_reach_goal_by_oscillating(&settings, limit));
        prop_assume!(index < limits.len());
        let settings = CarSettings { engine_limit: limits[index], ..settings };
        prop_assert_ne!(evaluate_settings(settings).outcome, Outcome::TooWeak);
    }
}
