//! Sparse distributions, which store only their support.

use super::MIN_PROBABILITY;

/// Pairs of an index and a nonzero probability or weight, sorted by index.
pub type SparseWeights = Vec<(usize, f64)>;

/// 2¹⁰⁰⁰. Scaling by it is exact, and keeps a product of two floored probabilities from underflowing.
pub const UNDERFLOW_SCALE: f64 = f64::from_bits((1023 + 1000) << 52);

/// Raises the probability of a possible event to at least [`MIN_PROBABILITY`].
#[inline]
pub fn apply_floor(probability: f64) -> f64 {
    // `f64::max` is a library call in wasm.
    if probability < MIN_PROBABILITY { MIN_PROBABILITY } else { probability }
}

/// Divides the weights by their total, applies the floor, and returns the total.
pub fn normalize(weights: &mut SparseWeights) -> f64 {
    let sum = sum_weights(weights);
    weights.iter_mut().for_each(|(_, weight)| *weight = apply_floor(*weight / sum));
    sum
}

/// −p·ln p.
#[inline(always)]
pub fn get_entropy_term(probability: f64) -> f64 {
    if probability > 0.0 { -probability * libm::log(probability) } else { 0.0 }
}

pub fn sum_weights(weights: &[(usize, f64)]) -> f64 {
    weights.iter().map(|(_, weight)| weight).sum()
}

/// The weight of `index`, or 0.
pub fn get_weight(weights: &[(usize, f64)], index: usize) -> f64 {
    find_entry(weights, index).map_or(0.0, |entry| weights[entry].1)
}

/// The position of `index` in `weights`.
pub fn find_entry(weights: &[(usize, f64)], index: usize) -> Option<usize> {
    weights.binary_search_by_key(&index, |&(index, _)| index).ok()
}

/// The mean of `values[index]` under `distribution`.
pub fn get_expectation(distribution: &[(usize, f64)], values: &[f64]) -> f64 {
    distribution.iter().map(|&(index, probability)| probability * values[index]).sum()
}

/// Sums weights by index. Draining costs time in the number of touched indices, not in the length.
#[derive(Default)]
pub struct SparseAccumulator {
    sums: Vec<f64>,
    touched: Vec<usize>,
}

impl SparseAccumulator {
    /// Allows indices below `length`.
    pub fn reserve(&mut self, length: usize) {
        if self.sums.len() < length {
            self.sums.resize(length, 0.0);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, index: usize, weight: f64) {
        let sum = &mut self.sums[index];
        if *sum == 0.0 && weight > 0.0 {
            self.touched.push(index);
        }
        *sum += weight;
    }

    /// Replaces the contents of `sparse` with the sums, and resets them.
    pub fn drain_into(&mut self, sparse: &mut SparseWeights) {
        self.touched.sort_unstable();
        sparse.clear();
        sparse.extend(
            self.touched.iter().map(|&index| (index, std::mem::take(&mut self.sums[index]))),
        );
        self.touched.clear();
    }
}
