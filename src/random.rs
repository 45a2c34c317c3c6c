//! Portable random number generation, seeded by a run's `seed` setting.

use rand::{RngExt, SeedableRng};
use rand_distr::weighted::WeightedIndex;
use rand_distr::{Distribution, Gamma, StandardNormal};

pub(crate) type SeededRng = rand::rngs::Xoshiro256PlusPlus;

pub(crate) fn create_generator(seed: u64) -> SeededRng {
    SeededRng::seed_from_u64(seed)
}

/// Independent generators for an environment and its agent, so that sampling from one does not
/// shift the other's sequence.
pub(crate) fn create_world_and_agent_generators(seed: u64) -> (SeededRng, SeededRng) {
    let mut world = create_generator(seed);
    let agent = SeededRng::from_rng(&mut world);
    (world, agent)
}

/// Samples an index from `probabilities`, which sum to 1. An index with probability 0 is never
/// returned.
pub(crate) fn sample_index(generator: &mut SeededRng, probabilities: &[f64]) -> usize {
    WeightedIndex::new(probabilities).expect("probabilities sum to 1").sample(generator)
}

/// Samples the standard normal distribution.
pub(crate) fn sample_normal(generator: &mut SeededRng) -> f64 {
    truncate_mantissa(generator.sample(StandardNormal))
}

/// Samples Beta(α, β) as X / (X + Y), with X ~ Gamma(α) and Y ~ Gamma(β). This is twice as fast as
/// `rand_distr::Beta`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BetaSampler {
    successes: Gamma<f64>,
    failures: Gamma<f64>,
}

impl BetaSampler {
    pub fn new(alpha: f64, beta: f64) -> Self {
        Self { successes: create_gamma(alpha), failures: create_gamma(beta) }
    }

    pub fn set_alpha(&mut self, alpha: f64) {
        self.successes = create_gamma(alpha);
    }

    pub fn set_beta(&mut self, beta: f64) {
        self.failures = create_gamma(beta);
    }

    #[inline]
    pub fn sample(&self, generator: &mut SeededRng) -> f64 {
        let successes = truncate_mantissa(self.successes.sample(generator));
        let failures = truncate_mantissa(self.failures.sample(generator));
        // With shape parameters far below 1, both samples can underflow to 0.
        successes / (successes + failures + f64::MIN_POSITIVE)
    }
}

fn create_gamma(shape: f64) -> Gamma<f64> {
    Gamma::new(shape, 1.0).expect("the shape parameter should be positive")
}

/// Clears the low mantissa bits of `sample`. `rand_distr` takes `ln` and `powf` from the platform
/// and not from `libm`, so the last bit can differ between native and wasm runs.
fn truncate_mantissa(sample: f64) -> f64 {
    const DROPPED_BITS: u32 = 24;
    f64::from_bits(sample.to_bits() >> DROPPED_BITS << DROPPED_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inference::beta::Beta;

    /// The reference, `Beta::quantile`, is itself tested against SciPy.
    #[test]
    fn beta_sampler_matches_beta_quantiles() {
        const SAMPLE_COUNT: usize = 250_000;
        let mut generator = create_generator(5);
        for (alpha, beta) in [(1.0, 1.0), (0.3, 0.6), (2.0, 5.0), (1.0, 300.0), (1e9, 4e8)] {
            let sampler = BetaSampler::new(alpha, beta);
            let samples: Vec<f64> =
                (0..SAMPLE_COUNT).map(|_| sampler.sample(&mut generator)).collect();
            for level in [0.002, 0.1, 0.5, 0.9, 0.998] {
                let quantile = Beta { alpha, beta }.quantile(level);
                let fraction_below = samples.iter().filter(|&&sample| sample < quantile).count()
                    as f64
                    / SAMPLE_COUNT as f64;
                let standard_error = (level * (1.0 - level) / SAMPLE_COUNT as f64).sqrt();
                assert!(
                    (fraction_below - level).abs() < 4.0 * standard_error,
                    "Beta({alpha}, {beta}): {fraction_below}"
                );
            }
        }
    }
}
