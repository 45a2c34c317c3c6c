//! Buffers that each thread reuses between calls, so that a small decision barely allocates.

use super::branches::BranchStack;
use super::closed_loop::SearchStorage;
use super::graph::GraphStorage;
use crate::inference::discrete::compiled_model::CompiledModel;
use crate::inference::discrete::sparse::{SparseAccumulator, SparseWeights};
use std::cell::Cell;

/// A workspace that has grown beyond this many items is freed after use.
const MAX_RETAINED_ITEMS: usize = 1 << 18;

/// Buffers for operations on one sparse belief.
#[derive(Default)]
pub struct Scratch {
    pub accumulator: SparseAccumulator,
    pub(super) stack: BranchStack,
}

#[derive(Default)]
pub struct Workspace {
    pub scratch: Scratch,
    pub(super) marginal: SparseWeights,
    pub(super) sparse_graph: GraphStorage<(usize, f64)>,
    pub(super) dense_graph: GraphStorage<f64>,
    pub(super) search: SearchStorage,
}

thread_local! {
    static WORKSPACE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

/// Calls `run` with buffers that are large enough for `model`.
pub fn with_workspace<T>(model: &CompiledModel, run: impl FnOnce(&mut Workspace) -> T) -> T {
    let mut workspace = WORKSPACE.take().unwrap_or_default();
    workspace.scratch.accumulator.reserve(model.structure.state_count);
    let result = run(&mut workspace);
    let Workspace { sparse_graph, dense_graph, search, .. } = &*workspace;
    if sparse_graph.get_size() + dense_graph.get_size() + search.get_size() <= MAX_RETAINED_ITEMS {
        WORKSPACE.set(Some(workspace));
    }
    result
}
