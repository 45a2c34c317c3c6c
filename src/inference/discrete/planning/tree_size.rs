//! Measures a closed-loop tree before any decision needs it.
//!
//! How many beliefs are equal cannot be read from a model's sizes, so the tree is expanded from a
//! generic belief: one that allows every state, with unrelated probabilities. Two histories that
//! lead from it to one belief do so from any belief with independent factors, so no such belief has
//! a larger tree.

use super::closed_loop::{ClosedLoopSearch, TreeNode};
use super::graph::EDGE_SIZE;
use super::{Problem, with_workspace};
use crate::inference::discrete::compiled_model::CompiledModel;
use crate::inference::discrete::sparse::SparseWeights;
use crate::inference::discrete::structure::find_reachable;
use crate::inference::discrete::{MAX_TREE_NODES, MAX_TREE_SIZE, Options};
use crate::random::{SeededRng, create_generator};
use hashbrown::HashTable;
use rand::RngExt;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The factors whose state the agent can be uncertain about, under some actions and outcomes.
fn find_uncertain_factors(model: &CompiledModel) -> Vec<usize> {
    let factors = 0..model.b.len();
    let is_random = |&factor: &usize| {
        model.b[factor].max_support_size > 1 || model.count_initial_states(factor) > 1
    };
    let is_dependency_of = |factor, dependent: usize| model.b[dependent].factors.contains(&factor);
    find_reachable(factors.clone().filter(is_random).collect(), factors, is_dependency_of)
}

/// A generic belief about the uncertain factors, for each state of the others.
fn create_generic_beliefs(model: &CompiledModel, rng: &mut SeededRng) -> Vec<SparseWeights> {
    let structure = &model.structure;
    let mut known_parts: Vec<usize> = (0..structure.state_count).collect();
    let mut masses = vec![1.0; structure.state_count];
    for factor in find_uncertain_factors(model) {
        let weights: Vec<f64> =
            model.d[factor].iter().map(|_| rng.random_range(1.0..2.0)).collect();
        for (state, &factor_state) in structure.factor_states[factor].iter().enumerate() {
            known_parts[state] -= factor_state * structure.strides[factor];
            masses[state] *= weights[factor_state];
        }
    }
    let mut beliefs = BTreeMap::<usize, SparseWeights>::new();
    for (state, known_part) in known_parts.into_iter().enumerate() {
        beliefs.entry(known_part).or_default().push((state, masses[state]));
    }
    beliefs.into_values().collect()
}

/// Gives the arrays that are learned unrelated counts, since columns that are equal now may differ
/// later.
fn perturb_counts(model: &mut CompiledModel, options: &Options, rng: &mut SeededRng) {
    let lists = [(&mut model.a, options.a_learning_rate), (&mut model.b, options.b_learning_rate)];
    let learned = lists.into_iter().filter(|(_, rate)| *rate > 0.0).flat_map(|(tables, _)| tables);
    for table in learned.filter(|table| table.has_counts) {
        Arc::make_mut(table).update_counts(0.0, |table| {
            for column in &mut table.columns {
                column.replace_counts(|_| rng.random_range(1.0..2.0));
            }
        });
    }
}

/// Whether the tree is within the limits even if every joint outcome leads to its own belief.
fn is_small_without_sharing(problem: &Problem, max_work: f64) -> bool {
    let structure = &problem.model.structure;
    let action_count = structure.joint_actions.len() as f64;
    let outcome_count: f64 = structure.sizes.outcomes.iter().map(|&count| count as f64).product();
    let add_level = |count: f64, _| count * action_count * outcome_count + 1.0;
    let node_count = (0..problem.prefix.horizon).fold(0.0, add_level);
    node_count <= MAX_TREE_NODES as f64
        && 2.0 * node_count * (structure.state_count as f64 + EDGE_SIZE as f64 * action_count)
            <= MAX_TREE_SIZE as f64
        && node_count * action_count * problem.work.estimate_tree_edge(structure.state_count)
            <= max_work
}

/// The distinct children of the nodes in `level`, or `None` if they exceed `max_count` or the size
/// limit.
fn expand_level(
    search: &mut ClosedLoopSearch,
    level: &[TreeNode],
    max_count: usize,
) -> Option<Vec<TreeNode>> {
    let (mut children, mut visited) = (Vec::new(), HashTable::new());
    for node in level {
        for (action, prefix) in search.problem.policy_set.get_continuations(node.prefix) {
            let predicted = search.graph.get_edge(node.belief, action, true).child;
            for position in search.get_posteriors(predicted) {
                let child = TreeNode { belief: search.get_posterior(position).0, prefix };
                visited
                    .entry(child.compute_hash(), |&other| other == child, TreeNode::compute_hash)
                    .or_insert_with(|| *children.push_mut(child));
            }
            if children.len() > max_count || search.has_exceeded_size() {
                return None;
            }
        }
    }
    Some(children)
}

/// The greatest depth, up to the horizon of `problem`, at which a closed-loop decision is within the
/// limits on the tree and takes at most `max_work`. `problem.prefix` must be empty.
pub fn get_max_depth(problem: Problem, max_work: f64) -> usize {
    if is_small_without_sharing(&problem, max_work) {
        return problem.prefix.horizon;
    }
    let (mut model, mut rng) = (problem.model.clone(), create_generator(0));
    perturb_counts(&mut model, problem.options, &mut rng);
    let roots = create_generic_beliefs(&model, &mut rng);
    with_workspace(&model, |workspace| {
        let mut search = ClosedLoopSearch::new(Problem { model: &model, ..problem }, workspace);
        search.max_size = MAX_TREE_SIZE;
        let prefix = problem.prefix;
        let mut level: Vec<_> = roots
            .iter()
            .map(|root| TreeNode { belief: search.insert_belief(root), prefix })
            .collect();
        let (mut node_count, mut work, mut depth) = (0, 0.0, 0);
        loop {
            node_count += level.len();
            for node in &level {
                let action_count = problem.policy_set.get_continuations(node.prefix).count();
                let support_size = search.graph.get_belief(node.belief).0.len();
                work += action_count as f64 * problem.work.estimate_tree_edge(support_size);
            }
            if work > max_work {
                return depth;
            }
            depth += 1;
            if depth == prefix.horizon {
                return depth;
            }
            match expand_level(&mut search, &level, MAX_TREE_NODES - node_count) {
                Some(children) => level = children,
                None => return depth,
            }
        }
    })
}
