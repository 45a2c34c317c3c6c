//! The deterministic greedy policy of a value function.

use super::direction::{DIRECTIONS, Direction};
use super::map::{Cell, Map};
use super::ties::{GreedyMask, TieDetector};
use super::value_iteration::ValueIteration;

pub struct GreedyPolicy {
    /// The greedy actions of each cell. Only floor cells have any.
    pub greedy_masks: Vec<GreedyMask>,
    /// The selected action of each cell. Only those of floor cells are meaningful.
    pub actions: Vec<Direction>,
}

impl GreedyPolicy {
    /// Breaks ties by the probability of moving closer to a goal, then by the order of `DIRECTIONS`.
    pub fn new(solver: &ValueIteration, values: &[f64]) -> Self {
        let (environment, map) = (&solver.environment, &solver.environment.map);
        let tie_detector = TieDetector::new(solver, values);
        let mut greedy_masks = vec![[false; 4]; values.len()];
        for cell in map.find_cells(Cell::Floor) {
            greedy_masks[cell] = tie_detector.find_greedy_actions(cell);
        }

        // Distances are measured along greedy actions only, so a greedy action can always reduce them.
        let is_possible = DIRECTIONS.map(|direction| {
            DIRECTIONS.map(|action| environment.probability(action, direction) > 0.0)
        });
        let has_transition = |cell: usize, direction: Direction| {
            let mut actions = greedy_masks[cell].iter().zip(&is_possible[direction]);
            actions.any(|(&is_greedy, &is_possible)| is_greedy && is_possible)
        };
        let distances = map.search_from_terminals(has_transition).distances;

        let mut actions = vec![Direction::Up; values.len()];
        for cell in map.find_cells(Cell::Floor) {
            let mut greedy_actions =
                DIRECTIONS.iter().copied().filter(|&action| greedy_masks[cell][action]).peekable();
            let first = greedy_actions.next().expect("a floor cell should have a greedy action");
            actions[cell] = if greedy_actions.peek().is_none() {
                first
            } else {
                let is_closer =
                    map.successors(cell).map(|next| f64::from(distances[next] < distances[cell]));
                let progress = environment.compute_expectations(is_closer);
                greedy_actions.fold(first, |best, action| {
                    if progress[action] > progress[best] { action } else { best }
                })
            };
        }
        Self { greedy_masks, actions }
    }

    /// `map` as text, with each floor cell replaced by the symbol of its action.
    pub fn to_text(&self, map: &Map) -> String {
        map.format_cells(|cell| match map.cells[cell] {
            Cell::Floor => self.actions[cell].symbol(),
            kind => kind.symbol(),
        })
    }
}
