//! The T-maze task: a cue indicates which arm gives the reward. One step is one move.

mod agent;
mod baseline;
mod comparison;
mod decision;
mod environment;
mod plan_tree;
mod runner;
mod settings;

pub use agent::MazeActionValue;
pub use baseline::MazeBaselineScores;
pub use comparison::{CuriosityComparisonJob, MazeScoreStats};
pub use decision::{MazeConfidence, MazeDecisionReason};
pub use plan_tree::MazePlanNode;
pub use settings::{MazeControlMode, MazeInput, MazeSettings};

use crate::{Result, RunKind, Series, Simulation};
use baseline::BaselineAgent;
use environment::{CENTER, LEFT, LOCATION_COUNT};
use runner::TrialRunner;

/// The number of moves in a trial.
pub const MOVES_PER_TRIAL: usize = 3;

observable! {
    /// A completed move and its outcomes.
    pub struct MazeTransition {
        /// The location moved to: 0 center, 1 left, 2 right or 3 cue.
        pub place: usize,
        /// 1 for a reward, −1 for a loss, otherwise 0.
        pub payoff: i32,
        /// Whether the cue modality indicated left. It is informative only at the cue.
        pub sign_left: bool,
        /// The posterior probability that the reward side is left.
        pub belief_left: f64,
        /// Whether the move was manual.
        pub by_hand: bool,
    }

    /// The maze and the agent. Locations are 0 center, 1 left, 2 right and 3 cue.
    pub struct MazeObservation {
        /// The agent's location: 0 center, 1 left, 2 right or 3 cue. It is 0 again after a trial's
        /// third move.
        pub place: usize,
        /// The agent's probability that the reward side is left.
        pub belief_left: f64,
        /// Rewards minus losses, over all trials so far.
        pub score: i32,
        /// The expected utility of each policy, in nats. Policies are in lexicographic order of
        /// their locations. With `sophisticated` there is one for each next location.
        pub utility: Series,
        /// The information gain of each policy, in nats, even without curiosity.
        pub information_gain: Series,
        /// The probability of each policy.
        pub probability: Series,
        /// The value of moving to each location next, indexed by location.
        pub prospects: Vec<MazeActionValue>,
        /// The location of the next move. It is sampled from the probabilities in `prospects`,
        /// unless `byHand`.
        pub next: usize,
        /// Whether `next` is manual. `motive` and `tiedWith` then describe the move that the agent
        /// selected.
        pub by_hand: bool,
        /// The score of manual play, and that of an agent with curiosity in the same trials.
        pub contest: MazeBaselineScores,
        /// Whether the true reward side is left in this trial. It is hidden from the agent.
        pub left_pays: bool,
        /// The moves of this trial so far. At the start of a trial, they are the three of the
        /// previous one.
        pub moves: Vec<MazeTransition>,
        /// Rewards minus losses in `moves`.
        pub trial_score: i32,
        /// The trial that the next move belongs to, counted from 1.
        pub trial: u32,
        /// The number of moves left in the trial, including the next: 3, 2 or 1.
        pub moves_left: usize,
        /// The agent's confidence about the reward side.
        pub knowledge: MazeConfidence,
        /// The arm (1 or 2) on the more probable reward side, or `null` if `knowledge` is `none`.
        /// If `rewardProbability` is below 0.5, that arm gives fewer rewards.
        #[cfg_attr(feature = "typescript", ts(type = "1 | 2 | null"))]
        pub favoured: Option<usize>,
        /// The reason for the move that the agent selected.
        pub motive: MazeDecisionReason,
        /// The other locations whose score is within 0.005 nats of the selected move's.
        pub tied_with: Vec<usize>,
        /// The first two moves of the agent's plan: the selected move, then each of its possible
        /// outcomes with the move that follows it.
        pub tree: Vec<MazePlanNode>,
    }
}

/// The T-maze simulation.
#[derive(Clone, Debug)]
pub struct TMaze {
    runner: TrialRunner,
    trial: u32,
    score: i32,
    requested_location: Option<usize>,
    /// `Some` during a trial in which every move so far was manual.
    baseline: Option<BaselineAgent>,
    baseline_scores: MazeBaselineScores,
}

