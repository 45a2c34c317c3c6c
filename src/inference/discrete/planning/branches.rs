//! Splits a sparse belief by the outcomes of one modality after another, on a stack.

use crate::inference::discrete::conditional_table::ConditionalTable;
use crate::inference::discrete::sparse::SparseWeights;
use std::ops::Range;
use std::sync::Arc;

/// One possible outcome of a modality.
#[derive(Clone)]
pub struct Branch {
    pub outcome: usize,
    /// The joint probability of this outcome and those conditioned on before it.
    pub probability: f64,
    /// The range of `BranchStack::masses` that holds the unnormalized posterior.
    pub masses: Range<usize>,
}

#[derive(Default)]
pub struct BranchStack {
    pub masses: SparseWeights,
    pub branches: Vec<Branch>,
    /// For each outcome: its index in `branches`. An item is stale unless that branch confirms it.
    branch_indices: Vec<usize>,
}

impl BranchStack {
    /// Empties the stack, then pushes `belief` and returns its range.
    pub fn start(&mut self, belief: &[(usize, f64)]) -> Range<usize> {
        self.branches.clear();
        self.masses.clear();
        self.masses.extend_from_slice(belief);
        0..belief.len()
    }

    /// The index of the first of `modalities` whose outcome depends on the state within `masses`.
    pub fn find_informative(
        &self,
        tables: &[Arc<ConditionalTable>],
        modalities: &[usize],
        masses: Range<usize>,
    ) -> Option<usize> {
        let [(first_state, _), others @ ..] = &self.masses[masses] else { return None };
        modalities.iter().position(|&modality| {
            let table = &tables[modality];
            let first_column = &table.column(*first_state, 0).probabilities;
            others.iter().any(|&(state, _)| table.column(state, 0).probabilities != *first_column)
        })
    }

    /// Pushes a branch for each outcome that is possible within `masses`, and returns their range.
    /// The `masses` of a branch has the right length, but no contents yet.
    pub fn push_outcomes(
        &mut self,
        table: &ConditionalTable,
        masses: Range<usize>,
    ) -> Range<usize> {
        if self.branch_indices.len() < table.shape[0] {
            self.branch_indices.resize(table.shape[0], 0);
        }
        let first_branch = self.branches.len();
        for &(state, mass) in &self.masses[masses] {
            for &(outcome, likelihood) in &table.column(state, 0).probabilities {
                let index = &mut self.branch_indices[outcome];
                match self.branches.get_mut(*index) {
                    Some(branch) if *index >= first_branch && branch.outcome == outcome => {
                        branch.probability += mass * likelihood;
                        branch.masses.end += 1;
                    }
                    _ => {
                        *index = self.branches.len();
                        let probability = mass * likelihood;
                        self.branches.push(Branch { outcome, probability, masses: 0..1 });
                    }
                }
            }
        }
        first_branch..self.branches.len()
    }

    /// As [`push_outcomes`](Self::push_outcomes), and pushes the posterior of each branch.
    pub fn push_posteriors(
        &mut self,
        table: &ConditionalTable,
        masses: Range<usize>,
    ) -> Range<usize> {
        let branches = self.push_outcomes(table, masses.clone());
        let mut end = self.masses.len();
        for branch in &mut self.branches[branches.clone()] {
            let length = branch.masses.end;
            branch.masses = end..end;
            end += length;
        }
        self.masses.resize(end, (0, 0.0));
        for position in masses {
            let (state, mass) = self.masses[position];
            for &(outcome, likelihood) in &table.column(state, 0).probabilities {
                let posterior = &mut self.branches[self.branch_indices[outcome]].masses;
                self.masses[posterior.end] = (state, mass * likelihood);
                posterior.end += 1;
            }
        }
        branches
    }

    /// Pops `branches`, which must be the last, and their posteriors.
    pub fn pop_posteriors(&mut self, branches: Range<usize>) {
        if let Some(first) = self.branches.get(branches.start) {
            self.masses.truncate(first.masses.start);
        }
        self.branches.truncate(branches.start);
    }
}
