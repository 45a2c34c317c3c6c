//! The mean and spread of an agent's behaviour over many seeds.

use super::record::{MAX_RECORD_VALUES, RunRecord, TrialRecord};
use super::replay::{RecordJob, UnfinishedTrial};
use crate::model::validated_model::ValidatedModel;
use crate::model::{DiscreteWorld, ModelSettings};
use crate::run::Timeline;
use crate::settings::{MAX_SEED, Validate};
use crate::{Error, Job, Result, Series};
use std::ops::Range;

/// The maximum number of seeds in an ensemble.
pub const MAX_SEED_COUNT: usize = 10_000;
/// The levels of a spread's `low` and `high`.
const SPREAD_LEVELS: [f64; 2] = [0.1, 0.9];

observable! {
    /// A quantity's distribution over seeds.
    #[derive(Copy, Default)]
    pub struct Spread {
        /// The mean.
        pub mean: f64,
        /// The 10th percentile.
        pub low: f64,
        /// The 90th percentile.
        pub high: f64,
    }

    /// A quantity's distribution over seeds, in each column.
    pub struct Band {
        /// The mean.
        pub mean: Series,
        /// The 10th percentile.
        pub low: Series,
        /// The 90th percentile.
        pub high: Series,
    }

    /// An agent's behaviour over seeds. A run that ends early counts in the columns that it reached.
    pub struct Ensemble {
        /// The fraction of the work that is done.
        pub progress: f64,
        /// The number of runs that are finished.
        pub seed_count: usize,
        /// Whether a column is a trial. Otherwise it is a step.
        pub is_by_trial: bool,
        /// For each move: its probability at the column's first decision.
        pub moves: Vec<Band>,
        /// For each modality and outcome: how often it followed the column's moves.
        pub outcomes: Vec<Vec<Band>>,
        /// For each factor and state: the belief at the column's first decision.
        pub beliefs: Vec<Vec<Band>>,
        /// For each learned entry: its probability at the column's end.
        pub learned: Vec<Band>,
        /// For each move: the number of a run's columns that began with it.
        pub move_totals: Vec<Spread>,
        /// For each modality and outcome: how often it followed a move in a run.
        pub outcome_totals: Vec<Vec<Spread>>,
    }
}

impl Spread {
    fn from_samples(samples: impl Iterator<Item = f64>) -> Self {
        let mut samples: Vec<f64> = samples.collect();
        let count = samples.len() as f64;
        if samples.is_empty() {
            return Self::default();
        }
        let mean = samples.iter().sum::<f64>() / count;
        let [low, high] = SPREAD_LEVELS.map(|level| {
            let rank = libm::round(level * (count - 1.0)) as usize;
            *samples.select_nth_unstable_by(rank, f64::total_cmp).1
        });
        Self { mean, low, high }
    }
}

/// The index ranges of the quantities in one column of one run.
#[derive(Debug)]
struct Layout {
    move_probabilities: Range<usize>,
    beliefs: Vec<Range<usize>>,
    learned: Range<usize>,
    first_moves: Range<usize>,
    outcomes: Vec<Range<usize>>,
    length: usize,
}

impl Layout {
    fn new(model: &ValidatedModel) -> Self {
        let (sizes, move_count) = (model.agent.sizes(), model.agent.joint_actions().len());
        let mut length = 0;
        let mut allocate = |count: usize| {
            length += count;
            length - count..length
        };
        Self {
            move_probabilities: allocate(move_count),
            beliefs: sizes.states.iter().map(|&count| allocate(count)).collect(),
            learned: allocate(model.get_learned_entries().len()),
            first_moves: allocate(move_count),
            outcomes: sizes.outcomes.iter().map(|&count| allocate(count)).collect(),
            length,
        }
    }

    /// The quantities of the column that consists of these `moves` of `trial`.
    fn create_column(&self, trial: &TrialRecord, moves: Range<usize>) -> Vec<f64> {
        let (probabilities, beliefs) =
            (&trial.move_probabilities[moves.start], &trial.beliefs[moves.start]);
        let mut column =
            [&probabilities[..], &beliefs.concat(), &trial.learned[moves.end]].concat();
        column.resize(self.length, 0.0);
        if let Some(first_move) = trial.moves[moves.start] {
            column[self.first_moves.start + first_move] = 1.0;
        }
        for outcomes in &trial.outcomes[moves.start + 1..=moves.end] {
            for (range, outcome) in self.outcomes.iter().zip(outcomes) {
                if let Some(outcome) = outcome {
                    column[range.start + outcome] += 1.0;
                }
            }
        }
        column
    }
}