impl TMaze {
    /// The next location if the move is manual: the requested one, or else the current one.
    fn get_manual_location(&self) -> Option<usize> {
        let TrialRunner { environment, agent, .. } = &self.runner;
        self.requested_location.or(Self::is_manual(&agent.settings).then(|| environment.location()))
    }
}

impl Simulation for TMaze {
    type Settings = MazeSettings;
    type Input = MazeInput;
    type Observation = MazeObservation;

    const NAME: &str = "TMaze";
    const COLUMNS: &[&str] = &["movedTo", "payoff", "signLeft", "beliefLeft", "score"];
    const KIND: RunKind = RunKind::Continuing { can_terminate: false };

    fn new(settings: MazeSettings) -> Result<Self> {
        Ok(Self {
            runner: TrialRunner::new(settings)?,
            trial: 1,
            score: 0,
            requested_location: None,
            baseline: None,
            baseline_scores: MazeBaselineScores::default(),
        })
    }

    fn step(&mut self) {
        let manual_location = self.get_manual_location();
        self.requested_location = None;
        if manual_location.is_none() {
            self.baseline = None;
        } else if self.runner.moves_left() == MOVES_PER_TRIAL {
            self.baseline = Some(BaselineAgent::from_runner(&self.runner));
        }
        self.score += self.runner.step(manual_location);
        if let Some(baseline) = &mut self.baseline {
            baseline.step();
        }
        if self.runner.is_trial_complete() {
            self.trial += 1;
            if let Some(baseline) = self.baseline.take() {
                self.baseline_scores.add(&self.runner.moves, &baseline);
            }
        }
    }

    fn act(&mut self, MazeInput::Move(location): MazeInput) {
        self.requested_location = Some(location);
    }

    fn update_settings(&mut self, settings: MazeSettings) {
        if let Some(baseline) = &mut self.baseline {
            baseline.update_settings(settings.clone());
        }
        self.runner.update_settings(settings);
    }

    observe!(self, {
        let TrialRunner { environment, agent, moves } = &self.runner;
        let get_confidence = || decision::classify_belief(agent.belief_left());
        let moves_left = self.runner.moves_left();
        Self::Observation {
            place: environment.location(),
            belief_left: agent.belief_left(),
            score: self.score,
            utility: agent.policies.utility.clone(),
            information_gain: agent.policies.information_gain.clone(),
            probability: agent.policies.probability.clone(),
            prospects: (0..LOCATION_COUNT)
                .map(|location| agent.get_action_value(location, moves_left))
                .collect(),
            next: self.get_manual_location().unwrap_or(agent.selected_location),
            by_hand: self.get_manual_location().is_some(),
            contest: self.baseline_scores,
            left_pays: environment.reward_side() == LEFT,
            moves: moves.clone(),
            trial_score: runner::sum_payoffs(moves),
            trial: self.trial,
            moves_left: moves_left,
            knowledge: get_confidence().0,
            favoured: get_confidence().1,
            motive: decision::classify_decision(agent),
            tied_with: decision::find_tied_locations(agent),
            tree: plan_tree::create_plan_tree(agent),
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        let last = self.runner.moves.last().cloned().unwrap_or_else(|| MazeTransition {
            place: CENTER,
            payoff: 0,
            sign_left: false,
            belief_left: self.runner.agent.belief_left(),
            by_hand: false,
        });
        row.extend([last.place as f64, last.payoff.into(), last.sign_left.into()]);
        row.extend([last.belief_left, self.score.into()]);
    }

    fn is_manual(settings: &MazeSettings) -> bool {
        settings.agent == MazeControlMode::Manual
    }

    fn steps_per_batch(&self) -> u32 {
        if self.runner.agent.settings.depth < 5 { 8 } else { 1 }
    }

    fn estimated_size(&self) -> usize {
        let runner_count = if self.baseline.is_some() { 2 } else { 1 };
        let policy_bytes = 5 * size_of_val(&self.runner.agent.policies.probability[..]);
        runner_count * (size_of::<Self>() + 256 + policy_bytes)
    }
}
