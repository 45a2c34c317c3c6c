//! The mountain car. Expected values are derived from the equations in docs/models.md.

mod agents;
mod behaviors;
mod fog;
mod marginal_paths;
mod noise;
mod outcomes;
mod reachable_set;
mod scores;
mod standalone_agent;
mod terrain;

use crate::common::run_steps;
use freewheel::car::{CarSettings, MountainCar, OutcomeReport};
use freewheel::{Job, Run};

fn edit_settings(edit: impl FnOnce(&mut CarSettings)) -> CarSettings {
    let mut settings = CarSettings::default();
    edit(&mut settings);
    settings
}

fn create_run(settings: CarSettings) -> Run<MountainCar> {
    run_steps(settings, 0)
}

fn evaluate_run(run: &Run<MountainCar>) -> OutcomeReport {
    run.timeline().evaluate_outcome().complete().unwrap()
}

fn evaluate_settings(settings: CarSettings) -> OutcomeReport {
    evaluate_run(&create_run(settings))
}
