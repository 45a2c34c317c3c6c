//! The settings and inputs of the hint task.

use crate::settings::{Control, ValueSchema};

choice! {
    /// One of the two slot machines.
    pub enum Machine {
        /// The left one.
        Left = "left",
        /// The right one.
        Right = "right",
    }
}

settings! {
    /// The parameters of the agent. The machines pay the same coins to every player.
    pub struct HintTaskSettings {
        /// What a win is worth to the agent, where a loss is worth −1. After a hint it is worth half.
        win: f64 = 4.0, number!(1, 8),
            Control::new("Size of a win").slider(1.0, 8.0, 0.1).ends("cautious", "rash");
        /// The fraction of what the agent has learned that it forgets in each trial.
        forgetting: f64 = 0.3, number!(0, 1),
            Control::new("Forgetting").slider(0.0, 1.0, 0.01).ends("stubborn", "fickle");
    }
}

inputs! {
    /// The subject's choices in the coming trial.
    pub enum HintTaskInput {
        /// Whether the subject takes the hint before playing.
        Hint(bool) = "hint", ValueSchema::FLAG;
        /// The machine that the subject plays.
        Machine(Machine) = "machine", Machine::SCHEMA;
    }
}
