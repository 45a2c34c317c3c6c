//! Splits a model into parts that open-loop planning can evaluate separately.
//!
//! Without observations, the marginal belief about a set of factors evolves by itself if their
//! transitions depend on no other factor. Each term of a policy needs only one such marginal, so
//! the split is exact, and costs the sum of the parts' state counts instead of their product.

use super::Options;
use super::compiled_model::CompiledModel;
use super::structure::{Structure, find_reachable};

/// The states of a subset of the factors, in row-major order.
#[derive(Debug)]
pub struct Projection {
    /// For each of them: the joint state in which all other factors are in state 0.
    pub states: Vec<usize>,
    /// For each joint state: the index in `states` that agrees with it on the subset.
    pub indices: Vec<usize>,
}

impl Projection {
    /// `factors` must be sorted.
    fn new(structure: &Structure, factors: &[usize]) -> Self {
        let mut indices = vec![0; structure.state_count];
        for &factor in factors {
            for (index, state) in indices.iter_mut().zip(&structure.factor_states[factor]) {
                *index = *index * structure.sizes.states[factor] + state;
            }
        }
        let mut states = vec![0; structure.count_states(factors)];
        indices.iter().enumerate().rev().for_each(|(state, &index)| states[index] = state);
        Self { states, indices }
    }

    /// The item of `states` that agrees with the joint `state`.
    #[inline(always)]
    pub fn get_representative(&self, state: usize) -> usize {
        self.states[self.indices[state]]
    }
}

/// Modalities whose information gain is computed jointly.
#[derive(Debug)]
pub struct ModalityGroup {
    pub modalities: Vec<usize>,
    /// The projection onto the factors that they depend on, unless those are all of the subsystem's.
    pub projection: Option<Projection>,
}

/// Factors whose transitions depend on no others, with the terms that are computed from them.
/// Subsystems may share factors, but each term belongs to exactly one.
#[derive(Debug)]
pub struct Subsystem {
    /// In ascending order.
    pub factors: Vec<usize>,
    pub projection: Projection,
    /// The items of `Structure::stages` that propagate `factors`.
    pub stages: Vec<Vec<usize>>,
    /// The modalities whose utility, information gain and novelty it computes.
    pub groups: Vec<ModalityGroup>,
    /// The factors whose novelty and inductive term it computes.
    pub scored_factors: Vec<usize>,
    /// For each joint action: the first that agrees with it on `factors`.
    pub canonical_actions: Vec<usize>,
}

/// A term's source, with the factors that it needs.
type WithFactors<T> = (T, Vec<usize>);

fn is_subset(subset: &[usize], set: &[usize]) -> bool {
    subset.iter().all(|item| set.contains(item))
}

/// Removes and returns the items that need only `factors`.
fn extract_covered<T>(items: &mut Vec<WithFactors<T>>, factors: &[usize]) -> Vec<T> {
    items.extract_if(.., |(_, needed)| is_subset(needed, factors)).map(|(item, _)| item).collect()
}

impl CompiledModel {
    /// The factors that any of `modalities` depends on, in ascending order.
    fn collect_dependencies(&self, modalities: &[usize]) -> Vec<usize> {
        let is_dependency = |factor: &usize| {
            modalities.iter().any(|&modality| self.a[modality].factors.contains(factor))
        };
        (0..self.b.len()).filter(is_dependency).collect()
    }

    /// `factors` and all that their transitions depend on, transitively, in ascending order.
    fn close_under_transitions(&self, factors: Vec<usize>) -> Vec<usize> {
        let depends_on = |factor: usize, other| self.b[factor].factors.contains(&other);
        let mut closure = find_reachable(factors, 0..self.b.len(), depends_on);
        closure.sort_unstable();
        closure
    }

