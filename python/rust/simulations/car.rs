use super::{Argument, Job, MountainCar, Result, Value};
use crate::detach::query_core;
use freewheel::FinalReportJob;
use freewheel::binding::{read_argument, read_driver, read_hill, read_number, read_seed};
use freewheel::car::{self, Score, Terrain};
use pyo3::prelude::*;

fn read_positions(positions: &Argument) -> freewheel::Result<Vec<f64>> {
    read_argument("positions", &car::POSITIONS_SCHEMA, positions)
}

#[pymethods]
impl MountainCar {
    /// The height of the classic hill at `position`, which is from −1000 to 1000.
    #[staticmethod]
    fn height(py: Python, position: Argument) -> Result<Value> {
        let position = read_argument("position", &car::POSITION_SCHEMA, &position)?;
        query_core(py, || Terrain::Classic.height(position))
    }

    /// `hill` after the terrain around `position` is raised by `lift`. It is always a valid hill.
    #[staticmethod]
    fn sculpt(py: Python, hill: Argument, position: Argument, lift: Argument) -> Result<Value> {
        let (hill, position) = (read_hill(&hill)?, read_number("position", &position)?);
        let lift = read_number("lift", &lift)?;
        query_core(py, || car::apply_brush(&hill, position, lift))
    }

    /// `hill` fitted to `path`, which has up to 10,000 rows of a position and a height.
    #[staticmethod]
    fn stroke(py: Python, hill: Argument, path: Argument) -> Result<Value> {
        let hill = read_hill(&hill)?;
        let path: Vec<[f64; 2]> = read_argument("path", &car::STROKE_PATH_SCHEMA, &path)?;
        query_core(py, || car::apply_stroke(&hill, &path))
    }

    /// Predefined terrains, designed for the default engine, friction and horizon.
    #[staticmethod]
    fn presets(py: Python) -> Result<Value> {
        query_core(py, || Ok(car::list_presets()))
    }

    /// Whether `score` ranks above `other`: fewer steps, or equal steps and less energy.
    #[staticmethod]
    fn beats(score: Argument, other: Argument) -> Result<bool> {
        Ok(score.read_nested::<Score>("score")?.beats(&other.read_nested("other")?))
    }

    /// The number of steps for which a parked car must stay in the goal region to score.
    #[staticmethod]
    fn get_min_parked_steps() -> u32 {
        Score::MIN_PARKED_STEPS
    }

    /// A force for each later step that keeps the car parked, or None if there are no such forces.
    fn compute_holding_forces(&self, py: Python) -> Result<Value> {
        self.0.timeline.query(py, |timeline| timeline.state().compute_holding_forces())
    }

    /// The terrain's heights at `positions`.
    fn ground(&self, py: Python, positions: Argument) -> Result<Value> {
        let positions = read_positions(&positions)?;
        self.0.timeline.try_query(py, |timeline| timeline.state().compute_heights(&positions))
    }

    /// In fog: the heights at `positions` of the posterior mean terrain, then of 16 samples.
    fn possible_hills(&self, py: Python, positions: Argument) -> Result<Value> {
        let positions = read_positions(&positions)?;
        self.0
            .timeline
            .try_query(py, |timeline| timeline.state().sample_terrain_heights(&positions))
    }

    /// In fog: the posterior standard deviation of the terrain's height at `positions`.
    fn compute_height_std_devs(&self, py: Python, positions: Argument) -> Result<Value> {
        let positions = read_positions(&positions)?;
        self.0
            .timeline
            .try_query(py, |timeline| timeline.state().compute_height_std_devs(&positions))
    }

    /// A random terrain on which the `active` agent parks with the current settings.
    fn surprise(&self, py: Python, seed: Argument) -> Result<Value> {
        let seed = read_seed("seed", &seed)?;
        self.0
            .timeline
            .try_query(py, |timeline| timeline.create_initial_car().generate_scenario(seed))
    }

    /// The iterations that produced the current plan. None unless the driver is `active`.
    fn deliberation(&self, py: Python) -> Result<Value> {
        self.0.timeline.query(py, |timeline| timeline.state().trace_optimizer())
    }

    /// A new run with these settings and inputs, at this step, with `agent` driving throughout.
    fn rival(&self, py: Python, agent: Argument) -> Result<Py<Self>> {
        let driver = read_driver(&agent)?;
        Self::wrap(py, self.0.derive(py, |timeline| timeline.rerun_with_driver(driver))?)
    }

    /// A new run like `rival`, with the opposite value of `curiosity` throughout.
    fn twin(&self, py: Python) -> Result<Py<Self>> {
        Self::wrap(py, self.0.derive(py, |timeline| Ok(timeline.rerun_with_toggled_curiosity()))?)
    }

    /// A job that reports whether this run or its `rival` parks first.
    fn contest(&self, py: Python, agent: Argument) -> Result<Job> {
        let driver = read_driver(&agent)?;
        self.start_job(py, ("contest", &[&agent]), |timeline| {
            timeline.compare_drivers(driver).map(FinalReportJob::new)
        })
    }

    /// A job that reports this run's steps and energy, with all of its inputs.
    fn score(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("score", &[]), |timeline| {
            Ok(FinalReportJob::new(timeline.compute_score()))
        })
    }

    /// A job that reports the reference scores for the current settings.
    fn benchmarks(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("benchmarks", &[]), |timeline| {
            Ok(FinalReportJob::new(timeline.create_initial_car().compute_benchmarks()))
        })
    }

    /// A job that reports the outcome after the last input, and its cause.
    fn verdict(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("verdict", &[]), |timeline| {
            Ok(FinalReportJob::new(timeline.evaluate_outcome()))
        })
    }

    /// A job that reports the outcome at each of 40 horizons and 40 engine limits.
    fn outcomes(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("outcomes", &[]), |timeline| {
            Ok(timeline.create_initial_car().compute_outcome_grid())
        })
    }

    /// A job that reports the states that the `active` agent's search reaches after the last input.
    fn reach(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("reach", &[]), |timeline| {
            Ok(FinalReportJob::new(timeline.compute_reachable_set()))
        })
    }
}
