//! Closed-loop planning (Friston and others 2021, "Sophisticated inference").
//!
//! With r(b, u) the terms of one step from the belief b:
//!
//! ```text
//! Q(b, u) = r(b, u) + Σₒ P(o | b, u)·V(b after u and o)
//! V(b)    = Σᵤ softmax(precision·Q(b, ·))[u]·Q(b, u), and 0 at the horizon
//! ```

use super::Problem;
use super::branches::BranchStack;
use super::graph::{BeliefGraph, mix_hash};
use super::sparse_beliefs::{MIN_PLANNED_PROBABILITY, SparseBeliefs};
use super::workspace::Workspace;
use crate::inference::discrete::Policies;
use crate::inference::discrete::policies::{Terms, apply_softmax};
use crate::inference::discrete::policy_set::Prefix;
use crate::inference::discrete::sparse::{SparseWeights, sum_weights};
use hashbrown::HashTable;
use std::ops::Range;

/// A node of the tree: a belief's node in the graph, and the actions that led to it.
#[derive(Clone, Copy, PartialEq)]
pub struct TreeNode {
    pub belief: usize,
    pub prefix: Prefix,
}

impl TreeNode {
    pub fn compute_hash(&self) -> u64 {
        let Prefix { length, start, .. } = self.prefix;
        mix_hash((self.belief as u64) << 32 | (start as u64) << 8 | length as u64)
    }
}

#[derive(Default)]
pub struct SearchStorage {
    /// V, for each node that has been evaluated.
    values: HashTable<(TreeNode, Terms)>,
    /// For each predicted belief whose posteriors are known: their range in `posteriors`.
    posterior_ranges: Vec<Option<Range<usize>>>,
    /// Pairs of a posterior's node in the graph and its probability.
    posteriors: SparseWeights,
    /// A stack of each joint action on offer with its Q, for the nodes being evaluated.
    action_terms: Vec<(usize, Terms)>,
    weights: Vec<f64>,
}

impl SearchStorage {
    /// The memory in use, in units of one entry of a belief.
    pub fn get_size(&self) -> usize {
        4 * self.values.len() + self.posteriors.len()
    }
}

pub struct ClosedLoopSearch<'a> {
    pub problem: Problem<'a>,
    pub graph: BeliefGraph<'a, SparseBeliefs<'a>>,
    storage: &'a mut SearchStorage,
    posterior: &'a mut SparseWeights,
    modalities: Vec<usize>,
    /// The size at which `get_posteriors` stops, and leaves its result incomplete.
    pub max_size: usize,
}

impl<'a> ClosedLoopSearch<'a> {
    pub fn new(problem: Problem<'a>, workspace: &'a mut Workspace) -> Self {
        let Workspace { scratch, sparse_graph, search: storage, marginal, .. } = workspace;
        storage.values.clear();
        storage.posterior_ranges.clear();
        storage.posteriors.clear();
        let context = problem.get_context(0, &[]);
        Self {
            problem,
            graph: BeliefGraph::new(context, SparseBeliefs { context, scratch }, sparse_graph),
            storage,
            posterior: marginal,
            modalities: (0..problem.model.a.len()).collect(),
            max_size: usize::MAX,
        }
    }

    /// Adds Q for each joint action on offer to `policies`, planning from `belief`.
    pub fn evaluate(mut self, belief: &[(usize, f64)], policies: &mut Policies) {
        let root = TreeNode { belief: self.insert_belief(belief), prefix: self.problem.prefix };
        let first = self.push_action_terms(root);
        for (action, terms) in self.storage.action_terms.drain(first..) {
            policies.add_terms(action, terms);
        }
    }

    pub fn has_exceeded_size(&self) -> bool {
        self.graph.storage.get_size() + self.storage.get_size() > self.max_size
    }

    /// Normalizes `masses`, and returns the node of that belief in the graph.
    pub fn insert_belief(&mut self, masses: &[(usize, f64)]) -> usize {
        let total = sum_weights(masses);
        self.posterior.clear();
        for &(state, mass) in masses {
            if mass >= total * MIN_PLANNED_PROBABILITY {
                self.posterior.push((state, mass / total));
            }
        }
        self.graph.insert(self.posterior, true)
    }

