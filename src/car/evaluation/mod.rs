//! Evaluates a run, by rollout and by search on the true dynamics.

pub mod attempts;
pub mod behavior;
pub mod comparison;
mod holding_forces;
mod last_reachable_step;
pub mod outcome;
pub mod outcome_grid;
mod reachability;
pub mod rollout;
pub mod run_stats;
pub mod score;
pub mod trajectory_stats;
