//! The generative process: true states, with transitions and outcomes sampled from its own arrays.

use crate::inference::discrete::{CompiledModel, ConditionalTable, ravel_index};
use crate::random::{self, SeededRng};
use rand::Rng;

#[derive(Clone, Debug)]
pub struct Environment {
    /// The state of each factor. It is empty until sampled.
    pub states: Vec<usize>,
    rng: SeededRng,
}

impl Environment {
    pub fn new(rng: SeededRng) -> Self {
        Self { states: Vec::new(), rng }
    }

    /// Samples the states from D, and returns their outcomes.
    pub fn begin_trial(&mut self, model: &CompiledModel) -> Vec<Option<usize>> {
        self.states =
            model.d.iter().map(|prior| random::sample_index(&mut self.rng, prior)).collect();
        self.sample_outcomes(model)
    }

    /// Samples the next states, and returns their outcomes.
    pub fn act(&mut self, model: &CompiledModel, actions: &[usize]) -> Vec<Option<usize>> {
        let state = ravel_index(&self.states, &model.structure.sizes.states);
        let next_states = model
            .b
            .iter()
            .zip(actions)
            .map(|(table, &action)| self.sample_row(table, state, action));
        self.states = next_states.collect();
        self.sample_outcomes(model)
    }

    fn sample_outcomes(&mut self, model: &CompiledModel) -> Vec<Option<usize>> {
        let state = ravel_index(&self.states, &model.structure.sizes.states);
        model.a.iter().map(|table| Some(self.sample_row(table, state, 0))).collect()
    }

    fn sample_row(&mut self, table: &ConditionalTable, state: usize, action: usize) -> usize {
        let support = &table.column(state, action).probabilities;
        if let [(row, _)] = support[..] {
            // Every sample takes one draw, so that agents with one seed get the same later draws.
            self.rng.next_u64();
            return row;
        }
        let probabilities: Vec<f64> = support.iter().map(|&(_, probability)| probability).collect();
        support[random::sample_index(&mut self.rng, &probabilities)].0
    }
}
