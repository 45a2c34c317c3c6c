//! Shares search results between agents whose tasks differ only in the horizon.

use super::path_search::{GoalTarget, PathSearchResult};
use crate::inference::gaussian::State;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

/// The bits of the start's position and velocity, and the subdivision of the grid.
type SearchKey = ([u64; 2], usize);

#[derive(Debug)]
struct CachedSearch {
    /// The horizons at which the search returns `result`.
    horizons: RangeInclusive<usize>,
    result: PathSearchResult,
}

/// A cache of search results. Clones share their entries. It is valid only while the model is
/// constant, which requires a sensor without noise.
#[derive(Clone, Debug, Default)]
pub struct PathCache(Arc<Mutex<HashMap<SearchKey, Vec<CachedSearch>>>>);

impl PathCache {
    /// Returns the result of `run_search`, without calling it if an earlier call determines that.
    ///
    /// The horizon only limits a search's depth. The best path within one horizon is therefore also
    /// the best within each shorter horizon that contains it, and a search that ended at `target`
    /// ends there under each longer horizon.
    pub fn get_or_search(
        &self,
        start: State,
        target: GoalTarget,
        subdivision: usize,
        horizon: usize,
        run_search: impl FnOnce() -> PathSearchResult,
    ) -> PathSearchResult {
        let mut entries = self.0.lock().expect("a search does not panic");
        let searches =
            entries.entry(([start.x, start.y].map(f64::to_bits), subdivision)).or_default();
        if let Some(search) = searches.iter().find(|search| search.horizons.contains(&horizon)) {
            return search.result.clone();
        }
        let result = run_search();
        let max_horizon = if result.satisfies(target) { usize::MAX } else { horizon };
        let horizons = result.forces().len()..=max_horizon;
        searches.push(CachedSearch { horizons, result: result.clone() });
        result
    }
}
