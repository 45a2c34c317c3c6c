//! The bindings of `freewheel.wasm`.

mod agent;
mod run;

macro_rules! define_car_bindings {
    ([] car $simulations:tt more $other_simulations:tt) => {
        define_run_bindings! $simulations
    };
}

with_simulations!(define_car_bindings);
