//! The beliefs that a decision reaches. Equal beliefs share one node, at any step, so each is
//! predicted and evaluated once.

use super::Context;
use crate::inference::discrete::policies::{FIBONACCI_HASH_MULTIPLIER, Terms};
use hashbrown::HashTable;
use std::ops::Range;

/// The size of a graph beyond which it caches only the beliefs that it must.
const MAX_CACHE_SIZE: usize = 1 << 20;
/// The sizes of a node and of an edge, in units of one entry of a belief.
const NODE_SIZE: usize = 16;
pub const EDGE_SIZE: usize = 4;
/// Probabilities are equal if they agree but for this many low bits, which is to about 12 digits.
/// Different routes to one belief round differently.
const IGNORED_BITS: u32 = 12;

/// A way to store a subsystem's beliefs, with the operations that planning needs.
pub trait Representation {
    /// One item of a belief.
    type Entry: Copy;

    /// The state that `entry` names, or 0 if its position does, and its probability.
    fn unpack_entry(entry: Self::Entry) -> (usize, f64);

    /// Replaces `predicted` with `belief` after one action for each factor.
    fn predict(
        &mut self,
        belief: &[Self::Entry],
        actions: &[usize],
        predicted: &mut Vec<Self::Entry>,
    );

    /// Writes the expected utility under each row of C to `utilities`, and returns the information
    /// gain about the state and the novelty of A.
    fn evaluate(&mut self, belief: &[Self::Entry], utilities: &mut [f64]) -> Terms;

    /// The utility, information gain and novelty of A after a canonical joint `action` at a planned
    /// `step`, if those can be had without predicting the belief.
    fn evaluate_successor(
        &mut self,
        _belief: &[Self::Entry],
        _action: usize,
        _step: usize,
    ) -> Option<Terms> {
        None
    }

    /// The mean of `get_value(joint state)` under `belief`.
    fn compute_mean(&self, belief: &[Self::Entry], get_value: impl Fn(usize) -> f64) -> f64;
}

struct Node {
    entries: Range<usize>,
    /// `None` if the node is not cached.
    hash: Option<u64>,
    /// The index in `edges` of its edge for joint action 0, once it has any.
    first_edge: Option<usize>,
    /// The terms of a step that ends in this belief, but for the utility, once they are computed.
    terms: Option<Terms>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    /// The node of the predicted belief.
    pub child: usize,
    /// The action's expected information gain about B.
    novelty: f64,
}

#[derive(Default)]
pub struct GraphStorage<Entry> {
    /// The cached nodes, and the uncached nodes that have not been released.
    nodes: Vec<Node>,
    entries: Vec<Entry>,
    /// Node × row of C.
    utilities: Vec<f64>,
    edges: Vec<Option<Edge>>,
    /// For each item of `edges`: the terms of taking it as the last step, once they are computed.
    final_terms: Vec<Option<Terms>>,
    cache: HashTable<usize>,
    predicted: Vec<Entry>,
}

impl<Entry> GraphStorage<Entry> {
    /// The memory in use, in units of one entry of a belief.
    pub fn get_size(&self) -> usize {
        NODE_SIZE * self.nodes.len() + self.entries.len() + EDGE_SIZE * self.edges.len()
    }
}

pub struct BeliefGraph<'a, R: Representation> {
    context: Context<'a>,
    pub representation: R,
    pub storage: &'a mut GraphStorage<R::Entry>,
}

impl<'a, R: Representation> BeliefGraph<'a, R> {
    pub(super) fn new(
        context: Context<'a>,
        representation: R,
        storage: &'a mut GraphStorage<R::Entry>,
    ) -> Self {
        storage.nodes.clear();
        storage.entries.clear();
        storage.edges.clear();
        storage.final_terms.clear();
        storage.cache.clear();
        Self { context, representation, storage }
    }

    #[inline(always)]
    fn get_key(entry: R::Entry) -> (usize, u64) {
        let (state, probability) = R::unpack_entry(entry);
        (state, (probability.to_bits() + (1 << (IGNORED_BITS - 1))) >> IGNORED_BITS)
    }

