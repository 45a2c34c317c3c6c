//! Statistics that accumulate over a whole run.

use crate::car::world::World;

/// A step number, and the energy used up to that step.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepEnergy {
    pub step: u32,
    /// The sum of the squared forces, each as a fraction of the force limit.
    pub energy: f64,
}

impl StepEnergy {
    pub fn add_step(self, force: f64, force_limit: f64) -> Self {
        let fraction = force / force_limit;
        Self { step: self.step + 1, energy: self.energy + fraction * fraction }
    }
}

#[derive(Clone, Debug)]
pub struct RunStats {
    pub current: StepEnergy,
    /// The step since which the car has been parked without interruption, if it is now.
    pub parked_since: Option<StepEnergy>,
    /// Whether there has been no `position` input and no change of settings, other than of the
    /// driver at step 0.
    pub is_comparable: bool,
}

impl RunStats {
    pub fn new(world: &World) -> Self {
        let mut stats =
            Self { current: StepEnergy::default(), parked_since: None, is_comparable: true };
        stats.update_parked(world);
        stats
    }

    /// Records the step that `world` has just taken.
    pub fn record_step(&mut self, world: &World) {
        self.current = self.current.add_step(world.force, world.dynamics.force_limit);
        self.update_parked(world);
    }

    pub fn update_parked(&mut self, world: &World) {
        self.parked_since =
            world.goal.is_parked(world.state).then(|| self.parked_since.unwrap_or(self.current));
    }
}
