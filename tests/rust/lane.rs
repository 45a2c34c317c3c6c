//! Lane keeping.

use crate::common::{assert_close, collect_observations, run_steps, seeded_config};
use freewheel::lane::{
    BelievedPosition, DrivingMode, Gust, Lane, LaneInput, LaneObservation, LaneSettings,
};
use nalgebra::{Matrix2, Vector2};
use proptest::prelude::*;

fn simulate_lane(settings: LaneSettings) -> Vec<LaneObservation> {
    collect_observations(&mut run_steps::<Lane>(settings, 0), 1000)
}

fn compute_rms(observations: &[LaneObservation], value: fn(&LaneObservation) -> f64) -> f64 {
    (observations.iter().map(|observation| value(observation).powi(2)).sum::<f64>()
        / observations.len() as f64)
        .sqrt()
}

/// The textbook filter, in its gain form.
struct KalmanFilter {
    mean: Vector2<f64>,
    covariance: Matrix2<f64>,
}

impl KalmanFilter {
    fn new() -> Self {
        Self { mean: Vector2::zeros(), covariance: Matrix2::identity() * 1e-4 }
    }

    fn step(&mut self, settings: &LaneSettings, steering: f64, reading: f64) -> f64 {
        let transition = Matrix2::new(1.0, 1.0, 0.0, 1.0);
        self.mean = transition * self.mean + Vector2::repeat(steering);
        self.covariance = transition * self.covariance * transition.transpose()
            + Matrix2::repeat(settings.wind.powi(2));
        if settings.perception {
            let noise = settings.sensor_noise.powi(2) / settings.sensory_trust;
            let gain = self.covariance.column(0) / (self.covariance.m11 + noise);
            self.mean += gain * (reading - self.mean.x);
            self.covariance -= gain * self.covariance.row(0);
        }
        self.mean.x
    }
}

#[test]
fn belief_matches_kalman_filter_at_trust_one() {
    let (settings, mut filter) = (LaneSettings::default(), KalmanFilter::new());
    for observation in simulate_lane(settings.clone()) {
        assert_close(
            observation.belief,
            filter.step(&settings, observation.steering, observation.reading),
            1e-10,
        );
        assert_close(observation.spread, filter.covariance.m11.sqrt(), 1e-10);
    }
}

#[test]
fn each_ablation_has_distinct_effect() {
    let defaults = LaneSettings::default();
    let baseline = simulate_lane(defaults.clone());
    assert!(baseline.iter().all(|observation| observation.in_lane));

    let without_action = simulate_lane(LaneSettings { action: false, ..defaults.clone() });
    assert!(
        !without_action[999].in_lane
            && compute_rms(&without_action, |observation| observation.belief - observation.offset)
                < 0.2
    );
    let without_perception = simulate_lane(LaneSettings { perception: false, ..defaults.clone() });
    assert!(!without_perception[999].in_lane && without_perception[999].belief == 0.0);

    let high_precision = simulate_lane(LaneSettings { sensory_trust: 1000.0, ..defaults.clone() });
    assert!(
        compute_rms(&high_precision, |observation| observation.steering)
            > 3.0 * compute_rms(&baseline, |observation| observation.steering)
    );
    assert!(
        compute_rms(&high_precision, |observation| (observation.belief - observation.offset)
            / observation.spread)
            > 10.0
    );
    let low_precision = simulate_lane(LaneSettings { sensory_trust: 0.001, ..defaults });
    assert!(
        compute_rms(&low_precision, |observation| observation.offset)
            > 3.0 * compute_rms(&baseline, |observation| observation.offset)
    );
}

#[test]
fn car_recovers_from_gust_after_action_is_restored() {
    let mut lane = run_steps::<Lane>(LaneSettings::default(), 20);
    lane.retune(|settings| settings.action = false).unwrap();
    lane.act(LaneInput::Gust(0.12)).unwrap();
    assert!(
        collect_observations(&mut lane, 60).iter().all(|observation| observation.steering == 0.0)
            && lane.observe().offset > 3.0
    );
    lane.retune(|settings| settings.action = true).unwrap();
    lane.step(80).unwrap();
    assert!(lane.observe().in_lane);
}

#[test]
fn each_ablation_has_stable_driving_mode() {
    for seed in 1..=5 {
        let defaults = LaneSettings { seed, ..Default::default() };
        for (settings, habit, min_fraction) in [
            (defaults.clone(), DrivingMode::Steady, 0.99),
            (LaneSettings { action: false, ..defaults.clone() }, DrivingMode::Coasting, 1.0),
            (LaneSettings { perception: false, ..defaults.clone() }, DrivingMode::Blind, 1.0),
            (LaneSettings { sensory_trust: 1000.0, ..defaults.clone() }, DrivingMode::Jumpy, 0.95),
            (LaneSettings { sensory_trust: 0.001, ..defaults.clone() }, DrivingMode::Late, 0.8),
            // Without wind, low sensory precision causes no lag.
            (
                LaneSettings { sensory_trust: 0.001, wind: 0.0, ..defaults.clone() },
                DrivingMode::Steady,
                0.5,
            ),
        ] {
            let observations = simulate_lane(settings.clone());
            let match_count = observations
                .iter()
                .filter(|observation| observation.verdict.habit == habit)
                .count();
            let changes =
                observations.windows(2).filter(|pair| pair[0].verdict != pair[1].verdict).count();
            assert!(
                match_count as f64 >= min_fraction * 1000.0 && changes < 100,
                "{settings:?}: {match_count}, {changes}"
            );
        }
    }
}

