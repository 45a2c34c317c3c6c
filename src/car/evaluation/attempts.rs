//! The attempts of a car in fog, and the positions that it has visited.

use super::trajectory_stats::TrajectoryStats;

/// Older attempts are discarded.
const MAX_ATTEMPT_COUNT: usize = 12;

observable! {
    /// One attempt to park. The first begins at step 0, and each `position` input equal to `start`
    /// begins another.
    #[derive(Copy)]
    pub struct Attempt {
        /// The attempt's number, from 1.
        pub number: u32,
        /// The step at which the attempt began.
        pub from: u32,
        /// The number of steps until the car parked or, if it has not, the attempt's duration so
        /// far.
        pub steps: u32,
        /// Whether the car is parked. After 12 parked steps the attempt is closed, and its fields
        /// are final.
        pub parked: bool,
        /// The sum of the absolute prediction errors over `steps`.
        pub error: f64,
        /// Whether a `position` input other than `start`, or a change of settings, occurred between
        /// the attempt's first step and its parking.
        pub disturbed: bool,
        /// Whether `hill` changed between the start of the previous attempt and this one's first step.
        pub hill_changed: bool,
    }
}

#[derive(Clone, Debug)]
pub struct AttemptLog {
    previous: Vec<Attempt>,
    current: Attempt,
    is_closed: bool,
    /// Whether `hill` has changed since the current attempt's first step.
    has_hill_changed: bool,
    /// The current attempt's summed errors, including those of an unconfirmed parked interval.
    error_sum: f64,
    /// Disjoint `[low, high]` intervals, in ascending order.
    pub visited_intervals: Vec<[f64; 2]>,
}

fn create_attempt(number: u32, start_step: u32) -> Attempt {
    Attempt {
        number,
        from: start_step,
        steps: 0,
        parked: false,
        error: 0.0,
        disturbed: false,
        hill_changed: false,
    }
}

impl AttemptLog {
    pub fn new(start: f64) -> Self {
        let current = create_attempt(1, 0);
        Self {
            previous: Vec::new(),
            current,
            is_closed: false,
            has_hill_changed: false,
            error_sum: 0.0,
            visited_intervals: vec![[start; 2]],
        }
    }

    pub fn to_vec(&self) -> Vec<Attempt> {
        self.previous.iter().copied().chain([self.current]).collect()
    }

    /// Call it when the car is reset to the start position at `step`.
    pub fn start_attempt(&mut self, step: u32) {
        if step == self.current.from {
            self.current.disturbed = false;
            return;
        }
        if self.previous.len() + 1 == MAX_ATTEMPT_COUNT {
            self.previous.remove(0);
        }
        self.previous.push(self.current);
        self.current = create_attempt(self.current.number + 1, step);
        self.current.hill_changed = std::mem::take(&mut self.has_hill_changed);
        self.is_closed = false;
        self.error_sum = 0.0;
    }

    /// Call it after any other `position` input, or a change of settings.
    pub fn mark_disturbed(&mut self) {
        self.is_closed |= self.current.parked;
        self.current.disturbed |= !self.is_closed;
    }

    /// Call it when `hill` changes at `step`.
    pub fn record_hill_change(&mut self, step: u32) {
        if self.has_started(step) {
            self.has_hill_changed = true;
        } else {
            self.current.hill_changed = true;
        }
    }

    /// Whether the current attempt has taken a step by `step`.
    pub fn has_started(&self, step: u32) -> bool {
        step > self.current.from
    }

    /// Records `step`, whose prediction error was `error`.
    pub fn record_step(&mut self, trajectory: &TrajectoryStats, step: u32, error: f64) {
        if self.is_closed {
            return;
        }
        self.error_sum += error.abs();
        let parked_at = trajectory.parked_interval.map(|interval| interval.start.step);
        self.current.steps = parked_at.unwrap_or(step) - self.current.from;
        self.current.parked = parked_at.is_some();
        if parked_at.is_none_or(|parked_at| parked_at == step) {
            self.current.error = self.error_sum;
        }
        self.is_closed = trajectory.get_confirmed_interval(step).is_some();
    }

    /// Merges the segment between `from` and `to` into `visited_intervals`.
    pub fn record_visited_segment(&mut self, from: f64, to: f64) {
        let mut merged = [from.min(to), from.max(to)];
        self.visited_intervals.retain(|&[low, high]| {
            let overlaps = low <= merged[1] && high >= merged[0];
            if overlaps {
                merged = [merged[0].min(low), merged[1].max(high)];
            }
            !overlaps
        });
        let index = self.visited_intervals.partition_point(|&[low, _]| low < merged[0]);
        self.visited_intervals.insert(index, merged);
    }
}
