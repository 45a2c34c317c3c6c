//! Open-loop planning: the terms of each fixed sequence of actions.

use super::Problem;
use super::graph::{BeliefGraph, Representation};
use crate::inference::discrete::Policies;
use crate::inference::discrete::policies::Terms;
use crate::inference::discrete::policy_set::{PolicySet, Prefix};

/// A depth-first traversal of the policy tree. Policies with a common prefix share its terms.
struct PolicySearch<'a, 'g, R: Representation> {
    graph: BeliefGraph<'g, R>,
    policy_set: &'a PolicySet,
    policies: &'a mut Policies,
}

impl<R: Representation> PolicySearch<'_, '_, R> {
    /// Adds the terms of the policies that start with `prefix`, which leads to `parent`.
    #[inline(always)]
    fn add_policies(&mut self, parent: usize, prefix: Prefix, prefix_terms: Terms) {
        if prefix.length + 1 == prefix.horizon {
            self.add_final_step(parent, prefix, prefix_terms);
        } else {
            self.traverse(parent, prefix, prefix_terms);
        }
    }

    fn traverse(&mut self, parent: usize, prefix: Prefix, prefix_terms: Terms) {
        for (action, longer_prefix) in self.policy_set.get_continuations(prefix) {
            let edge = self.graph.get_edge(parent, action, false);
            let terms = prefix_terms.add_weighted(self.graph.get_terms(edge, prefix.length), 1.0);
            self.add_policies(edge.child, longer_prefix, terms);
            self.graph.release(edge.child);
        }
    }

    #[inline(always)]
    fn add_final_step(&mut self, parent: usize, prefix: Prefix, prefix_terms: Terms) {
        // Most policies of a small model end from a belief that has been seen before.
        if self.policy_set.get_listed_length().is_none()
            && let final_terms @ [.., Some(_)] = self.graph.get_cached_final_terms(parent)
        {
            return self.policies.add_final_terms(prefix.start, prefix_terms, final_terms);
        }
        for (action, whole_policy) in self.policy_set.get_continuations(prefix) {
            let final_terms = self.graph.get_final_terms(parent, action, prefix.length);
            let terms = prefix_terms.add_weighted(final_terms, 1.0);
            // A model may list a policy more than once.
            for policy in self.policy_set.get_policies(whole_policy) {
                self.policies.add_terms(policy, terms);
            }
        }
    }
}

/// Adds the terms of the subsystem of `graph` to `policies`, planning from `belief`.
pub fn evaluate<R: Representation>(
    problem: &Problem,
    mut graph: BeliefGraph<R>,
    belief: &[R::Entry],
    policies: &mut Policies,
) {
    let root = graph.insert(belief, true);
    let mut search = PolicySearch { graph, policy_set: problem.policy_set, policies };
    search.add_policies(root, problem.prefix, Terms::default());
}
