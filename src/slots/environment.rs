//! The two machines, and the conversion between the game's terms and the model's indices.

use super::Machine;
use crate::random::SeededRng;
use rand::RngExt;

/// These two equal the model's `world.schedule` and its A.
const REVERSAL_TRIAL: usize = 10;
const BETTER_WIN_PROBABILITY: f64 = 0.8;

/// An action of the model's second factor. The first factor, the better machine, has only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Wait,
    TakeHint,
    Play(Machine),
}

/// In the model's order.
pub const ACTIONS: [Action; 4] =
    [Action::Wait, Action::TakeHint, Action::Play(Machine::Left), Action::Play(Machine::Right)];

impl Action {
    pub fn index(self) -> usize {
        ACTIONS.iter().position(|&action| action == self).expect("ACTIONS has every action")
    }

    pub fn machine(self) -> Option<Machine> {
        if let Self::Play(machine) = self { Some(machine) } else { None }
    }
}

/// The hidden state of one trial. Every player meets the same one, so a machine that wins for one
/// player wins for all, with or without a hint.
#[derive(Clone, Copy, Debug)]
pub struct TrialState {
    pub better_machine: Machine,
    /// Uniform in [0, 1). A machine wins if this is below its probability of a win.
    draw: f64,
}

impl TrialState {
    /// `trial` is counted from 0.
    pub fn sample(trial: usize, rng: &mut SeededRng) -> Self {
        let better_machine = if trial < REVERSAL_TRIAL { Machine::Left } else { Machine::Right };
        Self { better_machine, draw: rng.random() }
    }

    pub fn is_win(self, machine: Machine) -> bool {
        let is_better = machine == self.better_machine;
        self.draw < if is_better { BETTER_WIN_PROBABILITY } else { 1.0 - BETTER_WIN_PROBABILITY }
    }

    /// The outcomes after `action`: the hint (none, left or right), the payoff (none, loss or win)
    /// and the action itself. A trial starts with those of `Action::Wait`.
    pub fn get_outcomes(self, action: Action) -> Vec<Option<usize>> {
        let hint = if action == Action::TakeHint { 1 + self.better_machine as usize } else { 0 };
        let payoff = action.machine().map_or(0, |machine| 1 + usize::from(self.is_win(machine)));
        vec![Some(hint), Some(payoff), Some(action.index())]
    }
}
