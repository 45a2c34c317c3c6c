//! Behavioural experiments on a discrete model: simulated subjects, likelihoods and fits.
//!
//! ```
//! use freewheel::Job;
//! use freewheel::experiment::{FitOptions, Grid, TrialOptions, fit_parameters, simulate_trials};
//! use freewheel::model::{ModelText, TrialLog};
//!
//! // A lamp that the agent can switch. `liking` is its log-preference for light.
//! let lamp = ModelText::from(
//!     r#"{"parameters": {"liking": {"value": 1, "min": -3, "max": 3}}, "trialLength": 1,
//!         "A": [[[1, 0], [0, 1]]], "B": [[[[1, 0], [1, 0]], [[0, 1], [0, 1]]]],
//!         "C": [[0, "liking"]], "precision": 1}"#,
//! );
//! let record = simulate_trials(&lamp, &TrialOptions::new(400))?.try_complete()?;
//! let grid = Grid::from_names(["liking"]);
//! let fit = fit_parameters(&lamp, &TrialLog::from(&record), &grid, &FitOptions::default())?;
//! assert!((fit.try_complete()?.parameters[0].mean - 1.0).abs() < 0.3);
//! # Ok::<(), freewheel::Error>(())
//! ```

/// Implements `work` and `get_error` of a [`Job`](crate::Job) that can fail, from its methods
/// `advance` and `is_complete` and its field `error`.
macro_rules! impl_fallible_work {
    () => {
        fn work(&mut self) -> bool {
            if self.error.is_none() && !self.is_complete() {
                self.error = self.advance().err();
            }
            self.error.is_some() || self.is_complete()
        }

        fn get_error(&self) -> Option<&$crate::Error> {
            self.error.as_ref()
        }
    };
}

mod choices;
mod ensemble;
mod fit;
mod grid;
mod likelihood;
mod posterior;
mod record;
mod recovery;
mod replay;
mod simulate;
mod step_table;
mod subjects;

pub use choices::{MAX_CHOICES_BYTES, MAX_CHOICES_ROWS, read_choices};
pub use ensemble::{Band, Ensemble, EnsembleJob, MAX_SEED_COUNT, Spread};
pub use fit::{Fit, FitJob, FitOptions, FittedChoice, MAX_HISTORY_VALUES, fit_parameters};
pub use grid::{Grid, GridAxis, MAX_GRID_AXES, MAX_GRID_POINTS};
pub use likelihood::{LogLikelihoodJob, compute_log_likelihood, start_log_likelihood};
pub use posterior::{FitEstimate, FitVerdict, PairMarginal, ParameterEstimate};
pub use record::{MAX_RECORD_VALUES, RunRecord, TrialRecord};
pub use recovery::{
    ParameterRecovery, RecoveredSubject, Recovery, RecoveryJob, RecoveryOptions, RecoveryStage,
    recover_parameters,
};
pub use replay::RecordJob;
pub use simulate::{MAX_TRIALS, TrialOptions, TrialSimulationJob, simulate_trials};
pub use step_table::{Cell, StepTable, StepTableJob, create_step_table};
pub use subjects::{
    MAX_SUBJECTS, Subject, SubjectFit, SubjectFits, SubjectFitsJob, fit_subjects, parse_subjects,
};
