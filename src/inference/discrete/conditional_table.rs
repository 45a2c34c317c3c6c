//! One array of A, B or D, stored as sparse columns.

use super::dense_matrix::DenseMatrix;
use super::sparse::{SparseWeights, find_entry, get_entropy_term, get_weight, normalize};
use ndarray::{ArrayD, ArrayView1, Axis};
use special::Gamma as _;
use std::sync::{Arc, OnceLock};

/// An array of B is dense if at least one entry in this many is nonzero.
const MAX_DENSE_SPARSITY: usize = 8;

/// A distribution along an array's first axis.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub probabilities: SparseWeights,
    /// The Dirichlet count of each entry of `probabilities`. It is empty if the column has none.
    pub counts: Vec<f64>,
    pub entropy: f64,
    /// The expected information gain about the column's parameters from one sample, in nats.
    pub novelty: f64,
    /// Whether `counts` has changed since the other fields were computed.
    is_stale: bool,
}

impl Column {
    fn new(probabilities: ArrayView1<f64>, counts: Option<ArrayView1<f64>>) -> Self {
        // Counts that are all zero have no mean, so `probabilities` is used.
        let counts = counts.filter(|counts| counts.iter().any(|&count| count > 0.0));
        let weights = counts.as_ref().map_or(probabilities.iter(), |counts| counts.iter());
        let probabilities: SparseWeights =
            weights.copied().enumerate().filter(|&(_, weight)| weight > 0.0).collect();
        let counts = counts.map(|_| probabilities.iter().map(|&(_, count)| count).collect());
        let mut column =
            Self { probabilities, counts: counts.unwrap_or_default(), ..Self::default() };
        column.recompute();
        column
    }

    /// Recomputes the normalized probabilities, entropy and novelty, from the counts if there are
    /// any.
    fn recompute(&mut self) {
        self.is_stale = false;
        for ((_, probability), count) in self.probabilities.iter_mut().zip(&self.counts) {
            *probability = *count;
        }
        let total = normalize(&mut self.probabilities);
        self.entropy =
            self.probabilities.iter().map(|&(_, probability)| get_entropy_term(probability)).sum();
        if self.counts.len() > 1 {
            let mean_digamma: f64 =
                self.counts.iter().map(|count| count / total * (count + 1.0).digamma()).sum();
            self.novelty = (self.entropy + mean_digamma - (total + 1.0).digamma()).max(0.0);
        }
    }

    pub fn probability(&self, row: usize) -> f64 {
        get_weight(&self.probabilities, row)
    }

    /// Adds `amount` to the count of `row`, unless that is zero. Call it within
    /// [`ConditionalTable::update_counts`].
    pub fn add_count(&mut self, row: usize, amount: f64) {
        let entry = find_entry(&self.probabilities, row);
        if let Some(count) = entry.and_then(|entry| self.counts.get_mut(entry)) {
            *count += amount;
            self.is_stale = true;
        }
    }

    /// Maps each nonzero count. Call it within [`ConditionalTable::update_counts`].
    pub fn replace_counts(&mut self, mut get_count: impl FnMut(f64) -> f64) {
        for count in &mut self.counts {
            let previous = std::mem::replace(count, get_count(*count));
            self.is_stale |= *count != previous;
        }
    }
}

/// An array of A, B or D.
#[derive(Clone, Debug)]
pub struct ConditionalTable {
    pub shape: Vec<usize>,
    /// The factors that it depends on, in the order of its axes.
    pub factors: Vec<usize>,
    /// The columns, in row-major order of the axes after the first.
    pub columns: Vec<Column>,
    pub has_counts: bool,
    /// The maximum number of nonzero entries in a column.
    pub max_support_size: usize,
    /// For each joint state: the index of its column. In B, that of its first action.
    column_offsets: Vec<usize>,
    /// The counts of all columns before any learning.
    initial_counts: Arc<[f64]>,
    /// In B, for each action: whether it leaves the factor's state unchanged.
    pub identity_actions: Vec<bool>,
    /// In a dense B: the distance between the columns for successive states of its own factor.
    dense_stride: Option<usize>,
    dense_blocks: OnceLock<Vec<DenseMatrix>>,
}

