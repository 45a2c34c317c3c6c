//! Small, deterministic simulations of active inference.
//!
//! A [`Run`] is a simulation's settings, its seed and its timed inputs. Every state is replayed
//! from those, so any run can be rewound, edited and shared.
//!
//! ```
//! use freewheel::Run;
//! use freewheel::car::{CarInput, CarSettings, MountainCar};
//!
//! let mut car = Run::<MountainCar>::new(CarSettings { horizon: 40, ..Default::default() })?;
//! car.step(30)?;
//! assert!((car.observe().position - 0.5).abs() < 0.01);
//!
//! car.act(CarInput::Position(-1.0))?;
//! car.step(40)?;
//! assert!((car.observe().position - 0.5).abs() < 0.01);
//! # Ok::<(), freewheel::Error>(())
//! ```

#[macro_use]
pub mod settings;
#[macro_use]
mod simulation;
#[macro_use]
mod registry;

#[cfg(feature = "binding")]
pub mod binding;
mod error;
pub mod inference;
mod job;
mod random;
pub mod run;
mod table;
#[cfg(feature = "typescript")]
pub mod typescript;
#[cfg(feature = "js")]
mod wasm;

pub mod bandit;
pub mod car;
pub mod experiment;
pub mod grid;
pub mod guess;
pub mod lane;
pub mod maze;
pub mod model;
pub mod perception;
pub mod slots;
pub mod springs;

pub use error::{Error, Result};
pub use job::{FinalReportJob, Job, ReadyJob};
/// The version of `ndarray` that a discrete model's arrays use.
pub use ndarray;
pub use run::Run;
pub use simulation::{FieldVisitor, RunKind, Series, Simulation};

/// Runs the manual's Rust examples as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
