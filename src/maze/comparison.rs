//! Compares the agent's scores with and without curiosity, over paired trials.

use super::environment::CUE;
use super::runner::{TrialRunner, sum_payoffs};
use super::{MazeSettings, TMaze};
use crate::inference::running_stats::{MIN_SAMPLE_COUNT, RunningStats};
use crate::{Job, Result};

const TRIAL_COUNT: u32 = 1000;

observable! {
    /// One agent's statistics over the trials that both agents have completed.
    pub struct MazeScoreStats {
        /// The number of trials.
        pub trials: u32,
        /// The mean score per trial.
        pub score: f64,
        /// The standard error of `score`.
        pub standard_error: f64,
        /// The fraction of trials whose first move was to the cue.
        pub cue_first: f64,
        /// `score` minus that of the other agent.
        pub lead: f64,
        /// The standard error of `lead`. Trials are paired, since both agents use the same random
        /// numbers.
        pub lead_error: f64,
        /// Whether `lead` is within two standard errors of 0. It is `null` below 30 trials.
        pub within_noise: Option<bool>,
    }
}

struct ScoredRunner {
    runner: TrialRunner,
    scores: RunningStats,
    score_differences: RunningStats,
    cue_first: RunningStats,
}

impl ScoredRunner {
    fn new(settings: MazeSettings) -> Result<Self> {
        let empty = RunningStats::default();
        Ok(Self {
            runner: TrialRunner::new(settings)?,
            scores: empty,
            score_differences: empty,
            cue_first: empty,
        })
    }

    fn record_trial(&mut self, other_score: i32) {
        let score = sum_payoffs(&self.runner.moves);
        self.scores.add(score.into());
        self.score_differences.add((score - other_score).into());
        self.cue_first.add((self.runner.moves[0].place == CUE).into());
    }

    fn get_stats(&self) -> MazeScoreStats {
        MazeScoreStats {
            trials: self.scores.count,
            score: self.scores.mean,
            standard_error: self.scores.standard_error(),
            cue_first: self.cue_first.mean,
            lead: self.score_differences.mean,
            lead_error: self.score_differences.standard_error(),
            within_noise: (self.score_differences.count >= MIN_SAMPLE_COUNT)
                .then(|| self.score_differences.is_within_noise()),
        }
    }
}

/// Runs an agent with curiosity and one without, and reports them in that order.
pub struct CuriosityComparisonJob {
    with_curiosity: ScoredRunner,
    without_curiosity: ScoredRunner,
}

impl TMaze {
    /// Starts the comparison under the current settings.
    pub fn comparison(&self) -> Result<CuriosityComparisonJob> {
        let create_runner = |curiosity| {
            ScoredRunner::new(MazeSettings { curiosity, ..self.runner.agent.settings.clone() })
        };
        Ok(CuriosityComparisonJob {
            with_curiosity: create_runner(true)?,
            without_curiosity: create_runner(false)?,
        })
    }
}

impl Job for CuriosityComparisonJob {
    type Report = Vec<MazeScoreStats>;

    fn work(&mut self) -> bool {
        let Self { with_curiosity, without_curiosity } = self;
        if with_curiosity.scores.count < TRIAL_COUNT {
            with_curiosity.runner.step(None);
            without_curiosity.runner.step(None);
            if with_curiosity.runner.is_trial_complete() {
                with_curiosity.record_trial(sum_payoffs(&without_curiosity.runner.moves));
                without_curiosity.record_trial(sum_payoffs(&with_curiosity.runner.moves));
            }
        }
        with_curiosity.scores.count == TRIAL_COUNT
    }

    fn report(&self) -> Vec<MazeScoreStats> {
        vec![self.with_curiosity.get_stats(), self.without_curiosity.get_stats()]
    }
}
