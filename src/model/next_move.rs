//! Who makes a run's next move, and which moves are allowed.

use super::validated_model::OutcomeSource;
use super::{ActionSource, DiscreteWorld, ModelAgent};
use crate::{Error, Result};

impl DiscreteWorld {
    pub(super) fn get_next_actions(&self) -> (Vec<usize>, ActionSource) {
        let decision = self.get_decision();
        let joint_actions = decision.agent.joint_actions();
        // Replay under other settings can reach a recorded move where it is not allowed.
        let is_allowed = |actions: &&Vec<usize>| self.validate_move(actions).is_ok();
        let requested_actions = self.requested_actions.as_ref().filter(is_allowed);
        match (&self.validated_model.source, requested_actions, self.control_mode) {
            (OutcomeSource::Log(log), ..) => {
                (log.actions.get(self.step).cloned().unwrap_or_default(), ActionSource::Log)
            }
            (_, Some(requested_actions), _) => (requested_actions.clone(), ActionSource::Reader),
            (_, None, ModelAgent::Manual) => {
                let previous = (self.step > 0).then_some(&self.actions);
                let actions = previous.into_iter().chain(joint_actions).find(is_allowed);
                (actions.expect("a policy takes some action").clone(), ActionSource::Reader)
            }
            (_, None, ModelAgent::Active) => {
                (joint_actions[decision.choice].clone(), ActionSource::Agent)
            }
        }
    }

    /// Returns an error if the model has `policies`, and none of them takes `actions` at this step.
    pub(super) fn validate_move(&self, actions: &[usize]) -> Result {
        let agent = &self.get_decision().agent;
        agent.validate_next_actions("move", actions)?;
        let is_offered = || {
            agent.find_joint_action(actions).is_some_and(|joint| agent.get_allowed_actions()[joint])
        };
        if self.validated_model.template.model.policies.is_empty() || is_offered() {
            return Ok(());
        }
        Err(Error::new(
            "move",
            format!("must start one of the model's policies; received {actions:?}"),
        ))
    }
}
