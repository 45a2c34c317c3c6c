//! The terms of one cell's Bellman backup, for display.

use super::GridWorld;
use super::direction::{DIRECTIONS, Direction};
use super::map::Cell;
use super::ties::TieDetector;
use crate::{Error, Result};

observable! {
    /// One possible outcome of an action.
    pub struct Transition {
        /// The transition probability P(s′ | s, a).
        pub probability: f64,
        /// The reward R(s′) for entering the successor cell.
        pub reward: f64,
        /// The successor cell's current value V(s′).
        pub value: f64,
        /// The one-step return: `reward` + `discount` × `value`.
        pub total: f64,
    }

    /// The Bellman backup of one action in one cell.
    pub struct Backup {
        /// The transitions with nonzero probability: the intended direction first, then the slips.
        pub transitions: Vec<Transition>,
        /// The action value Q(s, a): the sum of `probability` × `total` over `transitions`.
        pub worth: f64,
        /// Whether the action is greedy, as in the cell's `ties`. This is always true of the action
        /// with the highest `worth`, and of the policy's action.
        pub best: bool,
    }
}

impl GridWorld {
    /// The backups of up, down, left and right in `cell`, a row-major index, from the current
    /// values. The list is empty for a wall, goal or pit.
    pub fn backups(&self, cell: usize) -> Result<Vec<Backup>> {
        let (environment, map) = (&self.environment, &self.environment.map);
        match map.cells.get(cell) {
            None => return Err(Error::out_of_range("cell", cell, 0, map.cells.len() - 1)),
            Some(Cell::Floor) => {}
            Some(_) => return Ok(Vec::new()),
        }
        let (values, successors) = (self.solver.values(), map.successors(cell));
        let returns = self.solver.compute_returns(&values, cell);
        let action_values = environment.compute_expectations(returns);
        let is_greedy = TieDetector::new(&self.solver, &values).find_greedy_actions(cell);
        let create_backup = |action: Direction| {
            let create_transition = |direction: Direction| Transition {
                probability: environment.probability(action, direction),
                reward: environment.reward(map.cells[successors[direction]]),
                value: values[successors[direction]],
                total: returns[direction],
            };
            let transitions =
                environment.possible_directions(action).map(create_transition).collect();
            Backup { transitions, worth: action_values[action], best: is_greedy[action] }
        };
        Ok(DIRECTIONS.map(create_backup).into())
    }
}
