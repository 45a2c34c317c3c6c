//! The T-maze agent: the general discrete agent, with the maze as its generative model.

use super::MazeSettings;
use super::environment::{CENTER, LEFT, LOCATION_COUNT, MazeOutcome, PAYOFFS, REWARD, RIGHT};
use crate::Result;
use crate::inference::discrete::{Arrays, DiscreteAgent, Options, Policies, argmax};
use crate::random::{self, SeededRng};
use ndarray::{Array1, Array3, array};
use rand::RngExt;

const SIDE_COUNT: usize = 2;
/// The index of the hidden factor for the reward side.
const REWARD_SIDE_FACTOR: usize = 1;
/// Policies whose scores differ by less than this differ only by rounding.
const ROUNDING_TOLERANCE: f64 = 1e-9;

observable! {
    /// The value of moving to one location next.
    pub struct MazeActionValue {
        /// The expected utility of this move alone, relative to a payoff of 0, in nats.
        pub gets: f64,
        /// The information gain of this move alone, in nats, or 0 without curiosity. The same
        /// continuations follow every move, so `gets` + `learns` determines the moves' relative
        /// probabilities. With `sophisticated`, both are expected totals over this move and all
        /// later ones.
        pub learns: f64,
        /// The locations visited by the best policy that starts with this move. With
        /// `sophisticated` it has only this move, and the terms below are expected totals.
        pub policy: Vec<usize>,
        /// The number of moves in `policy` that fall within the current trial. The rest are never
        /// executed.
        pub in_trial: usize,
        /// The utility of `policy`, relative to a payoff of 0 at every step, in nats.
        pub utility: f64,
        /// The information gain of `policy`, in nats, even without curiosity.
        pub information_gain: f64,
        /// The expected free energy of `policy`: −(`utility` + `informationGain`), or −`utility`
        /// without curiosity.
        pub expected_free_energy: f64,
        /// The probability of the move: the sum over all policies that start with it.
        pub probability: f64,
        /// The predicted probability of a reward on this move. In an arm its complement is the
        /// probability of a loss; elsewhere both are 0.
        pub reward_chance: f64,
    }
}

impl MazeSettings {
    /// The agent's A, B, C and D. The factors are the location and the reward side; the modalities
    /// are the location, the payoff and the cue.
    pub fn arrays(&self) -> Arrays {
        let probabilities = self.probabilities();
        let kronecker_delta = |a: usize, b: usize| f64::from(a == b);
        let location_likelihood = Array3::from_shape_fn(
            (LOCATION_COUNT, LOCATION_COUNT, SIDE_COUNT),
            |(observed, location, _)| kronecker_delta(observed, location),
        );
        let payoff_likelihood = Array3::from_shape_fn(
            (PAYOFFS.len(), LOCATION_COUNT, SIDE_COUNT),
            |(payoff_index, location, reward_side)| {
                probabilities.get_payoff_probabilities(location, reward_side)[payoff_index]
            },
        );
        let cue_likelihood = Array3::from_shape_fn(
            (SIDE_COUNT, LOCATION_COUNT, SIDE_COUNT),
            |(cue_side, location, reward_side)| {
                probabilities.get_cue_probabilities(location, reward_side)[cue_side]
            },
        );
        let location_transitions = Array3::from_shape_fn(
            (LOCATION_COUNT, LOCATION_COUNT, LOCATION_COUNT),
            |(next, _, action)| kronecker_delta(next, action),
        );
        let side_transitions =
            Array3::from_shape_fn((SIDE_COUNT, SIDE_COUNT, 1), |(next, reward_side, _)| {
                kronecker_delta(next, reward_side)
            });
        let payoff_preferences = array![0.0, self.reward_preference, self.loss_preference];
        let location_prior =
            Array1::from_shape_fn(LOCATION_COUNT, |location| kronecker_delta(location, CENTER));
        let side_prior = array![probabilities.prior_left, 1.0 - probabilities.prior_left];
        Arrays {
            a: [location_likelihood, payoff_likelihood, cue_likelihood]
                .map(Array3::into_dyn)
                .into(),
            b: [location_transitions, side_transitions].map(Array3::into_dyn).into(),
            c: [Array1::zeros(LOCATION_COUNT), payoff_preferences, Array1::zeros(SIDE_COUNT)]
                .map(Array1::into_dyn)
                .into(),
            d: [location_prior, side_prior].map(Array1::into_dyn).into(),
        }
    }

