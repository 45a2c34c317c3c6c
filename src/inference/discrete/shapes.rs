//! Infers a model's sizes from all of its arrays and labels, whatever the order of their axes.
//!
//! For a valid model the result is the length of each defining axis. For an invalid one it is the
//! size with the most evidence, so that the error names the right array and the right shape.

use super::{Model, Sizes};
use ndarray::ArrayD;

/// The length of the axis along which `array` sums to 1. No permutation of the axes changes it.
fn infer_distribution_length(array: &ArrayD<f64>) -> Option<usize> {
    let length = libm::round(array.len() as f64 / array.sum()) as usize;
    array.shape().contains(&length).then_some(length)
}

fn count_axes(array: &ArrayD<f64>, length: usize) -> usize {
    array.shape().iter().filter(|&&other| other == length).count()
}

/// The length of the one axis that is left after removing an axis for each of `known_lengths`.
fn find_remaining_length(
    array: &ArrayD<f64>,
    known_lengths: impl Iterator<Item = usize>,
) -> Option<usize> {
    let mut lengths = array.shape().to_vec();
    for known in known_lengths {
        lengths.remove(lengths.iter().position(|&length| length == known)?);
    }
    (lengths.len() == 1).then(|| lengths[0])
}

/// The size with the most `votes` plus `count_extra_votes`. The length of `axis` wins a tie, and
/// the result is 1 if there is no positive candidate.
fn select_size(
    array: &ArrayD<f64>,
    axis: usize,
    votes: &[Option<usize>],
    count_extra_votes: impl Fn(usize) -> usize,
) -> usize {
    let votes = votes.iter().flatten();
    let count_votes =
        |size: usize| votes.clone().filter(|&&vote| vote == size).count() + count_extra_votes(size);
    let candidates = array.shape().get(axis).into_iter().chain(votes.clone());
    let candidates = candidates.copied().filter(|&size| size > 0);
    candidates.min_by_key(|&size| std::cmp::Reverse(count_votes(size))).unwrap_or(1)
}

impl Model {
    /// Requires lists of matching lengths and complete dependencies.
    pub(super) fn infer_sizes(&self) -> Sizes {
        let factors = 0..self.arrays.b.len();
        let states: Vec<usize> =
            factors.clone().map(|factor| self.infer_state_count(factor)).collect();
        Sizes {
            outcomes: (0..self.arrays.a.len())
                .map(|modality| self.infer_outcome_count(modality, &states))
                .collect(),
            actions: factors.map(|factor| self.infer_action_count(factor, &states)).collect(),
            states,
        }
    }

    fn infer_state_count(&self, factor: usize) -> usize {
        let (array, labels) = (&self.arrays.b[factor], self.labels.factors.get(factor));
        let votes = [
            infer_distribution_length(array),
            self.arrays.d.get(factor).map(ArrayD::len),
            labels.map(|labels| labels.states.len()),
            labels.and_then(|labels| labels.grid?[0].checked_mul(labels.grid?[1])),
        ];
        select_size(array, 0, &votes, |size| {
            let arrays = self.arrays.a.iter().chain(&self.arrays.b);
            let dependencies = self.a_dependencies.iter().chain(&self.b_dependencies);
            let is_consistent = |&(dependent, factors): &(&ArrayD<f64>, &Vec<usize>)| {
                let expected = usize::from(factors.contains(&factor))
                    + usize::from(std::ptr::eq(dependent, array));
                expected > 0 && count_axes(dependent, size) >= expected
            };
            arrays.zip(dependencies).filter(is_consistent).count()
        })
    }

    fn infer_outcome_count(&self, modality: usize, states: &[usize]) -> usize {
        let array = &self.arrays.a[modality];
        let state_lengths = self.a_dependencies[modality].iter().map(|&factor| states[factor]);
        let votes = [
            infer_distribution_length(array),
            find_remaining_length(array, state_lengths),
            self.labels.modalities.get(modality).map(|labels| labels.outcomes.len()),
        ];
        let preferences = self.arrays.c.get(modality);
        select_size(array, 0, &votes, |size| {
            preferences.map_or(0, |preferences| count_axes(preferences, size).min(1))
        })
    }

    fn infer_action_count(&self, factor: usize, states: &[usize]) -> usize {
        let (array, dependencies) = (&self.arrays.b[factor], &self.b_dependencies[factor]);
        let state_lengths = dependencies.iter().chain([&factor]).map(|&factor| states[factor]);
        let votes = [
            find_remaining_length(array, state_lengths),
            self.labels.factors.get(factor).map(|labels| labels.actions.len()),
        ];
        select_size(array, dependencies.len() + 1, &votes, |_| 0)
    }
}
