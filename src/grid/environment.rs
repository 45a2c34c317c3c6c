//! The Markov decision process: a map, its transition probabilities and its rewards.

use super::GridSettings;
use super::direction::{DIRECTIONS, Direction};
use super::map::{Cell, Map};
use crate::Result;
use crate::random::{self, SeededRng};

/// A state is the index of a cell in `map`, and an action is a `Direction`.
#[derive(Debug)]
pub struct Environment {
    pub map: Map,
    pub slip: f64,
    pub step_reward: f64,
    goal_reward: f64,
    pit_reward: f64,
}

impl Environment {
    pub fn new(settings: &GridSettings) -> Result<Self> {
        let GridSettings { slip, step_reward, goal_reward, pit_reward, .. } = *settings;
        Ok(Self { map: Map::parse(&settings.map)?, slip, step_reward, goal_reward, pit_reward })
    }

    /// The reward for entering a cell. A move into a wall re-enters the floor cell that it left.
    pub fn reward(&self, entered: Cell) -> f64 {
        match entered {
            Cell::Floor | Cell::Wall => self.step_reward,
            Cell::Goal => self.goal_reward,
            Cell::Pit => self.pit_reward,
        }
    }

    /// The probability that `action` moves the agent in `direction`.
    pub fn probability(&self, action: Direction, direction: Direction) -> f64 {
        if direction == action {
            1.0 - self.slip
        } else if direction == action.opposite() {
            0.0
        } else {
            self.slip / 2.0
        }
    }

    /// The directions with nonzero probability under `action`, the intended one first.
    pub fn possible_directions(&self, action: Direction) -> impl Iterator<Item = Direction> {
        let [first_slip, second_slip] = action.perpendiculars();
        let directions = [action, first_slip, second_slip].into_iter();
        directions.filter(move |&direction| self.probability(action, direction) > 0.0)
    }

    /// For each action, the expectation of a quantity that is given for each direction.
    pub fn compute_expectations(&self, [up, down, left, right]: [f64; 4]) -> [f64; 4] {
        let (forward_weight, side_weight) = (1.0 - self.slip, self.slip / 2.0);
        let horizontal_slips = side_weight * (left + right);
        let vertical_slips = side_weight * (up + down);
        [
            forward_weight * up + horizontal_slips,
            forward_weight * down + horizontal_slips,
            forward_weight * left + vertical_slips,
            forward_weight * right + vertical_slips,
        ]
    }

    /// Samples the cell that taking `action` in `cell` leads to.
    pub fn sample_successor(&self, cell: usize, action: Direction, rng: &mut SeededRng) -> usize {
        let probabilities = DIRECTIONS.map(|direction| self.probability(action, direction));
        self.map.successors(cell)[random::sample_index(rng, &probabilities)]
    }

    /// Whether, from some floor cell, some policy terminates with probability 0.
    pub fn has_nonterminating_policy(&self) -> bool {
        // Least fixed point: a cell may terminate if every action can lead to a cell that may.
        let mut may_terminate: Vec<bool> =
            self.map.cells.iter().map(|cell| cell.is_terminal()).collect();
        let mut worklist: Vec<usize> = self.map.find_cells(Cell::Floor).collect();
        while let Some(cell) = worklist.pop() {
            let successors = self.map.successors(cell);
            let can_lead_to_termination = |action| {
                self.possible_directions(action)
                    .any(|direction| may_terminate[successors[direction]])
            };
            if !may_terminate[cell] && DIRECTIONS.into_iter().all(can_lead_to_termination) {
                may_terminate[cell] = true;
                worklist.extend(successors);
            }
        }
        self.map.find_cells(Cell::Floor).any(|cell| !may_terminate[cell])
    }
}
