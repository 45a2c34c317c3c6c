//! All Rust tests, as one binary so that they link once.

mod ab_test;
mod bandit;
mod car;
mod common;
mod contract;
mod discrete;
mod experiment;
mod frozen_lake;
mod grid;
mod lane;
mod map;
mod maze;
mod maze_manual;
mod model;
mod parse;
mod perception;
mod run;
mod snapshots;
mod springs;
