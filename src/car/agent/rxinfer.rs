//! A port of the agent in RxInfer.jl's example "Active Inference Mountain car", with its
//! idiosyncrasies: one forward and one backward pass of Gaussian messages per step.
//!
//! A *slot* is one step of the agent's window. Slots count from 1, which is the step just taken.

use super::Forecast;
use super::task::{OBSERVATION_VARIANCE, PlanningTask, create_goal_prior};
use crate::inference::dynamics::ForceField;
use crate::inference::gaussian::{Gaussian, State, compute_adjugate};
use crate::inference::plan::{CostAccumulator, GoalKind};
use std::cmp::Ordering;

/// The example's variances for an uninformative prior and for an exactly known value.
const HUGE_VARIANCE: f64 = 1e12;
const TINY_VARIANCE: f64 = 1e-12;
/// The example's transition noise equals its observation noise.
const TRANSITION_VARIANCE: f64 = OBSERVATION_VARIANCE;
/// The example's force stays this far below the force limit.
const FORCE_MARGIN: f64 = 0.001;

#[derive(Clone, Debug)]
pub struct RxInferAgent<F> {
    pub task: PlanningTask<F>,
    /// The belief that the next forward pass starts from.
    prior: Gaussian,
    step_count: usize,
    /// One for each slot.
    forward_messages: Vec<Gaussian>,
    /// One for each slot but the last.
    backward_messages: Vec<Gaussian>,
    force: f64,
    has_overflowed: bool,
}

/// The example's model has no walls.
fn remove_walls<F>(mut task: PlanningTask<F>) -> PlanningTask<F> {
    task.model.walls = None;
    task
}

impl<F: ForceField> RxInferAgent<F> {
    pub fn new(task: PlanningTask<F>, reading: State) -> Self {
        let prior = Gaussian::isotropic(reading, TINY_VARIANCE);
        Self {
            prior,
            step_count: 0,
            forward_messages: vec![prior; task.horizon],
            backward_messages: Vec::new(),
            force: 0.0,
            has_overflowed: false,
            task: remove_walls(task),
        }
    }

    /// Replaces the task. Resets the agent to `reading` if the horizon differs or it has overflowed.
    pub fn set_task(&mut self, task: PlanningTask<F>, reading: State) {
        if task.horizon == self.task.horizon && !self.has_overflowed {
            self.task = remove_walls(task);
        } else {
            *self = Self::new(task, reading);
        }
    }

    pub fn force(&self) -> f64 {
        self.task.model.clamp_force(self.force)
    }

    pub fn belief(&self) -> Gaussian {
        self.forward_messages[0]
    }

    /// Whether its messages have overflowed. It then has no plan.
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Returns the goal prior's message to the state in `slot`, which is at least 2.
    fn get_goal_message(&self, slot: usize) -> Gaussian {
        let (position, variance) = match (slot + self.step_count).cmp(&self.task.horizon) {
            Ordering::Less => (0.0, HUGE_VARIANCE),
            // The example's first goal prior is on the origin, not on the goal.
            Ordering::Equal => (0.0, OBSERVATION_VARIANCE),
            Ordering::Greater => (self.task.goal.center, OBSERVATION_VARIANCE),
        };
        Gaussian::isotropic(State::new(position, 0.0), variance + OBSERVATION_VARIANCE)
    }

    /// Adds the transition noise of a step whose force is unconstrained to `message`.
    fn add_transition_noise(&self, message: &Gaussian) -> Gaussian {
        let force_limit = self.task.model.force_limit;
        let velocity_variance = TRANSITION_VARIANCE + force_limit * force_limit * HUGE_VARIANCE;
        message.add_diagonal_noise(TRANSITION_VARIANCE, velocity_variance)
    }

    pub fn observe(&mut self, applied_force: f64, reading: State) {
        self.run_forward_pass(applied_force, reading);
        let target = self.run_backward_pass();
        self.force = self.infer_force(&target);
        // The example shifts its window by taking the belief of slot 2, not of slot 1.
        self.prior = self.forward_messages[1];
        self.step_count += 1;
        if !self.force.is_finite() {
            *self = Self { has_overflowed: true, ..Self::new(self.task.clone(), reading) };
        }
    }

    fn run_forward_pass(&mut self, applied_force: f64, reading: State) {
        let model = &self.task.model;
        // In this model a force changes the velocity immediately, and the position one step later.
        let mut prediction = model
            .predict(&self.prior, 0.0)
            .add_diagonal_noise(TRANSITION_VARIANCE, TRANSITION_VARIANCE);
        prediction.mean.y += applied_force;
        let likelihood = Gaussian::isotropic(reading, TINY_VARIANCE + OBSERVATION_VARIANCE);
        let mut belief = prediction.multiply(&likelihood);
        self.forward_messages[0] = belief;
        for slot in 2..=self.task.horizon {
            let prediction = self.add_transition_noise(&model.predict(&belief, 0.0));
            belief = prediction.multiply(&self.get_goal_message(slot));
            self.forward_messages[slot - 1] = belief;
        }
    }

