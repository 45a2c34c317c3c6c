//! An environment's Bellman updates, precomputed for fast in-place sweeps.

use super::SweepOrder;
use super::direction::{DIRECTIONS, Direction};
use super::environment::Environment;
use super::map::{BackwardSearch, Cell, UNREACHED};
use std::ops::Range;

/// The index of the neighborhood that has floor on all four sides.
const OPEN_NEIGHBORHOOD: u8 = 0;
/// At or below this value of 1 − (self-loop weight), dividing by it would be ill-conditioned.
const MIN_EXIT_WEIGHT: f64 = 1e-9;

/// The kind of cell in each direction. The map's edge counts as a wall.
type Neighborhood = [Cell; 4];

/// A floor cell. Nodes are indexed in sweep order.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// The index of the node in each direction, or this node's own if that cell is not floor.
    neighbors: [u32; 4],
    /// An index into `SweepKernel::action_values`.
    neighborhood_index: u8,
}

/// An action value Q(s, a), as an affine function of the four neighbors' values.
#[derive(Clone, Copy, Debug, Default)]
struct AffineActionValue {
    weights: [f64; 4],
    expected_reward: f64,
}

impl AffineActionValue {
    fn new(
        environment: &Environment,
        discount: f64,
        neighborhood: Neighborhood,
        action: Direction,
    ) -> Self {
        let mut action_value = Self::default();
        for direction in environment.possible_directions(action) {
            let probability = environment.probability(action, direction);
            action_value.expected_reward +=
                probability * environment.reward(neighborhood[direction]);
            if !neighborhood[direction].is_terminal() {
                action_value.weights[direction] = probability * discount;
            }
        }
        action_value
    }

    /// Solves V = other terms + `self_weight`·V for V, which would otherwise take many sweeps.
    /// The self-loops are the moves into walls.
    fn eliminate_self_loops(self, neighborhood: Neighborhood) -> Self {
        let is_blocked = |direction: Direction| neighborhood[direction] == Cell::Wall;
        let blocked = DIRECTIONS.into_iter().filter(|&direction| is_blocked(direction));
        let self_weight: f64 = blocked.map(|direction| self.weights[direction]).sum();
        let exit_weight = 1.0 - self_weight;
        if exit_weight <= MIN_EXIT_WEIGHT {
            return self;
        }
        Self {
            weights: DIRECTIONS.map(|direction| {
                if is_blocked(direction) { 0.0 } else { self.weights[direction] / exit_weight }
            }),
            expected_reward: self.expected_reward / exit_weight,
        }
    }

    #[inline(always)]
    fn evaluate(&self, [up, down, left, right]: [f64; 4]) -> f64 {
        let [up_weight, down_weight, left_weight, right_weight] = self.weights;
        (up_weight * up + down_weight * down)
            + (left_weight * left + right_weight * right)
            + self.expected_reward
    }
}

#[derive(Debug)]
pub struct SweepKernel {
    /// The map index of each node. Nodes that can reach a terminal cell come first.
    pub floor_cells: Vec<usize>,
    /// The number of nodes that can reach a terminal cell.
    pub connected_count: usize,
    nodes: Vec<Node>,
    /// The four action values of each distinct neighborhood in the map.
    action_values: Vec<[AffineActionValue; 4]>,
}

