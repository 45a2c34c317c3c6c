//! The T-maze. The reference values are from pymdp 0.0.7.1.

use crate::common::{
    assert_all_close, assert_close, collect_observations, run_steps, seeded_config,
};
use freewheel::Job;
use freewheel::inference::discrete::{DiscreteAgent, Options};
use freewheel::maze::{MazeConfidence, MazeDecisionReason, MazeObservation, MazeSettings, TMaze};
use proptest::prelude::*;

fn create_risky_settings(depth: usize) -> MazeSettings {
    MazeSettings { reward_probability: 0.75, reward_preference: 2.0, depth, ..Default::default() }
}

#[test]
fn first_decision_matches_pymdp() {
    let observation = run_steps::<TMaze>(create_risky_settings(1), 0).observe();
    assert_all_close(
        &observation.utility,
        &[-4.20855045, -5.20855045, -5.20855045, -4.20855045],
        1e-6,
    );
    assert_all_close(
        &observation.information_gain,
        &[0.0, 0.13081249, 0.13081249, 0.69314729],
        1e-6,
    );
    assert_all_close(&observation.probability, &[0.00001526, 0.0, 0.0, 0.99998474], 1e-6);
}

#[test]
fn decision_after_the_cue_matches_pymdp() {
    let mut sides = Vec::new();
    for seed in 0..8 {
        let observation =
            run_steps::<TMaze>(MazeSettings { seed, ..create_risky_settings(1) }, 1).observe();
        let (mut utility, mut probability) = (
            [-4.20855045, -3.70855045, -6.70855045, -4.20855045],
            [0.00033524, 0.99932953, 0.0, 0.00033524],
        );
        if !observation.left_pays {
            utility.swap(1, 2);
            probability.swap(1, 2);
        }
        assert_eq!(
            (observation.place, observation.belief_left),
            (3, f64::from(observation.left_pays))
        );
        assert_all_close(&observation.utility, &utility, 1e-6);
        assert_all_close(&observation.information_gain, &[0.0; 4], 1e-6);
        assert_all_close(&observation.probability, &probability, 1e-6);
        sides.push(observation.left_pays);
    }
    assert!(sides.contains(&true) && sides.contains(&false));

    let mut agent = DiscreteAgent::new(
        create_risky_settings(2).arrays(),
        Options { depth: 2, ..Options::default() },
    )
    .unwrap();
    agent.act(&[3, 0]).unwrap();
    agent.observe(&[3, 0, 0]).unwrap();
    assert_all_close(
        &agent.plan().utility[4..8],
        &[-7.9171009, -7.4171009, -10.4171009, -7.9171009],
        1e-6,
    );
    assert_all_close(
        &agent.plan().probability[4..8],
        &[0.00033501, 0.9986595, 0.0, 0.00033501],
        1e-6,
    );
}

#[test]
fn cue_probability_is_independent_of_depth_with_symmetric_preferences() {
    for depth in 1..=6 {
        for (curiosity, expected) in [(true, 0.7058757), (false, 0.25)] {
            let settings =
                MazeSettings { loss_preference: -3.0, depth, curiosity, ..Default::default() };
            assert_close(
                run_steps::<TMaze>(settings, 0).observe().prospects[3].probability,
                expected,
                1e-5,
            );
        }
    }
}

#[test]
fn trial_has_three_moves_and_each_step_goes_to_next() {
    let observations = collect_observations(
        &mut run_steps::<TMaze>(MazeSettings { cue_validity: 0.7, ..Default::default() }, 0),
        60,
    );
    for (index, pair) in observations.windows(2).enumerate() {
        let transition = pair[1].moves.last().unwrap();
        assert_eq!(
            (transition.place, pair[1].score - pair[0].score),
            (pair[0].next, transition.payoff)
        );
        assert_eq!(pair[1].moves.len(), (index + 1) % 3 + 1);
        assert!(pair[1].moves.len() < 3 || (pair[1].place, pair[1].belief_left) == (0, 0.5));
    }
}

