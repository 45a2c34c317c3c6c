//! The discrete agent: its belief, and the operations that update it.

mod decisions;

use super::learning::PendingTransition;
use super::planning::{WorkEstimate, with_workspace};
use super::policy_prior::PolicyPrior;
use super::policy_set::{PolicySet, Prefix};
use super::smoothing::InitialStateSmoother;
use super::sparse::{SparseWeights, UNDERFLOW_SCALE, apply_floor, get_entropy_term, normalize};
use super::{CompiledModel, MAX_ARRAYS, MAX_WEIGHT, Model, Options, Sizes};
use crate::{Error, Result};
use ndarray::ArrayD;
use std::sync::Arc;

/// An agent that observes, learns, plans and acts. A call that returns an error has changed nothing.
#[derive(Clone, Debug)]
pub struct DiscreteAgent {
    compiled_model: Arc<CompiledModel>,
    policy_prior: Arc<PolicyPrior>,
    policy_set: Arc<PolicySet>,
    work: Arc<WorkEstimate>,
    options: Options,
    /// The trial's actions so far under a fixed horizon, and otherwise the empty prefix.
    prefix: Prefix,
    /// Whether E is not uniform, and gives something on offer a positive weight.
    uses_policy_prior: bool,
    trial_evidence: TrialEvidence,
    belief: SparseWeights,
    /// The last action, until its outcomes are observed. `None` unless B is being learned.
    pending_transition: Option<PendingTransition>,
}

/// What the current trial tells about its initial state.
#[derive(Clone, Debug)]
enum TrialEvidence {
    /// The agent has neither observed nor acted.
    Empty,
    /// It has only observed, so its belief is about the initial state.
    Initial,
    Smoothed(Arc<InitialStateSmoother>),
    /// It has acted without learning D.
    Discarded,
}

/// An agent's Dirichlet parameters. Each item has the shape of its array, or is `None` if that
/// array has no counts.
#[derive(Clone, Debug, PartialEq)]
pub struct DirichletCounts {
    /// pA, by modality.
    pub p_a: Vec<Option<ArrayD<f64>>>,
    /// pB, by factor.
    pub p_b: Vec<Option<ArrayD<f64>>>,
    /// pD, by factor.
    pub p_d: Vec<Option<ArrayD<f64>>>,
}

impl DiscreteAgent {
    /// Creates an agent whose belief is D. `model` is a [`Model`] or its [`Arrays`](super::Arrays).
    pub fn new(model: impl Into<Model>, options: Options) -> Result<Self> {
        let mut model = model.into();
        let weights = std::mem::take(&mut model.e);
        let policies = std::mem::take(&mut model.policies);
        let mut compiled_model = CompiledModel::new(model, None)?;
        let policy_set = PolicySet::new(&policies, &compiled_model.structure)?;
        let options = options.resolve(policy_set.get_listed_length())?;
        if options.sophisticated && !compiled_model.h.is_empty() {
            let reason = "cannot be combined with sophisticated: inductive inference scores only open-loop policies";
            return Err(Error::new("H", reason));
        }
        compiled_model.prepare_planning(&options);
        let mut agent = Self {
            work: Arc::new(WorkEstimate::new(&compiled_model)),
            compiled_model: Arc::new(compiled_model),
            policy_prior: Arc::default(),
            prefix: policy_set.get_root(&options),
            policy_set: Arc::new(policy_set),
            options,
            uses_policy_prior: false,
            trial_evidence: TrialEvidence::Empty,
            belief: SparseWeights::new(),
            pending_transition: None,
        };
        agent.get_problem().validate_learning()?;
        agent.get_problem().validate_planning()?;
        agent.policy_prior =
            Arc::new(PolicyPrior::new(weights, agent.get_policy_count(), options.sophisticated)?);
        agent.reset();
        Ok(agent)
    }

    /// Replaces the model and the options, and starts a trial from the current belief. The state
    /// counts must not change.
    pub fn set_model(&mut self, model: impl Into<Model>, options: Options) -> Result {
        let other = Self::new(model, options)?;
        if other.sizes().states != self.sizes().states {
            let (actual, expected) = (&other.sizes().states, &self.sizes().states);
            let reason = format!(
                "has state counts {actual:?}; expected {expected:?}, as in the current model"
            );
            return Err(Error::new("model", reason));
        }
        *self = Self { belief: std::mem::take(&mut self.belief), ..other };
        Ok(())
    }

