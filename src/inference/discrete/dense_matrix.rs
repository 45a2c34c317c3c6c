//! A dense matrix, laid out for SIMD products with a vector.
//!
//! Each lane sums its products in column order, without fusing multiply and add, so a product is
//! the same to the last bit on every target. General matrix libraries fuse where the CPU can.

use wide::f64x2;

/// The number of rows that are multiplied together.
pub const LANE_COUNT: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct DenseMatrix {
    column_count: usize,
    /// Panels of `LANE_COUNT` rows, each with one value for each column. The last is zero-padded.
    panels: Vec<Lanes>,
}

/// `LANE_COUNT` numbers in SIMD registers. An array or an `f64x8` would become a loop over memory in
/// the size-optimized wasm.
#[derive(Clone, Copy, Debug, Default)]
struct Lanes(f64x2, f64x2, f64x2, f64x2);

impl Lanes {
    fn from_array([a, b, c, d, e, f, g, h]: [f64; LANE_COUNT]) -> Self {
        Self([a, b].into(), [c, d].into(), [e, f].into(), [g, h].into())
    }

    #[inline(always)]
    fn to_array(self) -> [f64; LANE_COUNT] {
        let ([a, b], [c, d]) = (self.0.to_array(), self.1.to_array());
        let ([e, f], [g, h]) = (self.2.to_array(), self.3.to_array());
        [a, b, c, d, e, f, g, h]
    }

    /// Adds `weight` × `other`.
    #[inline(always)]
    fn add_weighted(&mut self, other: &Self, weight: f64) {
        // Equal operands, as in `splat`, go through the stack in the size-optimized wasm, which makes
        // a product four times as slow. The multiplication is optimized away after that choice.
        let weight = f64x2::from_array([weight, weight * 1.0]);
        self.0 += other.0 * weight;
        self.1 += other.1 * weight;
        self.2 += other.2 * weight;
        self.3 += other.3 * weight;
    }
}

impl DenseMatrix {
    /// `fill_column(index, column)` writes the entries of a zeroed column.
    pub fn from_columns(
        row_count: usize,
        column_count: usize,
        mut fill_column: impl FnMut(usize, &mut [f64]),
    ) -> Self {
        let panel_count = row_count.div_ceil(LANE_COUNT);
        let mut panels = vec![Lanes::default(); panel_count * column_count];
        let mut column = vec![[0.0; LANE_COUNT]; panel_count];
        for index in 0..column_count {
            fill_column(index, &mut column.as_flattened_mut()[..row_count]);
            for (panel, lanes) in column.iter_mut().enumerate() {
                panels[panel * column_count + index] = Lanes::from_array(std::mem::take(lanes));
            }
        }
        Self { column_count, panels }
    }

    /// The product with a square matrix. `fill_weights(index, weights)` pushes the row and value of
    /// each nonzero entry in a column of that matrix.
    pub fn multiply_sparse(
        &self,
        mut fill_weights: impl FnMut(usize, &mut Vec<(usize, f64)>),
    ) -> Self {
        let (mut product, mut weights) = (self.clone(), Vec::new());
        for column in 0..self.column_count {
            weights.clear();
            fill_weights(column, &mut weights);
            for (index, panel) in self.panels.chunks(self.column_count).enumerate() {
                let mut sum = Lanes::default();
                for &(row, weight) in &weights {
                    sum.add_weighted(&panel[row], weight);
                }
                product.panels[index * self.column_count + column] = sum;
            }
        }
        product
    }

    /// Writes the product with `vector` to `product`, which needs one item for each panel.
    #[inline(always)]
    pub fn multiply(&self, vector: &[f64], product: &mut [[f64; LANE_COUNT]]) {
        let mut panels = &self.panels[..];
        let vector = &vector[..self.column_count];
        let (pairs, remainder) = product.as_chunks_mut::<2>();
        // Two panels at a time have enough independent sums to hide the latency of an addition.
        for pair in pairs {
            let (upper, lower);
            (upper, panels) = panels.split_at(vector.len());
            (lower, panels) = panels.split_at(vector.len());
            let (mut upper_sum, mut lower_sum) = (Lanes::default(), Lanes::default());
            for column in 0..vector.len() {
                upper_sum.add_weighted(&upper[column], vector[column]);
                lower_sum.add_weighted(&lower[column], vector[column]);
            }
            *pair = [upper_sum.to_array(), lower_sum.to_array()];
        }
        if let [last] = remainder {
            let (panel, mut sum) = (&panels[..vector.len()], Lanes::default());
            for column in 0..vector.len() {
                sum.add_weighted(&panel[column], vector[column]);
            }
            *last = sum.to_array();
        }
    }
}
