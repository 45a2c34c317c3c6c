//! Scores a run by its parking step and its energy.

use super::holding_forces::{can_hold_within_goal, compute_holding_forces};
use super::reachability::{SearchTarget, ShortestPathSearch};
use super::rollout::{Rollout, RolloutResult};
use super::run_stats::StepEnergy;
use crate::car::{Driver, MountainCar};
use crate::run::{DeferredJob, Timeline};
use crate::{Job, Simulation};

observable! {
    /// The parking step and the energy of a run.
    #[derive(Copy, serde::Deserialize)]
    pub struct Score {
        /// The step from which the car stays at the camp and still, or null if it does not. For
        /// every driver the stay must last through the last input, and for at least 300 steps.
        pub steps: Option<u32>,
        /// The sum of the squared forces up to `steps`, each as a fraction of the engine limit, so
        /// that a step at full throttle adds 1. If `steps` is null: up to the `end` of `verdict()`,
        /// or for the `manual` driver up to the last input or the current step, whichever is later.
        pub energy: f64,
        /// Whether one driver drove from step 0, with no `position` input and no change of a
        /// setting.
        pub fair: bool,
    }

    /// Reference scores for the current settings with no inputs.
    pub struct Benchmarks {
        /// The score of the `naive` driver.
        pub naive: Score,
        /// The score of the `active` agent, with the current `horizon`, `hurry`, `sensorNoise` and
        /// `seed`.
        pub agent: Score,
        /// The fewest steps that the search found to be at the camp and still, in a state in which
        /// the engine can keep the car there. It is never more than either of the others. Its
        /// `steps` are null, and its energy 0, if the search finds no such path.
        pub fewest: Score,
    }
}

impl Score {
    /// The number of steps for which a parked car must remain in the goal region to score.
    pub const MIN_PARKED_STEPS: u32 = 300;

    fn new(parked_since: Option<StepEnergy>, end: StepEnergy, fair: bool) -> Self {
        let energy = parked_since.unwrap_or(end).energy;
        Self { steps: parked_since.map(|since| since.step), energy, fair }
    }

    /// Whether `self` ranks strictly above `other`: by lower `steps`, then by lower `energy`. A
    /// score with `fair` false or with no `steps` ranks last.
    pub fn beats(&self, other: &Self) -> bool {
        let get_rank_key = |score: &Self| score.fair.then_some((score.steps?, score.energy));
        get_rank_key(self)
            .is_some_and(|key| get_rank_key(other).is_none_or(|other_key| key < other_key))
    }
}

/// Simulates a car with no further input until its parked interval ends or reaches
/// [`Score::MIN_PARKED_STEPS`].
struct ParkedDurationCheck {
    car: MountainCar,
    /// The start of the parked interval. `None` if the car is not parked.
    parked_since: Option<StepEnergy>,
    /// The step up to which energy is counted if the car does not park.
    end: StepEnergy,
}

impl ParkedDurationCheck {
    const STEPS_PER_BATCH: usize = 20;

    /// Advances one batch of steps, and returns whether the check is complete.
    fn work(&mut self) -> bool {
        for _ in 0..Self::STEPS_PER_BATCH {
            let Some(parked_since) = self.parked_since else { return true };
            let step = self.car.run_stats.current.step;
            if step - parked_since.step >= Score::MIN_PARKED_STEPS {
                return true;
            }
            if self.car.is_finished() || step == MountainCar::MAX_STEPS {
                self.parked_since = None;
            } else {
                self.car.step();
                self.parked_since =
                    self.car.trajectory.parked_interval.map(|interval| interval.start);
            }
        }
        false
    }
}

/// Finds an agent's parked interval with the same rollout as its outcome report, then runs a
/// [`ParkedDurationCheck`].
struct AgentScoreJob {
    rollout: Rollout,
    check: Option<ParkedDurationCheck>,
}

impl AgentScoreJob {
    fn new(car: MountainCar) -> Self {
        Self { rollout: Rollout::new(car), check: None }
    }
}

impl Job for AgentScoreJob {
    type Report = Score;

    fn work(&mut self) -> bool {
        if self.check.is_none() && self.rollout.work() {
            let Self { rollout, .. } = self;
            let parked_since = if let RolloutResult::Parked(parked_interval) = rollout.result() {
                Some(parked_interval.start)
            } else {
                None
            };
            self.check = Some(ParkedDurationCheck {
                car: rollout.car.clone(),
                parked_since,
                end: rollout.find_display_end(),
            });
        }
        self.check.as_mut().is_some_and(ParkedDurationCheck::work)
    }

    fn report(&self) -> Score {
        get_score(self.check.as_ref())
    }
}