    /// Replaces the options. At a smaller depth than that of E, a policy has the summed weight of
    /// its extensions; at a greater depth, the weight of its prefix.
    /// `fixed_horizon` and `sophisticated` must not change.
    pub fn set_options(&mut self, options: Options) -> Result {
        let current = self.options;
        for (field, is_changed) in [
            ("fixedHorizon", options.fixed_horizon != current.fixed_horizon),
            ("sophisticated", options.sophisticated != current.sophisticated),
        ] {
            if is_changed {
                return Err(Error::new(
                    field,
                    "cannot be changed in an existing agent; create a new one",
                ));
            }
        }
        let options = options.resolve(self.policy_set.get_listed_length())?;
        let mut agent = self.clone();
        agent.apply_options(options);
        agent.get_problem().validate_learning()?;
        // Measuring a closed-loop tree takes longer than a decision.
        let get_growth = |options: &Options| {
            [
                options.joint_information,
                options.a_learning_rate > 0.0,
                options.b_learning_rate > 0.0,
            ]
        };
        if options.depth > current.depth || get_growth(&options) != get_growth(&current) {
            agent.get_problem().validate_planning()?;
        }
        *self = agent;
        Ok(())
    }

    /// Replaces the options with resolved ones, and updates what depends on them.
    fn apply_options(&mut self, options: Options) {
        let previous = std::mem::replace(&mut self.options, options);
        if (options.joint_information, options.induction)
            != (previous.joint_information, previous.induction)
        {
            Arc::make_mut(&mut self.compiled_model).prepare_planning(&options);
            self.work = Arc::new(WorkEstimate::new(&self.compiled_model));
        }
        if options.depth != previous.depth {
            self.prefix = self.policy_set.get_root(&options);
        }
    }

    /// Whether the model's `policies` or a fixed horizon determine the depth.
    pub fn has_fixed_depth(&self) -> bool {
        self.options.fixed_horizon.is_some() || self.policy_set.get_listed_length().is_some()
    }

    fn set_prefix(&mut self, prefix: Prefix) {
        self.prefix = prefix;
        self.uses_policy_prior = !self.policy_prior.is_uniform() && {
            let count = self.get_policy_count();
            let mut entries =
                self.get_candidates(count).group_by_action().flat_map(|(_, entries)| entries);
            entries.any(|entry| self.policy_prior.log_weight(entry, count).is_finite())
        };
    }

    /// Sets the log-preference for one outcome, at every planned step.
    pub fn set_preference(&mut self, modality: usize, outcome: usize, preference: f64) -> Result {
        if self.sizes().outcomes.get(modality).is_none_or(|&count| outcome >= count) {
            return Err(Error::new(
                "preferences",
                format!(
                    "must name an outcome of a modality, whose outcome counts are {:?}; received outcome {outcome} of modality {modality}",
                    self.sizes().outcomes
                ),
            ));
        }
        if !(-MAX_WEIGHT..=MAX_WEIGHT).contains(&preference) {
            let reason = format!("must be numbers from -1e6 to 1e6; received {preference}");
            return Err(Error::new("preferences", reason));
        }
        let compiled_model = Arc::make_mut(&mut self.compiled_model);
        compiled_model.c[modality].iter_mut().for_each(|row| row[outcome] = preference);
        compiled_model.update_state_values();
        Ok(())
    }

    /// Copies the options and C from `other`, which must have the same model.
    pub(crate) fn copy_options_from(&mut self, other: &Self) {
        self.apply_options(other.options);
        if self.compiled_model.c != other.compiled_model.c {
            let compiled_model = Arc::make_mut(&mut self.compiled_model);
            compiled_model.c.clone_from(&other.compiled_model.c);
            compiled_model.update_state_values();
        }
    }

    /// Whether `other`, which must have the same model, has equivalent options and the same C.
    pub(crate) fn has_options_of(&self, other: &Self) -> bool {
        let resolve =
            |options: &Options| Options { novelty: Some(options.uses_novelty()), ..*options };
        resolve(&self.options) == resolve(&other.options)
            && self.compiled_model.c == other.compiled_model.c
    }

