//! Serializes an n-dimensional array in the format of NumPy's `tolist()`.

use ndarray::ArrayD;
use serde::{Serialize, Serializer};

/// Serializes as nested lists.
pub struct NestedLists<'a> {
    shape: &'a [usize],
    numbers: &'a [f64],
}

impl<'a> NestedLists<'a> {
    pub fn new(array: &'a ArrayD<f64>) -> Self {
        Self {
            shape: array.shape(),
            numbers: array.as_slice().expect("the array is in row-major order"),
        }
    }
}

impl Serialize for NestedLists<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some((length, shape)) = self.shape.split_first() else {
            return serializer.serialize_f64(self.numbers[0]);
        };
        serializer.collect_seq(
            self.numbers
                .chunks(self.numbers.len() / length)
                .map(|numbers| NestedLists { shape, numbers }),
        )
    }
}
