//! Beliefs as lists of their possible states.

use super::graph::Representation;
use super::workspace::Scratch;
use super::{Context, information};
use crate::inference::discrete::policies::Terms;
use crate::inference::discrete::sparse::SparseWeights;

/// Planning ignores states and outcomes below this probability. They cannot affect any term, and
/// their products would be subnormal, which is slow.
pub const MIN_PLANNED_PROBABILITY: f64 = 1e-100;

pub struct SparseBeliefs<'a> {
    pub(super) context: Context<'a>,
    pub scratch: &'a mut Scratch,
}

impl SparseBeliefs<'_> {
    /// Replaces `marginal` with the marginal of the joint `belief` over the subsystem's factors.
    pub fn project(&mut self, belief: &[(usize, f64)], marginal: &mut SparseWeights) {
        let projection = &self.context.subsystem.projection;
        for &(state, mass) in belief.iter().filter(|&&(_, mass)| mass >= MIN_PLANNED_PROBABILITY) {
            self.scratch.accumulator.add(projection.get_representative(state), mass);
        }
        self.scratch.accumulator.drain_into(marginal);
    }
}

impl Representation for SparseBeliefs<'_> {
    type Entry = (usize, f64);

    #[inline(always)]
    fn unpack_entry(entry: Self::Entry) -> (usize, f64) {
        entry
    }

    fn predict(
        &mut self,
        belief: &[Self::Entry],
        actions: &[usize],
        predicted: &mut SparseWeights,
    ) {
        let Context { model, subsystem, .. } = self.context;
        predicted.clear();
        predicted.extend_from_slice(belief);
        model.predict::<false>(
            &subsystem.stages,
            predicted,
            actions,
            &mut self.scratch.accumulator,
        );
    }

    fn evaluate(&mut self, belief: &[Self::Entry], utilities: &mut [f64]) -> Terms {
        let Context { subsystem, values, .. } = self.context;
        let compute_mean = |values: &[f64]| {
            self.compute_mean(belief, |state| values[subsystem.projection.indices[state]])
        };
        for (utility, row) in utilities.iter_mut().zip(&values.utilities) {
            *utility = compute_mean(row);
        }
        let novelty = compute_mean(&values.novelties);
        let information = information::compute_gain(&self.context, belief, self.scratch);
        Terms { information, novelty, ..Terms::default() }
    }

    #[inline(always)]
    fn compute_mean(&self, belief: &[Self::Entry], get_value: impl Fn(usize) -> f64) -> f64 {
        let mut mean = 0.0;
        for &(state, mass) in belief {
            mean += mass * get_value(state);
        }
        mean
    }
}