    /// Starts a trial: resets the belief to D, and keeps the counts.
    pub fn reset(&mut self) {
        CompiledModel::join_marginals(&self.compiled_model.d, &mut self.belief);
        self.pending_transition = None;
        self.trial_evidence = TrialEvidence::Empty;
        self.set_prefix(self.policy_set.get_root(&self.options));
    }

    /// Updates pD with the smoothed belief about the trial's initial state, then calls
    /// [`reset`](Self::reset). Observe the trial's last outcomes first.
    pub fn end_trial(&mut self) {
        if !matches!(self.trial_evidence, TrialEvidence::Empty)
            && let Some(smoother) = self.take_smoother()
        {
            Arc::make_mut(&mut self.compiled_model).learn_initial_states(
                &smoother,
                &self.belief,
                &self.options,
            );
        }
        self.reset();
    }

    /// Moves the smoother out of `trial_evidence`, or creates it, if this trial updates pD.
    fn take_smoother(&mut self) -> Option<Arc<InitialStateSmoother>> {
        let is_learning = self.options.d_learning_rate > 0.0
            && self.compiled_model.d_counts.iter().any(Option::is_some);
        match std::mem::replace(&mut self.trial_evidence, TrialEvidence::Discarded) {
            _ if !is_learning => None,
            TrialEvidence::Empty | TrialEvidence::Initial => {
                Some(Arc::new(InitialStateSmoother::new(&self.compiled_model, &self.belief)))
            }
            TrialEvidence::Smoothed(smoother) => Some(smoother),
            TrialEvidence::Discarded => None,
        }
    }

    /// Updates the belief by Bayes' rule, given one outcome for each modality, then updates the
    /// counts.
    pub fn observe(&mut self, outcomes: &[usize]) -> Result {
        self.observe_partial(&outcomes.iter().copied().map(Some).collect::<Vec<_>>()).map(drop)
    }

    /// As [`observe`](Self::observe), with `None` for an unobserved modality. Returns the surprise,
    /// −ln p(`outcomes`).
    pub fn observe_partial(&mut self, outcomes: &[Option<usize>]) -> Result<f64> {
        self.validate_outcomes(outcomes)?;
        let mut posterior = self.belief.clone();
        let mut surprise = 0.0;
        for (modality, outcome) in outcomes.iter().enumerate() {
            let Some(outcome) = *outcome else { continue };
            posterior.retain_mut(|(state, mass)| {
                *mass *= UNDERFLOW_SCALE
                    * self.compiled_model.a[modality].column(*state, 0).probability(outcome);
                *mass > 0.0
            });
            if posterior.is_empty() {
                return Err(self.create_impossible_outcome_error(modality, outcome));
            }
            let evidence = normalize(&mut posterior) / UNDERFLOW_SCALE;
            surprise -= libm::log(apply_floor(evidence));
        }
        self.learn(outcomes, &posterior);
        self.belief = posterior;
        Ok(surprise.max(0.0))
    }

    /// Replaces the belief with the product of `marginals`, which must be valid distributions.
    pub(crate) fn set_beliefs(&mut self, marginals: &[Vec<f64>]) {
        CompiledModel::join_marginals(marginals, &mut self.belief);
        normalize(&mut self.belief);
    }

    /// Observes valid `outcomes`, with the product of `marginals` as the posterior.
    pub(crate) fn observe_with_posterior(
        &mut self,
        outcomes: &[Option<usize>],
        marginals: &[Vec<f64>],
    ) {
        self.set_beliefs(marginals);
        self.learn(outcomes, &self.belief.clone());
    }

    /// Updates pB and pA. With no outcome there is no evidence, so the transition stays pending.
    fn learn(&mut self, outcomes: &[Option<usize>], posterior: &SparseWeights) {
        if let TrialEvidence::Empty = self.trial_evidence {
            self.trial_evidence = TrialEvidence::Initial;
        }
        if outcomes.iter().all(Option::is_none) {
            return;
        }
        if let Some(pending_transition) = self.pending_transition.take() {
            Arc::make_mut(&mut self.compiled_model).learn_transitions(
                &pending_transition,
                posterior,
                &self.options,
            );
        }
        if self.options.a_learning_rate > 0.0
            && self.compiled_model.a.iter().any(|table| table.has_counts)
        {
            Arc::make_mut(&mut self.compiled_model).learn_outcomes(
                outcomes,
                posterior,
                &self.options,
            );
        }
    }

