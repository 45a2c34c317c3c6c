//! Options for planning, action selection and learning.

use super::{MAX_DEPTH, MAX_HORIZON, MAX_INDUCTIVE_DEPTH, MAX_WEIGHT, Selection};
use crate::{Error, Result};

/// The options of inductive inference, which apply if a model has H.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Induction {
    /// The number of rows of pymdp's `I`: a goal is found if it is fewer than this many steps away.
    pub depth: usize,
    /// The probability that a transition must exceed to count as a way to a goal.
    pub threshold: f64,
    /// A step that ends no nearer a goal scores ln `epsilon`.
    pub epsilon: f64,
}

impl Default for Induction {
    fn default() -> Self {
        Self { depth: 1, threshold: 0.1, epsilon: 1e-3 }
    }
}

/// The options of a [`DiscreteAgent`](super::DiscreteAgent).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The number of actions in a policy, from 1 to 16. The agent replaces it with the length of
    /// the model's `policies`, or with `fixed_horizon`, if there is either.
    pub depth: usize,
    /// The number of actions in a trial, if policies span the trial instead of moving along with
    /// the agent.
    pub fixed_horizon: Option<usize>,
    /// Whether planning is closed loop: each later action depends on the outcomes before it.
    pub sophisticated: bool,
    /// Whether information gain counts in a policy's score.
    pub curiosity: bool,
    /// Whether novelty (parameter information gain) counts in a policy's score. `None` follows
    /// `curiosity`.
    pub novelty: Option<bool>,
    /// The policy precision, pymdp's `gamma`, from 0 to 1e6.
    pub precision: f64,
    /// Whether information gain is that of all modalities jointly, or the sum over modalities.
    pub joint_information: bool,
    /// How a joint action is selected from the policy probabilities.
    pub selection: Selection,
    /// The count that one observation adds to pA. 0 disables learning.
    pub a_learning_rate: f64,
    /// The count that one transition adds to pB. 0 disables learning.
    pub b_learning_rate: f64,
    /// The count that one trial adds to pD. 0 disables learning.
    pub d_learning_rate: f64,
    /// The fraction of its learned counts that an array loses before each update, from 0 to 1.
    pub forgetting: f64,
    /// The options of inductive inference.
    pub induction: Induction,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            depth: 1,
            fixed_horizon: None,
            sophisticated: false,
            curiosity: true,
            novelty: None,
            precision: 16.0,
            joint_information: true,
            selection: Selection::default(),
            a_learning_rate: 1.0,
            b_learning_rate: 1.0,
            d_learning_rate: 1.0,
            forgetting: 0.0,
            induction: Induction::default(),
        }
    }
}

impl Options {
    /// Whether novelty counts in a policy's score.
    #[inline(always)]
    pub fn uses_novelty(&self) -> bool {
        self.novelty.unwrap_or(self.curiosity)
    }

    /// Validates the options, and returns them with the depth that is in force. `listed_length` is
    /// the length of the model's `policies`, if it has any.
    pub(super) fn resolve(self, listed_length: Option<usize>) -> Result<Self> {
        for (field, value, max) in [
            ("precision", self.precision, MAX_WEIGHT),
            ("alpha", self.selection.alpha, MAX_WEIGHT),
            ("lr_pA", self.a_learning_rate, MAX_WEIGHT),
            ("lr_pB", self.b_learning_rate, MAX_WEIGHT),
            ("lr_pD", self.d_learning_rate, MAX_WEIGHT),
            ("forgetting", self.forgetting, 1.0),
            ("inductive_threshold", self.induction.threshold, 1.0),
            ("inductive_epsilon", self.induction.epsilon, 1.0),
        ] {
            if !(0.0..=max).contains(&value) {
                let max = if max == MAX_WEIGHT { "1e6" } else { "1" };
                return Err(Error::new(
                    field,
                    format!("must be a number from 0 to {max}, not {value}"),
                ));
            }
        }
        if !(1..=MAX_INDUCTIVE_DEPTH).contains(&self.induction.depth) {
            return Err(Error::out_of_range(
                "inductive_depth",
                self.induction.depth,
                1,
                MAX_INDUCTIVE_DEPTH,
            ));
        }
        match (self.fixed_horizon, listed_length) {
            (Some(horizon), _) if !(1..=MAX_HORIZON).contains(&horizon) => {
                let reason =
                    format!("must be from 1 to {MAX_HORIZON} under fixedHorizon, not {horizon}");
                Err(Error::new("trialLength", reason))
            }
            (Some(horizon), Some(length)) if horizon != length => {
                let reason = format!(
                    "must have trialLength steps each under fixedHorizon: {horizon}, not {length}"
                );
                Err(Error::new("policies", reason))
            }
            (Some(depth), _) | (_, Some(depth)) => Ok(Self { depth, ..self }),
            _ if (1..=MAX_DEPTH).contains(&self.depth) => Ok(self),
            _ => Err(Error::out_of_range("depth", self.depth, 1, MAX_DEPTH)),
        }
    }
}
