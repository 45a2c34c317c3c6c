//! The agent's plans, and the probabilities of its actions.

use super::DiscreteAgent;
use crate::inference::discrete::compiled_model::{get_step_row, log_sum_exp};
use crate::inference::discrete::planning::{Problem, build_plan_tree};
use crate::inference::discrete::policies::apply_softmax;
use crate::inference::discrete::policy_set::Candidates;
use crate::inference::discrete::selection::PolicyPosterior;
use crate::inference::discrete::{MAX_DEPTH, PlanTree, Policies};
use crate::{Error, Result, Series};

impl DiscreteAgent {
    pub(super) fn get_problem(&self) -> Problem<'_> {
        Problem {
            model: &self.compiled_model,
            options: &self.options,
            policy_set: &self.policy_set,
            work: &self.work,
            prefix: self.prefix,
        }
    }

    /// The entries on offer among `entry_count`. A log may have one for each joint action where the
    /// agent has one for each policy.
    pub(super) fn get_candidates(&self, entry_count: usize) -> Candidates<'_> {
        let is_by_action = self.options.sophisticated || entry_count != self.get_policy_count();
        Candidates { policy_set: &self.policy_set, prefix: self.prefix, is_by_action }
    }

    /// Evaluates every policy from the current belief. Unless the agent is `sophisticated`, planning
    /// is open loop, so a policy that repeats an observation counts its information gain twice.
    pub fn plan(&self) -> Policies {
        let entry_count = self.get_policy_count();
        let mut policies = Policies::create_zeroed(entry_count);
        self.get_problem().evaluate(&self.belief, &mut policies);
        let mut probabilities = (self.get_candidates(entry_count))
            .collect_logs(entry_count, |policy| self.get_log_odds(&policies, policy));
        apply_softmax(&mut probabilities);
        policies.probability = Series(probabilities);
        policies
    }

    /// The logarithm of the probability of a policy on offer, up to a constant.
    #[inline(always)]
    fn get_log_odds(&self, policies: &Policies, policy: usize) -> f64 {
        self.options.precision * policies.score(policy, &self.options)
            + self.get_log_policy_prior(policy, policies.utility.len())
    }

    fn get_posterior<'a, F>(
        &'a self,
        probabilities: &'a [f64],
        get_log_odds: F,
    ) -> PolicyPosterior<'a, F> {
        let candidates = self.get_candidates(probabilities.len());
        PolicyPosterior {
            probabilities,
            get_log_odds,
            candidates,
            structure: &self.compiled_model.structure,
        }
    }

    /// The probability of selecting each joint action, given the result of [`plan`](Self::plan).
    pub fn get_action_probabilities(&self, policies: &Policies) -> Vec<f64> {
        let get_log_odds = |policy| self.get_log_odds(policies, policy);
        self.options
            .selection
            .get_action_probabilities(&self.get_posterior(&policies.probability, get_log_odds))
    }

    /// The logarithms of [`get_action_probabilities`](Self::get_action_probabilities), without
    /// underflow. Only an action that cannot be selected has −∞.
    pub fn get_action_log_probabilities(&self, policies: &Policies) -> Vec<f64> {
        let get_log_odds = |policy| self.get_log_odds(policies, policy);
        let posterior = self.get_posterior(&policies.probability, get_log_odds);
        let mut logs = self.options.selection.get_action_log_weights(&posterior);
        let normalizer = log_sum_exp(&logs);
        logs.iter_mut().filter(|log| log.is_finite()).for_each(|log| *log -= normalizer);
        logs
    }

    /// Plans, and returns the log-probability of selecting `joint_action`.
    pub fn compute_action_log_probability(&self, joint_action: usize) -> f64 {
        let logs = self.get_action_log_probabilities(&self.plan());
        logs.get(joint_action).copied().unwrap_or(f64::NEG_INFINITY)
    }

    /// As [`get_action_probabilities`](Self::get_action_probabilities), for probabilities from a
    /// log, of each policy or each joint action.
    pub(crate) fn get_recorded_action_probabilities(&self, probabilities: &[f64]) -> Vec<f64> {
        let get_log_odds = |policy: usize| libm::log(probabilities[policy]);
        self.options
            .selection
            .get_action_probabilities(&self.get_posterior(probabilities, get_log_odds))
    }

    /// The likeliest `max_nodes` nodes of the closed-loop plan that starts with the joint action
    /// `first_action`. It is `None` unless the agent is `sophisticated` and that action is on offer.
    pub fn get_plan_tree(&self, first_action: usize, max_nodes: usize) -> Option<PlanTree> {
        self.policy_set
            .extend_prefix(self.prefix, first_action)
            .filter(|_| self.options.sophisticated)?;
        let policies = self.plan();
        let root =
            [policies.probability[first_action], policies.score(first_action, &self.options)];
        Some(build_plan_tree(self.get_problem(), &self.belief, first_action, root, max_nodes))
    }

    /// The number of entries in the result of [`plan`](Self::plan).
    pub fn get_policy_count(&self) -> usize {
        if self.options.sophisticated {
            self.joint_actions().len()
        } else {
            self.policy_set.count_policies(self.options.depth)
        }
    }

    /// The joint action that an entry of [`plan`](Self::plan) takes now, if it is on offer.
    pub fn get_next_action(&self, policy: usize) -> Option<usize> {
        if self.options.sophisticated {
            self.policy_set.extend_prefix(self.prefix, policy).map(|_| policy)
        } else {
            self.policy_set.get_suffix(policy, self.prefix).next()
        }
    }

    /// The joint actions that an entry of [`plan`](Self::plan) commits to from now on: one in a
    /// closed-loop plan, and none if it is not on offer.
    pub fn get_remaining_actions(&self, policy: usize) -> Vec<usize> {
        if self.options.sophisticated {
            self.get_next_action(policy).into_iter().collect()
        } else {
            self.policy_set.get_suffix(policy, self.prefix).collect()
        }
    }

    /// For each joint action, the sum of `probabilities` over the entries that take it now.
    pub fn sum_by_next_action(&self, probabilities: &[f64]) -> Vec<f64> {
        self.get_candidates(probabilities.len()).sum_by_action(probabilities)
    }

    /// For each joint action, whether a policy takes it now.
    pub fn get_allowed_actions(&self) -> Vec<bool> {
        self.get_candidates(self.get_policy_count()).get_allowed_actions()
    }

    /// The amount by which normalizing C lowers the utility of every policy on offer.
    pub fn get_utility_offset(&self) -> f64 {
        let normalizers = (self.prefix.length..self.prefix.horizon).flat_map(|step| {
            self.compiled_model
                .c
                .iter()
                .map(move |rows| log_sum_exp(get_step_row(rows, step).as_slice()))
        });
        normalizers.sum()
    }

    /// Whether the horizon is fixed, and every action of the trial has been taken.
    pub fn is_trial_over(&self) -> bool {
        self.prefix.is_complete()
    }

    /// Returns an error if [`is_trial_over`](Self::is_trial_over).
    pub fn validate_can_plan(&self) -> Result {
        if !self.is_trial_over() {
            return Ok(());
        }
        let reason = format!(
            "is {}, and the trial has had that many moves; end the trial before the next one",
            self.prefix.horizon
        );
        Err(Error::new("trialLength", reason))
    }

    /// ln E for one of `policy_count` policies, up to a constant.
    #[inline(always)]
    pub(crate) fn get_log_policy_prior(&self, policy: usize, policy_count: usize) -> f64 {
        if self.uses_policy_prior {
            self.policy_prior.log_weight(policy, policy_count)
        } else {
            0.0
        }
    }

    /// E at the current depth, or `None` if it is uniform.
    pub(crate) fn get_policy_weights(&self) -> Option<Vec<f64>> {
        self.policy_prior.get_weights(self.get_policy_count())
    }

    /// The greatest depth at which a decision takes at most `max_work`, or 0. If the depth is fixed,
    /// it is that depth.
    pub(crate) fn get_max_depth(&self, max_work: f64) -> usize {
        if self.has_fixed_depth() {
            return self.options.depth;
        }
        self.get_problem().get_max_depth(MAX_DEPTH, max_work)
    }
}
