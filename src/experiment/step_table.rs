//! The table of a run's steps, in the model's labels. The choices reader accepts it.

use super::record::{RunRecord, TrialRecord};
use super::replay::{RecordJob, UnfinishedTrial};
use crate::model::display_names::{DisplayNames, MOVE_COLUMN};
use crate::model::validated_model::ValidatedModel;
use crate::model::{DiscreteWorld, ModelAgent, ModelText, PolicyTerms};
use crate::run::{Action, Timeline};
use crate::settings::Settings;
use crate::{Error, Job, Result, Simulation};

observable! {
    /// One cell of a table.
    #[serde(untagged)]
    pub enum Cell {
        /// No value.
        Empty,
        /// A number.
        Number(f64),
        /// A label.
        Text(String),
    }

    /// The report of a job that tabulates a run.
    pub struct StepTable {
        /// The fraction of the work that is done.
        pub progress: f64,
        /// The header, then a row for each row of each trial. It is empty until the job is complete.
        pub rows: Vec<Vec<Cell>>,
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// The cell of one column in a row of a trial, if the record has that value.
type CellGetter<'a> = Box<dyn Fn(&TrialRecord, usize) -> Option<Cell> + 'a>;
type TermGetter = fn(PolicyTerms) -> f64;

/// The header and the getter of each column after `step` and `trial`.
fn list_columns<'a>(
    model: &ValidatedModel,
    names: &'a DisplayNames,
) -> Vec<(String, CellGetter<'a>)> {
    let mut columns = Vec::new();
    let mut add_column = |header, get_cell: CellGetter<'a>| columns.push((header, get_cell));
    add_column(
        MOVE_COLUMN.into(),
        Box::new(|trial, row| Some(names.format_move(trial.actions.get(row)?).into())),
    );
    for (index, factor) in names.factors.iter().enumerate() {
        add_column(
            format!("true {}", factor.name),
            Box::new(move |trial, row| {
                Some(factor.values.get(*trial.states.get(row)?.get(index)?)?.clone().into())
            }),
        );
    }
    for (index, modality) in names.modalities.iter().enumerate() {
        add_column(
            names.format_outcome_column(index),
            Box::new(move |trial, row| {
                Some(modality.values.get(trial.outcomes[row][index]?)?.clone().into())
            }),
        );
    }
    let states = names.factors.iter().enumerate().flat_map(|(index, factor)| {
        let states = factor.values.iter().enumerate();
        states.map(move |(state, name)| (index, state, format!("{}: {name}", factor.name)))
    });
    for (factor, state, name) in states.clone() {
        add_column(
            format!("belief {name}"),
            Box::new(move |trial, row| {
                Some((*trial.beliefs.get(row)?.get(factor)?.get(state)?).into())
            }),
        );
    }
    for (factor, state, name) in
        states.filter(|_| model.get_log().is_some_and(|log| log.beliefs.is_some()))
    {
        add_column(
            format!("exact if different {name}"),
            Box::new(move |trial, row| {
                Some(trial.exact_beliefs.get(row)?[factor].as_ref()?[state].into())
            }),
        );
    }
    for (index, actions) in model.agent.joint_actions().iter().enumerate() {
        add_column(
            format!("probability {}", names.format_move(actions)),
            Box::new(move |trial, row| {
                Some((*trial.move_probabilities.get(row)?.get(index)?).into())
            }),
        );
    }
    let terms: [(_, TermGetter); _] = [
        ("utility", |terms| terms.utility),
        ("informationGain", |terms| terms.information_gain),
        ("novelty", |terms| terms.novelty),
        ("inductive", |terms| terms.inductive),
    ];
    for (name, get_term) in terms {
        if name != "inductive" || !model.template.model.h.is_empty() {
            add_column(
                name.into(),
                Box::new(move |trial, row| Some(get_term((*trial.terms.get(row)?)?).into())),
            );
        }
    }
    for (index, entry) in model.get_learned_entries().iter().enumerate() {
        add_column(
            format!("count {}", entry.label),
            Box::new(move |trial, row| Some((*trial.counts.get(row)?.get(index)?).into())),
        );
    }
    columns
}

fn create_rows(model: &ValidatedModel, record: &RunRecord) -> Vec<Vec<Cell>> {
    let names = DisplayNames::new(&model.agent);
    let (header, getters): (Vec<_>, Vec<_>) = list_columns(model, &names).into_iter().unzip();
    let header = ["step".into(), "trial".into()].into_iter().chain(header);
    let mut rows = vec![header.map(Cell::Text).collect()];
    for (index, trial) in record.trials.iter().enumerate() {
        for row in 0..trial.outcomes.len() {
            let position =
                [trial.first_step + row, index + 1].map(|number| Cell::Number(number as f64));
            let cells = getters.iter().map(|get_cell| get_cell(trial, row).into());
            rows.push(position.into_iter().chain(cells).collect());
        }
    }
    rows
}

/// The header and the rows of the table of `record`, which must be from a run of `model`.
pub fn create_step_table(model: &ModelText, record: &RunRecord) -> Result<Vec<Vec<Cell>>> {
    let model = model.get_default_instance()?;
    for (index, trial) in record.trials.iter().enumerate() {
        let add_path = |error: Error| error.with_parent(&format!("trials[{index}]"));
        let agent = &model.agent;
        trial.outcomes.iter().try_for_each(|row| agent.validate_outcomes(row)).map_err(add_path)?;
        trial
            .actions
            .iter()
            .try_for_each(|row| agent.validate_actions("actions", row))
            .map_err(add_path)?;
    }
    Ok(create_rows(&model, record))
}

impl Timeline<DiscreteWorld> {
    /// Starts tabulating this run up to `last_step`, in whole trials. The agent finishes a trial
    /// that is unfinished at that step. One that waits for the reader is omitted, unless it is the
    /// first. A log keeps all of its steps.
    pub fn create_step_table(&self, last_step: u32) -> Result<StepTableJob> {
        let model = &self.state().validated_model;
        let last_step = last_step.min(DiscreteWorld::MAX_STEPS);
        let changes = self.inputs().filter_map(|(_, action)| match action {
            Action::Setting(change) => Some(change.clone()),
            Action::Input(_) => None,
        });
        let is_manual = self.settings().with_changes(changes).agent == ModelAgent::Manual;
        let record = match model.template.trial_length.filter(|_| model.get_log().is_none()) {
            None => self.record(last_step),
            Some(_) if is_manual => self.start_record(last_step, UnfinishedTrial::OmitUnlessFirst),
            Some(length) => {
                self.record(last_step.next_multiple_of(length as u32).min(DiscreteWorld::MAX_STEPS))
            }
        };
        Ok(StepTableJob(record?))
    }
}

/// Records a run, and reports it as a table.
pub struct StepTableJob(RecordJob);

impl Job for StepTableJob {
    type Report = StepTable;

    fn work(&mut self) -> bool {
        self.0.work()
    }

    fn report(&self) -> StepTable {
        let recorder = &self.0.recorder;
        let rows = self.0.is_finished.then(|| create_rows(&recorder.model, &recorder.record));
        StepTable { progress: self.0.progress(), rows: rows.unwrap_or_default() }
    }
}
