use super::{Argument, GridWorld, Result, Value};
use crate::detach::query_core;
use freewheel::binding::{read_index, read_map, read_map_text, read_seed, read_text};
use freewheel::grid::{FrozenLake, Map};
use pyo3::prelude::*;

#[pymethods]
impl GridWorld {
    /// The map, slip and rewards of a `gym.make(…)` call in `source`, or None if it has no such call.
    #[staticmethod]
    fn parse_frozen_lake(py: Python, source: Argument) -> Result<Value> {
        let source = read_map_text(&source)?;
        query_core(py, || FrozenLake::parse(&source))
    }

    /// Parses a typed or pasted `map`, and returns it in canonical form, such as `...G/.X../S...`.
    #[staticmethod]
    fn clean(map: Argument) -> Result<String> {
        Ok(read_map(&map)?.text())
    }

    /// `map` with `letter` on the line between the row-major indices `from_` and `to`.
    #[staticmethod]
    fn paint(
        py: Python,
        map: Argument,
        from_: Argument,
        to: Argument,
        letter: Argument,
    ) -> Result<Value> {
        let (mut map, letter) = (read_map(&map)?, read_text("letter", &letter)?);
        let (from, to) = (read_index("from_", &from_)?, read_index("to", &to)?);
        query_core(py, || map.paint(from, to, &letter).map(|()| map.text()))
    }

    /// `map` cropped or padded at the bottom and right.
    #[staticmethod]
    fn resize(py: Python, map: Argument, rows: Argument, columns: Argument) -> Result<Value> {
        let (rows, columns) = (read_index("rows", &rows)?, read_index("columns", &columns)?);
        let map = read_map(&map)?;
        query_core(py, || Ok(map.resized(rows, columns)?.text()))
    }

    /// A random square maze. An even `side` is rounded down to an odd one. The default `seed` is 1.
    #[staticmethod]
    #[pyo3(signature = (side, seed = None))]
    fn maze(py: Python, side: Argument, seed: Option<Argument>) -> Result<Value> {
        let side = read_index("side", &side)?;
        let seed = seed.map_or(Ok(1), |seed| read_seed("seed", &seed))?;
        query_core(py, || Ok(Map::maze(side, seed)?.text()))
    }

    /// The greedy actions of every cell, and one rollout of the policy from the start.
    fn routes(&self, py: Python) -> Result<Value> {
        self.0.timeline.query(py, |timeline| timeline.state().routes())
    }

    /// The Bellman backups of up, down, left and right in `cell`, a row-major index.
    fn backups(&self, py: Python, cell: Argument) -> Result<Value> {
        let cell = read_index("cell", &cell)?;
        self.0.timeline.try_query(py, |timeline| timeline.state().backups(cell))
    }
}