    fn options(&self) -> Options {
        let Self { depth, curiosity, sophisticated, .. } = *self;
        Options { depth, curiosity, sophisticated, ..Options::default() }
    }
}

#[derive(Clone, Debug)]
pub struct MazeAgent {
    pub settings: MazeSettings,
    pub policies: Policies,
    /// The next location, sampled from the policy probabilities.
    pub selected_location: usize,
    discrete_agent: DiscreteAgent,
    rng: SeededRng,
    /// RNG seed for sampling this step's action. `update_settings` reuses it, so that
    /// `selected_location` changes only through the action probabilities.
    sample_seed: u64,
}

impl MazeAgent {
    pub fn new(settings: MazeSettings, rng: SeededRng) -> Result<Self> {
        let discrete_agent = DiscreteAgent::new(settings.arrays(), settings.options())?;
        let policies = Policies::default();
        let mut agent = Self {
            settings,
            policies,
            selected_location: CENTER,
            discrete_agent,
            rng,
            sample_seed: 0,
        };
        agent.decide();
        Ok(agent)
    }

    /// Updates the belief with a move and its outcomes.
    pub fn observe(&mut self, MazeOutcome { location, payoff_index, cue_side }: MazeOutcome) {
        self.discrete_agent.act(&[location, 0]).expect("each location is a valid action");
        // The belief is exact under the parameters of each move, so the true state is always
        // possible.
        self.discrete_agent
            .observe(&[location, payoff_index, cue_side])
            .expect("the outcome is possible under the agent's model");
    }

    pub fn begin_trial(&mut self) {
        self.discrete_agent.reset();
    }

    pub fn decide(&mut self) {
        self.sample_seed = self.rng.random();
        self.evaluate_policies();
    }

    /// Re-evaluates the policies under `settings`. The belief is kept if `is_mid_trial`, and reset
    /// otherwise.
    pub fn update_settings(&mut self, settings: MazeSettings, is_mid_trial: bool) -> Result {
        self.discrete_agent.set_model(settings.arrays(), settings.options())?;
        self.settings = settings;
        if !is_mid_trial {
            self.begin_trial();
        }
        self.evaluate_policies();
        Ok(())
    }

    fn evaluate_policies(&mut self) {
        self.policies = self.discrete_agent.plan();
        let probabilities: [f64; LOCATION_COUNT] =
            std::array::from_fn(|location| self.get_action_probability(location));
        self.selected_location =
            random::sample_index(&mut random::create_generator(self.sample_seed), &probabilities);
    }

    /// The probability of each reward side.
    pub fn get_side_beliefs(&self) -> Vec<f64> {
        self.discrete_agent.beliefs().swap_remove(REWARD_SIDE_FACTOR)
    }

    pub fn belief_left(&self) -> f64 {
        self.get_side_beliefs()[LEFT]
    }

    /// The indices of the policies that start with `location`. The first of them then stays in the
    /// center. A closed-loop plan has just one.
    fn get_policy_range(&self, location: usize) -> std::ops::Range<usize> {
        let policies_per_action = self.policies.probability.len() / LOCATION_COUNT;
        location * policies_per_action..(location + 1) * policies_per_action
    }

    fn get_action_probability(&self, location: usize) -> f64 {
        self.policies.probability[self.get_policy_range(location)].iter().sum()
    }

