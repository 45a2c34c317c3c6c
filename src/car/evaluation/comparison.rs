//! Compares two drivers under the same settings and inputs.

use super::score::ScoreJob;
use crate::car::{CarSettings, Driver, MountainCar};
use crate::run::{Action, Timeline};
use crate::settings::{MAX_SEED, Settings};
use crate::{Job, Result};

/// The number of seeds that are run if there is sensor noise.
const NOISY_SEED_COUNT: usize = 12;
/// With equal drivers, either would win at least this many seeds with a probability of 4%.
const MIN_AGREEING_SEEDS: usize = 10;

observable! {
    /// One of the two drivers of a comparison.
    #[derive(Copy, Eq)]
    pub enum ComparedDriver {
        /// The run's own driver.
        Own,
        /// The driver that it is compared with.
        Rival,
    }

    /// Which of two drivers parks first.
    pub struct DriverComparison {
        /// The `steps` of this run's score: the step from which the car stays parked, or null if it
        /// does not.
        pub own: Option<u32>,
        /// The `steps` of the rival's score.
        pub rival: Option<u32>,
        /// The driver that parks sooner, or alone. Null for a tie, or if neither parks.
        pub winner: Option<ComparedDriver>,
        /// The absolute difference of `own` and `rival`; null unless both park.
        pub margin: Option<u32>,
        /// Whether another seed might well give another winner: fewer than 10 of the 12 seeds give
        /// this one. Always false without sensor noise.
        pub within_noise: bool,
        /// How many seeds were run, this run's own among them: 12 with sensor noise, and 1 without.
        pub seeds: usize,
        /// How many of those seeds give the same `winner`.
        pub agreeing: usize,
    }
}

type CarRun = Timeline<MountainCar>;

impl CarRun {
    /// Returns a run with these inputs, settings and target step, but with `agent` as the driver
    /// throughout.
    pub fn rerun_with_driver(&self, agent: Driver) -> Result<Self> {
        agent.validate_with_fog(self.settings().fog)?;
        Ok(self.replace_driver(agent))
    }

    /// Like [`Self::rerun_with_driver`], but with the current `curiosity` negated throughout.
    pub fn rerun_with_toggled_curiosity(&self) -> Self {
        let curiosity = !self.current_settings().curiosity;
        let settings = CarSettings { curiosity, ..self.settings().clone() };
        self.rerun(settings, |action| action.field().name() != "curiosity")
    }

    fn replace_driver(&self, agent: Driver) -> Self {
        let settings = CarSettings { agent, ..self.settings().clone() };
        self.rerun(settings, |action| action.field().name() != "agent")
    }

    fn rerun(
        &self,
        settings: CarSettings,
        should_retain: impl Fn(&Action<MountainCar>) -> bool,
    ) -> Self {
        let retained = self.inputs().filter(|(_, action)| should_retain(action));
        let inputs = retained.map(|(step, action)| (step, action.clone())).collect();
        let mut run = Self::new(settings)
            .expect("the settings come from a run, and are valid with this driver");
        run.restore(inputs, self.destination()).expect("the inputs come from a run");
        run
    }

    fn has_sensor_noise(&self) -> bool {
        let initial_settings = self.settings();
        let adds_noise = |(_, action): (u32, &Action<MountainCar>)| match action {
            Action::Setting(change) => {
                initial_settings.with_changes([change.clone()]).sensor_noise > 0.0
            }
            Action::Input(_) => false,
        };
        initial_settings.sensor_noise > 0.0 || self.inputs().any(adds_noise)
    }

    /// Compares this run with [`Self::rerun_with_driver`] for `agent`.
    pub fn compare_drivers(&self, agent: Driver) -> Result<DriverComparisonJob> {
        Ok(DriverComparisonJob {
            score_jobs: [self.compute_score(), self.rerun_with_driver(agent)?.compute_score()],
            run: self.clone(),
            agent,
            seed_count: if self.has_sensor_noise() { NOISY_SEED_COUNT } else { 1 },
            results: Vec::new(),
        })
    }
}

/// Computes a [`DriverComparison`].
pub struct DriverComparisonJob {
    run: CarRun,
    agent: Driver,
    seed_count: usize,
    /// For `run` and for its rerun with `agent`, on the current seed.
    score_jobs: [ScoreJob; 2],
    /// The `steps` of both scores, for each completed seed.
    results: Vec<[Option<u32>; 2]>,
}

fn get_winner(steps: [Option<u32>; 2]) -> Option<ComparedDriver> {
    let [own_steps, baseline_steps] = steps.map(|step| step.unwrap_or(u32::MAX));
    (own_steps != baseline_steps).then_some(if own_steps < baseline_steps {
        ComparedDriver::Own
    } else {
        ComparedDriver::Rival
    })
}

impl Job for DriverComparisonJob {
    type Report = DriverComparison;

    fn work(&mut self) -> bool {
        if self.results.len() == self.seed_count {
            return true;
        }
        if self.score_jobs.iter_mut().all(Job::work) {
            self.results.push(self.score_jobs.each_ref().map(|job| job.report().steps));
            if self.results.len() < self.seed_count {
                let mut settings = self.run.settings().clone();
                settings.seed = (settings.seed + self.results.len() as u64) % (MAX_SEED + 1);
                let run = self.run.rerun(settings, |_| true);
                self.score_jobs =
                    [run.compute_score(), run.replace_driver(self.agent).compute_score()];
            }
        }
        false
    }

    /// Valid only once the job is complete.
    fn report(&self) -> DriverComparison {
        let first_result @ [own_steps, baseline_steps] =
            self.results.first().copied().unwrap_or_default();
        let agreeing_count = self
            .results
            .iter()
            .filter(|&&steps| get_winner(steps) == get_winner(first_result))
            .count();
        DriverComparison {
            own: own_steps,
            rival: baseline_steps,
            winner: get_winner(first_result),
            margin: own_steps.zip(baseline_steps).map(|(a, b)| a.abs_diff(b)),
            within_noise: self.seed_count > 1 && agreeing_count < MIN_AGREEING_SEEDS,
            seeds: self.seed_count,
            agreeing: agreeing_count,
        }
    }
}
