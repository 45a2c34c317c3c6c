//! Generated sequences of calls on a `Timeline`.

use super::declared::{NamedValues, any_field_subset, to_actions, to_changes};
use freewheel::run::{Action, Setting, Timeline};
use freewheel::settings::Change;
use freewheel::{Result, Simulation};
use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub enum Call {
    Configure(NamedValues),
    Adjust(NamedValues),
    Act(NamedValues),
    Seek(u32),
    Advance(u32),
    Reset,
}

impl Call {
    /// Applies the call to `run` without replaying.
    pub fn apply_to<S: Simulation>(&self, run: &mut Timeline<S>) -> Result {
        match self {
            Self::Configure(values) => run.configure(to_changes::<S>(values)),
            Self::Adjust(values) => run.adjust(to_changes::<S>(values)),
            Self::Act(values) => run.act(to_actions(values)),
            Self::Seek(step) => run.seek(*step),
            Self::Advance(count) => run.advance(*count),
            Self::Reset => {
                run.reset();
                Ok(())
            }
        }
    }
}

/// Two `Configure` calls, to move away from the defaults, then up to 19 calls of any kind.
pub fn any_call_sequence<S: Simulation>() -> impl Strategy<Value = Vec<Call>> {
    let configure = any_field_subset(Setting::<S>::FIELDS, 0.4).prop_map(Call::Configure);
    let call = prop_oneof![
        4 => configure.clone(),
        4 => any_field_subset(Setting::<S>::FIELDS, 0.15).prop_map(Call::Adjust),
        6 => any_field_subset(Action::<S>::fields(), 0.3).prop_map(Call::Act),
        3 => (0..60_u32).prop_map(Call::Seek),
        9 => (0..40_u32).prop_map(Call::Advance),
        1 => Just(Call::Reset),
    ];
    (vec(configure, 2), vec(call, 0..20)).prop_map(|(first, rest)| [first, rest].concat())
}
