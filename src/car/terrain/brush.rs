//! Edits a hill with a Gaussian brush.

use super::hill::{MAX_ABS_HEIGHT, find_sharp_knot, get_knot_position};
use super::{DEFAULT_RANGE, GRAVITY, Terrain};
use crate::Result;
use crate::settings::{Validate, ValueSchema};

/// The `[position, height]` points of [`apply_stroke`].
pub const STROKE_PATH_SCHEMA: ValueSchema = list!(list!(ValueSchema::FINITE_NUMBER, 2), 1, 10_000);
/// A hill with fewer knots is resampled, so that the brush covers several.
const MIN_KNOT_COUNT: usize = 33;
/// The narrowest brush that keeps the curvature within its limit is used.
const BRUSH_STD_DEVS: [f64; 3] = [0.2, 0.3, 0.45];
/// The fraction by which one round of smoothing moves a height towards the mean of its neighbors.
const SMOOTHING_FACTOR: f64 = 0.1;

/// Rounds `height` to three decimals, which keeps URLs short.
pub fn round_height(height: f64) -> f64 {
    // Adding zero drops the sign of a negative zero.
    libm::round(height * 1000.0) / 1000.0 + 0.0
}

/// Returns `hill` with the terrain around `position` raised by `lift`, in the units of
/// [`Terrain::height`]. The result is always valid: heights are clamped, and excessive curvature is
/// smoothed. Applying a `lift` of 0 to a result returns it unchanged.
pub fn apply_brush(hill: &[f64], position: f64, lift: f64) -> Result<Vec<f64>> {
    let original = resample_hill(hill)?;
    position.validated(&ValueSchema::FINITE_NUMBER, "position")?;
    lift.validated(&ValueSchema::FINITE_NUMBER, "lift")?;
    let mut heights = Vec::new();
    for std_dev in BRUSH_STD_DEVS {
        let displace_knot = |(index, height): (usize, &f64)| {
            let distance = get_knot_position(index, original.len()) - position;
            clamp_height(height + lift * compute_brush_weight(distance, std_dev) / GRAVITY)
        };
        heights = original.iter().enumerate().map(displace_knot).collect();
        if find_sharp_knot(DEFAULT_RANGE, &heights).is_none() {
            break;
        }
    }
    Ok(smooth_sharp_knots(heights))
}

/// Returns `hill` with the terrain fitted to the polyline `path` of `[position, height]` points, in
/// the units of [`Terrain::height`]. Each knot takes the height of the last crossing, within the
/// height and curvature limits, and the result blends into the old terrain on both sides.
///
/// Calling [`apply_brush`] for each point would also displace the knots that are already fitted.
pub fn apply_stroke(hill: &[f64], path: &[[f64; 2]]) -> Result<Vec<f64>> {
    let original = resample_hill(hill)?;
    let path = &path.to_vec().validated(&STROKE_PATH_SCHEMA, "path")?;
    let [position, height] = path[path.len() - 1];
    let get_position = |index: usize| get_knot_position(index, original.len());
    let knot_offsets: Vec<(f64, f64)> = (0..original.len())
        .filter_map(|index| {
            let target_height =
                clamp_height(find_last_crossing(path, get_position(index))? / GRAVITY);
            Some((get_position(index), target_height - original[index]))
        })
        .collect();
    let heights = original.iter().enumerate().map(|(index, height)| {
        let candidates = knot_offsets
            .iter()
            .map(|&(knot_position, offset)| ((knot_position - get_position(index)).abs(), offset));
        let (distance, offset) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        clamp_height(height + offset * compute_brush_weight(distance, BRUSH_STD_DEVS[0]))
    });
    let heights = smooth_sharp_knots(heights.collect());
    apply_brush(&heights, position, height - Terrain::new(&heights)?.height_at(position))
}

/// Returns the height of `path` at its last crossing of `position`, if there is one.
fn find_last_crossing(path: &[[f64; 2]], position: f64) -> Option<f64> {
    path.windows(2).rev().find_map(|segment| {
        let ([start_position, start_height], [end_position, end_height]) = (segment[0], segment[1]);
        let fraction = (position - start_position) / (end_position - start_position);
        (0.0..=1.0)
            .contains(&fraction)
            .then_some(start_height * (1.0 - fraction) + end_height * fraction)
    })
}

/// Validates `hill`, and returns its heights at `MIN_KNOT_COUNT` or more knots.
fn resample_hill(hill: &[f64]) -> Result<Vec<f64>> {
    let terrain = Terrain::new(hill)?;
    if hill.len() >= MIN_KNOT_COUNT {
        return Ok(hill.to_vec());
    }
    let sample_height =
        |index| terrain.height_at(get_knot_position(index, MIN_KNOT_COUNT)) / GRAVITY;
    Ok((0..MIN_KNOT_COUNT).map(sample_height).collect())
}

fn compute_brush_weight(distance: f64, std_dev: f64) -> f64 {
    let z_score = distance / std_dev;
    libm::exp(-0.5 * z_score * z_score)
}

fn clamp_height(height: f64) -> f64 {
    round_height(height.clamp(-MAX_ABS_HEIGHT, MAX_ABS_HEIGHT))
}

fn smooth_sharp_knots(mut heights: Vec<f64>) -> Vec<f64> {
    while let Some(index) = find_sharp_knot(DEFAULT_RANGE, &heights) {
        smooth_around_knot(&mut heights, index);
    }
    heights
}

/// Moves the heights at and next to `index` towards their neighbors. Each move reduces the sum of
/// the squared slopes, so repetition terminates.
fn smooth_around_knot(heights: &mut [f64], index: usize) {
    let first = index.saturating_sub(1).max(1);
    let last = (index + 1).min(heights.len() - 2);
    for knot in first..=last {
        let mean = heights[knot - 1].midpoint(heights[knot + 1]);
        heights[knot] = round_height(heights[knot] + SMOOTHING_FACTOR * (mean - heights[knot]));
    }
}
