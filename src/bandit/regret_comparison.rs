//! Compares the regret of all strategies on the same arms, over many seeds.

use super::{Bandit, BanditSettings, Strategy};
use crate::inference::running_stats::{MIN_SAMPLE_COUNT, RunningStats};
use crate::{Job, Series, Simulation};

const AGENTS: [Strategy; 4] =
    [Strategy::Thompson, Strategy::Active, Strategy::Ucb, Strategy::Greedy];
const SEED_COUNT: u32 = 300;
/// Regret is recorded at step 0 and at the end of this many equal intervals.
const INTERVAL_COUNT: usize = 40;
/// The maximum number of steps in one call of `work`.
const MAX_BATCH_STEPS: u32 = 1024;

observable! {
    /// One agent's regret over the seeds that every agent has finished.
    pub struct AgentRegret {
        /// Its name, as the setting `agent` has it.
        #[cfg_attr(feature = "typescript", ts(type = r#""thompson" | "active" | "ucb" | "greedy""#))]
        pub agent: Strategy,
        /// The mean regret at each of the report's `marks`.
        pub mean: Series,
        /// The standard deviation of regret across seeds at each of the report's `marks`.
        pub spread: Series,
        /// The final regret of each run, in seed order.
        pub finals: Series,
    }

    /// The two agents with the lowest mean final regret, over the seeds that every agent has
    /// finished.
    pub struct RegretMargin {
        /// The index in `racers` of the agent with the lowest mean regret; the first one in a tie.
        pub winner: usize,
        /// The index in `racers` of the agent with the second lowest mean regret.
        pub runner_up: usize,
        /// The mean regret of `runnerUp` minus that of `winner`, in clicks. It is 0 in a tie.
        pub margin: f64,
        /// The standard error of `margin`, from differences paired by seed: all agents get the same
        /// reward noise.
        pub standard_error: f64,
        /// Whether the margin is at most two standard errors.
        pub within_noise: bool,
    }

    /// The result of the regret comparison so far.
    pub struct RegretReport {
        /// The pull counts at which regret is recorded.
        pub marks: Series,
        /// `thompson`, `active`, `ucb` and `greedy`, in that order.
        pub racers: Vec<AgentRegret>,
        /// The number of seeds that every agent has finished.
        pub seeds: u32,
        /// The number of seeds in the complete comparison.
        pub total: u32,
        /// The best two agents; absent until every agent has finished 30 seeds.
        pub result: Option<RegretMargin>,
    }
}

/// Runs each agent once for each seed.
pub struct RegretComparisonJob {
    settings: BanditSettings,
    /// The regret curve of every finished run, ordered by seed and then by agent.
    runs: Vec<Vec<f64>>,
    current_run: Option<Bandit>,
    /// The regrets of `current_run` that have been recorded so far.
    current_regrets: Vec<f64>,
}

impl Bandit {
    /// Creates a job that compares all agents on `rates`, with consecutive seeds from `seed`.
    pub fn race(&self) -> RegretComparisonJob {
        let mut settings = self.settings.clone();
        settings.form.clear();
        if self.is_ab_test() {
            // An A/B test's `counts` and `priors` do not describe the arms of `rates`.
            settings.counts.clear();
            settings.priors.clear();
        }
        RegretComparisonJob {
            settings,
            runs: Vec::new(),
            current_run: None,
            current_regrets: Vec::new(),
        }
    }
}

impl RegretComparisonJob {
    fn get_sample_step(&self, sample_index: usize) -> u32 {
        self.settings.visitors * sample_index as u32 / INTERVAL_COUNT as u32
    }

    fn count_finished_seeds(&self) -> u32 {
        (self.runs.len() / AGENTS.len()) as u32
    }

    fn create_next_run(&self) -> Bandit {
        let agent = AGENTS[self.runs.len() % AGENTS.len()];
        let seed = self.settings.seed + u64::from(self.count_finished_seeds());
        Bandit::from_settings(BanditSettings { agent, seed, ..self.settings.clone() })
    }

    /// The regret curves of all agents, for each seed that every agent has finished.
    fn iter_finished_seeds(&self) -> impl Iterator<Item = &[Vec<f64>; AGENTS.len()]> {
        self.runs.as_chunks().0.iter()
    }

    fn compute_stats(&self, statistic: impl Fn(&[Vec<f64>]) -> f64) -> RunningStats {
        self.iter_finished_seeds().map(|runs| statistic(runs)).collect()
    }

    fn summarize_agent(&self, agent_index: usize) -> AgentRegret {
        let stats: Vec<RunningStats> = (0..=INTERVAL_COUNT)
            .map(|sample_index| self.compute_stats(|runs| runs[agent_index][sample_index]))
            .collect();
        AgentRegret {
            agent: AGENTS[agent_index],
            mean: Series(stats.iter().map(|stats| stats.mean).collect()),
            spread: Series(stats.iter().map(RunningStats::standard_deviation).collect()),
            finals: Series(
                self.iter_finished_seeds().map(|runs| runs[agent_index][INTERVAL_COUNT]).collect(),
            ),
        }
    }

    fn compute_margin(&self, regrets: &[AgentRegret]) -> RegretMargin {
        let get_final_regret = |agent_index: usize| regrets[agent_index].mean[INTERVAL_COUNT];
        let mut ranking: Vec<usize> = (0..regrets.len()).collect();
        ranking.sort_by(|&a, &b| get_final_regret(a).total_cmp(&get_final_regret(b)));
        let (winner, runner_up) = (ranking[0], ranking[1]);
        let margins = self
            .compute_stats(|runs| runs[runner_up][INTERVAL_COUNT] - runs[winner][INTERVAL_COUNT]);
        RegretMargin {
            winner,
            runner_up,
            margin: get_final_regret(runner_up) - get_final_regret(winner),
            standard_error: margins.standard_error(),
            within_noise: margins.is_within_noise(),
        }
    }
}

impl Job for RegretComparisonJob {
    type Report = RegretReport;

    fn work(&mut self) -> bool {
        if self.count_finished_seeds() == SEED_COUNT {
            return true;
        }
        let mut bandit = self.current_run.take().unwrap_or_else(|| self.create_next_run());
        let target_step = self.get_sample_step(self.current_regrets.len());
        bandit.advance((target_step - bandit.environment.pull_count).min(MAX_BATCH_STEPS));
        if bandit.environment.pull_count == target_step {
            self.current_regrets.push(bandit.environment.regret);
        }
        if self.current_regrets.len() > INTERVAL_COUNT {
            self.runs.push(std::mem::take(&mut self.current_regrets));
        } else {
            self.current_run = Some(bandit);
        }
        self.count_finished_seeds() == SEED_COUNT
    }

    fn report(&self) -> RegretReport {
        let regrets: Vec<AgentRegret> =
            (0..AGENTS.len()).map(|agent_index| self.summarize_agent(agent_index)).collect();
        RegretReport {
            marks: Series(
                (0..=INTERVAL_COUNT)
                    .map(|sample_index| self.get_sample_step(sample_index).into())
                    .collect(),
            ),
            result: (self.count_finished_seeds() >= MIN_SAMPLE_COUNT)
                .then(|| self.compute_margin(&regrets)),
            racers: regrets,
            seeds: self.count_finished_seeds(),
            total: SEED_COUNT,
        }
    }
}
