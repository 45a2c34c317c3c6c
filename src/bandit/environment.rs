//! The Bernoulli arms, with their true reward rates.

use crate::random::SeededRng;
use rand::RngExt;

#[derive(Clone, Debug)]
pub struct Environment {
    rates: Vec<f64>,
    max_rate: f64,
    generator: SeededRng,
    pub pull_count: u32,
    /// Cumulative pseudo-regret: the sum over pulls of `max_rate` minus the pulled arm's rate.
    pub regret: f64,
}

impl Environment {
    pub fn new(rates: &[f64], generator: SeededRng) -> Self {
        let mut environment =
            Self { rates: Vec::new(), max_rate: 0.0, generator, pull_count: 0, regret: 0.0 };
        environment.set_rates(rates);
        environment
    }

    pub fn set_rates(&mut self, rates: &[f64]) {
        self.rates = rates.to_vec();
        self.max_rate = rates.iter().copied().fold(0.0, f64::max);
    }

    /// Pulls `arm` once, and returns whether it gave a reward.
    pub fn pull(&mut self, arm: usize) -> bool {
        self.pull_count += 1;
        self.regret += self.max_rate - self.rates[arm];
        self.generator.random::<f64>() < self.rates[arm]
    }
}
