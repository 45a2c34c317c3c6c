//! Manual control of the T-maze, and its comparison with the baseline agent.

use crate::common::{collect_observations, run_steps, seeded_config};
use freewheel::Run;
use freewheel::maze::{MazeControlMode, MazeInput, MazeSettings, TMaze};
use proptest::prelude::*;

const CENTER: usize = 0;
const CUE: usize = 3;

fn create_manual_run(settings: MazeSettings) -> Run<TMaze> {
    run_steps(MazeSettings { agent: MazeControlMode::Manual, ..settings }, 0)
}

fn move_to(maze: &mut Run<TMaze>, location: usize) {
    maze.act(MazeInput::Move(location)).unwrap();
    maze.step(1).unwrap();
}

fn get_reward_arm(maze: &Run<TMaze>) -> usize {
    if maze.observe().left_pays { 1 } else { 2 }
}

#[test]
fn manual_step_without_an_input_keeps_the_location() {
    let mut maze = create_manual_run(MazeSettings::default());
    move_to(&mut maze, CUE);
    maze.step(1).unwrap();
    let observation = maze.observe();
    assert_eq!(
        (observation.place, observation.next, observation.by_hand, observation.score),
        (CUE, CUE, true, 0)
    );
    assert_eq!(observation.belief_left, f64::from(observation.left_pays));
    assert!(maze.act(MazeInput::Move(4)).is_err());
}

/// With deterministic arms, the baseline agent visits the cue and gets two rewards.
#[test]
fn baseline_has_curiosity_and_counts_only_fully_manual_trials() {
    let deterministic =
        MazeSettings { reward_probability: 1.0, loss_preference: -6.0, ..Default::default() };
    let mut maze = create_manual_run(MazeSettings { curiosity: false, ..deterministic });
    let get_scores = |maze: &Run<TMaze>| {
        let scores = maze.observe().contest;
        (scores.trials, scores.person, scores.mouse, scores.lead)
    };
    let arm = get_reward_arm(&maze);
    move_to(&mut maze, arm);
    move_to(&mut maze, arm);
    assert_eq!(get_scores(&maze), (0, 0, 0, 0));
    move_to(&mut maze, arm);
    assert_eq!(get_scores(&maze), (1, 3, 2, 1));

    for location in [3 - get_reward_arm(&maze), CENTER, CUE] {
        move_to(&mut maze, location);
    }
    assert_eq!(get_scores(&maze), (2, 2, 4, -2));

    move_to(&mut maze, CUE);
    maze.retune(|settings| settings.agent = MazeControlMode::Active).unwrap();
    maze.step(5).unwrap();
    assert_eq!(get_scores(&maze), (2, 2, 4, -2), "a partly manual trial is not counted");
}

/// A 2% loss early in the default run would look like a wrong decision.
#[test]
fn the_default_seed_has_no_rare_outcome_in_the_first_twenty_trials() {
    let mut without_curiosity =
        run_steps::<TMaze>(MazeSettings { curiosity: false, ..Default::default() }, 0);
    let mut oracle = create_manual_run(MazeSettings::default());
    for _ in 0..60 {
        let arm = get_reward_arm(&without_curiosity);
        let last =
            collect_observations(&mut without_curiosity, 1)[0].moves.last().cloned().unwrap();
        assert!(last.payoff == 0 || (last.payoff == 1) == (last.place == arm));
        let arm = get_reward_arm(&oracle);
        move_to(&mut oracle, arm);
    }
    assert_eq!(oracle.observe().score, 60);
}

proptest! {
    #![proptest_config(seeded_config(60))]

    #[test]
    fn baseline_score_equals_an_automatic_run_for_any_manual_moves(
        locations in prop::collection::vec(0..4_usize, 1..30),
        reward_probability in 0.5..1.0,
        cue_validity in 0.5..1.0,
        seed in 0..1000_u64,
    ) {
        let settings = MazeSettings { reward_probability, cue_validity, seed, ..Default::default() };
        let mut maze = create_manual_run(settings.clone());
        let mut payoffs = Vec::new();
        for &location in &locations {
            move_to(&mut maze, location);
            let transition = maze.observe().moves.pop().unwrap();
            prop_assert!(transition.by_hand && transition.place == location);
            payoffs.push(transition.payoff);
        }
        let counted_move_count = locations.len() / 3 * 3;
        let scores = maze.observe().contest;
        prop_assert_eq!(scores.trials as usize, counted_move_count / 3);
        prop_assert_eq!(scores.person, payoffs[..counted_move_count].iter().sum::<i32>());
        prop_assert_eq!(scores.mouse, run_steps::<TMaze>(settings, counted_move_count as u32).observe().score);
    }
}
