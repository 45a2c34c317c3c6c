//! Discrete-time dynamics of a controlled unit mass in a one-dimensional force field.

use super::gaussian::{Gaussian, State};
use nalgebra::{Matrix2, Vector2};

/// The value of a [`ForceField`] at one position.
#[derive(Clone, Copy, Debug, Default)]
pub struct TerrainForce {
    /// The change in velocity per step.
    pub force: f64,
    /// The derivative of `force` with respect to position.
    pub gradient: f64,
}

/// A force that depends only on position: a true terrain, or an agent's estimate of one.
pub trait ForceField: Clone {
    /// The result must be finite for any finite `position`, since trial plans can diverge.
    fn compute_force(&self, position: f64) -> TerrainForce;
}

/// Flat terrain: the force is 0 everywhere.
#[derive(Clone, Copy, Debug)]
pub struct ZeroField;

impl ForceField for ZeroField {
    fn compute_force(&self, _position: f64) -> TerrainForce {
        TerrainForce::default()
    }
}

/// v′ = v + field(x) − friction·v + u and x′ = x + v′, with |u| at most `force_limit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dynamics<F> {
    /// The source of the terrain force.
    pub field: F,
    /// A constant added to the terrain force: a filter's estimate of the model error.
    pub force_offset: f64,
    /// The fraction of the velocity lost per step.
    pub friction: f64,
    /// The maximum magnitude of the control force.
    pub force_limit: f64,
    /// The speed at which the velocity is clamped. It may be infinite.
    pub speed_limit: f64,
    /// The minimum and maximum position. A step that would cross one ends on it, at rest.
    pub walls: Option<[f64; 2]>,
}

/// The derivative of the next state with respect to the control force.
pub const CONTROL_JACOBIAN: Vector2<f64> = Vector2::new(1.0, 1.0);

/// The uncontrolled part of a step, so that one evaluation of the field serves any number of forces.
#[derive(Clone, Copy, Debug)]
pub struct Drift {
    /// The position before the step.
    pub position: f64,
    /// The velocity after the step, with no control force.
    pub velocity: f64,
    /// The gradient of the terrain force at `position`.
    pub gradient: f64,
}

impl<F> Dynamics<F> {
    /// The same dynamics in another `field`.
    pub fn with_field<G>(&self, field: G) -> Dynamics<G> {
        let Self { force_offset, friction, force_limit, speed_limit, walls, .. } = *self;
        Dynamics { field, force_offset, friction, force_limit, speed_limit, walls }
    }

    /// Whether a step with `force` has its velocity clamped.
    #[inline]
    pub fn exceeds_speed_limit(&self, drift: Drift, force: f64) -> bool {
        (drift.velocity + force).abs() > self.speed_limit
    }

    /// Whether a wall is within 3 × `std_dev` of `position`.
    pub fn is_near_wall(&self, position: f64, std_dev: f64) -> bool {
        self.walls.iter().flatten().any(|wall| (wall - position).abs() <= 3.0 * std_dev)
    }

    #[inline]
    fn compute_velocity(&self, drift: Drift, force: f64) -> f64 {
        let velocity = drift.velocity + force;
        if self.exceeds_speed_limit(drift, force) {
            self.speed_limit.copysign(velocity)
        } else {
            velocity
        }
    }
}

impl<F: ForceField> Dynamics<F> {
    /// Applies the terrain force and friction to `state`.
    #[inline(always)]
    pub fn compute_drift(&self, state: State) -> Drift {
        let terrain = self.field.compute_force(state.x);
        let velocity = state.y - self.friction * state.y + self.force_offset + terrain.force;
        Drift { position: state.x, velocity, gradient: terrain.gradient }
    }

    /// Returns the position of the wall that a step with `force` hits, if any.
    #[inline]
    pub fn find_wall_collision(&self, drift: Drift, force: f64) -> Option<f64> {
        let [low, high] = self.walls?;
        let position = drift.position + self.compute_velocity(drift, force);
        (position < low || position > high).then(|| position.clamp(low, high))
    }

    /// Completes the step that `drift` began, and returns the next state.
    #[inline]
    pub fn apply_force(&self, drift: Drift, force: f64) -> State {
        let velocity = self.compute_velocity(drift, force);
        match self.find_wall_collision(drift, force) {
            Some(wall) => State::new(wall, 0.0),
            None => State::new(drift.position + velocity, velocity),
        }
    }

    /// Returns the state after one step from `state` with `force`.
    #[inline]
    pub fn step(&self, state: State, force: f64) -> State {
        self.apply_force(self.compute_drift(state), force)
    }

    /// Returns the derivative of the next state with respect to the current one, for a step that
    /// hits no wall and starts where the terrain force has `gradient`.
    pub fn compute_jacobian(&self, gradient: f64) -> Matrix2<f64> {
        let retention = 1.0 - self.friction;
        Matrix2::new(1.0 + gradient, retention, gradient, retention)
    }

    /// The extended Kalman filter's prediction, linearized at the mean of `belief`.
    ///
    /// Near a wall a collision is uncertain, so the squared speed is added to the velocity variance.
    pub fn predict(&self, belief: &Gaussian, force: f64) -> Gaussian {
        let drift = self.compute_drift(belief.mean);
        let jacobian = self.compute_jacobian(drift.gradient);
        let next = belief.propagate(self.apply_force(drift, force), &jacobian);
        if self.is_near_wall(next.mean.x, next.position_std_dev()) {
            let speed = drift.velocity + force;
            return next.add_diagonal_noise(0.0, speed * speed);
        }
        next
    }

    /// Clamps `force` to ±`force_limit`.
    #[inline]
    pub fn clamp_force(&self, force: f64) -> f64 {
        force.clamp(-self.force_limit, self.force_limit)
    }

    /// Returns the feasible force that minimizes the speed after one step from `state`.
    pub fn compute_braking_force(&self, state: State) -> f64 {
        self.clamp_force(-self.compute_drift(state).velocity)
    }

    /// Returns `force_limit` minus the force needed to stay at rest at `position`. It is negative
    /// where the slope is too steep. At a wall, a terrain force towards the wall needs no force.
    pub fn compute_spare_force(&self, position: f64) -> f64 {
        let drift = self.compute_drift(State::new(position, 0.0));
        if self.find_wall_collision(drift, 0.0) == Some(position) {
            return self.force_limit;
        }
        self.force_limit - drift.velocity.abs()
    }
}
