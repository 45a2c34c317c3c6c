//! Compares a log's recorded beliefs and policy probabilities with exact inference.

use super::{DiscreteWorld, ModelSettings};
use crate::inference::discrete::DiscreteAgent;
use crate::{Job, Result, Simulation};

/// The absolute difference above which a recorded probability differs from the exact one. It is
/// five times the float32 error of pymdp's policy probabilities.
pub const COMPARISON_TOLERANCE: f64 = 1e-3;

observable! {
    /// The user change that prevents recorded values from applying.
    #[derive(Copy, Eq)]
    pub enum LogOverride {
        /// A parameter, a planning option or an array differs from the model's. Recorded beliefs still
        /// apply, and plans are computed from them.
        Settings,
        /// An outcome was replaced at this step or earlier. All values are computed.
        Outcomes,
    }

    /// The recorded agent against exact inference, at one step.
    pub struct StepComparison {
        /// The user change that applies at this step, if any.
        pub overridden: Option<LogOverride>,
        /// Whether the plans' probabilities are recorded ones. If not, they are computed from the belief shown.
        pub has_recorded_policies: bool,
        /// Why the model rules out the logged outcomes, if it does. Exact inference then continues
        /// from the recorded belief.
        pub impossible: Option<String>,
        /// For each factor: the exact marginal, if the recorded one differs from it.
        pub exact_beliefs: Vec<Option<Vec<f64>>>,
        /// The largest absolute difference in a state's marginal probability, if beliefs are compared.
        pub belief_difference: Option<f64>,
        /// The largest absolute difference in a policy's or a first move's probability, if those are compared.
        pub policy_difference: Option<f64>,
    }

    /// The kind of difference at a step. If several apply, the first listed is reported.
    #[derive(Copy, Eq)]
    pub enum DifferenceKind {
        /// The model rules out the logged outcomes.
        Impossible,
        /// A recorded belief differs from the exact one.
        Beliefs,
        /// A recorded policy probability differs from the exact one.
        Policies,
    }

    /// A step at which the recorded agent differs from exact inference.
    pub struct LogDifference {
        /// The step, counted from 0.
        pub step: usize,
        /// The kind of difference.
        pub kind: DifferenceKind,
    }

    /// The recorded agent against exact inference, over a log, under the model's own options.
    #[derive(Default)]
    pub struct LogComparison {
        /// The absolute difference above which two probabilities differ.
        pub tolerance: f64,
        /// The number of steps compared so far.
        pub step_count: usize,
        /// The number of compared steps that differ.
        pub differing_step_count: usize,
        /// The first step that differs, if any.
        pub first_difference: Option<LogDifference>,
        /// The maximum of `beliefDifference`, if beliefs are compared.
        pub max_belief_difference: Option<f64>,
        /// The maximum of `policyDifference`, if policy probabilities are compared.
        pub max_policy_difference: Option<f64>,
    }
}

fn get_max_difference(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

/// Includes the sums by first action, since many small differences can add up to a large one.
pub(super) fn get_max_policy_difference(left: &[f64], right: &[f64], agent: &DiscreteAgent) -> f64 {
    let [left_sums, right_sums] =
        [left, right].map(|probabilities| agent.sum_by_next_action(probabilities));
    get_max_difference(left, right).max(get_max_difference(&left_sums, &right_sums))
}

impl StepComparison {
    fn get_difference_kind(&self) -> Option<DifferenceKind> {
        if self.impossible.is_some() {
            Some(DifferenceKind::Impossible)
        } else if self.belief_difference > Some(COMPARISON_TOLERANCE) {
            Some(DifferenceKind::Beliefs)
        } else {
            (self.policy_difference > Some(COMPARISON_TOLERANCE))
                .then_some(DifferenceKind::Policies)
        }
    }
}

impl DiscreteWorld {
    /// The comparison at the current step, if the log has a recorded agent.
    pub(crate) fn compare_step(&self) -> Option<StepComparison> {
        self.validated_model.get_log().filter(|log| log.has_recorded_agent())?;
        let (state, recorded) = (&self.agent_state, self.get_recorded_step().beliefs);
        let mut belief_difference = None;
        let compare_factor = |(factor, exact): (usize, Vec<f64>)| {
            let difference = get_max_difference(&recorded?[factor], &exact);
            belief_difference = Some(difference.max(belief_difference.unwrap_or(0.0)));
            (difference > COMPARISON_TOLERANCE).then_some(exact)
        };
        let exact_beliefs =
            state.agent.beliefs().into_iter().enumerate().map(compare_factor).collect();
        let impossible = state.surprise.as_ref().err().filter(|_| !state.is_blocked);
        Some(StepComparison {
            overridden: self.get_log_override(),
            has_recorded_policies: self.get_recorded_step().policy_probabilities.is_some(),
            impossible: impossible.map(ToString::to_string),
            exact_beliefs,
            belief_difference,
            policy_difference: self.get_decision().get_policy_difference(),
        })
    }

    /// Starts comparing the whole log with exact inference. Overrides and inputs are ignored.
    pub fn compare_log(&self) -> Result<LogComparisonJob> {
        let settings = ModelSettings { model: self.model.clone(), ..ModelSettings::default() };
        Ok(LogComparisonJob {
            run: Some(Self::new(settings)?),
            report: LogComparison { tolerance: COMPARISON_TOLERANCE, ..LogComparison::default() },
        })
    }
}

/// Replays a log one step at a time. It compares no steps unless the log has a recorded agent.
#[derive(Debug)]
pub struct LogComparisonJob {
    /// `None` once the last step has been compared.
    run: Option<DiscreteWorld>,
    report: LogComparison,
}

impl Job for LogComparisonJob {
    type Report = LogComparison;

    fn work(&mut self) -> bool {
        let Some(mut run) = self.run.take() else { return true };
        let Some(comparison) = run.compare_step() else { return true };
        let report = &mut self.report;
        report.step_count += 1;
        if let Some(kind) = comparison.get_difference_kind() {
            report.differing_step_count += 1;
            report.first_difference.get_or_insert(LogDifference { step: run.step, kind });
        }
        for (max, difference) in [
            (&mut report.max_belief_difference, comparison.belief_difference),
            (&mut report.max_policy_difference, comparison.policy_difference),
        ] {
            if difference > *max {
                *max = difference;
            }
        }
        if !run.is_finished() {
            run.step();
            self.run = Some(run);
        }
        self.run.is_none()
    }

    fn report(&self) -> LogComparison {
        self.report.clone()
    }
}
