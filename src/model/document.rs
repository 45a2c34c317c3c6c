//! The JSON format of a model. The npm package's `DiscreteModel` type is generated from it.

use super::ParameterScale;
use super::trial_log::TrialDocument;
use super::values::{ArrayIndex, LabelText, NestedArray, Scalar, deserialize_keyword};
use crate::inference::discrete::TieBreaking;
use indexmap::IndexMap;
use serde::Deserialize;

/// Declares JSON objects that reject unknown keys. `null` is equivalent to an omitted key.
macro_rules! json_objects {
    ($($item:item)+) => {$(
        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields, expecting = "an object of names and values")]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
        $item
    )+};
}

/// Whether an action is sampled, or the most probable one is taken.
#[derive(Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ActionSelection {
    Stochastic,
    Deterministic,
}

/// Whether the agent selects a whole policy, or each factor's action separately.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum SamplingModeKeyword {
    Full,
    Marginal,
}

json_objects! {
    /// A generative model with pymdp's names, and the options for planning with it.
    pub struct ModelDocument {
        /// Named numbers. Any entry of an array, and any real-valued option, may be an expression over them.
        #[cfg_attr(feature = "typescript", ts(as = "Option<std::collections::BTreeMap<String, ParameterDocument>>"))]
        pub(super) parameters: Option<IndexMap<String, ParameterDocument>>,
        /// For each modality: p(outcome | states), as outcome × the factors that it depends on.
        #[serde(rename = "A", default)]
        pub(super) a: Vec<NestedArray>,
        /// For each factor: p(next | states, action), as next × the factors that it depends on × action.
        #[serde(rename = "B", default)]
        pub(super) b: Vec<NestedArray>,
        /// For each modality: the log-preference for each outcome, or a row of them for each planned step. Default: flat.
        #[serde(rename = "C")]
        pub(super) c: Option<Vec<NestedArray>>,
        /// For each factor: the prior over its states. Default: flat.
        #[serde(rename = "D")]
        pub(super) d: Option<Vec<NestedArray>>,
        /// A prior weight for each policy. Default: flat.
        #[serde(rename = "E")]
        #[cfg_attr(feature = "typescript", ts(optional, type = "ArrayLike<number | string>"))]
        pub(super) e: Option<Vec<Scalar>>,
        /// For each factor: a weight for each goal state, which enables inductive inference.
        #[serde(rename = "H")]
        pub(super) h: Option<Vec<NestedArray>>,
        /// For each modality: the factors that it depends on. Default: all.
        #[serde(rename = "A_dependencies")]
        pub(super) a_dependencies: Option<Vec<Vec<ArrayIndex>>>,
        /// For each factor: the factors that it depends on. Default: itself.
        #[serde(rename = "B_dependencies")]
        pub(super) b_dependencies: Option<Vec<Vec<ArrayIndex>>>,
        /// Dirichlet counts shaped like A, or `null` for an array with none. The agent uses their means.
        #[serde(rename = "pA")]
        pub(super) p_a: Option<Vec<Option<NestedArray>>>,
        /// Dirichlet counts shaped like B, or `null` for an array with none.
        #[serde(rename = "pB")]
        pub(super) p_b: Option<Vec<Option<NestedArray>>>,
        /// Dirichlet counts shaped like D, or `null` for an array with none.
        #[serde(rename = "pD")]
        pub(super) p_d: Option<Vec<Option<NestedArray>>>,
        /// Whether pA is updated. Default: true where there are counts.
        #[serde(rename = "learn_A")]
        pub(super) learn_a: Option<bool>,
        /// Whether pB is updated. Default: true where there are counts.
        #[serde(rename = "learn_B")]
        pub(super) learn_b: Option<bool>,
        /// Whether pD is updated. Default: true where there are counts.
        #[serde(rename = "learn_D")]
        pub(super) learn_d: Option<bool>,
        /// The count that one observation adds to pA. Default: 1.
        #[serde(rename = "lr_pA")]
        pub(super) a_learning_rate: Option<Scalar>,
        /// The count that one observation adds to pB. Default: 1.
        #[serde(rename = "lr_pB")]
        pub(super) b_learning_rate: Option<Scalar>,
        /// The count that one trial adds to pD. Default: 1.
        #[serde(rename = "lr_pD")]
        pub(super) d_learning_rate: Option<Scalar>,
        /// The fraction of what an array's counts have gained that they lose before each update. Default: 0.
        pub(super) forgetting: Option<Scalar>,
        /// The allowed policies, as policy × step × factor. Default: all sequences of moves.
        pub(super) policies: Option<Vec<Vec<Vec<ArrayIndex>>>>,
        /// Whether policies span the trial, and end with it. It needs `trialLength`. Default: false.
        #[serde(rename = "fixedHorizon")]
        pub(super) fixed_horizon: Option<bool>,
        /// Whether planning is closed loop: later moves depend on the outcomes before them. Default: false.
        pub(super) sophisticated: Option<bool>,
        /// The number of steps of inductive inference's backward search from H. Default: 1.
        pub(super) inductive_depth: Option<ArrayIndex>,
        /// The probability above which inductive inference counts a transition as possible. Default: 0.1.
        pub(super) inductive_threshold: Option<Scalar>,
        /// The probability whose logarithm is the cost of leaving the shortest path to H. Default: 0.001.
        pub(super) inductive_epsilon: Option<Scalar>,
        /// The joint actions that policies consist of. Default: all, with the last factor fastest.
        pub(super) moves: Option<Vec<Vec<ArrayIndex>>>,
        /// The number of actions in a policy: pymdp's `policy_len`. Default: 1.
        pub(super) depth: Option<f64>,
        /// The policy precision: pymdp's `gamma`. Default: 16.
        pub(super) precision: Option<Scalar>,
        /// Whether information gain counts. Default: true.
        pub(super) curiosity: Option<bool>,
        /// Whether novelty counts. Default: as `curiosity`.
        pub(super) novelty: Option<bool>,
        /// Whether information gain is that of all modalities jointly, or the sum over modalities. Default: true.
        #[serde(rename = "jointInformation")]
        pub(super) joint_information: Option<bool>,
        /// Whether an action is sampled, or the most probable one is taken. Default: `stochastic`.
        #[serde(default, deserialize_with = "deserialize_keyword")]
        pub(super) action_selection: Option<ActionSelection>,
        /// How `deterministic` selection breaks ties. Default: `first`.
        #[serde(rename = "tieBreaking", default, deserialize_with = "deserialize_keyword")]
        pub(super) tie_breaking: Option<TieBreaking>,
        /// Whether it selects a whole policy, or each factor's action separately. Default: a joint first action.
        #[serde(default, deserialize_with = "deserialize_keyword")]
        pub(super) sampling_mode: Option<SamplingModeKeyword>,
        /// The power to which sampling raises each probability. Default: 1.
        pub(super) alpha: Option<Scalar>,
        /// The number of actions after which the world is resampled and the belief returns to D.
        #[serde(rename = "trialLength")]
        pub(super) trial_length: Option<f64>,
        /// The true arrays, where they differ from the agent's.
        pub(super) world: Option<WorldDocument>,
        /// A recorded run, which replaces the world.
        pub(super) log: Option<LogDocument>,
        /// Names for the factors and modalities.
        pub(super) labels: Option<LabelsDocument>,
        /// Caveats, which a figure shows.
        pub(super) notes: Option<Vec<LabelText>>,
    }

    /// The world's arrays, in the format of the agent's. Each defaults to the agent's.
    pub struct WorldDocument {
        #[serde(rename = "A")]
        pub a: Option<Vec<NestedArray>>,
        #[serde(rename = "B")]
        pub b: Option<Vec<NestedArray>>,
        #[serde(rename = "D")]
        pub d: Option<Vec<NestedArray>>,
        #[serde(rename = "A_dependencies")]
        pub a_dependencies: Option<Vec<Vec<ArrayIndex>>>,
        #[serde(rename = "B_dependencies")]
        pub b_dependencies: Option<Vec<Vec<ArrayIndex>>>,
        /// Changes of the world, in order of trial.
        pub schedule: Option<Vec<ScheduleDocument>>,
    }

    /// The arrays that the world has from a trial on. It keeps those that are omitted.
    pub struct ScheduleDocument {
        /// The first trial with these arrays, counted from 0.
        pub trial: Option<ArrayIndex>,
        #[serde(rename = "A")]
        pub a: Option<Vec<NestedArray>>,
        #[serde(rename = "B")]
        pub b: Option<Vec<NestedArray>>,
        #[serde(rename = "D")]
        pub d: Option<Vec<NestedArray>>,
    }

    /// A named number.
    pub struct ParameterDocument {
        /// Its value, unless that is overridden.
        pub value: Option<f64>,
        /// The lower end of its slider and default grid.
        pub min: Option<f64>,
        /// The upper end of its slider and default grid.
        pub max: Option<f64>,
        /// The label of its slider. Default: its name.
        pub label: Option<LabelText>,
        /// How its slider and default grid are spaced. Default: `linear`.
        #[serde(default, deserialize_with = "deserialize_keyword")]
        pub scale: Option<ParameterScale>,
    }

    /// A recorded run, and optionally what the recorded agent inferred.
    #[serde(rename_all = "camelCase")]
    pub struct LogDocument {
        /// Step × modality. `null` is no observation.
        pub outcomes: Option<Vec<Vec<Option<ArrayIndex>>>>,
        /// Step × factor: the actions that followed each step's outcomes. The last step needs none.
        pub actions: Option<Vec<Vec<ArrayIndex>>>,
        /// Step × factor × state: the posterior after each step's outcomes, pymdp's `qs`.
        pub beliefs: Option<Vec<Vec<Vec<f64>>>>,
        /// Step × factor × state: pymdp's `empirical_prior`. Exact inference starts from its first row.
        pub prior_beliefs: Option<Vec<Vec<Vec<f64>>>>,
        /// Step × policy: pymdp's `qpi`. With `planner`, it may be step × move.
        pub policy_probabilities: Option<Vec<Vec<f64>>>,
        /// The name of the agent's planner, if Freewheel does not implement it. Only beliefs are then compared.
        pub planner: Option<String>,
        /// The run as trials, in place of all the other keys.
        pub trials: Option<Vec<TrialDocument>>,
    }

    /// Names, in the order of B and of A. The lists may be shorter than those.
    pub struct LabelsDocument {
        pub factors: Option<Vec<Option<FactorLabelsDocument>>>,
        #[serde(rename = "senses")]
        pub modalities: Option<Vec<Option<ModalityLabelsDocument>>>,
    }

    /// The names of a hidden factor, its states and its actions.
    pub struct FactorLabelsDocument {
        pub name: Option<LabelText>,
        pub states: Option<Vec<LabelText>>,
        pub actions: Option<Vec<LabelText>>,
        /// [rows, columns], for a factor that is a location. Its states are in row-major order.
        pub grid: Option<Vec<ArrayIndex>>,
    }

    /// The names of a modality and its outcomes.
    pub struct ModalityLabelsDocument {
        pub name: Option<LabelText>,
        pub outcomes: Option<Vec<LabelText>>,
    }
}
