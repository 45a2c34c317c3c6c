//! Estimates the worst-case work of a decision, which selects a representation and enforces the
//! limits.
//!
//! One unit is a sparse multiply-add. The other costs are measured relative to that, in wasm.

use super::features::{EXTRA_FEATURE_COUNT, count_outcomes};
use super::{Context, Problem, tree_size};
use crate::inference::discrete::compiled_model::{CompiledModel, StateValues};
use crate::inference::discrete::dense_matrix::LANE_COUNT;
use crate::inference::discrete::smoothing::get_uncertain_states;
use crate::inference::discrete::subsystem::{ModalityGroup, Subsystem};
use crate::inference::discrete::{MAX_POLICIES, MAX_TREE_NODES, MAX_TREE_SIZE, MAX_WORK, Options};
use crate::{Error, Result};

/// The cost of one multiply-add in a dense matrix.
const DENSE_COST: f64 = 1.0 / 16.0;
/// The cost of one logarithm.
const LOG_COST: f64 = 3.0;
/// The cost of one level of the chain rule, besides its terms.
const CALL_COST: f64 = 6.0;
/// The cost of one node of the belief graph, besides its states.
const NODE_COST: f64 = 40.0;
/// The cost for each state of sorting a belief that a stochastic factor has left out of order.
const SORT_COST: f64 = 8.0;
/// The cost of assigning one term to the branch of its outcome.
const BRANCH_COST: f64 = 1.0;
/// The cost of one entry of the dense representation's matrix of features.
const FEATURE_COST: f64 = 1.5;
/// The maximum number of entries in that matrix.
const MAX_FEATURE_ENTRIES: usize = 1 << 22;
/// The factor by which the dense representation must be faster when every state is possible, if a B
/// is sparse. Real beliefs then allow fewer states, which only the sparse representation gains from.
const MIN_DENSE_SPEEDUP: f64 = 3.0;

/// The least fraction of the states that a belief is assumed to allow. A log's recorded belief may
/// allow states that D and B rule out.
const MIN_SUPPORT_FRACTION: f64 = 0.25;
/// The number of decisions over which a matrix that learning does not change must pay for itself.
const AMORTIZED_DECISION_COUNT: usize = 64;

/// The costs of one belief about a subsystem, in which every state is possible.
#[derive(Debug)]
struct SubsystemCost {
    state_count: f64,
    /// The maximum number of states that can follow one state.
    successor_count: f64,
    /// The number of states that a belief is assumed to allow, for the limit.
    max_support_size: f64,
    /// For predicting the belief in the sparse representation, with its utility and novelty.
    prediction: f64,
    /// For its information gain in the sparse representation.
    information: f64,
    /// For all of that in the dense representation, and for setting it up, if it is a candidate.
    dense: Option<[f64; 2]>,
}

/// Learning changes no array's zeros, so the estimates hold for the whole run.
#[derive(Debug)]
pub struct WorkEstimate {
    subsystems: Vec<SubsystemCost>,
    /// For one action and one observation, without learning.
    filtering: f64,
    /// For one update of pB.
    learning: f64,
    /// The number of initial states that learning D tracks.
    smoothed_count: usize,
}

/// The work of the information gain of one group of modalities. It follows the recursion of
/// `information::apply_chain_rule`, which branches on each possible outcome of each modality.
fn estimate_information(
    model: &CompiledModel,
    subsystem: &Subsystem,
    group: &ModalityGroup,
) -> f64 {
    let states = &group.projection.as_ref().unwrap_or(&subsystem.projection).states;
    // For each state: the number of branches in which it is possible.
    let mut occurrences = vec![1.0; states.len()];
    let mut branch_count = 1.0_f64;
    let mut work = subsystem.projection.states.len() as f64;
    for (position, &modality) in group.modalities.iter().enumerate() {
        let table = &model.a[modality];
        let get_width = |state: usize| table.column(state, 0).probabilities.len() as f64;
        let term_count: f64 =
            states.iter().zip(&occurrences).map(|(&state, count)| count * get_width(state)).sum();
        work += term_count;
        let is_informative = table.has_counts
            || table
                .columns
                .iter()
                .any(|column| column.probabilities != table.columns[0].probabilities);
        if !is_informative {
            continue;
        }
        // A branch with a single state is not split.
        let call_count = branch_count.min(occurrences.iter().sum::<f64>() / 2.0);
        branch_count = term_count.min(call_count * table.shape[0] as f64);
        work += call_count * (CALL_COST + LOG_COST) + branch_count * LOG_COST;
        if position + 1 < group.modalities.len() {
            work += term_count * BRANCH_COST;
        }
        for (&state, count) in states.iter().zip(&mut occurrences) {
            *count *= get_width(state);
        }
    }
    work
}

fn count_successors(model: &CompiledModel, factors: &[usize]) -> f64 {
    factors.iter().map(|&factor| model.b[factor].max_support_size as f64).product()
}

