//! Classifies the agent's belief, and the reason for its next move.

use super::agent::{MazeAgent, ValueTerms};
use super::environment::{LEFT_ARM, LOCATION_COUNT, RIGHT_ARM, is_arm};

/// Scores within this are tied. The difference prints as 0.00, and changes the odds of a move by
/// 1/12.
const TIE_TOLERANCE_NATS: f64 = 0.005;
/// A belief within this of 0 or 1 has an entropy below [`TIE_TOLERANCE_NATS`].
const CERTAINTY_TOLERANCE: f64 = 0.0005;
/// A belief within this of 0.5 prints as 50%.
const UNIFORM_TOLERANCE: f64 = 0.005;
/// The probability from which an outcome counts as expected.
const MIN_LIKELY_PROBABILITY: f64 = 0.75;

observable! {
    /// The agent's confidence about the reward side.
    #[derive(Copy, Eq)]
    pub enum MazeConfidence {
        /// One side has a probability of at least 99.95%.
        Knows,
        /// One side has a probability from 50.5% to 99.95%.
        Leans,
        /// Both sides are within 0.5 percentage points of 50%.
        None,
    }

    /// The reason for the selected move. Scores within 0.005 nats are tied. A tie between the two
    /// arms, or between the center and the cue, does not change the reason; `tiedWith` reports it.
    #[derive(Copy, Eq)]
    pub enum MazeDecisionReason {
        /// No move scores higher, and this one leads some other by information gain alone. It never
        /// holds without curiosity, or if `knowledge` is `knows`.
        Information,
        /// This arm leads by utility. A reward has a positive preference and a probability of at
        /// least 75%.
        Reward,
        /// This arm leads by utility. A loss has a positive preference and a probability of at
        /// least 75%.
        Loss,
        /// This arm leads by utility. Both payoffs have a positive preference, and neither has a
        /// probability of 75%.
        Either,
        /// This arm leads by utility, though the only payoff with a positive preference has a
        /// probability below 75%.
        Gamble,
        /// The center and the cue lead by utility: both arms have a lower expected utility than a
        /// payoff of 0.
        Safety,
        /// No move scores higher, and this one leads some other only by the moves that its outcome
        /// makes possible. It holds only with `sophisticated`.
        Lookahead,
        /// An arm is tied with the center or the cue, and sampling selected this one of the best
        /// moves.
        Tie,
        /// Another move scores higher, and sampling selected this one.
        Fluke,
    }
}

/// Returns the confidence, and the arm on the more probable reward side.
pub fn classify_belief(belief_left: f64) -> (MazeConfidence, Option<usize>) {
    let arm = if belief_left > 0.5 { LEFT_ARM } else { RIGHT_ARM };
    match belief_left.min(1.0 - belief_left) {
        min_probability if min_probability <= CERTAINTY_TOLERANCE => {
            (MazeConfidence::Knows, Some(arm))
        }
        min_probability if min_probability <= 0.5 - UNIFORM_TOLERANCE => {
            (MazeConfidence::Leans, Some(arm))
        }
        _ => (MazeConfidence::None, None),
    }
}

/// The other locations whose score is tied with that of the selected one.
pub fn find_tied_locations(agent: &MazeAgent) -> Vec<usize> {
    let get_score = |location| agent.get_action_terms(location).score();
    let is_tied = |location| {
        (get_score(location) - get_score(agent.selected_location)).abs() <= TIE_TOLERANCE_NATS
    };
    (0..LOCATION_COUNT)
        .filter(|&location| location != agent.selected_location && is_tied(location))
        .collect()
}

pub fn classify_decision(agent: &MazeAgent) -> MazeDecisionReason {
    let selected = agent.get_action_terms(agent.selected_location);
    let moves: [ValueTerms; LOCATION_COUNT] =
        std::array::from_fn(|location| agent.get_action_terms(location));
    let first_steps = agent.compute_first_step_terms();
    let first_step = first_steps[agent.selected_location];
    let trails_by_later_moves_alone = |(total, first): (&ValueTerms, &ValueTerms)| {
        selected.score() - total.score() > TIE_TOLERANCE_NATS
            && first_step.score() - first.score() <= TIE_TOLERANCE_NATS
    };
    let trails_by_information_alone = |alternative: &ValueTerms| {
        first_step.information - alternative.information > TIE_TOLERANCE_NATS
            && first_step.utility - alternative.utility <= TIE_TOLERANCE_NATS
    };
    if moves.iter().any(|alternative| alternative.score() - selected.score() > TIE_TOLERANCE_NATS) {
        MazeDecisionReason::Fluke
    } else if find_tied_locations(agent)
        .into_iter()
        .any(|location| is_arm(location) != is_arm(agent.selected_location))
    {
        MazeDecisionReason::Tie
    } else if moves.iter().zip(&first_steps).any(trails_by_later_moves_alone) {
        MazeDecisionReason::Lookahead
    } else if first_steps.iter().any(trails_by_information_alone) {
        MazeDecisionReason::Information
    } else if is_arm(agent.selected_location) {
        classify_arm_choice(agent)
    } else {
        MazeDecisionReason::Safety
    }
}

/// Classifies the selection of an arm that leads by utility.
fn classify_arm_choice(agent: &MazeAgent) -> MazeDecisionReason {
    let reward_probability = agent.get_reward_probability(agent.selected_location);
    let prefers_reward = agent.settings.reward_preference > 0.0;
    let prefers_loss = agent.settings.loss_preference > 0.0;
    if prefers_reward && reward_probability >= MIN_LIKELY_PROBABILITY {
        MazeDecisionReason::Reward
    } else if prefers_loss && 1.0 - reward_probability >= MIN_LIKELY_PROBABILITY {
        MazeDecisionReason::Loss
    } else if prefers_reward && prefers_loss {
        MazeDecisionReason::Either
    } else {
        MazeDecisionReason::Gamble
    }
}
