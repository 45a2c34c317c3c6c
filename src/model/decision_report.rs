//! Ranks the best policies, and identifies the term that decides the agent's action.

use super::COMPARISON_TOLERANCE;
use super::decision::Decision;
use crate::inference::discrete::{MIN_PROBABILITY, argmax};

/// The maximum length of [`ModelDecisionReport::plans`].
const MAX_LISTED_POLICIES: usize = 5;
/// Policies whose log-odds differ by at most this are tied: their probabilities are within 1%.
const TIE_TOLERANCE: f64 = 0.01;
/// Log-odds that differ by less than this differ only by rounding.
const ROUNDING_TOLERANCE: f64 = 1e-9;

observable! {
    /// A policy's probabilities under exact inference.
    pub struct ExactProbabilities {
        /// The probability of the policy.
        pub probability: f64,
        /// The summed probability of all policies with the same first action.
        pub move_probability: f64,
    }

    /// The terms of a policy's score, in the conventions of `PolicySummary`.
    #[derive(Copy)]
    pub struct PolicyTerms {
        /// The expected sum of the unnormalized C.
        pub utility: f64,
        /// The expected information gain about states, in nats.
        pub information_gain: f64,
        /// The expected information gain about A and B, in nats.
        pub novelty: f64,
        /// The inductive term, which is 0 without H.
        pub inductive: f64,
    }

    /// The most probable policy among those with a given first joint action.
    pub struct PolicySummary {
        /// The policy's index in `plan()`.
        pub policy: usize,
        /// For each step that remains of the policy, the action of each factor. A closed-loop plan has one step.
        pub moves: Vec<Vec<usize>>,
        /// The expected sum of the unnormalized C, as in pymdp 1.0. The `utility` of `plan()`
        /// applies log-softmax to C first, which lowers it by the same constant for every policy.
        pub utility: f64,
        /// The expected information gain about states, in nats, even if curiosity is off.
        pub information_gain: f64,
        /// The expected information gain about A and B, in nats, even if novelty is off.
        pub novelty: f64,
        /// The inductive term, which is 0 without H.
        pub inductive: f64,
        /// The probability of the policy.
        pub probability: f64,
        /// The summed probability of all policies with the same first action.
        pub move_probability: f64,
        /// The exact probabilities, if `probability` and `moveProbability` are recorded and any
        /// recorded policy probability at this step differs from the exact one.
        pub exact: Option<ExactProbabilities>,
    }

    /// The reason for the selected action, from comparing its best policy with the policy `rival`.
    #[derive(Copy, Eq)]
    pub enum ModelDecisionReason {
        /// One joint action is allowed, or E gives all others probability 0.
        Only,
        /// Every action that E allows has a best policy within 1% of the selected policy's
        /// probability.
        Tie,
        /// No policy is more probable by 1%, and utility contributes most to the lead over `rival`.
        Utility,
        /// As `utility`, for information gain. It never holds without curiosity.
        Information,
        /// As `utility`, for novelty. It never holds if novelty is off.
        Novelty,
        /// As `utility`, for the policy prior E.
        Habit,
        /// As `utility`, for the inductive term.
        Inductive,
        /// `rival` is more probable, but the selected action has the greatest probability summed
        /// over policies, jointly or for each factor.
        Numbers,
        /// `rival` is more probable, and sampling selected this action.
        Chance,
        /// The probabilities are recorded, and the plans' terms do not reproduce them. No reason is known.
        Recorded,
    }

    /// The agent's decision at this step, whether or not its action is the one taken.
    pub struct ModelDecisionReport {
        /// The best policy for each of up to 5 first actions that E allows, most probable first. It
        /// includes `chosen` and `rival`.
        pub plans: Vec<PolicySummary>,
        /// The index in `plans` of the policy for the selected action.
        pub chosen: usize,
        /// The index in `plans` of the policy that `motive` compares with: a more probable one if
        /// there is any, else the most probable that trails by one term alone, else the next best.
        /// It is `null` if all are tied with the selected policy.
        pub rival: Option<usize>,
        /// The number of other first actions whose best policy is within 1% of the selected
        /// policy's probability.
        pub ties: usize,
        /// The reason for the selected action.
        pub motive: ModelDecisionReason,
        /// For each step of the selected policy: the most probable state of each factor.
        pub path: Vec<Vec<usize>>,
        /// For each factor: the grid states of highest expected utility, given the belief about the
        /// other factors. It is empty if the factor has no grid, or if at least half of its states
        /// are tied for the highest.
        pub goals: Vec<Vec<usize>>,
    }
}

