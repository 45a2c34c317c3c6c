//! The model simulation: its steps, inputs and decision reports.

use super::{create_agent, create_lamp_model, create_run};
use crate::common::models::any_model;
use crate::common::{assert_all_close, assert_close, collect_observations, seeded_config};
use freewheel::inference::discrete::ravel_index;
use freewheel::model::{
    ActionSource, ArrayName, FlagOverride, ModelAgent, ModelDecisionReason, ModelInput,
    ModelObservation, SliceRequest,
};
use proptest::prelude::*;
use serde_json::{Value, json};

/// Checks the decision report against the policies' probabilities and terms.
fn assert_report_is_correct(
    observation: &ModelObservation,
    probabilities: &[f64],
    action_count: usize,
    model: &Value,
) {
    let decision = &observation.verdict;
    let chosen = &decision.plans[decision.chosen];
    assert_eq!(chosen.moves[0], observation.next);
    let policies_per_action = probabilities.len() / action_count;
    let best_probabilities: Vec<f64> = probabilities
        .chunks(policies_per_action)
        .map(|chunk| chunk.iter().copied().fold(0.0, f64::max))
        .collect();
    for plan in &decision.plans {
        assert_close(plan.probability, best_probabilities[plan.policy / policies_per_action], 1e-8);
    }
    let max = best_probabilities.iter().copied().fold(0.0, f64::max);
    assert_close(decision.plans[0].probability, max, 1e-8);
    let Some(alternative) = decision.rival.map(|index| &decision.plans[index]) else {
        assert!(
            best_probabilities
                .iter()
                .all(|&best| best == 0.0 || (best / chosen.probability).ln().abs() < 0.011)
        );
        return assert_eq!(
            decision.motive,
            if decision.ties > 0 { ModelDecisionReason::Tie } else { ModelDecisionReason::Only }
        );
    };
    let get_scaled_log_prior = |policy: usize| {
        model["E"][policy].as_f64().unwrap_or(1.0).ln() / observation.options.precision
    };
    let term_differences = [
        (ModelDecisionReason::Utility, chosen.utility - alternative.utility),
        (
            ModelDecisionReason::Information,
            f64::from(observation.options.curiosity)
                * (chosen.information_gain - alternative.information_gain),
        ),
        (
            ModelDecisionReason::Novelty,
            f64::from(observation.options.novelty) * (chosen.novelty - alternative.novelty),
        ),
        (
            ModelDecisionReason::Habit,
            get_scaled_log_prior(chosen.policy) - get_scaled_log_prior(alternative.policy),
        ),
    ];
    match term_differences.iter().find(|(motive, _)| *motive == decision.motive) {
        Some(&(_, difference)) => {
            assert!(
                difference > 0.0
                    && term_differences.iter().all(|other| other.1 <= difference + 1e-8)
            );
            assert!(chosen.probability * 1.011 > max);
        }
        None => {
            assert!(alternative.probability > chosen.probability);
            let is_most_probable = decision
                .plans
                .iter()
                .all(|plan| plan.move_probability <= chosen.move_probability + 1e-8);
            assert!(decision.motive == ModelDecisionReason::Chance || is_most_probable);
            assert!(
                decision.motive == ModelDecisionReason::Numbers
                    || model["action_selection"] == "stochastic"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(300))]

    #[test]
    fn run_matches_a_standalone_agent_and_reports_are_correct(model in any_model()) {
        let (mut run, mut agent) = (create_run(&model).unwrap(), create_agent(&model).unwrap());
        let action_count = agent.sizes().actions.iter().product();
        for step in 0..12 {
            let observation = run.observe();
            if step > 0 {
                agent.act(&observation.actions).unwrap();
            }
            if let Some(ending) = &observation.ending {
                agent.observe_partial(&ending.outcomes).unwrap();
                assert_eq!(agent.beliefs(), ending.beliefs);
                agent.reset();
            }
            assert_eq!(agent.observe_partial(&observation.outcomes).err().map(|error| error.to_string()), observation.impasse);
            assert_eq!(agent.beliefs(), observation.beliefs);
            let plan = agent.plan();
            assert!(agent.get_action_probabilities(&plan)[ravel_index(&observation.next, &agent.sizes().actions)] > 0.0);
            assert_report_is_correct(&observation, &plan.probability, action_count, &model);
            assert_eq!(run.is_finished(), observation.impasse.is_some());
            if run.is_finished() {
                break;
            }
            let is_due = model["trialLength"].as_u64().is_some_and(|length| step > 0 && step % length == 0);
            assert_eq!(observation.ending.is_some(), is_due);
            run.step(1).unwrap();
        }
    }
}

#[test]
fn agent_learns_the_true_likelihood() {
    let world = json!({ "A": [[[0.2, 0.2], [0.8, 0.8]]] });
    let mut run = create_run(&create_lamp_model(
        json!({ "pA": [[[1, 1], [1, 1]]], "world": world, "precision": 0 }),
    ))
    .unwrap();
    run.step(4000).unwrap();
    let slice = run
        .state()
        .slice(&SliceRequest {
            array: ArrayName::A,
            index: 0,
            indices: vec![None],
            is_initial: None,
        })
        .unwrap();
    assert_all_close(&slice.probabilities, &[0.2, 0.2, 0.8, 0.8], 0.03);
    assert_close(slice.counts.unwrap().iter().sum(), 4.0 + 4001.0, 1e-6);
}

#[test]
fn log_replaces_the_environment_and_the_decision_is_still_reported() {
    let log = json!({ "outcomes": [[1], [0], [null]], "actions": [[0], [0]] });
    let mut run = create_run(&create_lamp_model(json!({ "C": [[0, 3]], "log": log }))).unwrap();
    let observation = run.observe();
    assert_eq!(
        (observation.states, observation.next, observation.mover),
        (vec![], vec![0], ActionSource::Log)
    );
    assert_eq!(observation.verdict.plans[observation.verdict.chosen].moves, [[1]]);
    assert_eq!(run.act(ModelInput::Move(vec![1])).unwrap_err().field(), "move");
    run.step(10).unwrap();
    assert_eq!((run.current_step(), run.is_finished()), (2, true));
    assert_eq!(run.observe().beliefs, [[1.0, 0.0]]);
}

#[test]
fn move_inputs_apply_and_settings_updates_preserve_earlier_steps() {
    let mut run = create_run(&create_lamp_model(json!({ "C": [[0, 3]] }))).unwrap();
    let collect_states = |run: &mut _, steps| {
        collect_observations(run, steps)
            .iter()
            .map(|observation: &ModelObservation| observation.states[0])
            .collect::<Vec<_>>()
    };
    run.act(ModelInput::Move(vec![0])).unwrap();
    assert_eq!(collect_states(&mut run, 2), [0, 1]);
    run.adjust(|settings| settings.preferences = vec![0.0, 1.0, -3.0]).unwrap();
    assert_eq!(collect_states(&mut run, 1), [0]);
    run.adjust(|settings| settings.agent = ModelAgent::Manual).unwrap();
    run.act(ModelInput::Move(vec![1])).unwrap();
    run.adjust(|settings| (settings.depth, settings.curiosity) = (3, FlagOverride::Off)).unwrap();
    assert_eq!(run.observe().verdict.plans[0].moves, [[0], [0], [0]]);
    run.seek(0).unwrap();
    assert_eq!(collect_states(&mut run, 5), [0, 1, 0, 1, 1]);
}

#[test]
fn impossible_outcome_ends_the_run_until_an_input_replaces_it() {
    let always_dark = json!({ "A": [[[1, 1], [0, 0]]], "D": [[1, 0]] });
    let mut run =
        create_run(&create_lamp_model(json!({ "C": [[0, 3]], "world": always_dark }))).unwrap();
    run.step(9).unwrap();
    assert_eq!(run.current_step(), 1);
    assert!(
        run.observe()
            .impasse
            .unwrap()
            .contains("A[0] gives outcome 0 “dark” of modality 0 “eye” probability 0")
    );
    run.act(ModelInput::Outcomes(vec![1])).unwrap();
    assert_eq!((run.observe().impasse, run.observe().forced), (None, vec![0]));
    run.step(9).unwrap();
    assert_eq!(run.current_step(), 2);
}

/// Observing whether two fair coins agree leaves each marginal at 50%, and correlates them.
#[test]
fn non_factorized_belief_is_flagged() {
    let coin = json!([[[1], [0]], [[0], [1]]]);
    let observe_initial = |likelihood: Value| {
        create_run(&json!({ "A": [likelihood], "B": [coin, coin] })).unwrap().observe()
    };
    assert!(observe_initial(json!([[[1, 0], [0, 1]], [[0, 1], [1, 0]]])).entangled);
    assert!(!observe_initial(json!([[[1, 1], [0, 0]], [[0, 0], [1, 1]]])).entangled);
}

#[test]
fn reason_is_information_if_only_that_term_separates_looking_from_waiting() {
    // The actions are wait, look and gamble. The gamble ranks second, and trails mostly by utility.
    let transitions: Vec<_> = (0..3)
        .map(|next| vec![(0..3).map(|action| u8::from(action == next)).collect::<Vec<_>>(); 3])
        .collect();
    let model = json!({
        "A": [[
            [[1, 1], [0, 0], [0, 0]], [[0, 0], [1, 0], [0, 0]], [[0, 0], [0, 1], [0, 0]],
            [[0, 0], [0, 0], [0.98, 0.02]], [[0, 0], [0, 0], [0.02, 0.98]],
        ]],
        "B": [transitions, [[[1], [0]], [[0], [1]]]],
        "C": [[0, 0, 0, 3, -4]], "D": [[1, 0, 0], [0.5, 0.5]], "action_selection": "deterministic",
    });
    let decision = create_run(&model).unwrap().observe().verdict;
    let first_actions: Vec<_> = decision.plans.iter().map(|plan| plan.moves[0][0]).collect();
    assert_eq!(first_actions, [1, 2, 0]);
    assert_eq!((decision.motive, decision.rival), (ModelDecisionReason::Information, Some(2)));
}

#[test]
fn goal_is_the_state_of_highest_utility_given_the_other_factors() {
    // A 1×4 grid. The second factor determines whether the first or the last cell gives outcome 1.
    let get_goals = |prior: [f64; 2], preferences: [f64; 2]| {
        let identity_transitions: Vec<Vec<_>> = (0..4)
            .map(|next| (0..4).map(|current| [u8::from(next == current)]).collect())
            .collect();
        let model = json!({
            "A": [[[[0, 1], [1, 1], [1, 1], [1, 0]], [[1, 0], [0, 0], [0, 0], [0, 1]]]],
            "B": [identity_transitions, [[[1], [0]], [[0], [1]]]], "C": [preferences], "D": [[0, 1, 0, 0], prior],
            "labels": { "factors": [{ "grid": [1, 4] }] },
        });
        create_run(&model).unwrap().observe().verdict.goals
    };
    assert_eq!(get_goals([0.7, 0.3], [0.0, 1.0]), [vec![0], vec![]]);
    assert_eq!(get_goals([0.3, 0.7], [0.0, 1.0])[0], [3]);
    assert!(get_goals([0.3, 0.7], [0.0, 0.0])[0].is_empty());
}
