//! Evaluates the terms of each policy, open loop or closed loop, on a graph of predicted beliefs.

mod branches;
mod closed_loop;
mod dense_beliefs;
mod features;
mod graph;
mod information;
mod open_loop;
mod plan_tree;
mod sparse_beliefs;
mod tree_size;
mod work;
mod workspace;

pub use plan_tree::{PlanTree, PlanTreeNode, build_plan_tree};
pub use work::WorkEstimate;
pub use workspace::with_workspace;

use super::compiled_model::{CompiledModel, StateValues};
use super::policy_set::{PolicySet, Prefix};
use super::sparse::SparseWeights;
use super::subsystem::Subsystem;
use super::{Options, Policies};
use closed_loop::ClosedLoopSearch;
use dense_beliefs::DenseBeliefs;
use graph::BeliefGraph;
use sparse_beliefs::SparseBeliefs;

/// What a decision depends on, besides the belief.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub model: &'a CompiledModel,
    pub options: &'a Options,
    pub policy_set: &'a PolicySet,
    pub work: &'a WorkEstimate,
    /// The actions of this trial that a policy must start with.
    pub prefix: Prefix,
}

/// One subsystem of a [`Problem`].
#[derive(Clone, Copy)]
struct Context<'a> {
    model: &'a CompiledModel,
    subsystem: &'a Subsystem,
    values: &'a StateValues,
    /// The number of rows of `values.utilities` that are within the horizon.
    utility_row_count: usize,
    /// Factor × state, or empty.
    inductive_values: &'a [Vec<f64>],
}

impl<'a> Problem<'a> {
    fn get_context(&self, index: usize, inductive_values: &'a [Vec<f64>]) -> Context<'a> {
        let values = &self.model.state_values[index];
        Context {
            model: self.model,
            subsystem: &self.model.subsystems[index],
            values,
            utility_row_count: values.utilities.len().min(self.prefix.horizon),
            inductive_values,
        }
    }

    /// Adds the terms of each entry on offer to `policies`, planning from `belief`.
    pub fn evaluate(self, belief: &SparseWeights, policies: &mut Policies) {
        if self.prefix.is_complete() {
            return;
        }
        let inductive_values =
            self.model.get_inductive_values(belief, self.options.induction.epsilon);
        with_workspace(self.model, |workspace| {
            if self.options.sophisticated {
                return ClosedLoopSearch::new(self, workspace).evaluate(belief, policies);
            }
            for index in 0..self.model.subsystems.len() {
                let context = self.get_context(index, &inductive_values);
                let mut sparse = SparseBeliefs { context, scratch: &mut workspace.scratch };
                let marginal = &mut workspace.marginal;
                sparse.project(belief, marginal);
                if self.work.is_dense_faster(index, marginal.len(), &self) {
                    let dense = DenseBeliefs::new(context, self.uses_action_features(&context));
                    let root = dense.scatter(marginal);
                    let graph = BeliefGraph::new(context, dense, &mut workspace.dense_graph);
                    open_loop::evaluate(&self, graph, &root, policies);
                } else {
                    let graph = BeliefGraph::new(context, sparse, &mut workspace.sparse_graph);
                    open_loop::evaluate(&self, graph, marginal, policies);
                }
            }
        });
    }
}
