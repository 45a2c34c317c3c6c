//! Planning as inference: the most probable forces, given that the goal will be observed.
//!
//! The model is linearized around the current plan. A backward pass propagates the goal's message
//! to each step, a forward pass rolls out the corrected forces, and the two repeat until the cost
//! converges. This is Gauss–Newton under the Laplace approximation: the same computation as
//! iterated Kalman smoothing, or iLQR with the force limit as a box constraint.

mod message;
mod objective;
mod trajectory;

pub use objective::{CostAccumulator, GoalKind, GoalPrior};

use super::dynamics::{CONTROL_JACOBIAN, Dynamics, ForceField};
use super::gaussian::{Gaussian, State};
use message::{BackwardMessage, ForceCorrection};
use nalgebra::Matrix2;
use objective::compute_force_precision;
use trajectory::{Trajectory, Transition};

/// Optimization stops when an iteration reduces the cost by less than this fraction.
const RELATIVE_TOLERANCE: f64 = 1e-3;
const ABSOLUTE_TOLERANCE: f64 = 1e-12;
const LINE_SEARCH_STEP_SIZES: [f64; 4] = [1.0, 0.4, 0.1, 0.02];

/// A trajectory, with the buffers needed to optimize it.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    trajectory: Trajectory,
    corrections: Vec<ForceCorrection>,
    /// The output of the latest forward pass.
    candidate: Trajectory,
}

impl Plan {
    /// Overwrites the plan with `step_count` steps from `start`. `policy` maps a step's index and
    /// starting state to its force.
    pub fn initialize(
        &mut self,
        dynamics: &Dynamics<impl ForceField>,
        goal: &GoalPrior,
        start: State,
        step_count: usize,
        policy: impl Fn(usize, State) -> f64,
    ) {
        self.trajectory.roll_out(dynamics, goal, start, step_count, policy);
        self.corrections.clear();
        self.corrections.resize(step_count, ForceCorrection::default());
    }

    /// The force of the first step.
    pub fn first_force(&self) -> f64 {
        self.trajectory.transitions[0].force
    }

    /// The force of each step.
    pub fn forces(&self) -> impl Iterator<Item = f64> {
        self.trajectory.transitions.iter().map(|transition| transition.force)
    }

    /// The feedforward correction of each force, from the latest backward pass.
    pub fn corrections(&self) -> impl Iterator<Item = f64> {
        self.corrections.iter().map(|correction| correction.feedforward)
    }

    /// The state after `step_count` steps, from 0 to the plan's length.
    pub fn state_after(&self, step_count: usize) -> State {
        self.trajectory.state_after(step_count)
    }

    /// The position after each step.
    pub fn positions(&self) -> Vec<f64> {
        (1..=self.trajectory.transitions.len()).map(|step| self.state_after(step).x).collect()
    }

    /// Half the precision-weighted sum of the squared goal errors and forces.
    pub fn cost(&self) -> f64 {
        self.trajectory.cost
    }

    /// Drops the first step and appends one, which brakes if `goal.kind` is `Stay`. If `start`
    /// differs from the planned state, the rest is rolled out by [`Self::track_trajectory`].
    pub fn shift_window(
        &mut self,
        dynamics: &Dynamics<impl ForceField>,
        goal: &GoalPrior,
        start: State,
    ) {
        let Trajectory { transitions, final_state, .. } = &mut self.trajectory;
        let force = match goal.kind {
            GoalKind::Stay => dynamics.compute_braking_force(*final_state),
            GoalKind::Visit => 0.0,
        };
        let (transition, next_state) = Transition::simulate(dynamics, *final_state, force);
        transitions.remove(0);
        transitions.push(transition);
        *final_state = next_state;
        self.corrections.remove(0);
        self.corrections.push(ForceCorrection::default());
        if start == self.state_after(0) {
            let mut cost = CostAccumulator::default();
            for (index, transition) in self.trajectory.transitions.iter().enumerate() {
                cost.add_step(goal, index + 1, transition.force, self.state_after(index + 1));
            }
            self.trajectory.cost = cost.compute_total(dynamics, goal);
        } else {
            self.track_trajectory(dynamics, goal, start);
        }
    }

