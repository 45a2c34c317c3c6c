//! Perception as free energy minimization: inferring an object's size from the light that it
//! reflects.
//!
//! The example is from Bogacz (2017), "A tutorial on the free-energy framework for modelling
//! perception and learning".

mod belief;
mod convergence;
mod densities;
mod exact;
mod model;
mod settings;

pub use convergence::{ConvergenceJob, ConvergenceReport, FreeEnergyMinimum, PerceptionVerdict};
pub use densities::Densities;
pub use settings::{Link, PerceptionInput, PerceptionSettings};

use crate::{Result, Simulation};
use belief::Belief;
use convergence::ConvergenceMonitor;
use exact::ExactPosterior;
use model::Model;

/// Variational inference of a size from one sensation, with a Gaussian belief.
#[derive(Clone, Debug)]
pub struct Perception {
    model: Model,
    exact: ExactPosterior,
    belief: Belief,
    /// Whether the last line search failed to lower the free energy, so that further steps change
    /// nothing.
    is_stationary: bool,
    monitor: ConvergenceMonitor,
    step_count: u32,
}

observable! {
    /// The belief and its free energy. Energies are in nats.
    pub struct PerceptionObservation {
        /// The mean of the Gaussian belief about the size.
        pub mean: f64,
        /// The variance of the Gaussian belief about the size.
        pub variance: f64,
        /// The variational free energy in nats: `complexity` minus `accuracy`, and also `surprise`
        /// plus `divergence`.
        pub free_energy: f64,
        /// −ln p(sensation) in nats, which is independent of the belief and a lower bound on
        /// `freeEnergy`.
        pub surprise: f64,
        /// KL(belief ‖ exact posterior), in nats.
        pub divergence: f64,
        /// KL(belief ‖ prior), in nats.
        pub complexity: f64,
        /// The expected log-likelihood of the sensation under the belief, in nats.
        pub accuracy: f64,
        /// The most probable size under the exact posterior.
        pub posterior_mode: f64,
        /// The sensation that the link function predicts for the size `mean`.
        pub predicted: f64,
        /// Whether the descent has converged: `verdict` is not `descending`.
        pub settled: bool,
        /// The convergence status of the descent.
        pub verdict: PerceptionVerdict,
    }
}

impl Perception {
    fn has_converged(&self) -> bool {
        self.monitor.verdict != PerceptionVerdict::Descending
    }
}

impl Simulation for Perception {
    type Settings = PerceptionSettings;
    type Input = PerceptionInput;
    type Observation = PerceptionObservation;

    const NAME: &str = "Perception";
    const COLUMNS: &[&str] =
        &["mean", "variance", "freeEnergy", "surprise", "complexity", "accuracy", "settled"];

    fn new(settings: PerceptionSettings) -> Result<Self> {
        let model = Model::new(&settings);
        Ok(Self {
            model,
            exact: ExactPosterior::new(&model),
            belief: Belief::prior(&model),
            is_stationary: false,
            monitor: ConvergenceMonitor::INITIAL,
            step_count: 0,
        })
    }

    fn step(&mut self) {
        self.step_count += 1;
        if self.is_stationary {
            return;
        }
        let previous = self.belief;
        match previous.try_descend(&self.model) {
            Some(next) => self.belief = next,
            None => self.is_stationary = true,
        }
        self.monitor.record_step(previous, self.belief, &self.model, &self.exact);
    }

    fn act(&mut self, input: PerceptionInput) {
        match input {
            PerceptionInput::Mean(mean) => self.belief.mean = mean,
            PerceptionInput::Variance(variance) => self.belief.variance = variance,
        }
        self.is_stationary = false;
        self.monitor = ConvergenceMonitor::INITIAL;
    }

    fn update_settings(&mut self, _: PerceptionSettings) {}

    observe!(self, {
        let (belief, model) = (&self.belief, &self.model);
        Self::Observation {
            mean: belief.mean,
            variance: belief.variance,
            free_energy: belief.free_energy(model),
            surprise: self.exact.surprise,
            divergence: (belief.free_energy(model) - self.exact.surprise).max(0.0),
            complexity: belief.complexity(model),
            accuracy: belief.accuracy(model),
            posterior_mode: self.exact.mode,
            predicted: model.predict_sensation(belief.mean),
            settled: self.has_converged(),
            verdict: self.monitor.verdict,
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        let observation = self.observe();
        row.extend([
            observation.mean,
            observation.variance,
            observation.free_energy,
            observation.surprise,
        ]);
        row.extend([observation.complexity, observation.accuracy, observation.settled.into()]);
    }

    fn steps_per_batch(&self) -> u32 {
        64
    }
}