    fn create_impossible_outcome_error(&self, modality: usize, outcome: usize) -> Error {
        let is_impossible_alone = self.expected_outcomes()[modality][outcome] == 0.0;
        let reason = format!(
            "is impossible: A[{modality}] gives {} probability 0 in every state that {}",
            self.compiled_model.structure.labels.describe_outcome(modality, outcome),
            if is_impossible_alone {
                "the agent believes possible"
            } else {
                "the other modalities leave possible"
            }
        );
        Error::new("outcomes", reason).at_index(modality)
    }

    pub(crate) fn validate_outcomes(&self, outcomes: &[Option<usize>]) -> Result {
        let indices = outcomes.iter().map(|outcome| outcome.unwrap_or(0));
        let labels = &self.compiled_model.structure.labels;
        validate_indices("outcomes", indices, &self.sizes().outcomes, "A", |modality| {
            labels.describe_modality(modality)
        })
    }

    pub(crate) fn validate_actions(&self, field: &str, actions: &[usize]) -> Result {
        let labels = &self.compiled_model.structure.labels;
        validate_indices(field, actions.iter().copied(), &self.sizes().actions, "B", |factor| {
            labels.describe_factor(factor)
        })
    }

    /// Returns the error that [`act`](Self::act) would, with `field` as the name of `actions`.
    pub fn validate_next_actions(&self, field: &str, actions: &[usize]) -> Result {
        self.get_next_prefix(field, actions).map(drop)
    }

    fn get_next_prefix(&self, field: &str, actions: &[usize]) -> Result<Prefix> {
        self.validate_actions(field, actions)?;
        if self.options.fixed_horizon.is_none() {
            return Ok(self.prefix);
        }
        let joint_action = self.find_joint_action(actions);
        joint_action.and_then(|action| self.policy_set.extend_prefix(self.prefix, action)).ok_or_else(|| {
            let step = self.prefix.length;
            let reason = if self.is_trial_over() {
                format!("cannot follow the last of the trial's {step} moves; end the trial first")
            } else {
                let allowed = self.policy_set.get_continuations(self.prefix);
                let allowed: Vec<_> = allowed.map(|(action, _)| &self.joint_actions()[action]).collect();
                format!(
                    "must be a move that a policy allows as move {step} of this trial, one of {allowed:?}; received {actions:?}"
                )
            };
            Error::new(field, reason)
        })
    }

    /// Propagates the belief through B, given one action for each factor. Under a fixed horizon
    /// they must continue a policy.
    pub fn act(&mut self, actions: &[usize]) -> Result {
        let prefix = self.get_next_prefix("actions", actions)?;
        if prefix != self.prefix {
            self.set_prefix(prefix);
        }
        if self.options.b_learning_rate > 0.0
            && self.compiled_model.b.iter().any(|table| table.has_counts)
        {
            self.pending_transition =
                Some(PendingTransition { belief: self.belief.clone(), actions: actions.to_vec() });
        }
        let smoothing = self.take_smoother().map(|smoother| (smoother, self.belief.clone()));
        let model = &*self.compiled_model;
        with_workspace(model, |workspace| {
            let accumulator = &mut workspace.scratch.accumulator;
            model.predict::<true>(&model.structure.stages, &mut self.belief, actions, accumulator);
            if let Some((mut smoother, previous)) = smoothing {
                Arc::make_mut(&mut smoother).advance(
                    model,
                    [&previous, &self.belief],
                    actions,
                    accumulator,
                );
                self.trial_evidence = TrialEvidence::Smoothed(smoother);
            }
        });
        Ok(())
    }

    /// The marginal belief about each hidden factor.
    pub fn beliefs(&self) -> Vec<Vec<f64>> {
        self.compiled_model.structure.marginalize(&self.belief)
    }

    /// The predictive distribution of each modality's outcomes under the current belief.
    pub fn expected_outcomes(&self) -> Vec<Vec<f64>> {
        let mut expected: Vec<_> =
            self.sizes().outcomes.iter().map(|&count| vec![0.0; count]).collect();
        for (probabilities, table) in expected.iter_mut().zip(&self.compiled_model.a) {
            for &(state, mass) in &self.belief {
                for &(outcome, probability) in &table.column(state, 0).probabilities {
                    probabilities[outcome] += apply_floor(mass * probability);
                }
            }
        }
        expected
    }

