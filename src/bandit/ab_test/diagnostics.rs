//! What the parser reports about typed or pasted counts. `Display` gives the English of the API;
//! the figure formats the same values from its message catalog.

use super::{ColumnRole, MAX_ARMS};
use crate::Error;
use std::fmt::{self, Display, Formatter};

observable! {
    /// Why a text is not a count.
    #[derive(Copy, Eq)]
    pub enum CountFault {
        /// It is empty.
        Missing,
        /// It has a percent sign.
        Percentage,
        /// It has a minus sign.
        Negative,
        /// It has a letter, or no digit.
        NotNumeric,
        /// It has a point or a comma that does not mark thousands.
        Decimal,
        /// Its digits are grouped, but not as thousands.
        Grouping,
        /// It exceeds a billion.
        TooLarge,
    }

    /// Why a row has no valid counts.
    #[serde(tag = "kind", rename_all_fields = "camelCase")]
    pub enum RowError {
        /// A field or a cell is not a count.
        InvalidCount {
            /// What it should count.
            role: ColumnRole,
            /// The start of its text.
            text: String,
            /// What is wrong with it.
            fault: CountFault,
        },
        /// One typed field is blank.
        Incomplete {
            /// The blank field.
            role: ColumnRole,
        },
        /// The views are 0.
        ZeroViews,
        /// The clicks or the non-clicks exceed the views.
        ExceedsViews {
            /// Which of the two.
            role: ColumnRole,
            /// Their number.
            count: f64,
            /// The number of views.
            views: f64,
        },
        /// The clicks and the non-clicks do not add up to the views.
        WrongTotal {
            /// The number of clicks.
            clicks: f64,
            /// The number of non-clicks.
            non_clicks: f64,
            /// The number of views.
            views: f64,
        },
        /// An ambiguous delimiter has split the row into more cells than there are columns.
        ExtraCells,
    }

    /// How a pasted row is treated unless the reader chooses otherwise.
    #[derive(Copy, Eq)]
    pub enum RowKind {
        /// Included.
        Data,
        /// A total or an average, which is excluded.
        Summary,
        /// Text without counts, which is excluded.
        Caption,
        /// It has no name while others do, so the reader must choose.
        Unnamed,
        /// It equals the sum of other rows, so the reader must choose.
        Sum,
    }

    /// A row or a column of a pasted table.
    pub struct TableReference {
        /// Its position, from 1.
        pub number: usize,
        /// The start of its name or label, if it has one.
        pub name: Option<String>,
    }

    /// Something that was skipped, excluded or added up.
    #[serde(tag = "kind", rename_all_fields = "camelCase")]
    pub enum TableNote {
        /// Rows and columns are swapped.
        Transposed,
        /// Lines above the table were skipped.
        SkippedLines {
            /// Their number.
            count: usize,
        },
        /// Rows of one kind are excluded.
        ExcludedRows {
            /// The first of them.
            row: TableReference,
            /// The number of the others.
            other_count: usize,
            /// Their kind.
            row_kind: RowKind,
        },
        /// Rows with the same name are added up.
        Summed,
    }

    /// What must be answered before there is a result.
    #[serde(tag = "kind", rename_all_fields = "camelCase")]
    pub enum TableQuestion {
        /// Which column has the names.
        NameColumn {
            /// The candidates; at least one.
            columns: Vec<TableReference>,
        },
        /// Which column has a count.
        CountColumn {
            /// `clicks`, or `views` if the views or the non-clicks would do.
            role: ColumnRole,
            /// The candidates.
            columns: Vec<TableReference>,
        },
        /// Whether a row is included.
        AmbiguousRow {
            /// The row.
            row: TableReference,
            /// Why it is in question.
            row_kind: RowKind,
        },
        /// A row cannot be read, and can only be excluded.
        InvalidRow {
            /// The row.
            row: TableReference,
            /// Why.
            error: RowError,
        },
        /// The totals of one name are invalid.
        InvalidTotal {
            /// The first row of that name.
            row: TableReference,
            /// Whether other rows have that name.
            has_other_rows: bool,
            /// Why.
            error: RowError,
        },
        /// The rows have more than 10 distinct names.
        TooManyArms {
            /// Their number.
            count: usize,
        },
    }

    /// Why pasted text was rejected.
    #[serde(tag = "kind", rename_all_fields = "camelCase")]
    pub enum PasteError {
        /// It exceeds a limit.
        TooLarge {
            /// "bytes", "rows" or "columns".
            unit: String,
            /// Its size in that unit.
            size: usize,
            /// The limit.
            max: usize,
        },
        /// A quoted cell does not end.
        UnclosedQuote {
            /// Its row, from 1.
            number: usize,
        },
        /// A single column has an empty cell.
        EmptyCell {
            /// Its line, from 1.
            number: usize,
        },
        /// It has only a header or a title.
        NoCounts,
        /// It would make more than 10 rows.
        TooManyArms {
            /// Their number.
            count: usize,
        },
    }
}

