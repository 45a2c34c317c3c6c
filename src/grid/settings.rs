use crate::settings::{Control, ValueSchema};

/// The maximum magnitude of a reward.
pub(super) const MAX_REWARD: f64 = 1000.0;

choice! {
    /// The order of a sweep.
    pub enum SweepOrder {
        /// Outwards from the goals, from a pessimistic start, with bumps into walls solved exactly.
        Fastest = "fastest",
        /// The textbook sweep: from zero, in place, row by row.
        Rows = "rows",
    }
}

settings! {
    /// The map, its rewards and how it is solved.
    pub struct GridSettings {
        /// Rows of . (floor), S (start), G (goal), H (pit) and X (wall), with / or line breaks between them.
        map: String = "...G/.X../S...".into(),
            ValueSchema::text("text of at most 512 rows and 512 columns"), Control::new("Map");
        /// What a reward keeps of its worth for each step that it is put off.
        discount: f64 = 0.9, number!(0, 1),
            Control::new("Discount").slider(0.0, 1.0, 0.01).ends("impatient", "patient");
        /// The probability that a move goes sideways, half to each side.
        slip: f64 = 0.0, number!(0, 1),
            Control::new("Slip").slider(0.0, 0.9, 0.01).ends("firm", "icy");
        /// The reward for entering a floor cell, or staying on one.
        step_reward: f64 = -0.1, number!(-MAX_REWARD, MAX_REWARD),
            Control::new("Step reward").slider(-2.0, 0.2, 0.01).ends("costly", "free");
        /// The reward for entering a goal.
        goal_reward: f64 = 10.0, number!(-MAX_REWARD, MAX_REWARD), Control::new("Goal reward").slider(0.0, 20.0, 0.5);
        /// The reward for entering a pit.
        pit_reward: f64 = -10.0, number!(-MAX_REWARD, MAX_REWARD), Control::new("Pit reward").slider(-20.0, 0.0, 0.5);
        /// The values have converged when a sweep moves none of them by this much.
        tolerance: f64 = 1e-5, number!(1e-12, 1), Control::new("Tolerance");
        /// The order of a sweep: whatever is fastest, or row by row from zero as in a textbook.
        order: SweepOrder = SweepOrder::Fastest, SweepOrder::SCHEMA, Control::new("Sweep order");
    }
}
