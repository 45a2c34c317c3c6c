//! The `naive` and `manual` drivers, which apply a constant force and do not plan.

use super::Forecast;
use super::task::PlanningTask;
use crate::car::goal::GoalRegion;
use crate::inference::dynamics::{Dynamics, ForceField};
use crate::inference::gaussian::State;

/// A control value that applies to every step until it is replaced.
#[derive(Clone, Copy, Debug)]
pub enum ConstantControl {
    /// A fraction of the current force limit, from −1 to 1.
    Pedal(f64),
    Force(f64),
}

impl ConstantControl {
    pub const ZERO: Self = Self::Force(0.0);

    pub fn full_throttle_towards(goal: GoalRegion, position: f64) -> Self {
        Self::Pedal((goal.center - position).signum())
    }

    pub fn compute_force(self, model: &Dynamics<impl ForceField>) -> f64 {
        match self {
            Self::Pedal(fraction) => fraction * model.force_limit,
            Self::Force(force) => model.clamp_force(force),
        }
    }

    /// Simulates `step_count` steps from `start` with this control.
    pub fn compute_forecast(
        self,
        model: &Dynamics<impl ForceField>,
        start: State,
        step_count: usize,
    ) -> Forecast {
        let force = self.compute_force(model);
        let step = |&state: &State| Some(model.step(state, force));
        let states = std::iter::successors(step(&start), step);
        Forecast {
            positions: states.take(step_count).map(|state| state.x).collect(),
            position_std_devs: vec![0.0; step_count],
            forces: vec![force; step_count],
            past_step_count: 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct ConstantForceDriver<F> {
    pub task: PlanningTask<F>,
    pub control: ConstantControl,
    pub reading: State,
}

impl<F: ForceField> ConstantForceDriver<F> {
    /// Full throttle from `reading` towards the goal. The direction stays the same past the goal.
    pub fn with_full_throttle(task: PlanningTask<F>, reading: State) -> Self {
        let control = ConstantControl::full_throttle_towards(task.goal, reading.x);
        Self { task, control, reading }
    }

    pub fn force(&self) -> f64 {
        self.control.compute_force(&self.task.model)
    }

    pub fn compute_forecast(&self) -> Forecast {
        self.control.compute_forecast(&self.task.model, self.reading, self.task.horizon)
    }
}
