//! Two-dimensional slices of A or B, for heatmaps.

use super::DiscreteWorld;
use crate::inference::discrete::ravel_index;
use crate::{Error, Result, Series};
use serde::{Deserialize, Serialize};

/// The maximum number of cells along a side. A longer axis is max-pooled.
const MAX_SIDE_CELLS: usize = 128;

/// One of a model's lists of arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ArrayName {
    /// The likelihoods.
    A,
    /// The transitions.
    B,
    /// The log-preferences.
    C,
    /// The priors over states.
    D,
}

/// Identifies a slice.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SliceRequest {
    /// A or B.
    pub array: ArrayName,
    /// The index of the modality in A, or of the factor in B.
    pub index: usize,
    /// An index for each axis after the first. At most one may be `null`: that axis becomes the
    /// slice's columns.
    #[serde(rename = "at")]
    pub indices: Vec<Option<usize>>,
    /// Whether to slice the array as it was before any learning. Default: false.
    #[serde(rename = "isInitial")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub is_initial: Option<bool>,
}

observable! {
    /// A slice of the agent's current A or B, in row-major order. Its rows are the array's first
    /// axis.
    pub struct Slice {
        /// The number of rows of cells.
        pub rows: usize,
        /// The number of columns of cells.
        pub columns: usize,
        /// The number of array rows, and of array columns, in one cell. A cell holds their maximum.
        #[serde(rename = "pooled")]
        pub pool_size: [usize; 2],
        /// The probability in each cell.
        #[serde(rename = "chances")]
        pub probabilities: Series,
        /// The Dirichlet count in each cell, if the array has counts.
        pub counts: Option<Series>,
    }
}

impl DiscreteWorld {
    /// A slice of A or B, including what has been learned so far.
    pub fn slice(&self, request: &SliceRequest) -> Result<Slice> {
        let is_initial = request.is_initial == Some(true);
        let agent = if is_initial { &self.validated_model.agent } else { self.agent() };
        let arrays = match request.array {
            ArrayName::A => &agent.compiled_model().a,
            ArrayName::B => &agent.compiled_model().b,
            other => {
                return Err(Error::new("array", format!("must be A or B; received {other:?}")));
            }
        };
        let table = arrays
            .get(request.index)
            .ok_or_else(|| Error::out_of_range("index", request.index, 0, arrays.len() - 1))?;
        let column_shape = &table.shape[1..];
        let is_in_range = |(index, &length): (&Option<usize>, &usize)| index.unwrap_or(0) < length;
        let free_axis_count = request.indices.iter().filter(|index| index.is_none()).count();
        if request.indices.len() != column_shape.len()
            || free_axis_count > 1
            || !request.indices.iter().zip(column_shape).all(is_in_range)
        {
            let reason = format!(
                "must have an index below each of {column_shape:?}, and at most one null; received {}",
                serde_json::json!(request.indices)
            );
            return Err(Error::new("at", reason));
        }
        let source_column_count =
            request.indices.iter().position(Option::is_none).map_or(1, |axis| column_shape[axis]);
        let pool_size =
            [table.shape[0], source_column_count].map(|length| length.div_ceil(MAX_SIDE_CELLS));
        let (rows, columns) =
            (table.shape[0].div_ceil(pool_size[0]), source_column_count.div_ceil(pool_size[1]));

        let (mut probabilities, mut counts) =
            (vec![0.0; rows * columns], vec![0.0; rows * columns]);
        for index in 0..source_column_count {
            let indices: Vec<usize> =
                request.indices.iter().map(|fixed_index| fixed_index.unwrap_or(index)).collect();
            let column = &table.columns[ravel_index(&indices, column_shape)];
            for (entry, &(row, probability)) in column.probabilities.iter().enumerate() {
                let cell = row / pool_size[0] * columns + index / pool_size[1];
                probabilities[cell] = probability.max(probabilities[cell]);
                counts[cell] = column.counts.get(entry).unwrap_or(&0.0).max(counts[cell]);
            }
        }
        let counts = table.has_counts.then_some(Series(counts));
        Ok(Slice { rows, columns, pool_size, probabilities: Series(probabilities), counts })
    }
}
