//! Converts the arrays and options of a model's JSON, and collects their expressions.

use super::array_key::ArrayKey;
use super::bindings::{Bindings, OptionAccessor};
use super::document::{ActionSelection, ModelDocument, SamplingModeKeyword};
use super::file::convert_length;
use super::parameters::{Parameter, get_names};
use super::values::{NestedArray, Scalar};
use crate::inference::discrete::{Arrays, Induction, MAX_DEPTH, Options, SamplingMode, Selection};
use crate::{Error, Result};
use ndarray::ArrayD;

/// Converts the parts of one model or world that may have expressions.
pub struct Converter<'a> {
    pub names: Vec<&'a str>,
    pub bindings: Bindings,
}

impl<'a> Converter<'a> {
    pub fn new(parameters: &'a [Parameter]) -> Self {
        Self { names: get_names(parameters), bindings: Bindings::default() }
    }

    pub fn convert_arrays(
        &mut self,
        key: ArrayKey,
        arrays: Option<Vec<NestedArray>>,
    ) -> Result<Vec<ArrayD<f64>>> {
        let arrays = arrays.unwrap_or_default().into_iter().enumerate();
        arrays
            .map(|(index, array)| self.bindings.bind_array(key, index, array, &self.names))
            .collect()
    }

    pub fn convert_counts(
        &mut self,
        key: ArrayKey,
        counts: Option<Vec<Option<NestedArray>>>,
    ) -> Result<Vec<Option<ArrayD<f64>>>> {
        let convert = |(index, array): (usize, Option<NestedArray>)| {
            array.map(|array| self.bindings.bind_array(key, index, array, &self.names)).transpose()
        };
        counts.unwrap_or_default().into_iter().enumerate().map(convert).collect()
    }

    /// Converts A, B and D.
    pub fn convert_dynamics(&mut self, [a, b, d]: [Option<Vec<NestedArray>>; 3]) -> Result<Arrays> {
        Ok(Arrays {
            a: self.convert_arrays(ArrayKey::A, a)?,
            b: self.convert_arrays(ArrayKey::B, b)?,
            c: Vec::new(),
            d: self.convert_arrays(ArrayKey::D, d)?,
        })
    }

    pub fn convert_options(
        &mut self,
        document: &mut ModelDocument,
        trial_length: Option<usize>,
    ) -> Result<Options> {
        let mut options = convert_discrete_options(document, trial_length)?;
        let get_rate =
            |array: &str, is_enabled, rate: &mut Option<Scalar>, has_counts: bool| match is_enabled
            {
                Some(true) if !has_counts => {
                    Err(Error::new(format!("learn_{array}"), format!("needs the counts p{array}")))
                }
                Some(false) => Ok(Some(Scalar::Number(0.0))),
                _ => Ok(rate.take()),
            };
        let ModelDocument { a_learning_rate, b_learning_rate, d_learning_rate, .. } = document;
        let a_rate = get_rate("A", document.learn_a, a_learning_rate, document.p_a.is_some())?;
        let b_rate = get_rate("B", document.learn_b, b_learning_rate, document.p_b.is_some())?;
        let d_rate = get_rate("D", document.learn_d, d_learning_rate, document.p_d.is_some())?;
        let real_options: [(_, _, OptionAccessor); _] = [
            ("precision", document.precision.take(), |options| &mut options.precision),
            ("alpha", document.alpha.take(), |options| &mut options.selection.alpha),
            ("lr_pA", a_rate, |options| &mut options.a_learning_rate),
            ("lr_pB", b_rate, |options| &mut options.b_learning_rate),
            ("lr_pD", d_rate, |options| &mut options.d_learning_rate),
            ("forgetting", document.forgetting.take(), |options| &mut options.forgetting),
            ("inductive_threshold", document.inductive_threshold.take(), |options| {
                &mut options.induction.threshold
            }),
            ("inductive_epsilon", document.inductive_epsilon.take(), |options| {
                &mut options.induction.epsilon
            }),
        ];
        for option in real_options {
            self.bindings.bind_option(&mut options, option, &self.names)?;
        }
        Ok(options)
    }
}

/// Converts the options that cannot be expressions. The others take their defaults.
fn convert_discrete_options(
    document: &ModelDocument,
    trial_length: Option<usize>,
) -> Result<Options> {
    let has_fixed_horizon = document.fixed_horizon == Some(true);
    if has_fixed_horizon && trial_length.is_none() {
        return Err(Error::new(
            "fixedHorizon",
            "needs trialLength, the number of moves in a trial",
        ));
    }
    let defaults = Options::default();
    Ok(Options {
        depth: convert_length("depth", document.depth, MAX_DEPTH)?.unwrap_or(defaults.depth),
        curiosity: document.curiosity.unwrap_or(defaults.curiosity),
        novelty: document.novelty,
        joint_information: document.joint_information.unwrap_or(defaults.joint_information),
        fixed_horizon: trial_length.filter(|_| has_fixed_horizon),
        sophisticated: document.sophisticated.unwrap_or(defaults.sophisticated),
        induction: Induction {
            depth: document.inductive_depth.map_or(defaults.induction.depth, |depth| depth.0),
            ..defaults.induction
        },
        selection: Selection {
            deterministic: document.action_selection == Some(ActionSelection::Deterministic),
            tie_breaking: document.tie_breaking.unwrap_or_default(),
            sampling_mode: match document.sampling_mode {
                Some(SamplingModeKeyword::Full) => SamplingMode::Policies,
                Some(SamplingModeKeyword::Marginal) => SamplingMode::Factors,
                None => SamplingMode::Moves,
            },
            ..defaults.selection
        },
        ..defaults
    })
}