    /// The positions, for [`get_posterior`](Self::get_posterior), of the beliefs that can follow
    /// the `predicted` one.
    pub fn get_posteriors(&mut self, predicted: usize) -> Range<usize> {
        let ranges = &mut self.storage.posterior_ranges;
        if ranges.len() <= predicted {
            ranges.resize(predicted + 1, None);
        }
        if let Some(range) = &ranges[predicted] {
            return range.clone();
        }
        let start = self.storage.posteriors.len();
        let (belief, representation) = self.graph.get_belief(predicted);
        let mut stack = std::mem::take(&mut representation.scratch.stack);
        let masses = stack.start(belief);
        self.push_posteriors(&mut stack, 0, masses);
        self.graph.representation.scratch.stack = stack;
        let range = start..self.storage.posteriors.len();
        self.storage.posterior_ranges[predicted].insert(range).clone()
    }

    /// A posterior's node in the graph, and its probability.
    pub fn get_posterior(&self, position: usize) -> (usize, f64) {
        self.storage.posteriors[position]
    }

    /// Branches on the modalities from `first_modality` on. All outcomes of an uninformative one
    /// lead to the same belief, so it is skipped.
    fn push_posteriors(
        &mut self,
        stack: &mut BranchStack,
        first_modality: usize,
        masses: Range<usize>,
    ) {
        let (tables, remaining) = (&self.problem.model.a, &self.modalities[first_modality..]);
        let Some(offset) = stack.find_informative(tables, remaining, masses.clone()) else {
            let masses = &stack.masses[masses];
            let posterior = (self.insert_belief(masses), sum_weights(masses));
            return self.storage.posteriors.push(posterior);
        };
        let modality = first_modality + offset;
        let branches = stack.push_posteriors(&tables[modality], masses);
        for index in branches.clone() {
            let branch = stack.branches[index].clone();
            if branch.probability >= MIN_PLANNED_PROBABILITY && !self.has_exceeded_size() {
                self.push_posteriors(stack, modality + 1, branch.masses);
            }
        }
        stack.pop_posteriors(branches);
    }

    /// Pushes Q for each joint action on offer at `node`, and returns the index of the first.
    fn push_action_terms(&mut self, node: TreeNode) -> usize {
        let first = self.storage.action_terms.len();
        for (action, prefix) in self.problem.policy_set.get_continuations(node.prefix) {
            let terms = if prefix.is_complete() {
                self.graph.get_final_terms(node.belief, action, node.prefix.length)
            } else {
                let edge = self.graph.get_edge(node.belief, action, true);
                let step_terms = self.graph.get_terms(edge, node.prefix.length);
                self.get_posteriors(edge.child).fold(step_terms, |terms, position| {
                    let (belief, probability) = self.get_posterior(position);
                    terms.add_weighted(self.get_value(TreeNode { belief, prefix }), probability)
                })
            };
            self.storage.action_terms.push((action, terms));
        }
        first
    }

    /// Each joint action on offer at `node`, with its Q and its probability.
    pub fn evaluate_actions(
        &mut self,
        node: TreeNode,
    ) -> impl Iterator<Item = ((usize, Terms), f64)> {
        let first = self.push_action_terms(node);
        let (options, SearchStorage { action_terms, weights, .. }) =
            (self.problem.options, &mut *self.storage);
        weights.clear();
        let scores = action_terms[first..].iter().map(|(_, terms)| terms.get_score(options));
        weights.extend(scores.map(|score| options.precision * score));
        apply_softmax(weights);
        action_terms.drain(first..).zip(weights.iter().copied())
    }

    /// V of `node`, term by term.
    fn get_value(&mut self, node: TreeNode) -> Terms {
        let hash = node.compute_hash();
        if let Some(&(_, value)) = self.storage.values.find(hash, |(other, _)| *other == node) {
            return value;
        }
        let value = self
            .evaluate_actions(node)
            .fold(Terms::default(), |sum, ((_, terms), weight)| sum.add_weighted(terms, weight));
        self.storage.values.insert_unique(hash, (node, value), |(node, _)| node.compute_hash());
        value
    }
}