#[test]
fn settings_produce_the_expected_decision_reason() {
    let defaults = MazeSettings::default();
    let known_left = MazeSettings { prior_left: 1.0, ..defaults.clone() };
    let with_preferences = |reward_preference, loss_preference, base: &MazeSettings| MazeSettings {
        reward_preference,
        loss_preference,
        ..base.clone()
    };
    for (settings, motive, locations) in [
        (defaults.clone(), MazeDecisionReason::Information, &[3][..]),
        (known_left.clone(), MazeDecisionReason::Reward, &[1]),
        (
            MazeSettings { reward_probability: 0.1, ..known_left.clone() },
            MazeDecisionReason::Reward,
            &[2],
        ),
        (with_preferences(-3.0, 4.0, &known_left), MazeDecisionReason::Loss, &[2]),
        (with_preferences(3.0, 3.0, &defaults), MazeDecisionReason::Either, &[1, 2]),
        (with_preferences(8.0, -1.0, &defaults), MazeDecisionReason::Gamble, &[1, 2]),
        (with_preferences(-3.0, -4.0, &known_left), MazeDecisionReason::Safety, &[0, 3]),
        (
            MazeSettings { curiosity: false, ..defaults.clone() },
            MazeDecisionReason::Safety,
            &[0, 3],
        ),
        (with_preferences(0.0, 0.0, &known_left), MazeDecisionReason::Tie, &[0, 1, 2, 3]),
    ] {
        let observation = run_steps::<TMaze>(settings.clone(), 0).observe();
        assert!(
            observation.motive == motive && locations.contains(&observation.next),
            "{settings:?}: {observation:?}"
        );
    }
    let observation = run_steps::<TMaze>(known_left, 0).observe();
    assert_eq!((observation.knowledge, observation.favoured), (MazeConfidence::Knows, Some(1)));
}

#[test]
fn update_before_the_first_move_equals_initial_settings() {
    let updated =
        MazeSettings { prior_left: 0.1, cue_validity: 0.6, depth: 3, ..Default::default() };
    let mut maze = run_steps::<TMaze>(MazeSettings::default(), 0);
    maze.retune(|settings| *settings = updated.clone()).unwrap();
    assert_eq!(
        collect_observations(&mut maze, 30),
        collect_observations(&mut run_steps::<TMaze>(updated, 0), 30)
    );
}

/// With curiosity the agent visits the cue, then makes two moves with a mean payoff of 0.98 − 0.02.
/// Without curiosity the cue and the center have equal scores.
#[test]
fn comparison_reports_the_score_difference_and_its_significance() {
    let compare =
        |settings| run_steps::<TMaze>(settings, 0).state().comparison().unwrap().complete();
    let stats = compare(MazeSettings::default());
    assert_close(stats[0].score, 1.92, 0.05);
    assert_close(stats[0].lead, stats[0].score - stats[1].score, 1e-12);
    assert_close(stats[1].lead, -stats[0].lead, 1e-12);
    assert!(
        stats[0].lead > 0.4
            && stats.iter().all(|agent_stats| agent_stats.within_noise == Some(false))
    );

    let known_side_stats = compare(MazeSettings { prior_left: 1.0, ..Default::default() });
    assert!(
        known_side_stats
            .iter()
            .all(|agent_stats| agent_stats.within_noise == Some(true) && agent_stats.lead == 0.0)
    );
}

fn any_settings() -> impl Strategy<Value = MazeSettings> {
    let any_probability = || prop_oneof![Just(0.0), Just(0.5), Just(1.0), 0.0..1.0, 0.9..1.0];
    let any_preference = || prop_oneof![Just(0.0), Just(3.0), Just(-3.0), -6.0..6.0, -0.3..0.3];
    let parts = (
        [any_probability(), any_probability(), any_probability()],
        [any_preference(), any_preference()],
        1..4_usize,
        any::<bool>(),
    );
    parts.prop_map(|(probabilities, preferences, depth, curiosity)| {
        let [reward_probability, cue_validity, prior_left] = probabilities;
        let [reward_preference, loss_preference] = preferences;
        MazeSettings {
            reward_probability,
            cue_validity,
            prior_left,
            reward_preference,
            loss_preference,
            depth,
            curiosity,
            ..Default::default()
        }
    })
}

