//! State estimation and station keeping under sensor noise.

use super::evaluate_settings;
use crate::common::assert_close;
use freewheel::car::{CarAgent, CarAgentSettings, CarSettings, Outcome};
use freewheel::inference::dynamics::{Dynamics, ZeroField};
use freewheel::inference::gaussian::{Gaussian, State};
use freewheel::inference::offset_filter::OffsetFilter;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand_distr::{Distribution, Normal};

const FLAT_MODEL: Dynamics<ZeroField> = Dynamics {
    field: ZeroField,
    force_offset: 0.0,
    friction: 0.1,
    force_limit: 0.04,
    speed_limit: f64::INFINITY,
    walls: None,
};

/// A function that adds seeded Gaussian noise to a state.
fn create_sensor(sensor_noise: f64, seed: u64) -> impl FnMut(State) -> State {
    let mut generator = SmallRng::seed_from_u64(seed);
    let normal = Normal::new(0.0, sensor_noise).unwrap();
    move |state| state.map(|value| value + normal.sample(&mut generator))
}

fn count_parked(settings: &CarSettings, run_count: u64) -> usize {
    let outcomes = (500..500 + run_count)
        .map(|seed| evaluate_settings(CarSettings { seed, ..settings.clone() }).outcome);
    outcomes.filter(|outcome| matches!(outcome, Outcome::Swung | Outcome::Straight)).count()
}

#[test]
fn filter_recovers_offset_after_each_change() {
    let mut read_sensor = create_sensor(0.01, 1);
    let mut state = State::zeros();
    let mut filter = OffsetFilter::new(&Gaussian::isotropic(read_sensor(state), 1e-4));
    for force_offset in [0.0, 0.002, -0.03, 0.0] {
        let true_dynamics = Dynamics { force_offset, ..FLAT_MODEL };
        let mut squared_error = 0.0;
        for step in 0..300 {
            state = true_dynamics.step(state, 0.001);
            let (belief, offset) = filter.observe(&FLAT_MODEL, 0.001, read_sensor(state), 1e-4);
            if step >= 100 {
                assert_close(offset, force_offset, 0.001);
                squared_error += (belief.mean.x - state.x).powi(2) / 200.0;
            }
        }
        assert!(squared_error.sqrt() < 0.005, "offset {force_offset}: {squared_error}");
    }
}

#[test]
fn agent_parks_despite_model_error() {
    // Each is the true terrain force minus friction. The agent's model is flat, with friction 0.1.
    let accelerations: [fn(State) -> f64; 4] = [
        |state| -0.0005 - 0.1 * state.y,
        |state| 0.02 - 0.1 * state.y,
        |state| -0.003 - 0.2 * state.y,
        |state| 0.015 * (3.0 * state.x).sin() - 0.1 * state.y,
    ];
    for (index, get_acceleration) in accelerations.into_iter().enumerate() {
        for sensor_noise in [0.0001, 0.003, 0.02] {
            let settings =
                CarAgentSettings { hill: vec![0.0; 3], sensor_noise, ..Default::default() };
            let mut agent = CarAgent::new(settings).unwrap();
            let mut read_sensor = create_sensor(sensor_noise, index as u64);
            let mut state = State::new(-0.5, 0.0);
            for step in 0..400 {
                let reading = read_sensor(state);
                state.y += agent.drive(reading.x, reading.y).unwrap() + get_acceleration(state);
                state.x += state.y;
                let error = (state.x - 0.5).abs();
                assert!(step < 100 || error <= 0.05, "case {index}, noise {sensor_noise}: {error}");
            }
        }
    }
}

#[test]
fn car_stays_parked_on_known_terrain() {
    for (sensor_noise, engine_limit, minimum_count) in
        [(0.02, 0.04, 40), (0.035, 0.04, 37), (0.05, 0.04, 14), (0.002, 0.036, 35)]
    {
        let settings = CarSettings { sensor_noise, engine_limit, ..Default::default() };
        let count = count_parked(&settings, 40);
        assert!(count >= minimum_count, "{count} of 40 at noise {sensor_noise}");
    }
}

#[test]
fn car_stays_parked_in_fog() {
    for (sensor_noise, minimum_count) in [(0.005, 19), (0.02, 12)] {
        let settings = CarSettings { sensor_noise, fog: true, ..Default::default() };
        let count = count_parked(&settings, 20);
        assert!(count >= minimum_count, "{count} of 20 at noise {sensor_noise}");
    }
}

/// The terrain force of 0.075 exceeds the engine limit, so only the wall holds the car.
#[test]
fn car_stays_parked_against_wall() {
    let hill = vec![3.0, 0.0, -3.0];
    let settings = CarSettings { hill, goal: 2.0, sensor_noise: 0.02, ..Default::default() };
    assert_eq!(count_parked(&settings, 10), 10);
}
