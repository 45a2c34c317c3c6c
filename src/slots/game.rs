//! One player's trials and their totals.

use super::Machine;

/// The coins for a win without a hint. It is the default of the model's parameter `win`.
pub const WIN_COINS: i32 = 4;
const LOSS_COINS: i32 = -1;

observable! {
    /// A completed trial.
    pub struct HintTrial {
        /// The machine that the hint named, or `null` if the player did not take it.
        pub hint: Option<Machine>,
        /// The machine played, or `null` if an agent chose to sit the trial out.
        pub machine: Option<Machine>,
        /// 4 for a win, 2 for a win after a hint, −1 for a loss, and 0 without a play.
        pub coins: i32,
        /// The machine that had the better odds. It is hidden from the player.
        pub better_machine: Machine,
        /// The model's probability that the left machine is the better one, before the trial.
        pub belief_left: f64,
    }

    /// One player's game so far.
    #[derive(Default)]
    pub struct HintGame {
        /// The completed trials.
        pub trials: Vec<HintTrial>,
        /// The total of the trials' coins.
        pub coins: i32,
        /// The number of trials with a hint.
        pub hint_count: usize,
        /// The number of trials before the machines swapped, or `null` if they have not yet.
        pub reversal_trial: Option<usize>,
        /// The number of plays of the worse machine since the machines swapped.
        pub worse_play_count: usize,
    }
}

/// The coins for a play, or 0 if `has_won` is `None`.
pub fn get_coins(has_won: Option<bool>, took_hint: bool) -> i32 {
    match has_won {
        Some(true) if took_hint => WIN_COINS / 2,
        Some(true) => WIN_COINS,
        Some(false) => LOSS_COINS,
        None => 0,
    }
}

impl HintGame {
    pub(super) fn add_trial(&mut self, trial: HintTrial) {
        if self.trials.last().is_some_and(|last| last.better_machine != trial.better_machine) {
            self.reversal_trial = Some(self.trials.len());
        }
        let played_worse = trial.machine.is_some_and(|machine| machine != trial.better_machine);
        self.worse_play_count += usize::from(played_worse && self.reversal_trial.is_some());
        self.hint_count += usize::from(trial.hint.is_some());
        self.coins += trial.coins;
        self.trials.push(trial);
    }
}
