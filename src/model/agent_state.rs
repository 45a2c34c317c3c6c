//! The exact agent in a run, before and after the current step's outcomes.

use crate::Error;
use crate::inference::discrete::DiscreteAgent;
use crate::random::SeededRng;
use rand::RngExt;

/// Entanglement below this changes no printed percentage.
const MIN_ENTANGLEMENT: f64 = 0.002;

#[derive(Clone, Debug)]
pub struct AgentState {
    /// The agent before this step's outcomes, which an input may still replace.
    pub prior_agent: DiscreteAgent,
    /// The agent after them. It equals `prior_agent` if `is_blocked`.
    pub agent: DiscreteAgent,
    /// The surprise of the outcomes, or why they are impossible.
    pub surprise: Result<f64, Error>,
    /// Whether the outcomes are impossible, with no recorded belief to continue from.
    pub is_blocked: bool,
    /// RNG seed for sampling this step's action. A settings update reuses it, so that the action
    /// changes only through the action probabilities.
    pub sample_seed: u64,
    /// Whether the belief failed to factorise at an earlier step of this trial.
    was_entangled: bool,
    rng: SeededRng,
}

impl AgentState {
    pub fn new(agent: DiscreteAgent, mut rng: SeededRng) -> Self {
        Self {
            prior_agent: agent.clone(),
            agent,
            surprise: Ok(0.0),
            is_blocked: false,
            sample_seed: rng.random(),
            was_entangled: false,
            rng,
        }
    }

    pub fn act(&mut self, actions: &[usize]) {
        self.was_entangled = self.is_entangled();
        self.agent.act(actions).expect("a run's actions have been validated");
        self.prior_agent = self.agent.clone();
        self.sample_seed = self.rng.random();
    }

    pub fn begin_trial(&mut self) {
        self.agent.end_trial();
        self.prior_agent = self.agent.clone();
        self.was_entangled = false;
    }

    /// Conditions on `outcomes`, replacing any earlier ones for this step. If they are impossible,
    /// the posterior is the product of the marginals in `fallback`.
    pub fn observe(&mut self, outcomes: &[Option<usize>], fallback: Option<&[Vec<f64>]>) {
        self.agent = self.prior_agent.clone();
        self.surprise = self.agent.observe_partial(outcomes);
        self.is_blocked = self.surprise.is_err() && fallback.is_none();
        if let (Err(_), Some(marginals)) = (&self.surprise, fallback) {
            self.agent.observe_with_posterior(outcomes, marginals);
        }
    }

    pub fn copy_options_from(&mut self, other: &DiscreteAgent) {
        self.prior_agent.copy_options_from(other);
        self.agent.copy_options_from(other);
    }

    /// Whether the belief has failed to factorise in this trial.
    pub fn is_entangled(&self) -> bool {
        let agents = [&self.prior_agent, &self.agent];
        self.was_entangled || agents.iter().any(|agent| agent.entanglement() > MIN_ENTANGLEMENT)
    }
}
