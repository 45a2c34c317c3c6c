use crate::settings::{Change, Field, Settings, find_field};
use crate::{Result, Simulation};
use serde::{Deserializer, Serialize};

/// A new value for one setting of `S`.
pub type Setting<S> = <<S as Simulation>::Settings as Settings>::Change;

/// An event that a run records at a step. It serializes as its value, without the field's name.
#[derive(Clone, Serialize)]
#[serde(untagged, bound = "")]
pub enum Action<S: Simulation> {
    /// One of the simulation's declared inputs.
    Input(S::Input),
    /// A change to a live setting, effective from that step on.
    Setting(Setting<S>),
}

impl<S: Simulation> Action<S> {
    /// The simulation's inputs, then its live settings.
    pub fn fields() -> impl Iterator<Item = &'static Field> + Clone {
        let live_settings = Setting::<S>::FIELDS.iter().filter(|field| field.schema.is_live);
        S::Input::FIELDS.iter().chain(live_settings)
    }

    /// Looks up one of [`fields`](Self::fields) by its camelCase `name`.
    pub fn find_field(name: &str) -> Result<&'static Field> {
        find_field(name, "an input", S::Input::FIELDS, Setting::<S>::FIELDS)
    }

    /// Deserializes `value` for `field`, which is one of [`fields`](Self::fields).
    pub fn deserialize_field<'de>(field: &Field, value: impl Deserializer<'de>) -> Result<Self> {
        if S::Input::FIELDS.contains(field) {
            Change::deserialize_field(field, value).map(Self::Input)
        } else {
            Change::deserialize_field(field, value).map(Self::Setting)
        }
    }

    /// The input or setting that this action assigns.
    pub fn field(&self) -> &'static Field {
        match self {
            Self::Input(input) => input.field(),
            Self::Setting(change) => change.field(),
        }
    }

    /// Validates and normalizes the value. A setting that is not live is rejected.
    pub(super) fn validate(&mut self) -> Result {
        match self {
            Self::Input(input) => Change::validate(input),
            Self::Setting(change) if change.field().schema.is_live => Change::validate(change),
            // The look-up fails with an error that lists the valid inputs.
            Self::Setting(change) => Self::find_field(&change.field().name()).map(drop),
        }
    }
}
