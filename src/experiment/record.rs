//! What happened in each trial of a run, and what the agent believed and learned.

use crate::inference::discrete::DiscreteAgent;
use crate::model::decision::Decision;
use crate::model::validated_model::ValidatedModel;
use crate::model::{PolicyTerms, Trial, TrialLog};
use crate::{Error, Result};
use std::sync::Arc;

/// The maximum number of values in a record.
pub const MAX_RECORD_VALUES: usize = 20_000_000;

observable! {
    /// One trial of n moves. It has n + 1 rows: one before each move, and one after the last.
    #[derive(Default)]
    pub struct TrialRecord {
        /// The step of its first row. Its last row shares a step with the next trial's first.
        pub first_step: usize,
        /// Whether it has all of its moves. That always holds in a model without trials.
        pub is_complete: bool,
        /// For each row: the outcome of each modality, or `null` for no observation.
        pub outcomes: Vec<Vec<Option<usize>>>,
        /// For each row: the true state of each factor. A log has none.
        pub states: Vec<Vec<usize>>,
        /// For each row: the marginal belief about each factor, after the outcomes.
        pub beliefs: Vec<Vec<Vec<f64>>>,
        /// For each row: the count of each learned entry. The last row includes the update of pD.
        pub counts: Vec<Vec<f64>>,
        /// For each row: the probability that those counts give each learned entry.
        pub learned: Vec<Vec<f64>>,
        /// For each move: the action of each factor.
        pub actions: Vec<Vec<usize>>,
        /// For each move: its index among the model's moves, or `null` if it is not one of them.
        pub moves: Vec<Option<usize>>,
        /// For each move: the number of moves that were allowed.
        pub choice_counts: Vec<usize>,
        /// For each move: the agent's probability of each of the model's moves, whoever chose.
        pub move_probabilities: Vec<Vec<f64>>,
        /// For each move: the terms of the best policy that takes it, or `null` if none does.
        pub terms: Vec<Option<PolicyTerms>>,
        /// For each row of a log with recorded beliefs: the exact marginals that differ from them.
        #[serde(skip)]
        pub(super) exact_beliefs: Vec<Vec<Option<Vec<f64>>>>,
    }

    /// The trials of a run. It is a log for a likelihood or a fit, if they are all complete.
    #[derive(Default)]
    pub struct RunRecord {
        /// The trials, in order. A model without trials has one.
        pub trials: Vec<TrialRecord>,
    }
}

impl From<&RunRecord> for TrialLog {
    fn from(record: &RunRecord) -> Self {
        let convert_trial = |trial: &TrialRecord| Trial {
            outcomes: trial.outcomes.clone(),
            actions: trial.actions.clone(),
            rows: Vec::new(),
        };
        Self::new(record.trials.iter().map(convert_trial).collect())
    }
}

/// Builds a [`RunRecord`] one row at a time.
#[derive(Debug)]
pub struct Recorder {
    pub model: Arc<ValidatedModel>,
    pub record: RunRecord,
}

impl Recorder {
    /// Returns an error for `field` if `row_count` rows would exceed [`MAX_RECORD_VALUES`].
    pub fn new(model: Arc<ValidatedModel>, field: &str, row_count: usize) -> Result<Self> {
        let (agent, sizes) = (&model.agent, model.agent.sizes());
        let row_length = sizes.outcomes.len()
            + 2 * (sizes.states.len() + model.get_learned_entries().len())
            + sizes.states.iter().sum::<usize>()
            + agent.joint_actions().len();
        let max_row_count = MAX_RECORD_VALUES / row_length;
        if row_count > max_row_count {
            let reason = format!(
                "must give at most {max_row_count} rows of steps for a model of this size, not {row_count}"
            );
            return Err(Error::new(field, reason));
        }
        Ok(Self { model, record: RunRecord::default() })
    }

    pub fn begin_trial(&mut self, first_step: usize) {
        self.record.trials.push(TrialRecord { first_step, ..TrialRecord::default() });
    }

    pub fn get_current_trial(&mut self) -> &mut TrialRecord {
        self.record.trials.last_mut().expect("a trial has begun")
    }

    /// Adds a row, with the counts that `agent` has now.
    pub fn add_row(
        &mut self,
        outcomes: Vec<Option<usize>>,
        states: Vec<usize>,
        beliefs: Vec<Vec<f64>>,
        agent: &DiscreteAgent,
    ) {
        let entries = self.model.get_learned_entries().iter();
        let (counts, means) = entries.map(|entry| entry.get_count_and_mean(agent)).unzip();
        let trial = self.get_current_trial();
        trial.outcomes.push(outcomes);
        trial.states.push(states);
        trial.beliefs.push(beliefs);
        trial.counts.push(counts);
        trial.learned.push(means);
    }

    /// Adds the move that was taken after `decision`.
    pub fn add_move(&mut self, actions: Vec<usize>, decision: &Decision) {
        let joint_action = decision.agent.find_joint_action(&actions);
        let trial = self.get_current_trial();
        trial.actions.push(actions);
        trial.moves.push(joint_action);
        trial.choice_counts.push(decision.agent.list_allowed_actions().len());
        trial.move_probabilities.push(decision.action_probabilities.clone());
        trial
            .terms
            .push(joint_action.and_then(|joint_action| decision.get_best_terms(joint_action)));
    }
}
