//! A custom hill: the cubic Hermite spline through evenly spaced heights.

use super::{DEFAULT_RANGE, GRAVITY};
use crate::inference::dynamics::TerrainForce;
use crate::{Error, Result};
use std::ops::RangeInclusive;
use std::sync::Arc;

const KNOT_COUNT_RANGE: RangeInclusive<usize> = 3..=65;
pub const MAX_ABS_HEIGHT: f64 = 4.0;
/// The maximum gradient of the terrain force that the discrete dynamics can resolve.
const MAX_FORCE_GRADIENT: f64 = 2.0;

/// Returns the position of knot `index` of `count`, on the default range.
pub fn get_knot_position(index: usize, count: usize) -> f64 {
    interpolate_knot_position(DEFAULT_RANGE, index, count)
}

fn interpolate_knot_position([low, high]: [f64; 2], index: usize, count: usize) -> f64 {
    low + (high - low) * index as f64 / (count - 1) as f64
}

/// The terrain between two knots, as a cubic in the fraction of the interval.
#[derive(Clone, Copy, Debug)]
struct CubicSegment {
    constant: f64,
    linear: f64,
    quadratic: f64,
    cubic: f64,
}

impl CubicSegment {
    /// The segment that starts at knot `index`. Tangents are central differences, one-sided at the
    /// ends.
    fn new(heights: &[f64], index: usize) -> Self {
        let compute_tangent = |knot: usize| {
            let previous = knot.saturating_sub(1);
            let next = (knot + 1).min(heights.len() - 1);
            (heights[next] - heights[previous]) / (next - previous) as f64
        };
        let height_difference = heights[index + 1] - heights[index];
        let start_tangent = compute_tangent(index);
        let end_tangent = compute_tangent(index + 1);
        Self {
            constant: heights[index],
            linear: start_tangent,
            quadratic: 3.0 * height_difference - 2.0 * start_tangent - end_tangent,
            cubic: start_tangent + end_tangent - 2.0 * height_difference,
        }
    }

    fn height_at(&self, fraction: f64) -> f64 {
        GRAVITY
            * (self.constant
                + fraction * (self.linear + fraction * (self.quadratic + fraction * self.cubic)))
    }

    #[inline]
    fn compute_force(&self, fraction: f64, segments_per_unit: f64) -> TerrainForce {
        let slope = self.linear + fraction * (2.0 * self.quadratic + 3.0 * fraction * self.cubic);
        let curvature = 2.0 * self.quadratic + 6.0 * fraction * self.cubic;
        TerrainForce {
            force: -GRAVITY * segments_per_unit * slope,
            gradient: -GRAVITY * segments_per_unit * segments_per_unit * curvature,
        }
    }
}

fn compute_segments_per_unit([low, high]: [f64; 2], knots: &[f64]) -> f64 {
    (knots.len() - 1) as f64 / (high - low)
}

/// Returns the index of the knot with the largest force gradient, if that exceeds the maximum.
pub fn find_sharp_knot(range: [f64; 2], heights: &[f64]) -> Option<usize> {
    // The gradient is linear within a segment, so its maximum is at an endpoint.
    let endpoints = (0..heights.len() - 1).flat_map(|index| {
        let segment = CubicSegment::new(heights, index);
        let get_gradient = |fraction| {
            segment
                .compute_force(fraction, compute_segments_per_unit(range, heights))
                .gradient
                .abs()
        };
        [(index, get_gradient(0.0)), (index + 1, get_gradient(1.0))]
    });
    let (index, gradient) = endpoints.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (gradient > MAX_FORCE_GRADIENT).then_some(index)
}

/// A validated piecewise cubic terrain.
#[derive(Clone, Debug)]
pub struct Hill {
    segments: Arc<[CubicSegment]>,
    range: [f64; 2],
    segments_per_unit: f64,
}

impl Hill {
    /// The hill through `heights`, which are evenly spaced from −2 to 2.
    pub fn new(heights: &[f64]) -> Result<Self> {
        Self::with_range(DEFAULT_RANGE, heights)
    }

    pub(super) fn with_range(range: [f64; 2], heights: &[f64]) -> Result<Self> {
        let count = heights.len();
        if !KNOT_COUNT_RANGE.contains(&count) {
            let (min, max) = KNOT_COUNT_RANGE.into_inner();
            let reason = format!(
                "must have {min} to {max} heights, or none for the classic hill; received {count}"
            );
            return Err(Error::new("hill", reason));
        }
        if let Some(index) =
            heights.iter().position(|height| !(-MAX_ABS_HEIGHT..=MAX_ABS_HEIGHT).contains(height))
        {
            let reason = format!(
                "must be a number from -{MAX_ABS_HEIGHT} to {MAX_ABS_HEIGHT}; received {}",
                heights[index]
            );
            return Err(Error::new("hill", reason).at_index(index));
        }
        if let Some(index) = find_sharp_knot(range, heights) {
            let reason = format!(
                "bends too sharply at x = {:.2} (height {} of {count}); received {}, which must be nearer to its neighbours",
                interpolate_knot_position(range, index, count),
                index + 1,
                heights[index],
            );
            return Err(Error::new("hill", reason).at_index(index));
        }
        let segments = (0..count - 1).map(|index| CubicSegment::new(heights, index)).collect();
        Ok(Self { segments, range, segments_per_unit: compute_segments_per_unit(range, heights) })
    }

    /// The hill whose force interpolates the evenly spaced `forces` linearly. Its first height is
    /// 0.
    pub(in crate::car) fn from_forces(range: [f64; 2], forces: &[f64]) -> Self {
        let segments_per_unit = compute_segments_per_unit(range, forces);
        let to_slope = |force: f64| -force / (GRAVITY * segments_per_unit);
        let mut height = 0.0;
        let segments = forces.windows(2).map(|endpoints| {
            let linear = to_slope(endpoints[0]);
            let quadratic = 0.5 * (to_slope(endpoints[1]) - linear);
            let segment = CubicSegment { constant: height, linear, quadratic, cubic: 0.0 };
            height += linear + quadratic;
            segment
        });
        Self { segments: segments.collect(), range, segments_per_unit }
    }

    /// Returns the segment that contains `position`, clamped to the range, and the fraction within
    /// it.
    #[inline]
    fn locate_position(&self, position: f64) -> (&CubicSegment, f64) {
        let [low, high] = self.range;
        let fractional_index = (position.clamp(low, high) - low) * self.segments_per_unit;
        let index = (fractional_index as usize).min(self.segments.len() - 1);
        (&self.segments[index], fractional_index - index as f64)
    }

    pub(super) fn walls(&self) -> [f64; 2] {
        self.range
    }

    pub(super) fn height_at(&self, position: f64) -> f64 {
        let (segment, fraction) = self.locate_position(position);
        segment.height_at(fraction)
    }

    #[inline]
    pub(super) fn compute_force(&self, position: f64) -> TerrainForce {
        let [low, high] = self.range;
        let (segment, fraction) = self.locate_position(position);
        let force = segment.compute_force(fraction, self.segments_per_unit);
        if (low..=high).contains(&position) {
            force
        } else {
            TerrainForce { gradient: 0.0, ..force }
        }
    }
}
