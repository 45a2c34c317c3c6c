//! Changes of single entries of A, B, C and D, which the setting `edits` holds as text.

use super::array_key::ArrayKey;
use super::{ArrayName, DiscreteWorld};
use crate::inference::discrete::{Arrays, MAX_WEIGHT, Model};
use crate::settings::parse::is_blank;
use crate::settings::truncate_text;
use crate::{Error, Result};
use ndarray::{ArrayD, ArrayViewMutD, Axis};
use serde::Deserialize;
use std::fmt;

/// The maximum number of edits in the setting.
pub const MAX_EDITS: usize = 1000;

observable! {
    /// One entry of A, B, C or D.
    #[derive(Deserialize)]
    pub struct CellAddress {
        /// The list of arrays.
        pub array: ArrayName,
        /// The index of the modality in A or C, or of the factor in B or D.
        pub index: usize,
        /// The entry's index along each axis. In a C with one row, that row's index is optional.
        #[serde(rename = "at")]
        pub indices: Vec<usize>,
    }
}

impl CellAddress {
    /// The indices in an array of `rank` axes, for which a C with one row has no index of the row.
    fn get_indices(&self, rank: usize) -> &[usize] {
        match (self.array, &self.indices[..]) {
            (ArrayName::C, [0, outcome @ ..]) if rank == 1 && outcome.len() == 1 => outcome,
            (_, indices) => indices,
        }
    }

    /// Whether the order of edits to it and to `other` matters.
    fn shares_column_with(&self, other: &Self) -> bool {
        let skipped_axes = usize::from(self.array != ArrayName::C);
        (self.array, self.index) == (other.array, other.index)
            && self.indices.get(skipped_axes..) == other.indices.get(skipped_axes..)
    }
}

/// A new value for one entry. Its text form is `A[1][0][2]=0.7`.
#[derive(Clone, Debug, PartialEq)]
pub struct CellEdit {
    pub address: CellAddress,
    pub value: f64,
}

impl fmt::Display for CellEdit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let CellAddress { array, index, indices } = &self.address;
        write!(formatter, "{}={}", ArrayKey::from(*array).format_path(*index, indices), self.value)
    }
}

impl CellEdit {
    fn parse(text: &str) -> Option<Self> {
        let (path, value) = text.split_once('=')?;
        let (name, subscripts) = path.strip_suffix(']')?.split_once('[')?;
        let array = [ArrayName::A, ArrayName::B, ArrayName::C, ArrayName::D]
            .into_iter()
            .find(|&array| ArrayKey::from(array).get_name().eq_ignore_ascii_case(name))?;
        let mut indices = subscripts.split("][").map(|index| index.parse().ok());
        let address = CellAddress {
            array,
            index: indices.next()??,
            indices: indices.collect::<Option<_>>()?,
        };
        Some(Self { address, value: value.parse().ok()? })
    }

    fn create_error(&self, cause: impl fmt::Display) -> Error {
        Error::new("edits", format!("cannot have {self}: {cause}"))
    }

    /// Sets the entry of `model`, whose arrays have valid shapes.
    fn apply(&self, model: &mut Model) -> Result {
        let (key, index) = (ArrayKey::from(self.address.array), self.address.index);
        let name = key.get_name();
        let array = key
            .get_array_mut(model, index)
            .ok_or_else(|| self.create_error(format!("{name} has no array {index}")))?;
        let indices = self.address.get_indices(array.ndim());
        if array.get(indices).is_none() {
            let shape = array.shape();
            return Err(self.create_error(format!("{name}[{index}] has shape {shape:?}")));
        }
        let Some(counts_key) = key.get_counts_key() else {
            if !(-MAX_WEIGHT..=MAX_WEIGHT).contains(&self.value) {
                return Err(self.create_error("a preference is a number from -1e6 to 1e6"));
            }
            array[indices] = self.value;
            return Ok(());
        };
        if !(0.0..=1.0).contains(&self.value) {
            return Err(self.create_error("a probability is a number from 0 to 1"));
        }
        if array.shape()[0] == 1 && self.value != 1.0 {
            return Err(self.create_error("the only entry of a column must be 1"));
        }
        // The agent believes the means of a column's counts, if it has any.
        let has_counts = counts_key
            .get_array_mut(model, index)
            .is_some_and(|counts| select_column(counts, indices).sum() > 0.0);
        let array = if has_counts { counts_key } else { key }.get_array_mut(model, index);
        let column = select_column(array.expect("it was found above"), indices);
        let total = if has_counts { column.sum() } else { 1.0 };
        rescale_column(column, indices[0], self.value, total);
        Ok(())
    }
}

