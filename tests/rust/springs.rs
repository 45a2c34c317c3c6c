//! Tests `ParkedCar` and `Springs` against Bayes' rule for Gaussians and Hooke's law.

use crate::common::{assert_close, collect_observations, run_steps, seeded_config};
use freewheel::guess::{MAX_READINGS, ParkedCar, ParkedCarSettings};
use freewheel::inference::curve::Curve;
use freewheel::perception::{Link, Perception, PerceptionInput, PerceptionSettings};
use freewheel::springs::{Springs, SpringsInput, SpringsSettings};
use proptest::prelude::*;

fn any_springs_settings() -> impl Strategy<Value = SpringsSettings> {
    let precision = || (-2.0..2.0).prop_map(|power| 10_f64.powf(power));
    (0.0..10.0, precision(), 0.0..10.0, precision()).prop_map(
        |(expected, prior_precision, sensed, sensor_precision)| SpringsSettings {
            expected,
            prior_precision,
            sensed,
            sensor_precision,
            ..Default::default()
        },
    )
}

/// The integral of `weight` times the curve, by the trapezoidal rule.
fn integrate(Curve { x, y }: &Curve, weight: impl Fn(f64) -> f64) -> f64 {
    let integrand = |index: usize| weight(x[index]) * y[index];
    (1..x.len())
        .map(|index| 0.5 * (integrand(index - 1) + integrand(index)) * (x[index] - x[index - 1]))
        .sum()
}

#[test]
fn default_springs_match_the_closed_form_posterior() {
    // The posterior mean is (1·2.5 + 2·7.5) / 3 = 35/6, where the energy is ½·1·(10/3)² +
    // ½·2·(5/3)² = 25/3.
    let observation = run_steps::<Springs>(SpringsSettings::default(), 0).observe();
    assert_close(observation.belief, 35.0 / 6.0, 1e-12);
    assert_close(observation.energy, 25.0 / 3.0, 1e-12);
    assert_close(observation.sensor_share, 2.0 / 3.0, 1e-12);
    assert_eq!((observation.precision, observation.rests_in), (3.0, 0));

    let curve = &observation.product_curve;
    assert_close(integrate(curve, |_| 1.0), 1.0, 0.01);
    assert_close(integrate(curve, |x| (x - 35.0 / 6.0).powi(2)), 1.0 / 3.0, 0.01);
}

#[test]
fn reading_variance_is_the_inverse_sensor_precision() {
    let errors: Vec<f64> = (0..100)
        .flat_map(|seed| {
            let settings = ParkedCarSettings { sensor_precision: 4.0, seed, ..Default::default() };
            let observation = run_steps::<ParkedCar>(settings, 1000).observe();
            assert_eq!(observation.readings.len(), MAX_READINGS);
            observation
                .readings
                .iter()
                .map(|reading| reading - observation.position)
                .collect::<Vec<_>>()
        })
        .collect();
    // Four standard errors of 10,000 draws with a variance of ¼.
    let reading_count = errors.len() as f64;
    assert_close(errors.iter().sum::<f64>() / reading_count, 0.0, 0.02);
    assert_close(
        errors.iter().map(|error| error * error).sum::<f64>() / reading_count,
        0.25,
        0.015,
    );
}

proptest! {
    #![proptest_config(seeded_config(100))]

    #[test]
    fn the_belief_weights_the_guess_and_the_readings_by_precision(
        guess in 0.0..10.0, guess_precision in 0.01..10.0, sensor_precision in 0.01..10.0, reading_count in 1..=100_u32, seed in 0..1000_u64,
    ) {
        let settings = ParkedCarSettings { guess, guess_precision, sensor_precision, seed };
        let observation = run_steps::<ParkedCar>(settings, reading_count).observe();
        let precision = guess_precision + f64::from(reading_count) * sensor_precision;
        assert_close(observation.precision, precision, 1e-9);
        assert_close(observation.belief, (guess_precision * guess + sensor_precision * observation.readings.iter().sum::<f64>()) / precision, 1e-9);
        assert_eq!(observation.prediction_error, Some(observation.readings[reading_count as usize - 1] - guess));

        let default_guess_settings = ParkedCarSettings { sensor_precision, seed, ..Default::default() };
        assert_eq!(run_steps::<ParkedCar>(default_guess_settings, reading_count).observe().readings, observation.readings);
    }

    #[test]
    fn unpinned_belief_converges_to_zero_net_force(settings in any_springs_settings(), start in 0.0..10.0) {
        let mut run = run_steps::<Springs>(settings.clone(), 0);
        run.act(SpringsInput::Belief(start)).unwrap();
        let mut previous = run.observe();
        for observation in collect_observations(&mut run, previous.rests_in) {
            assert!(observation.energy < previous.energy);
            assert_eq!((observation.position, observation.action), (settings.sensed, 0.0));
            assert_eq!(observation.rests_in, previous.rests_in - 1);
            previous = observation;
        }
        let net_force = settings.prior_precision * (settings.expected - previous.belief)
            + settings.sensor_precision * (settings.sensed - previous.belief);
        assert_close(net_force, 0.0, 1e-9);
        assert_eq!(previous.energy, previous.least_energy);
    }

    #[test]
    fn position_converges_to_a_pinned_belief(settings in any_springs_settings()) {
        let mut run = run_steps::<Springs>(SpringsSettings { pinned: true, ..settings }, 0);
        let mut previous = run.observe();
        for observation in collect_observations(&mut run, previous.rests_in) {
            assert!(observation.energy < previous.energy);
            assert_eq!(observation.belief, previous.belief);
            assert_close(observation.position - previous.position, previous.action, 1e-12);
            previous = observation;
        }
        assert_eq!((previous.prediction_error, previous.action), (0.0, 0.0));
    }

    #[test]
    fn spring_energy_equals_free_energy_up_to_a_constant(settings in any_springs_settings(), belief in 0.0..10.0) {
        let mut perception = run_steps::<Perception>(PerceptionSettings {
            prior_mean: settings.expected,
            prior_variance: settings.prior_precision.recip(),
            sensation: settings.sensed,
            sensory_variance: settings.sensor_precision.recip(),
            link: Link::Linear,
            ..Default::default()
        }, 0);
        let mut springs = run_steps::<Springs>(settings, 0);
        let [offset, reference_offset] = [belief, 5.0].map(|position| {
            perception.act(PerceptionInput::Mean(position)).unwrap();
            springs.act(SpringsInput::Belief(position)).unwrap();
            perception.observe().free_energy - springs.observe().energy
        });
        assert_close(offset, reference_offset, 1e-8);
    }
}