impl ConditionalTable {
    /// `factor_states[factor][state]` is the factor's state in a joint state.
    pub fn new(
        probabilities: &ArrayD<f64>,
        counts: Option<&ArrayD<f64>>,
        factors: &[usize],
        factor_states: &[Vec<usize>],
    ) -> Self {
        let shape = probabilities.shape().to_vec();
        let mut count_lanes = counts.map(|counts| counts.lanes(Axis(0)).into_iter());
        let create_column = |probabilities| {
            Column::new(probabilities, count_lanes.as_mut().and_then(Iterator::next))
        };
        let action_count = shape.get(factors.len() + 1).unwrap_or(&1);
        let get_offset = |state: usize| {
            let axes = factors.iter().zip(&shape[1..]);
            action_count
                * axes.fold(0, |offset, (&factor, length)| {
                    offset * length + factor_states[factor][state]
                })
        };
        let columns: Vec<Column> =
            probabilities.lanes(Axis(0)).into_iter().map(create_column).collect();
        Self {
            max_support_size: columns
                .iter()
                .map(|column| column.probabilities.len())
                .max()
                .unwrap_or(1),
            initial_counts: columns.iter().flat_map(|column| &column.counts).copied().collect(),
            columns,
            column_offsets: (0..factor_states[0].len()).map(get_offset).collect(),
            factors: factors.to_vec(),
            has_counts: counts.is_some(),
            identity_actions: Vec::new(),
            dense_stride: None,
            dense_blocks: OnceLock::new(),
            shape,
        }
    }

    /// Finds the identity actions and the density of the array of B for `factor`.
    pub fn analyze_transitions(&mut self, factor: usize) {
        let (state_count, action_count) = (self.shape[0], self.shape[self.shape.len() - 1]);
        let own_axis = self.factors.iter().position(|&dependency| dependency == factor);
        let own_stride = own_axis.map(|axis| self.shape[axis + 2..].iter().product::<usize>());
        self.identity_actions = vec![own_stride.is_some(); action_count];
        let Some(stride) = own_stride else { return };
        let mut nonzero_count = 0;
        for (index, column) in self.columns.iter().enumerate() {
            nonzero_count += column.probabilities.len();
            self.identity_actions[index % action_count] &=
                column.probabilities == [(index / stride % state_count, 1.0)];
        }
        let is_dense = self.max_support_size > 1
            && nonzero_count >= self.columns.len() * state_count / MAX_DENSE_SPARSITY;
        self.dense_stride = is_dense.then_some(stride);
    }

    pub fn is_dense(&self) -> bool {
        self.dense_stride.is_some()
    }

    /// In a dense B: its square matrices of next state × state, each at the index of its first
    /// column. The other items are empty.
    pub fn get_dense_blocks(&self) -> Option<&[DenseMatrix]> {
        let (stride, state_count) = (self.dense_stride?, self.shape[0]);
        let create_block = |first_column: usize| {
            if !(first_column / stride).is_multiple_of(state_count) {
                return DenseMatrix::default();
            }
            DenseMatrix::from_columns(state_count, state_count, |state, dense_column| {
                let column = &self.columns[first_column + state * stride].probabilities;
                column.iter().for_each(|&(next, probability)| dense_column[next] = probability);
            })
        };
        Some(self.dense_blocks.get_or_init(|| (0..self.columns.len()).map(create_block).collect()))
    }

    /// Moves all counts the fraction `forgetting` of the way to their initial values, calls
    /// `add_counts`, and recomputes what depends on the counts.
    pub fn update_counts(&mut self, forgetting: f64, add_counts: impl FnOnce(&mut Self)) {
        if forgetting > 0.0 {
            let mut initial_counts = self.initial_counts.iter();
            for column in &mut self.columns {
                column.replace_counts(|count| {
                    let initial = initial_counts.next().expect("learning adds no entries");
                    initial + (1.0 - forgetting) * (count - initial)
                });
            }
        }
        add_counts(self);
        self.columns.iter_mut().filter(|column| column.is_stale).for_each(Column::recompute);
        self.dense_blocks.take();
    }

    /// The index of the column for a joint state and, in B, the factor's own action.
    #[inline(always)]
    pub fn get_column_index(&self, state: usize, action: usize) -> usize {
        self.column_offsets[state] + action
    }

    #[inline(always)]
    pub fn column(&self, state: usize, action: usize) -> &Column {
        &self.columns[self.get_column_index(state, action)]
    }

    /// The counts in the array's own shape, if it has any.
    pub fn counts(&self) -> Option<ArrayD<f64>> {
        self.has_counts.then(|| {
            let mut dense = ArrayD::zeros(self.shape.clone());
            for (mut lane, column) in dense.lanes_mut(Axis(0)).into_iter().zip(&self.columns) {
                for (&(row, _), &count) in column.probabilities.iter().zip(&column.counts) {
                    lane[row] = count;
                }
            }
            dense
        })
    }
}
