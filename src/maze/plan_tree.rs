//! The first two moves of the agent's plan, as a tree.

use super::agent::MazeAgent;
use super::environment::{CUE, LEFT, MazeOutcome, PAYOFFS, RIGHT};

observable! {
    /// The selected move, or one of its outcomes with the move that follows.
    pub struct MazePlanNode {
        /// The index of the node whose move has this outcome, or `null` for the selected move.
        pub parent: Option<usize>,
        /// 1 for a reward, −1 for a loss, otherwise 0.
        pub payoff: i32,
        /// Whether the cue indicates left, or `null` unless the parent's move is to the cue.
        pub sign_left: Option<bool>,
        /// The predicted probability of the outcome, or 1 for the selected move.
        pub probability: f64,
        /// The location of the best move here, or `null` if the plan has ended. Without
        /// `sophisticated` it is the same after every outcome.
        pub place: Option<usize>,
    }
}

pub fn create_plan_tree(agent: &MazeAgent) -> Vec<MazePlanNode> {
    let (location, probabilities) = (agent.selected_location, agent.settings.probabilities());
    let place = Some(location);
    let mut nodes =
        vec![MazePlanNode { parent: None, payoff: 0, sign_left: None, probability: 1.0, place }];
    let beliefs = agent.get_side_beliefs();
    // Elsewhere the cue modality is noise, so one of its outcomes stands for both.
    let cue_sides: &[usize] = if location == CUE { &[LEFT, RIGHT] } else { &[LEFT] };
    for (payoff_index, &payoff) in PAYOFFS.iter().enumerate() {
        for &cue_side in cue_sides {
            let get_joint_probability = |side: usize| {
                let cue_probability = match location {
                    CUE => probabilities.get_cue_probabilities(location, side)[cue_side],
                    _ => 1.0,
                };
                beliefs[side]
                    * probabilities.get_payoff_probabilities(location, side)[payoff_index]
                    * cue_probability
            };
            let probability = get_joint_probability(LEFT) + get_joint_probability(RIGHT);
            if probability > 0.0 {
                nodes.push(MazePlanNode {
                    parent: Some(0),
                    payoff,
                    sign_left: (location == CUE).then_some(cue_side == LEFT),
                    probability,
                    place: agent.get_second_location(MazeOutcome {
                        location,
                        payoff_index,
                        cue_side,
                    }),
                });
            }
        }
    }
    nodes
}
