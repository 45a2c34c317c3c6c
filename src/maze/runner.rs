//! Steps an agent and its environment through consecutive trials.

use super::agent::MazeAgent;
use super::environment::{LEFT, MazeEnvironment, PAYOFFS};
use super::{MOVES_PER_TRIAL, MazeSettings, MazeTransition};
use crate::{Result, random};

pub fn sum_payoffs(moves: &[MazeTransition]) -> i32 {
    moves.iter().map(|transition| transition.payoff).sum()
}

#[derive(Clone, Debug)]
pub struct TrialRunner {
    pub environment: MazeEnvironment,
    pub agent: MazeAgent,
    /// The moves of the current trial, or of the previous one until the current trial's first move.
    pub moves: Vec<MazeTransition>,
}

impl TrialRunner {
    pub fn new(settings: MazeSettings) -> Result<Self> {
        let (environment_rng, agent_rng) = random::create_world_and_agent_generators(settings.seed);
        let environment = MazeEnvironment::new(settings.probabilities(), environment_rng);
        Ok(Self { environment, agent: MazeAgent::new(settings, agent_rng)?, moves: Vec::new() })
    }

    pub fn moves_left(&self) -> usize {
        MOVES_PER_TRIAL - self.moves.len() % MOVES_PER_TRIAL
    }

    /// Whether the latest move completed a trial.
    pub fn is_trial_complete(&self) -> bool {
        self.moves.len() == MOVES_PER_TRIAL
    }

    /// Moves to `requested_location`, or else to the one that the agent selected. Returns the
    /// payoff.
    pub fn step(&mut self, requested_location: Option<usize>) -> i32 {
        let outcome =
            self.environment.move_to(requested_location.unwrap_or(self.agent.selected_location));
        self.agent.observe(outcome);

        if self.is_trial_complete() {
            self.moves.clear();
        }
        let payoff = PAYOFFS[outcome.payoff_index];
        self.moves.push(MazeTransition {
            place: outcome.location,
            payoff,
            sign_left: outcome.cue_side == LEFT,
            belief_left: self.agent.belief_left(),
            by_hand: requested_location.is_some(),
        });

        if self.is_trial_complete() {
            self.environment.begin_trial();
            self.agent.begin_trial();
        }
        self.agent.decide();
        payoff
    }

    pub fn update_settings(&mut self, settings: MazeSettings) {
        let (probabilities, is_mid_trial) =
            (settings.probabilities(), self.moves_left() < MOVES_PER_TRIAL);
        self.agent
            .update_settings(settings, is_mid_trial)
            .expect("validated settings give a valid model");
        self.environment.set_probabilities(probabilities, is_mid_trial);
    }
}