    fn hash_belief(belief: &[R::Entry]) -> u64 {
        let mut hash = 0_u64;
        for &entry in belief {
            let (state, bits) = Self::get_key(entry);
            let key = bits.wrapping_add((state as u64).wrapping_mul(FIBONACCI_HASH_MULTIPLIER));
            hash = hash.rotate_left(7).wrapping_add(key);
        }
        mix_hash(hash)
    }

    /// The belief of `node`, with the representation that operates on it.
    pub fn get_belief(&mut self, node: usize) -> (&[R::Entry], &mut R) {
        (&self.storage.entries[self.storage.nodes[node].entries.clone()], &mut self.representation)
    }

    /// Returns the node for `belief`. Unless `must_cache`, it may be uncached: pass it to
    /// [`release`](Self::release) before inserting a node that must be cached.
    pub fn insert(&mut self, belief: &[R::Entry], must_cache: bool) -> usize {
        let is_cached = must_cache || self.storage.get_size() < MAX_CACHE_SIZE;
        let GraphStorage { nodes, entries, cache, .. } = &mut *self.storage;
        let hash = Self::hash_belief(belief);
        let is_equal = |&node: &usize| {
            let other = &entries[nodes[node].entries.clone()];
            other.len() == belief.len()
                && other.iter().zip(belief).all(|(&a, &b)| Self::get_key(a) == Self::get_key(b))
        };
        if let Some(&node) = cache.find(hash, is_equal) {
            return node;
        }
        if is_cached {
            cache.insert_unique(hash, nodes.len(), |&node| nodes[node].hash.unwrap_or_default());
        }
        nodes.push(Node {
            entries: entries.len()..entries.len() + belief.len(),
            hash: is_cached.then_some(hash),
            first_edge: None,
            terms: None,
        });
        entries.extend_from_slice(belief);
        nodes.len() - 1
    }

    /// Frees `node` if it is uncached, in which case it must be the last.
    #[inline(always)]
    pub fn release(&mut self, node: usize) {
        let GraphStorage { nodes, entries, .. } = &mut *self.storage;
        if nodes[node].hash.is_none() {
            entries.truncate(nodes[node].entries.start);
            nodes.pop();
        }
    }

    /// The edge for a joint `action`. `must_cache` applies to its child, as in
    /// [`insert`](Self::insert).
    #[inline(always)]
    pub fn get_edge(&mut self, parent: usize, action: usize, must_cache: bool) -> Edge {
        let action = self.context.subsystem.canonical_actions[action];
        if let Some(first_edge) = self.storage.nodes[parent].first_edge
            && let Some(edge) = self.storage.edges[first_edge + action]
        {
            return edge;
        }
        self.create_edge(parent, action, must_cache)
    }

    #[inline(never)]
    fn create_edge(&mut self, parent: usize, action: usize, must_cache: bool) -> Edge {
        let actions = &self.context.model.structure.joint_actions[action];
        let mut predicted = std::mem::take(&mut self.storage.predicted);
        let (belief, representation) = self.get_belief(parent);
        representation.predict(belief, actions, &mut predicted);
        let novelty = self.compute_transition_novelty(parent, action);
        let edge = Edge { child: self.insert(&predicted, must_cache), novelty };
        self.storage.predicted = predicted;
        if self.storage.nodes[edge.child].hash.is_some()
            && let Some(first_edge) = self.allocate_edges(parent)
        {
            self.storage.edges[first_edge + action] = Some(edge);
        }
        edge
    }

    /// The `first_edge` of `node`, unless it is uncached.
    fn allocate_edges(&mut self, node: usize) -> Option<usize> {
        let GraphStorage { nodes, edges, final_terms, .. } = &mut *self.storage;
        let node = &mut nodes[node];
        if node.hash.is_some() && node.first_edge.is_none() {
            node.first_edge = Some(edges.len());
            edges.resize(edges.len() + self.context.subsystem.canonical_actions.len(), None);
            final_terms.resize(edges.len(), None);
        }
        node.first_edge
    }

