//! The result of planning: the terms of each policy's negative expected free energy.

use super::Options;
use crate::Series;

/// 2⁶⁴ over the golden ratio. The top byte of a product with it depends on every bit of the key.
pub const FIBONACCI_HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// The number of scores above which a cache of `exp` saves more than it costs to initialize.
const MIN_MEMOIZED_SCORES: usize = 16;

observable! {
    /// One entry for each policy: in the order of the model's `policies`, or else in lexicographic
    /// order of their actions. A closed-loop plan has one for each joint action, and each term is
    /// its expected total. An entry that is not on offer has probability 0, and terms of 0.
    #[derive(Default)]
    pub struct Policies {
        /// The expected log-preference of the outcomes, summed over the steps, in nats.
        pub utility: Series,
        /// The mutual information of state and outcome, summed over the steps, in nats.
        pub information_gain: Series,
        /// The information to be gained about the counts, summed over the steps, in nats.
        pub novelty: Series,
        /// The penalty for states that are no nearer the goals in H, summed over the steps, in
        /// nats. It is 0 without H.
        pub inductive: Series,
        /// softmax(ln E + precision × score), where the score is the sum of the enabled terms.
        pub probability: Series,
    }
}

/// The terms of the negative expected free energy, for one step or summed over several.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    pub utility: f64,
    pub information: f64,
    pub novelty: f64,
    pub inductive: f64,
}

// The size-optimized wasm would otherwise make several calls for each policy.
impl Terms {
    /// `self` + `weight` × `other`.
    #[inline(always)]
    pub fn add_weighted(self, other: Self, weight: f64) -> Self {
        Self {
            utility: self.utility + weight * other.utility,
            information: self.information + weight * other.information,
            novelty: self.novelty + weight * other.novelty,
            inductive: self.inductive + weight * other.inductive,
        }
    }

    /// The sum of the terms that `options` enables.
    #[inline(always)]
    pub fn get_score(&self, options: &Options) -> f64 {
        let information = if options.curiosity { self.information } else { 0.0 };
        let novelty = if options.uses_novelty() { self.novelty } else { 0.0 };
        self.utility + information + novelty + self.inductive
    }
}

impl Policies {
    /// Creates `entry_count` entries with terms of 0, and no probabilities yet.
    pub(super) fn create_zeroed(entry_count: usize) -> Self {
        let [utility, information_gain, novelty, inductive] =
            std::array::from_fn(|_| Series(vec![0.0; entry_count]));
        Self { utility, information_gain, novelty, inductive, probability: Series::default() }
    }

    #[inline(always)]
    pub(super) fn add_terms(&mut self, policy: usize, terms: Terms) {
        self.utility.0[policy] += terms.utility;
        self.information_gain.0[policy] += terms.information;
        self.novelty.0[policy] += terms.novelty;
        self.inductive.0[policy] += terms.inductive;
    }

    /// Adds `prefix_terms` and each of `final_terms` to consecutive policies, from `first_policy` on.
    #[inline(always)]
    pub(super) fn add_final_terms(
        &mut self,
        first_policy: usize,
        prefix_terms: Terms,
        final_terms: &[Option<Terms>],
    ) {
        let (start, count) = (first_policy, final_terms.len());
        let utility = &mut self.utility.0[start..][..count];
        let information = &mut self.information_gain.0[start..][..count];
        let novelty = &mut self.novelty.0[start..][..count];
        let inductive = &mut self.inductive.0[start..][..count];
        for index in 0..count {
            let Some(terms) = final_terms[index] else { continue };
            let terms = prefix_terms.add_weighted(terms, 1.0);
            utility[index] += terms.utility;
            information[index] += terms.information;
            novelty[index] += terms.novelty;
            inductive[index] += terms.inductive;
        }
    }

    /// The sum of a policy's utility, its inductive term and the information terms that `options`
    /// enables, in nats.
    #[inline(always)]
    pub fn score(&self, policy: usize, options: &Options) -> f64 {
        let terms = Terms {
            utility: self.utility[policy],
            information: self.information_gain[policy],
            novelty: self.novelty[policy],
            inductive: self.inductive[policy],
        };
        terms.get_score(options)
    }
}

/// `exp` with a direct-mapped cache. Many policies have equal scores, such as permutations of the
/// same actions.
fn create_memoized_exp() -> impl FnMut(f64) -> f64 {
    let mut cache = [(0.0, 1.0); 256];
    move |argument: f64| {
        let [.., hash] = argument.to_bits().wrapping_mul(FIBONACCI_HASH_MULTIPLIER).to_le_bytes();
        let cached = &mut cache[hash as usize];
        if cached.0 != argument {
            *cached = (argument, libm::exp(argument));
        }
        cached.1
    }
}

/// Replaces `scores` with their softmax, or with zeros if all are −∞.
pub fn apply_softmax(scores: &mut [f64]) {
    let max = scores.iter().fold(f64::MIN, |max, &score| if score > max { score } else { max });
    if scores.len() > MIN_MEMOIZED_SCORES {
        let mut exp = create_memoized_exp();
        scores.iter_mut().for_each(|score| *score = exp(*score - max));
    } else {
        scores.iter_mut().for_each(|score| *score = libm::exp(*score - max));
    }
    let total: f64 = scores.iter().sum();
    if total > 0.0 {
        scores.iter_mut().for_each(|score| *score /= total);
    }
}
