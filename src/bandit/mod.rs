//! The Bernoulli bandit. In the public names an arm is a `button`, a pull is a `visit` and a reward
//! is a `click`.

mod ab_test;
mod agent;
mod best_arm;
mod environment;
mod posteriors;
mod regret_comparison;
mod settings;

pub use ab_test::{
    ColumnRole, CountFault, ParsedCounts, ParsedForm, ParsedTable, PasteError, PasteOutcome,
    PastedTest, RowError, RowKind, RowState, RowStatus, TableChoices, TableColumn, TableNote,
    TableQuestion, TableReference, TableRow, TestField, TestForm, TestRow, paste_into_form,
    read_form, read_test, split_test,
};
pub use posteriors::{Posterior, Posteriors};
pub use regret_comparison::{AgentRegret, RegretComparisonJob, RegretMargin, RegretReport};
pub use settings::{BanditInput, BanditSettings, Strategy};

use crate::inference::beta::Beta;
use crate::{Error, Result, RunKind, Simulation, random};
use agent::{Agent, Arm};
use environment::Environment;
use std::cell::LazyCell;

/// The number of belief snapshots retained. One is taken whenever the pull count is a power of two.
const MAX_BELIEF_SNAPSHOTS: usize = 3;

/// A multi-armed bandit and its agent. With the setting `counts` it holds an A/B test, and takes no
/// steps.
#[derive(Clone, Debug)]
pub struct Bandit {
    settings: BanditSettings,
    environment: Environment,
    agent: Agent,
    /// The posteriors at earlier pull counts, most recent first.
    belief_snapshots: Vec<Vec<Beta>>,
    last_pull: Option<PullRecord>,
    requested_arm: Option<usize>,
    /// Whether the last arm was chosen by an input or by `Strategy::Manual`.
    is_manual_pull: bool,
}

/// The outcome of one pull.
#[derive(Clone, Copy, Debug)]
struct PullRecord {
    arm: usize,
    is_rewarded: bool,
    /// The arm's posterior before this pull.
    previous_belief: Beta,
}

observable! {
    /// The posteriors and counts. Each list has one entry for each arm (button).
    pub struct BanditObservation {
        /// The α of each arm's Beta posterior: its prior α plus its clicks.
        pub alpha: Vec<f64>,
        /// The β of each arm's Beta posterior: its prior β plus its pulls without a click.
        pub beta: Vec<f64>,
        /// The number of pulls of each arm, or its views in an A/B test.
        pub pulls: Vec<f64>,
        /// The number of rewards (clicks) of each arm.
        pub clicks: Vec<f64>,
        /// The posterior probability that each arm has the highest rate among those with
        /// `takesPart`. It is 0 for the others, and for all if fewer than two take part.
        pub probability_best: Vec<f64>,
        /// Whether each arm is included in `probabilityBest`. It is false only for an arm with no
        /// views in an A/B test.
        pub takes_part: Vec<bool>,
        /// The index of the arm with the highest `probabilityBest`. There is none if fewer than two
        /// arms take part, or if the highest values are within 0.0002; those are then reported as
        /// equal.
        pub leader: Option<usize>,
        /// The total number of clicks over all arms.
        pub reward: f64,
        /// Cumulative regret, in clicks: the sum over pulls of the highest true rate minus the
        /// pulled arm's true rate.
        pub regret: f64,
        /// The last pull. There is none at step 0.
        pub visit: Option<Visit>,
    }

    /// One pull, with the scores from which its arm was selected.
    pub struct Visit {
        /// The index of the pulled arm, from 0.
        pub button: usize,
        /// Whether the pull gave a reward.
        pub clicked: bool,
        /// Whether the input `pull` or the agent `manual` selected the arm. If so, `expectation`
        /// and `bonus` are empty.
        pub by_hand: bool,
        /// The exploitation term of each arm's score: a posterior sample (`thompson`), `preference`
        /// times the posterior mean (`active`), the observed click rate (`ucb`) or the posterior
        /// mean (`greedy`).
        pub expectation: Vec<f64>,
        /// The exploration term of each arm's score: the expected information gain in nats
        /// (`active`), UCB1's confidence bonus (`ucb`), or else 0.
        pub bonus: Vec<f64>,
    }
}

fn count_arms(settings: &BanditSettings) -> usize {
    if settings.counts.is_empty() { settings.rates.len() } else { settings.counts.len() }
}

impl Bandit {
    fn from_settings(settings: BanditSettings) -> Self {
        let create_arm = |index| {
            let prior = settings.priors.get(index).unwrap_or(&[1.0; 2]);
            Arm::new(*prior, settings.counts.get(index).copied().unwrap_or_default())
        };
        let (environment_generator, generator) =
            random::create_world_and_agent_generators(settings.seed);
        Self {
            environment: Environment::new(&settings.rates, environment_generator),
            agent: Agent { arms: (0..count_arms(&settings)).map(create_arm).collect(), generator },
            belief_snapshots: Vec::new(),
            last_pull: None,
            requested_arm: None,
            is_manual_pull: false,
            settings,
        }
    }

    fn is_ab_test(&self) -> bool {
        !self.settings.counts.is_empty()
    }

