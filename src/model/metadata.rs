//! A model's sizes, labels and default options, which do not change during a run.

use super::array_key::ArrayKey;
use super::validated_model::ValidatedModel;
use super::{DiscreteWorld, LearnedEntry, Parameter};
use crate::inference::discrete::{CompiledModel, ConditionalTable, Labels, Options};
use std::collections::BTreeSet;

/// The maximum work of a decision that the depth slider offers: a few tenths of a second.
const MAX_INTERACTIVE_WORK: f64 = 6e7;

observable! {
    /// A hidden factor.
    pub struct FactorMetadata {
        /// The number of states.
        pub states: usize,
        /// The number of actions.
        pub actions: usize,
        /// The factors that its B depends on.
        pub dependencies: Vec<usize>,
        /// Whether its B has counts.
        pub has_counts: bool,
        /// Whether its D has counts.
        pub has_prior_counts: bool,
        /// The prior over its states, from D, before any learning.
        pub prior: Vec<f64>,
        /// For each state: whether it is reachable under the D and B of the agent or of the world.
        pub reachable: Vec<bool>,
    }

    /// An observation modality.
    pub struct ModalityMetadata {
        /// The number of outcomes.
        pub outcomes: usize,
        /// The factors that its A depends on.
        pub dependencies: Vec<usize>,
        /// Whether its A has counts.
        pub has_counts: bool,
        /// Its C before the setting `preferences`: one row, or one for each planned step.
        pub preferences: Vec<Vec<f64>>,
    }

    /// The model's own values of the options that settings can override.
    pub struct ModelDefaults {
        /// The number of steps in a policy.
        pub depth: usize,
        /// The policy precision.
        pub precision: f64,
        /// Whether information gain counts.
        pub curiosity: bool,
        /// Whether novelty counts, or `null` if it follows curiosity.
        pub novelty: Option<bool>,
    }

    /// What a log records of its agent.
    pub struct RecordedAgentMetadata {
        /// Whether the log has `beliefs`.
        pub has_beliefs: bool,
        /// Whether the log has `policyProbabilities`.
        pub has_policy_probabilities: bool,
        /// The log's `planner`.
        pub planner: Option<String>,
    }

    /// A model's sizes and labels. They are the same at every step.
    pub struct ModelMetadata {
        /// The hidden factors, in the order of B.
        pub factors: Vec<FactorMetadata>,
        /// The modalities, in the order of A.
        #[serde(rename = "senses")]
        pub modalities: Vec<ModalityMetadata>,
        /// The joint actions that policies consist of, each with the action of every factor.
        pub moves: Vec<Vec<usize>>,
        /// The model's labels.
        pub labels: Labels,
        /// The number of actions in a trial, if it has trials.
        pub trial_length: Option<usize>,
        /// The last step of its log, if it has one.
        pub last_step: Option<usize>,
        /// What its log records of the agent, if it has beliefs or policy probabilities.
        pub recorded_agent: Option<RecordedAgentMetadata>,
        /// The model's options, before overrides.
        pub defaults: ModelDefaults,
        /// The greatest depth at which a decision takes at most a few tenths of a second, or the
        /// model's own depth if that is greater.
        #[serde(rename = "deepest")]
        pub max_interactive_depth: usize,
        /// The model's caveats.
        pub notes: Vec<String>,
        /// The model's parameters, in their written order.
        pub parameters: Vec<Parameter>,
        /// The keys of the agent's options and arrays that depend on a parameter, such as `alpha` or `C`.
        pub bound_options: Vec<String>,
        /// The modality and the outcome of each entry of C that depends on a parameter.
        pub bound_preferences: Vec<[usize; 2]>,
        /// Whether `policies` or `fixedHorizon` sets the depth, so that the setting has no effect.
        pub has_fixed_depth: bool,
        /// Whether planning is closed loop.
        pub is_sophisticated: bool,
        /// Whether the model has H.
        pub has_induction: bool,
        /// Whether actions are sampled, so that choices can be fitted.
        pub has_likelihood: bool,
        /// The first 1,024 entries of D, A and B that learning can change.
        pub learned: Vec<LearnedEntry>,
    }
}

