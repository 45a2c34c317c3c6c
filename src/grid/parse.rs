//! Parses a map from typed or pasted text.

use super::FrozenLake;
use super::map::{Cell, MAX_SIDE, Map};
use super::python_literal::{self, is_quote};
use crate::settings::parse::is_blank;
use crate::{Error, Result};

/// Enough for the largest map with every cell quoted and delimited.
const MAX_TEXT_BYTES: usize = 8 * MAX_SIDE * MAX_SIDE;

fn create_size_error(received: &str) -> Error {
    let limit = format!("at most {MAX_SIDE} rows and {MAX_SIDE} columns");
    Error::new("map", format!("must have {limit}; received {received}"))
}

fn is_line_terminator(character: char) -> bool {
    matches!(character, '/' | '\n' | '\r' | ']' | '\u{2028}')
}

fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | '|')
}

fn is_separator(character: char) -> bool {
    is_blank(character) || is_delimiter(character) || is_quote(character)
}

/// A maximal run of characters that are not separators.
struct Token<'a> {
    /// The separators between the previous token and this one.
    separators: &'a str,
    text: &'a str,
}

impl Token<'_> {
    fn follows_empty_field(&self) -> bool {
        let delimiter_count = self.separators.matches(is_delimiter).count();
        delimiter_count > 1 || (delimiter_count == 0 && self.separators.matches('\t').count() > 1)
    }

    fn follows_only_whitespace(&self) -> bool {
        !self.separators.is_empty() && self.separators.chars().all(is_blank)
    }
}

fn tokenize_line(line: &str) -> Result<Vec<Token<'_>>> {
    // Spreadsheets pad a range with empty fields, so only an interior empty field is an error.
    let mut remaining = line.trim_matches(|character| is_separator(character) || character == '[');
    let mut tokens = Vec::new();
    while let Some(start) = remaining.find(|character| !is_separator(character)) {
        if tokens.len() == MAX_SIDE {
            return Err(create_size_error(&format!("a line of more than {MAX_SIDE} items")));
        }
        let (separators, suffix) = remaining.split_at(start);
        let (text, tail) = suffix.split_at(suffix.find(is_separator).unwrap_or(suffix.len()));
        tokens.push(Token { separators, text });
        remaining = tail;
    }
    Ok(tokens)
}

#[derive(Default)]
struct MapBuilder {
    cells: Vec<Cell>,
    start: Option<usize>,
    width: usize,
    /// The number of completed rows.
    row_count: usize,
}

impl MapBuilder {
    fn current_row_length(&self) -> usize {
        self.cells.len() - self.row_count * self.width
    }

    /// An error at the row and column of the next cell.
    fn create_error(&self, received: &str, hint: &str) -> Error {
        let (row, column) = (self.row_count + 1, self.current_row_length() + 1);
        Error::new("map", format!("has {received} at row {row}, column {column}; {hint}"))
    }

    fn push_symbol(&mut self, symbol: char) -> Result {
        // Word processors replace three dots with an ellipsis.
        if symbol == '…' {
            return self.push_symbols("...");
        }
        let Some(cell) = Cell::from_symbol(symbol) else {
            let hint = format!("use {}", Cell::SYMBOL_LEGEND);
            return Err(self.create_error(&format!("\"{symbol}\""), &hint));
        };
        if symbol.eq_ignore_ascii_case(&'S') && self.start.replace(self.cells.len()).is_some() {
            return Err(self.create_error("a second S", "keep one start"));
        }
        if self.current_row_length() == MAX_SIDE || self.row_count == MAX_SIDE {
            let axis = if self.row_count == MAX_SIDE { "rows" } else { "columns" };
            return Err(create_size_error(&format!("more than {MAX_SIDE} {axis}")));
        }
        self.cells.push(cell);
        Ok(())
    }

    fn push_symbols(&mut self, symbols: &str) -> Result {
        symbols.chars().try_for_each(|symbol| self.push_symbol(symbol))
    }

    fn end_row(&mut self) -> Result {
        let (length, width) = (self.current_row_length(), self.width);
        if self.row_count > 0 && length != width {
            let (row, column) = (self.row_count + 1, length.min(width) + 1);
            let reason = format!(
                "is ragged at row {row}, column {column}: it has {length} cells and row 1 has {width}"
            );
            return Err(Error::new("map", reason));
        }
        self.width = length;
        self.row_count += 1;
        Ok(())
    }

    /// Appends one row, with a cell for each token.
    fn push_cell_tokens(&mut self, tokens: &[Token]) -> Result {
        for token in tokens {
            if token.follows_empty_field() {
                return Err(self.create_error("an empty cell", "use . for floor"));
            }
            self.push_symbols(token.text)?;
        }
        self.end_row()
    }

    /// Appends a row for each token. If `is_multiline`, tokens separated only by whitespace are
    /// rejected as ambiguous: they could be rows, or parts of one row.
    fn push_row_tokens(&mut self, tokens: &[Token], is_multiline: bool) -> Result {
        for (index, token) in tokens.iter().enumerate() {
            if is_multiline && token.follows_only_whitespace() {
                let hint = "put / between rows, or a space between all cells";
                return Err(self.create_error("a gap", hint));
            }
            if index > 0 {
                self.end_row()?;
            }
            self.push_symbols(token.text)?;
        }
        self.end_row()
    }
}

impl Map {
    pub(super) fn validate_text_length(text: &str) -> Result {
        if text.len() > MAX_TEXT_BYTES {
            return Err(create_size_error(&format!("{} bytes of text", text.len())));
        }
        Ok(())
    }

    /// Parses a map. Rows end with `/` or a line break, or are the strings of a list, or the words
    /// of a single line. Case, blank lines, indentation, separators between cells and Python code
    /// around a list are ignored. A `gym.make(…)` call defines more than a map, so it is
    /// rejected: use [`FrozenLake::parse`].
    pub fn parse(text: &str) -> Result<Self> {
        Self::validate_text_length(text)?;
        if FrozenLake::parse(text)?.is_some() {
            let reason =
                "is a gym.make call, which also sets slip and rewards; use FrozenLake::parse";
            return Err(Error::new("map", reason));
        }
        let text = python_literal::extract_map_text(text)?;
        // In Gymnasium's ["S", "G"] each string is a row, even if it has one character.
        let is_list_of_rows = text.matches('[').count() == 1 && text.contains(is_quote);
        let has_tokens =
            |line: &&str| line.contains(|character| !is_separator(character) && character != '[');
        let lines = text.split(is_line_terminator).filter(has_tokens);
        let is_multiline = lines.clone().nth(1).is_some();

        let mut builder = MapBuilder::default();
        for line in lines {
            let tokens = tokenize_line(line)?;
            if is_list_of_rows || tokens.iter().any(|token| token.text.chars().nth(1).is_some()) {
                builder.push_row_tokens(&tokens, is_multiline)?;
            } else {
                builder.push_cell_tokens(&tokens)?;
            }
        }
        if builder.cells.is_empty() {
            let reason = "must have at least one cell, such as S..G; received no cells";
            return Err(Error::new("map", reason));
        }
        Ok(Self { width: builder.width, cells: builder.cells, start: builder.start })
    }
}
