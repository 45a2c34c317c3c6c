//! The allowed policies: every sequence of joint actions, or those that a model lists.

use super::structure::Structure;
use super::validate::format_indices;
use super::{MAX_HORIZON, MAX_POLICIES, Options};
use crate::{Error, Result};
use std::ops::Range;

/// Policies in lexicographic order of their joint actions, so that those with a common prefix are
/// adjacent. A policy's position in that order differs from its index only if it is listed.
#[derive(Debug)]
pub struct PolicySet {
    joint_action_count: usize,
    /// The joint actions of each listed policy. It is empty if every sequence is allowed.
    listed: Vec<Vec<usize>>,
    /// The index of the listed policy at each position.
    order: Vec<usize>,
    /// The inverse of `order`.
    positions: Vec<usize>,
}

/// The first actions of some policies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prefix {
    /// The number of actions in the prefix, which is the index of the next step.
    pub length: usize,
    /// The number of actions in a whole policy.
    pub horizon: usize,
    /// The first position of the policies with this prefix.
    pub start: usize,
    end: usize,
}

impl Prefix {
    #[inline(always)]
    pub fn is_complete(&self) -> bool {
        self.length == self.horizon
    }

    #[inline(always)]
    pub fn positions(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// An iterator over the joint actions that continue a prefix, each with the longer prefix.
pub struct Continuations<'a> {
    policy_set: &'a PolicySet,
    /// The prefix, without the positions that have been yielded.
    remaining: Prefix,
    /// If no policies are listed: the joint actions left, and the number of policies for each.
    actions: Range<usize>,
    policies_per_action: usize,
}

impl Continuations<'_> {
    /// The next joint action of the listed policies, and the number that take it.
    fn find_listed_action(&self) -> Option<(usize, usize)> {
        let PolicySet { listed, order, .. } = self.policy_set;
        let policies = order.get(self.remaining.positions())?;
        let step = self.remaining.length;
        let action = *listed[*policies.first()?].get(step)?;
        Some((action, policies.partition_point(|&policy| listed[policy][step] == action)))
    }
}

impl Iterator for Continuations<'_> {
    type Item = (usize, Prefix);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (action, policy_count) = if self.policy_set.listed.is_empty() {
            (self.actions.next()?, self.policies_per_action)
        } else {
            self.find_listed_action()?
        };
        let Prefix { length, horizon, start, .. } = self.remaining;
        self.remaining.start += policy_count;
        Some((action, Prefix { length: length + 1, horizon, start, end: start + policy_count }))
    }
}

/// An iterator over indices of a plan's entries.
pub struct Entries<'a> {
    positions: Range<usize>,
    /// The index at each position. It is empty if they are equal.
    order: &'a [usize],
}

impl Iterator for Entries<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let position = self.positions.next()?;
        Some(if position < self.order.len() { self.order[position] } else { position })
    }
}

fn convert_policy(
    policy: &[Vec<usize>],
    index: usize,
    structure: &Structure,
) -> Result<Vec<usize>> {
    let convert_step = |(step, actions): (usize, &Vec<usize>)| {
        structure.find_joint_action(actions).ok_or_else(|| {
            let counts = &structure.sizes.actions;
            let is_in_range = actions.len() == counts.len()
                && actions.iter().zip(counts).all(|(action, count)| action < count);
            let expected = if is_in_range {
                "be an item of moves".into()
            } else {
                format!("have one action for each factor, below each of {counts:?}")
            };
            let reason = format!("must {expected}; received {}", format_indices(actions));
            Error::new("policies", reason).at_index(index).at_index(step)
        })
    };
    policy.iter().enumerate().map(convert_step).collect()
}

impl PolicySet {
    /// `policies` is policy × step × factor, or empty to allow every sequence.
    pub fn new(policies: &[Vec<Vec<usize>>], structure: &Structure) -> Result<Self> {
        if policies.len() > MAX_POLICIES {
            let reason =
                format!("must have at most {MAX_POLICIES} items; received {}", policies.len());
            return Err(Error::new("policies", reason));
        }
        let mut listed = Vec::with_capacity(policies.len());
        for (index, policy) in policies.iter().enumerate() {
            let (actual, expected) = (policy.len(), policies[0].len());
            if actual != expected || !(1..=MAX_HORIZON).contains(&actual) {
                let reason = match index {
                    0 => format!("must have 1 to {MAX_HORIZON} steps, not {actual}"),
                    _ => {
                        format!("must have as many steps as policies[0]: {expected}, not {actual}")
                    }
                };
                return Err(Error::new("policies", reason).at_index(index));
            }
            listed.push(convert_policy(policy, index, structure)?);
        }
        let mut order: Vec<usize> = (0..listed.len()).collect();
        order.sort_unstable_by_key(|&policy| &listed[policy]);
        let mut positions = vec![0; order.len()];
        order.iter().enumerate().for_each(|(position, &policy)| positions[policy] = position);
        Ok(Self { joint_action_count: structure.joint_actions.len(), listed, order, positions })
    }

