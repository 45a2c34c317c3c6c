//! Groups rows by name, and finds rows that are the sum of others.

use std::collections::HashMap;

/// Up to this many pairs, every subset is tried. Among more, some subset would match by chance, so
/// only the sum of all other pairs is.
const MAX_SUBSET_SEARCH_LENGTH: usize = 14;

/// The parsed cells of one row.
#[derive(Clone)]
pub struct Record {
    pub row_index: usize,
    pub name: Option<String>,
    /// [clicks, views]
    pub counts: [f64; 2],
}

/// Groups `records` by case-insensitive name, in order of first appearance. Each unnamed record is
/// its own group.
pub fn group_by_name<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<Vec<&'a Record>> {
    let mut groups: Vec<Vec<&Record>> = Vec::new();
    let mut group_indices = HashMap::new();
    for record in records {
        let index = record.name.as_ref().map_or(groups.len(), |name| {
            *group_indices.entry(name.to_lowercase()).or_insert(groups.len())
        });
        match groups.get_mut(index) {
            Some(group) => group.push(record),
            None => groups.push(vec![record]),
        }
    }
    groups
}

pub fn sum_counts(records: &[&Record]) -> [f64; 2] {
    [0, 1].map(|field| records.iter().map(|record| record.counts[field]).sum())
}

/// The indices of the rows that equal the sum of two or more others: among all rows, among the rows
/// of one name, or as the rows of one name together.
pub fn find_sum_rows(records: &[Record]) -> Vec<usize> {
    let groups = group_by_name(records);
    let all_records: Vec<&Record> = records.iter().collect();
    let mut row_indices = Vec::new();
    for group in groups.iter().chain([&all_records]) {
        let pairs: Vec<_> = group.iter().map(|record| record.counts).collect();
        row_indices.extend(find_sums(&pairs).map(|index| group[index].row_index));
    }
    let totals: Vec<_> = groups.iter().map(|group| sum_counts(group)).collect();
    row_indices
        .extend(find_sums(&totals).flat_map(|index| &groups[index]).map(|record| record.row_index));
    row_indices
}

/// The indices of the `pairs` that equal the sum of two or more other non-zero pairs.
pub fn find_sums(pairs: &[[f64; 2]]) -> impl Iterator<Item = usize> {
    let terms: Vec<[f64; 2]> = pairs.iter().copied().filter(|&pair| pair != [0.0; 2]).collect();
    let total: [f64; 2] = [0, 1].map(|field| terms.iter().map(|term| term[field]).sum());
    (0..pairs.len()).filter(move |&index| {
        let target = pairs[index];
        if terms.len() > MAX_SUBSET_SEARCH_LENGTH {
            return target.map(|count| 2.0 * count) == total;
        }
        // Without the terms that equal `target`, a subset needs at least two.
        let others: Vec<_> = terms.iter().copied().filter(|&term| term != target).collect();
        target != [0.0; 2] && has_subset_sum(&others, target)
    })
}

fn has_subset_sum(terms: &[[f64; 2]], target: [f64; 2]) -> bool {
    let Some((first, rest)) = terms.split_first() else { return target == [0.0; 2] };
    let remainder = [target[0] - first[0], target[1] - first[1]];
    (remainder.iter().all(|&count| count >= 0.0) && has_subset_sum(rest, remainder))
        || has_subset_sum(rest, target)
}
