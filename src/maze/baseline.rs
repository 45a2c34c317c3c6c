//! Compares manual play with a baseline agent that has curiosity on and the same random numbers.

use super::runner::{TrialRunner, sum_payoffs};
use super::{MazeSettings, MazeTransition};

observable! {
    /// Scores over the completed trials in which all three moves were manual.
    #[derive(Copy, Default)]
    pub struct MazeBaselineScores {
        /// The number of such trials.
        pub trials: u32,
        /// The sum of the manual moves' payoffs.
        pub person: i32,
        /// The sum of the payoffs of an agent with curiosity on, in the same trials with the same
        /// random numbers and other settings.
        pub mouse: i32,
        /// `person` − `mouse`.
        pub lead: i32,
    }
}

/// An agent with curiosity on, which runs a copy of a manually played trial.
#[derive(Clone, Debug)]
pub struct BaselineAgent(Box<TrialRunner>);

impl BaselineAgent {
    /// Clones `runner`, which must be at the start of a trial.
    pub fn from_runner(runner: &TrialRunner) -> Self {
        let mut baseline = Self(Box::new(runner.clone()));
        baseline.update_settings(runner.agent.settings.clone());
        baseline
    }

    pub fn update_settings(&mut self, settings: MazeSettings) {
        self.0.update_settings(MazeSettings { curiosity: true, ..settings });
    }

    pub fn step(&mut self) {
        self.0.step(None);
    }
}

impl MazeBaselineScores {
    /// Adds a trial that both the user and `baseline` have completed.
    pub(super) fn add(&mut self, manual_moves: &[MazeTransition], baseline: &BaselineAgent) {
        self.trials += 1;
        self.person += sum_payoffs(manual_moves);
        self.mouse += sum_payoffs(&baseline.0.moves);
        self.lead = self.person - self.mouse;
    }
}
