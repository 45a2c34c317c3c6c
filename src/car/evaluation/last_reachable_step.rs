//! Finds the step at which the goal became unreachable, by bisection over a rollout.

use super::reachability::{SearchTarget, ShortestPathSearch};
use super::rollout::Rollout;

/// Each probe is a [`ShortestPathSearch`] from the state at one step.
pub struct ReachabilityBisection {
    /// The latest step known to have a path to the goal.
    reachable_step: u32,
    /// The earliest step known to have none.
    unreachable_step: Option<u32>,
    /// The step being probed, and its search.
    search: Option<(u32, ShortestPathSearch)>,
}

fn start_search(rollout: &Rollout, step: u32) -> (u32, ShortestPathSearch) {
    (step, ShortestPathSearch::new(&rollout.car.world, rollout.state_at(step), SearchTarget::Reach))
}

impl ReachabilityBisection {
    pub fn new(rollout: &Rollout, reachable_step: u32) -> Self {
        Self {
            reachable_step,
            unreachable_step: None,
            search: Some(start_search(rollout, rollout.current_step())),
        }
    }

    /// Searches one step deeper, and returns whether the bisection is complete.
    pub fn work(&mut self, rollout: &Rollout) -> bool {
        let Some((step, search)) = &mut self.search else { return true };
        if search.work() {
            if search.forces.is_some() {
                self.reachable_step = *step;
            } else {
                self.unreachable_step = Some(*step);
            }
            let upper_bound = self
                .unreachable_step
                .filter(|&unreachable_step| unreachable_step > self.reachable_step + 1);
            self.search = upper_bound.map(|unreachable_step| {
                start_search(rollout, self.reachable_step.midpoint(unreachable_step))
            });
        }
        false
    }

    /// The first step with no path to the goal. `None` if the rollout's last step has one.
    pub fn unreachable_step(&self) -> Option<u32> {
        self.unreachable_step
    }
}
