//! A grid world solved by value iteration. One step is one sweep.

mod backup;
mod direction;
mod edit;
mod environment;
mod generate;
mod gymnasium;
mod map;
mod parse;
mod policy;
mod policy_rollout;
mod python_call;
mod python_literal;
mod settings;
mod sweep;
mod symmetry;
mod ties;
mod value_iteration;

pub use backup::{Backup, Transition};
pub use gymnasium::FrozenLake;
pub use map::{Cell, MAX_SIDE, Map};
pub use policy_rollout::{PolicyReport, RolloutOutcome};
pub use settings::{GridSettings, SweepOrder};
pub use value_iteration::StopReason;

use crate::settings::NoInput;
use crate::{Result, RunKind, Series, Simulation};
use environment::Environment;
use policy::GreedyPolicy;
use std::sync::Arc;
use value_iteration::ValueIteration;

/// The approximate work between two checks of the deadline.
const CELL_UPDATES_PER_BATCH: usize = 8192;

observable! {
    /// The value function and its greedy policy after the sweeps so far.
    pub struct GridObservation {
        /// The number of columns.
        pub width: usize,
        /// The value V(s) of each cell, in row-major order; 0 for walls, goals and pits.
        pub values: Series,
        /// The greedy policy as text, with `/` between rows: U, D, L or R for each floor cell, the
        /// start included, and G, H or X for the other cells.
        pub policy: String,
        /// Whether `ending` is `converged`: no value changed by `tolerance` or more in the last sweep.
        pub converged: bool,
        /// The largest absolute change of a value in the last sweep; 0 before the first.
        pub change: f64,
        /// Why value iteration stopped, once it has.
        pub ending: Option<StopReason>,
        /// The row-major index of the first floor cell that cannot reach a goal or pit, if any.
        pub sealed: Option<usize>,
    }
}

/// A grid environment and the state of value iteration on it.
#[derive(Clone, Debug)]
pub struct GridWorld {
    environment: Arc<Environment>,
    solver: ValueIteration,
    seed: u64,
}

impl Simulation for GridWorld {
    type Settings = GridSettings;
    type Input = NoInput;
    type Observation = GridObservation;

    const NAME: &str = "GridWorld";
    const COLUMNS: &[&str] = &["change"];
    const KIND: RunKind = RunKind::Solver;

    fn new(settings: GridSettings) -> Result<Self> {
        let environment = Arc::new(Environment::new(&settings)?);
        let solver = ValueIteration::new(Arc::clone(&environment), &settings);
        Ok(Self { environment, solver, seed: settings.seed })
    }

    fn step(&mut self) {
        self.solver.run_sweep();
    }

    fn act(&mut self, input: NoInput) {
        match input {}
    }

    fn update_settings(&mut self, _: GridSettings) {}

    observe!(self, {
        Self::Observation {
            width: self.environment.map.width,
            policy: GreedyPolicy::new(&self.solver, &self.solver.values())
                .to_text(&self.environment.map),
            values: Series(self.solver.values()),
            converged: self.solver.has_converged(),
            change: self.solver.residual,
            ending: self.solver.stop_reason,
            sealed: self.solver.first_disconnected_cell(),
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        row.push(self.solver.residual);
    }

    fn is_finished(&self) -> bool {
        self.solver.stop_reason.is_some()
    }

    fn steps_per_batch(&self) -> u32 {
        1 + (CELL_UPDATES_PER_BATCH / self.environment.map.cells.len()) as u32
    }

    fn estimated_size(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.solver.floor_values[..])
    }
}