impl Timeline<DiscreteWorld> {
    /// Starts running this run's agent to `last_step`, with each of the `seed_count` seeds after its
    /// own. The agent makes every move.
    pub fn run_ensemble(&self, last_step: u32, seed_count: usize) -> Result<EnsembleJob> {
        let model = &self.state().validated_model;
        if model.get_log().is_some() {
            return Err(Error::new("model.log", "fixes the run, so other seeds cannot differ"));
        }
        let (layout, trial_length) = (Layout::new(model), model.template.trial_length);
        self.record(last_step)?;
        let column_count = (last_step as usize).div_ceil(trial_length.unwrap_or(1));
        let max_seed_count =
            (MAX_RECORD_VALUES / (column_count * layout.length).max(1)).clamp(1, MAX_SEED_COUNT);
        Ok(EnsembleJob {
            source: self.create_autonomous_run(self.settings().clone())?,
            last_step,
            seed_count: seed_count.validated(&integer!(1, max_seed_count), "seedCount")?,
            is_by_trial: trial_length.is_some(),
            layout,
            current: None,
            runs: Vec::new(),
        })
    }
}

/// Runs one seed after another, a step at a time.
pub struct EnsembleJob {
    source: Timeline<DiscreteWorld>,
    last_step: u32,
    seed_count: usize,
    is_by_trial: bool,
    layout: Layout,
    current: Option<RecordJob>,
    /// Seed × column × quantity.
    runs: Vec<Vec<Vec<f64>>>,
}

impl EnsembleJob {
    fn start_next_run(&self) -> Result<RecordJob> {
        let settings = self.source.settings().clone();
        let seed = (settings.seed + 1 + self.runs.len() as u64) % (MAX_SEED + 1);
        let run = self.source.create_autonomous_run(ModelSettings { seed, ..settings })?;
        RecordJob::new(run, self.last_step, UnfinishedTrial::Keep)
    }

    fn create_columns(&self, record: &RunRecord) -> Vec<Vec<f64>> {
        let split_trial = |trial: &TrialRecord| {
            let move_count = trial.actions.len();
            let width = if self.is_by_trial { move_count.max(1) } else { 1 };
            let starts = (0..move_count).step_by(width);
            starts
                .map(|start| self.layout.create_column(trial, start..start + width))
                .collect::<Vec<_>>()
        };
        record.trials.iter().flat_map(split_trial).collect()
    }

    fn get_bands(&self, quantities: &Range<usize>) -> Vec<Band> {
        let column_count = self.runs.iter().map(Vec::len).max().unwrap_or(0);
        let get_band = |quantity: usize| {
            let get_spread = |column: usize| {
                Spread::from_samples(
                    self.runs.iter().filter_map(|run| Some(run.get(column)?[quantity])),
                )
            };
            let spreads = (0..column_count).map(get_spread);
            let (mean, low, high) =
                spreads.map(|spread| (spread.mean, spread.low, spread.high)).collect();
            Band { mean: Series(mean), low: Series(low), high: Series(high) }
        };
        quantities.clone().map(get_band).collect()
    }

    fn get_totals(&self, quantities: &Range<usize>) -> Vec<Spread> {
        let get_spread = |quantity: usize| {
            Spread::from_samples(
                self.runs.iter().map(|run| run.iter().map(|column| column[quantity]).sum()),
            )
        };
        quantities.clone().map(get_spread).collect()
    }
}

impl Job for EnsembleJob {
    type Report = Ensemble;

    fn work(&mut self) -> bool {
        if let Some(finished) = self.current.take_if(RecordJob::work) {
            self.runs.push(self.create_columns(&finished.recorder.record));
        } else if self.current.is_none() && self.runs.len() < self.seed_count {
            self.current =
                Some(self.start_next_run().expect("only the seed differs from a valid run"));
        }
        self.runs.len() == self.seed_count
    }

    fn report(&self) -> Ensemble {
        let layout = &self.layout;
        let current_progress = self.current.as_ref().map_or(0.0, RecordJob::progress);
        Ensemble {
            progress: (self.runs.len() as f64 + current_progress) / self.seed_count as f64,
            seed_count: self.runs.len(),
            is_by_trial: self.is_by_trial,
            moves: self.get_bands(&layout.move_probabilities),
            outcomes: layout.outcomes.iter().map(|range| self.get_bands(range)).collect(),
            beliefs: layout.beliefs.iter().map(|range| self.get_bands(range)).collect(),
            learned: self.get_bands(&layout.learned),
            move_totals: self.get_totals(&layout.first_moves),
            outcome_totals: layout.outcomes.iter().map(|range| self.get_totals(range)).collect(),
        }
    }
}
