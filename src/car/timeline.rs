//! Evaluations of a whole run, which do not depend on its current step.

use super::{MountainCar, OutcomeJob, ReachableSet};
use crate::run::{DeferredJob, Timeline};
use crate::{ReadyJob, Simulation};

impl Timeline<MountainCar> {
    /// Returns a car at step 0 with the current settings, to which replay may not have advanced yet.
    pub fn create_initial_car(&self) -> MountainCar {
        MountainCar::new(self.current_settings().clone()).expect("a run's settings are valid")
    }

    /// [`MountainCar::evaluate_outcome`] for the state after the last input.
    pub fn evaluate_outcome(&self) -> DeferredJob<MountainCar, OutcomeJob> {
        self.after_last_input(|car| car.evaluate_outcome())
    }

    /// [`MountainCar::compute_reachable_set`] for the state after the last input.
    pub fn compute_reachable_set(
        &self,
    ) -> DeferredJob<MountainCar, ReadyJob<Option<ReachableSet>>> {
        self.after_last_input(|car| ReadyJob(car.compute_reachable_set()))
    }
}