/// A policy, and the terms of its log-odds.
#[derive(Clone, Copy)]
struct Candidate {
    policy: usize,
    terms: [f64; TERM_REASONS.len()],
}

const TERM_REASONS: [ModelDecisionReason; 5] = [
    ModelDecisionReason::Utility,
    ModelDecisionReason::Information,
    ModelDecisionReason::Novelty,
    ModelDecisionReason::Habit,
    ModelDecisionReason::Inductive,
];

impl Candidate {
    fn new(decision: &Decision, policy: usize, uses_prior: bool) -> Self {
        if !decision.is_explained {
            let probability = decision.policies.probability[policy].max(MIN_PROBABILITY);
            return Self { policy, terms: [libm::log(probability), 0.0, 0.0, 0.0, 0.0] };
        }
        let (policies, options) = (&decision.policies, decision.agent.options());
        let scale_term =
            |is_enabled: bool, term: f64| if is_enabled { options.precision * term } else { 0.0 };
        let terms = [
            scale_term(true, policies.utility[policy]),
            scale_term(options.curiosity, policies.information_gain[policy]),
            scale_term(options.uses_novelty(), policies.novelty[policy]),
            if uses_prior { get_log_prior(decision, policy) } else { 0.0 },
            scale_term(true, policies.inductive[policy]),
        ];
        Self { policy, terms }
    }

    fn log_odds(&self) -> f64 {
        self.terms.iter().sum()
    }

    fn get_term_differences(&self, other: &Self) -> [f64; TERM_REASONS.len()] {
        std::array::from_fn(|term| self.terms[term] - other.terms[term])
    }

    /// Whether its lead over `other`, without the largest term, is at most [`TIE_TOLERANCE`].
    fn leads_by_at_most_one_term(&self, other: &Self) -> bool {
        let differences = self.get_term_differences(other);
        differences.iter().sum::<f64>() - differences.into_iter().fold(0.0, f64::max)
            <= TIE_TOLERANCE
    }
}

/// The first candidate with the maximum log-odds, up to rounding.
fn find_best(candidates: impl Iterator<Item = Candidate>) -> Option<Candidate> {
    candidates.reduce(|best, other| {
        if other.log_odds() > best.log_odds() + ROUNDING_TOLERANCE { other } else { best }
    })
}

fn get_log_prior(decision: &Decision, policy: usize) -> f64 {
    decision.agent.get_log_policy_prior(policy, decision.policies.probability.len())
}

/// For each joint action that `is_included`: the best policy that takes it now, if any does.
fn find_best_by_action(
    decision: &Decision,
    is_included: impl Fn(usize) -> bool,
) -> Vec<Option<Candidate>> {
    let agent = &decision.agent;
    let offered = (0..decision.policies.probability.len())
        .filter_map(|policy| Some((policy, agent.get_next_action(policy)?)));
    // The agent ignores an E that excludes every policy on offer.
    let uses_prior = offered.clone().any(|(policy, _)| get_log_prior(decision, policy).is_finite());
    let mut best = vec![None; agent.joint_actions().len()];
    for (policy, action) in offered.filter(|&(_, action)| is_included(action)) {
        let candidate = Candidate::new(decision, policy, uses_prior);
        best[action] = find_best(best[action].into_iter().chain([candidate]));
    }
    best
}

fn get_terms(decision: &Decision, policy: usize) -> PolicyTerms {
    let policies = &decision.policies;
    PolicyTerms {
        utility: policies.utility[policy] + decision.agent.get_utility_offset(),
        information_gain: policies.information_gain[policy],
        novelty: policies.novelty[policy],
        inductive: policies.inductive[policy],
    }
}

impl Decision {
    /// The terms of the best policy that takes `joint_action` now, if any does.
    pub fn get_best_terms(&self, joint_action: usize) -> Option<PolicyTerms> {
        let best = find_best_by_action(self, |action| action == joint_action)[joint_action]?;
        Some(get_terms(self, best.policy))
    }
}

