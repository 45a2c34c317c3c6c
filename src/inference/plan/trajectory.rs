//! Forces and the states that they produce under the exact, nonlinear dynamics.

use super::objective::{CostAccumulator, GoalPrior};
use crate::inference::dynamics::{Dynamics, ForceField};
use crate::inference::gaussian::State;

/// One step of a trajectory, with what the backward pass needs to linearize it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Transition {
    pub start: State,
    pub force: f64,
    /// The gradient of the terrain force at `start`.
    pub gradient: f64,
    pub hits_wall: bool,
    pub exceeds_speed_limit: bool,
}

impl Transition {
    /// Steps from `start` with `force` clamped to the limit. Also returns the next state.
    #[inline(always)]
    pub fn simulate(
        dynamics: &Dynamics<impl ForceField>,
        start: State,
        force: f64,
    ) -> (Self, State) {
        let drift = dynamics.compute_drift(start);
        let force = dynamics.clamp_force(force);
        let hits_wall = dynamics.find_wall_collision(drift, force).is_some();
        let exceeds_speed_limit = dynamics.exceeds_speed_limit(drift, force);
        (
            Self { start, force, gradient: drift.gradient, hits_wall, exceeds_speed_limit },
            dynamics.apply_force(drift, force),
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Trajectory {
    pub transitions: Vec<Transition>,
    pub final_state: State,
    pub cost: f64,
}

impl Trajectory {
    /// Overwrites the trajectory with `step_count` steps from `start`. `policy` maps a step's index
    /// and starting state to its force.
    pub fn roll_out(
        &mut self,
        dynamics: &Dynamics<impl ForceField>,
        goal: &GoalPrior,
        start: State,
        step_count: usize,
        policy: impl Fn(usize, State) -> f64,
    ) {
        self.transitions.resize(step_count, Transition::default());
        let mut state = start;
        let mut cost = CostAccumulator::default();
        for (index, transition) in self.transitions.iter_mut().enumerate() {
            (*transition, state) = Transition::simulate(dynamics, state, policy(index, state));
            cost.add_step(goal, index + 1, transition.force, state);
        }
        self.final_state = state;
        self.cost = cost.compute_total(dynamics, goal);
    }

    #[inline]
    pub fn state_after(&self, step_count: usize) -> State {
        self.transitions.get(step_count).map_or(self.final_state, |transition| transition.start)
    }
}
