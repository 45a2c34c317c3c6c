//! Snapshots of seeded output. The values come from this crate, so they test reproducibility, which
//! shared links rely on, and not correctness. A change to one, as from a new version of
//! `rand_distr`, belongs in the changelog.

use crate::common::{assert_close, collect_observations, run_steps};
use freewheel::bandit::{Bandit, BanditSettings};
use freewheel::car::{CarSettings, MountainCar};
use freewheel::grid::{GridSettings, GridWorld, Map};
use freewheel::lane::{Lane, LaneSettings};
use freewheel::maze::{MazeSettings, TMaze};

#[test]
fn bandit_output_is_unchanged() {
    let observation = run_steps::<Bandit>(BanditSettings::default(), 1000).observe();
    assert_eq!(
        (observation.pulls, observation.clicks),
        (vec![36.0, 205.0, 759.0], vec![14.0, 114.0, 447.0])
    );
}

#[test]
fn lane_output_is_unchanged() {
    let observation = run_steps::<Lane>(LaneSettings::default(), 300).observe();
    assert_close(observation.offset, -0.233334657463, 1e-9);
    assert_close(observation.reading, -0.459219283523, 1e-9);
}

#[test]
fn maze_output_is_unchanged() {
    let settings = MazeSettings { curiosity: false, cue_validity: 0.8, ..Default::default() };
    let observations = collect_observations(&mut run_steps::<TMaze>(settings, 0), 24);
    let moves: String =
        observations.iter().map(|observation| observation.next.to_string()).collect();
    assert_eq!((moves.as_str(), observations[23].score), ("033113220003220003120033", 6));
}

#[test]
fn grid_output_is_unchanged() {
    let grid = run_steps::<GridWorld>(GridSettings { slip: 0.5, ..Default::default() }, 1000);
    let rollout: Vec<u32> = grid.state().routes().walk.iter().map(|&cell| cell as u32).collect();
    assert_eq!(rollout, [8, 9, 10, 6, 6, 2, 3]);
    assert_eq!(Map::maze(5, 1).unwrap().text(), "....G/.XXX./...../.XXX./SX...");
}

#[test]
fn car_sensor_noise_is_unchanged() {
    let car =
        run_steps::<MountainCar>(CarSettings { sensor_noise: 0.01, ..Default::default() }, 10);
    let observation = car.observe();
    assert_close(observation.reading - observation.position, -0.013487000130116944, 1e-12);
}
