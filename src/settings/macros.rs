//! Macros that generate a Rust type and its `Field`s from one declaration.

/// Implements `Change` for an enum with one variant for each field.
macro_rules! impl_change {
    ($type:ident { $($variant:ident: $identifier:expr, $schema:expr, $meaning:expr, $control:expr;)+ }) => {
        const _: () = {
            use $crate::settings::{Change, Description, Field, Validate};

            #[allow(non_camel_case_types)]
            enum Index { $($variant),+ }

            impl Change for $type {
                const FIELDS: &'static [Field] = &[$(Field { identifier: $identifier, schema: $schema }),+];
                const DESCRIPTIONS: &'static [Description] =
                    &[$(Description { control: $control, meaning: $meaning.trim_ascii() }),+];

                fn field(&self) -> &'static Field {
                    match self { $(Self::$variant(_) => &Self::FIELDS[Index::$variant as usize]),+ }
                }

                fn validate(&mut self) -> $crate::Result {
                    let field = self.field();
                    let result = match self { $(Self::$variant(value) => Validate::validate(value, &field.schema)),+ };
                    result.map_err(|violation| violation.into_error(&field.schema, &field.name()))
                }

                fn deserialize_field<'de>(field: &Field, value: impl serde::Deserializer<'de>) -> $crate::Result<Self> {
                    let result = match field.identifier {
                        $($identifier => serde::Deserialize::deserialize(value).map(Self::$variant),)+
                        _ => Err(serde::de::Error::custom("it is a field of another type")),
                    };
                    result.map_err(|cause| $crate::settings::create_type_error(field, cause))
                }
            }
        };
    };
}

/// Declares a simulation's settings, each as `name: Type = default, schema, control;` under a
/// one-sentence doc comment. It adds `seed`.
macro_rules! settings {
    ($(#[$attribute:meta])* pub struct $type:ident { $($fields:tt)* }) => {
        settings! { @seeded $(#[$attribute])* $type {
            $($fields)*
            /// Picks the run's random draws; the same seed gives the same run.
            seed: u64 = 1, $crate::settings::ValueSchema::SEED, $crate::settings::Control::new("Seed");
        } }
    };
    (@seeded $(#[$attribute:meta])* $type:ident { $(
        $(#[doc = $meaning:literal])+
        $name:ident: $value:ty = $default:expr, $schema:expr, $control:expr;
    )* }) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        pub struct $type { $($(#[doc = $meaning])+ pub $name: $value),* }

        impl Default for $type {
            fn default() -> Self {
                Self { $($name: $default),* }
            }
        }

        const _: () = {
            #[derive(Clone, Debug, PartialEq, serde::Serialize)]
            #[serde(untagged)]
            #[allow(non_camel_case_types)]
            pub enum Setting { $($name($value)),* }

            impl_change!(Setting { $($name: stringify!($name), $schema, concat!($($meaning),+), $control;)* });

            impl $crate::settings::Settings for $type {
                type Change = Setting;

                fn apply(&mut self, change: Setting) {
                    match change { $(Setting::$name(value) => self.$name = value),* }
                }

                fn into_changes(self) -> Vec<Setting> {
                    vec![$(Setting::$name(self.$name)),*]
                }
            }
        };
    };
}

/// Declares a simulation's inputs, each as `Variant(Type) = "name", schema;`.
macro_rules! inputs {
    ($(#[$attribute:meta])* pub enum $type:ident { $(
        $(#[doc = $meaning:literal])+
        $variant:ident($value:ty) = $name:literal, $schema:expr;
    )+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(untagged)]
        pub enum $type { $($(#[doc = $meaning])+ $variant($value)),+ }

        impl_change!($type { $(
            $variant: $name, $schema, concat!($($meaning),+),
            $crate::settings::Control::new(stringify!($variant));
        )+ });
    };
}

/// Declares the enum of a choice setting, with each option as `Variant = "name"`. Its schema is `Type::SCHEMA`.
macro_rules! choice {
    ($(#[$attribute:meta])* pub enum $type:ident {
        $($(#[$meaning:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum $type { $($(#[$meaning])* #[serde(rename = $name)] $variant),+ }

        impl $type {
            const NAMES: &[&str] = &[$($name),+];
            pub(crate) const SCHEMA: $crate::settings::ValueSchema =
                $crate::settings::ValueSchema::choice(const { &[$(std::borrow::Cow::Borrowed($name)),+] });
        }

        impl $crate::settings::Validate for $type {}

        /// Accepts an option's name in any letter case.
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> $crate::Result<Self, D::Error> {
                let name = <String as serde::Deserialize>::deserialize(deserializer)?;
                match $crate::settings::find_option(Self::NAMES, &name) {
                    Some(index) => Ok([$(Self::$variant),+][index]),
                    None => Err(serde::de::Error::unknown_variant(&name, Self::NAMES)),
                }
            }
        }
    };
}
