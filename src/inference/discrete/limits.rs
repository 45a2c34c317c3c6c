//! Limits on a model's size and values.

/// The maximum number of joint hidden states.
pub const MAX_STATES: usize = 16_384;
/// The maximum number of outcomes of one modality. Joint outcomes have no limit.
pub const MAX_OUTCOMES: usize = 4096;
/// The maximum number of joint actions, and of actions of one factor.
pub const MAX_ACTIONS: usize = 1024;
/// The maximum product of the factors' action counts, in a model that lists its joint actions.
pub const MAX_ACTION_COMBINATIONS: usize = 1 << 30;
/// The maximum number of modalities, and of factors.
pub const MAX_ARRAYS: usize = 64;
/// The maximum of the option `depth`.
pub const MAX_DEPTH: usize = 16;
/// The maximum number of steps in a listed policy, and in a trial with a fixed horizon.
pub const MAX_HORIZON: usize = 64;
/// The maximum number of steps that inductive inference looks back from a goal.
pub const MAX_INDUCTIVE_DEPTH: usize = 1024;
/// The maximum number of nodes in a closed-loop tree. Equal beliefs at one depth are one node.
pub const MAX_TREE_NODES: usize = 100_000;
/// The maximum number of probabilities that a closed-loop tree stores, and that learning D tracks.
pub const MAX_TREE_SIZE: usize = 1 << 23;
/// The maximum number of nodes in a [`PlanTree`](super::PlanTree).
pub const MAX_REPORTED_NODES: usize = 1000;
/// The maximum number of policies.
pub const MAX_POLICIES: usize = 65_536;
/// The maximum work of one decision if every state is believed possible, in sparse multiply-adds
/// or their equivalent. It keeps the slowest decision to a few seconds.
pub const MAX_WORK: f64 = 2e9;
/// The maximum magnitude of a log-preference, a precision or a learning rate.
pub const MAX_WEIGHT: f64 = 1e6;
/// The maximum Dirichlet count, and the maximum weight in E.
pub const MAX_COUNT: f64 = 1e30;
/// The floor on a nonzero probability in a belief, in A and in B. It keeps a possible state from
/// underflowing to 0, at the cost of ignoring evidence beyond odds of 1e300 to 1.
pub const MIN_PROBABILITY: f64 = 1e-300;
