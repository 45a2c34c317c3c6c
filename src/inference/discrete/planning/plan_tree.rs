//! The likeliest part of a closed-loop plan, for display.

use super::branches::BranchStack;
use super::closed_loop::{ClosedLoopSearch, TreeNode};
use super::sparse_beliefs::MIN_PLANNED_PROBABILITY;
use super::{Problem, with_workspace};
use crate::inference::discrete::compiled_model::CompiledModel;
use crate::inference::discrete::policy_set::Prefix;
use crate::inference::discrete::sparse::{SparseWeights, normalize};
use crate::inference::discrete::{MAX_REPORTED_NODES, argmax};

/// The maximum number of joint outcomes that are reported for one move.
const MAX_REPORTED_OUTCOMES: usize = 32;

observable! {
    /// A belief that a closed-loop plan can reach, and the best move from it.
    pub struct PlanTreeNode {
        /// The index of the node whose move leads here, or `null` at the root.
        pub parent: Option<usize>,
        /// The number of moves from the root.
        pub depth: usize,
        /// The outcome of each modality after the parent's move. It is empty at the root.
        pub outcomes: Vec<usize>,
        /// The probability of `outcomes`, given the parent's move.
        pub outcome_probability: f64,
        /// The marginal belief about each factor, after `outcomes`.
        pub beliefs: Vec<Vec<f64>>,
        /// The action of each factor in the best move, or at the root in the requested move. It is
        /// empty at the horizon.
        pub actions: Vec<usize>,
        /// The probability of that move in the plan, or 0 at the horizon.
        pub action_probability: f64,
        /// The expected score of that move and all later ones, in nats, or 0 at the horizon.
        pub value: f64,
    }

    /// A move, its likely outcomes, the best move after each, and so on.
    pub struct PlanTree {
        /// The root, then the nodes by descending probability of all outcomes on the way to them.
        /// A parent precedes its children. The least likely nodes may be omitted.
        pub nodes: Vec<PlanTreeNode>,
    }
}

/// Joint outcomes, or those of the first few modalities.
#[derive(Clone)]
struct OutcomeBranch {
    outcomes: Vec<usize>,
    probability: f64,
    /// The unnormalized posterior.
    masses: SparseWeights,
}

/// A node that has not been reported yet.
struct PendingNode {
    parent: usize,
    prefix: Prefix,
    path_probability: f64,
    branch: OutcomeBranch,
}

/// Removes the first of the items with the greatest probability, up to rounding.
fn remove_likeliest<T>(items: &mut Vec<T>, get_probability: impl Fn(&T) -> f64) -> Option<T> {
    let probabilities: Vec<f64> = items.iter().map(get_probability).collect();
    (!items.is_empty()).then(|| items.remove(argmax(&probabilities)))
}

/// The likeliest joint outcomes under `belief`, by a beam search over the modalities.
fn find_likely_outcomes(model: &CompiledModel, belief: SparseWeights) -> Vec<OutcomeBranch> {
    let mut stack = BranchStack::default();
    let mut beam = vec![OutcomeBranch { outcomes: Vec::new(), probability: 1.0, masses: belief }];
    for table in &model.a {
        let mut extended = Vec::new();
        for parent in &beam {
            let masses = stack.start(&parent.masses);
            stack.push_posteriors(table, masses);
            stack.branches.retain(|branch| branch.probability >= MIN_PLANNED_PROBABILITY);
            extended.extend(stack.branches.iter().map(|branch| OutcomeBranch {
                outcomes: [&parent.outcomes[..], &[branch.outcome]].concat(),
                probability: branch.probability,
                masses: stack.masses[branch.masses.clone()].to_vec(),
            }));
        }
        let ranked =
            std::iter::from_fn(|| remove_likeliest(&mut extended, |branch| branch.probability));
        beam = ranked.take(MAX_REPORTED_OUTCOMES).collect();
    }
    beam
}

struct TreeBuilder<'a> {
    search: ClosedLoopSearch<'a>,
    nodes: Vec<PlanTreeNode>,
    pending: Vec<PendingNode>,
}

impl TreeBuilder<'_> {
    /// Gives the last node the joint `action`, and queues its outcomes.
    fn expand_last(&mut self, belief: usize, prefix: Prefix, action: usize, path_probability: f64) {
        let Problem { model, policy_set, .. } = self.search.problem;
        let parent = self.nodes.len() - 1;
        self.nodes[parent].actions.clone_from(&model.structure.joint_actions[action]);
        let prefix = policy_set.extend_prefix(prefix, action).expect("the action is on offer");
        let predicted = self.search.graph.get_edge(belief, action, true).child;
        let predicted = self.search.graph.get_belief(predicted).0.to_vec();
        for branch in find_likely_outcomes(model, predicted) {
            let path_probability = path_probability * branch.probability;
            self.pending.push(PendingNode { parent, prefix, path_probability, branch });
        }
    }

    fn add_node(
        &mut self,
        PendingNode { parent, prefix, path_probability, mut branch }: PendingNode,
    ) {
        let Problem { model, options, .. } = self.search.problem;
        normalize(&mut branch.masses);
        let belief = self.search.insert_belief(&branch.masses);
        let (actions, probabilities): (Vec<_>, Vec<_>) =
            self.search.evaluate_actions(TreeNode { belief, prefix }).unzip();
        let best = argmax(&probabilities);
        self.nodes.push(PlanTreeNode {
            parent: Some(parent),
            depth: self.nodes[parent].depth + 1,
            outcomes: branch.outcomes,
            outcome_probability: branch.probability,
            beliefs: model.structure.marginalize(&branch.masses),
            actions: Vec::new(),
            action_probability: probabilities.get(best).copied().unwrap_or(0.0),
            value: actions.get(best).map_or(0.0, |(_, terms)| terms.get_score(options)),
        });
        if let Some(&(action, _)) = actions.get(best) {
            self.expand_last(belief, prefix, action, path_probability);
        }
    }
}

/// The plan from `belief` that starts with `first_action`, which must be on offer, and has this
/// `action_probability` and `value`.
pub fn build_plan_tree(
    problem: Problem,
    belief: &SparseWeights,
    first_action: usize,
    [action_probability, value]: [f64; 2],
    max_nodes: usize,
) -> PlanTree {
    let root = PlanTreeNode {
        parent: None,
        depth: 0,
        outcomes: Vec::new(),
        outcome_probability: 1.0,
        beliefs: problem.model.structure.marginalize(belief),
        actions: Vec::new(),
        action_probability,
        value,
    };
    with_workspace(problem.model, |workspace| {
        let search = ClosedLoopSearch::new(problem, workspace);
        let mut builder = TreeBuilder { search, nodes: vec![root], pending: Vec::new() };
        let belief = builder.search.insert_belief(belief);
        builder.expand_last(belief, problem.prefix, first_action, 1.0);
        while builder.nodes.len() < max_nodes.min(MAX_REPORTED_NODES)
            && let Some(node) = remove_likeliest(&mut builder.pending, |node| node.path_probability)
        {
            builder.add_node(node);
        }
        PlanTree { nodes: builder.nodes }
    })
}