fn get_score(check: Option<&ParkedDurationCheck>) -> Score {
    check.map_or(Score::new(None, StepEnergy::default(), false), |check| {
        Score::new(check.parked_since, check.end, check.car.run_stats.is_comparable)
    })
}

/// Computes the [`Score`] of a run with its inputs.
pub struct ScoreJob(ScoreJobState);

enum ScoreJobState {
    /// Later inputs are unknown, so the car must be parked by the end of the replay.
    Manual {
        run: Box<Timeline<MountainCar>>,
        check: Option<Box<ParkedDurationCheck>>,
    },
    Agent(Box<DeferredJob<MountainCar, AgentScoreJob>>),
}

impl Timeline<MountainCar> {
    /// The score of this run with all of its inputs. An agent is rolled out to its result. The
    /// `manual` driver must be at the goal by its last input or the current step, whichever is
    /// later, and keeps its last force from there.
    pub fn compute_score(&self) -> ScoreJob {
        let last_input_step = self.inputs().next_back().map_or(0, |(step, _)| step);
        let mut run = self.clone();
        run.seek(last_input_step.max(self.destination())).expect("both steps come from the run");
        ScoreJob(if run.current_settings().agent == Driver::Manual {
            ScoreJobState::Manual { run: Box::new(run), check: None }
        } else {
            ScoreJobState::Agent(Box::new(self.after_last_input(AgentScoreJob::new)))
        })
    }
}

impl Job for ScoreJob {
    type Report = Score;

    fn work(&mut self) -> bool {
        match &mut self.0 {
            ScoreJobState::Manual { run, check } => {
                if check.is_none() && run.catch_up(&|| false) {
                    let car = run.state().clone();
                    let parked_since =
                        car.trajectory.parked_interval.map(|interval| interval.start);
                    *check = Some(Box::new(ParkedDurationCheck {
                        parked_since,
                        end: car.run_stats.current,
                        car,
                    }));
                }
                check.as_deref_mut().is_some_and(ParkedDurationCheck::work)
            }
            ScoreJobState::Agent(job) => job.work(),
        }
    }

    /// Valid only once the job is complete.
    fn report(&self) -> Score {
        match &self.0 {
            ScoreJobState::Manual { check, .. } => get_score(check.as_deref()),
            ScoreJobState::Agent(job) => job.report().unwrap_or(get_score(None)),
        }
    }
}

/// Computes the [`Benchmarks`].
pub struct BenchmarkJob {
    naive: AgentScoreJob,
    agent: AgentScoreJob,
    /// The car at step 0, where the search starts.
    initial_car: MountainCar,
    /// `None` if the engine cannot hold the car anywhere in the goal region.
    search: Option<ShortestPathSearch>,
}

impl MountainCar {
    /// The reference scores for this car's settings.
    pub fn compute_benchmarks(&self) -> BenchmarkJob {
        let [initial_car, active_car] = [Driver::Naive, Driver::Active]
            .map(|driver| self.create_variant(|settings| settings.agent = driver));
        let world = &initial_car.world;
        BenchmarkJob {
            naive: AgentScoreJob::new(initial_car.clone()),
            agent: AgentScoreJob::new(active_car),
            search: can_hold_within_goal(world)
                .then(|| ShortestPathSearch::new(world, world.state, SearchTarget::Park)),
            initial_car,
        }
    }
}

impl BenchmarkJob {
    /// Searches one step deeper, and returns whether the search is complete. A path is discarded
    /// if its final state has no holding forces.
    fn advance_search(&mut self) -> bool {
        let Some(search) = &mut self.search else { return true };
        let world = &self.initial_car.world;
        search.work();
        search.forces.take_if(|forces| {
            let final_state =
                forces.iter().fold(world.state, |state, &force| world.dynamics.step(state, force));
            compute_holding_forces(world, final_state).is_none()
        });
        search.is_complete()
    }
}

impl Job for BenchmarkJob {
    type Report = Benchmarks;

    fn work(&mut self) -> bool {
        self.naive.work() && self.agent.work() && self.advance_search()
    }

    /// Valid only once the job is complete.
    fn report(&self) -> Benchmarks {
        let force_limit = self.initial_car.settings.engine_limit;
        let arrival =
            self.search.as_ref().and_then(|search| search.forces.as_ref()).map(|forces| {
                forces
                    .iter()
                    .fold(StepEnergy::default(), |total, &force| total.add_step(force, force_limit))
            });
        let [naive, agent] = [&self.naive, &self.agent].map(Job::report);
        let mut best_score = Score::new(arrival, StepEnergy::default(), true);
        // The search's grid can prune a path that a driver finds.
        for score in [naive, agent] {
            if score.beats(&best_score) {
                best_score = score;
            }
        }
        Benchmarks { naive, agent, fewest: best_score }
    }
}
