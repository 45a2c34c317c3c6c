//! The TypeScript types of the values that cross between Rust and JavaScript.

use freewheel::model::{ModelDocument, SliceRequest};
use freewheel::settings::ValueSchema;
use freewheel::typescript::TypeDeclarations;
use ts_rs::TypeVisitor;

pub fn declare_types() -> String {
    let mut declarations = TypeDeclarations::from_output_types();
    // JavaScript constructs these, so `observable!` does not define them.
    declarations.visit::<ModelDocument>();
    declarations.visit::<SliceRequest>();
    declarations.visit::<ValueSchema>();
    declarations.into_source()
}
