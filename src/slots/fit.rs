//! The posterior over `win` and `forgetting` after each trial of a game, and its classification.

use super::game::WIN_COINS;
use super::player::{FORGETTING, MODEL, WIN};
use crate::experiment::{
    Fit, FitEstimate, FitJob, FitOptions, Grid, GridAxis, ParameterEstimate, fit_parameters,
};
use crate::model::TrialLog;
use crate::{Job, Series};

/// Over the model's ranges, these give steps of 0.25 and 0.05.
const GRID_POINT_COUNTS: [(&str, usize); 2] = [(WIN, 29), (FORGETTING, 21)];
const CREDIBLE_MASS: f64 = 0.9;
/// The forgetting that separates stubborn from fickle. It is set by hand: with it, a trial's
/// weight halves in about two trials.
const FORGETTING_MIDPOINT: f64 = 0.3;

observable! {
    /// The position of the 90% interval of `win`, relative to the 4 coins that a win pays.
    #[derive(Copy, Eq)]
    pub enum RiskStyle {
        /// It is below 4.
        Cautious,
        /// It is above 4.
        Rash,
        /// It contains 4.
        Unclear,
    }

    /// The position of the 90% interval of `forgetting`, relative to 0.3.
    #[derive(Copy, Eq)]
    pub enum MemoryStyle {
        /// It is below 0.3.
        Stubborn,
        /// It is above 0.3.
        Fickle,
        /// It contains 0.3.
        Unclear,
    }

    /// The posterior after some trials.
    pub struct HintFitFrame {
        /// The probability of each point of the grid, with `forgetting` fastest.
        pub posterior: Series,
        /// The summaries of `win` and of `forgetting`.
        pub parameters: Vec<ParameterEstimate>,
        /// The smallest number of grid points that together have a probability of 0.9.
        pub credible_point_count: usize,
    }

    /// The fit of the subject's game.
    pub struct HintFit {
        /// The grid's values of `win` and of `forgetting`.
        pub grid: Vec<Vec<f64>>,
        /// The posterior after each number of trials, from the flat prior to the whole game.
        pub frames: Vec<HintFitFrame>,
        /// Whether the best point makes the choices more probable than uniform choice does.
        pub beats_chance: bool,
        /// The classification of `win` after the whole game.
        pub risk_style: RiskStyle,
        /// The classification of `forgetting` after the whole game.
        pub memory_style: MemoryStyle,
    }
}

fn count_credible_points(posterior: &[f64]) -> usize {
    let mut probabilities = posterior.to_vec();
    probabilities.sort_by(|a, b| b.total_cmp(a));
    let masses_before = probabilities.iter().scan(0.0, |mass, probability| {
        let mass_before = *mass;
        *mass += probability;
        Some(mass_before)
    });
    masses_before.take_while(|&mass| mass < CREDIBLE_MASS).count()
}

/// Selects by whether the interval of `estimate` is below, above or around `midpoint`.
fn classify_interval<T>(estimate: &ParameterEstimate, midpoint: f64, styles: [T; 3]) -> T {
    let [below, above, around] = styles;
    match estimate.interval {
        [_, high] if high < midpoint => below,
        [low, _] if low > midpoint => above,
        _ => around,
    }
}

fn create_frame(estimate: &FitEstimate) -> HintFitFrame {
    HintFitFrame {
        posterior: estimate.posterior.clone(),
        parameters: estimate.parameters.clone(),
        credible_point_count: count_credible_points(&estimate.posterior),
    }
}

fn summarize_fit(fit: Fit, trial_count: usize) -> HintFit {
    use {MemoryStyle as Memory, RiskStyle as Risk};
    let count_choices = |trial| fit.choices.partition_point(|choice| choice.trial < trial);
    let estimate = &fit.history[fit.choices.len()];
    HintFit {
        frames: (0..=trial_count)
            .map(|trial| create_frame(&fit.history[count_choices(trial)]))
            .collect(),
        beats_chance: estimate.best_log_likelihood > fit.chance_log_likelihood,
        risk_style: classify_interval(
            &estimate.parameters[0],
            WIN_COINS.into(),
            [Risk::Cautious, Risk::Rash, Risk::Unclear],
        ),
        memory_style: classify_interval(
            &estimate.parameters[1],
            FORGETTING_MIDPOINT,
            [Memory::Stubborn, Memory::Fickle, Memory::Unclear],
        ),
        grid: fit.grid.clone(),
    }
}

/// Fits a game. Its report is `None` until it is complete.
pub struct HintFitJob {
    job: FitJob,
    trial_count: usize,
    is_complete: bool,
}

impl HintFitJob {
    pub(super) fn new(log: TrialLog) -> Self {
        let axes = GRID_POINT_COUNTS.map(|(name, count)| {
            (name.into(), GridAxis::Range { min: None, max: None, count: Some(count) })
        });
        let options = FitOptions { history: true, ..Default::default() };
        let job = fit_parameters(&MODEL, &log, &Grid(axes.into()), &options)
            .expect("the log comes from the same model");
        Self { job, trial_count: log.trials.len(), is_complete: false }
    }
}

impl Job for HintFitJob {
    type Report = Option<HintFit>;

    fn work(&mut self) -> bool {
        self.is_complete = self.job.work();
        self.is_complete
    }

    fn report(&self) -> Self::Report {
        self.is_complete.then(|| summarize_fit(self.job.report(), self.trial_count))
    }
}
