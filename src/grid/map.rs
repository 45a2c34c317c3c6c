//! A map's cells and their adjacency.

use super::direction::{DIRECTIONS, Direction};

/// The maximum number of rows, and of columns.
pub const MAX_SIDE: usize = 512;
/// The distance of a cell that a search did not reach.
pub(super) const UNREACHED: u32 = u32::MAX;

/// The kind of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// A nonterminal state.
    Floor,
    /// A move into it leaves the agent where it was.
    Wall,
    /// A terminal state, entered with `goal_reward`.
    Goal,
    /// A terminal state, entered with `pit_reward`: FrozenLake's hole.
    Pit,
}

impl Cell {
    pub(super) const SYMBOL_LEGEND: &str =
        ". or F (floor), S (start), G (goal), H (pit), X or # (wall)";

    /// Case-insensitive. `S`, the start, is a floor cell.
    pub(super) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol.to_ascii_uppercase() {
            '.' | 'F' | 'S' => Some(Self::Floor),
            'X' | '#' => Some(Self::Wall),
            'G' => Some(Self::Goal),
            'H' => Some(Self::Pit),
            _ => None,
        }
    }

    pub(super) fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => 'X',
            Self::Goal => 'G',
            Self::Pit => 'H',
        }
    }

    pub(super) fn is_terminal(self) -> bool {
        matches!(self, Self::Goal | Self::Pit)
    }
}

/// A rectangular grid of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// The number of columns.
    pub width: usize,
    /// The cells in row-major order. It is never empty.
    pub cells: Vec<Cell>,
    /// The index of the floor cell in which an episode starts.
    pub start: Option<usize>,
}

/// The result of `Map::search_from_terminals`.
pub(super) struct BackwardSearch {
    /// The cells that were reached, in breadth-first order.
    pub visit_order: Vec<usize>,
    /// The number of steps from each cell to a goal. For a cell that can reach only a pit, it is the
    /// steps to a pit plus the number of cells, which exceeds every distance to a goal.
    pub distances: Vec<u32>,
}

impl Map {
    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The (row, column) of `cell`.
    pub(super) fn coordinates(&self, cell: usize) -> (usize, usize) {
        (cell / self.width, cell % self.width)
    }

    /// The indices of the cells of `kind`, in row-major order.
    pub(super) fn find_cells(&self, kind: Cell) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] == kind)
    }

    /// The successor of `cell` in each direction: `cell` itself at a wall or the map's edge.
    pub(super) fn successors(&self, cell: usize) -> [usize; 4] {
        let column = cell % self.width;
        let try_enter = |next: usize| if self.cells[next] == Cell::Wall { cell } else { next };
        [
            if cell >= self.width { try_enter(cell - self.width) } else { cell },
            if cell + self.width < self.cells.len() { try_enter(cell + self.width) } else { cell },
            if column > 0 { try_enter(cell - 1) } else { cell },
            if column + 1 < self.width { try_enter(cell + 1) } else { cell },
        ]
    }

    /// Breadth-first search backward over floor cells, from all goals and then from all pits.
    /// `has_transition(cell, direction)` is whether `cell` can move to its neighbor in `direction`.
    pub(super) fn search_from_terminals(
        &self,
        has_transition: impl Fn(usize, Direction) -> bool,
    ) -> BackwardSearch {
        let mut visit_order = Vec::with_capacity(self.cells.len());
        let mut distances = vec![UNREACHED; self.cells.len()];
        for (source, distance) in [(Cell::Goal, 0), (Cell::Pit, self.cells.len() as u32)] {
            let mut queue_head = visit_order.len();
            for cell in self.find_cells(source) {
                distances[cell] = distance;
                visit_order.push(cell);
            }
            while let Some(&from) = visit_order.get(queue_head) {
                let successors = self.successors(from);
                for &direction in &DIRECTIONS {
                    let cell = successors[direction];
                    let is_unvisited_floor =
                        distances[cell] == UNREACHED && self.cells[cell] == Cell::Floor;
                    if is_unvisited_floor && has_transition(cell, direction.opposite()) {
                        distances[cell] = distances[from] + 1;
                        visit_order.push(cell);
                    }
                }
                queue_head += 1;
            }
        }
        BackwardSearch { visit_order, distances }
    }

    /// Joins `get_symbol(cell)` over all cells, with `/` between rows.
    pub(super) fn format_cells(&self, get_symbol: impl Fn(usize) -> char) -> String {
        let format_row =
            |row| (row * self.width..(row + 1) * self.width).map(&get_symbol).collect();
        (0..self.height()).map(format_row).collect::<Vec<String>>().join("/")
    }

    /// The map in canonical form, such as `...G/.X../S...`.
    pub fn text(&self) -> String {
        self.format_cells(
            |cell| if self.start == Some(cell) { 'S' } else { self.cells[cell].symbol() },
        )
    }
}
