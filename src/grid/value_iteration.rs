//! In-place value iteration on a known environment, and its stopping rules.

use super::environment::Environment;
use super::sweep::SweepKernel;
use super::{GridSettings, SweepOrder};
use std::sync::Arc;

const MAX_SWEEPS: usize = 200_000;
/// The maximum number of single-cell updates, summed over all sweeps.
const MAX_CELL_UPDATES: usize = 2_000_000_000;

observable! {
    /// Why value iteration stopped.
    #[derive(Copy, Eq)]
    pub enum StopReason {
        /// No value changed by `tolerance` or more in the last sweep.
        Converged,
        /// `discount` is 1, `stepReward` is negative, and a floor cell cannot reach a goal or pit,
        /// so its value diverges. The other cells have converged, unless the sweep limit came first.
        SealedOff,
        /// `discount` is 1, `stepReward` is positive, and a policy exists that never terminates, so
        /// the values diverge.
        EndlessReward,
        /// The values had not converged after 200,000 sweeps or 2 billion cell updates.
        TooSlow,
    }
}

#[derive(Clone, Debug)]
pub struct ValueIteration {
    pub environment: Arc<Environment>,
    pub discount: f64,
    tolerance: f64,
    kernel: Arc<SweepKernel>,
    /// The value of every floor cell before the first sweep.
    pub initial_value: f64,
    /// The values of the floor cells, in sweep order.
    pub floor_values: Vec<f64>,
    /// Why the values diverge, if they do. This is known before the first sweep.
    divergence: Option<StopReason>,
    sweep_count: usize,
    /// The largest absolute change of a value in the last sweep.
    pub residual: f64,
    pub stop_reason: Option<StopReason>,
}

impl ValueIteration {
    pub fn new(environment: Arc<Environment>, settings: &GridSettings) -> Self {
        let GridSettings { discount, tolerance, order, .. } = *settings;
        let kernel = SweepKernel::new(&environment, discount, order);
        let (step_reward, floor_count) = (environment.step_reward, kernel.floor_cells.len());
        let divergence = if discount < 1.0 {
            None
        } else if step_reward > 0.0 && environment.has_nonterminating_policy() {
            Some(StopReason::EndlessReward)
        } else {
            (step_reward < 0.0 && kernel.connected_count < floor_count)
                .then_some(StopReason::SealedOff)
        };
        // Pessimistic initialization, at about the return of never terminating. Values that start
        // too high fall by only `step_reward` per sweep; values that start too low rise to a
        // path's return as soon as the sweep reaches them.
        let initial_value = if order == SweepOrder::Fastest && step_reward < 0.0 {
            step_reward * (1.0 / (1.0 - discount)).min(4.0 * floor_count as f64)
        } else {
            0.0
        };
        Self {
            environment,
            discount,
            tolerance,
            kernel: Arc::new(kernel),
            initial_value,
            floor_values: vec![initial_value; floor_count],
            divergence,
            sweep_count: 0,
            residual: 0.0,
            stop_reason: None,
        }
    }

    pub fn run_sweep(&mut self) {
        let (connected_count, floor_count) = (self.kernel.connected_count, self.floor_values.len());
        let values = &mut self.floor_values;
        let connected_residual = self.kernel.update_values(values, 0..connected_count);
        let disconnected_residual = self.kernel.update_values(values, connected_count..floor_count);
        self.residual = connected_residual.max(disconnected_residual);
        self.sweep_count += 1;
        let map = &self.environment.map;
        let should_stop = match self.divergence {
            Some(StopReason::SealedOff) => connected_residual < self.tolerance,
            // Enough sweeps for a figure to show the values diverging.
            Some(_) => self.sweep_count >= map.width + map.height(),
            None => self.residual < self.tolerance,
        };
        if should_stop {
            self.stop_reason = self.divergence.or(Some(StopReason::Converged));
        } else if self.sweep_count >= MAX_SWEEPS.min(MAX_CELL_UPDATES / floor_count.max(1)) {
            self.stop_reason = self.divergence.or(Some(StopReason::TooSlow));
        }
    }

    pub fn has_converged(&self) -> bool {
        self.stop_reason == Some(StopReason::Converged)
    }

    /// The first floor cell that cannot reach a terminal cell.
    pub fn first_disconnected_cell(&self) -> Option<usize> {
        self.kernel.floor_cells.get(self.kernel.connected_count).copied()
    }

    /// The value of every cell, in row-major order.
    pub fn values(&self) -> Vec<f64> {
        let mut values = vec![0.0; self.environment.map.cells.len()];
        for (&cell, &value) in self.kernel.floor_cells.iter().zip(&self.floor_values) {
            values[cell] = value;
        }
        values
    }

    /// The one-step return R(s′) + discount·V(s′) for the successor of `cell` in each direction.
    pub fn compute_returns(&self, values: &[f64], cell: usize) -> [f64; 4] {
        let Environment { map, .. } = &*self.environment;
        let compute_return =
            |next: usize| self.environment.reward(map.cells[next]) + self.discount * values[next];
        let [up, down, left, right] = map.successors(cell);
        [compute_return(up), compute_return(down), compute_return(left), compute_return(right)]
    }
}
