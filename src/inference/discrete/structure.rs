//! Index tables that depend only on a model's sizes and dependencies.

use super::{Labels, Model, Sizes};

/// Joint states and joint actions are indexed in row-major order.
#[derive(Debug)]
pub struct Structure {
    pub sizes: Sizes,
    pub labels: Labels,
    /// The number of joint states.
    pub state_count: usize,
    /// For each joint action: the action of each factor.
    pub joint_actions: Vec<Vec<usize>>,
    /// For each factor: its stride in the joint state index.
    pub strides: Vec<usize>,
    /// For each factor: its state in each joint state.
    pub factor_states: Vec<Vec<usize>>,
    /// The factors in an order that allows propagating a belief in place. The factors of one stage
    /// depend on one another, so they are propagated together.
    pub stages: Vec<Vec<usize>>,
}

/// `reached` and all `candidates` that are transitively linked to it.
pub fn find_reachable(
    mut reached: Vec<usize>,
    candidates: impl Iterator<Item = usize> + Clone,
    is_linked: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    while let Some(next) = candidates
        .clone()
        .find(|&b| !reached.contains(&b) && reached.iter().any(|&a| is_linked(a, b)))
    {
        reached.push(next);
    }
    reached
}

/// Orders the factors so that each is propagated after all that depend on its current state.
fn order_stages(dependencies: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut pending: Vec<usize> = (0..dependencies.len()).collect();
    let mut stages = Vec::new();
    let is_dependency_of = |factor, dependent: usize| dependencies[dependent].contains(&factor);
    while let Some(stage) = pending
        .iter()
        .map(|&factor| find_reachable(vec![factor], pending.iter().copied(), is_dependency_of))
        .min_by_key(Vec::len)
    {
        pending.retain(|factor| !stage.contains(factor));
        stages.push(stage);
    }
    stages
}

impl Structure {
    /// Moves the labels and the joint actions out of `model`.
    pub fn new(sizes: Sizes, model: &mut Model) -> Self {
        let state_count = sizes.states.iter().product();
        let strides: Vec<usize> = (0..sizes.states.len())
            .map(|factor| sizes.states[factor + 1..].iter().product())
            .collect();
        let factor_states: Vec<Vec<usize>> = (strides.iter().zip(&sizes.states))
            .map(|(stride, count)| (0..state_count).map(|state| state / stride % count).collect())
            .collect();
        Self {
            joint_actions: std::mem::take(&mut model.joint_actions),
            stages: order_stages(&model.b_dependencies),
            labels: std::mem::take(&mut model.labels),
            sizes,
            state_count,
            strides,
            factor_states,
        }
    }

    /// The number of joint states of `factors`.
    pub fn count_states(&self, factors: &[usize]) -> usize {
        factors.iter().map(|&factor| self.sizes.states[factor]).product()
    }

    /// The index of the joint action with these `actions`, one for each factor.
    pub fn find_joint_action(&self, actions: &[usize]) -> Option<usize> {
        self.joint_actions.iter().position(|candidate| candidate.iter().eq(actions))
    }

    /// The marginal of each factor under a sparse joint `belief`.
    pub fn marginalize(&self, belief: &[(usize, f64)]) -> Vec<Vec<f64>> {
        let marginalize_factor = |(&count, factor_states): (&usize, &Vec<usize>)| {
            let mut marginal = vec![0.0; count];
            belief.iter().for_each(|&(state, mass)| marginal[factor_states[state]] += mass);
            marginal
        };
        self.sizes.states.iter().zip(&self.factor_states).map(marginalize_factor).collect()
    }
}
