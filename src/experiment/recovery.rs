//! Parameter recovery: fits of simulated subjects whose parameters are known.

use super::fit::{FitJob, FitProblem};
use super::grid::{Axis, Grid};
use super::posterior::{ParameterEstimate, ROUNDING_TOLERANCE};
use super::simulate::{TrialOptions, TrialSimulationJob, simulate_trials};
use super::subjects::MAX_SUBJECTS;
use crate::inference::running_stats::RunningStats;
use crate::model::log_rows::LogRow;
use crate::model::{ModelText, TrialLog};
use crate::random::{self, SeededRng};
use crate::settings::{MAX_SEED, Validate};
use crate::{Error, Job, Result};
use rand::RngExt;
use std::sync::Arc;

/// The maximum number of estimates in a recovery's history.
const MAX_HISTORY_ESTIMATES: usize = 100_000;

/// The options of [`recover_parameters`].
#[derive(Clone, Debug)]
pub struct RecoveryOptions {
    /// The number of simulated subjects.
    pub subject_count: usize,
    /// Each subject's trials. The seed is that of the whole study, and the parameters are those
    /// that are not in the grid.
    pub trials: TrialOptions,
    /// Whether to report the recovery after each number of trials.
    pub history: bool,
}

observable! {
    /// A simulated subject.
    pub struct RecoveredSubject {
        /// The true value of each parameter in the grid.
        pub truth: Vec<f64>,
        /// The posterior of each. In a history, the marginals are empty.
        pub estimates: Vec<ParameterEstimate>,
    }

    /// How well one parameter is recovered.
    pub struct ParameterRecovery {
        /// The parameter's name.
        pub name: String,
        /// The parameter's label.
        pub label: String,
        /// The grid's lowest value.
        pub min: f64,
        /// The grid's highest value.
        pub max: f64,
        /// The correlation of true values and posterior means, or `null` if either has no variance.
        pub correlation: Option<f64>,
        /// The fraction of the 90% intervals that include the true value.
        pub coverage: f64,
        /// The mean width of those intervals.
        pub mean_interval_width: f64,
    }

    /// The recovery from a number of trials.
    pub struct RecoveryStage {
        /// The subjects.
        pub subjects: Vec<RecoveredSubject>,
        /// The recovery of each parameter in the grid.
        pub parameters: Vec<ParameterRecovery>,
    }

    /// The fits of simulated subjects.
    pub struct Recovery {
        /// The fraction of the work that is done.
        pub progress: f64,
        /// Whether all the work is done.
        pub is_complete: bool,
        /// The subjects that are finished.
        pub subjects: Vec<RecoveredSubject>,
        /// The recovery of each parameter in the grid, over those subjects.
        pub parameters: Vec<ParameterRecovery>,
        /// With the option `history`, once complete: the recovery from no trials, from one, and so on to all.
        pub history: Vec<RecoveryStage>,
    }
}

/// Starts simulating and fitting subjects. Each one's true values are a point of `grid`, drawn
/// uniformly as the fit's prior assumes. They do not depend on the number of trials.
pub fn recover_parameters(
    model: &ModelText,
    grid: &Grid,
    options: &RecoveryOptions,
) -> Result<RecoveryJob> {
    let stage_count =
        if options.history { options.trials.trial_count.saturating_add(1) } else { 1 };
    let max_subject_count = (MAX_HISTORY_ESTIMATES / stage_count).clamp(1, MAX_SUBJECTS);
    options.subject_count.validated(&integer!(1, max_subject_count), "subjectCount")?;
    let problem = FitProblem::new(model, grid, &options.trials.parameters)?;
    problem.validate_posterior_count("subjectCount", options.subject_count)?;
    problem.validate_posterior_count("history", stage_count)?;
    simulate_trials(model, &options.trials)?;
    let mut job = RecoveryJob {
        model: model.clone(),
        problem,
        options: options.clone(),
        rng: random::create_generator(options.trials.seed),
        current: None,
        stages: vec![Vec::new(); stage_count],
        error: None,
    };
    job.advance()?;
    Ok(job)
}

#[derive(Debug)]
enum Phase {
    Simulating(TrialSimulationJob),
    Fitting(FitJob),
}

/// Simulates and fits one subject after another.
#[derive(Debug)]
pub struct RecoveryJob {
    model: ModelText,
    problem: Arc<FitProblem>,
    options: RecoveryOptions,
    rng: SeededRng,
    /// The current subject's true point, and the work on that subject.
    current: Option<(usize, Box<Phase>)>,
    /// The finished subjects in each stage of the history. The last stage has all trials.
    stages: Vec<Vec<RecoveredSubject>>,
    error: Option<Error>,
}

