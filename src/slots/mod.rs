//! The hint task as a game for coins: a subject and two agents play the same trials. One step is
//! one trial. Every player is the discrete agent, with the example model `hint-task`.

mod environment;
mod fit;
mod game;
mod player;
mod settings;

pub use fit::{HintFit, HintFitFrame, HintFitJob, MemoryStyle, RiskStyle};
pub use game::{HintGame, HintTrial};
pub use settings::{HintTaskInput, HintTaskSettings, Machine};

use crate::experiment::{
    Grid, GridAxis, RecoveryJob, RecoveryOptions, TrialOptions, recover_parameters,
};
use crate::{Result, Simulation, random};
use environment::TrialState;
use game::get_coins;
use player::{FORGETTING, MODEL, Player, WIN};

/// The number of trials in a game.
pub const TRIAL_COUNT: usize = 20;
/// The `win` and `forgetting` of the agent that replaces a missing subject. They are set by hand.
const EXAMPLE_PARAMETERS: (f64, f64) = (2.75, 0.6);
const RECOVERY_SUBJECT_COUNT: usize = 20;
const RECOVERY_TRIAL_COUNT: usize = 160;
const RECOVERY_GRID_POINT_COUNT: usize = 41;

observable! {
    /// The three games, which have the same better machine and the same random draws in each trial.
    pub struct HintTaskObservation {
        /// The number of trials in a whole game.
        pub trial_count: usize,
        /// The coins for a win without a hint.
        pub win_coins: i32,
        /// The coins for a win after a hint.
        pub hinted_win_coins: i32,
        /// The game of the inputs. A step without the input `machine` adds no trial to it.
        pub subject: HintGame,
        /// Whether `subject` is a simulated example, because step 0 had no input `machine`.
        pub is_example: bool,
        /// The machine that the hint names, if the input `hint` has asked for it at this step.
        pub open_hint: Option<Machine>,
        /// The game of the agent with the settings `win` and `forgetting`.
        pub agent: HintGame,
        /// The game of an agent with the same `win` that never forgets.
        pub baseline: HintGame,
    }
}

/// The hint task of Smith, Friston and Whyte (2022), with one reversal.
#[derive(Clone, Debug)]
pub struct HintTask {
    settings: HintTaskSettings,
    trial_states: [TrialState; TRIAL_COUNT],
    subject: Player,
    agent: Player,
    baseline: Player,
    is_example: bool,
    requests_hint: bool,
    requested_machine: Option<Machine>,
}

impl HintTask {
    fn get_next_state(&self, player: &Player) -> TrialState {
        self.trial_states[player.game().trials.len()]
    }

    /// Starts to infer `win` and `forgetting` from the subject's game, played to its end without
    /// further inputs.
    pub fn start_fit(mut self) -> HintFitJob {
        self.advance(TRIAL_COUNT as u32);
        HintFitJob::new(self.subject.create_log())
    }

    /// Starts to fit `forgetting` to simulated subjects, whose other parameters are known. The report's
    /// `history` has the estimates for each number of trials.
    pub fn start_recovery(&self) -> Result<RecoveryJob> {
        let axis = GridAxis::Range { min: None, max: None, count: Some(RECOVERY_GRID_POINT_COUNT) };
        let options = RecoveryOptions {
            subject_count: RECOVERY_SUBJECT_COUNT,
            trials: TrialOptions {
                seed: self.settings.seed,
                parameters: [(WIN, self.settings.win)].into_iter().collect(),
                ..TrialOptions::new(RECOVERY_TRIAL_COUNT)
            },
            history: true,
        };
        recover_parameters(&MODEL, &Grid(vec![(FORGETTING.into(), axis)]), &options)
    }
}

impl Simulation for HintTask {
    type Settings = HintTaskSettings;
    type Input = HintTaskInput;
    type Observation = HintTaskObservation;

    const NAME: &str = "HintTask";
    /// Each player's latest trial. A machine is 0 for left, 1 for right or −1 for neither, and the
    /// coins are the total so far.
    const COLUMNS: &[&str] = &[
        "tookHint",
        "machine",
        "coins",
        "agentTookHint",
        "agentMachine",
        "agentCoins",
        "baselineTookHint",
        "baselineMachine",
        "baselineCoins",
    ];

    fn new(settings: HintTaskSettings) -> Result<Self> {
        let HintTaskSettings { win, forgetting, seed } = settings;
        let (mut world_rng, agent_rng) = random::create_world_and_agent_generators(seed);
        Ok(Self {
            trial_states: std::array::from_fn(|trial| TrialState::sample(trial, &mut world_rng)),
            subject: Player::new(EXAMPLE_PARAMETERS.0, EXAMPLE_PARAMETERS.1, agent_rng.clone())?,
            agent: Player::new(win, forgetting, agent_rng.clone())?,
            baseline: Player::new(win, 0.0, agent_rng)?,
            is_example: true,
            requests_hint: false,
            requested_machine: None,
            settings,
        })
    }

    fn step(&mut self) {
        let takes_hint = std::mem::take(&mut self.requests_hint);
        let choice = self.requested_machine.take().map(|machine| (takes_hint, machine));
        if choice.is_some() || self.is_example {
            self.subject.play_trial(self.get_next_state(&self.subject), choice);
        }
        let state = self.get_next_state(&self.agent);
        self.agent.play_trial(state, None);
        self.baseline.play_trial(state, None);
    }

    fn act(&mut self, input: HintTaskInput) {
        match input {
            HintTaskInput::Hint(requests_hint) => self.requests_hint = requests_hint,
            HintTaskInput::Machine(machine) => {
                self.is_example &= !self.subject.game().trials.is_empty();
                self.requested_machine = Some(machine);
            }
        }
    }

    fn update_settings(&mut self, _: HintTaskSettings) {}

    observe!(self, {
        let has_open_hint = self.requests_hint && !self.is_finished();
        Self::Observation {
            trial_count: TRIAL_COUNT,
            win_coins: get_coins(Some(true), false),
            hinted_win_coins: get_coins(Some(true), true),
            subject: self.subject.game().clone(),
            is_example: self.is_example,
            open_hint: has_open_hint.then(|| self.get_next_state(&self.subject).better_machine),
            agent: self.agent.game().clone(),
            baseline: self.baseline.game().clone(),
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        for game in [&self.subject, &self.agent, &self.baseline].map(Player::game) {
            let trial = game.trials.last();
            let took_hint = trial.is_some_and(|trial| trial.hint.is_some());
            let machine =
                trial.and_then(|trial| trial.machine).map_or(-1, |machine| machine as i32);
            row.extend([took_hint.into(), machine.into(), f64::from(game.coins)]);
        }
    }

    fn is_finished(&self) -> bool {
        self.agent.game().trials.len() == TRIAL_COUNT
    }

    fn estimated_size(&self) -> usize {
        let players = [&self.subject, &self.agent, &self.baseline];
        size_of::<Self>() + players.map(Player::estimated_size).iter().sum::<usize>()
    }
}