    /// Rolls the plan out from `start` under `dynamics`, with feedback towards its old trajectory.
    pub fn track_trajectory(
        &mut self,
        dynamics: &Dynamics<impl ForceField>,
        goal: &GoalPrior,
        start: State,
    ) {
        self.run_forward_pass(dynamics, goal, start, 0.0);
        std::mem::swap(&mut self.trajectory, &mut self.candidate);
    }

    /// Runs at most `max_iterations`, and calls `on_iteration` after each that reduces the cost.
    pub fn optimize(
        &mut self,
        dynamics: &Dynamics<impl ForceField>,
        goal: &GoalPrior,
        max_iterations: u32,
        mut on_iteration: impl FnMut(&Self),
    ) {
        let start = self.state_after(0);
        for _ in 0..max_iterations {
            let previous_cost = self.cost();
            let tolerance = RELATIVE_TOLERANCE * previous_cost + ABSOLUTE_TOLERANCE;
            if self.run_backward_pass(dynamics, goal, dynamics.force_limit) <= tolerance {
                return;
            }
            let reduces_cost =
                |step_size| self.run_forward_pass(dynamics, goal, start, step_size) < previous_cost;
            if !LINE_SEARCH_STEP_SIZES.into_iter().any(reduces_cost) {
                return;
            }
            std::mem::swap(&mut self.trajectory, &mut self.candidate);
            on_iteration(self);
            if previous_cost - self.cost() <= tolerance {
                return;
            }
        }
    }

    /// Rolls out `candidate` with the feedforward terms scaled by `step_size`, and returns its cost.
    fn run_forward_pass(
        &mut self,
        dynamics: &Dynamics<impl ForceField>,
        goal: &GoalPrior,
        start: State,
        step_size: f64,
    ) -> f64 {
        let transitions = &self.trajectory.transitions[..];
        let corrections = &self.corrections[..transitions.len()];
        self.candidate.roll_out(dynamics, goal, start, transitions.len(), |index, state| {
            let transition = &transitions[index];
            let correction = &corrections[index];
            transition.force
                + step_size * correction.feedforward
                + correction.position_gain * (state.x - transition.start.x)
                + correction.velocity_gain * (state.y - transition.start.y)
        });
        self.candidate.cost
    }

    /// Computes `corrections` with forces clamped to ±`force_bound`, and returns the reduction in
    /// cost that the linearized model predicts.
    fn run_backward_pass<F>(
        &mut self,
        dynamics: &Dynamics<F>,
        goal: &GoalPrior,
        force_bound: f64,
    ) -> f64 {
        let retention = 1.0 - dynamics.friction;
        let force_precision = compute_force_precision(dynamics);
        let goal_precision = 1.0 / goal.variance;
        let mut message = BackwardMessage::default();
        let mut next_state = self.trajectory.final_state;
        let mut total_reduction = 0.0;
        for (index, transition) in self.trajectory.transitions.iter().enumerate().rev() {
            if goal.applies_after(index + 1) {
                message = message.multiply_by_goal(goal, goal_precision, next_state);
            }
            let (propagated, correction, reduction) =
                message.propagate_through(transition, retention, force_precision, force_bound);
            self.corrections[index] = correction;
            total_reduction += reduction;
            message = propagated;
            next_state = transition.start;
        }
        total_reduction
    }

    /// Returns the posterior standard deviation of the position after each step, given `goal`.
    /// A Gaussian cannot represent the force limit, so only the force prior constrains the forces.
    pub fn compute_position_std_devs(
        &self,
        dynamics: &Dynamics<impl ForceField>,
        goal: &GoalPrior,
        initial_belief: &Gaussian,
    ) -> Vec<f64> {
        let mut unconstrained = self.clone();
        unconstrained.run_backward_pass(dynamics, goal, f64::INFINITY);
        let mut belief = *initial_belief;
        let steps = self.trajectory.transitions.iter().zip(unconstrained.corrections);
        steps
            .map(|(transition, ForceCorrection { position_gain, velocity_gain, variance, .. })| {
                let feedback =
                    Matrix2::new(position_gain, velocity_gain, position_gain, velocity_gain);
                let closed_loop_jacobian = if transition.hits_wall {
                    Matrix2::zeros()
                } else {
                    dynamics.compute_jacobian(transition.gradient) + feedback
                };
                belief = belief
                    .propagate(belief.mean, &closed_loop_jacobian)
                    .add_noise_along(CONTROL_JACOBIAN, variance);
                belief.position_std_dev()
            })
            .collect()
    }
}
