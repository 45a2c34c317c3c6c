//! The class of each simulation in the registry. A submodule adds a simulation's own methods.

mod bandit;
mod car;
mod grid;
mod maze;
mod model;
mod perception;
mod slots;

use crate::error::Result;
use crate::from_python::Argument;
use crate::job::Job;
use crate::run::{Run, Simulation};
use crate::value::Value;
use freewheel::run::Timeline;
use pyo3::prelude::*;
use pyo3::types::PyDict;

freewheel::with_simulations!(define_simulation_classes);