    /// A policy's utility relative to a payoff of 0 at every step, and its information gain if
    /// curiosity is on.
    fn get_policy_terms(&self, policy: usize) -> ValueTerms {
        let Policies { utility, information_gain, .. } = &self.policies;
        // A payoff of 0 has a log-preference of 0, and fixed policy 0 gets nothing else.
        let baseline = if self.settings.sophisticated {
            -self.discrete_agent.get_utility_offset()
        } else {
            utility[0]
        };
        ValueTerms {
            utility: utility[policy] - baseline,
            information: if self.settings.curiosity { information_gain[policy] } else { 0.0 },
        }
    }

    /// The terms that determine the relative probability of a move. With fixed policies they are
    /// those of the move alone, since every location is reachable from every other, and so the
    /// continuations are the same for all moves.
    pub fn get_action_terms(&self, location: usize) -> ValueTerms {
        self.get_policy_terms(self.get_policy_range(location).start)
    }

    /// For each location, the terms of moving there, without any later move.
    pub fn compute_first_step_terms(&self) -> [ValueTerms; LOCATION_COUNT] {
        let one_step =
            self.settings.sophisticated.then(|| self.replan(self.discrete_agent.clone(), 1));
        std::array::from_fn(|location| one_step.as_ref().unwrap_or(self).get_action_terms(location))
    }

    /// A copy that has the belief of `discrete_agent`, and has planned `depth` moves from it.
    fn replan(&self, mut discrete_agent: DiscreteAgent, depth: usize) -> Self {
        let settings = MazeSettings { depth, ..self.settings.clone() };
        discrete_agent
            .set_options(settings.options())
            .expect("the depth is at most the current one");
        Self { settings, policies: discrete_agent.plan(), discrete_agent, ..self.clone() }
    }

    /// The move that the plan makes after the selected one has had `outcome`, if it is that long.
    pub fn get_second_location(&self, outcome: MazeOutcome) -> Option<usize> {
        let remaining_depth = Some(self.settings.depth - 1).filter(|&depth| depth > 0)?;
        if !self.settings.sophisticated {
            let policy = self.find_best_policy(outcome.location);
            return Some(self.discrete_agent.get_remaining_actions(policy)[1]);
        }
        let mut successor = self.clone();
        successor.observe(outcome);
        Some(argmax(&self.replan(successor.discrete_agent, remaining_depth).policies.probability))
    }

    /// The first of the policies with the highest score among those that start with `location`.
    fn find_best_policy(&self, location: usize) -> usize {
        let get_score = |policy| self.get_policy_terms(policy).score();
        let policies = self.get_policy_range(location);
        policies.clone().fold(policies.start, |best, policy| {
            if get_score(policy) > get_score(best) + ROUNDING_TOLERANCE { policy } else { best }
        })
    }

    pub fn get_reward_probability(&self, location: usize) -> f64 {
        let get_likelihood = |reward_side| {
            self.settings.probabilities().get_payoff_probabilities(location, reward_side)[REWARD]
        };
        let belief_left = self.belief_left();
        belief_left * get_likelihood(LEFT) + (1.0 - belief_left) * get_likelihood(RIGHT)
    }

    pub fn get_action_value(&self, location: usize, moves_left: usize) -> MazeActionValue {
        let best = self.find_best_policy(location);
        let (terms, policy) =
            (self.get_policy_terms(best), self.discrete_agent.get_remaining_actions(best));
        let action_terms = self.get_action_terms(location);
        MazeActionValue {
            gets: action_terms.utility,
            learns: action_terms.information,
            in_trial: policy.len().min(moves_left),
            policy,
            utility: terms.utility,
            information_gain: self.policies.information_gain[best],
            expected_free_energy: -terms.score(),
            probability: self.get_action_probability(location),
            reward_chance: self.get_reward_probability(location),
        }
    }
}

/// The terms of the score of a move or a policy, in nats.
#[derive(Clone, Copy, Debug)]
pub struct ValueTerms {
    pub utility: f64,
    pub information: f64,
}

impl ValueTerms {
    /// Minus the expected free energy.
    pub fn score(&self) -> f64 {
        self.utility + self.information
    }
}