    /// Returns the product of the backward message and the goal message in slot 2.
    fn run_backward_pass(&mut self) -> Gaussian {
        let model = &self.task.model;
        let mut target = self.get_goal_message(self.task.horizon);
        self.backward_messages.resize(self.task.horizon - 1, target);
        for slot in (1..self.task.horizon).rev() {
            let state = self.forward_messages[slot - 1].mean;
            let drift = model.compute_drift(state);
            let jacobian = model.compute_jacobian(drift.gradient);
            let inverse = compute_adjugate(&jacobian) / (1.0 - model.friction);
            let mean = state + inverse * (target.mean - model.apply_force(drift, 0.0));
            let message = self.add_transition_noise(&target).propagate(mean, &inverse);
            self.backward_messages[slot - 1] = message;
            if slot > 1 {
                target = message.multiply(&self.get_goal_message(slot));
            }
        }
        target
    }

    /// Returns the force that takes the uncontrolled velocity in slot 2 to that of `target`, through
    /// the example's tanh engine model.
    fn infer_force(&self, target: &Gaussian) -> f64 {
        let limit = self.task.model.force_limit;
        let uncontrolled = self.task.model.predict(&self.forward_messages[0], 0.0);
        let required_force = target.mean.y - uncontrolled.mean.y;
        if required_force.is_finite() && required_force.abs() >= limit - FORCE_MARGIN {
            return (limit - FORCE_MARGIN).copysign(required_force);
        }
        let fraction = required_force / limit;
        let slope = limit * (1.0 - fraction * fraction);
        let variance = (target.covariance.m22 + TRANSITION_VARIANCE + uncontrolled.covariance.m22)
            / (slope * slope);
        limit * libm::tanh(libm::atanh(fraction) * HUGE_VARIANCE / (HUGE_VARIANCE + variance))
    }

    /// Returns each slot's marginal, with the unclamped force that leads to the next slot's mean.
    fn compute_marginals(&self) -> Vec<(Gaussian, f64)> {
        let combine_messages = |(index, forward): (usize, &Gaussian)| {
            self.backward_messages
                .get(index)
                .map_or(*forward, |backward| forward.multiply(backward))
        };
        let beliefs: Vec<Gaussian> =
            self.forward_messages.iter().enumerate().map(combine_messages).collect();
        let forces = beliefs
            .windows(2)
            .map(|pair| pair[1].mean.y - self.task.model.compute_drift(pair[0].mean).velocity);
        beliefs.iter().copied().zip(forces.chain([0.0])).collect()
    }

    pub fn compute_forecast(&self) -> Forecast {
        let marginals = self.compute_marginals();
        let later_forces =
            marginals[1..].iter().map(|&(_, force)| self.task.model.clamp_force(force));
        Forecast {
            positions: marginals.iter().map(|(belief, _)| belief.mean.x).collect(),
            position_std_devs: marginals
                .iter()
                .map(|(belief, _)| belief.position_std_dev())
                .collect(),
            forces: std::iter::once(self.force()).chain(later_forces).collect(),
            past_step_count: 1,
        }
    }

    /// The number of steps until the goal prior applies.
    pub fn deadline(&self) -> usize {
        self.task.horizon.saturating_sub(self.step_count).max(1)
    }

    /// Evaluates the marginal means with the `active` agent's cost function.
    pub fn compute_plan_cost(&self) -> f64 {
        let prior = create_goal_prior(self.task.goal.center, self.deadline() + 1, GoalKind::Stay);
        let mut cost = CostAccumulator::default();
        for (step_count, (belief, force)) in self.compute_marginals().into_iter().enumerate() {
            cost.add_step(&prior, step_count, force, belief.mean);
        }
        cost.compute_total(&self.task.model, &prior)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::car::{DEFAULT_GRID, GoalRegion};
    use crate::inference::dynamics::{Dynamics, TerrainForce};

    /// A field whose gradient is far larger than any that the settings accept.
    #[derive(Clone)]
    struct ExtremeGradientField;

    impl ForceField for ExtremeGradientField {
        fn compute_force(&self, _position: f64) -> TerrainForce {
            TerrainForce { force: 0.0, gradient: 1e200 }
        }
    }

    #[test]
    fn overflow_is_reported_and_outputs_stay_finite() {
        let task = PlanningTask {
            model: Dynamics {
                field: ExtremeGradientField,
                force_offset: 0.0,
                friction: 0.1,
                force_limit: 0.04,
                speed_limit: f64::INFINITY,
                walls: None,
            },
            grid: DEFAULT_GRID,
            goal: GoalRegion { center: 0.5 },
            horizon: 10,
            requires_parking: true,
            minimizes_time: true,
            sensor_noise: 0.0,
        };
        let mut agent = RxInferAgent::new(task, State::zeros());
        agent.observe(0.0, State::zeros());
        assert!(agent.has_overflowed());
        assert!(agent.force() == 0.0 && agent.compute_plan_cost().is_finite());
        assert!(agent.compute_forecast().positions.iter().all(|position| position.is_finite()));
    }
}
