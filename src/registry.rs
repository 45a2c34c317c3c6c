//! The list of simulations.

/// Invokes the macro `$callback` with `$context` in brackets, then every simulation as
/// `module::Type => JavaScriptBinding`, grouped by the wasm file that contains it.
///
/// The wasm bindings, the declarations, the TypeScript types, the contract tests and the native
/// benchmark are all generated from this list.
#[macro_export]
macro_rules! with_simulations {
    ($($callback:ident)::+ $(, $context:tt)*) => {
        $($callback)::+! {
            [$($context)*]
            car {
                car::MountainCar => CarRun,
            }
            more {
                bandit::Bandit => BanditRun,
                grid::GridWorld => GridRun,
                guess::ParkedCar => ParkedCarRun,
                springs::Springs => SpringsRun,
                perception::Perception => PerceptionRun,
                lane::Lane => LaneRun,
                maze::TMaze => MazeRun,
                model::DiscreteWorld => ModelRun,
                slots::HintTask => HintTaskRun,
            }
        }
    };
}

/// Calls `$function::<S>($argument, …)` for each simulation `S`, and returns an array of results.
#[macro_export]
macro_rules! each_simulation {
    ($function:ident $(, $argument:expr)*) => {
        $crate::with_simulations!($crate::each_simulation, $function, ($($argument),*))
    };
    // The callback of `with_simulations!`.
    (
        [$function:ident $arguments:tt]
        $($wasm_file:ident { $($module:ident::$simulation:ident => $binding:ident,)+ })+
    ) => {
        [$($($function::<$crate::$module::$simulation> $arguments,)+)+]
    };
}
