//! What the JavaScript and Python bindings share, so that both accept the same arguments and
//! report the same errors.

mod arguments;
mod declaration;
mod host_value;
mod names;
mod run;
mod simulations;

pub use arguments::*;
pub use declaration::{FieldDeclaration, declare_inputs, declare_settings};
pub use host_value::{HostValue, create_type_error};
pub use names::{to_camel_case, to_snake_case};
pub use run::*;
pub use simulations::*;
