//! Free energy and surprise. The reference values are from SciPy 1.17.1's quadrature.

use crate::common::{
    assert_all_close, assert_close, collect_observations, run_steps, seeded_config,
};
use freewheel::Job;
use freewheel::perception::{
    Link, Perception, PerceptionInput, PerceptionSettings, PerceptionVerdict as Verdict,
};
use proptest::prelude::*;
use std::f64::consts::TAU;

#[test]
fn descent_converges_to_the_optimal_gaussian() {
    for (sensory_variance, expected) in [
        (1.0, [3.2367567, 1.5674684, 1.4933108, 0.0915008, 3.2635847]),
        (0.1, [3.2179288, 1.4334037, 1.4210425, 0.0120648, 3.222621]),
    ] {
        let observation = run_steps::<Perception>(
            PerceptionSettings { sensory_variance, ..Default::default() },
            300,
        )
        .observe();
        assert_all_close(
            &[
                observation.surprise,
                observation.posterior_mode,
                observation.mean,
                observation.variance,
                observation.free_energy,
            ],
            &expected,
            1e-6,
        );
    }
}

#[test]
fn surprise_integrates_both_posterior_modes() {
    let settings = PerceptionSettings {
        prior_mean: 0.5,
        prior_variance: 4.0,
        sensation: 4.0,
        ..Default::default()
    };
    let observation = run_steps::<Perception>(settings, 0).observe();
    assert_all_close(
        &[observation.surprise, observation.posterior_mode],
        &[2.7538915, 1.9765175],
        1e-6,
    );
}

/// The divergence is integrated here from the two plotted curves, which share no formula with it.
#[test]
fn divergence_matches_numerical_integration() {
    let mut run = run_steps::<Perception>(PerceptionSettings::default(), 0);
    run.act(PerceptionInput::Mean(2.0)).unwrap();
    run.act(PerceptionInput::Variance(0.09)).unwrap();
    let curve = run.state().densities().posterior;
    let term = |index: usize| {
        let belief = (-(curve.x[index] - 2.0).powi(2) / 0.18).exp() / (TAU * 0.09).sqrt();
        belief * (belief / curve.y[index]).ln()
    };
    let divergence: f64 = (1..curve.x.len())
        .map(|index| (term(index) + term(index - 1)) / 2.0 * (curve.x[index] - curve.x[index - 1]))
        .sum();
    assert_close(run.observe().divergence, divergence, 5e-3);
}

/// A prior mean of 1 favors the mode near 3 over that near −3 by about (16 − 4) / 2 = 6 nats.
#[test]
fn convergence_status_distinguishes_local_and_global_minima() {
    let run_to_convergence = |mean, settings| {
        let mut run = run_steps::<Perception>(settings, 0);
        run.act(PerceptionInput::Mean(mean)).unwrap();
        run.step(300).unwrap();
        run.observe().verdict
    };
    let defaults = PerceptionSettings::default();
    let asymmetric = PerceptionSettings { prior_mean: 1.0, sensation: 9.0, ..defaults.clone() };
    assert_eq!(run_to_convergence(-3.0, asymmetric.clone()), Verdict::Stuck);
    assert_eq!(run_to_convergence(3.0, asymmetric.clone()), Verdict::Nearest);
    // Either of two equal modes leaves a divergence of ln 2, but no Gaussian has a lower free
    // energy.
    let symmetric = PerceptionSettings { prior_mean: 0.0, ..asymmetric };
    assert_eq!(run_to_convergence(-3.0, symmetric.clone()), Verdict::Nearest);
    assert_eq!(run_to_convergence(0.0, symmetric), Verdict::Stuck);
    assert_eq!(
        run_to_convergence(0.0, PerceptionSettings { link: Link::Linear, ..defaults }),
        Verdict::Exact
    );
}

fn any_power_of_ten(exponents: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    exponents.prop_map(|exponent| 10_f64.powf(exponent))
}

fn any_settings_from(
    link: Link,
    parameters: impl Strategy<Value = (f64, f64, f64, f64)>,
) -> impl Strategy<Value = PerceptionSettings> {
    parameters.prop_map(move |(prior_mean, prior_variance, sensation, sensory_variance)| {
        PerceptionSettings {
            prior_mean,
            prior_variance,
            sensation,
            sensory_variance,
            link,
            seed: 1,
        }
    })
}

fn any_valid_settings(link: Link) -> impl Strategy<Value = PerceptionSettings> {
    let size = || (-1.0..1.0_f64).prop_map(|root| 100.0 * root.powi(3));
    any_settings_from(
        link,
        (size(), any_power_of_ten(-4.0..4.0), size(), any_power_of_ten(-4.0..4.0)),
    )
}

fn any_slider_settings() -> impl Strategy<Value = PerceptionSettings> {
    let prior_mean = prop_oneof![Just(0.0), 0.0..0.5, 0.0..5.0];
    any_settings_from(
        Link::Square,
        (prior_mean, any_power_of_ten(-2.0..1.0), 0.0..16.0, any_power_of_ten(-2.0..2.0)),
    )
}

