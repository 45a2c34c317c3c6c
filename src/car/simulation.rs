//! The [`Simulation`] implementation of the mountain car.

use super::agent::ConstantControl;
use super::goal::is_still;
use super::{
    CarInput, CarObservation, CarSettings, Driver, MountainCar, PathTarget, Terrain,
    create_agent_config,
};
use crate::inference::gaussian_process::KnotValues;
use crate::settings::Field;
use crate::{Result, Series, Simulation};
use std::cell::LazyCell;

impl Simulation for MountainCar {
    type Settings = CarSettings;
    type Input = CarInput;
    type Observation = CarObservation;

    const NAME: &str = "MountainCar";
    const COLUMNS: &[&str] = &[
        "position",
        "velocity",
        "force",
        "error",
        "goal",
        "engineLimit",
        "reading",
        "belief",
        "cost",
    ];

    fn new(settings: CarSettings) -> Result<Self> {
        settings.agent.validate_with_fog(settings.fog)?;
        Ok(Self::with_terrain(Terrain::new(&settings.hill)?, settings, None))
    }

    fn validate_settings_update(previous: &CarSettings, next: &CarSettings) -> Result {
        if next.hill != previous.hill {
            Terrain::new(&next.hill)?;
        }
        next.agent.validate_with_fog(next.fog)
    }

    fn step(&mut self) {
        let previous_reading = self.world.reading;
        self.trajectory.has_followed_path |= self.agent.path_target() != Some(PathTarget::Rest);
        self.world.step(self.agent.force());
        self.prediction_error =
            self.world.reading.x - self.agent.predict_position(previous_reading, self.world.force);
        self.agent.observe(self.world.force, self.world.sensor_reading());
        self.pending_control = None;
        self.run_stats.record_step(&self.world);
        self.trajectory.record_step(&self.world, self.run_stats.current);
        if let Some(attempts) = &mut self.attempts {
            attempts.record_visited_segment(self.world.previous_position, self.world.state.x);
            attempts.record_step(
                &self.trajectory,
                self.run_stats.current.step,
                self.prediction_error,
            );
        }
        self.update_behavior(self.prediction_error);
    }

    fn act(&mut self, input: CarInput) {
        match input {
            CarInput::Position(position) => {
                self.world.reset_position(position);
                self.pending_control = None;
                self.restart_agent();
                self.prediction_error = 0.0;
                self.run_stats.is_comparable = false;
                match &mut self.attempts {
                    Some(attempts) if position == self.settings.start => {
                        attempts.start_attempt(self.run_stats.current.step);
                    }
                    Some(attempts) => attempts.mark_disturbed(),
                    None => {}
                }
                self.reset_trajectory_stats();
            }
            CarInput::Pedal(fraction) => self.set_manual_control(ConstantControl::Pedal(fraction)),
            CarInput::Force(force) => self.set_manual_control(ConstantControl::Force(force)),
        }
    }

    fn update_settings(&mut self, settings: CarSettings) {
        if settings == self.settings {
            return;
        }
        let is_driver_changed = settings.agent != self.settings.agent;
        // Selecting the driver at step 0 keeps the run's score comparable.
        let is_only_driver_changed =
            CarSettings { agent: settings.agent, ..self.settings.clone() } == settings;
        self.run_stats.is_comparable &= is_only_driver_changed && self.run_stats.current.step == 0;
        let step = self.run_stats.current.step;
        if let Some(attempts) = self.attempts.as_mut().filter(|attempts| attempts.has_started(step))
        {
            attempts.mark_disturbed();
        }
        if let Some(attempts) = &mut self.attempts
            && step > 0
            && settings.hill != self.settings.hill
        {
            attempts.record_hill_change(step);
            self.behavior_tracker.record_hill_change(self.world.terrain(), step);
        }
        let terrain = Terrain::new(&settings.hill).expect("the hill has been validated");
        self.settings = settings;
        self.world.update_settings(&self.settings, terrain);
        if is_driver_changed {
            self.restart_agent();
        } else {
            self.agent.reconfigure(
                create_agent_config(&self.settings, &self.world),
                self.world.sensor_reading(),
            );
        }
        self.reset_trajectory_stats();
        if let Some(control) = self.pending_control.take() {
            self.set_manual_control(control);
        }
    }

    observe!(self, {
        let Self { world, agent, run_stats, attempts, behavior_tracker, .. } = self;
        let forecast = LazyCell::new(|| agent.compute_forecast());
        let estimator = agent.as_learning().map(|learner| &learner.estimator);
        let planner = agent.as_learning().and_then(|learner| learner.planner());
        let to_series =
            |values: Option<KnotValues>| Series(values.iter().flatten().copied().collect());
        Self::Observation {
            position: world.state.x,
            velocity: world.state.y,
            force: world.force,
            at_camp: world.goal.contains(world.state.x),
            still: is_still(world.state),
            parked_at: run_stats.parked_since.map(|parked| parked.step),
            last_visit: self.trajectory.last_visit,
            reading: world.reading.x,
            belief: agent.belief().mean.x,
            belief_spread: agent.belief().position_std_dev(),
            future: Series(forecast.positions[forecast.past_step_count..].to_vec()),
            predicted: Series(forecast.positions.clone()),
            spread: Series(forecast.position_std_devs.clone()),
            planned: Series(forecast.forces.clone()),
            deadline: agent.deadline(),
            plan_cost: agent.plan_cost(),
            prediction_error: self.prediction_error,
            known_camp: estimator
                .map_or(Some(world.goal), |estimator| estimator.known_goal)
                .map(|goal| goal.center),
            believed_pull: to_series(estimator.map(|estimator| *estimator.force_posterior.mean())),
            pull_doubt: to_series(estimator.map(|estimator| estimator.force_posterior.std_devs())),
            felt: attempts
                .as_ref()
                .map_or(Vec::new(), |attempts| attempts.visited_intervals.clone()),
            options: planner.map_or(Vec::new(), |planner| planner.selection.options.clone()),
            heading: agent.path_target(),
            motive: planner.map(|planner| planner.selection.reason),
            chosen_at: planner
                .map(|planner| run_stats.current.step - planner.steps_since_selection as u32),
            behavior: behavior_tracker.current.map(|interval| interval.behavior),
            behavior_since: behavior_tracker.current.map(|interval| interval.start_step),
            attempts: attempts.as_ref().map_or(Vec::new(), |attempts| attempts.to_vec()),
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        let Self { world, agent, .. } = self;
        row.extend([
            world.state.x,
            world.state.y,
            world.force,
            self.prediction_error,
            world.goal.center,
            world.dynamics.force_limit,
            world.reading.x,
            agent.belief().mean.x,
            agent.plan_cost(),
        ]);
    }

    fn is_finished(&self) -> bool {
        self.world.is_out_of_bounds() || self.agent.has_overflowed()
    }

    fn is_manual(settings: &CarSettings) -> bool {
        settings.agent == Driver::Manual
    }

    /// In fog a change of `hill` is an input, so that the agent retains its estimate of the old
    /// terrain.
    fn is_recorded_as_input(settings: &CarSettings, field: &Field) -> bool {
        settings.fog && field.identifier == "hill"
    }

    fn estimated_size(&self) -> usize {
        const BYTES_PER_PLAN_STEP: usize = 120;
        let estimator_bytes = self.agent.as_learning().map_or(0, size_of_val);
        size_of::<Self>()
            + estimator_bytes
            + BYTES_PER_PLAN_STEP * self.settings.horizon
            + size_of_val(&self.settings.hill[..])
    }
}
