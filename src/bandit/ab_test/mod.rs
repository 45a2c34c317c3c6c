//! The counts of a real A/B test, as a reader types or pastes them.
//!
//! Pasted text becomes `cells`, then a `layout` with a header, then a `table` with column `roles`
//! and included rows. An ambiguity is returned as a `TableQuestion` for the reader.

mod cells;
mod count;
mod diagnostics;
mod form;
mod labels;
mod layout;
mod records;
mod roles;
mod rows;
mod split;
mod sums;
mod table;

pub use diagnostics::{
    CountFault, PasteError, RowError, RowKind, TableNote, TableQuestion, TableReference,
};
pub use form::{ParsedForm, PasteOutcome, TestForm, paste_into_form, read_form};
pub use roles::ColumnRole;
pub use rows::{ParsedCounts, RowState, RowStatus, TestField, TestRow, read_test};
pub use split::{PastedTest, split_test};
pub use table::{ParsedTable, TableChoices, TableColumn, TableRow};

/// The maximum length of the setting `counts`.
const MAX_ARMS: usize = 10;
