//! The settings and inputs of a [`DiscreteWorld`](super::DiscreteWorld).

use super::edits::parse_edits;
use super::file::MAX_BYTES;
use super::template::create_override_error;
use super::validated_model::{Overrides, ValidatedModel};
use super::{ModelText, ParameterValues};
use crate::Error;
use crate::Result;
use crate::inference::discrete::{
    DiscreteAgent, MAX_ACTIONS, MAX_ARRAYS, MAX_DEPTH, MAX_OUTCOMES, MAX_WEIGHT, Options,
};
use crate::settings::{Control, ValueSchema};
use std::sync::Arc;

/// The maximum length of the settings `parameters`, `agentParameters` and `edits`.
const MAX_OVERRIDE_LENGTH: usize = 100_000;

/// A lamp that the agent can observe and switch. C prefers it on.
const DEFAULT_MODEL_JSON: &str = concat!(
    r#"{"A":[[[0.9,0.1],[0.1,0.9]]],"B":[[[[1,0],[1,0]],[[0,1],[0,1]]]],"C":[[0,3]],"labels":{"#,
    r#""factors":[{"name":"lamp","states":["off","on"],"actions":["switch off","switch on"]}],"#,
    r#""senses":[{"name":"sight","outcomes":["dark","light"]}]}}"#
);

choice! {
    /// Who chooses the moves.
    pub enum ModelAgent {
        /// The model's agent.
        Active = "active",
        /// The reader, by the input `move`. A step without one repeats the last, or takes the first move that is allowed.
        Manual = "manual",
    }
}

choice! {
    /// An override of one of the model's boolean options.
    pub enum FlagOverride {
        /// As the model has it.
        Model = "model",
        /// On.
        On = "on",
        /// Off.
        Off = "off",
    }
}

impl FlagOverride {
    fn to_option(self) -> Option<bool> {
        (self != Self::Model).then_some(self == Self::On)
    }
}

settings! {
    /// A model, and overrides of its options.
    pub struct ModelSettings {
        /// The arrays and options, with pymdp's names.
        model: ModelText = DEFAULT_MODEL_JSON.into(), ValueSchema::long_text("a model, as an object or as JSON", MAX_BYTES),
            Control::new("Model");
        /// Who chooses the moves.
        agent: ModelAgent = ModelAgent::Active, ModelAgent::SCHEMA.live(), Control::new("Who chooses");
        /// How many moves a policy has; 0 leaves the model's own.
        depth: usize = 0, integer!(0, MAX_DEPTH).live(),
            Control::new("Moves planned").slider(1.0, 6.0, 1.0);
        /// How sharply it prefers the better policies; 0 leaves the model's own.
        precision: f64 = 0.0, number!(0, MAX_WEIGHT).live(),
            Control::new("Precision").slider(0.1, 100.0, 0.0).ends("careless", "decisive");
        /// Whether information gain counts in a policy's score.
        curiosity: FlagOverride = FlagOverride::Model, FlagOverride::SCHEMA.live(), Control::new("Curiosity");
        /// Whether novelty counts in a policy's score.
        novelty: FlagOverride = FlagOverride::Model, FlagOverride::SCHEMA.live(), Control::new("Novelty");
        /// Entries of C to replace at every planned step: a sense, an outcome and a log-preference, then any more such threes.
        preferences: Vec<f64> = Vec::new(),
            list!(number!(-MAX_WEIGHT, MAX_WEIGHT), 0, 768).live(), Control::new("Preferences");
        /// Values for the model's parameters, as in `win=3 forgettingRate=0.2`.
        parameters: String = String::new(), ValueSchema::long_text("names with numbers", MAX_OVERRIDE_LENGTH),
            Control::new("Parameters");
        /// Values for parameters that only the agent takes, while the world keeps those of `parameters`.
        agent_parameters: String = String::new(), ValueSchema::long_text("names with numbers", MAX_OVERRIDE_LENGTH),
            Control::new("Agent’s parameters");
        /// New entries of A, B, C or D, as in `A[0][1][0]=0.7`; the rest of a probability's column is rescaled.
        edits: String = String::new(), ValueSchema::long_text("entries with numbers", MAX_OVERRIDE_LENGTH),
            Control::new("Edits");
    }
}

inputs! {
    /// The inputs of a running model.
    pub enum ModelInput {
        /// The action of each factor for the coming step, whoever would have chosen.
        Move(Vec<usize>) = "move", list!(integer!(0, MAX_ACTIONS - 1), 1, MAX_ARRAYS);
        /// The outcome of each sense at this step, in place of what came; −1 is nothing.
        Outcomes(Vec<i32>) = "outcomes", list!(integer!(-1, MAX_OUTCOMES - 1), 1, MAX_ARRAYS);
    }
}

/// Converts the value of an `outcomes` input, in which −1 is no observation.
pub fn decode_outcomes(outcomes: &[i32]) -> Vec<Option<usize>> {
    outcomes.iter().map(|&outcome| outcome.try_into().ok()).collect()
}

/// Makes a model's error relative to the settings.
fn add_setting_path(error: Error) -> Error {
    if error.field() == "model" { error } else { error.with_parent("model") }
}

impl ModelSettings {
    /// The model under `parameters`, `agentParameters` and `edits`.
    pub(crate) fn get_validated_model(&self) -> Result<Arc<ValidatedModel>> {
        let template = self.model.get_template().map_err(add_setting_path)?;
        let world_values = template.resolve_values(&self.parameters.parse()?)?;
        let mut overrides = Overrides::from_values(world_values);
        ParameterValues::parse("agentParameters", &self.agent_parameters)?.apply(
            "agentParameters",
            &template.parameters,
            &mut overrides.agent_values,
        )?;
        overrides.edits = parse_edits(&self.edits)?;
        let validate_defaults = || self.model.validate().map_err(add_setting_path);
        // An edit needs arrays of valid shapes.
        if !overrides.edits.is_empty() {
            validate_defaults()?;
        }
        self.model.get_instance(overrides).or_else(|error| {
            validate_defaults()?;
            let settings = [
                ("agentParameters", &self.agent_parameters),
                ("parameters", &self.parameters),
                ("edits", &self.edits),
            ];
            Err(match settings.into_iter().find(|(_, text)| !text.is_empty()) {
                Some((field, text)) if error.field() != "edits" => {
                    create_override_error(field, text, &error)
                }
                _ => error,
            })
        })
    }

    /// Creates the model's agent with the overrides applied, before any observation.
    pub(super) fn create_agent(&self) -> Result<DiscreteAgent> {
        let mut agent = self.get_validated_model()?.agent.clone();
        let defaults = *agent.options();
        agent.set_options(Options {
            depth: if self.depth == 0 { defaults.depth } else { self.depth },
            precision: if self.precision == 0.0 { defaults.precision } else { self.precision },
            curiosity: self.curiosity.to_option().unwrap_or(defaults.curiosity),
            novelty: self.novelty.to_option().or(defaults.novelty),
            ..defaults
        })?;
        let is_index = |number: f64| number >= 0.0 && libm::trunc(number) == number;
        for entry in self.preferences.chunks(3) {
            let (modality, outcome, preference) = match *entry {
                [modality, outcome, preference] if is_index(modality) && is_index(outcome) => {
                    (modality, outcome, preference)
                }
                _ => {
                    return Err(Error::new(
                        "preferences",
                        format!(
                            "must be triples of a modality index, an outcome index and a log-preference; received {entry:?}"
                        ),
                    ));
                }
            };
            agent.set_preference(modality as usize, outcome as usize, preference)?;
        }
        Ok(agent)
    }
}