#[test]
fn belief_without_perception_extrapolates_last_estimate() {
    let mut lane = run_steps::<Lane>(LaneSettings::default(), 20);
    lane.act(LaneInput::Gust(1.0)).unwrap();
    lane.step(8).unwrap();
    lane.retune(|settings| settings.perception = false).unwrap();
    lane.step(1).unwrap();
    let observation = lane.observe();
    assert_eq!(
        (observation.verdict.habit, observation.gust),
        (DrivingMode::Blind, Some(Gust { step: 20, push: 1.0 }))
    );
    assert!(
        observation.belief > 0.55 && observation.verdict.believes != BelievedPosition::Centred,
        "{observation:?}"
    );

    lane.step(100).unwrap();
    let diagnostics = lane.observe().verdict;
    assert_eq!((diagnostics.believes, diagnostics.mistaken), (BelievedPosition::Centred, true));
    lane.seek(19).unwrap();
    assert_eq!(lane.observe().gust, None);
}

fn any_settings() -> impl Strategy<Value = LaneSettings> {
    let any_biased_bool = || prop::bool::weighted(0.85);
    let parts = (
        any_biased_bool(),
        any_biased_bool(),
        -4.0..4.0,
        0.02..1.0,
        prop_oneof![Just(0.0), 0.0..0.05],
    );
    parts.prop_map(|(perception, action, exponent, sensor_noise, wind)| LaneSettings {
        perception,
        action,
        sensory_trust: 10_f64.powf(exponent),
        sensor_noise,
        wind,
        seed: 1,
    })
}

/// `reference` holds the beliefs of a textbook filter that received the true offsets, for the steps
/// since `action` or `perception` was last off.
fn assert_driving_mode(
    observations: &[LaneObservation],
    reference: &[f64],
    settings: &LaneSettings,
) {
    let (mut lag, mut noise, mut steering_change) = (0.0_f64, 0.0_f64, 0.0_f64);
    let count = reference.len().min(30) as f64;
    for (pair, reference) in observations.windows(2).rev().zip(reference.iter().rev()).take(30) {
        lag += (reference - pair[1].offset).powi(2) / count;
        noise += (pair[1].belief - reference).powi(2) / count;
        steering_change += (pair[1].steering - pair[0].steering).powi(2) / count;
    }
    let [lag, noise, steering_change] = [lag, noise, steering_change].map(f64::sqrt);
    let exceeds_thresholds =
        (lag > 0.36 && lag > 2.1 * noise) || (steering_change > 0.051 && noise > 5.1 * lag);

    let observation = observations.last().unwrap();
    let is_consistent = match observation.verdict.habit {
        DrivingMode::Coasting => !settings.action && observation.steering == 0.0,
        DrivingMode::Blind => settings.action && !settings.perception,
        DrivingMode::Steady => count > 0.0 && (count < 12.0 || !exceeds_thresholds),
        DrivingMode::Late => lag > 0.19 && lag > 0.99 * noise,
        DrivingMode::Jumpy => steering_change > 0.033 && noise > 2.0 * lag,
    };
    assert!(is_consistent && observation.verdict.sensing == settings.perception, "{observation:?}");
}

fn assert_believed_position(observations: &[LaneObservation]) {
    let observation = observations.last().unwrap();
    let window = &observations[observations.len()
        - if observation.verdict.habit == DrivingMode::Jumpy { 8 } else { 1 }..];
    let distance = |get_value: fn(&LaneObservation) -> f64| {
        window.iter().map(get_value).sum::<f64>().abs() / window.len() as f64
    };
    let allowed = match observation.verdict.believes {
        BelievedPosition::Centred => 0.0..=0.55,
        BelievedPosition::OffCentre => 0.25..=1.25,
        BelievedPosition::OutOfLane => 1.0..=f64::MAX,
    };
    assert!(allowed.contains(&distance(|observation| observation.belief)), "{observation:?}");
    let error = distance(|observation| observation.belief - observation.offset);
    assert!(
        if observation.verdict.mistaken { error > 0.25 } else { error <= 0.55 },
        "{observation:?}"
    );
}

proptest! {
    #![proptest_config(seeded_config(150))]

    #[test]
    fn diagnostics_are_consistent_with_recent_steps(
        phases in prop::collection::vec((any_settings(), prop::option::of(-0.5..0.5), 1..200_u32), 1..5),
        seed in 0..1000_u64,
    ) {
        let mut lane = run_steps::<Lane>(LaneSettings { seed, ..Default::default() }, 0);
        let (mut observations, mut gust) = (vec![lane.observe()], None);
        let (mut filter, mut reference) = (KalmanFilter::new(), Vec::new());
        for (settings, push, steps) in phases {
            lane.retune(|live| *live = LaneSettings { seed, ..settings.clone() }).unwrap();
            if let Some(push) = push {
                lane.act(LaneInput::Gust(push)).unwrap();
                gust = Some(Gust { step: lane.current_step(), push });
            }
            for observation in collect_observations(&mut lane, steps) {
                prop_assert_eq!(observation.gust, gust);
                reference.push(filter.step(&settings, observation.steering, observation.offset));
                if !(settings.action && settings.perception) {
                    reference.clear();
                }
                observations.push(observation);
                assert_driving_mode(&observations, &reference, &settings);
                assert_believed_position(&observations);
            }
        }
    }
}