/// The free energy under the square link, from the raw moments of a Gaussian.
fn compute_free_energy(model: &PerceptionSettings, mean: f64, variance: f64) -> f64 {
    let second_moment = mean.powi(2) + variance;
    let fourth_moment = mean.powi(4) + 6.0 * mean.powi(2) * variance + 3.0 * variance.powi(2);
    let squared_error =
        model.sensation.powi(2) - 2.0 * model.sensation * second_moment + fourth_moment;
    let prior_squared_error = (mean - model.prior_mean).powi(2) + variance;
    let log_terms = (TAU * model.sensory_variance * model.prior_variance / variance).ln();
    0.5 * (prior_squared_error / model.prior_variance
        + squared_error / model.sensory_variance
        + log_terms
        - 1.0)
}

/// For a given mean, the best variance v solves 6v² + bv = sensory variance.
fn compute_min_free_energy_at(model: &PerceptionSettings, mean: f64) -> f64 {
    let noise = model.sensory_variance;
    let b = noise / model.prior_variance + 6.0 * mean * mean - 2.0 * model.sensation;
    compute_free_energy(model, mean, ((b * b + 24.0 * noise).sqrt() - b) / 12.0)
}

proptest! {
    #![proptest_config(seeded_config(300))]

    /// With a linear link everything is Gaussian, and has a closed form.
    #[test]
    fn a_linear_link_is_solved_exactly(model in any_valid_settings(Link::Linear)) {
        let total = model.prior_variance + model.sensory_variance;
        let residual = model.sensation - model.prior_mean;
        let surprise = 0.5 * (residual * residual / total + (TAU * total).ln());
        let observation = run_steps::<Perception>(model.clone(), 400).observe();
        assert_all_close(&[observation.surprise, observation.free_energy], &[surprise; 2], 1e-6 * surprise.abs().max(1.0));
        assert_close(observation.mean, model.prior_mean + residual * model.prior_variance / total, 1e-3);
        prop_assert_eq!(observation.verdict, Verdict::Exact);
    }

    #[test]
    fn free_energy_decreases_monotonically_and_is_bounded_by_surprise(
        model in any_valid_settings(Link::Square),
        mean in -6.0..6.0,
    ) {
        let mut run = run_steps::<Perception>(model, 0);
        run.act(PerceptionInput::Mean(mean)).unwrap();
        prop_assert!(run.state().clone().descent().complete().settles);
        let observations = collect_observations(&mut run, 400);
        prop_assert!(observations.windows(2).all(|pair| pair[1].free_energy <= pair[0].free_energy));
        let last = &observations[399];
        prop_assert!(last.free_energy >= last.surprise - 1e-6 * last.surprise.abs().max(1.0));
    }

    /// The reference minimum comes from a grid search over the mean.
    #[test]
    fn convergence_status_is_stable_and_matches_a_grid_search(
        model in any_slider_settings(),
        perturbed_belief in prop::option::of((0..150_u32, -5.0..5.0, any_power_of_ten(-3.0..1.0))),
    ) {
        let mut run = run_steps::<Perception>(model.clone(), 0);
        if let Some((step, mean, variance)) = perturbed_belief {
            run.step(step).unwrap();
            run.act(PerceptionInput::Mean(mean)).unwrap();
            run.act(PerceptionInput::Variance(variance)).unwrap();
        }
        prop_assert_eq!(run.observe().verdict, Verdict::Descending);
        let (start_step, report) = (run.current_step(), run.state().clone().descent().complete());
        let observations = collect_observations(&mut run, 1000);
        let last = &observations[999];

        let first_converged = observations.iter().position(|observation| observation.settled).unwrap();
        prop_assert!(first_converged < 400);
        prop_assert_eq!((report.end, report.settles), (start_step + first_converged as u32 + 1, true));
        prop_assert!(observations[first_converged..].iter().all(|observation| observation.verdict == last.verdict));
        prop_assert!(observations[first_converged].free_energy - last.free_energy < 1e-6);

        let energy = compute_free_energy(&model, last.mean, last.variance);
        for perturbation in [-1e-3, 1e-3] {
            let nearby = compute_min_free_energy_at(&model, last.mean + perturbation * last.variance.sqrt());
            prop_assert!(nearby > energy - 1e-9, "the final belief is not a local minimum");
        }
        let means = (-30_000..30_000).map(|index| f64::from(index) * 2e-4);
        let min_energy = means.map(|mean| compute_min_free_energy_at(&model, mean)).fold(f64::MAX, f64::min);
        let is_consistent = match last.verdict {
            Verdict::Descending => false,
            Verdict::Exact => energy - last.surprise < 5e-4,
            Verdict::Nearest => energy - last.surprise > 4.9e-4 && energy - min_energy < 0.0101,
            Verdict::Stuck => energy - min_energy > 0.0099,
        };
        prop_assert!(is_consistent, "{last:?}, where the best is {min_energy}");
    }
}