impl Display for RowError {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::InvalidCount { role, text, fault } => describe_count_fault(*role, text, *fault),
            Self::Incomplete { role } => format!("It takes no part until it has its {role}."),
            Self::ZeroViews => "With 0 views there is nothing to judge.".into(),
            Self::ExceedsViews { role, count, views } => {
                format!("It has more {role} ({count}) than views ({views}).")
            }
            Self::WrongTotal { clicks, non_clicks, views } => {
                format!("{clicks} clicks and {non_clicks} non-clicks do not make {views} views.")
            }
            Self::ExtraCells => {
                "It has too many cells: a comma or a space may have split a number or a name. \
                Copy the cells from a spreadsheet, or put semicolons between them."
                    .into()
            }
        })
    }
}

fn describe_count_fault(role: ColumnRole, text: &str, fault: CountFault) -> String {
    match fault {
        CountFault::Missing => format!("The number of {role} is missing."),
        CountFault::Percentage => format!("“{text}” is a percentage. How many {role} is that?"),
        CountFault::Negative => format!("“{text}” is negative, and {role} cannot be."),
        CountFault::NotNumeric => {
            format!("“{text}” is not a count. Write the number of {role} in digits alone.")
        }
        CountFault::Decimal => format!(
            "Is “{text}” a decimal, or is a digit missing or extra? Give a whole number of {role}."
        ),
        CountFault::Grouping => format!(
            "Is “{text}” one number? Give a whole number of {role}, with thousands in threes."
        ),
        CountFault::TooLarge => format!("That is more than a billion {role}, which is the limit."),
    }
}

impl Display for RowKind {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Data => "is data",
            Self::Summary => "is a total or an average",
            Self::Caption => "has no counts",
            Self::Unnamed => "has no name",
            Self::Sum => "equals the sum of other rows",
        })
    }
}

fn describe_row(TableReference { number, name }: &TableReference) -> String {
    let suffix = name.as_ref().map(|name| format!(" (“{name}”)")).unwrap_or_default();
    format!("Row {number}{suffix}")
}

/// Lists `columns` as alternatives, by label or else by number.
fn list_columns(columns: &[TableReference]) -> String {
    const MAX_LISTED: usize = 4;
    let describe_column = |TableReference { number, name }: &TableReference| {
        name.as_ref().map_or_else(|| format!("column {number}"), |name| format!("“{name}”"))
    };
    let mut names: Vec<String> = columns.iter().map(describe_column).collect();
    if names.len() > MAX_LISTED {
        names.splice(MAX_LISTED - 1.., ["another".into()]);
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}

impl Display for TableNote {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Transposed => "Rows and columns are swapped.".into(),
            Self::SkippedLines { count: 1 } => "Skipped 1 line above the table.".into(),
            Self::SkippedLines { count } => format!("Skipped {count} lines above the table."),
            Self::ExcludedRows { row, other_count: 0, row_kind } => {
                format!("{} is left out: it {row_kind}.", describe_row(row))
            }
            Self::ExcludedRows { row, other_count, row_kind } => {
                let row = describe_row(row);
                format!("{row} and {other_count} more are left out: each {row_kind}.")
            }
            Self::Summed => "Rows with the same name are added up.".into(),
        })
    }
}

impl Display for TableQuestion {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NameColumn { columns } => format!(
                "Do the buttons’ names come from {}? If not, mark it as unused.",
                list_columns(columns)
            ),
            Self::CountColumn { role, columns } => {
                let subject =
                    if *role == ColumnRole::Clicks { "clicks" } else { "views or the non-clicks" };
                if columns.is_empty() {
                    format!("Which column has the {subject}? It must hold counts, not rates.")
                } else {
                    format!("Which column has the {subject}: {}?", list_columns(columns))
                }
            }
            Self::AmbiguousRow { row, row_kind } => {
                format!("{} {row_kind}. Should it count?", describe_row(row))
            }
            Self::InvalidRow { row, error }
            | Self::InvalidTotal { row, has_other_rows: false, error } => {
                format!("{}: {error}", describe_row(row))
            }
            Self::InvalidTotal { row, error, .. } => {
                format!("{} and those of the same name: {error}", describe_row(row))
            }
            Self::TooManyArms { count } => format!(
                "The rows make {count} buttons, and a test has at most {MAX_ARMS}. \
                Which column has their names, or which rows should be left out?"
            ),
        })
    }
}

impl Display for PasteError {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::TooLarge { unit, size, max } => {
                format!("is too large: {size} {unit}, of at most {max}")
            }
            Self::UnclosedQuote { number } => format!("has an unclosed quote in row {number}"),
            Self::EmptyCell { number } => {
                format!("has an empty cell in line {number}; expected a count")
            }
            Self::NoCounts => "has no rows of counts".into(),
            Self::TooManyArms { count } => {
                format!("makes {count} buttons; a test has at most {MAX_ARMS}")
            }
        })
    }
}

impl From<PasteError> for Error {
    fn from(error: PasteError) -> Self {
        Self::new("text", error.to_string())
    }
}
