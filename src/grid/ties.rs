//! The greedy actions of a cell: those whose action values equal the maximum within tolerance.

use super::direction::{DIRECTIONS, Direction};
use super::sweep::fast_max;
use super::symmetry::Symmetry;
use super::value_iteration::ValueIteration;

/// The relative tolerance within which action values tie.
const TIE_TOLERANCE: f64 = 1e-9;
/// The relative tolerance for actions that a symmetry of the map exchanges. It is looser because
/// the order of an in-place sweep breaks the symmetry slightly.
const SYMMETRIC_TIE_TOLERANCE: f64 = 1e-4;
/// A terminal reward's effect on a value is significant above this multiple of the error bound.
const ERROR_BOUND_FACTOR: f64 = 10.0;

/// For each action, whether it is greedy.
pub type GreedyMask = [bool; 4];

/// Far from every terminal cell, all true values equal the return of never terminating. Values
/// that were initialized elsewhere converge to it unevenly, so their differences there are noise.
#[derive(Clone, Copy)]
struct FarField {
    /// `step_reward` / (1 − `discount`).
    nonterminating_return: f64,
    /// A cell is in the far field if its value is within this of `nonterminating_return`.
    value_margin: f64,
    /// The absolute tolerance for ties in the far field.
    tie_tolerance: f64,
}

impl FarField {
    fn new(solver: &ValueIteration) -> Option<Self> {
        if !solver.has_converged() || solver.discount == 1.0 {
            return None;
        }
        let horizon = 1.0 / (1.0 - solver.discount);
        let nonterminating_return = solver.environment.step_reward * horizon;
        let initial_error = (solver.initial_value - nonterminating_return).abs();
        let value_margin = (ERROR_BOUND_FACTOR * solver.residual * horizon).min(initial_error);
        let tie_tolerance = 2.0 * solver.residual;
        (value_margin > 0.0).then_some(Self { nonterminating_return, value_margin, tie_tolerance })
    }

    fn contains(&self, value: f64) -> bool {
        (value - self.nonterminating_return).abs() < self.value_margin
    }
}

/// Finds the greedy actions of any cell with respect to one value function.
pub struct TieDetector<'a> {
    solver: &'a ValueIteration,
    values: &'a [f64],
    symmetries: Vec<Symmetry>,
    far_field: Option<FarField>,
}

impl<'a> TieDetector<'a> {
    pub fn new(solver: &'a ValueIteration, values: &'a [f64]) -> Self {
        let map = &solver.environment.map;
        let symmetries = if solver.has_converged() { Symmetry::find_all(map) } else { Vec::new() };
        Self { solver, values, symmetries, far_field: FarField::new(solver) }
    }

    pub fn find_greedy_actions(&self, cell: usize) -> GreedyMask {
        let environment = &self.solver.environment;
        let [up, down, left, right] =
            environment.compute_expectations(self.solver.compute_returns(self.values, cell));
        let max_value = fast_max(fast_max(up, down), fast_max(left, right));
        let gaps = [max_value - up, max_value - down, max_value - left, max_value - right];

        let mut tolerance = TIE_TOLERANCE * max_value.abs();
        if let Some(far_field) = self.far_field.filter(|field| field.contains(max_value)) {
            tolerance = fast_max(tolerance, far_field.tie_tolerance);
        }
        let mut is_greedy = gaps.map(|gap| gap <= tolerance);

        let is_near_tie = |action: Direction| {
            !is_greedy[action] && gaps[action] <= SYMMETRIC_TIE_TOLERANCE * max_value.abs()
        };
        if !self.symmetries.is_empty() && DIRECTIONS.into_iter().any(is_near_tie) {
            let near_ties = DIRECTIONS.map(is_near_tie);
            let fixes_cell =
                |symmetry: &&Symmetry| symmetry.transform_cell(&environment.map, cell) == cell;
            for symmetry in self.symmetries.iter().filter(fixes_cell) {
                for action in DIRECTIONS {
                    is_greedy[action] |=
                        near_ties[action] && is_greedy[symmetry.transform_direction(action)];
                }
            }
        }
        is_greedy
    }
}
