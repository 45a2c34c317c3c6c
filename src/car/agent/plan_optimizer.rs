//! Receding-horizon optimization of a plan.

use super::path_search::PASS_MARGIN;
use super::task::PlanningTask;
use super::{Forecast, InitialGuessSource};
use crate::inference::dynamics::{Dynamics, ForceField};
use crate::inference::gaussian::{Gaussian, State};
use crate::inference::plan::{GoalKind, GoalPrior, Plan};

const MAX_COLD_START_ITERATIONS: u32 = 24;
const MAX_WARM_START_ITERATIONS: u32 = 8;

/// An optimized plan, with the inputs needed to reproduce its latest optimization.
#[derive(Clone, Debug)]
pub struct PlanOptimizer {
    pub plan: Plan,
    pub prior: GoalPrior,
    pub guess_source: InitialGuessSource,
    initial_forces: Vec<f64>,
    max_iterations: u32,
}

impl PlanOptimizer {
    /// Optimizes a plan of `step_count` steps from an initial guess that begins with `forces`. The
    /// rest of the guess brakes if `prior.kind` is `Stay` and `guess_source` is not `Idle`, and
    /// otherwise applies no force.
    pub fn new(
        model: &Dynamics<impl ForceField>,
        step_count: usize,
        start: State,
        prior: GoalPrior,
        guess_source: InitialGuessSource,
        forces: &[f64],
    ) -> Self {
        let should_brake = guess_source != InitialGuessSource::Idle && prior.kind == GoalKind::Stay;
        let mut plan = Plan::default();
        plan.initialize(model, &prior, start, step_count, |index, state| match forces.get(index) {
            Some(&force) => force,
            None if should_brake => model.compute_braking_force(state),
            None => 0.0,
        });
        let mut optimizer = Self {
            plan,
            prior,
            guess_source,
            initial_forces: Vec::new(),
            max_iterations: MAX_COLD_START_ITERATIONS,
        };
        optimizer.optimize_plan(model);
        optimizer
    }

    fn optimize_plan(&mut self, model: &Dynamics<impl ForceField>) {
        self.initial_forces.clear();
        self.initial_forces.extend(self.plan.forces());
        self.plan.optimize(model, &self.prior, self.max_iterations, |_| {});
    }

    /// Shifts the window by one step, and optimizes from `start` with the remaining plan as the guess.
    pub fn advance(&mut self, model: &Dynamics<impl ForceField>, start: State) {
        self.shift_window(model, start);
        self.optimize_plan(model);
    }

    /// Like [`Self::advance`], for a `model` that has changed since the plan was rolled out.
    pub fn advance_with_new_model(&mut self, model: &Dynamics<impl ForceField>, start: State) {
        self.shift_window(model, start);
        self.plan.track_trajectory(model, &self.prior, start);
        self.optimize_plan(model);
    }

    fn shift_window(&mut self, model: &Dynamics<impl ForceField>, start: State) {
        self.prior.deadline = (self.prior.deadline - 1).max(1);
        self.plan.shift_window(model, &self.prior, start);
        self.guess_source = InitialGuessSource::LastPlan;
        self.max_iterations = MAX_WARM_START_ITERATIONS;
    }

    /// Returns the plan from which the latest optimization started.
    pub fn rebuild_initial_guess(&self, model: &Dynamics<impl ForceField>) -> Plan {
        let mut plan = Plan::default();
        let start = self.plan.state_after(0);
        let policy = |index: usize, _| self.initial_forces[index];
        plan.initialize(model, &self.prior, start, self.initial_forces.len(), policy);
        plan
    }

    /// Repeats the latest optimization. Calls `on_plan` with the initial guess and each improvement.
    pub fn replay_iterations(
        &self,
        model: &Dynamics<impl ForceField>,
        mut on_plan: impl FnMut(&Plan),
    ) {
        let mut plan = self.rebuild_initial_guess(model);
        on_plan(&plan);
        plan.optimize(model, &self.prior, self.max_iterations, on_plan);
    }

    /// Whether a `Stay` plan is parked at the horizon, or a `Visit` plan is at the goal at its deadline.
    pub fn reaches_goal<F>(&self, task: &PlanningTask<F>) -> bool {
        let deadline_position = self.plan.state_after(self.prior.deadline).x;
        match self.prior.kind {
            GoalKind::Stay => task.goal.is_parked(self.plan.state_after(task.horizon)),
            GoalKind::Visit if task.requires_parking => task.goal.contains(deadline_position),
            GoalKind::Visit => (deadline_position - self.prior.position).abs() < PASS_MARGIN,
        }
    }

    pub fn compute_forecast(
        &self,
        model: &Dynamics<impl ForceField>,
        belief: &Gaussian,
    ) -> Forecast {
        Forecast {
            positions: self.plan.positions(),
            position_std_devs: self.plan.compute_position_std_devs(model, &self.prior, belief),
            forces: self.plan.forces().collect(),
            past_step_count: 0,
        }
    }
}
