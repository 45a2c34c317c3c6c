//! The four directions, which are also the actions.

use std::ops::{Index, IndexMut};

/// Declared in tie-breaking order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

use Direction::{Down, Left, Right, Up};

pub const DIRECTIONS: [Direction; 4] = [Up, Down, Left, Right];

impl Direction {
    pub fn symbol(self) -> char {
        ['U', 'D', 'L', 'R'][self]
    }

    pub fn opposite(self) -> Self {
        [Down, Up, Right, Left][self]
    }

    /// The two directions in which this action can slip.
    pub fn perpendiculars(self) -> [Self; 2] {
        match self {
            Up | Down => [Left, Right],
            Left | Right => [Up, Down],
        }
    }
}

/// Indexes an array that has one item for each direction, in the order of `DIRECTIONS`.
impl<T> Index<Direction> for [T; 4] {
    type Output = T;

    fn index(&self, direction: Direction) -> &T {
        &self[direction as usize]
    }
}

impl<T> IndexMut<Direction> for [T; 4] {
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        &mut self[direction as usize]
    }
}
