//! TypeScript declarations of the types that cross into JavaScript, for the npm package's build.

use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

/// A type that `observable!` defines.
pub(crate) struct TypeRegistration {
    pub add_type: fn(&mut TypeDeclarations),
    pub source: &'static str,
}

inventory::collect!(TypeRegistration);

/// The Rust source of each observation and report. Python's stubs are generated from it, since
/// TypeScript's types do not distinguish integers from floats.
pub fn get_output_type_sources() -> impl Iterator<Item = &'static str> {
    inventory::iter::<TypeRegistration>().map(|registration| registration.source)
}

/// The declarations, by name, of the visited types and of all their dependencies.
pub struct TypeDeclarations(BTreeMap<String, String>);

impl TypeDeclarations {
    /// Collects every type that the crate serializes: observations and reports.
    pub fn from_output_types() -> Self {
        let mut declarations = Self(BTreeMap::new());
        for TypeRegistration { add_type, .. } in inventory::iter {
            add_type(&mut declarations);
        }
        declarations
    }

    /// Returns a TypeScript module that exports each type, in order of name.
    pub fn into_source(self) -> String {
        self.0.into_values().collect()
    }
}

impl TypeVisitor for TypeDeclarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Primitives and containers have no declaration.
        if T::output_path().is_none() {
            return;
        }
        let config = Config::default();
        let name = T::ident(&config);
        let source = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        match self.0.insert(name.clone(), source.clone()) {
            Some(previous) => assert!(previous == source, "two types are named {name}; rename one"),
            None => T::visit_dependencies(self),
        }
    }
}
