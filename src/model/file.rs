//! Converts a model's JSON to the types that inference uses.

use super::array_key::ArrayKey;
use super::converter::Converter;
use super::document::{
    FactorLabelsDocument, LabelsDocument, LogDocument, ModalityLabelsDocument, ModelDocument,
    WorldDocument,
};
use super::log::Log;
use super::parameters::{Parameter, convert_parameters};
use super::parse::parse_document;
use super::template::{ModelTemplate, WorldTemplate};
use super::trial_log::{convert_outcome_rows, convert_trials};
use super::values::{ArrayIndex, LabelText};
use crate::inference::discrete::{Arrays, FactorLabels, Labels, ModalityLabels, Model, Options};
use crate::{Error, Result};
use std::sync::Arc;

/// The maximum size of a model's JSON, in bytes.
pub const MAX_BYTES: usize = 200_000_000;
/// The maximum number of actions in a trial, and of steps in a model's log.
pub const MAX_STEPS: usize = 100_000;
/// The maximum number of entries in `world.schedule`.
pub const MAX_SCHEDULE_LENGTH: usize = 1000;

/// The contents of a model's JSON, with expressions evaluated at the parameters' own values. Its
/// parts have the right types, but are not yet validated against one another.
#[derive(Clone, Debug, Default)]
pub struct ModelFile {
    /// The agent's model.
    pub model: Model,
    /// How the agent plans, selects actions and learns.
    pub options: Options,
    /// The true A, B and D before any scheduled change, with their dependencies. An empty list
    /// defaults to the agent's.
    pub world: Model,
    /// The number of actions after which the world is resampled.
    pub trial_length: Option<usize>,
    /// A recorded run, which replaces the world.
    pub log: Option<Log>,
    /// Caveats, which a figure shows.
    pub notes: Vec<String>,
}

impl ModelFile {
    /// Parses a model. An error's field is the path of the invalid value.
    pub fn from_json(text: &str) -> Result<Self> {
        let template = parse_template(text)?;
        let values = template.get_default_values();
        let world = template.worlds[0].evaluate(&values)?;
        let ModelTemplate { mut model, mut options, bindings, trial_length, log, notes, .. } =
            template;
        bindings.apply(&values, &mut model, &mut options)?;
        Ok(Self { model, options, world, trial_length, log: log.map(Arc::unwrap_or_clone), notes })
    }
}

pub(super) fn validate_size(field: &str, text: &str) -> Result {
    if text.len() > MAX_BYTES {
        let reason = format!(
            "must be at most 200 MB of JSON; received {} bytes. Use smaller arrays",
            text.len()
        );
        return Err(Error::new(field, reason));
    }
    Ok(())
}

pub(super) fn parse_template(text: &str) -> Result<ModelTemplate> {
    validate_size("model", text)?;
    let mut document: ModelDocument = parse_document("model", text)?;
    let mut parameters = convert_parameters(document.parameters.take().unwrap_or_default())?;
    let trial_length = convert_length("trialLength", document.trial_length, MAX_STEPS)?;
    let mut converter = Converter::new(&parameters);
    let options = converter.convert_options(&mut document, trial_length)?;
    if document.policies.as_ref().is_some_and(Vec::is_empty) {
        return Err(Error::new("policies", "must have at least one policy, or be omitted"));
    }
    let model = Model {
        arrays: Arrays {
            c: converter.convert_arrays(ArrayKey::C, document.c)?,
            ..converter.convert_dynamics([Some(document.a), Some(document.b), document.d])?
        },
        a_dependencies: convert_index_lists(document.a_dependencies),
        b_dependencies: convert_index_lists(document.b_dependencies),
        joint_actions: convert_index_lists(document.moves),
        policies: map_list(document.policies, |policy| convert_index_lists(Some(policy))),
        e: converter
            .bindings
            .bind_policy_weights(document.e.unwrap_or_default(), &converter.names)?,
        h: converter.convert_arrays(ArrayKey::H, document.h)?,
        p_a: converter.convert_counts(ArrayKey::CountsA, document.p_a)?,
        p_b: converter.convert_counts(ArrayKey::CountsB, document.p_b)?,
        p_d: converter.convert_counts(ArrayKey::CountsD, document.p_d)?,
        labels: convert_labels(document.labels.unwrap_or_default())?,
    };
    let bindings = converter.bindings;
    for (index, parameter) in parameters.iter_mut().enumerate() {
        parameter.affects_agent = bindings.uses_parameter(index);
    }
    Ok(ModelTemplate {
        model,
        options,
        bindings,
        worlds: convert_worlds(document.world.unwrap_or_default(), &parameters, trial_length)
            .map_err(|error| error.with_parent("world"))?,
        trial_length,
        log: document.log.map(convert_log).transpose()?.map(Arc::new),
        notes: convert_texts(document.notes),
        parameters,
    })
}

