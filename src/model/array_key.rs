//! Addresses a model's lists of arrays by their JSON keys.

use super::ArrayName;
use crate::inference::discrete::Model;
use ndarray::ArrayD;

/// A key whose value is a list of arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayKey {
    A,
    B,
    C,
    D,
    H,
    CountsA,
    CountsB,
    CountsD,
}

impl From<ArrayName> for ArrayKey {
    fn from(name: ArrayName) -> Self {
        match name {
            ArrayName::A => Self::A,
            ArrayName::B => Self::B,
            ArrayName::C => Self::C,
            ArrayName::D => Self::D,
        }
    }
}

impl ArrayKey {
    pub fn get_name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
            Self::C => "C",
            Self::D => "D",
            Self::H => "H",
            Self::CountsA => "pA",
            Self::CountsB => "pB",
            Self::CountsD => "pD",
        }
    }

    /// The key of this array's Dirichlet counts, if it can have any.
    pub fn get_counts_key(self) -> Option<Self> {
        match self {
            Self::A => Some(Self::CountsA),
            Self::B => Some(Self::CountsB),
            Self::D => Some(Self::CountsD),
            _ => None,
        }
    }

    /// The array at `index` of this list in `model`, if there is one.
    pub fn get_array_mut(self, model: &mut Model, index: usize) -> Option<&mut ArrayD<f64>> {
        match self {
            Self::A => model.arrays.a.get_mut(index),
            Self::B => model.arrays.b.get_mut(index),
            Self::C => model.arrays.c.get_mut(index),
            Self::D => model.arrays.d.get_mut(index),
            Self::H => model.h.get_mut(index),
            Self::CountsA => model.p_a.get_mut(index)?.as_mut(),
            Self::CountsB => model.p_b.get_mut(index)?.as_mut(),
            Self::CountsD => model.p_d.get_mut(index)?.as_mut(),
        }
    }

    /// The path of one entry, such as `A[1][0][2]`.
    pub fn format_path(self, index: usize, indices: &[usize]) -> String {
        let subscripts = std::iter::once(&index).chain(indices).map(|index| format!("[{index}]"));
        self.get_name().to_owned() + &subscripts.collect::<String>()
    }
}
