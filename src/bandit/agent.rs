//! Arm-selection strategies. The agent observes pulls and rewards, never the true rates.

use super::Strategy;
use crate::inference::beta::Beta;
use crate::random::{BetaSampler, SeededRng};
use rand::RngExt;

/// The agent's posterior and statistics for one arm.
#[derive(Clone, Debug)]
pub struct Arm {
    pub belief: Beta,
    pub pull_count: f64,
    pub reward_count: f64,
    /// The exploitation term of the arm's score in the last selection.
    pub expectation: f64,
    /// The exploration term of the arm's score in the last selection.
    pub bonus: f64,
    sampler: BetaSampler,
    /// Cache of `belief.information_gain()`, cleared by `update`.
    cached_information_gain: Option<f64>,
}

impl Arm {
    pub fn new([alpha, beta]: [f64; 2], [reward_count, pull_count]: [f64; 2]) -> Self {
        let belief = Beta { alpha: alpha + reward_count, beta: beta + (pull_count - reward_count) };
        let sampler = BetaSampler::new(belief.alpha, belief.beta);
        Self {
            belief,
            pull_count,
            reward_count,
            expectation: 0.0,
            bonus: 0.0,
            sampler,
            cached_information_gain: None,
        }
    }

    pub fn update(&mut self, is_rewarded: bool) {
        self.pull_count += 1.0;
        if is_rewarded {
            self.reward_count += 1.0;
            self.belief.alpha += 1.0;
            self.sampler.set_alpha(self.belief.alpha);
        } else {
            self.belief.beta += 1.0;
            self.sampler.set_beta(self.belief.beta);
        }
        self.cached_information_gain = None;
    }
}

#[derive(Clone, Debug)]
pub struct Agent {
    pub arms: Vec<Arm>,
    pub generator: SeededRng,
}

impl Agent {
    /// Scores every arm and returns the index of the maximum. Ties are broken uniformly at random.
    pub fn select_arm(&mut self, strategy: Strategy, preference: f64) -> usize {
        self.score_arms(strategy, preference);
        let (mut best_index, mut max_score, mut tie_count) = (0, f64::NEG_INFINITY, 0);
        for (index, arm) in self.arms.iter().enumerate() {
            let score = arm.expectation + arm.bonus;
            if score > max_score {
                best_index = index;
                max_score = score;
                tie_count = 1;
            } else if score == max_score {
                tie_count += 1;
                if self.generator.random_ratio(1, tie_count) {
                    best_index = index;
                }
            }
        }
        best_index
    }

    fn score_arms(&mut self, strategy: Strategy, preference: f64) {
        match strategy {
            Strategy::Thompson => {
                for arm in &mut self.arms {
                    arm.expectation = arm.sampler.sample(&mut self.generator);
                    arm.bonus = 0.0;
                }
            }
            Strategy::Active => {
                for arm in &mut self.arms {
                    arm.expectation = preference * arm.belief.mean();
                    arm.bonus = *arm
                        .cached_information_gain
                        .get_or_insert_with(|| arm.belief.information_gain());
                }
            }
            Strategy::Ucb => {
                let total_pulls: f64 = self.arms.iter().map(|arm| arm.pull_count).sum();
                let confidence = 2.0 * libm::log(total_pulls.max(1.0));
                // UCB1's bound is infinite for an unpulled arm. This finite bonus exceeds the
                // maximum score of a pulled arm, `1 + sqrt(confidence)`.
                let unpulled_bonus = 1.01 + confidence.sqrt();
                for arm in &mut self.arms {
                    arm.expectation = arm.reward_count / arm.pull_count.max(1.0);
                    arm.bonus = if arm.pull_count == 0.0 {
                        unpulled_bonus
                    } else {
                        (confidence / arm.pull_count).sqrt()
                    };
                }
            }
            Strategy::Greedy | Strategy::Manual => {
                for arm in &mut self.arms {
                    arm.expectation = arm.belief.mean();
                    arm.bonus = 0.0;
                }
            }
        }
    }
}
