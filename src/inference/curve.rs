//! Adaptive sampling of curves for plotting, and root finding by bisection.

use crate::Series;

observable! {
    /// Sample points of a curve, in increasing order of `x`.
    pub struct Curve {
        /// The x coordinates, which are spaced more densely near a peak.
        pub x: Series,
        /// The function's value at each `x`.
        pub y: Series,
    }
}

/// A narrow feature of a curve, which needs dense sampling.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    /// The x coordinate of the peak.
    pub center: f64,
    /// The peak's approximate standard deviation.
    pub width: f64,
}

impl Peak {
    /// The maximum step size from `x` that resolves this peak and cannot skip it.
    fn max_step_size(&self, x: f64) -> f64 {
        let distance = (x - self.center).abs();
        let is_near_peak = distance < 8.0 * self.width;
        (distance / if is_near_peak { 10.0 } else { 3.0 }).max(self.width / 6.0)
    }
}

impl Curve {
    /// Samples `function` from `low` to `high`. The step size shrinks near `peaks`, so that even a
    /// very narrow peak is resolved.
    pub fn sample([low, high]: [f64; 2], peaks: &[Peak], function: impl Fn(f64) -> f64) -> Self {
        let (min_step, max_step) = ((high - low) * 1e-10, (high - low) / 60.0);
        let mut xs = Vec::new();
        let mut x = low;
        while x < high {
            xs.push(x);
            x += peaks
                .iter()
                .map(|peak| peak.max_step_size(x))
                .fold(max_step, f64::min)
                .max(min_step);
        }
        xs.push(high);
        Self { y: Series(xs.iter().map(|&x| function(x)).collect()), x: Series(xs) }
    }
}

/// Finds where `function`, which is negative at `low`, becomes non-negative on the way to `high`.
/// `low` may be greater than `high`.
pub(crate) fn bisect_root(
    mut low: f64,
    mut high: f64,
    iteration_count: u32,
    function: impl Fn(f64) -> f64,
) -> f64 {
    for _ in 0..iteration_count {
        let middle = 0.5 * (low + high);
        if function(middle) < 0.0 { low = middle } else { high = middle }
    }
    0.5 * (low + high)
}