/// The work for each state of propagating a sparse belief through `stages`.
fn estimate_transition(model: &CompiledModel, stages: &[Vec<usize>]) -> f64 {
    let estimate_stage = |stage: &Vec<usize>| {
        let successor_count = count_successors(model, stage);
        let is_unsorted = successor_count > 1.0 && stages.len() > 1;
        successor_count + stage.len() as f64 + if is_unsorted { SORT_COST } else { 0.0 }
    };
    stages.iter().map(estimate_stage).sum()
}

fn estimate_dense(
    model: &CompiledModel,
    subsystem: &Subsystem,
    utility_count: usize,
) -> Option<[f64; 2]> {
    let (state_count, outcome_count) =
        (subsystem.projection.states.len(), count_outcomes(model, subsystem));
    let row_count = outcome_count.checked_add(EXTRA_FEATURE_COUNT + utility_count)?;
    let entry_count =
        row_count.checked_mul(state_count).filter(|&count| count <= MAX_FEATURE_ENTRIES)?;
    let estimate_product =
        |row_count: usize| row_count.next_multiple_of(LANE_COUNT) as f64 * DENSE_COST;
    let estimate_stage = |stage: &Vec<usize>| match &stage[..] {
        &[factor] if model.b[factor].is_dense() => estimate_product(model.b[factor].shape[0]),
        _ => count_successors(model, stage),
    } + stage.len() as f64;
    let state_work = subsystem.stages.iter().map(estimate_stage).sum::<f64>()
        + estimate_product(row_count)
        + subsystem.scored_factors.len() as f64;
    let node_work = state_count as f64 * state_work + outcome_count as f64 * LOG_COST;
    Some([node_work, entry_count as f64 * FEATURE_COST])
}

impl SubsystemCost {
    fn new(model: &CompiledModel, subsystem: &Subsystem, utility_count: usize) -> Self {
        let state_count = subsystem.projection.states.len() as f64;
        let mean_count = (utility_count + subsystem.scored_factors.len()) as f64;
        let prediction = state_count * (estimate_transition(model, &subsystem.stages) + mean_count);
        let groups = subsystem.groups.iter();
        let information: f64 =
            groups.map(|group| estimate_information(model, subsystem, group)).sum();
        let is_dense = subsystem.factors.iter().all(|&factor| model.b[factor].is_dense());
        let min_speedup = if is_dense { 1.0 } else { MIN_DENSE_SPEEDUP };
        let dense = estimate_dense(model, subsystem, utility_count)
            .filter(|[work, _]| min_speedup * (work + NODE_COST) < prediction + information);
        let successor_count = count_successors(model, &subsystem.factors);
        // Deterministic transitions never add to the states that D allows.
        let count_initial_states = |&factor: &usize| model.count_initial_states(factor) as f64;
        let max_support_size = if successor_count == 1.0 {
            let support_size: f64 = subsystem.factors.iter().map(count_initial_states).product();
            support_size.max(MIN_SUPPORT_FRACTION * state_count)
        } else {
            state_count
        };
        Self { state_count, max_support_size, successor_count, prediction, information, dense }
    }

    /// The work of `node_count` beliefs in the sparse representation, if each allows at most
    /// `support_size` states.
    fn estimate_sparse(&self, node_count: f64, support_size: f64) -> f64 {
        node_count
            * (self.prediction + self.information)
            * (support_size / self.state_count).min(1.0)
    }

    fn estimate_dense(&self, node_count: f64) -> f64 {
        self.dense
            .map_or(f64::INFINITY, |[node_work, setup_work]| node_count * node_work + setup_work)
    }
}

impl WorkEstimate {
    pub fn new(model: &CompiledModel) -> Self {
        let structure = &model.structure;
        let state_count = structure.state_count as f64;
        let create_cost = |(subsystem, values): (_, &StateValues)| {
            SubsystemCost::new(model, subsystem, values.utilities.len())
        };
        let learned_count = model.b.iter().filter(|table| table.has_counts).count() as f64;
        let factors = 0..model.b.len();
        Self {
            subsystems: model
                .subsystems
                .iter()
                .zip(model.state_values.iter())
                .map(create_cost)
                .collect(),
            filtering: state_count
                * (estimate_transition(model, &structure.stages) + LOG_COST * model.a.len() as f64),
            learning: learned_count
                * state_count
                * count_successors(model, &structure.stages.concat()),
            smoothed_count: factors.map(|factor| get_uncertain_states(model, factor).len()).sum(),
        }
    }

    /// Whether subsystem `index` of `problem` is faster in the dense representation, from a belief
    /// that allows `support_size` of its states.
    pub(super) fn is_dense_faster(
        &self,
        index: usize,
        support_size: usize,
        problem: &Problem,
    ) -> bool {
        let cost = &self.subsystems[index];
        if cost.dense.is_none() {
            return false;
        }
        let depth = problem.prefix.horizon - problem.prefix.length;
        let node_count = problem.policy_set.count_prefixes(depth);
        let max_support_size = support_size as f64 * libm::pow(cost.successor_count, depth as f64);
        cost.estimate_dense(node_count) < cost.estimate_sparse(node_count, max_support_size)
    }