/// Marks the states of a factor that its prior and transitions can lead to.
fn mark_reachable(compiled_model: &CompiledModel, factor: usize, reachable: &mut [bool]) {
    let table: &ConditionalTable = &compiled_model.b[factor];
    let own_axis = table.factors.iter().position(|&dependency| dependency == factor);
    let stride = own_axis.map(|axis| table.shape[axis + 2..].iter().product::<usize>());
    let mut is_visited: Vec<bool> =
        compiled_model.d[factor].iter().map(|&probability| probability > 0.0).collect();
    let mut pending: Vec<usize> =
        (0..is_visited.len()).filter(|&state| is_visited[state]).collect();
    let mut successors = vec![Vec::new(); is_visited.len()];
    for (column_index, column) in table.columns.iter().enumerate() {
        // A transition that is independent of the factor's own state applies to any initial state.
        let source_state =
            stride.map_or(pending[0], |stride| column_index / stride % is_visited.len());
        successors[source_state].extend(column.probabilities.iter().map(|&(next, _)| next));
    }
    while let Some(state) = pending.pop() {
        reachable[state] = true;
        for &next in &successors[state] {
            if !std::mem::replace(&mut is_visited[next], true) {
                pending.push(next);
            }
        }
    }
}

impl DiscreteWorld {
    /// The model's parameters, each with the agent's value.
    pub fn get_parameters(&self) -> Vec<Parameter> {
        let ValidatedModel { template, overrides, .. } = &*self.validated_model;
        let pairs = template.parameters.iter().zip(&overrides.agent_values);
        pairs.map(|(parameter, &value)| Parameter { value, ..parameter.clone() }).collect()
    }

    /// The model's sizes and labels.
    pub fn metadata(&self) -> ModelMetadata {
        let validated_model = &self.validated_model;
        let (compiled_model, sizes) =
            (validated_model.agent.compiled_model(), validated_model.agent.sizes());
        let describe_factor = |factor: usize| {
            let mut reachable = vec![false; sizes.states[factor]];
            for compiled_model in
                std::iter::once(compiled_model).chain(validated_model.get_worlds())
            {
                mark_reachable(compiled_model, factor, &mut reachable);
            }
            FactorMetadata {
                states: sizes.states[factor],
                actions: sizes.actions[factor],
                dependencies: compiled_model.b[factor].factors.clone(),
                has_counts: compiled_model.b[factor].has_counts,
                has_prior_counts: compiled_model.has_prior_counts(factor),
                prior: compiled_model.d[factor].clone(),
                reachable,
            }
        };
        let describe_modality = |modality: usize| ModalityMetadata {
            outcomes: sizes.outcomes[modality],
            dependencies: compiled_model.a[modality].factors.clone(),
            has_counts: compiled_model.a[modality].has_counts,
            preferences: compiled_model.c[modality].clone(),
        };
        let (log, template) = (validated_model.get_log(), &validated_model.template);
        let preferences = template.bindings.iter_cells(ArrayKey::C);
        let bound_preferences: BTreeSet<_> = preferences
            .map(|(modality, indices, _)| [modality, indices[indices.len() - 1]])
            .collect();
        let Options { depth, precision, curiosity, novelty, sophisticated, selection, .. } =
            *validated_model.agent.options();
        let max_interactive_depth = if validated_model.agent.has_fixed_depth() {
            depth
        } else {
            validated_model.agent.get_max_depth(MAX_INTERACTIVE_WORK).max(depth)
        };
        ModelMetadata {
            factors: (0..sizes.states.len()).map(describe_factor).collect(),
            modalities: (0..sizes.outcomes.len()).map(describe_modality).collect(),
            moves: compiled_model.structure.joint_actions.clone(),
            labels: compiled_model.structure.labels.clone(),
            trial_length: template.trial_length,
            last_step: log.map(|log| log.outcomes.len() - 1),
            recorded_agent: log.filter(|log| log.has_recorded_agent()).map(|log| {
                RecordedAgentMetadata {
                    has_beliefs: log.beliefs.is_some(),
                    has_policy_probabilities: log.policy_probabilities.is_some(),
                    planner: log.planner.clone(),
                }
            }),
            defaults: ModelDefaults { depth, precision, curiosity, novelty },
            max_interactive_depth,
            notes: template.notes.clone(),
            parameters: self.get_parameters(),
            bound_options: template.bindings.get_bound_keys().into_iter().map(Into::into).collect(),
            bound_preferences: bound_preferences.into_iter().collect(),
            has_fixed_depth: validated_model.agent.has_fixed_depth(),
            is_sophisticated: sophisticated,
            has_induction: !template.model.h.is_empty(),
            has_likelihood: !selection.deterministic,
            learned: validated_model.get_learned_entries().to_vec(),
        }
    }
}
