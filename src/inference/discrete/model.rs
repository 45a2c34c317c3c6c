//! A discrete generative model, before validation.

use super::Labels;
use ndarray::ArrayD;

/// The four arrays of a generative model, in pymdp's conventions.
#[derive(Clone, Debug, Default)]
pub struct Arrays {
    /// For each modality: p(outcome | states), as outcome × the factors that it depends on.
    pub a: Vec<ArrayD<f64>>,
    /// For each factor: p(next | states, action), as next × the factors that it depends on × action.
    pub b: Vec<ArrayD<f64>>,
    /// For each modality: the log-preference for each outcome, or a row of them for each planned
    /// step. The last row applies to all later steps. Default: uniform.
    pub c: Vec<ArrayD<f64>>,
    /// For each factor: the prior over its states. Default: uniform.
    pub d: Vec<ArrayD<f64>>,
}

/// A generative model. An empty field takes its default.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// A, B, C and D.
    pub arrays: Arrays,
    /// For each modality: the factors along the axes of its A after the first. Default: all, in
    /// order.
    pub a_dependencies: Vec<Vec<usize>>,
    /// For each factor: the factors along the middle axes of its B. Default: itself.
    pub b_dependencies: Vec<Vec<usize>>,
    /// The joint actions that policies consist of, each with one action for each factor. Default:
    /// all, in row-major order. Factors that share a control need only a subset.
    pub joint_actions: Vec<Vec<usize>>,
    /// The allowed policies, as policy × step × factor. Default: every sequence of joint actions.
    pub policies: Vec<Vec<Vec<usize>>>,
    /// The prior weight of each policy, or of each joint action in closed-loop planning. Default:
    /// uniform.
    pub e: Vec<f64>,
    /// Dirichlet counts for each array of A that has any. Inference uses their means.
    pub p_a: Vec<Option<ArrayD<f64>>>,
    /// Dirichlet counts for each array of B that has any.
    pub p_b: Vec<Option<ArrayD<f64>>>,
    /// Dirichlet counts for each array of D that has any.
    pub p_d: Vec<Option<ArrayD<f64>>>,
    /// For each factor: 1 for each goal state of inductive inference, and 0 for the others. Default:
    /// no inductive inference.
    pub h: Vec<ArrayD<f64>>,
    /// Labels, which error messages quote.
    pub labels: Labels,
}

impl From<Arrays> for Model {
    fn from(arrays: Arrays) -> Self {
        Self { arrays, ..Self::default() }
    }
}

/// The dimensions of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Sizes {
    /// The state count of each factor.
    pub states: Vec<usize>,
    /// The outcome count of each modality.
    pub outcomes: Vec<usize>,
    /// The action count of each factor.
    pub actions: Vec<usize>,
}

/// The row-major flat index of `indices` in an array of this `shape`.
pub fn ravel_index(indices: &[usize], shape: &[usize]) -> usize {
    indices.iter().zip(shape).fold(0, |flat_index, (index, length)| flat_index * length + index)
}

/// The inverse of [`ravel_index`].
pub fn unravel_index(mut flat_index: usize, shape: &[usize]) -> Vec<usize> {
    let mut indices = vec![0; shape.len()];
    for (index, length) in indices.iter_mut().zip(shape).rev() {
        *index = flat_index % length;
        flat_index /= length;
    }
    indices
}
