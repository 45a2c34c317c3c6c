//! Probability distributions, filters and planners. No module here depends on a simulation.

pub mod beta;
pub mod curve;
pub mod discrete;
pub mod dynamics;
pub mod gaussian;
pub mod gaussian_process;
pub mod normal;
pub mod offset_filter;
pub mod plan;
pub mod probability_best;
pub mod running_stats;
pub mod search;