impl RecoveryJob {
    fn start_subject(&mut self) -> Result<(usize, Box<Phase>)> {
        // A `usize` would be drawn differently in wasm.
        let point = self.rng.random_range(0..self.problem.grid.point_count as u32) as usize;
        let options = TrialOptions {
            seed: self.rng.random_range(0..=MAX_SEED),
            parameters: self.problem.template.get_overrides(&self.problem.get_values(point)),
            ..self.options.trials
        };
        Ok((point, Box::new(Phase::Simulating(simulate_trials(&self.model, &options)?))))
    }

    fn advance(&mut self) -> Result {
        let Some((point, phase)) = &mut self.current else {
            self.current = Some(self.start_subject()?);
            return Ok(());
        };
        match &mut **phase {
            Phase::Simulating(job) => {
                if job.work() {
                    job.check()?;
                    let rows = self.problem.prepare_log(&TrialLog::from(&job.report()))?;
                    let ends_stage = self
                        .options
                        .history
                        .then_some::<fn(&_) -> _>(|row: &LogRow| row.ends_trial);
                    **phase =
                        Phase::Fitting(FitJob::new(Arc::clone(&self.problem), rows, ends_stage)?);
                }
            }
            Phase::Fitting(job) => {
                if job.work() {
                    job.check()?;
                    let last_stage = self.stages.len() - 1;
                    for (stage, estimate) in job.estimates.drain(..).enumerate() {
                        let mut estimates = estimate.parameters;
                        if stage < last_stage {
                            estimates
                                .iter_mut()
                                .for_each(|estimate| estimate.marginal = Vec::new());
                        }
                        self.stages[stage].push(RecoveredSubject {
                            truth: self.problem.grid.get_point(*point),
                            estimates,
                        });
                    }
                    self.current = None;
                }
            }
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.stages[0].len() == self.options.subject_count
    }

    fn summarize_stage(&self, subjects: &[RecoveredSubject]) -> RecoveryStage {
        let summarize_axis = |(index, axis): (usize, &Axis)| {
            let get_stats = |get_value: &dyn Fn(f64, &ParameterEstimate) -> f64| -> RunningStats {
                subjects
                    .iter()
                    .map(|subject| get_value(subject.truth[index], &subject.estimates[index]))
                    .collect()
            };
            let (truths, means) =
                (get_stats(&|truth, _| truth), get_stats(&|_, estimate| estimate.mean));
            let products =
                get_stats(&|truth, estimate| (truth - truths.mean) * (estimate.mean - means.mean));
            let covariance =
                products.mean * f64::from(products.count) / f64::from(products.count.max(2) - 1);
            let [min, max] = axis.get_edges().map(|edge| axis.values[edge]);
            let deviations = [truths, means].map(|stats| stats.standard_deviation());
            let has_variance =
                deviations.iter().all(|&deviation| deviation > ROUNDING_TOLERANCE * (max - min));
            ParameterRecovery {
                name: axis.parameter.name.clone(),
                label: axis.parameter.label.clone(),
                min,
                max,
                correlation: has_variance
                    .then(|| (covariance / (deviations[0] * deviations[1])).clamp(-1.0, 1.0)),
                coverage: get_stats(&|truth, estimate| {
                    (estimate.interval[0]..=estimate.interval[1]).contains(&truth).into()
                })
                .mean,
                mean_interval_width: get_stats(&|_, estimate| {
                    estimate.interval[1] - estimate.interval[0]
                })
                .mean,
            }
        };
        let parameters = self.problem.grid.axes.iter().enumerate().map(summarize_axis).collect();
        RecoveryStage { subjects: subjects.to_vec(), parameters }
    }
}

impl Job for RecoveryJob {
    type Report = Recovery;

    impl_fallible_work!();

    fn report(&self) -> Recovery {
        let RecoveryStage { subjects, parameters } =
            self.summarize_stage(&self.stages[self.stages.len() - 1]);
        let current = match self.current.as_ref().map(|(_, phase)| &**phase) {
            Some(Phase::Fitting(job)) => job.progress(),
            _ => 0.0,
        };
        let reported_stages =
            self.stages.iter().filter(|_| self.is_complete() && self.options.history);
        Recovery {
            progress: (subjects.len() as f64 + current) / self.options.subject_count as f64,
            is_complete: self.is_complete(),
            subjects,
            parameters,
            history: reported_stages.map(|subjects| self.summarize_stage(subjects)).collect(),
        }
    }
}
