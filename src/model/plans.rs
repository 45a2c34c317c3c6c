//! The plans of a run's agent at the current step.

use super::DiscreteWorld;
use crate::inference::discrete::{DiscreteAgent, MAX_REPORTED_NODES, PlanTree, Policies};
use crate::{Error, Result};

impl DiscreteAgent {
    /// The indices of the joint actions that a policy takes now.
    pub fn list_allowed_actions(&self) -> Vec<usize> {
        let allowed = self.get_allowed_actions();
        (0..allowed.len()).filter(|&joint_action| allowed[joint_action]).collect()
    }
}

impl DiscreteWorld {
    /// The terms and probability of every policy at this step.
    pub fn policies(&self) -> &Policies {
        &self.get_decision().policies
    }

    /// For each of [`policies`](Self::policies): the indices of its remaining joint actions. The
    /// list is empty if the trial's moves exclude the policy.
    pub fn get_policy_moves(&self) -> Vec<Vec<usize>> {
        let agent = &self.get_decision().agent;
        (0..agent.get_policy_count()).map(|policy| agent.get_remaining_actions(policy)).collect()
    }

    /// The closed-loop plan that starts with `joint_action`, by default the selected one, cut to
    /// its `max_node_count` most probable nodes. It is `None` if planning is open loop, or if that
    /// action is not allowed.
    pub fn get_plan_tree(
        &self,
        joint_action: Option<usize>,
        max_node_count: usize,
    ) -> Result<Option<PlanTree>> {
        let decision = self.get_decision();
        let (joint_action, count) =
            (joint_action.unwrap_or(decision.choice), decision.agent.joint_actions().len());
        if joint_action >= count {
            return Err(Error::out_of_range("move", joint_action, 0, count - 1));
        }
        if !(1..=MAX_REPORTED_NODES).contains(&max_node_count) {
            return Err(Error::out_of_range("maxNodes", max_node_count, 1, MAX_REPORTED_NODES));
        }
        Ok(decision.agent.get_plan_tree(joint_action, max_node_count))
    }
}