fn get_binary_entropy(probability: f64) -> f64 {
    [probability, 1.0 - probability]
        .iter()
        .filter(|&&part| part > 0.0)
        .map(|part| -part * part.ln())
        .sum()
}

/// Derives each move's terms in closed form: an arm and the cue are binary symmetric channels.
fn assert_reason_is_correct(observation: &MazeObservation, settings: &MazeSettings) {
    let belief = observation.belief_left;
    let get_left_probability =
        |validity: f64| belief * validity + (1.0 - belief) * (1.0 - validity);
    let get_information_gain = |validity| {
        f64::from(settings.curiosity)
            * (get_binary_entropy(get_left_probability(validity)) - get_binary_entropy(validity))
    };
    let (arm, cue) = (
        get_information_gain(settings.reward_probability),
        get_information_gain(settings.cue_validity),
    );
    let left = get_left_probability(settings.reward_probability);
    let reward_probabilities = [0.0, left, 1.0 - left, 0.0];
    let get_utility = |probability: f64| {
        probability * settings.reward_preference + (1.0 - probability) * settings.loss_preference
    };
    let (utility, information) =
        ([0.0, get_utility(left), get_utility(1.0 - left), 0.0], [0.0, arm, arm, cue]);
    let score = |location: usize| utility[location] + information[location];

    let (next, in_arm) = (observation.next, matches!(observation.next, 1 | 2));
    let other_class = if in_arm { [0, 3] } else { [1, 2] };
    let is_best = (0..4).all(|location| score(location) <= score(next) + 0.005);
    let by_utility =
        is_best && other_class.iter().all(|&location| utility[location] < utility[next]);
    let get_preferred_probability =
        |preference: f64, probability: f64| if preference > 0.0 { probability } else { 0.0 };
    let reward = get_preferred_probability(settings.reward_preference, reward_probabilities[next]);
    let loss =
        get_preferred_probability(settings.loss_preference, 1.0 - reward_probabilities[next]);
    let is_correct = match observation.motive {
        // These settings have fixed policies.
        MazeDecisionReason::Lookahead => false,
        MazeDecisionReason::Fluke => !is_best,
        MazeDecisionReason::Tie => {
            is_best && other_class.iter().any(|&location| score(location) >= score(next) - 0.005)
        }
        MazeDecisionReason::Information => {
            let requires_information = (0..4)
                .any(|location| location != next && utility[location] >= utility[next] - 0.005);
            is_best
                && requires_information
                && information[next] > 0.005
                && observation.knowledge != MazeConfidence::Knows
        }
        MazeDecisionReason::Safety => by_utility && !in_arm,
        MazeDecisionReason::Reward => by_utility && in_arm && reward >= 0.75,
        MazeDecisionReason::Loss => by_utility && in_arm && loss >= 0.75,
        MazeDecisionReason::Either => by_utility && in_arm && reward + loss > 0.999,
        MazeDecisionReason::Gamble => {
            by_utility && in_arm && reward + loss > 0.0 && reward + loss < 0.75
        }
    };
    assert!(is_correct, "{settings:?}: {observation:?}");
    assert_all_close(
        &observation.prospects.iter().map(|value| value.reward_chance).collect::<Vec<_>>(),
        &reward_probabilities,
        1e-12,
    );
}

