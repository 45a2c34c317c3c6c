//! Inductive inference, as in pymdp 1.0: a penalty for predicted states that are no nearer a goal.

use super::Induction;
use super::compiled_model::CompiledModel;
use super::conditional_table::ConditionalTable;
use super::selection::argmax;
use super::sparse::SparseWeights;

/// pymdp compares in float32, where a probability of 0.1 does not exceed a threshold of 0.1. This
/// relative margin keeps that true after a column is renormalized.
const THRESHOLD_MARGIN: f64 = 1e-6;

/// pymdp's `I` for one factor. Row 0 is H, and row k is 1 for each state with a transition to a
/// state that is nonzero in row k − 1. It ends early if the remaining rows would repeat the last.
pub type Reachability = Vec<Vec<f64>>;

fn compute_reachability(
    goals: &[f64],
    table: &ConditionalTable,
    induction: &Induction,
) -> Reachability {
    let threshold = induction.threshold * (1.0 + THRESHOLD_MARGIN);
    let mut rows = vec![goals.to_vec()];
    while rows.len() < induction.depth {
        let targets = &rows[rows.len() - 1];
        let columns_by_state = table.columns.chunks(table.columns.len() / goals.len());
        let row: Vec<f64> = columns_by_state
            .map(|columns| {
                let mut transitions = columns.iter().flat_map(|column| &column.probabilities);
                transitions
                    .any(|&(next, probability)| probability > threshold && targets[next] > 0.0)
            })
            .map(f64::from)
            .collect();
        if row == *targets {
            break;
        }
        rows.push(row);
    }
    rows
}

impl CompiledModel {
    /// Whether H has a nonzero entry for `factor`.
    pub(super) fn has_goals(&self, factor: usize) -> bool {
        self.h.get(factor).is_some_and(|goals| goals.iter().any(|&goal| goal > 0.0))
    }

    /// Recomputes `reachability`. Call it after B or `induction` changes.
    pub(super) fn update_reachability(&mut self, induction: &Induction) {
        let compute_factor = |factor: usize| {
            if !self.has_goals(factor) {
                return vec![self.h[factor].clone()];
            }
            compute_reachability(&self.h[factor], &self.b[factor], induction)
        };
        self.reachability = (0..self.h.len()).map(compute_factor).collect();
    }

    /// For each factor: the inductive term of a step that ends in each of its states, for a plan
    /// from `belief`. It is empty without H.
    pub(super) fn get_inductive_values(
        &self,
        belief: &SparseWeights,
        epsilon: f64,
    ) -> Vec<Vec<f64>> {
        if self.h.is_empty() {
            return Vec::new();
        }
        // pymdp's `log_stable` clips its argument so.
        let penalty = libm::log(epsilon.max(f64::EPSILON));
        let compute_factor = |(rows, marginal): (&Reachability, Vec<f64>)| {
            let state = argmax(&marginal);
            let by_distance: Vec<f64> = rows.iter().map(|row| row[state]).collect();
            let availability = by_distance.iter().sum::<f64>().min(1.0);
            let nearer_row = &rows[argmax(&by_distance).saturating_sub(1)];
            nearer_row.iter().map(|is_nearer| availability * (1.0 - is_nearer) * penalty).collect()
        };
        self.reachability
            .iter()
            .zip(self.structure.marginalize(belief))
            .map(compute_factor)
            .collect()
    }
}
