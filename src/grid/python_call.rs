//! Reads the literal arguments of a call in pasted Python source. Nothing is evaluated.

use super::python_literal::is_quote;

/// The characters outside string literals, as (byte index, character, bracket depth). A bracket
/// has the depth of the code around it.
fn scan_characters(source: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let (mut in_string, mut depth) = (false, 0_usize);
    source.char_indices().filter_map(move |(index, character)| {
        in_string ^= is_quote(character);
        if in_string || is_quote(character) {
            return None;
        }
        depth = depth.saturating_sub(usize::from(matches!(character, ')' | ']' | '}')));
        let item = (index, character, depth);
        depth += usize::from(matches!(character, '(' | '[' | '{'));
        Some(item)
    })
}

/// Splits at each `separator` outside strings and brackets, and drops blank parts.
fn split_top_level(source: &str, separator: char) -> Vec<&str> {
    let mut start = 0;
    scan_characters(source)
        .filter(|&(_, character, depth)| character == separator && depth == 0)
        .map(|(index, ..)| index)
        .chain([source.len()])
        .map(|end| source[std::mem::replace(&mut start, end + 1)..end].trim())
        .filter(|part| !part.is_empty())
        .collect()
}

fn is_identifier_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// `source` without comments, docstrings and the prompts of an interactive session.
pub fn strip_comments(source: &str) -> String {
    let code: String = source.split("\"\"\"").step_by(2).collect();
    let strip_line = |line: &str| {
        let line = line.trim_start().trim_start_matches(">>> ").trim_start_matches("... ");
        let comment = scan_characters(line).find(|&(_, character, _)| character == '#');
        line[..comment.map_or(line.len(), |(index, ..)| index)].to_owned()
    };
    code.split(['\n', '\r']).map(strip_line).collect::<Vec<_>>().join("\n")
}

/// A call, such as `gym.make(…)`.
pub struct Call<'a> {
    /// The last component of the function's dotted name.
    pub function: &'a str,
    /// The source before the function's name.
    pub prefix: &'a str,
    /// Whether the call is inside brackets, as the argument of another call is.
    pub is_nested: bool,
    /// The source after the opening parenthesis.
    suffix: &'a str,
}

/// Every call in `source`, in order.
pub fn find_calls(source: &str) -> impl Iterator<Item = Call<'_>> {
    scan_characters(source).filter(|&(_, character, _)| character == '(').map(
        |(index, _, depth)| {
            let preceding_source = source[..index].trim_end();
            let prefix = preceding_source.trim_end_matches(is_identifier_part);
            let function = &preceding_source[prefix.len()..];
            Call { function, prefix, is_nested: depth > 0, suffix: &source[index + 1..] }
        },
    )
}

impl<'a> Call<'a> {
    /// The (keyword, value) of each argument, or `None` if the closing parenthesis is missing.
    pub fn parse_arguments(&self) -> Option<Vec<(Option<&'a str>, &'a str)>> {
        let mut open_count = 1;
        let (end, ..) = scan_characters(self.suffix).find(|&(_, character, _)| {
            open_count += i32::from(character == '(') - i32::from(character == ')');
            open_count == 0
        })?;
        let split_keyword = |argument| match split_assignment(argument) {
            Some((keyword, value)) => (Some(keyword), value),
            None => (None, argument),
        };
        Some(split_top_level(&self.suffix[..end], ',').into_iter().map(split_keyword).collect())
    }

    /// The expression assigned to the variable `value`, if exactly one statement before the call
    /// mentions it. Otherwise `value` itself.
    pub fn resolve_variable(&self, value: &'a str) -> &'a str {
        let mut statements = split_top_level(self.prefix, '\n');
        statements.retain(|statement| {
            statement.split(|character| !is_identifier_part(character)).any(|name| name == value)
        });
        match statements[..] {
            [statement] => split_assignment(statement)
                .filter(|(name, _)| *name == value)
                .map_or(value, |(_, expression)| expression),
            _ => value,
        }
    }
}

fn split_assignment(source: &str) -> Option<(&str, &str)> {
    let (name, value) = source.split_once('=')?;
    name.trim().chars().all(is_identifier_part).then_some((name.trim(), value.trim()))
}

/// The contents of a string or bytes literal.
pub fn parse_string(source: &str) -> Option<&str> {
    let quoted = source.strip_prefix('b').unwrap_or(source);
    let contents = quoted.strip_prefix(is_quote)?.strip_suffix(is_quote)?;
    (!contents.contains(is_quote)).then_some(contents)
}

/// A finite number, or a quotient such as `1.0 / 3.0`.
pub fn parse_number(source: &str) -> Option<f64> {
    let source = source.trim_start_matches('(').trim_end_matches(')').replace('−', "-");
    let (numerator, denominator) = source.split_once('/').unwrap_or((&source, "1"));
    let quotient =
        numerator.trim().parse::<f64>().ok()? / denominator.trim().parse::<f64>().ok()?;
    quotient.is_finite().then_some(quotient)
}

/// The items of a list or tuple, which may be the first argument of NumPy's `array` or `asarray`.
pub fn parse_sequence(source: &str) -> Option<Vec<&str>> {
    let is_array = |call: &Call| {
        matches!(call.function, "array" | "asarray")
            && matches!(call.prefix, "" | "np." | "numpy.")
            && source.ends_with(')')
    };
    let literal = match find_calls(source).next().filter(is_array) {
        Some(call) => call.parse_arguments()?.first()?.1,
        None => source,
    };
    let is_one_literal = scan_characters(literal).filter(|&(.., depth)| depth == 0).count() == 2;
    let items = literal.strip_prefix(['[', '('])?.strip_suffix([']', ')'])?;
    is_one_literal.then(|| split_top_level(items, ','))
}