    /// The expected information gain about B from a joint `action`.
    fn compute_transition_novelty(&mut self, node: usize, action: usize) -> f64 {
        let Context { model, subsystem, .. } = self.context;
        let mut novelty = 0.0;
        for &factor in &subsystem.scored_factors {
            let (table, own_action) =
                (&model.b[factor], model.structure.joint_actions[action][factor]);
            if table.has_counts {
                let (belief, representation) = self.get_belief(node);
                novelty += representation
                    .compute_mean(belief, |state| table.column(state, own_action).novelty);
            }
        }
        novelty
    }

    /// The terms of a joint `action` from `parent`, as the last step. That `step` must be the same in
    /// every call.
    #[inline(always)]
    pub fn get_final_terms(&mut self, parent: usize, action: usize, step: usize) -> Terms {
        if let Some(first_edge) = self.storage.nodes[parent].first_edge
            && let Some(terms) = self.storage.final_terms[first_edge + action]
        {
            return terms;
        }
        self.compute_final_terms(parent, action, step)
    }

    /// For each joint action: the result of `get_final_terms` from `parent`, if that is cached.
    #[inline(always)]
    pub fn get_cached_final_terms(&self, parent: usize) -> &[Option<Terms>] {
        let action_count = self.context.subsystem.canonical_actions.len();
        match self.storage.nodes[parent].first_edge {
            Some(first_edge) => &self.storage.final_terms[first_edge..first_edge + action_count],
            None => &[],
        }
    }

    fn evaluate_final_step(&mut self, parent: usize, action: usize, step: usize) -> Terms {
        let (belief, representation) = self.get_belief(parent);
        match representation.evaluate_successor(belief, action, step) {
            Some(terms) => Terms {
                novelty: terms.novelty + self.compute_transition_novelty(parent, action),
                ..terms
            },
            None => {
                let edge = self.get_edge(parent, action, false);
                let terms = self.get_terms(edge, step);
                self.release(edge.child);
                terms
            }
        }
    }

    #[inline(never)]
    fn compute_final_terms(&mut self, parent: usize, action: usize, step: usize) -> Terms {
        let terms = match self.context.subsystem.canonical_actions[action] {
            canonical if canonical == action => self.evaluate_final_step(parent, action, step),
            canonical => self.get_final_terms(parent, canonical, step),
        };
        if let Some(first_edge) = self.allocate_edges(parent) {
            self.storage.final_terms[first_edge + action] = Some(terms);
        }
        terms
    }

    /// The terms of taking `edge` at a planned `step`.
    #[inline(always)]
    pub fn get_terms(&mut self, edge: Edge, step: usize) -> Terms {
        let terms = match self.storage.nodes[edge.child].terms {
            Some(terms) => terms,
            None => self.evaluate_node(edge.child),
        };
        let row_count = self.context.utility_row_count;
        let utility = self.storage.utilities[edge.child * row_count + step.min(row_count - 1)];
        Terms { utility, novelty: terms.novelty + edge.novelty, ..terms }
    }

    #[inline(never)]
    fn evaluate_node(&mut self, node: usize) -> Terms {
        let Context { model, subsystem, inductive_values, utility_row_count, .. } = self.context;
        let GraphStorage { nodes, entries, utilities, .. } = &mut *self.storage;
        let belief = &entries[nodes[node].entries.clone()];
        let rows = node * utility_row_count..(node + 1) * utility_row_count;
        if utilities.len() < rows.end {
            utilities.resize(rows.end, 0.0);
        }
        let mut terms = self.representation.evaluate(belief, &mut utilities[rows]);
        for &factor in &subsystem.scored_factors {
            if let Some(values) = inductive_values.get(factor) {
                let factor_states = &model.structure.factor_states[factor];
                terms.inductive +=
                    self.representation.compute_mean(belief, |state| values[factor_states[state]]);
            }
        }
        *nodes[node].terms.insert(terms)
    }
}

/// Makes both the top and the bottom bits, which a `HashTable` uses, depend on all of `key`.
pub fn mix_hash(key: u64) -> u64 {
    let product = (key ^ (key >> 32)).wrapping_mul(FIBONACCI_HASH_MULTIPLIER);
    product ^ (product >> 32)
}