    /// Partitions the modalities so that no array couples the factors of two groups. Beliefs about
    /// such factors stay independent, so the groups' information gains are additive.
    fn group_coupled_modalities(&self) -> Vec<Vec<usize>> {
        let is_coupled = |a: usize, b: usize| {
            self.b[a].factors.contains(&b)
                || self.b[b].factors.contains(&a)
                || self.a.iter().any(|table| is_subset(&[a, b], &table.factors))
        };
        let factor_count = self.b.len();
        // The last group is for modalities with no dependencies.
        let mut groups = vec![Vec::new(); factor_count + 1];
        for (modality, table) in self.a.iter().enumerate() {
            let component = find_reachable(table.factors.clone(), 0..factor_count, is_coupled);
            groups[component.into_iter().min().unwrap_or(factor_count)].push(modality);
        }
        groups.retain(|modalities| !modalities.is_empty());
        groups
    }

    fn create_subsystem(
        &self,
        factors: Vec<usize>,
        groups: Vec<Vec<usize>>,
        scored_factors: Vec<usize>,
    ) -> Subsystem {
        let Structure { joint_actions, stages, .. } = &*self.structure;
        let create_group = |modalities: Vec<usize>| {
            let dependencies = self.collect_dependencies(&modalities);
            let projection =
                (dependencies != factors).then(|| Projection::new(&self.structure, &dependencies));
            ModalityGroup { modalities, projection }
        };
        let find_canonical_action = |(index, actions): (usize, &Vec<usize>)| {
            let is_equivalent =
                |other: &Vec<usize>| factors.iter().all(|&factor| other[factor] == actions[factor]);
            joint_actions[..index].iter().position(is_equivalent).unwrap_or(index)
        };
        Subsystem {
            projection: Projection::new(&self.structure, &factors),
            stages: stages.iter().filter(|stage| factors.contains(&stage[0])).cloned().collect(),
            groups: groups.into_iter().map(create_group).collect(),
            canonical_actions: joint_actions
                .iter()
                .enumerate()
                .map(find_canonical_action)
                .collect(),
            scored_factors,
            factors,
        }
    }

    /// The subsystems to plan with. There is one, with every factor, for closed-loop planning or if
    /// a split would not halve the number of states.
    pub(super) fn split_into_subsystems(&self, options: &Options) -> Vec<Subsystem> {
        let groups = if options.joint_information {
            self.group_coupled_modalities()
        } else {
            (0..self.a.len()).map(|modality| vec![modality]).collect()
        };
        let add_factors = |modalities: Vec<usize>| {
            let factors = self.close_under_transitions(self.collect_dependencies(&modalities));
            (modalities, factors)
        };
        let mut groups: Vec<_> = groups.into_iter().map(add_factors).collect();
        let mut scored_factors: Vec<_> = (0..self.b.len())
            .filter(|&factor| self.b[factor].has_counts || self.has_goals(factor))
            .map(|factor| (factor, self.close_under_transitions(vec![factor])))
            .collect();

        let mut parts: Vec<Vec<usize>> = Vec::new();
        let group_closures = groups.iter().map(|(_, factors)| factors);
        for closure in group_closures.chain(scored_factors.iter().map(|(_, factors)| factors)) {
            if !parts.iter().any(|part| is_subset(closure, part)) {
                parts.retain(|part| !is_subset(part, closure));
                parts.push(closure.clone());
            }
        }
        let state_count: usize = parts.iter().map(|part| self.structure.count_states(part)).sum();
        if options.sophisticated || 2 * state_count > self.structure.state_count {
            parts = vec![(0..self.b.len()).collect()];
        }
        let create_part = |factors: Vec<usize>| {
            let part_groups = extract_covered(&mut groups, &factors);
            let part_scored_factors = extract_covered(&mut scored_factors, &factors);
            self.create_subsystem(factors, part_groups, part_scored_factors)
        };
        parts.into_iter().map(create_part).collect()
    }
}

impl Subsystem {
    pub fn modalities(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|group| &group.modalities).copied()
    }
}
