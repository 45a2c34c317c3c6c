//! Arithmetic expressions over a model's parameters, which `exmex` parses and evaluates.

use crate::settings::truncate_text;
use exmex::{BinOp, Express, FlatEx, MakeOperators, MatchLiteral, Operator};

/// The maximum length of an expression, in characters.
pub const MAX_EXPRESSION_LENGTH: usize = 256;
/// The maximum depth of an expression's parentheses.
pub const MAX_EXPRESSION_DEPTH: usize = 16;

type UnaryFunction = fn(f64) -> f64;

/// They come from `libm`, so that native and wasm runs agree to the last bit.
const FUNCTIONS: [(&str, UnaryFunction); 6] = [
    ("abs", libm::fabs),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log),
    ("sqrt", libm::sqrt),
    ("tanh", libm::tanh),
];
const SYNTAX_HINT: &str =
    "use parameters, numbers, + - * / ^, parentheses, and abs, exp, ln, log, sqrt or tanh";

#[derive(Clone, Debug)]
struct Operators;

impl MakeOperators<f64> for Operators {
    fn make<'a>() -> Vec<Operator<'a, f64>> {
        // A commutative operator may be reordered, which would change the rounding.
        let create_binary =
            |apply: fn(f64, f64) -> f64, prio| BinOp { apply, prio, is_commutative: false };
        let mut operators = vec![
            Operator::make_bin_unary("+", create_binary(|a, b| a + b, 0), |a| a),
            Operator::make_bin_unary("-", create_binary(|a, b| a - b, 0), |a| -a),
            Operator::make_bin("*", create_binary(|a, b| a * b, 1)),
            Operator::make_bin("/", create_binary(|a, b| a / b, 1)),
            Operator::make_bin("^", create_binary(libm::pow, 2)),
        ];
        operators.extend(FUNCTIONS.map(|(name, apply)| Operator::make_unary(name, apply)));
        operators
    }
}

/// Matches a decimal number with an optional exponent, which `exmex` does not by default.
#[derive(Clone, Debug)]
struct NumberLiteral;

impl MatchLiteral for NumberLiteral {
    fn is_literal(text: &str) -> Option<&str> {
        let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
        let mut prefixes = (1..=text.len()).rev().filter_map(|end| text.get(..end));
        text.starts_with(is_numeric)
            .then(|| prefixes.find(|prefix| prefix.parse::<f64>().is_ok()))?
    }
}

/// Whether `name` can be a variable in an expression.
pub fn is_valid_name(name: &str) -> bool {
    let is_letter =
        |character| matches!(character, 'a'..='z' | 'A'..='Z' | '_' | 'α'..='ω' | 'Α'..='Ω');
    name.starts_with(is_letter)
        && name.chars().all(|character| is_letter(character) || character.is_ascii_digit())
        && FUNCTIONS.iter().all(|&(function, _)| function != name)
}

/// Rewrites `text` in the syntax of `exmex`. There a sign binds more tightly than `^`, so a leading
/// minus becomes a subtraction from 0, and `-x^2` keeps its usual meaning.
fn normalize_syntax(text: &str) -> Result<String, String> {
    let text = text.replace("**", "^").replace('−', "-").replace(['×', '·'], "*");
    let (mut normalized, mut previous) = (String::new(), '(');
    // Whether the current term is an exponent, here and outside each open parenthesis.
    let (mut is_exponent, mut enclosing) = (false, Vec::new());
    for character in text.chars() {
        match (previous, character) {
            (_, character) if character.is_whitespace() => {
                normalized.push(' ');
                continue;
            }
            ('(', '-') => normalized.push('0'),
            ('+' | '-' | '*' | '/', '-') if text.contains('^') => {
                return Err("put the negated term in parentheses".into());
            }
            // `exmex` would accept prefix notation, and a comma as its separator.
            ('(', '*' | '/' | '^') | (_, ',' | '{') => return Err(SYNTAX_HINT.into()),
            (_, '(') if enclosing.len() == MAX_EXPRESSION_DEPTH => {
                return Err(format!("nest at most {MAX_EXPRESSION_DEPTH} parentheses"));
            }
            (_, '(') => enclosing.push(std::mem::take(&mut is_exponent)),
            (_, ')') => is_exponent = enclosing.pop().unwrap_or_default(),
            // Languages disagree on the grouping of `a^b^c`.
            (_, '^') if is_exponent => return Err("put one of the powers in parentheses".into()),
            (_, '^') | ('^', _) => is_exponent = true,
            (_, '+' | '-' | '*' | '/') => is_exponent = false,
            _ => {}
        }
        normalized.push(character);
        previous = character;
    }
    Ok(normalized)
}

/// A parsed expression.
#[derive(Debug)]
pub struct Expression {
    pub text: String,
    compiled: FlatEx<f64, Operators, NumberLiteral>,
    /// For each variable of `compiled`: its index among the model's parameters.
    parameter_indices: Vec<usize>,
}

impl Expression {
    /// Parses `text`, whose variables must be among `names`. An error follows the field's path.
    pub fn parse(text: &str, names: &[&str]) -> Result<Self, String> {
        let length = text.chars().count();
        if length > MAX_EXPRESSION_LENGTH {
            return Err(format!(
                "must be an expression of at most {MAX_EXPRESSION_LENGTH} characters, not {length}"
            ));
        }
        // JavaScript's non-finite numbers arrive as this text.
        if matches!(text, "NaN" | "Infinity" | "-Infinity") {
            return Err(format!("must be finite, not \"{text}\""));
        }
        let describe_error = |hint: &str| {
            format!("must be a number or an expression, not \"{}\"; {hint}", truncate_text(text))
        };
        let normalized = normalize_syntax(text).map_err(|hint| describe_error(&hint))?;
        let compiled = FlatEx::<f64, Operators, NumberLiteral>::parse(&normalized)
            .map_err(|_| describe_error(SYNTAX_HINT))?;
        let find_parameter = |variable: &String| {
            names.iter().position(|name| name == variable).ok_or_else(|| {
                format!("uses \"{variable}\", which is not a parameter; {}", describe_names(names))
            })
        };
        let parameter_indices =
            compiled.var_names().iter().map(find_parameter).collect::<Result<_, _>>()?;
        Ok(Self { text: text.into(), compiled, parameter_indices })
    }

    /// Evaluates it with one of `values` for each of the model's parameters.
    pub fn evaluate(&self, values: &[f64]) -> f64 {
        let variables: Vec<f64> =
            self.parameter_indices.iter().map(|&index| values[index]).collect();
        self.compiled.eval(&variables).expect("there is a value for each variable")
    }

    /// Whether it depends on the parameter at `index`.
    pub fn uses_parameter(&self, index: usize) -> bool {
        self.parameter_indices.contains(&index)
    }

    /// Whether it depends on any parameter.
    pub fn has_variables(&self) -> bool {
        !self.parameter_indices.is_empty()
    }
}

/// Lists a model's parameter names, for an error about an unknown one.
pub fn describe_names(names: &[&str]) -> String {
    match names {
        [] => "the model has no parameters".into(),
        _ => format!("the model's parameters are {}", names.join(", ")),
    }
}
