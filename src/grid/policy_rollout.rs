//! One sampled episode under the greedy policy, and the report that contains it.

use super::GridWorld;
use super::map::{Cell, UNREACHED};
use super::policy::GreedyPolicy;
use super::ties::GreedyMask;
use crate::{Series, random};

/// With slip, a rollout is truncated after this many steps for each cell of the map.
const MAX_ROLLOUT_STEPS_PER_CELL: usize = 50;
const MAX_ROLLOUT_STEPS: usize = 1_000_000;

observable! {
    /// How the rollout from the start ends.
    #[derive(Copy, Eq)]
    pub enum RolloutOutcome {
        /// The rollout terminated in a goal.
        Goal,
        /// The rollout terminated in a pit.
        Pit,
        /// Under the policy, no goal or pit is reachable from the start, whatever the slips.
        Never,
        /// A goal or pit is reachable, but the rollout was truncated before it entered one.
        Unfinished,
        /// The map has no start.
        NoStart,
    }

    /// The greedy actions of every cell, and one rollout of the policy.
    pub struct PolicyReport {
        /// The map in canonical form: `.`, `S`, `G`, `H` and `X`, with `/` between rows.
        pub map: String,
        /// The number of rows.
        pub height: usize,
        /// The row-major index of the start cell, if the map has one.
        pub start: Option<usize>,
        /// For each cell, a bit mask of its greedy actions: 1 up, 2 down, 4 left and 8 right. It is
        /// 0 for walls, goals and pits.
        pub ties: Series,
        /// The minimum and maximum value over the floor cells.
        pub range: [f64; 2],
        /// The row-major indices of the cells that the rollout visits, the start included. It is
        /// empty until the values have converged.
        pub walk: Series,
        /// How the rollout ends, once the values have converged.
        pub fate: Option<RolloutOutcome>,
    }
}

fn encode_bit_mask(mask: &GreedyMask) -> f64 {
    mask.iter().zip([1.0, 2.0, 4.0, 8.0]).map(|(&is_set, bit)| f64::from(is_set) * bit).sum()
}

impl GridWorld {
    /// The greedy actions, and one rollout of the policy with slips sampled from the run's seed.
    pub fn routes(&self) -> PolicyReport {
        let (map, has_converged) = (&self.environment.map, self.solver.has_converged());
        let policy = GreedyPolicy::new(&self.solver, &self.solver.values());
        let rollout = map
            .start
            .filter(|_| has_converged)
            .map_or_else(Vec::new, |start| self.sample_rollout(&policy, start));
        let reduce_values =
            |reducer| self.solver.floor_values.iter().copied().reduce(reducer).unwrap_or(0.0);
        PolicyReport {
            map: map.text(),
            height: map.height(),
            start: map.start,
            ties: Series(policy.greedy_masks.iter().map(encode_bit_mask).collect()),
            range: [f64::min, f64::max].map(reduce_values),
            fate: has_converged.then(|| self.classify_rollout(&policy, &rollout)),
            walk: Series(rollout.into_iter().map(|cell| cell as f64).collect()),
        }
    }

    fn sample_rollout(&self, policy: &GreedyPolicy, start: usize) -> Vec<usize> {
        let cells = &self.environment.map.cells;
        // Without slip, a rollout with more steps than there are cells is in a cycle.
        let steps_per_cell =
            if self.environment.slip > 0.0 { MAX_ROLLOUT_STEPS_PER_CELL } else { 1 };
        let max_steps = (steps_per_cell * cells.len()).min(MAX_ROLLOUT_STEPS);
        let mut rng = random::create_generator(self.seed);
        let sample_next = |&cell: &usize| {
            (!cells[cell].is_terminal())
                .then(|| self.environment.sample_successor(cell, policy.actions[cell], &mut rng))
        };
        std::iter::successors(Some(start), sample_next).take(max_steps + 1).collect()
    }

    fn classify_rollout(&self, policy: &GreedyPolicy, rollout: &[usize]) -> RolloutOutcome {
        let map = &self.environment.map;
        let (Some(&start), Some(&end)) = (rollout.first(), rollout.last()) else {
            return RolloutOutcome::NoStart;
        };
        let has_transition = |cell: usize, direction| {
            self.environment.probability(policy.actions[cell], direction) > 0.0
        };
        match map.cells[end] {
            Cell::Goal => RolloutOutcome::Goal,
            Cell::Pit => RolloutOutcome::Pit,
            _ if map.search_from_terminals(has_transition).distances[start] == UNREACHED => {
                RolloutOutcome::Never
            }
            _ => RolloutOutcome::Unfinished,
        }
    }
}
