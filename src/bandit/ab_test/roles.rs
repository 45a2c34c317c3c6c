//! Assigns a role to each column.

use super::count::{is_count, parse_cell_count};
use super::labels::{get_header_roles, get_label_role, is_period_label};
use super::layout::Layout;
use super::{TableQuestion, TableReference};
use crate::settings::truncate_text;
use crate::{Error, Result};

observable! {
    /// What a column holds. Any two of the three counts determine the third.
    #[derive(Copy, Eq, serde::Deserialize)]
    pub enum ColumnRole {
        /// The button's name.
        Name,
        /// How many people saw the button.
        Views,
        /// How many of them clicked.
        Clicks,
        /// How many of them did not click.
        NonClicks,
        /// Anything else.
        Unused,
    }
}

impl ColumnRole {
    pub(super) const COUNTS: [Self; 3] = [Self::Views, Self::Clicks, Self::NonClicks];
}

impl std::fmt::Display for ColumnRole {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Name => "names",
            Self::Views => "views",
            Self::Clicks => "clicks",
            Self::NonClicks => "non-clicks",
            Self::Unused => "unused",
        })
    }
}

/// The role of each column; `None` where the reader has to choose.
pub struct Roles(pub Vec<Option<ColumnRole>>);

impl Roles {
    /// The roles that `layout` determines, overridden by the entries of `chosen` that are not `None`.
    pub fn assign(layout: &Layout, chosen: &[Option<ColumnRole>]) -> Result<Self> {
        validate_chosen_roles(chosen, layout.column_count())?;
        let detected = detect_roles(layout);
        let assign_role = |(index, role): (usize, &Option<ColumnRole>)| {
            let is_unique = count_columns(&detected, *role) == 1 && !chosen.contains(role);
            let default = role.filter(|&role| is_unique || role == ColumnRole::Unused);
            chosen.get(index).copied().flatten().or(default)
        };
        let mut roles = Self(detected.iter().enumerate().map(assign_role).collect());
        if roles.find_missing_count_role().is_none()
            && roles.find_column(ColumnRole::Name).is_some()
        {
            for role in &mut roles.0 {
                role.get_or_insert(ColumnRole::Unused);
            }
        }
        Ok(roles)
    }

    pub fn find_column(&self, role: ColumnRole) -> Option<usize> {
        self.0.iter().position(|&other| other == Some(role))
    }

    /// The count to ask for next, unless two of the three have a column.
    fn find_missing_count_role(&self) -> Option<ColumnRole> {
        let counts = [ColumnRole::Clicks, ColumnRole::Views, ColumnRole::NonClicks];
        let mut missing = counts.into_iter().filter(|&role| self.find_column(role).is_none());
        missing.next().filter(|_| missing.next().is_some())
    }

    /// The question about the first role that is missing, with the columns that could have it.
    pub fn get_question(&self, layout: &Layout) -> Option<TableQuestion> {
        let role = self.find_missing_count_role();
        let columns: Vec<_> = (0..self.0.len())
            .filter(|&column| self.0[column].is_none())
            .filter(|&column| role.is_none() || layout.iter_column(column).any(is_count))
            .map(|column| get_column_reference(layout, column))
            .collect();
        match role {
            Some(role) => Some(TableQuestion::CountColumn { role, columns }),
            None => (!columns.is_empty()).then_some(TableQuestion::NameColumn { columns }),
        }
    }
}

fn count_columns(roles: &[Option<ColumnRole>], role: Option<ColumnRole>) -> usize {
    roles.iter().filter(|&&other| other == role).count()
}

fn validate_chosen_roles(chosen: &[Option<ColumnRole>], column_count: usize) -> Result {
    if chosen.len() > column_count {
        let reason =
            format!("has {} entries, but the table has {column_count} columns", chosen.len());
        return Err(Error::new("roles", reason));
    }
    let is_repeated =
        |&&role: &&ColumnRole| role != ColumnRole::Unused && count_columns(chosen, Some(role)) > 1;
    match chosen.iter().flatten().find(is_repeated) {
        Some(role) => {
            Err(Error::new("roles", format!("has several columns of {role}; expected one")))
        }
        None => Ok(()),
    }
}

fn get_column_reference(layout: &Layout, column: usize) -> TableReference {
    let label = layout.get_label(column);
    TableReference { number: column + 1, name: (!label.is_empty()).then(|| truncate_text(label)) }
}

/// A role may be detected for several columns, none of which then gets it.
fn detect_roles(layout: &Layout) -> Vec<Option<ColumnRole>> {
    let mut roles = match &layout.header {
        Some(header) if layout.has_short_header => return vec![None; header.len()],
        Some(header) => get_header_roles(header),
        None => detect_headerless_roles(layout),
    };
    for (column, role) in roles.iter_mut().enumerate() {
        let is_percentage = |cell: &str| cell.ends_with('%') && !cell.contains(char::is_alphabetic);
        if role.is_none() && layout.iter_column(column).all(is_percentage) {
            *role = Some(ColumnRole::Unused);
        }
    }
    if !roles.contains(&Some(ColumnRole::Name)) {
        for (column, role) in roles.iter_mut().enumerate() {
            if role.is_none() && may_hold_names(layout, column) {
                *role = Some(ColumnRole::Name);
            }
        }
    }
    roles
}

/// Whether `column` holds words, or is the unlabelled first column under a header.
fn may_hold_names(layout: &Layout, column: usize) -> bool {
    let label = layout.get_label(column);
    let is_text = |cell: &str| cell.contains(char::is_alphabetic);
    let is_index = column == 0 && layout.header.is_some() && label.is_empty();
    !is_period_label(label) && (is_index || layout.iter_column(column).all(is_text))
}

/// Of exactly two columns of counts, the views are the one that is never the smaller.
fn detect_headerless_roles(layout: &Layout) -> Vec<Option<ColumnRole>> {
    let mut roles = vec![None; layout.column_count()];
    let numeric_columns: Vec<usize> =
        (0..roles.len()).filter(|&column| layout.iter_column(column).any(is_count)).collect();
    let [first, second] = numeric_columns[..] else { return roles };
    // A row named "Views" shows that the table is transposed.
    let is_count_label =
        |cell: &String| get_label_role(cell).is_some_and(|role| ColumnRole::COUNTS.contains(&role));
    if layout.iter_records().any(|row| is_count_label(&row[0])) {
        return roles;
    }
    for (views, clicks) in [(first, second), (second, first)] {
        let is_consistent = |row: &Vec<String>| {
            let counts = parse_cell_count(&row[views]).zip(parse_cell_count(&row[clicks]));
            counts.is_none_or(|(views, clicks)| views >= clicks)
        };
        if layout.iter_records().all(is_consistent) {
            roles[views] = Some(ColumnRole::Views);
            roles[clicks] = Some(ColumnRole::Clicks);
            break;
        }
    }
    roles
}