pub fn create_report(decision: &Decision) -> ModelDecisionReport {
    let agent = &decision.agent;
    let mut best = find_best_by_action(decision, |_| true);
    let chosen = best[decision.choice].take().expect("a policy takes the selected action");
    let mut others: Vec<_> =
        best.into_iter().flatten().filter(|other| other.log_odds().is_finite()).collect();
    let is_tied = |other: &Candidate| (other.log_odds() - chosen.log_odds()).abs() <= TIE_TOLERANCE;
    let tie_count = others.iter().filter(|other| is_tied(other)).count();
    let get_untied = || others.iter().copied().filter(|other| !is_tied(other));
    let alternative =
        find_best(get_untied().filter(|other| chosen.leads_by_at_most_one_term(other)))
            .or_else(|| find_best(get_untied()));

    let mut retained: Vec<_> = std::iter::once(chosen).chain(alternative).collect();
    others.retain(|other| Some(other.policy) != alternative.map(|alternative| alternative.policy));
    let remaining_capacity = MAX_LISTED_POLICIES - retained.len();
    retained.extend(rank_candidates(others).take(remaining_capacity));
    let listed: Vec<_> = rank_candidates(retained).collect();
    let find_index =
        |target: Candidate| listed.iter().position(|other| other.policy == target.policy);

    let action_probabilities = agent.sum_by_next_action(&decision.policies.probability);
    let policies_differ = decision.get_policy_difference() > Some(COMPARISON_TOLERANCE);
    let exact = decision.exact_probabilities.as_ref().filter(|_| policies_differ);
    let summarize_candidate = |&Candidate { policy, .. }: &Candidate| {
        let actions = agent.get_remaining_actions(policy);
        let PolicyTerms { utility, information_gain, novelty, inductive } =
            get_terms(decision, policy);
        PolicySummary {
            policy,
            moves: actions.iter().map(|&joint| agent.joint_actions()[joint].clone()).collect(),
            utility,
            information_gain,
            novelty,
            inductive,
            probability: decision.policies.probability[policy],
            move_probability: action_probabilities[actions[0]],
            exact: exact.map(|exact| ExactProbabilities {
                probability: exact[policy],
                move_probability: agent.sum_by_next_action(exact)[actions[0]],
            }),
        }
    };
    let plans: Vec<_> = listed.iter().map(summarize_candidate).collect();
    let reason = match alternative {
        _ if !decision.is_explained => ModelDecisionReason::Recorded,
        Some(alternative) => {
            classify_decision(decision, &action_probabilities, chosen, alternative)
        }
        None if tie_count > 0 => ModelDecisionReason::Tie,
        None => ModelDecisionReason::Only,
    };
    let chosen = find_index(chosen).expect("the selected policy is listed");
    let path = predict_states(decision, &plans[chosen]);
    let goals = (0..decision.agent.sizes().states.len())
        .map(|factor| find_goal_states(decision, factor))
        .collect();
    ModelDecisionReport {
        plans,
        chosen,
        rival: alternative.and_then(find_index),
        ties: tie_count,
        motive: reason,
        path,
        goals,
    }
}

fn find_goal_states(decision: &Decision, factor: usize) -> Vec<usize> {
    let labels = decision.agent.compiled_model().structure.labels.factors.get(factor);
    if labels.is_none_or(|labels| labels.grid.is_none()) {
        return Vec::new();
    }
    let utilities = decision.agent.get_state_utilities(factor);
    let max = utilities.iter().copied().fold(f64::MIN, f64::max);
    let best: Vec<_> = (0..utilities.len())
        .filter(|&state| utilities[state] >= max - ROUNDING_TOLERANCE)
        .collect();
    if 2 * best.len() < utilities.len() { best } else { Vec::new() }
}

/// Yields `candidates` by descending log-odds. Those that differ only by rounding keep their order.
fn rank_candidates(mut candidates: Vec<Candidate>) -> impl Iterator<Item = Candidate> {
    std::iter::from_fn(move || {
        let next = find_best(candidates.iter().copied())?;
        candidates.retain(|other| other.policy != next.policy);
        Some(next)
    })
}

fn classify_decision(
    decision: &Decision,
    action_probabilities: &[f64],
    chosen: Candidate,
    alternative: Candidate,
) -> ModelDecisionReason {
    if chosen.log_odds() > alternative.log_odds() {
        TERM_REASONS[argmax(&chosen.get_term_differences(&alternative))]
    } else if decision.agent.options().selection.deterministic
        || argmax(action_probabilities) == decision.choice
    {
        ModelDecisionReason::Numbers
    } else {
        ModelDecisionReason::Chance
    }
}

fn predict_states(decision: &Decision, plan: &PolicySummary) -> Vec<Vec<usize>> {
    let mut agent = decision.agent.clone();
    let predict_step = |actions: &Vec<usize>| {
        agent.act(actions).expect("a policy has only valid actions");
        agent.beliefs().iter().map(|belief| argmax(belief)).collect()
    };
    plan.moves.iter().map(predict_step).collect()
}
