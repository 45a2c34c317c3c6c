//! The observation of a [`DiscreteWorld`](super::DiscreteWorld).

use super::{ModelDecisionReport, StepComparison};

observable! {
    /// The final step of a trial, before the true states were resampled.
    pub struct TrialEnd {
        /// The true state of each factor after the last action.
        pub states: Vec<usize>,
        /// The outcome of each modality after the last action, or `null` for no observation.
        pub outcomes: Vec<Option<usize>>,
        /// The marginal belief about each factor after those outcomes.
        pub beliefs: Vec<Vec<f64>>,
    }

    /// The source of the next step's actions.
    #[derive(Copy, Eq)]
    pub enum ActionSource {
        /// The agent's action selection.
        Agent,
        /// A `move` input, or manual control.
        Reader,
        /// The log's `actions`.
        Log,
    }

    /// The planning options, after the settings' overrides.
    pub struct ModelOptions {
        /// The number of steps in a policy.
        pub depth: usize,
        /// The policy precision, pymdp's `gamma`.
        pub precision: f64,
        /// Whether information gain counts in a policy's score.
        pub curiosity: bool,
        /// Whether novelty counts in a policy's score.
        pub novelty: bool,
    }

    /// The environment and the agent, after the agent has observed this step's outcomes.
    pub struct ModelObservation {
        /// The true state of each factor. A log has none, so the list is then empty.
        pub states: Vec<usize>,
        /// The outcome of each modality at this step, or `null` for no observation.
        pub outcomes: Vec<Option<usize>>,
        /// The action of each factor in the transition to this step. It is empty at step 0.
        pub actions: Vec<usize>,
        /// The marginal belief about each factor. It is the recorded one if the log has `beliefs`.
        pub beliefs: Vec<Vec<f64>>,
        /// For each modality: the probability that the agent predicted for each outcome, before
        /// observing this step's.
        pub expected: Vec<Vec<f64>>,
        /// The indices of the modalities whose outcome an `outcomes` input has changed at this
        /// step.
        pub forced: Vec<usize>,
        /// The error message if this step's outcomes have probability 0 under the agent's model,
        /// otherwise `null`. The belief then stays at its prior, and the run is finished.
        pub impasse: Option<String>,
        /// Whether the joint belief has differed from the product of its marginals, by a total
        /// variation distance above 0.002, at any step of this trial.
        pub entangled: bool,
        /// The action of each factor in the next step. It is empty after a log's last action.
        pub next: Vec<usize>,
        /// The source of the actions in `next`.
        pub mover: ActionSource,
        /// The best policies, the one that the agent selects and the reason. It is computed even if
        /// `mover` is not the agent.
        pub verdict: ModelDecisionReport,
        /// The planning options, after the settings' overrides.
        pub options: ModelOptions,
        /// The trial that the next action belongs to, counted from 1.
        pub trial: usize,
        /// The number of actions left in the trial, including the next, or `null` if the model has
        /// no `trialLength`.
        pub moves_left: Option<usize>,
        /// The end of the previous trial, at the step that begins a new one; otherwise `null`. It
        /// is always `null` with a log that has no `trials`.
        pub ending: Option<TrialEnd>,
        /// The recorded agent against exact inference, if the log has `beliefs` or `policyProbabilities`.
        pub comparison: Option<StepComparison>,
        /// The indices, among the model's moves, of those that a policy takes at this step.
        pub allowed_moves: Vec<usize>,
        /// The probability that the agent selects each of the model's moves.
        pub move_probabilities: Vec<f64>,
        /// The agent's prior over each factor at the start of this trial: D, as learned so far.
        pub priors: Vec<Vec<f64>>,
    }
}
