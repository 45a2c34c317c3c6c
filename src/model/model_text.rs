//! A model's JSON, with a cache of what has been parsed and validated from it.

use super::ParameterValues;
use super::file::parse_template;
use super::template::ModelTemplate;
use super::validated_model::{Overrides, ValidatedModel};
use crate::Result;
use crate::inference::discrete::DiscreteAgent;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Enough for a run, its rival and the model's own values.
const CACHE_CAPACITY: usize = 4;

struct Shared {
    text: String,
    template: OnceLock<Result<Arc<ModelTemplate>>>,
    /// The instances that were used last, the most recent first.
    instances: Mutex<VecDeque<Arc<ValidatedModel>>>,
}

/// A model's JSON. It is parsed once, when it is first needed, and clones share the result.
#[derive(Clone)]
pub struct ModelText(Arc<Shared>);

impl ModelText {
    pub(crate) fn get_template(&self) -> Result<&Arc<ModelTemplate>> {
        let template = self.0.template.get_or_init(|| parse_template(self.as_str()).map(Arc::new));
        template.as_ref().map_err(Clone::clone)
    }

    /// The validated model under `overrides`.
    pub(crate) fn get_instance(&self, overrides: Overrides) -> Result<Arc<ValidatedModel>> {
        let mut instances = self.0.instances.lock().unwrap_or_else(PoisonError::into_inner);
        let index = instances.iter().position(|instance| instance.overrides == overrides);
        let instance = match index.and_then(|index| instances.remove(index)) {
            Some(instance) => instance,
            None => Arc::new(ValidatedModel::new(Arc::clone(self.get_template()?), overrides)?),
        };
        instances.push_front(Arc::clone(&instance));
        instances.truncate(CACHE_CAPACITY);
        Ok(instance)
    }

    /// The validated model with no overrides.
    pub(crate) fn get_default_instance(&self) -> Result<Arc<ValidatedModel>> {
        self.get_instance(Overrides::from_values(self.get_template()?.get_default_values()))
    }

    /// Validates the whole model, with its world or log, at the parameters' own values.
    pub fn validate(&self) -> Result {
        self.get_default_instance().map(drop)
    }

    /// Creates the model's agent. `parameters` override the model's values.
    pub fn create_agent(&self, parameters: &ParameterValues) -> Result<DiscreteAgent> {
        let template = self.get_template()?;
        template.create_agent("parameters", &template.resolve_values(parameters)?)
    }

    /// The original JSON text.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }
}

impl<T: Into<String>> From<T> for ModelText {
    fn from(text: T) -> Self {
        Self(Arc::new(Shared {
            text: text.into(),
            template: OnceLock::new(),
            instances: Mutex::default(),
        }))
    }
}

impl PartialEq for ModelText {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.as_str() == other.as_str()
    }
}

impl fmt::Debug for ModelText {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl Serialize for ModelText {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for ModelText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

impl crate::settings::Validate for ModelText {}
