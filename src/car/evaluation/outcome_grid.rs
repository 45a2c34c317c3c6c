//! Classifies the episode at each combination of horizon and engine limit.

use super::rollout::{Rollout, RolloutResult};
use crate::car::agent::PathCache;
use crate::car::settings::{ENGINE_SLIDER_RANGE, HORIZON_SLIDER_RANGE};
use crate::car::{CarSettings, MountainCar};
use crate::{Job, Series};

const GRID_SIZE: usize = 40;
/// The grid is refined progressively: in each round, one episode fills a block of this width.
const BLOCK_WIDTHS: [usize; 4] = [8, 4, 2, 1];

observable! {
    /// A 40 × 40 grid of outcomes. Each cell is the run of the current settings with no inputs, at
    /// that horizon and engine limit, classified as by `verdict()`.
    pub struct OutcomeGrid {
        /// The horizon of each column.
        pub horizons: Series,
        /// The engine limit of each row.
        pub engine_limits: Series,
        /// Row by row: 0 never reached the camp; 1 reached it and did not stay; 2 parked and stayed;
        /// 3 reached it, did not stay, and is `atRest` elsewhere; 4 left the map or broke down. A
        /// cell that has not been run yet shows its block's result, or −1.
        pub cells: Series,
        /// How many episodes have been run.
        pub episodes: usize,
    }
}

/// Returns the value of [`OutcomeGrid::cells`] for a complete `rollout`.
fn get_cell_code(rollout: &Rollout) -> f64 {
    match rollout.result() {
        RolloutResult::NeverReached => 0.0,
        RolloutResult::Parked(_) => 2.0,
        RolloutResult::OutOfBounds | RolloutResult::Overflowed => 4.0,
        _ if rollout.ends_at_rest() => 3.0,
        _ => 1.0,
    }
}

/// A square of cells. Its episode is that of its first row and column.
#[derive(Clone, Copy)]
struct Block {
    row: usize,
    column: usize,
    width: usize,
}

/// Computes an [`OutcomeGrid`], widest blocks first.
pub struct OutcomeGridJob {
    car: MountainCar,
    blocks: Vec<Block>,
    grid: OutcomeGrid,
    rollout: Option<Rollout>,
    /// One for each row, whose episodes differ only in the horizon.
    path_caches: Vec<PathCache>,
}

/// Returns evenly spaced values from `low` to `high`, rounded to the slider's ticks.
fn create_axis([low, high]: [f64; 2], ticks_per_unit: f64) -> Series {
    let interpolate = |index| low + (high - low) * index as f64 / (GRID_SIZE - 1) as f64;
    Series(
        (0..GRID_SIZE)
            .map(|index| libm::round(interpolate(index) * ticks_per_unit) / ticks_per_unit)
            .collect(),
    )
}

impl MountainCar {
    /// The outcome grid for this car's other settings.
    pub fn compute_outcome_grid(&self) -> OutcomeGridJob {
        let find_widest_block = |cell: usize| {
            let row = cell / GRID_SIZE;
            let column = cell % GRID_SIZE;
            let is_aligned =
                |&width: &usize| row.is_multiple_of(width) && column.is_multiple_of(width);
            BLOCK_WIDTHS.into_iter().find(is_aligned).map(|width| Block { row, column, width })
        };
        let mut blocks: Vec<Block> =
            (0..GRID_SIZE * GRID_SIZE).filter_map(find_widest_block).collect();
        // Longer horizons come first, since their searches determine those of shorter ones.
        blocks.sort_by_key(|block| std::cmp::Reverse((block.width, block.column)));
        let grid = OutcomeGrid {
            horizons: create_axis(HORIZON_SLIDER_RANGE, 1.0),
            engine_limits: create_axis(ENGINE_SLIDER_RANGE, 1000.0),
            cells: Series(vec![-1.0; GRID_SIZE * GRID_SIZE]),
            episodes: 0,
        };
        let path_caches = (0..GRID_SIZE).map(|_| PathCache::default()).collect();
        OutcomeGridJob { car: self.clone(), blocks, grid, rollout: None, path_caches }
    }
}

impl Job for OutcomeGridJob {
    type Report = OutcomeGrid;

    fn work(&mut self) -> bool {
        let Some(&Block { row, column, width }) = self.blocks.get(self.grid.episodes) else {
            return true;
        };
        let rollout = self.rollout.get_or_insert_with(|| {
            let settings = CarSettings {
                horizon: self.grid.horizons[column] as usize,
                engine_limit: self.grid.engine_limits[row],
                ..self.car.settings.clone()
            };
            let path_cache = Some(self.path_caches[row].clone());
            Rollout::new(MountainCar::with_terrain(
                self.car.terrain().clone(),
                settings,
                path_cache,
            ))
        });
        if rollout.work() {
            let code = get_cell_code(rollout);
            for row in row..row + width {
                self.grid.cells.0[row * GRID_SIZE + column..][..width].fill(code);
            }
            self.grid.episodes += 1;
            self.rollout = None;
        }
        self.grid.episodes == self.blocks.len()
    }

    fn report(&self) -> OutcomeGrid {
        self.grid.clone()
    }
}
