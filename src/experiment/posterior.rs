//! The posterior over a grid under a flat prior on its points, and its summaries.

use super::grid::{Axis, ResolvedGrid};
use crate::Series;

/// The cumulative probabilities at the ends of the 90% interval.
const INTERVAL_LEVELS: [f64; 2] = [0.05, 0.95];
/// The data cannot tell if the interval keeps at least this fraction of the prior's grid values.
const MIN_UNINFORMED_FRACTION: f64 = 0.8;
/// Two parameters trade off if their posterior correlation exceeds this in magnitude.
const MIN_TRADE_OFF_CORRELATION: f64 = 0.8;
/// Quantities of order 1 that differ by less than this differ only by rounding.
pub(super) const ROUNDING_TOLERANCE: f64 = 1e-9;

observable! {
    /// What the data say about a parameter. If several apply, the first listed is reported.
    #[derive(Copy, Eq)]
    pub enum FitVerdict {
        /// The grid has one value for it.
        Fixed,
        /// The data cannot tell: its interval has at least 80% as many grid values as the prior's.
        Uninformed,
        /// A best point has the grid's lowest value, so a better one may lie below the grid.
        AtMin,
        /// A best point has the grid's highest value.
        AtMax,
        /// The data narrow it down, and its best value is inside the grid.
        Estimated,
    }

    /// The posterior of one parameter.
    pub struct ParameterEstimate {
        /// The parameter's name.
        pub name: String,
        /// The parameter's label.
        pub label: String,
        /// The probability of each of its grid values.
        pub marginal: Vec<f64>,
        /// The posterior mean.
        pub mean: f64,
        /// The posterior standard deviation.
        pub standard_deviation: f64,
        /// The 90% interval: the lowest grid values at which the cumulative probability reaches 5% and 95%.
        pub interval: [f64; 2],
        /// Its value at the best point.
        pub best: f64,
        /// What the data say about it.
        pub verdict: FitVerdict,
    }

    /// The joint posterior of two parameters.
    pub struct PairMarginal {
        /// Their indices in the grid.
        pub axes: [usize; 2],
        /// The probability of each pair of values, with the second parameter fastest.
        pub posterior: Series,
    }

    /// The posterior over a grid.
    #[derive(Default)]
    pub struct FitEstimate {
        /// The probability of each point, with the last parameter fastest.
        pub posterior: Series,
        /// The first point with the highest likelihood.
        pub best: Vec<f64>,
        /// The log-likelihood of that point.
        pub best_log_likelihood: f64,
        /// The posterior of each parameter.
        pub parameters: Vec<ParameterEstimate>,
        /// The joint posterior of each pair of parameters.
        pub maps: Vec<PairMarginal>,
        /// The two parameters with the strongest posterior correlation, if it exceeds 0.8 in magnitude.
        pub trade_off: Option<[usize; 2]>,
    }
}

/// A function from a point to its index on `axis`.
fn create_indexer(grid: &ResolvedGrid, axis: usize) -> impl Fn(usize) -> usize {
    let (stride, length): (usize, _) = (grid.shape[axis + 1..].iter().product(), grid.shape[axis]);
    move |point| point / stride % length
}

/// Sums `posterior` into `bin_count` bins.
fn sum_by_bin(posterior: &[f64], bin_count: usize, get_bin: impl Fn(usize) -> usize) -> Vec<f64> {
    let mut sums = vec![0.0; bin_count];
    posterior
        .iter()
        .enumerate()
        .for_each(|(point, probability)| sums[get_bin(point)] += probability);
    sums
}

/// The ranks, in ascending order of value, of the ends of the 90% interval.
fn find_interval_ranks(axis: &Axis, get_probability: impl Fn(usize) -> f64) -> [usize; 2] {
    INTERVAL_LEVELS.map(|level| {
        let mut cumulative = 0.0;
        let reaches_level = |&index: &usize| {
            cumulative += get_probability(index);
            cumulative >= level - ROUNDING_TOLERANCE
        };
        axis.order.iter().position(reaches_level).unwrap_or(axis.order.len() - 1)
    })
}