    /// The number of steps in each listed policy, if any are listed.
    #[inline(always)]
    pub fn get_listed_length(&self) -> Option<usize> {
        self.listed.first().map(Vec::len)
    }

    /// The number of policies of `depth` steps, saturating.
    pub fn count_policies(&self, depth: usize) -> usize {
        match self.listed.len() {
            0 => self.joint_action_count.saturating_pow(depth as u32),
            count => count,
        }
    }

    /// The number of distinct prefixes of 1 to `depth` steps.
    pub fn count_prefixes(&self, depth: usize) -> f64 {
        if self.listed.is_empty() {
            let add_step = |count: f64, _| (count + 1.0) * self.joint_action_count as f64;
            return (0..depth).fold(0.0, add_step);
        }
        let count_new_prefixes = |&[previous, policy]: &[usize; 2]| {
            let steps = self.listed[previous].iter().zip(&self.listed[policy]);
            depth.saturating_sub(steps.take_while(|(a, b)| a == b).count())
        };
        (depth + self.order.array_windows().map(count_new_prefixes).sum::<usize>()) as f64
    }

    /// The empty prefix. Closed-loop planning does not enumerate unlisted policies, so their
    /// prefixes have no positions, and all of one length are equal.
    pub fn get_root(&self, options: &Options) -> Prefix {
        let is_enumerated = !options.sophisticated || !self.listed.is_empty();
        let end = if is_enumerated { self.count_policies(options.depth) } else { 0 };
        Prefix { length: 0, horizon: options.depth, start: 0, end }
    }

    #[inline(always)]
    pub fn get_continuations(&self, prefix: Prefix) -> Continuations<'_> {
        Continuations {
            policy_set: self,
            remaining: prefix,
            actions: 0..if prefix.is_complete() { 0 } else { self.joint_action_count },
            policies_per_action: (prefix.end - prefix.start) / self.joint_action_count,
        }
    }

    /// `prefix` followed by the joint `action`, if a policy starts so.
    pub fn extend_prefix(&self, prefix: Prefix, action: usize) -> Option<Prefix> {
        Some(self.get_continuations(prefix).find(|&(other, _)| other == action)?.1)
    }

    /// The indices of the policies that start with `prefix`.
    #[inline(always)]
    pub fn get_policies(&self, prefix: Prefix) -> Entries<'_> {
        Entries { positions: prefix.positions(), order: &self.order }
    }

    /// The joint actions of `policy` after `prefix`. It is empty unless the policy starts so.
    pub fn get_suffix(&self, policy: usize, prefix: Prefix) -> impl Iterator<Item = usize> {
        let position = self.positions.get(policy).unwrap_or(&policy);
        let end = if prefix.positions().contains(position) { prefix.horizon } else { 0 };
        (prefix.length..end).map(move |step| match self.listed.get(policy) {
            Some(actions) => actions[step],
            None => {
                let stride = self.joint_action_count.pow((prefix.horizon - 1 - step) as u32);
                policy / stride % self.joint_action_count
            }
        })
    }
}

/// The entries of a plan that are on offer after a prefix.
#[derive(Clone, Copy)]
pub struct Candidates<'a> {
    pub policy_set: &'a PolicySet,
    pub prefix: Prefix,
    /// Whether a plan has an entry for each joint action, instead of each policy.
    pub is_by_action: bool,
}

impl<'a> Candidates<'a> {
    /// Each joint action on offer, with the entries that take it.
    pub fn group_by_action(self) -> impl Iterator<Item = (usize, Entries<'a>)> {
        self.policy_set.get_continuations(self.prefix).map(move |(action, longer_prefix)| {
            let entries = if self.is_by_action {
                Entries { positions: action..action + 1, order: &[] }
            } else {
                self.policy_set.get_policies(longer_prefix)
            };
            (action, entries)
        })
    }

    /// `get_log(entry)` for each of `entry_count` entries, or −∞ for one that is not on offer.
    #[inline(always)]
    pub fn collect_logs(self, entry_count: usize, get_log: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut logs = vec![f64::NEG_INFINITY; entry_count];
        for (_, entries) in self.group_by_action() {
            for entry in entries {
                logs[entry] = get_log(entry);
            }
        }
        logs
    }

    /// For each joint action, the sum of `probabilities` over the entries that take it.
    pub fn sum_by_action(self, probabilities: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.policy_set.joint_action_count];
        for (action, entries) in self.group_by_action() {
            sums[action] = entries.map(|entry| probabilities[entry]).sum();
        }
        sums
    }

    /// For each joint action, whether it is on offer.
    pub fn get_allowed_actions(self) -> Vec<bool> {
        let mut is_allowed = vec![false; self.policy_set.joint_action_count];
        self.group_by_action().for_each(|(action, _)| is_allowed[action] = true);
        is_allowed
    }
}
