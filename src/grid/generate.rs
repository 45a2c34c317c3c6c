//! Random maze generation.

use super::map::{Cell, MAX_SIDE, Map};
use crate::settings::{Validate, ValueSchema};
use crate::{Error, Result, random};
use rand::RngExt;
use rand::seq::SliceRandom;

/// The probability of opening a passage to a node that was already visited, which creates a cycle.
const CYCLE_PROBABILITY: f64 = 0.1;

impl Map {
    /// A square maze with the start at the bottom left and the goal at the top right. An even `side`
    /// is rounded down to an odd one.
    pub fn maze(side: usize, seed: u64) -> Result<Self> {
        if !(3..=MAX_SIDE).contains(&side) {
            return Err(Error::out_of_range("side", side, 3, MAX_SIDE));
        }
        let width = if side.is_multiple_of(2) { side - 1 } else { side };
        let start = width * (width - 1);
        let mut rng = random::create_generator(seed.validated(&ValueSchema::SEED, "seed")?);
        let mut cells = vec![Cell::Wall; width * width];

        // Randomized depth-first search. Nodes are the cells at even rows and columns.
        let mut stack = vec![(start, start)];
        while let Some((parent, node)) = stack.pop() {
            let passage = parent.midpoint(node);
            if cells[node] == Cell::Floor {
                if rng.random_bool(CYCLE_PROBABILITY) {
                    cells[passage] = Cell::Floor;
                }
                continue;
            }
            cells[passage] = Cell::Floor;
            cells[node] = Cell::Floor;
            let (row, column) = (node / width, node % width);
            let mut neighbors = [
                (row > 0).then(|| node - 2 * width),
                (row + 1 < width).then(|| node + 2 * width),
                (column > 0).then(|| node - 2),
                (column + 1 < width).then(|| node + 2),
            ];
            neighbors.shuffle(&mut rng);
            let unvisited =
                neighbors.into_iter().flatten().filter(|&next| cells[next] == Cell::Wall);
            stack.extend(unvisited.map(|next| (node, next)));
        }
        cells[width - 1] = Cell::Goal;
        Ok(Self { width, cells, start: Some(start) })
    }
}
