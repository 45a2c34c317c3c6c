//! A breadth-first search of all that a body could do, by a model of its dynamics.
//!
//! Each step tries full force either way, and none. The plane of position and velocity is cut into
//! cells, and only the first state to enter a cell is followed. States are kept exactly, so every
//! way that it finds is real; but it can miss a way that only just works.
//! [`Search::with_speed_envelope`] recovers most of those.

use super::dynamics::{Dynamics, Ground};
use super::gaussian::State;

/// The forces that are tried, as shares of the limit.
const PUSHES: [i8; 3] = [-1, 1, 0];
/// How often a state that has not left its cell is pushed on. A weak force needs several steps.
const MOST_REPEATS: u8 = 20;
/// A state is dropped once it is further outside the range than this share of the range.
const OVERHANG: f64 = 0.25;

/// The number of [`SpeedEnvelope`] bins in each column of cells.
const BINS_PER_COLUMN: usize = 2;
/// The least increase that extends a [`SpeedEnvelope`]. It ends the approach to a limit cycle.
const MIN_SPEED_GAIN: f64 = 1e-6;

/// How the plane of states is cut up. A state outside it counts as in the nearest cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cells {
    /// The lowest and the highest position.
    pub range: [f64; 2],
    /// The highest speed, either way.
    pub speed: f64,
    /// The number of cells by position.
    pub columns: usize,
    /// The number of cells by velocity.
    pub rows: usize,
}

impl Cells {
    /// The same plane, with each cell cut into `factor` × `factor`.
    pub fn finer(self, factor: usize) -> Self {
        Self { columns: self.columns * factor, rows: self.rows * factor, ..self }
    }

    /// A function from a state to the number of its cell, if it is near enough to have one.
    fn numbering(self) -> impl Fn(State) -> Option<usize> {
        let [low, high] = self.range;
        let overhang = OVERHANG * (high - low);
        let per_position = self.columns as f64 / (high - low);
        let per_velocity = self.rows as f64 / (2.0 * self.speed);
        move |state| {
            let column = (((state.x - low) * per_position) as usize).min(self.columns - 1);
            let row = (((state.y + self.speed) * per_velocity) as usize).min(self.rows - 1);
            let is_near = state.x >= low - overhang && state.x <= high + overhang;
            is_near.then_some(column * self.rows + row)
        }
    }
}

/// The highest speed reached in each direction, for each bin of positions.
///
/// The first state to enter a cell is seldom its fastest. Pruning the others loses a little energy
/// on each pass, so an oscillation that gains less than that stops growing too early. A state that
/// extends this envelope is therefore kept, even if its cell has been entered.
#[derive(Clone, Debug)]
struct SpeedEnvelope {
    min_position: f64,
    bins_per_unit: f64,
    /// Leftward, then rightward.
    max_speeds: Vec<[f64; 2]>,
}

impl SpeedEnvelope {
    fn new(cells: Cells) -> Self {
        let [low, high] = cells.range;
        let bin_count = BINS_PER_COLUMN * cells.columns;
        Self {
            min_position: low,
            bins_per_unit: bin_count as f64 / (high - low),
            max_speeds: vec![[0.0; 2]; bin_count],
        }
    }

    /// Records `state`, and returns whether it extends the envelope.
    #[inline]
    fn extend_to(&mut self, state: State) -> bool {
        let bin = ((state.x - self.min_position) * self.bins_per_unit) as usize;
        let bin = bin.min(self.max_speeds.len() - 1);
        let max_speed = &mut self.max_speeds[bin][usize::from(state.y > 0.0)];
        let is_faster = state.y.abs() > *max_speed + MIN_SPEED_GAIN;
        if is_faster {
            *max_speed = state.y.abs();
        }
        is_faster
    }
}

/// A sequence of forces from the start. [`Search::forces`] spells it out.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    /// All but the last step, as an index into the search's ways.
    before: u32,
    push: i8,
}

/// The last step of a way.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// The position that the step started from.
    pub from: f64,
    /// The state that it ended in.
    pub state: State,
    /// The whole way.
    pub way: Way,
}

