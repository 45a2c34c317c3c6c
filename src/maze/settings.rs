//! The settings and inputs of the T-maze.

use super::environment::MazeProbabilities;
use crate::settings::{Control, ValueSchema};

choice! {
    /// Who chooses the moves.
    pub enum MazeControlMode {
        /// The mouse, by active inference.
        Active = "active",
        /// A person, through [`MazeInput::Move`]. Without one, the mouse stays where it is.
        Manual = "manual",
    }
}

settings! {
    /// The parameters of the maze, which the agent's model shares.
    pub struct MazeSettings {
        /// Who chooses the moves: the mouse, by active inference, or you.
        agent: MazeControlMode = MazeControlMode::Active, MazeControlMode::SCHEMA.live(), Control::new("Player");
        /// How often the paying arm gives a reward and not a loss; the other arm does the reverse.
        reward_probability: f64 = 0.98, number!(0, 1).live(),
            Control::new("Arm reliability").slider(0.5, 1.0, 0.01).ends("coin flip", "certain");
        /// The mouse's log-preference for a reward.
        reward_preference: f64 = 3.0, number!(-100, 100).live(),
            Control::new("Liking for cheese").slider(0.0, 8.0, 0.1).ends("indifferent", "ravenous");
        /// The mouse's log-preference for a loss.
        loss_preference: f64 = -4.0, number!(-100, 100).live(),
            Control::new("Liking for a shock").slider(-8.0, 0.0, 0.1).ends("dreads it", "indifferent");
        /// How often the cue, a sign, is read rightly.
        cue_validity: f64 = 1.0, number!(0, 1).live(),
            Control::new("Sign’s clarity").slider(0.5, 1.0, 0.01).ends("a blur", "sharp");
        /// How often the left arm is the one that pays; a change in mid-trial counts from the next trial.
        prior_left: f64 = 0.5, number!(0, 1).live(),
            Control::new("Left arm pays").slider(0.0, 1.0, 0.01).ends("never", "always");
        /// How many moves a policy has.
        depth: usize = 2, integer!(1, 7).live(),
            Control::new("Moves planned").slider(1.0, 5.0, 1.0);
        /// Whether information gain counts in the expected free energy.
        curiosity: bool = true, ValueSchema::FLAG.live(), Control::new("Curiosity");
        /// Whether the mouse plans a tree, in which each later move depends on what it has seen, instead of fixed sequences.
        sophisticated: bool = false, ValueSchema::FLAG.live(), Control::new("Plans a tree");
    }
}

inputs! {
    /// The inputs of a running maze.
    pub enum MazeInput {
        /// Makes the next move, whatever the mouse would choose: 0 centre, 1 left, 2 right or 3 cue.
        Move(usize) = "move", integer!(0, 3);
    }
}

impl MazeSettings {
    pub(super) fn probabilities(&self) -> MazeProbabilities {
        let Self { reward_probability, cue_validity, prior_left, .. } = *self;
        MazeProbabilities { reward_probability, cue_validity, prior_left }
    }
}
