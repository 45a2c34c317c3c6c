//! Forces that bring a parked car to exact rest in the goal region.

use crate::car::MountainCar;
use crate::car::goal::{GOAL_RADIUS, MAX_STILL_SPEED};
use crate::car::world::World;
use crate::inference::gaussian::State;

/// Velocities below `MAX_STILL_SPEED`, for moving to a position where the engine can hold the car.
const APPROACH_VELOCITIES: [f64; 2] = [0.9 * MAX_STILL_SPEED, -0.9 * MAX_STILL_SPEED];
const MAX_BRAKING_STEPS: usize = 100;

impl MountainCar {
    /// One force per step that keeps the car parked in the goal region and brings it to rest.
    /// The last force then holds it indefinitely. `None` if no such forces are found.
    pub fn compute_holding_forces(&self) -> Option<Vec<f64>> {
        compute_holding_forces(&self.world, self.world.state)
    }
}

pub(super) fn compute_holding_forces(world: &World, start: State) -> Option<Vec<f64>> {
    let World { dynamics, goal, .. } = world;
    APPROACH_VELOCITIES.into_iter().find_map(|approach_velocity| {
        let mut state = start;
        let mut forces = Vec::new();
        while goal.is_parked(state) && forces.len() < MAX_BRAKING_STEPS {
            let target_velocity =
                if dynamics.compute_spare_force(state.x) >= 0.0 { 0.0 } else { approach_velocity };
            let force =
                dynamics.clamp_force(target_velocity - dynamics.compute_drift(state).velocity);
            forces.push(force);
            let next_state = dynamics.step(state, force);
            // The equilibrium may be unstable, so only an exact fixed point persists.
            if next_state == state {
                return Some(forces);
            }
            state = next_state;
        }
        None
    })
}

/// Whether the engine can hold the car at any of 101 evenly spaced positions in the goal region.
pub(super) fn can_hold_within_goal(world: &World) -> bool {
    let mut positions =
        (-50..=50).map(|index| world.goal.center + GOAL_RADIUS * f64::from(index) / 50.0);
    positions.any(|position| world.dynamics.compute_spare_force(position) >= 0.0)
}
