//! An agent of the hint task's model, which plays one trial at a time.

use super::environment::{ACTIONS, Action, TrialState};
use super::game::get_coins;
use super::{HintGame, HintTrial, Machine};
use crate::Result;
use crate::inference::discrete::DiscreteAgent;
use crate::model::{ModelText, ParameterValues, Trial, TrialLog};
use crate::random::{self, SeededRng};
use std::sync::LazyLock;

pub static MODEL: LazyLock<ModelText> =
    LazyLock::new(|| include_str!("../model/examples/hint-task.json").into());

/// The names of the model's parameters.
pub const WIN: &str = "win";
pub const FORGETTING: &str = "forgettingRate";
const BETTER_MACHINE_FACTOR: usize = 0;
const CHOICE_FACTOR: usize = 1;

#[derive(Clone, Debug)]
pub struct Player {
    agent: DiscreteAgent,
    rng: SeededRng,
    game: HintGame,
    /// The state and the two actions of each trial.
    history: Vec<(TrialState, [Action; 2])>,
}

fn encode_action(action: Action) -> Vec<usize> {
    vec![0, action.index()]
}

impl Player {
    pub fn new(win: f64, forgetting: f64, rng: SeededRng) -> Result<Self> {
        let values = ParameterValues::from_iter([(WIN, win), (FORGETTING, forgetting)]);
        let agent = MODEL.create_agent(&values)?;
        Ok(Self { agent, rng, game: HintGame::default(), history: Vec::new() })
    }

    pub fn game(&self) -> &HintGame {
        &self.game
    }

    pub fn create_log(&self) -> TrialLog {
        let create_trial = |&(state, [first, second]): &(TrialState, [Action; 2])| Trial {
            outcomes: [Action::Wait, first, second].map(|action| state.get_outcomes(action)).into(),
            actions: [first, second].map(encode_action).into(),
            ..Default::default()
        };
        TrialLog::new(self.history.iter().map(create_trial).collect())
    }

    fn select_action(&mut self) -> Action {
        let probabilities = self.agent.get_action_probabilities(&self.agent.plan());
        let joint_action = random::sample_index(&mut self.rng, &probabilities);
        ACTIONS[self.agent.joint_actions()[joint_action][CHOICE_FACTOR]]
    }

    fn observe(&mut self, state: TrialState, action: Action) {
        let outcomes = state.get_outcomes(action);
        self.agent.observe_partial(&outcomes).expect("the model allows every outcome of the game");
    }

    /// `choice` is whether to take the hint, and the machine to play. Without it the agent chooses.
    pub fn play_trial(&mut self, state: TrialState, choice: Option<(bool, Machine)>) {
        let chosen_actions = choice.map(|(takes_hint, machine)| match takes_hint {
            true => [Action::TakeHint, Action::Play(machine)],
            false => [Action::Play(machine), Action::Wait],
        });
        self.observe(state, Action::Wait);
        let belief_left = self.agent.beliefs()[BETTER_MACHINE_FACTOR][Machine::Left as usize];
        let actions = [0, 1].map(|index| {
            let action = chosen_actions.map_or_else(|| self.select_action(), |pair| pair[index]);
            self.agent.act(&encode_action(action)).expect("the model has a policy for each choice");
            self.observe(state, action);
            action
        });
        self.agent.end_trial();

        let took_hint = actions[0] == Action::TakeHint;
        let machine = actions.into_iter().find_map(Action::machine);
        self.game.add_trial(HintTrial {
            hint: took_hint.then_some(state.better_machine),
            machine,
            coins: get_coins(machine.map(|machine| state.is_win(machine)), took_hint),
            better_machine: state.better_machine,
            belief_left,
        });
        self.history.push((state, actions));
    }

    pub fn estimated_size(&self) -> usize {
        let trial_bytes = size_of_val(&self.game.trials[..]) + size_of_val(&self.history[..]);
        self.agent.estimated_size() + trial_bytes
    }
}