    /// For each state of `factor`: the expected utility at the first planned step, with the other
    /// factors distributed as in the current belief.
    pub(crate) fn get_state_utilities(&self, factor: usize) -> Vec<f64> {
        let structure = &self.compiled_model.structure;
        let (factor_states, stride) = (&structure.factor_states[factor], structure.strides[factor]);
        let get_base_state = |state: usize| state - factor_states[state] * stride;
        let mut masses = vec![0.0; structure.state_count];
        self.belief.iter().for_each(|&(state, mass)| masses[get_base_state(state)] += mass);
        let mut utilities = vec![0.0; structure.sizes.states[factor]];
        let CompiledModel { subsystems, state_values, .. } = &*self.compiled_model;
        for (subsystem, values) in subsystems.iter().zip(state_values.iter()) {
            for (state, &index) in subsystem.projection.indices.iter().enumerate() {
                utilities[factor_states[state]] +=
                    masses[get_base_state(state)] * values.utilities[0][index];
            }
        }
        utilities
    }

    /// The entropy of the joint belief, in nats.
    pub fn uncertainty(&self) -> f64 {
        self.belief.iter().map(|&(_, mass)| get_entropy_term(mass)).sum::<f64>().max(0.0)
    }

    /// The total variation distance between the joint belief and the product of its marginals.
    pub fn entanglement(&self) -> f64 {
        if self.belief.len() == 1 || self.sizes().states.len() == 1 {
            return 0.0;
        }
        let marginals = self.beliefs();
        let get_excess = |&(state, mass): &(usize, f64)| {
            (mass - self.compiled_model.multiply_marginals(&marginals, state)).max(0.0)
        };
        self.belief.iter().map(get_excess).sum()
    }

    /// The current pA, pB and pD.
    pub fn counts(&self) -> DirichletCounts {
        DirichletCounts {
            p_a: self.compiled_model.a.iter().map(|table| table.counts()).collect(),
            p_b: self.compiled_model.b.iter().map(|table| table.counts()).collect(),
            p_d: self
                .compiled_model
                .d_counts
                .iter()
                .map(|table| table.as_ref()?.counts())
                .collect(),
        }
    }

    /// The numbers of states, outcomes and actions.
    pub fn sizes(&self) -> &Sizes {
        &self.compiled_model.structure.sizes
    }

    /// The joint actions that policies consist of, each with the action of every factor.
    pub fn joint_actions(&self) -> &[Vec<usize>] {
        &self.compiled_model.structure.joint_actions
    }

    /// The index of `actions` in [`joint_actions`](Self::joint_actions).
    pub fn find_joint_action(&self, actions: &[usize]) -> Option<usize> {
        self.compiled_model.structure.find_joint_action(actions)
    }

    /// The current options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn compiled_model(&self) -> &CompiledModel {
        &self.compiled_model
    }

    /// The worst-case work of one action and one observation.
    pub(crate) fn estimate_step_work(&self) -> f64 {
        self.work.estimate_step()
    }

    /// The approximate size in bytes of a clone that no longer shares its learned arrays.
    pub(crate) fn estimated_size(&self) -> usize {
        let smoother_size = match &self.trial_evidence {
            TrialEvidence::Smoothed(smoother) => smoother.estimate_size(),
            _ => 0,
        };
        size_of::<Self>()
            + smoother_size
            + 2 * size_of_val(&self.belief[..])
            + self.compiled_model.estimate_learned_size()
    }
}

fn validate_indices(
    field: &str,
    indices: impl ExactSizeIterator<Item = usize>,
    counts: &[usize],
    array_name: &str,
    describe_axis: impl Fn(usize) -> String,
) -> Result {
    if indices.len() != counts.len() {
        let reason = format!(
            "must be a list of {} whole numbers, one for each array of {array_name}; received {}",
            counts.len(),
            if indices.len() > MAX_ARRAYS {
                format!("more than {MAX_ARRAYS}")
            } else {
                indices.len().to_string()
            }
        );
        return Err(Error::new(field, reason));
    }
    match indices.enumerate().find(|&(position, index)| index >= counts[position]) {
        Some((position, index)) => {
            let reason = format!(
                "must be a whole number from 0 to {}, for {}; received {index}",
                counts[position] - 1,
                describe_axis(position)
            );
            Err(Error::new(field, reason).at_index(position))
        }
        None => Ok(()),
    }
}
