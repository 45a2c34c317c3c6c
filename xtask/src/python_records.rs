//! The Python types of the observations and reports, as `python/rust/value.rs` converts them.

use freewheel::typescript::get_output_type_sources;
use std::collections::BTreeMap;
use syn::{
    Attribute, Data, DeriveInput, Expr, ExprLit, Field, GenericArgument, Lit, LitStr, Meta,
    PathArguments, Type, Visibility,
};

/// A field with one of these names can be read only as an item, such as `record["from"]`.
const PYTHON_KEYWORDS: [&str; 8] =
    ["class", "from", "global", "import", "in", "is", "lambda", "pass"];

/// The definition of each type, by name.
type Definitions = BTreeMap<String, DeriveInput>;

/// A class for each struct.
pub fn declare_records() -> syn::Result<String> {
    let definitions = get_output_type_sources()
        .map(|source| {
            syn::parse_str(source).map(|item: DeriveInput| (item.ident.to_string(), item))
        })
        .collect::<syn::Result<Definitions>>()?;
    let mut stubs = String::new();
    for (name, definition) in &definitions {
        let Data::Struct(data) = &definition.data else { continue };
        stubs += &format!(
            "\nclass {name}(Record):\n{}",
            format_docstring(&read_docs(&definition.attrs))
        );
        // A field that is not public is not serialized.
        let fields = data.fields.iter().filter(|field| matches!(field.vis, Visibility::Public(_)));
        stubs.extend(fields.filter_map(|field| declare_field(field, &definitions)));
    }
    Ok(stubs)
}

/// An indented docstring. The space separates a final quotation mark from the delimiter.
pub fn format_docstring(text: &str) -> String {
    format!("    r\"\"\"{text} \"\"\"\n")
}

fn declare_field(field: &Field, definitions: &Definitions) -> Option<String> {
    let name = match find_serde_name(&field.attrs) {
        Some(name) => freewheel::binding::to_snake_case(&name),
        None => field.ident.as_ref()?.to_string().replace("r#", ""),
    };
    let (annotation, docs) = (format_type(&field.ty, definitions), read_docs(&field.attrs));
    (!PYTHON_KEYWORDS.contains(&&*name))
        .then(|| format!("    {name}: {annotation}\n{}", format_docstring(&docs)))
}

fn read_docs(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        _ => None,
    });
    lines.collect::<String>().trim().into()
}

/// The name in `#[serde(rename = "name")]`.
fn find_serde_name(attributes: &[Attribute]) -> Option<String> {
    let mut name = None;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("serde")) {
        // Parsing stops with an error at the value of any other option.
        let _ = attribute.parse_nested_meta(|option| {
            if option.path.is_ident("rename") {
                name = Some(option.value()?.parse::<LitStr>()?.value());
            }
            Ok(())
        });
    }
    name
}

fn format_type(rust_type: &Type, definitions: &Definitions) -> String {
    let format_item = |item| format_type(item, definitions);
    let segment = match rust_type {
        Type::Array(array) => return format!("tuple[{}, ...]", format_item(&array.elem)),
        Type::Reference(reference) => return format_item(&reference.elem),
        Type::Path(path) => path.path.segments.last().expect("a path has a segment"),
        _ => return "Any".into(),
    };
    let argument = match &segment.arguments {
        PathArguments::AngleBracketed(arguments) => match arguments.args.first() {
            Some(GenericArgument::Type(item)) => format_item(item),
            _ => String::new(),
        },
        _ => String::new(),
    };
    match (&*segment.ident.to_string(), &*argument) {
        ("bool", _) => "bool".into(),
        ("f64", _) => "float".into(),
        ("u8" | "u32" | "u64" | "usize" | "i32" | "i64", _) => "int".into(),
        ("String" | "str", _) => "str".into(),
        ("Series", _) | ("Vec", "float") => "NDArray[np.float64]".into(),
        ("Vec", "int") => "NDArray[np.int64]".into(),
        ("Vec", "bool") => "NDArray[np.bool_]".into(),
        ("Vec", _) => format!("list[{argument}]"),
        ("Option", _) => format!("{argument} | None"),
        (name, _) => match definitions.get(name).map(|definition| &definition.data) {
            Some(Data::Struct(_)) => name.into(),
            Some(Data::Enum(data)) if data.variants.iter().all(|item| item.fields.is_empty()) => {
                "str".into()
            }
            _ => "Any".into(),
        },
    }
}
