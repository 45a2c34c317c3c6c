//! The grid of parameter values over which a fit is computed.

use crate::inference::discrete::unravel_index;
use crate::model::parameters::find_parameter;
use crate::model::parse::parse_document;
use crate::model::values::ArrayIndex;
use crate::model::{Parameter, ParameterScale};
use crate::settings::parse::trim;
use crate::{Error, Result};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

/// The maximum number of parameters in a grid.
pub const MAX_GRID_AXES: usize = 3;
/// The maximum number of points in a grid.
pub const MAX_GRID_POINTS: usize = 1_000_000;
/// The default number of values on each axis, in a grid of one, two or three axes.
const DEFAULT_AXIS_LENGTHS: [usize; MAX_GRID_AXES] = [101, 41, 15];

/// The values of one parameter in a grid.
#[derive(Clone, Debug, PartialEq)]
pub enum GridAxis {
    /// These values, in any order.
    Values(Vec<f64>),
    /// Values that are evenly spaced on the parameter's scale.
    Range {
        /// The first value. Default: the parameter's `min`.
        min: Option<f64>,
        /// The last value. Default: the parameter's `max`.
        max: Option<f64>,
        /// The number of values. Default: 101, 41 or 15, in a grid of one, two or three axes.
        count: Option<usize>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a list of numbers, or an object with min, max and count")]
struct RangeDocument {
    min: Option<f64>,
    max: Option<f64>,
    count: Option<ArrayIndex>,
}

/// The name and the values of each fitted parameter. The last one runs fastest.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid(pub Vec<(String, GridAxis)>);

impl Grid {
    /// The default grid of each of these parameters.
    pub fn from_names(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let axis = GridAxis::Range { min: None, max: None, count: None };
        Self(names.into_iter().map(|name| (name.into(), axis.clone())).collect())
    }

    /// Parses a list of names, or an object that maps each name to a list of values or to
    /// `{ min, max, count }`.
    pub fn from_json(text: &str) -> Result<Self> {
        if trim(text).starts_with('[') {
            let names: Vec<String> = serde_json::from_str(text).map_err(|_| {
                Error::new(
                    "grid",
                    "must be a list of names, or an object of names and their values",
                )
            })?;
            return Ok(Self::from_names(names));
        }
        let parse_axis = |(name, json): (String, Box<RawValue>)| {
            let field = format!("grid.{name}");
            let axis = if json.get().starts_with('[') {
                let values = serde_json::from_str(json.get());
                GridAxis::Values(
                    values.map_err(|_| Error::new(field, "must be a list of finite numbers"))?,
                )
            } else {
                let RangeDocument { min, max, count } = parse_document(&field, json.get())
                    .map_err(|error| {
                        if error.field() == field { error } else { error.with_parent(&field) }
                    })?;
                GridAxis::Range { min, max, count: count.map(|count| count.0) }
            };
            Ok((name, axis))
        };
        let entries: IndexMap<String, Box<RawValue>> = parse_document("grid", text)?;
        entries.into_iter().map(parse_axis).collect::<Result<_>>().map(Self)
    }
}

/// A validated axis.
#[derive(Clone, Debug)]
pub struct Axis {
    /// The index of its parameter in the model.
    pub parameter_index: usize,
    pub parameter: Parameter,
    pub values: Vec<f64>,
    /// The indices of `values`, in ascending order of value.
    pub order: Vec<usize>,
}

impl Axis {
    /// The indices of the lowest and the highest value.
    pub fn get_edges(&self) -> [usize; 2] {
        [self.order[0], self.order[self.order.len() - 1]]
    }
}

/// An error's text follows the axis's path.
fn create_range(
    parameter: &Parameter,
    bounds: [Option<f64>; 2],
    count: usize,
) -> Result<Vec<f64>, String> {
    if !parameter.has_range && bounds.contains(&None) {
        return Err(
            "needs values, or a min and a max, since the model gives this parameter no range"
                .into(),
        );
    }
    let (min, max) = (bounds[0].unwrap_or(parameter.min), bounds[1].unwrap_or(parameter.max));
    if min > max {
        return Err(format!("must have a min of at most its max, {max}, not {min}"));
    }
    if min == max {
        return Ok(vec![min]);
    }
    if count < 2 {
        return Err(format!("must have a count of at least 2, not {count}"));
    }
    let is_log = parameter.scale == ParameterScale::Log && min > 0.0;
    let get_inner_value = |index: usize| {
        let (position, last) = (index as f64, (count - 1) as f64);
        if is_log {
            min * libm::pow(max / min, position / last)
        } else {
            (min * (last - position) + max * position) / last
        }
    };
    Ok([min].into_iter().chain((1..count - 1).map(get_inner_value)).chain([max]).collect())
}

/// A grid that has been validated against a model's parameters.
#[derive(Debug)]
pub struct ResolvedGrid {
    pub axes: Vec<Axis>,
    pub shape: Vec<usize>,
    pub point_count: usize,
}

impl ResolvedGrid {
    pub fn new(grid: &Grid, parameters: &[Parameter]) -> Result<Self> {
        let axis_count = grid.0.len();
        if !(1..=MAX_GRID_AXES).contains(&axis_count) {
            let reason = format!("must have 1 to {MAX_GRID_AXES} parameters, not {axis_count}");
            return Err(Error::new("grid", reason));
        }
        let get_length = |axis: &GridAxis| match axis {
            GridAxis::Values(values) => values.len(),
            GridAxis::Range { count, .. } => count.unwrap_or(DEFAULT_AXIS_LENGTHS[axis_count - 1]),
        };
        let lengths = grid.0.iter().map(|(_, axis)| get_length(axis).max(1));
        if lengths.clone().fold(1, usize::saturating_mul) > MAX_GRID_POINTS {
            let shape = lengths.map(|length| length.to_string()).collect::<Vec<_>>().join("×");
            let reason = format!("must have at most {MAX_GRID_POINTS} points, not {shape}");
            return Err(Error::new("grid", reason));
        }
        let mut axes: Vec<Axis> = Vec::new();
        for (name, axis) in &grid.0 {
            let parameter_index = find_parameter(parameters, "grid", name)?;
            if axes.iter().any(|other| other.parameter_index == parameter_index) {
                return Err(Error::new("grid", format!("must name \"{name}\" only once")));
            }
            let parameter = parameters[parameter_index].clone();
            let values = match *axis {
                GridAxis::Values(ref values) => Ok(values.clone()),
                GridAxis::Range { min, max, .. } => {
                    create_range(&parameter, [min, max], get_length(axis))
                }
            };
            let create_axis = |values: Vec<f64>| {
                Ok(Axis { parameter_index, parameter, order: sort_values(&values)?, values })
            };
            axes.push(
                values
                    .and_then(create_axis)
                    .map_err(|reason| Error::new(format!("grid.{name}"), reason))?,
            );
        }
        let shape: Vec<usize> = axes.iter().map(|axis| axis.values.len()).collect();
        Ok(Self { axes, point_count: shape.iter().product(), shape })
    }

    /// The value of each fitted parameter at `point`.
    pub fn get_point(&self, point: usize) -> Vec<f64> {
        let indices = unravel_index(point, &self.shape);
        self.axes.iter().zip(indices).map(|(axis, index)| axis.values[index]).collect()
    }

    /// `values` for all of the model's parameters, with those of `point` in place of the fitted ones.
    pub fn merge_point(&self, point: usize, values: &[f64]) -> Vec<f64> {
        let mut merged = values.to_vec();
        for (axis, value) in self.axes.iter().zip(self.get_point(point)) {
            merged[axis.parameter_index] = value;
        }
        merged
    }

    /// The points at which every parameter has its lowest or its highest value.
    pub fn list_corners(&self) -> Vec<usize> {
        self.axes.iter().fold(vec![0], |corners, axis| {
            let extend =
                |corner: usize| axis.get_edges().map(|edge| corner * axis.values.len() + edge);
            corners.into_iter().flat_map(extend).collect()
        })
    }
}

/// The indices of `values` in ascending order. An error's text follows the axis's path.
fn sort_values(values: &[f64]) -> Result<Vec<usize>, String> {
    if values.is_empty() {
        return Err("must have at least one value".into());
    }
    if let Some(value) = values.iter().find(|value| !value.is_finite()) {
        return Err(format!("must have finite numbers, not {value}"));
    }
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&left, &right| values[left].total_cmp(&values[right]));
    match order.array_windows().find(|&&[left, right]| values[left] == values[right]) {
        Some(&[index, _]) => {
            Err(format!("must have each value once, but repeats {}", values[index]))
        }
        None => Ok(order),
    }
}
