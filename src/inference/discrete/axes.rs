//! Validates one array, with errors that name its axes and labels.

use super::{Labels, MAX_COUNT, MAX_WEIGHT, Sizes, unravel_index};
use crate::{Error, Result};
use ndarray::{ArrayD, Axis};

/// The deviation from 1 that pymdp accepts in the sum of a distribution.
const MIN_SUM_TOLERANCE: f64 = 1.1e-5;

/// The variable that an axis indexes.
#[derive(Clone, Copy)]
pub enum AxisKind {
    /// The outcomes of a modality.
    Outcomes(usize),
    /// The states of a factor.
    States(usize),
    /// The states of a factor at the next step.
    NextStates(usize),
    /// The actions of a factor.
    Actions(usize),
    /// Planned steps, with their count.
    Steps(usize),
}

/// An array with its name and the meaning of each axis.
pub struct LabeledArray<'a> {
    pub field: String,
    pub array: &'a ArrayD<f64>,
    pub axes: Vec<AxisKind>,
    pub sizes: &'a Sizes,
    pub labels: &'a Labels,
}

fn join_items(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(separator)
}

/// Whether a sum of `term_count` terms is 1, up to float32 rounding.
fn is_normalized(sum: f64, term_count: usize) -> bool {
    (sum - 1.0).abs() <= (term_count as f64 * f64::from(f32::EPSILON)).max(MIN_SUM_TOLERANCE)
}

/// The likely cause of a wrong shape, as a sentence to append, or an empty string.
fn explain_shape_mismatch(actual: &[usize], expected: &[usize]) -> String {
    let [sorted_actual, sorted_expected] = [actual, expected].map(|shape| {
        let mut lengths = shape.to_vec();
        lengths.sort_unstable();
        lengths
    });
    if sorted_actual == sorted_expected {
        let differing = (0..actual.len()).filter(|&axis| actual[axis] != expected[axis]);
        match differing.collect::<Vec<_>>()[..] {
            [first, second] => format!(". Axes {first} and {second} look swapped"),
            _ => ". Its axes look swapped".into(),
        }
    } else if actual.len() == expected.len() + 1 && actual[0] == 1 {
        ". Is the first a batch axis?".into()
    } else {
        String::new()
    }
}

impl LabeledArray<'_> {
    fn get_length(&self, axis: AxisKind) -> usize {
        match axis {
            AxisKind::Outcomes(modality) => self.sizes.outcomes[modality],
            AxisKind::States(factor) | AxisKind::NextStates(factor) => self.sizes.states[factor],
            AxisKind::Actions(factor) => self.sizes.actions[factor],
            AxisKind::Steps(step_count) => step_count,
        }
    }

    fn describe_axis(&self, axis: AxisKind) -> String {
        match axis {
            AxisKind::Outcomes(modality) => {
                format!("outcomes of {}", self.labels.describe_modality(modality))
            }
            AxisKind::States(factor) => {
                format!("states of {}", self.labels.describe_factor(factor))
            }
            AxisKind::NextStates(factor) => {
                format!("next states of {}", self.labels.describe_factor(factor))
            }
            AxisKind::Actions(_) => "actions".into(),
            AxisKind::Steps(_) => "planned steps".into(),
        }
    }

    /// Describes `indices` along `axes` by their labels.
    fn describe_indices(&self, axes: &[AxisKind], indices: &[usize]) -> String {
        let describe_index = |(&axis, &index): (&AxisKind, &usize)| match axis {
            AxisKind::Outcomes(modality) => self.labels.describe_outcome(modality, index),
            AxisKind::States(factor) => self.labels.describe_state(factor, index),
            AxisKind::NextStates(factor) => {
                format!("next {}", self.labels.describe_state(factor, index))
            }
            AxisKind::Actions(factor) => self.labels.describe_action(factor, index),
            AxisKind::Steps(_) => format!("planned step {index}"),
        };
        join_items(axes.iter().zip(indices).map(describe_index), ", ")
    }

    fn validate_shape(&self) -> Result {
        let expected: Vec<usize> = self.axes.iter().map(|&axis| self.get_length(axis)).collect();
        let actual = self.array.shape();
        if actual == expected {
            return Ok(());
        }
        let hint = explain_shape_mismatch(actual, &expected);
        let axis_names = join_items(self.axes.iter().map(|&axis| self.describe_axis(axis)), " × ");
        let actual =
            if actual.is_empty() { "a single number".into() } else { join_items(actual, "×") };
        let expected = join_items(expected, "×");
        let reason =
            format!("must have shape {expected}, not {actual}: its axes are {axis_names}{hint}");
        Err(Error::new(&self.field, reason))
    }

    fn validate_range(&self, min: f64, max: f64, expected: &str) -> Result {
        self.validate_shape()?;
        let mut numbers = self.array.iter().enumerate();
        let Some((flat_index, number)) = numbers.find(|(_, number)| !(min..=max).contains(*number))
        else {
            return Ok(());
        };
        let indices = unravel_index(flat_index, self.array.shape());
        let (path, description) =
            (join_items(&indices, ", "), self.describe_indices(&self.axes, &indices));
        Err(Error::new(
            &self.field,
            format!("must hold {expected}, but [{path}] is {number} ({description})"),
        ))
    }

    pub fn validate_preferences(&self) -> Result {
        self.validate_range(-MAX_WEIGHT, MAX_WEIGHT, "numbers from -1e6 to 1e6")
    }

    pub fn validate_counts(&self) -> Result {
        self.validate_range(0.0, MAX_COUNT, "counts from 0 to 1e30")
    }

    pub fn validate_probabilities(&self) -> Result {
        self.validate_range(0.0, 1.0 + MIN_SUM_TOLERANCE, "numbers from 0 to 1")
    }

    /// Validates that each lane along axis 0 is a probability distribution.
    pub fn validate_distributions(&self) -> Result {
        self.validate_probabilities()?;
        let Some((column, sum)) = self.find_unnormalized_lane(0) else { return Ok(()) };
        let sum = sum as f32;
        if self.axes.len() == 1 {
            let description = self.describe_axis(self.axes[0]);
            return Err(Error::new(
                &self.field,
                format!("must sum to 1 over the {description}, not {sum}"),
            ));
        }
        let indices = unravel_index(column, &self.array.shape()[1..]);
        let (path, description) =
            (join_items(&indices, ", "), self.describe_indices(&self.axes[1..], &indices));
        let hint = (1..self.axes.len())
            .find(|&axis| self.find_unnormalized_lane(axis).is_none())
            .map(|axis| format!(". It does along axis {axis}, so axes 0 and {axis} look swapped"));
        let reason = format!(
            "must sum to 1 along its first axis, the {}, but column [:, {path}] sums to {sum} ({description}){}",
            self.describe_axis(self.axes[0]),
            hint.unwrap_or_default()
        );
        Err(Error::new(&self.field, reason))
    }

    fn find_unnormalized_lane(&self, axis: usize) -> Option<(usize, f64)> {
        let term_count = self.array.shape()[axis];
        let sums = self.array.lanes(Axis(axis)).into_iter().map(|lane| lane.iter().sum());
        sums.enumerate().find(|&(_, sum)| !is_normalized(sum, term_count))
    }
}