/// The lane along axis 0 that has the entry at `indices`.
fn select_column<'a>(array: &'a mut ArrayD<f64>, indices: &[usize]) -> ArrayViewMutD<'a, f64> {
    indices[1..].iter().fold(array.view_mut(), |view, &index| view.index_axis_move(Axis(1), index))
}

/// Gives `row` the `fraction` of `total`. The other entries share the rest in their current
/// proportions, or equally if they are all 0.
fn rescale_column(mut column: ArrayViewMutD<f64>, row: usize, fraction: f64, total: f64) {
    column[row] = 0.0;
    if column.sum() == 0.0 {
        column.fill(1.0);
        column[row] = 0.0;
    }
    let remainder = column.sum();
    column.mapv_inplace(|weight| weight / remainder * (1.0 - fraction) * total);
    column[row] = fraction * total;
}

pub fn parse_edits(text: &str) -> Result<Vec<CellEdit>> {
    let entries = text.split(|character| is_blank(character) || matches!(character, ',' | ';'));
    let entries: Vec<&str> = entries.filter(|entry| !entry.is_empty()).collect();
    if entries.len() > MAX_EDITS {
        let reason = format!(
            "must number at most {MAX_EDITS}, not {}; save the model and open it again",
            entries.len()
        );
        return Err(Error::new("edits", reason));
    }
    let parse_entry = |entry: &str| {
        CellEdit::parse(entry).ok_or_else(|| {
            let reason = format!(
                "must be entries of A, B, C or D with numbers, as in \"A[0][1][0]=0.7\"; received \"{}\"",
                truncate_text(entry)
            );
            Error::new("edits", reason)
        })
    };
    entries.into_iter().map(parse_entry).collect()
}

/// Gives `model`, whose arrays must have valid shapes, its default C and D if it omits them.
pub fn fill_default_arrays(model: &mut Model) {
    let Arrays { a, b, c, d } = &mut model.arrays;
    if c.is_empty() {
        *c = a.iter().map(|array| ArrayD::zeros(&array.shape()[..1])).collect();
    }
    if d.is_empty() {
        let create_uniform = |count: usize| ArrayD::from_elem(vec![count], 1.0 / count as f64);
        *d = b.iter().map(|array| create_uniform(array.shape()[0])).collect();
    }
}

/// Applies `edits` in order to `model`, whose arrays must have valid shapes.
pub fn apply_edits(edits: &[CellEdit], model: &mut Model) -> Result {
    if !edits.is_empty() {
        fill_default_arrays(model);
    }
    edits.iter().try_for_each(|edit| edit.apply(model))
}

impl DiscreteWorld {
    /// The setting `edits` with one more edit. It replaces the last edit of its column if that has
    /// the same `address`, so that dragging an entry to 1 and back restores the others.
    pub fn edit_cell(&self, address: CellAddress, value: f64) -> Result<String> {
        let mut overrides = self.validated_model.overrides.clone();
        let edits = &mut overrides.edits;
        let previous = edits.iter().rposition(|edit| edit.address.shares_column_with(&address));
        if let Some(index) = previous.filter(|&index| edits[index].address == address) {
            edits.remove(index);
        }
        edits.push(CellEdit { address, value });
        overrides.evaluate(&self.validated_model.template, &overrides.agent_values)?;
        Ok(overrides.edits.iter().map(CellEdit::to_string).collect::<Vec<_>>().join(" "))
    }

    /// The expression over parameters that an entry or its count follows, unless it has been edited.
    pub fn get_cell_expression(&self, address: &CellAddress) -> Option<String> {
        let validated_model = &self.validated_model;
        if validated_model.overrides.edits.iter().any(|edit| edit.address == *address) {
            return None;
        }
        let key = ArrayKey::from(address.array);
        let keys = key.get_counts_key().into_iter().chain([key]);
        keys.flat_map(|key| validated_model.template.bindings.iter_cells(key))
            .find(|&(index, indices, _)| {
                index == address.index && indices == address.get_indices(indices.len())
            })
            .map(|(.., text)| text.into())
    }
}