    fn collect_beliefs(&self) -> Vec<Beta> {
        self.agent.arms.iter().map(|arm| arm.belief).collect()
    }

    fn map_arms(&self, get_value: fn(&Arm) -> f64) -> Vec<f64> {
        self.agent.arms.iter().map(get_value).collect()
    }

    fn total_reward(&self) -> f64 {
        self.agent.arms.iter().map(|arm| arm.reward_count).sum()
    }
}

impl Simulation for Bandit {
    type Settings = BanditSettings;
    type Input = BanditInput;
    type Observation = BanditObservation;

    const NAME: &str = "Bandit";
    const COLUMNS: &[&str] = &["button", "clicked", "reward", "regret"];
    const MAX_STEPS: u32 = 10_000_000;
    const KIND: RunKind = RunKind::Continuing { can_terminate: false };

    fn new(settings: BanditSettings) -> Result<Self> {
        if settings.counts.len() == 1 {
            return Err(Error::new("counts", "must be empty or have 2 to 10 pairs; received 1"));
        }
        if let Some(index) = settings.counts.iter().position(|[clicks, views]| clicks > views) {
            let [clicks, views] = settings.counts[index];
            let reason = format!(
                "has more clicks than views for button {}; received {clicks} clicks and {views} views",
                index + 1
            );
            return Err(Error::new("counts", reason));
        }
        if !settings.form.is_empty() {
            read_form(&settings.form)?;
        }
        let bandit = Self::from_settings(settings);
        let (prior_count, arm_count) = (bandit.settings.priors.len(), bandit.agent.arms.len());
        if prior_count != 0 && prior_count != arm_count {
            let reason = format!(
                "must be empty, or a pair for each of the {arm_count} rates or counts; received {prior_count}"
            );
            return Err(Error::new("priors", reason));
        }
        Ok(bandit)
    }

    fn step(&mut self) {
        let BanditSettings { agent, preference, .. } = self.settings;
        if self.environment.pull_count.is_power_of_two() {
            self.belief_snapshots.truncate(MAX_BELIEF_SNAPSHOTS - 1);
            self.belief_snapshots.insert(0, self.collect_beliefs());
        }
        let repeated_arm =
            (agent == Strategy::Manual).then(|| self.last_pull.map_or(0, |last| last.arm));
        let manual_arm = self.requested_arm.take().or(repeated_arm);
        self.is_manual_pull = manual_arm.is_some();
        let arm = manual_arm.unwrap_or_else(|| self.agent.select_arm(agent, preference));
        let is_rewarded = self.environment.pull(arm);
        self.last_pull =
            Some(PullRecord { arm, is_rewarded, previous_belief: self.agent.arms[arm].belief });
        self.agent.arms[arm].update(is_rewarded);
    }

    fn act(&mut self, BanditInput::Pull(arm): BanditInput) {
        self.requested_arm = Some(arm);
    }

    fn update_settings(&mut self, settings: BanditSettings) {
        self.environment.set_rates(&settings.rates);
        self.settings = settings;
    }

    observe!(self, {
        let get_scores =
            |get_term| if self.is_manual_pull { Vec::new() } else { self.map_arms(get_term) };
        let best_arm = LazyCell::new(|| self.compute_best_arm_probabilities());
        Self::Observation {
            alpha: self.map_arms(|arm| arm.belief.alpha),
            beta: self.map_arms(|arm| arm.belief.beta),
            pulls: self.map_arms(|arm| arm.pull_count),
            clicks: self.map_arms(|arm| arm.reward_count),
            probability_best: best_arm.probabilities.clone(),
            takes_part: (0..self.agent.arms.len()).map(|arm| self.is_included(arm)).collect(),
            leader: best_arm.leader,
            reward: self.total_reward(),
            regret: self.environment.regret,
            visit: self.last_pull.map(|PullRecord { arm, is_rewarded, .. }| Visit {
                button: arm,
                clicked: is_rewarded,
                by_hand: self.is_manual_pull,
                expectation: get_scores(|arm| arm.expectation),
                bonus: get_scores(|arm| arm.bonus),
            }),
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        let (arm, is_rewarded) =
            self.last_pull.map_or((-1.0, false), |last| (last.arm as f64, last.is_rewarded));
        row.extend([arm, is_rewarded.into(), self.total_reward(), self.environment.regret]);
    }

    fn is_finished(&self) -> bool {
        self.is_ab_test()
    }

    fn validate_input(settings: &BanditSettings, &BanditInput::Pull(arm): &BanditInput) -> Result {
        let arm_count = count_arms(settings);
        if arm >= arm_count {
            return Err(Error::out_of_range("pull", arm, 0, arm_count - 1));
        }
        Ok(())
    }

    fn validate_settings_update(previous: &BanditSettings, next: &BanditSettings) -> Result {
        if next.rates.len() != previous.rates.len() {
            let reason = format!(
                "must keep their number ({}) during a run; received {}",
                previous.rates.len(),
                next.rates.len()
            );
            return Err(Error::new("rates", reason));
        }
        Ok(())
    }

    fn steps_per_batch(&self) -> u32 {
        256
    }

    fn estimated_size(&self) -> usize {
        size_of::<Self>() + self.settings.form.len() + 256 * self.agent.arms.len()
    }
}
