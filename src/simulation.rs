use crate::Result;
use crate::settings::{Change, Field, Settings};
use serde::Serialize;

/// How a run ends, which determines what a change of settings does to its earlier steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunKind {
    /// One episode. New settings replay it to the same step.
    Episode,
    /// An iteration that terminates on convergence. If it has converged, new settings are also run
    /// to convergence.
    Solver,
    /// An open-ended process. A control's change is recorded as an input, preserving earlier steps.
    Continuing {
        /// Whether it can terminate mid-run. If false, it is terminal at step 0 or never, so the
        /// step at which replay stops is known without replay.
        can_terminate: bool,
    },
}

/// The joint state of a world and its agent, which advances one step at a time.
///
/// The state must be a deterministic function of the settings and inputs. [`Run`](crate::Run)
/// validates those against their schemas, and adds seeking, replay and history.
pub trait Simulation: Clone + Send + Sync + 'static {
    /// Its settings, declared with `settings!`.
    type Settings: Settings;
    /// The inputs that it accepts mid-run, declared with `inputs!`.
    type Input: Change;
    /// The public view of its state, declared with `observable!`.
    type Observation: Serialize;

    /// The name of its JavaScript class.
    const NAME: &'static str;
    /// The observation's field names, in the order of [`visit_fields`](Self::visit_fields).
    const FIELDS: &'static [&'static str];
    /// The names of the history columns that [`Simulation::record_columns`] writes.
    const COLUMNS: &'static [&'static str];
    /// The last step of any run.
    const MAX_STEPS: u32 = 1_000_000;
    /// How a run of it ends.
    const KIND: RunKind = RunKind::Episode;

    /// Creates the state at step 0. Each setting has passed its own schema, so an error is for an
    /// invalid combination or for text that does not parse.
    fn new(settings: Self::Settings) -> Result<Self>;

    /// Advances one step. Never called on a terminal state.
    fn step(&mut self);

    /// Applies an `input` that has passed [`Simulation::validate_input`].
    fn act(&mut self, input: Self::Input);

    /// Continues under `settings`, which differ from the current ones only in live fields and have
    /// passed [`Simulation::validate_settings_update`].
    fn update_settings(&mut self, settings: Self::Settings);

    /// Validates an input against the settings in effect. It does not receive the state, so that
    /// an input can be validated without replay.
    fn validate_input(_settings: &Self::Settings, _input: &Self::Input) -> Result {
        Ok(())
    }

    /// Whether `input` must also pass [`Simulation::validate_input_in_state`]. If so, a lazy run
    /// completes its replay before it records the input.
    fn needs_state_to_validate(_input: &Self::Input) -> bool {
        false
    }

    /// Validates a new input against the state to which it would apply.
    fn validate_input_in_state(&self, _input: &Self::Input) -> Result {
        Ok(())
    }

    /// Validates a mid-run change from the previous settings to the updated ones.
    fn validate_settings_update(_previous: &Self::Settings, _updated: &Self::Settings) -> Result {
        Ok(())
    }

    /// Computes the whole observation.
    fn observe(&self) -> Self::Observation;

    /// Passes each field of the observation to `visitor`, which computes only those that it needs.
    fn visit_fields(&self, visitor: &mut impl FieldVisitor);

    /// Appends to `row` one value for each of [`COLUMNS`](Self::COLUMNS).
    fn record_columns(&self, row: &mut Vec<f64>);

    /// Whether the state is terminal.
    fn is_finished(&self) -> bool {
        false
    }

    /// Whether a person, and not an agent, chooses the actions under these settings. Replay does
    /// not use it for [`RunKind::Continuing`].
    fn is_manual(_settings: &Self::Settings) -> bool {
        false
    }

    /// Whether `adjust` records a mid-run change to this live field as an input even without a
    /// manual step. Replay does not use it for [`RunKind::Continuing`].
    fn is_recorded_as_input(_settings: &Self::Settings, _field: &Field) -> bool {
        false
    }

    /// A number of steps, at least 1, that takes under a millisecond. Replay checks its deadline
    /// once per batch, and measures the checkpoint interval in batches.
    fn steps_per_batch(&self) -> u32 {
        1
    }

    /// The approximate size of a clone in bytes, heap included. It limits the checkpoint count.
    fn estimated_size(&self) -> usize {
        size_of::<Self>()
    }

    /// Advances `count` steps, or to a terminal state. Returns the number of steps taken.
    fn advance(&mut self, count: u32) -> u32 {
        let mut steps_taken = 0;
        while steps_taken < count && !self.is_finished() {
            self.step();
            steps_taken += 1;
        }
        steps_taken
    }
}

/// Receives the fields of an observation lazily, in the order of [`Simulation::FIELDS`].
pub trait FieldVisitor {
    /// Visits the next field. Call `compute` only if its value is needed.
    fn visit_field<T: Serialize>(&mut self, compute: impl FnOnce() -> T);
}

/// A long numeric array in an observation. It converts to a `Float64Array` with a single copy.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(not(all(feature = "js", target_family = "wasm")), derive(Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Float64Array"))]
pub struct Series(pub Vec<f64>);

impl std::ops::Deref for Series {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

/// Derives camelCase serialization for each struct or enum, and exports its TypeScript type.
macro_rules! observable {
    ($($(#[$attribute:meta])* $visibility:vis $keyword:ident $name:ident $body:tt)+) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $(#[$attribute])*
        $visibility $keyword $name $body

        #[cfg(feature = "typescript")]
        inventory::submit!($crate::typescript::TypeRegistration {
            add_type: ts_rs::TypeVisitor::visit::<$name>,
            source: stringify!($(#[$attribute])* $keyword $name $body),
        });
    )+};
}

/// Generates `FIELDS`, `observe` and `visit_fields` from one expression for each field. Values that
/// several fields share are bound first with `let`; wrap an expensive one in a `LazyCell`.
macro_rules! observe {
    ($self:ident, {
        $(let $pattern:pat = $shared_value:expr;)*
        Self::Observation { $($field:ident: $value:expr),+ $(,)? }
    }) => {
        const FIELDS: &[&str] = &[$(stringify!($field)),+];

        fn observe(&$self) -> Self::Observation {
            $(let $pattern = $shared_value;)*
            Self::Observation { $($field: $value),+ }
        }

        fn visit_fields(&$self, visitor: &mut impl $crate::FieldVisitor) {
            /// Returns `value`, with its type inferred from the field that the getter reads.
            fn infer_type<Parent, T>(_getter: fn(Parent) -> T, value: T) -> T {
                value
            }
            $(let $pattern = $shared_value;)*
            $(visitor.visit_field(|| infer_type(|parent: Self::Observation| parent.$field, $value));)+
        }
    };
}
