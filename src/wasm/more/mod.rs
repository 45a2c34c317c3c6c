//! The bindings of `freewheel-more.wasm`. A submodule adds a simulation's own methods, if it has any.

mod bandit;
mod discrete;
mod experiment;
mod grid;
mod maze;
mod nested;
mod perception;
mod slots;

macro_rules! define_more_bindings {
    ([] car $other_simulations:tt more $simulations:tt) => {
        define_run_bindings! $simulations
    };
}

with_simulations!(define_more_bindings);
