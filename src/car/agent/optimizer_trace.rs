//! A report of each iteration of the `active` agent's latest plan optimization.

use super::plan_optimizer::PlanOptimizer;
use crate::Series;
use crate::inference::dynamics::{Dynamics, ForceField};

observable! {
    /// The source of the forces from which a plan was optimized.
    #[derive(Copy, Eq)]
    pub enum InitialGuessSource {
        /// A path to the goal, found by a search on the agent's own model.
        Search,
        /// Zero force at every step.
        Idle,
        /// The previous step's plan, without its first step.
        LastPlan,
    }

    /// The plan after one iteration: a backward sweep and a forward rollout.
    pub struct OptimizerIteration {
        /// The backward sweep's correction to each force of the previous plan; all 0 for the initial
        /// guess. The forward rollout applies a fraction of each, plus feedback.
        pub corrections: Series,
        /// The force of each step of the horizon.
        pub forces: Series,
        /// The position after each step of the horizon.
        pub positions: Series,
        /// Half the precision-weighted sum of the plan's squared goal errors and squared forces.
        pub cost: f64,
    }

    /// The optimization that produced the current plan. An agent whose state has not changed keeps
    /// its plan, and therefore this report.
    pub struct OptimizerTrace {
        /// Whether `guess` is not `lastPlan`.
        pub fresh: bool,
        /// The source of the initial guess.
        pub guess: InitialGuessSource,
        /// The mean position of the goal prior: at the camp or, in fog, at the selected path's end.
        pub goal: f64,
        /// The initial guess, then the plan after each iteration that reduced the cost.
        pub passes: Vec<OptimizerIteration>,
    }
}

impl PlanOptimizer {
    pub fn trace_iterations(&self, model: &Dynamics<impl ForceField>) -> OptimizerTrace {
        let mut iterations = Vec::new();
        self.replay_iterations(model, |plan| {
            iterations.push(OptimizerIteration {
                corrections: Series(plan.corrections().collect()),
                forces: Series(plan.forces().collect()),
                positions: Series(plan.positions()),
                cost: plan.cost(),
            });
        });
        OptimizerTrace {
            fresh: self.guess_source != InitialGuessSource::LastPlan,
            guess: self.guess_source,
            goal: self.prior.position,
            passes: iterations,
        }
    }
}
