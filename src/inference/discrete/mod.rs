//! Active inference over discrete states, for any model given as A, B, C and D arrays.
//!
//! The conventions are pymdp's. The belief is over joint states, so it is exact.
//!
//! ```
//! use freewheel::inference::discrete::{Arrays, DiscreteAgent, Options};
//! use freewheel::ndarray::array;
//!
//! // A fully observed lamp. Action 0 switches it off and action 1 on, which C prefers.
//! let arrays = Arrays {
//!     a: vec![array![[1.0, 0.0], [0.0, 1.0]].into_dyn()],
//!     b: vec![array![[[1.0, 0.0], [1.0, 0.0]], [[0.0, 1.0], [0.0, 1.0]]].into_dyn()],
//!     c: vec![array![0.0, 3.0].into_dyn()],
//!     d: vec![array![0.5, 0.5].into_dyn()],
//! };
//! let mut agent = DiscreteAgent::new(arrays, Options::default())?;
//! agent.observe(&[0])?;
//! assert!(agent.plan().probability[1] > 0.99);
//! # Ok::<(), freewheel::Error>(())
//! ```

mod agent;
mod axes;
mod compiled_model;
mod conditional_table;
mod dense_matrix;
mod induction;
mod labels;
mod learning;
mod limits;
mod model;
mod options;
mod planning;
mod policies;
mod policy_prior;
mod policy_set;
mod selection;
mod shapes;
mod smoothing;
mod sparse;
mod structure;
mod subsystem;
mod validate;

pub use agent::{DirichletCounts, DiscreteAgent};
pub use labels::{FactorLabels, Labels, ModalityLabels};
pub use limits::*;
pub use model::{Arrays, Model, Sizes, ravel_index, unravel_index};
pub use options::{Induction, Options};
pub use planning::{PlanTree, PlanTreeNode};
pub use policies::Policies;
pub use selection::{SamplingMode, Selection, TieBreaking};

pub(crate) use compiled_model::CompiledModel;
pub(crate) use conditional_table::ConditionalTable;
pub(crate) use selection::argmax;