/// A state that is still to be followed.
#[derive(Clone, Copy, Debug)]
struct Node {
    state: State,
    cell: Option<usize>,
    /// An index into the search's ways.
    way: u32,
    /// For how many steps it has stayed in its cell.
    repeats: u8,
}

/// A search that goes one step deeper at a time, so that its caller can watch, pause or stop it.
#[derive(Clone, Debug)]
pub struct Search {
    cells: Cells,
    entered: Vec<bool>,
    envelope: Option<SpeedEnvelope>,
    /// The way to each state that was kept. The first stands for the start, and has no step.
    ways: Vec<Way>,
    frontier: Vec<Node>,
    depth: usize,
}

impl Search {
    /// A search at depth 0.
    pub fn new(cells: Cells, start: State) -> Self {
        let cell = cells.numbering()(start);
        let mut entered = vec![false; cells.columns * cells.rows];
        if let Some(cell) = cell {
            entered[cell] = true;
        }
        Self {
            cells,
            entered,
            envelope: None,
            ways: vec![Way { before: 0, push: 0 }],
            frontier: vec![Node { state: start, cell, way: 0, repeats: 0 }],
            depth: 0,
        }
    }

    /// Also follows each state that is the fastest so far at its position, in its direction. That
    /// finds most of the marginal paths that cells lose, and expands about 20% more states.
    pub fn with_speed_envelope(self) -> Self {
        Self { envelope: Some(SpeedEnvelope::new(self.cells)), ..self }
    }

    /// The number of steps searched.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The states that were reached at this depth, and kept.
    pub fn frontier(&self) -> impl Iterator<Item = State> {
        self.frontier.iter().map(|node| node.state)
    }

    /// For each state of the frontier, the number of the state that it came from. The start is 0,
    /// and the others count on in the order that they were kept.
    pub fn parents(&self) -> impl Iterator<Item = usize> {
        self.frontier.iter().map(|node| self.ways[node.way as usize].before as usize)
    }

    /// Whether going deeper would reach nothing new.
    pub fn is_exhausted(&self) -> bool {
        self.frontier.is_empty()
    }

    /// Searches one step further. `see` is shown every new state, whether or not it is kept.
    pub fn deepen(&mut self, dynamics: &Dynamics<impl Ground>, mut see: impl FnMut(Arrival)) {
        let cell_of = self.cells.numbering();
        let mut next = Vec::with_capacity(2 * self.frontier.len());
        for node in &self.frontier {
            let drift = dynamics.drift(node.state);
            let last_push = [self.ways[node.way as usize].push];
            let pushes = if node.repeats > 0 { &last_push[..] } else { &PUSHES };
            for &push in pushes {
                let state = dynamics.pushed(drift, f64::from(push) * dynamics.limit);
                let Some(cell) = cell_of(state) else { continue };
                let way = Way { before: node.way, push };
                see(Arrival { from: node.state.x, state, way });
                let is_fastest =
                    self.envelope.as_mut().is_some_and(|envelope| envelope.extend_to(state));
                let repeats = if is_fastest || !self.entered[cell] {
                    0
                } else if node.cell == Some(cell) && node.repeats < MOST_REPEATS {
                    node.repeats + 1
                } else {
                    continue;
                };
                self.entered[cell] = true;
                next.push(Node { state, cell: Some(cell), way: self.ways.len() as u32, repeats });
                self.ways.push(way);
            }
        }
        self.frontier = next;
        self.depth += 1;
    }

    /// The forces of a way that this search has shown, first to last.
    pub fn forces<G>(&self, dynamics: &Dynamics<G>, way: Way) -> Vec<f64> {
        let earlier = |way: &Way| (way.before > 0).then(|| self.ways[way.before as usize]);
        let backwards = std::iter::successors(Some(way), earlier);
        let mut forces: Vec<f64> =
            backwards.map(|way| f64::from(way.push) * dynamics.limit).collect();
        forces.reverse();
        forces
    }
}
