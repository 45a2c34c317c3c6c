use super::Timeline;
use crate::{Job, Simulation};

/// A job that replays a copy of a run to its last input, then runs job `J` on that state. Its
/// report is `None` during the replay.
pub struct DeferredJob<S: Simulation, J>(Phase<S, J>);

enum Phase<S: Simulation, J> {
    Replaying { timeline: Box<Timeline<S>>, create_job: Box<dyn Fn(S) -> J + Send + Sync> },
    Running(J),
}

impl<S: Simulation> Timeline<S> {
    /// Defers `create_job` until replay reaches the state just after the last input: step 0 if
    /// there is no input, or the terminal step if that is earlier. Later edits do not affect it.
    pub fn after_last_input<J: Job>(
        &self,
        create_job: impl Fn(S) -> J + Send + Sync + 'static,
    ) -> DeferredJob<S, J> {
        let timeline = Box::new(self.clone());
        DeferredJob(Phase::Replaying { timeline, create_job: Box::new(create_job) })
    }
}

impl<S: Simulation, J: Job> Job for DeferredJob<S, J> {
    type Report = Option<J::Report>;

    fn work(&mut self) -> bool {
        match &mut self.0 {
            Phase::Running(job) => job.work(),
            Phase::Replaying { timeline, create_job } => {
                if timeline.replay_batch_to_last_input() {
                    self.0 = Phase::Running(create_job(timeline.state().clone()));
                }
                false
            }
        }
    }

    fn report(&self) -> Self::Report {
        match &self.0 {
            Phase::Running(job) => Some(job.report()),
            Phase::Replaying { .. } => None,
        }
    }
}