/// `best_indices` has the index on `axis` of each point with the highest likelihood.
fn estimate_parameter(
    axis: &Axis,
    marginal: Vec<f64>,
    best_indices: &[usize],
) -> ParameterEstimate {
    let get_expectation = |transform: &dyn Fn(f64) -> f64| -> f64 {
        marginal
            .iter()
            .zip(&axis.values)
            .map(|(probability, &value)| probability * transform(value))
            .sum()
    };
    let mean = get_expectation(&|value| value);
    let ranks = find_interval_ranks(axis, |index| marginal[index]);
    let prior_ranks = find_interval_ranks(axis, |_| 1.0 / marginal.len() as f64);
    let [width, prior_width] = [ranks, prior_ranks].map(|[low, high]| (high - low + 1) as f64);
    let verdict = match axis.get_edges().map(|edge| best_indices.contains(&edge)) {
        _ if marginal.len() == 1 => FitVerdict::Fixed,
        _ if width >= MIN_UNINFORMED_FRACTION * prior_width => FitVerdict::Uninformed,
        [true, _] => FitVerdict::AtMin,
        [_, true] => FitVerdict::AtMax,
        _ => FitVerdict::Estimated,
    };
    ParameterEstimate {
        name: axis.parameter.name.clone(),
        label: axis.parameter.label.clone(),
        mean,
        standard_deviation: get_expectation(&|value| (value - mean) * (value - mean)).sqrt(),
        interval: ranks.map(|rank| axis.values[axis.order[rank]]),
        best: axis.values[best_indices[0]],
        verdict,
        marginal,
    }
}

/// The magnitude of the correlation in `pair`, or 0 if either parameter has no variance.
fn get_correlation_strength(
    grid: &ResolvedGrid,
    pair: &PairMarginal,
    parameters: &[ParameterEstimate],
) -> f64 {
    let [rows, columns] = pair.axes.map(|axis| {
        let ParameterEstimate { mean, standard_deviation, .. } = parameters[axis];
        grid.axes[axis].values.iter().map(move |value| (value - mean) / standard_deviation)
    });
    let products = rows.flat_map(|row| columns.clone().map(move |column| row * column));
    let correlation: f64 =
        products.zip(pair.posterior.iter()).map(|(product, weight)| product * weight).sum();
    // With nearly all the probability on one grid value, the correlation describes a negligible tail.
    let is_spread =
        pair.axes.iter().all(|&axis| parameters[axis].interval[0] < parameters[axis].interval[1]);
    if is_spread { correlation.abs() } else { 0.0 }
}

impl FitEstimate {
    /// At least one of `log_likelihoods`, which has an item for each point of `grid`, must be finite.
    pub(super) fn new(grid: &ResolvedGrid, log_likelihoods: &[f64]) -> Self {
        let max = log_likelihoods.iter().copied().fold(f64::MIN, f64::max);
        let mut posterior: Vec<f64> =
            log_likelihoods.iter().map(|value| libm::exp(value - max)).collect();
        let total: f64 = posterior.iter().sum();
        posterior.iter_mut().for_each(|weight| *weight /= total);
        let best_points: Vec<usize> = (0..grid.point_count)
            .filter(|&point| log_likelihoods[point] >= max - ROUNDING_TOLERANCE)
            .collect();

        let estimate_axis = |(index, axis): (usize, &Axis)| {
            let get_index = create_indexer(grid, index);
            let best_indices: Vec<usize> = best_points.iter().copied().map(&get_index).collect();
            estimate_parameter(
                axis,
                sum_by_bin(&posterior, axis.values.len(), get_index),
                &best_indices,
            )
        };
        let parameters: Vec<_> = grid.axes.iter().enumerate().map(estimate_axis).collect();
        let create_pair = |axes: [usize; 2]| {
            let [get_row, get_column] = axes.map(|axis| create_indexer(grid, axis));
            let [row_count, column_count] = axes.map(|axis| grid.shape[axis]);
            let get_bin = |point| get_row(point) * column_count + get_column(point);
            PairMarginal {
                axes,
                posterior: Series(sum_by_bin(&posterior, row_count * column_count, get_bin)),
            }
        };
        let pairs =
            (0..grid.axes.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        let maps: Vec<_> = pairs.map(create_pair).collect();
        let trade_off = maps
            .iter()
            .map(|pair| (pair.axes, get_correlation_strength(grid, pair, &parameters)))
            .filter(|&(_, strength)| strength > MIN_TRADE_OFF_CORRELATION)
            .max_by(|left, right| left.1.total_cmp(&right.1))
            .map(|(axes, _)| axes);
        Self {
            posterior: Series(posterior),
            best: grid.get_point(best_points[0]),
            best_log_likelihood: max,
            parameters,
            maps,
            trade_off,
        }
    }
}
