//! The mutual information of states and outcomes, without a table of joint outcomes.

use super::Context;
use super::branches::BranchStack;
use super::workspace::Scratch;
use crate::inference::discrete::compiled_model::CompiledModel;
use crate::inference::discrete::sparse::get_entropy_term;
use std::ops::Range;

/// The expected information gain about the state, in nats, summed over the subsystem's groups.
pub(super) fn compute_gain(
    context: &Context,
    belief: &[(usize, f64)],
    scratch: &mut Scratch,
) -> f64 {
    let Scratch { accumulator, stack } = scratch;
    let mut gain = 0.0;
    for group in &context.subsystem.groups {
        let mut masses = stack.start(belief);
        let Some(first) =
            stack.find_informative(&context.model.a, &group.modalities, masses.clone())
        else {
            continue;
        };
        if let Some(projection) = &group.projection {
            for &(state, mass) in belief {
                accumulator.add(projection.get_representative(state), mass);
            }
            accumulator.drain_into(&mut stack.masses);
            masses = 0..stack.masses.len();
        }
        gain += apply_chain_rule(context.model, &group.modalities[first..], masses, stack);
    }
    if gain > 0.0 { gain } else { 0.0 }
}

/// The information gain of the first of `modalities`, plus that of the rest conditional on each of
/// its outcomes. `masses` sums to the probability of the outcomes conditioned on so far, which
/// weights the result.
fn apply_chain_rule(
    model: &CompiledModel,
    modalities: &[usize],
    masses: Range<usize>,
    stack: &mut BranchStack,
) -> f64 {
    let (table, remaining) = (&model.a[modalities[0]], &modalities[1..]);
    let (mut total, mut gain) = (0.0, 0.0);
    for &(state, mass) in &stack.masses[masses.clone()] {
        total += mass;
        gain -= mass * table.column(state, 0).entropy;
    }
    gain -= get_entropy_term(total);
    if remaining.is_empty() {
        let first_branch = stack.push_outcomes(table, masses).start;
        let branches = stack.branches.drain(first_branch..);
        return gain + branches.map(|branch| get_entropy_term(branch.probability)).sum::<f64>();
    }
    let branches = stack.push_posteriors(table, masses);
    for index in branches.clone() {
        let branch = stack.branches[index].clone();
        gain += get_entropy_term(branch.probability);
        if let Some(next) = stack.find_informative(&model.a, remaining, branch.masses.clone()) {
            gain += apply_chain_rule(model, &remaining[next..], branch.masses, stack);
        }
    }
    stack.pop_posteriors(branches);
    gain
}