/// Bayes' rule for the latest move, under the `settings` of that move.
fn compute_posterior(prior: f64, observation: &MazeObservation, settings: &MazeSettings) -> f64 {
    let transition = observation.moves.last().unwrap();
    let (validity, indicates_left) = match transition.place {
        0 => (0.5, true),
        3 => (settings.cue_validity, transition.sign_left),
        arm => (settings.reward_probability, (arm == 1) == (transition.payoff == 1)),
    };
    let left_likelihood = if indicates_left { validity } else { 1.0 - validity };
    prior * left_likelihood / (prior * left_likelihood + (1.0 - prior) * (1.0 - left_likelihood))
}

proptest! {
    #![proptest_config(seeded_config(300))]

    #[test]
    fn beliefs_and_reasons_stay_correct_across_settings_updates(
        phases in prop::collection::vec((any_settings(), 1..12), 1..8),
        seed in 0..1000_u64,
    ) {
        let mut maze = run_steps::<TMaze>(MazeSettings { seed, ..Default::default() }, 0);
        let (mut belief, mut payoffs) = (0.5, Vec::new());
        for (settings, steps) in phases {
            let before = maze.observe();
            maze.retune(|current| *current = MazeSettings { seed, ..settings.clone() }).unwrap();
            prop_assert_eq!(&maze.observe().moves, &before.moves);
            prop_assert!(before.moves_left == 3 || maze.observe().left_pays == before.left_pays);

            for _ in 0..steps {
                let (observation, step) = (maze.observe(), payoffs.len());
                if step % 3 == 0 {
                    belief = settings.prior_left;
                }
                assert_close(observation.belief_left, belief, 1e-9);
                prop_assert_eq!((observation.trial as usize, observation.moves_left), (step / 3 + 1, 3 - step % 3));
                let trial_payoffs = &payoffs[step.saturating_sub(1) / 3 * 3..];
                prop_assert_eq!(observation.trial_score, trial_payoffs.iter().sum::<i32>());
                prop_assert_eq!(observation.prospects[0].in_trial, settings.depth.min(3 - step % 3));

                let max_belief = observation.favoured.map_or(0.5, |arm| if arm == 1 { belief } else { 1.0 - belief });
                let is_correct = match observation.knowledge {
                    MazeConfidence::Knows => max_belief > 0.9994,
                    MazeConfidence::Leans => max_belief > 0.504 && max_belief < 0.9996,
                    MazeConfidence::None => (belief - 0.5).abs() < 0.0051 && observation.favoured.is_none(),
                };
                prop_assert!(is_correct, "{observation:?}");
                assert_reason_is_correct(&observation, &settings);

                maze.step(1).unwrap();
                belief = compute_posterior(belief, &maze.observe(), &settings);
                payoffs.push(maze.observe().score - observation.score);
            }
        }
    }
}

/// By hand: after the cue the paying arm is worth 0.98·3 − 0.02·4, and before it an arm is worth −0.5.
#[test]
fn closed_loop_agent_reads_the_cue_without_curiosity() {
    let settings = MazeSettings { curiosity: false, sophisticated: true, ..Default::default() };
    let observation = run_steps::<TMaze>(settings.clone(), 0).observe();
    assert_eq!((observation.next, observation.motive), (3, MazeDecisionReason::Lookahead));
    assert_close(observation.prospects[3].gets, 2.86, 1e-9);
    let get_branches = |observation: &MazeObservation| -> Vec<_> {
        observation.tree[1..]
            .iter()
            .map(|node| (node.sign_left, node.probability, node.place))
            .collect()
    };
    assert_eq!(
        get_branches(&observation),
        [(Some(true), 0.5, Some(1)), (Some(false), 0.5, Some(2))]
    );

    let fixed = run_steps::<TMaze>(MazeSettings::default(), 0).observe();
    assert_eq!(get_branches(&fixed), [(Some(true), 0.5, Some(3)), (Some(false), 0.5, Some(3))]);

    let deepest = MazeSettings { depth: 7, cue_validity: 0.7, ..settings };
    let observation = run_steps::<TMaze>(deepest, 4).observe();
    assert_close(observation.tree[1..].iter().map(|node| node.probability).sum(), 1.0, 1e-12);
}
