//! `CarAgent`, in environments that the tests simulate.

use super::create_run;
use crate::common::collect_observations;
use freewheel::car::{CarAgent, CarAgentSettings, CarInput, CarSettings};

#[test]
fn forces_match_simulation_agent() {
    let custom_hill = vec![1.0, 0.0, 0.6, 0.2, 1.0];
    for (fog, hidden_camp, hill) in [
        (false, false, vec![]),
        (false, false, custom_hill.clone()),
        (true, false, vec![]),
        (true, true, custom_hill),
    ] {
        let settings = CarSettings { fog, hidden_camp, hill, ..Default::default() };
        let mut agent = CarAgent::new(CarAgentSettings::from(&settings)).unwrap();
        let mut run = create_run(settings);
        for _episode in 0..2 {
            let mut previous = run.observe();
            for observation in collect_observations(&mut run, 60) {
                assert_eq!(
                    agent.drive(previous.position, previous.velocity),
                    Ok(observation.force)
                );
                previous = observation;
            }
            agent.drive(previous.position, previous.velocity).unwrap();
            agent.reset();
            run.act(CarInput::Position(-0.5)).unwrap();
        }
    }
}

fn create_gymnasium_settings() -> CarAgentSettings {
    CarAgentSettings {
        range: vec![-1.2, 0.6],
        engine_limit: 0.0015,
        friction: 0.0,
        speed_limit: Some(0.07),
        goal: 0.45,
        fog: true,
        park: false,
        hurry: false,
        horizon: 400,
        ..Default::default()
    }
}

/// Runs one episode of Gymnasium's MountainCarContinuous-v0, and returns its total reward.
fn run_episode(agent: &mut CarAgent, mut position: f64) -> f64 {
    let mut velocity = 0.0;
    let mut total_reward = 0.0;
    agent.reset();
    for _ in 0..999 {
        let force = agent.drive(position, velocity).unwrap();
        assert!(force.abs() <= 0.0015);
        total_reward -= 0.1 * (force / 0.0015).powi(2);
        velocity = (velocity + force - 0.0025 * (3.0 * position).cos()).clamp(-0.07, 0.07);
        position += velocity;
        if position >= 0.45 {
            return total_reward + 100.0;
        }
        if position < -1.2 {
            position = -1.2;
            velocity = 0.0;
        }
    }
    total_reward
}

#[test]
fn agent_solves_gymnasium_mountain_car() {
    let mut mean_returns = [0.0; 3];
    for run in 0..10 {
        let mut agent = CarAgent::new(create_gymnasium_settings()).unwrap();
        for (index, mean) in mean_returns.iter_mut().enumerate() {
            *mean += run_episode(&mut agent, -0.6 + 0.021 * ((run + 3 * index) % 10) as f64) / 10.0;
        }
    }
    assert!(mean_returns[0] > 96.0 && mean_returns[2] > 99.0, "{mean_returns:?}");
    let mut minimum_time_agent =
        CarAgent::new(CarAgentSettings { hurry: true, ..create_gymnasium_settings() }).unwrap();
    assert!(run_episode(&mut minimum_time_agent, -0.5) > 80.0);
}

#[test]
fn invalid_reading_names_argument_and_leaves_state_unchanged() {
    let mut agent = CarAgent::new(create_gymnasium_settings()).unwrap();
    agent.drive(-0.5, 0.0).unwrap();
    let mut control = agent.clone();
    for (position, velocity, field) in [
        (f64::NAN, 0.0, "position"),
        (-1.66, 0.0, "position"),
        (1.06, 0.0, "position"),
        (-0.5, f64::NAN, "velocity"),
        (-0.5, 1e300, "velocity"),
    ] {
        assert_eq!(agent.drive(position, velocity).unwrap_err().field(), field);
    }
    assert_eq!(agent.drive(-0.501, -0.001), control.drive(-0.501, -0.001));
    assert!(agent.drive(-1.64, 0.0).unwrap().is_finite());
}

#[test]
fn position_jump_resets_episode_without_learning() {
    let mut agent = CarAgent::new(create_gymnasium_settings()).unwrap();
    agent.drive(0.2, 0.03).unwrap();
    let mut control = CarAgent::new(create_gymnasium_settings()).unwrap();
    assert_eq!(agent.drive(-0.5, 0.0), control.drive(-0.5, 0.0));
}

#[test]
fn invalid_settings_name_field() {
    for (settings, field) in [
        (CarAgentSettings { range: vec![0.6, -1.2], ..create_gymnasium_settings() }, "range"),
        (CarAgentSettings { range: vec![0.6], ..create_gymnasium_settings() }, "range"),
        (CarAgentSettings { goal: 0.7, ..create_gymnasium_settings() }, "goal"),
        (CarAgentSettings { horizon: 1001, ..create_gymnasium_settings() }, "horizon"),
        (CarAgentSettings { speed_limit: Some(0.0), ..create_gymnasium_settings() }, "speedLimit"),
    ] {
        assert_eq!(CarAgent::new(settings).unwrap_err().field(), field);
    }
}
