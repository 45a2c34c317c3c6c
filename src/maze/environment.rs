//! The T-maze environment: four locations, and a hidden reward side.

use crate::random::{self, SeededRng};
use rand::RngExt;

/// The locations are the center, the left arm, the right arm and the cue.
pub const LOCATION_COUNT: usize = 4;
pub const CENTER: usize = 0;
pub const LEFT_ARM: usize = 1;
pub const RIGHT_ARM: usize = 2;
pub const CUE: usize = 3;

/// The payoff of each outcome of the payoff modality: nothing, a reward and a loss.
pub const PAYOFFS: [i32; 3] = [0, 1, -1];
pub const REWARD: usize = 1;

/// The values of the reward side and of the cue.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

pub fn is_arm(location: usize) -> bool {
    matches!(location, LEFT_ARM | RIGHT_ARM)
}

/// The parameters of the maze's distributions.
#[derive(Clone, Copy, Debug)]
pub struct MazeProbabilities {
    pub reward_probability: f64,
    pub cue_validity: f64,
    pub prior_left: f64,
}

impl MazeProbabilities {
    /// The probabilities of nothing, a reward and a loss at `location`.
    pub fn get_payoff_probabilities(&self, location: usize, reward_side: usize) -> [f64; 3] {
        let (p_correct, p_incorrect) = (self.reward_probability, 1.0 - self.reward_probability);
        match (location, reward_side) {
            (CENTER | CUE, _) => [1.0, 0.0, 0.0],
            (LEFT_ARM, LEFT) | (RIGHT_ARM, RIGHT) => [0.0, p_correct, p_incorrect],
            _ => [0.0, p_incorrect, p_correct],
        }
    }

    /// The probabilities that the cue indicates left and right. They are uniform except at [`CUE`].
    pub fn get_cue_probabilities(&self, location: usize, reward_side: usize) -> [f64; 2] {
        let validity = if location == CUE { self.cue_validity } else { 0.5 };
        if reward_side == LEFT { [validity, 1.0 - validity] } else { [1.0 - validity, validity] }
    }
}

/// The outcome of each modality after a move.
#[derive(Clone, Copy, Debug)]
pub struct MazeOutcome {
    pub location: usize,
    pub payoff_index: usize,
    pub cue_side: usize,
}

#[derive(Clone, Debug)]
pub struct MazeEnvironment {
    probabilities: MazeProbabilities,
    rng: SeededRng,
    location: usize,
    /// A uniform sample from 0 to 1 for each trial. The reward side is left if it is below
    /// `trial_prior_left`.
    side_sample: f64,
    trial_prior_left: f64,
}

impl MazeEnvironment {
    pub fn new(probabilities: MazeProbabilities, rng: SeededRng) -> Self {
        let mut environment =
            Self { probabilities, rng, location: CENTER, side_sample: 0.0, trial_prior_left: 0.0 };
        environment.begin_trial();
        environment
    }

    pub fn begin_trial(&mut self) {
        self.location = CENTER;
        self.side_sample = self.rng.random();
        self.trial_prior_left = self.probabilities.prior_left;
    }

    /// Replaces the parameters. If `is_mid_trial`, the reward side stays fixed until the next
    /// trial.
    pub fn set_probabilities(&mut self, probabilities: MazeProbabilities, is_mid_trial: bool) {
        self.probabilities = probabilities;
        if !is_mid_trial {
            self.trial_prior_left = probabilities.prior_left;
        }
    }

    pub fn location(&self) -> usize {
        self.location
    }

    pub fn reward_side(&self) -> usize {
        if self.side_sample < self.trial_prior_left { LEFT } else { RIGHT }
    }

    pub fn move_to(&mut self, location: usize) -> MazeOutcome {
        self.location = location;
        let reward_side = self.reward_side();
        let payoff_index = random::sample_index(
            &mut self.rng,
            &self.probabilities.get_payoff_probabilities(location, reward_side),
        );
        let cue_side = random::sample_index(
            &mut self.rng,
            &self.probabilities.get_cue_probabilities(location, reward_side),
        );
        MazeOutcome { location, payoff_index, cue_side }
    }
}
