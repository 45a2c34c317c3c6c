use std::fmt;

/// The finite numbers in `min..=max`. An infinite bound means no limit.
/// It displays as a description: "a number from 0 to 1".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The inclusive lower bound.
    pub min: f64,
    /// The inclusive upper bound.
    pub max: f64,
    /// Whether it contains only integers.
    pub is_integer: bool,
}

impl Range {
    /// Whether `number` is in the range. NaN and infinities never are.
    pub fn contains(&self, number: f64) -> bool {
        let is_in_bounds = number.is_finite() && (self.min..=self.max).contains(&number);
        is_in_bounds && (!self.is_integer || libm::trunc(number) == number)
    }

    fn format_bound(&self, bound: f64) -> String {
        format_number(bound, if self.is_integer { f64::INFINITY } else { 1e6 })
    }
}

/// Formats `number`, with an exponent if its magnitude is below 1e-4 or at least `max_plain`.
pub(super) fn format_number(number: f64, max_plain: f64) -> String {
    let is_plain = number == 0.0 || (1e-4..max_plain).contains(&number.abs());
    if is_plain { number.to_string() } else { format!("{number:e}") }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let noun = if self.is_integer { "whole number" } else { "number" };
        let (min, max) = (self.format_bound(self.min), self.format_bound(self.max));
        match (self.min.is_finite(), self.max.is_finite()) {
            (true, true) => write!(formatter, "a {noun} from {min} to {max}"),
            (true, false) => write!(formatter, "a {noun} of at least {min}"),
            (false, true) => write!(formatter, "a {noun} of at most {max}"),
            (false, false) => write!(formatter, "a finite {noun}"),
        }
    }
}
