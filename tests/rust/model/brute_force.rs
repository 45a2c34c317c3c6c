//! A reference agent that enumerates all joint states and outcomes. It shares no code with the
//! crate.

use serde_json::Value;
use special::Gamma as _;

/// The utility, information gain, novelty and inductive term.
pub type Terms = [f64; 4];

/// Every index tuple of an array with dimensions `counts`, in row-major order.
pub fn enumerate_indices(counts: &[usize]) -> Vec<Vec<usize>> {
    counts.iter().fold(vec![Vec::new()], |lists, &count| {
        let extend_list =
            |list: Vec<usize>| (0..count).map(move |index| [&list[..], &[index]].concat());
        lists.into_iter().flat_map(extend_list).collect()
    })
}

fn get_length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

fn get_number(array: &Value, indices: &[usize]) -> f64 {
    indices.iter().fold(array, |inner, &index| &inner[index]).as_f64().unwrap()
}

fn compute_entropy(probabilities: impl Iterator<Item = f64>) -> f64 {
    probabilities
        .filter(|&probability| probability > 0.0)
        .map(|probability| -probability * probability.ln())
        .sum()
}

fn compute_dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn multiply_items(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

pub fn normalize(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

fn add_weighted(a: Terms, b: Terms, weight: f64) -> Terms {
    std::array::from_fn(|term| a[term] + weight * b[term])
}

fn apply_forgetting(counts: &mut Value, initial: &Value, forgetting: f64) {
    match (counts.as_f64(), initial.as_f64()) {
        (Some(count), Some(initial)) => {
            *counts = (initial + (1.0 - forgetting) * (count - initial)).into()
        }
        _ => {
            for (index, item) in counts.as_array_mut().into_iter().flatten().enumerate() {
                apply_forgetting(item, &initial[index], forgetting);
            }
        }
    }
}

pub struct BruteForceAgent {
    /// The model, with its current counts.
    pub model: Value,
    initial_model: Value,
    pub states: Vec<Vec<usize>>,
    pub joint_actions: Vec<Vec<usize>>,
    /// Current state × the trial's initial state.
    joint_belief: Vec<Vec<f64>>,
    /// The joint actions of this trial, under `fixedHorizon`.
    history: Vec<usize>,
}

impl BruteForceAgent {
    pub fn new(model: &Value) -> Self {
        let factors = 0..get_length(&model["B"]);
        let counts: Vec<_> =
            factors.clone().map(|factor| get_length(&model["B"][factor])).collect();
        let count_actions = |factor: usize| {
            let axes = 0..=get_length(&model["B_dependencies"][factor]);
            get_length(axes.fold(&model["B"][factor], |inner, _| &inner[0]))
        };
        let mut agent = Self {
            joint_actions: enumerate_indices(&factors.map(count_actions).collect::<Vec<_>>()),
            model: model.clone(),
            initial_model: model.clone(),
            states: enumerate_indices(&counts),
            joint_belief: Vec::new(),
            history: Vec::new(),
        };
        agent.start_trial();
        agent
    }

    fn map_states<T>(&self, get_value: impl Fn(&[usize]) -> T) -> Vec<T> {
        self.states.iter().map(|state| get_value(state)).collect()
    }

    fn get_option(&self, key: &str, default: f64) -> f64 {
        self.model[key].as_f64().unwrap_or(default)
    }

    fn start_trial(&mut self) {
        let get_prior = |state: &[usize]| -> f64 {
            (0..state.len())
                .map(|factor| self.get_column("D", factor, state, None).0[state[factor]])
                .product()
        };
        self.joint_belief = self.map_states(|current| {
            self.map_states(|initial| if initial == current { get_prior(initial) } else { 0.0 })
        });
        self.history.clear();
    }

    pub fn end_trial(&mut self) {
        let rate = self.get_option("lr_pD", 1.0);
        for factor in 0..self.states[0].len() {
            self.forget("pD", factor);
            for initial in 0..self.states.len() {
                let mass: f64 = self.joint_belief.iter().map(|row| row[initial]).sum();
                self.add_count("pD", factor, self.states[initial][factor], Vec::new(), rate * mass);
            }
        }
        self.start_trial();
    }

    fn get_belief(&self) -> Vec<f64> {
        self.joint_belief.iter().map(|row| row.iter().sum()).collect()
    }

    pub fn get_marginal(&self, factor: usize) -> Vec<f64> {
        let sum_masses = |value| {
            compute_dot(
                &self.get_belief(),
                &self.map_states(|state| f64::from(state[factor] == value)),
            )
        };
        (0..get_length(&self.model["B"][factor])).map(sum_masses).collect()
    }

    /// The indices after the first axis that select the column for `state` and, in B, `action`.
    fn get_column_indices(
        &self,
        name: &str,
        index: usize,
        state: &[usize],
        action: Option<usize>,
    ) -> Vec<usize> {
        let factors =
            self.model[format!("{name}_dependencies")][index].as_array().into_iter().flatten();
        factors.map(|factor| state[factor.as_u64().unwrap() as usize]).chain(action).collect()
    }

    /// A column's probabilities, from its counts if it has any, and its novelty.
    fn get_column(
        &self,
        name: &str,
        index: usize,
        state: &[usize],
        action: Option<usize>,
    ) -> (Vec<f64>, f64) {
        let counts = &self.model[format!("p{name}")][index];
        let array = if counts.is_null() { &self.model[name][index] } else { counts };
        let column_indices = self.get_column_indices(name, index, state, action);
        let weights: Vec<f64> =
            (0..get_length(array)).map(|row| get_number(&array[row], &column_indices)).collect();
        let (probabilities, total) = (normalize(&weights), weights.iter().sum::<f64>());
        if counts.is_null() {
            return (probabilities, 0.0);
        }
        let get_digamma_term =
            |weight: &f64| weight / total * ((weight + 1.0).digamma() - (total + 1.0).digamma());
        let novelty = compute_entropy(probabilities.iter().copied())
            + weights.iter().map(get_digamma_term).sum::<f64>();
        (probabilities, novelty)
    }

    /// State × next state.
    fn get_transitions(&self, actions: &[usize]) -> Vec<Vec<f64>> {
        self.map_states(|from| {
            let get_column = |factor| self.get_column("B", factor, from, Some(actions[factor])).0;
            let columns: Vec<_> = (0..from.len()).map(get_column).collect();
            self.map_states(|to| {
                columns.iter().zip(to).map(|(column, &next)| column[next]).product()
            })
        })
    }

    /// The probability of `outcomes` in each state.
    fn get_likelihoods(&self, outcomes: &[Option<usize>]) -> Vec<f64> {
        self.map_states(|state| {
            let get_probability = |(modality, outcome): (usize, &Option<usize>)| {
                outcome
                    .map_or(1.0, |outcome| self.get_column("A", modality, state, None).0[outcome])
            };
            outcomes.iter().enumerate().map(get_probability).product()
        })
    }

    /// Applies the joint `action` if any, then observes and learns. Returns whether `outcomes` are
    /// possible.
    pub fn step(&mut self, action: Option<usize>, outcomes: &[Option<usize>]) -> bool {
        let actions = action.map_or(Vec::new(), |action| self.joint_actions[action].clone());
        let transitions = match action {
            Some(_) => self.get_transitions(&actions),
            None => self.map_states(|from| self.map_states(|to| f64::from(from == to))),
        };
        let (belief, likelihoods) = (self.get_belief(), self.get_likelihoods(outcomes));
        let weights: Vec<_> =
            transitions.iter().map(|row| multiply_items(row, &likelihoods)).collect();
        let evidence: f64 =
            belief.iter().zip(&weights).map(|(mass, row)| mass * row.iter().sum::<f64>()).sum();
        if evidence == 0.0 {
            return false;
        }
        let observed: Vec<_> = (0..outcomes.len())
            .filter_map(|modality| Some((modality, outcomes[modality]?)))
            .collect();
        let learned_factors = if observed.is_empty() { 0..0 } else { 0..actions.len() };
        observed.iter().for_each(|&(modality, _)| self.forget("pA", modality));
        learned_factors.clone().for_each(|factor| self.forget("pB", factor));
        let previous =
            std::mem::replace(&mut self.joint_belief, vec![vec![0.0; belief.len()]; belief.len()]);
        for (from, row) in weights.iter().enumerate() {
            for (to, weight) in row.iter().enumerate() {
                for (sum, mass) in self.joint_belief[to].iter_mut().zip(&previous[from]) {
                    *sum += mass * weight / evidence;
                }
                let mass = belief[from] * weight / evidence;
                for &(modality, outcome) in &observed {
                    let column = self.get_column_indices("A", modality, &self.states[to], None);
                    self.add_count("pA", modality, outcome, column, mass);
                }
                for factor in learned_factors.clone() {
                    let column = self.get_column_indices(
                        "B",
                        factor,
                        &self.states[from],
                        Some(actions[factor]),
                    );
                    self.add_count("pB", factor, self.states[to][factor], column, mass);
                }
            }
        }
        self.history.extend(action.filter(|_| self.model["fixedHorizon"] == true));
        true
    }

    fn forget(&mut self, name: &str, index: usize) {
        let forgetting = self.get_option("forgetting", 0.0);
        if let Some(counts) = self.model.get_mut(name).and_then(|arrays| arrays.get_mut(index)) {
            apply_forgetting(counts, &self.initial_model[name][index], forgetting);
        }
    }

    fn add_count(
        &mut self,
        name: &str,
        index: usize,
        row: usize,
        column_indices: Vec<usize>,
        mass: f64,
    ) {
        if !self.model[name][index].is_null() {
            let column = &mut self.model[name][index][row];
            let count = column_indices.iter().fold(column, |inner, &index| &mut inner[index]);
            *count = (count.as_f64().unwrap() + mass).into();
        }
    }

    /// Joint outcome of `modalities` × state.
    fn tabulate_likelihoods(&self, modalities: &[usize]) -> Vec<Vec<f64>> {
        let arrays = self.model["A"].as_array().unwrap();
        let counts: Vec<_> =
            modalities.iter().map(|&modality| get_length(&arrays[modality])).collect();
        let get_row = |joint: Vec<usize>| {
            let find_outcome =
                |modality| Some(joint[modalities.iter().position(|&other| other == modality)?]);
            self.get_likelihoods(&(0..arrays.len()).map(find_outcome).collect::<Vec<_>>())
        };
        enumerate_indices(&counts).into_iter().map(get_row).collect()
    }

    fn get_utility(&self, modality: usize, state: &[usize], step: usize) -> f64 {
        let rows = &self.model["C"][modality];
        let row = if rows[0].is_array() { &rows[step.min(get_length(rows) - 1)] } else { rows };
        let odds: Vec<f64> =
            (0..get_length(row)).map(|outcome| get_number(row, &[outcome]).exp()).collect();
        let logs: Vec<f64> = normalize(&odds).into_iter().map(f64::ln).collect();
        compute_dot(&self.get_column("A", modality, state, None).0, &logs)
    }

    /// ln ε for each state of `factor` that is not one step nearer a goal than the likeliest state
    /// is, if a goal is within reach of that. H must hold only 0 and 1.
    fn get_inductive_values(&self, factor: usize) -> Vec<f64> {
        let marginal = self.get_marginal(factor);
        let states = 0..marginal.len();
        let max = marginal.iter().copied().fold(0.0, f64::max);
        let current = marginal.iter().position(|&mass| mass > max - 1e-12).unwrap();
        let mut sources: Vec<_> =
            states.clone().filter(|&state| self.model["H"][factor][state] == 1).collect();
        let mut targets = sources.clone();
        for _ in 0..self.get_option("inductive_depth", 1.0) as usize {
            if sources.is_empty() {
                break;
            }
            if sources.contains(&current) {
                let penalty = self.get_option("inductive_epsilon", 1e-3).ln();
                return states
                    .map(|state| if targets.contains(&state) { 0.0 } else { penalty })
                    .collect();
            }
            targets = sources;
            let has_transition = |&state: &usize| {
                self.joint_actions.iter().any(|actions| {
                    let column = self
                        .get_column("B", factor, &vec![state; actions.len()], Some(actions[factor]))
                        .0;
                    targets
                        .iter()
                        .any(|&next| column[next] > self.get_option("inductive_threshold", 0.1))
                })
            };
            sources = states.clone().filter(has_transition).collect();
        }
        vec![0.0; marginal.len()]
    }

    /// Each policy, as joint actions.
    fn list_policies(&self) -> Vec<Vec<usize>> {
        let find_action = |actions: &Vec<usize>| {
            self.joint_actions.iter().position(|other| other == actions).unwrap()
        };
        match serde_json::from_value::<Vec<Vec<Vec<usize>>>>(self.model["policies"].clone()) {
            Ok(policies) => {
                policies.iter().map(|policy| policy.iter().map(find_action).collect()).collect()
            }
            Err(_) => {
                let key = if self.model["fixedHorizon"] == true { "trialLength" } else { "depth" };
                enumerate_indices(&vec![
                    self.joint_actions.len();
                    self.get_option(key, 1.0) as usize
                ])
            }
        }
    }

    /// For each entry of a plan that is on offer: its next joint action and its terms.
    pub fn plan(&self) -> Vec<Option<(usize, Terms)>> {
        let (planner, belief, history) = (Planner::new(self), self.get_belief(), &self.history);
        if self.model["sophisticated"] == true {
            let actions = planner.evaluate_actions(&belief, history).into_iter().enumerate();
            return actions.map(|(action, terms)| Some((action, terms?))).collect();
        }
        let evaluate_policy = |policy: &Vec<usize>| {
            let (mut belief, mut total) = (belief.clone(), [0.0; 4]);
            for (step, &action) in policy.iter().enumerate().skip(history.len()) {
                total = add_weighted(total, planner.take_step(&mut belief, action, step), 1.0);
            }
            policy.starts_with(history).then_some((policy[history.len()], total))
        };
        planner.policies.iter().map(evaluate_policy).collect()
    }

    /// exp(precision × score).
    pub fn get_odds(&self, [utility, information, novelty, inductive]: Terms) -> f64 {
        let get_weight = |key: &str| f64::from(self.model[key] == true);
        let score = utility
            + get_weight("curiosity") * information
            + get_weight("novelty") * novelty
            + inductive;
        (self.get_option("precision", 16.0) * score).exp()
    }
}

/// The agent's current arrays, multiplied out over joint states.
struct Planner<'a> {
    agent: &'a BruteForceAgent,
    policies: Vec<Vec<usize>>,
    /// Joint action × state × next state.
    transitions: Vec<Vec<Vec<f64>>>,
    /// Joint outcome × state.
    likelihoods: Vec<Vec<f64>>,
    /// As `likelihoods`, for each set of modalities whose information gain is computed jointly.
    group_likelihoods: Vec<Vec<Vec<f64>>>,
    /// Step × state.
    utilities: Vec<Vec<f64>>,
    outcome_novelties: Vec<f64>,
    /// Joint action × state.
    transition_novelties: Vec<Vec<f64>>,
    inductive_values: Vec<f64>,
}

impl<'a> Planner<'a> {
    fn new(agent: &'a BruteForceAgent) -> Self {
        let modalities: Vec<usize> = (0..get_length(&agent.model["A"])).collect();
        let group_size = if agent.model["jointInformation"] == true { modalities.len() } else { 1 };
        let (policies, factors) = (agent.list_policies(), 0..agent.states[0].len());
        let inductive_values: Vec<_> =
            factors.clone().map(|factor| agent.get_inductive_values(factor)).collect();
        let get_utilities = |step| {
            agent.map_states(|state| {
                modalities.iter().map(|&modality| agent.get_utility(modality, state, step)).sum()
            })
        };
        let get_novelties = |actions: &Vec<usize>| {
            agent.map_states(|state| {
                factors
                    .clone()
                    .map(|factor| agent.get_column("B", factor, state, Some(actions[factor])).1)
                    .sum()
            })
        };
        Self {
            agent,
            transitions: agent
                .joint_actions
                .iter()
                .map(|actions| agent.get_transitions(actions))
                .collect(),
            likelihoods: agent.tabulate_likelihoods(&modalities),
            group_likelihoods: modalities
                .chunks(group_size)
                .map(|group| agent.tabulate_likelihoods(group))
                .collect(),
            utilities: (0..policies[0].len()).map(get_utilities).collect(),
            outcome_novelties: agent.map_states(|state| {
                modalities
                    .iter()
                    .map(|&modality| agent.get_column("A", modality, state, None).1)
                    .sum()
            }),
            transition_novelties: agent.joint_actions.iter().map(get_novelties).collect(),
            inductive_values: agent.map_states(|state| {
                inductive_values.iter().zip(state).map(|(values, &index)| values[index]).sum()
            }),
            policies,
        }
    }

    /// Predicts `belief`, and returns the terms of that step.
    fn take_step(&self, belief: &mut Vec<f64>, action: usize, step: usize) -> Terms {
        let transition_novelty = compute_dot(belief, &self.transition_novelties[action]);
        let predict = |to: usize| {
            belief.iter().zip(&self.transitions[action]).map(|(mass, row)| mass * row[to]).sum()
        };
        *belief = (0..belief.len()).map(predict).collect();
        let compute_information = |likelihoods: &Vec<Vec<f64>>| {
            compute_entropy(belief.iter().copied())
                + compute_entropy(likelihoods.iter().map(|row| compute_dot(row, belief)))
                - compute_entropy(likelihoods.iter().flat_map(|row| multiply_items(row, belief)))
        };
        [
            compute_dot(belief, &self.utilities[step]),
            self.group_likelihoods.iter().map(compute_information).sum(),
            transition_novelty + compute_dot(belief, &self.outcome_novelties),
            compute_dot(belief, &self.inductive_values),
        ]
    }

    /// Q of each joint action that continues `history`.
    fn evaluate_actions(&self, belief: &[f64], history: &[usize]) -> Vec<Option<Terms>> {
        let evaluate_action = |action: usize| {
            let longer_history = [history, &[action]].concat();
            let policy = self.policies.iter().find(|policy| policy.starts_with(&longer_history))?;
            let mut predicted = belief.to_vec();
            let mut total = self.take_step(&mut predicted, action, history.len());
            for row in self.likelihoods.iter().filter(|_| longer_history.len() < policy.len()) {
                let probability = compute_dot(row, &predicted);
                if probability > 0.0 {
                    let value = self.evaluate_belief(
                        &normalize(&multiply_items(row, &predicted)),
                        &longer_history,
                    );
                    total = add_weighted(total, value, probability);
                }
            }
            Some(total)
        };
        (0..self.transitions.len()).map(evaluate_action).collect()
    }

    /// V of `belief`.
    fn evaluate_belief(&self, belief: &[f64], history: &[usize]) -> Terms {
        let actions: Vec<Terms> =
            self.evaluate_actions(belief, history).into_iter().flatten().collect();
        let odds: Vec<f64> = actions.iter().map(|&terms| self.agent.get_odds(terms)).collect();
        actions
            .iter()
            .zip(normalize(&odds))
            .fold([0.0; 4], |sum, (&terms, weight)| add_weighted(sum, terms, weight))
    }
}