    /// The work of one move in a closed-loop tree, from a belief that allows `support_size` states.
    pub(super) fn estimate_tree_edge(&self, support_size: usize) -> f64 {
        let cost = &self.subsystems[0];
        let fraction = support_size as f64 / cost.state_count;
        NODE_COST
            + cost.prediction * fraction
            + cost.information * (fraction * cost.successor_count).min(1.0)
    }

    /// The work of one action and one observation.
    pub fn estimate_step(&self) -> f64 {
        self.filtering * (1 + self.smoothed_count) as f64 + self.learning
    }
}

impl Problem<'_> {
    /// Whether dense beliefs should multiply the features by each action's transitions. That costs
    /// one prediction for each feature and action, and saves one for each policy.
    pub(super) fn uses_action_features(&self, context: &Context) -> bool {
        let Self { model, options, prefix, .. } = self;
        let is_learning =
            [(&model.a, options.a_learning_rate), (&model.b, options.b_learning_rate)]
                .iter()
                .any(|(tables, rate)| *rate > 0.0 && tables.iter().any(|table| table.has_counts));
        let decision_count = if is_learning { 1 } else { AMORTIZED_DECISION_COUNT };
        let row_count =
            context.count_features().saturating_mul(model.structure.joint_actions.len());
        // The inductive term is not among the features, since it depends on the current belief.
        context.inductive_values.is_empty()
            && row_count <= decision_count * prefix.positions().len()
            && row_count <= MAX_FEATURE_ENTRIES / context.subsystem.projection.states.len()
    }

    fn is_open_loop_within(&self, depth: usize, max_work: f64) -> bool {
        let node_count = self.policy_set.count_prefixes(depth);
        let estimate_subsystem = |cost: &SubsystemCost| {
            let sparse = cost.estimate_sparse(node_count, cost.max_support_size);
            node_count * NODE_COST + sparse.min(cost.estimate_dense(node_count))
        };
        self.policy_set.count_policies(depth) <= MAX_POLICIES
            && self.work.subsystems.iter().map(estimate_subsystem).sum::<f64>() <= max_work
    }

    /// The greatest depth up to `depth` at which a decision takes at most `max_work`, or 0.
    pub fn get_max_depth(self, depth: usize, max_work: f64) -> usize {
        if self.options.sophisticated {
            let prefix = self.policy_set.get_root(&Options { depth, ..*self.options });
            return tree_size::get_max_depth(Problem { prefix, ..self }, max_work);
        }
        (1..=depth).rfind(|&depth| self.is_open_loop_within(depth, max_work)).unwrap_or(0)
    }

    /// Validates that learning is within the limits.
    pub fn validate_learning(self) -> Result {
        let Self { work, options, .. } = self;
        if options.b_learning_rate > 0.0 && work.learning > MAX_WORK {
            let reason =
                "has too many possible transitions to learn; use fewer states, or more counts of 0";
            return Err(Error::new("pB", reason));
        }
        if options.d_learning_rate > 0.0
            && (work.smoothed_count as f64 * work.filtering > MAX_WORK
                || work.smoothed_count * self.model.structure.state_count > MAX_TREE_SIZE)
        {
            let reason = format!(
                "has too many possible initial states to learn: {}; use fewer states, or more counts of 0",
                work.smoothed_count
            );
            return Err(Error::new("pD", reason));
        }
        Ok(())
    }

    /// Validates that a decision is within the limits.
    pub fn validate_planning(self) -> Result {
        let Options { depth, fixed_horizon, sophisticated, joint_information, .. } = *self.options;
        let max_depth = self.get_max_depth(depth, MAX_WORK);
        if depth == max_depth {
            return Ok(());
        }
        if joint_information && self.fits_with_separate_information() {
            let alternative = match max_depth {
                0 => "fewer modalities".into(),
                _ => format!("a depth of at most {max_depth}, not {depth}"),
            };
            let reason = format!(
                "is too much work for so many noisy modalities; set it to false, or use {alternative}"
            );
            return Err(Error::new("jointInformation", reason));
        }
        if max_depth == 0 {
            let reason = "is too much work to plan even one step; use fewer states or actions";
            return Err(Error::new("model", reason));
        }
        let is_listed = self.policy_set.get_listed_length().is_some();
        let field = match fixed_horizon {
            _ if is_listed => "policies",
            Some(_) => "trialLength",
            None => "depth",
        };
        let cause = if sophisticated {
            format!("gives a closed-loop tree of over {MAX_TREE_NODES} beliefs, or too much work;")
        } else if is_listed {
            "are too much work;".into()
        } else {
            let count = self.model.structure.joint_actions.len();
            format!("gives too many policies; with {count} joint actions")
        };
        Err(Error::new(
            field,
            format!("{cause} this model can plan to depth {max_depth}, not {depth}"),
        ))
    }

    fn fits_with_separate_information(self) -> bool {
        let options = Options { joint_information: false, ..*self.options };
        let mut model = self.model.clone();
        model.prepare_planning(&options);
        let problem =
            Problem { model: &model, options: &options, work: &WorkEstimate::new(&model), ..self };
        problem.get_max_depth(options.depth, MAX_WORK) == options.depth
    }
}