/// The initial world, then each scheduled change. An error's field is relative to `world`.
fn convert_worlds(
    world: WorldDocument,
    parameters: &[Parameter],
    trial_length: Option<usize>,
) -> Result<Vec<WorldTemplate>> {
    let convert_world = |first_trial, dynamics| {
        let mut converter = Converter::new(parameters);
        let model = converter.convert_dynamics(dynamics)?.into();
        Ok(WorldTemplate { first_trial, model, bindings: converter.bindings })
    };
    let mut initial: WorldTemplate = convert_world(0, [world.a, world.b, world.d])?;
    initial.model.a_dependencies = convert_index_lists(world.a_dependencies);
    initial.model.b_dependencies = convert_index_lists(world.b_dependencies);
    let schedule = world.schedule.unwrap_or_default();
    if !schedule.is_empty() && trial_length.is_none() {
        return Err(Error::new("schedule", "needs trialLength, the number of moves in a trial"));
    }
    if schedule.len() > MAX_SCHEDULE_LENGTH {
        let reason =
            format!("must have at most {MAX_SCHEDULE_LENGTH} items, not {}", schedule.len());
        return Err(Error::new("schedule", reason));
    }
    let mut worlds = vec![initial];
    for (index, change) in schedule.into_iter().enumerate() {
        let min_trial = if index == 0 { 0 } else { worlds[index].first_trial.saturating_add(1) };
        let world = match change.trial {
            Some(ArrayIndex(trial)) if trial >= min_trial => {
                convert_world(trial, [change.a, change.b, change.d])
            }
            Some(ArrayIndex(trial)) => Err(Error::new(
                "trial",
                format!(
                    "must be later than the previous item's, so at least {min_trial}, not {trial}"
                ),
            )),
            None => Err(Error::new("trial", "is missing; give a trial, counted from 0")),
        };
        worlds.push(world.map_err(|error| error.with_parent(&format!("schedule[{index}]")))?);
    }
    Ok(worlds)
}

/// Maps the items of a list that is empty if omitted.
fn map_list<T, U>(list: Option<Vec<T>>, convert: impl FnMut(T) -> U) -> Vec<U> {
    list.unwrap_or_default().into_iter().map(convert).collect()
}

pub(super) fn convert_index_lists(lists: Option<Vec<Vec<ArrayIndex>>>) -> Vec<Vec<usize>> {
    map_list(lists, |list| list.iter().map(|index| index.0).collect())
}

fn convert_texts(texts: Option<Vec<LabelText>>) -> Vec<String> {
    map_list(texts, |text| text.0)
}

pub(super) fn convert_length(field: &str, value: Option<f64>, max: usize) -> Result<Option<usize>> {
    let convert = |value: f64| match ArrayIndex::try_from(value) {
        Ok(ArrayIndex(length)) if (1..=max).contains(&length) => Ok(length),
        _ => Err(Error::new(field, format!("must be a whole number from 1 to {max}, not {value}"))),
    };
    value.map(convert).transpose()
}

fn convert_labels(labels: LabelsDocument) -> Result<Labels> {
    let convert_factor = |(index, factor): (usize, Option<FactorLabelsDocument>)| {
        let FactorLabelsDocument { name, states, actions, grid } = factor.unwrap_or_default();
        let grid = match grid.as_deref() {
            None => None,
            Some([rows, columns]) => Some([rows.0, columns.0]),
            Some(list) => {
                let reason = format!("must be [rows, columns], not a list of {}", list.len());
                return Err(Error::new(format!("labels.factors[{index}].grid"), reason));
            }
        };
        let [states, actions] = [states, actions].map(convert_texts);
        Ok(FactorLabels { name: name.unwrap_or_default().0, states, actions, grid })
    };
    let convert_modality = |modality: Option<ModalityLabelsDocument>| {
        let ModalityLabelsDocument { name, outcomes } = modality.unwrap_or_default();
        ModalityLabels { name: name.unwrap_or_default().0, outcomes: convert_texts(outcomes) }
    };
    let factors = labels.factors.unwrap_or_default().into_iter().enumerate();
    Ok(Labels {
        factors: factors.map(convert_factor).collect::<Result<_>>()?,
        modalities: map_list(labels.modalities, convert_modality),
    })
}

fn convert_log(log: LogDocument) -> Result<Log> {
    let converted = Log {
        outcomes: convert_outcome_rows(log.outcomes),
        actions: convert_index_lists(log.actions),
        beliefs: log.beliefs,
        prior_beliefs: log.prior_beliefs,
        policy_probabilities: log.policy_probabilities,
        planner: log.planner.filter(|name| !name.is_empty()),
        ..Log::default()
    };
    match log.trials {
        None => Ok(converted),
        Some(trials) if converted == Log::default() => {
            Log::from_trials(convert_trials(trials)).map_err(|error| error.with_parent("log"))
        }
        Some(_) => Err(Error::new("log.trials", "replaces the log's other keys; remove those")),
    }
}