impl SweepKernel {
    pub fn new(environment: &Environment, discount: f64, order: SweepOrder) -> Self {
        let map = &environment.map;
        let BackwardSearch { visit_order, distances } = map.search_from_terminals(|_, _| true);
        let mut floor_cells: Vec<usize> = match order {
            SweepOrder::Fastest => {
                visit_order.into_iter().filter(|&cell| map.cells[cell] == Cell::Floor).collect()
            }
            SweepOrder::Rows => {
                map.find_cells(Cell::Floor).filter(|&cell| distances[cell] != UNREACHED).collect()
            }
        };
        let connected_count = floor_cells.len();
        floor_cells
            .extend(map.find_cells(Cell::Floor).filter(|&cell| distances[cell] == UNREACHED));

        let mut node_indices = vec![0; map.cells.len()];
        for (index, &cell) in floor_cells.iter().enumerate() {
            node_indices[cell] = index as u32;
        }
        let mut interner = NeighborhoodInterner::new();
        let create_node = |&cell: &usize| {
            let mut neighborhood = [Cell::Wall; 4];
            let mut neighbors = [node_indices[cell]; 4];
            for (direction, &next) in map.successors(cell).iter().enumerate() {
                if next != cell {
                    neighborhood[direction] = map.cells[next];
                }
                if neighborhood[direction] == Cell::Floor {
                    neighbors[direction] = node_indices[next];
                }
            }
            Node { neighbors, neighborhood_index: interner.intern(neighborhood) }
        };
        let nodes = floor_cells.iter().map(create_node).collect();

        let create_action_values = |neighborhood| {
            DIRECTIONS.map(|action| {
                let value = AffineActionValue::new(environment, discount, neighborhood, action);
                match order {
                    SweepOrder::Fastest => value.eliminate_self_loops(neighborhood),
                    SweepOrder::Rows => value,
                }
            })
        };
        let action_values = interner.neighborhoods.into_iter().map(create_action_values).collect();
        Self { floor_cells, connected_count, nodes, action_values }
    }

    /// Updates the `values` of the nodes in `range` in place. Returns the largest absolute change.
    pub fn update_values(&self, values: &mut [f64], range: Range<usize>) -> f64 {
        // In an open neighborhood the actions' weights are rotations of each other, which saves
        // multiplications.
        let AffineActionValue { weights: [forward_weight, _, side_weight, _], expected_reward } =
            self.action_values[usize::from(OPEN_NEIGHBORHOOD)][Direction::Up];
        let mut residual = 0.0;
        for (index, node) in range.clone().zip(&self.nodes[range]) {
            let [up, down, left, right] = node.neighbors;
            let (up, down) = (values[up as usize], values[down as usize]);
            let (left, right) = (values[left as usize], values[right as usize]);
            let value = if node.neighborhood_index == OPEN_NEIGHBORHOOD {
                let vertical = forward_weight * fast_max(up, down) + side_weight * (left + right);
                let horizontal = forward_weight * fast_max(left, right) + side_weight * (up + down);
                expected_reward + fast_max(vertical, horizontal)
            } else {
                let actions = &self.action_values[usize::from(node.neighborhood_index)];
                let inputs = [up, down, left, right];
                let vertical = fast_max(actions[0].evaluate(inputs), actions[1].evaluate(inputs));
                let horizontal = fast_max(actions[2].evaluate(inputs), actions[3].evaluate(inputs));
                fast_max(vertical, horizontal)
            };
            residual = fast_max(residual, (value - values[index]).abs());
            values[index] = value;
        }
        residual
    }
}

/// Assigns consecutive indices to distinct neighborhoods. There are at most 4⁴, so each fits a `u8`.
struct NeighborhoodInterner {
    neighborhoods: Vec<Neighborhood>,
    indices: [[[[Option<u8>; 4]; 4]; 4]; 4],
}

impl NeighborhoodInterner {
    fn new() -> Self {
        let mut interner = Self { neighborhoods: Vec::new(), indices: Default::default() };
        let open_index = interner.intern([Cell::Floor; 4]);
        debug_assert_eq!(open_index, OPEN_NEIGHBORHOOD);
        interner
    }

    fn intern(&mut self, neighborhood: Neighborhood) -> u8 {
        let [up, down, left, right] = neighborhood;
        let index = &mut self.indices[up as usize][down as usize][left as usize][right as usize];
        *index.get_or_insert_with(|| {
            self.neighborhoods.push(neighborhood);
            (self.neighborhoods.len() - 1) as u8
        })
    }
}

/// `f64::max` without its NaN handling, which compiles to a function call in wasm.
#[inline(always)]
pub fn fast_max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
