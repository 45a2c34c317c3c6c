//! Painting and resizing a map.

use super::gymnasium::truncate_source;
use super::map::{Cell, MAX_SIDE, Map};
use crate::{Error, Result};

impl Map {
    /// Sets the cells on the line between the row-major indices `from` and `to` to `letter`,
    /// skipping the start. The letter S instead moves the start to `to`. On an error the map is
    /// unchanged.
    pub fn paint(&mut self, from: usize, to: usize, letter: &str) -> Result {
        for (name, cell) in [("from", from), ("to", to)] {
            if cell >= self.cells.len() {
                return Err(Error::out_of_range(name, cell, 0, self.cells.len() - 1));
            }
        }
        let Some(kind) = letter.parse().ok().and_then(Cell::from_symbol) else {
            let received = truncate_source(letter);
            let reason = format!("must be one of {}; received {received:?}", Cell::SYMBOL_LEGEND);
            return Err(Error::new("letter", reason));
        };
        if letter.eq_ignore_ascii_case("S") {
            self.set_start(to);
            return Ok(());
        }
        for cell in self.rasterize_line(from, to) {
            if self.start != Some(cell) {
                self.cells[cell] = kind;
            }
        }
        Ok(())
    }

    /// A copy that is cropped, or padded with floor, at the bottom and right. If the start or every
    /// goal would be cropped, it moves to the nearest floor cell, or replaces another kind of cell
    /// if there is no floor.
    pub fn resized(&self, rows: usize, columns: usize) -> Result<Self> {
        for (name, length) in [("rows", rows), ("columns", columns)] {
            if !(1..=MAX_SIDE).contains(&length) {
                return Err(Error::out_of_range(name, length, 1, MAX_SIDE));
            }
        }
        let mut map =
            Self { width: columns, cells: vec![Cell::Floor; rows * columns], start: None };
        for (cell, &kind) in self.cells.iter().enumerate() {
            let (row, column) = self.coordinates(cell);
            if row < rows && column < columns {
                map.cells[row * columns + column] = kind;
                if self.start == Some(cell) {
                    map.start = Some(row * columns + column);
                }
            }
        }

        if let (Some(start), None) = (self.start, map.start) {
            map.set_start(map.find_replaceable_cell(self.coordinates(start))?);
        }
        let distance_to_bounds = |&(row, column): &(usize, usize)| {
            row.saturating_sub(rows - 1) + column.saturating_sub(columns - 1)
        };
        let goals = self.find_cells(Cell::Goal).map(|cell| self.coordinates(cell));
        let nearest_goal = goals.min_by_key(distance_to_bounds);
        if let Some(goal) = nearest_goal.filter(|_| !map.cells.contains(&Cell::Goal)) {
            let cell = map.find_replaceable_cell(goal)?;
            map.cells[cell] = Cell::Goal;
        }
        Ok(map)
    }

    fn set_start(&mut self, cell: usize) {
        self.cells[cell] = Cell::Floor;
        self.start = Some(cell);
    }

    /// The cell to overwrite, never the start: floor before walls and pits, and those before goals.
    /// Ties are broken by Manhattan distance to (`row`, `column`).
    fn find_replaceable_cell(&self, (row, column): (usize, usize)) -> Result<usize> {
        let sort_key = |&cell: &usize| {
            let (kind, (cell_row, cell_column)) = (self.cells[cell], self.coordinates(cell));
            let distance = cell_row.abs_diff(row) + cell_column.abs_diff(column);
            (kind == Cell::Goal, kind != Cell::Floor, distance)
        };
        let candidates = (0..self.cells.len()).filter(|&cell| self.start != Some(cell));
        candidates.min_by_key(sort_key).ok_or_else(|| {
            let size = format!("{}×{}", self.height(), self.width);
            let reason =
                format!("must give at least 2 cells, for the start and a goal; received {size}");
            Error::new("rows and columns", reason)
        })
    }

    /// The cells from `from` to `to` inclusive, one for each step along the longer axis.
    fn rasterize_line(&self, from: usize, to: usize) -> Vec<usize> {
        let (from_row, from_column) = self.coordinates(from);
        let (to_row, to_column) = self.coordinates(to);
        let length = from_row.abs_diff(to_row).max(from_column.abs_diff(to_column)).max(1);
        let get_cell = |step: usize| {
            let interpolate = |from, to| (from * (length - step) + to * step + length / 2) / length;
            interpolate(from_row, to_row) * self.width + interpolate(from_column, to_column)
        };
        (0..=length).map(get_cell).collect()
    }
}
