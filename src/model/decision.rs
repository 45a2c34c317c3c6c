//! One step's policy probabilities and selected joint action, computed or taken from a log.

use super::comparison::{COMPARISON_TOLERANCE, get_max_policy_difference};
use super::log::RecordedStep;
use crate::inference::discrete::{DiscreteAgent, Options, Policies};
use crate::{Series, random};

#[derive(Debug)]
pub struct Decision {
    /// The agent that is shown. It holds the recorded belief if the log has one.
    pub agent: DiscreteAgent,
    /// The terms that `agent` computes, with the recorded probabilities if the log has them.
    pub policies: Policies,
    /// The probability of selecting each joint action.
    pub action_probabilities: Vec<f64>,
    /// The index of the selected joint action.
    pub choice: usize,
    /// Whether the terms in `policies` reproduce its probabilities.
    pub is_explained: bool,
    /// The exact agent's policy probabilities, if they are compared with recorded ones.
    pub exact_probabilities: Option<Series>,
}

impl Decision {
    /// `exact` is the agent that performs exact inference. `sample_seed` seeds action sampling.
    pub fn new(exact: &DiscreteAgent, recorded: RecordedStep, sample_seed: u64) -> Self {
        let mut agent = exact.clone();
        // Impossible outcomes can hold a run at a trial's end, where no move is left to plan.
        if agent.is_trial_over() {
            agent.reset();
        }
        if let Some(marginals) = recorded.beliefs {
            agent.set_beliefs(marginals);
        }
        if recorded.policy_probabilities.is_some_and(|row| row.len() != agent.get_policy_count()) {
            let options = Options { depth: 1, ..*agent.options() };
            agent.set_options(options).expect("depth 1 is within the limits if any depth is");
        }
        let mut policies = agent.plan();
        let (mut is_explained, mut exact_probabilities) = (true, None);
        let action_probabilities = match recorded.policy_probabilities {
            None => agent.get_action_probabilities(&policies),
            Some(row) => {
                let computed = std::mem::replace(&mut policies.probability, Series(row.to_vec()));
                is_explained = !recorded.has_external_planner
                    && get_max_policy_difference(row, &computed, &agent) <= COMPARISON_TOLERANCE;
                exact_probabilities = (!recorded.has_external_planner).then(|| {
                    if recorded.beliefs.is_some() { exact.plan().probability } else { computed }
                });
                agent.get_recorded_action_probabilities(row)
            }
        };
        let choice = find_logged_action(&agent, recorded, &policies, &action_probabilities)
            .unwrap_or_else(|| {
                random::sample_index(
                    &mut random::create_generator(sample_seed),
                    &action_probabilities,
                )
            });
        Self { agent, policies, action_probabilities, choice, is_explained, exact_probabilities }
    }

    /// The largest difference between the recorded and exact probabilities, if they are compared.
    pub fn get_policy_difference(&self) -> Option<f64> {
        let exact = self.exact_probabilities.as_ref()?;
        Some(get_max_policy_difference(&self.policies.probability, exact, &self.agent))
    }
}

/// The index of the logged joint action, if the recorded agent could have selected it. A near tie
/// counts, because float32 rounding may have decided it.
fn find_logged_action(
    agent: &DiscreteAgent,
    recorded: RecordedStep,
    policies: &Policies,
    action_probabilities: &[f64],
) -> Option<usize> {
    if recorded.has_external_planner && recorded.policy_probabilities.is_none() {
        return None;
    }
    let index = agent.find_joint_action(recorded.actions?)?;
    let sums = agent.sum_by_next_action(&policies.probability);
    let is_near_max = sums.iter().all(|sum| sum - sums[index] <= COMPARISON_TOLERANCE);
    let is_allowed = agent.get_allowed_actions()[index];
    (is_allowed && (is_near_max || action_probabilities[index] > 0.0)).then_some(index)
}
