//! The reflections and rotations under which a map is invariant. Actions that one of them exchanges
//! have equal values.

use super::direction::Direction::{self, Down, Left, Right, Up};
use super::map::Map;

/// An element of the square's symmetry group. The transpose is applied before the flips.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    /// The symmetries of `map`, except the identity. The start counts as floor.
    pub fn find_all(map: &Map) -> Vec<Self> {
        let mut symmetries = Vec::new();
        for transpose in [false, true] {
            for flip_rows in [false, true] {
                for flip_columns in [false, true] {
                    let candidate = Self { transpose, flip_rows, flip_columns };
                    if (transpose || flip_rows || flip_columns) && candidate.preserves(map) {
                        symmetries.push(candidate);
                    }
                }
            }
        }
        symmetries
    }

    fn preserves(self, map: &Map) -> bool {
        let is_shape_preserved = !self.transpose || map.width == map.height();
        is_shape_preserved
            && (0..map.cells.len())
                .all(|cell| map.cells[cell] == map.cells[self.transform_cell(map, cell)])
    }

    pub fn transform_cell(self, map: &Map, cell: usize) -> usize {
        let (row, column) = map.coordinates(cell);
        let (row, column) = if self.transpose { (column, row) } else { (row, column) };
        let row = if self.flip_rows { map.height() - 1 - row } else { row };
        let column = if self.flip_columns { map.width - 1 - column } else { column };
        row * map.width + column
    }

    pub fn transform_direction(self, direction: Direction) -> Direction {
        let direction = if self.transpose { [Left, Right, Up, Down][direction] } else { direction };
        let is_flipped =
            if matches!(direction, Up | Down) { self.flip_rows } else { self.flip_columns };
        if is_flipped { direction.opposite() } else { direction }
    }
}
