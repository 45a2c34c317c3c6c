//! What a run shows of a log's recorded agent, and when it computes those values instead.

use super::log::RecordedStep;
use super::validated_model::{Overrides, ValidatedModel};
use super::{DiscreteWorld, LogOverride};

impl DiscreteWorld {
    /// Whether the agent has the parameters, arrays and options of the model's JSON.
    pub(super) fn has_model_options(&self) -> bool {
        let ValidatedModel { template, overrides, agent, .. } = &*self.validated_model;
        self.agent().has_options_of(agent)
            && *overrides == Overrides::from_values(template.get_default_values())
    }

    pub(super) fn get_log_override(&self) -> Option<LogOverride> {
        if self.has_earlier_forced_outcome || self.outcomes != self.source_outcomes {
            Some(LogOverride::Outcomes)
        } else {
            (!self.has_model_options()).then_some(LogOverride::Settings)
        }
    }

    /// The recorded values for this step that still apply after overrides and inputs.
    pub(super) fn get_recorded_step(&self) -> RecordedStep<'_> {
        let recorded = self.validated_model.get_recorded_step(self.step);
        match self.get_log_override() {
            None => recorded,
            Some(LogOverride::Settings) => {
                RecordedStep { policy_probabilities: None, actions: None, ..recorded }
            }
            Some(LogOverride::Outcomes) => RecordedStep::default(),
        }
    }

    /// The recorded belief to continue from if `outcomes` are impossible. It applies only to the
    /// logged outcomes.
    pub(super) fn get_fallback_beliefs(&self, outcomes: &[Option<usize>]) -> Option<Vec<Vec<f64>>> {
        let beliefs = self.validated_model.get_recorded_step(self.step).beliefs?;
        (outcomes == self.source_outcomes).then(|| beliefs.to_vec())
    }

    pub(crate) fn get_beliefs(&self) -> Vec<Vec<f64>> {
        self.get_recorded_step()
            .beliefs
            .map_or_else(|| self.agent_state.agent.beliefs(), <[_]>::to_vec)
    }

    /// The outcome probabilities under the recorded prior, or else under the exact one.
    pub(super) fn get_expected_outcomes(&self) -> Vec<Vec<f64>> {
        let mut agent = self.agent_state.prior_agent.clone();
        // Replacing this step's outcomes does not change its prior.
        let recorded = self.validated_model.get_recorded_step(self.step).prior_beliefs;
        if let Some(marginals) = recorded.filter(|_| !self.has_earlier_forced_outcome) {
            agent.set_beliefs(marginals);
        }
        agent.expected_outcomes()
    }
}
