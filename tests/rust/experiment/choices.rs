//! Files of choices, and the table of steps that writes one.

use super::*;
use crate::common::models::any_model;
use crate::common::seeded_config;
use freewheel::experiment::*;
use freewheel::model::Trial;
use proptest::prelude::*;

const CLEAN: &str = "\
trial,move,sensed hint,sensed payoff,sensed choice
1,take hint,none,none,start
1,play left,left,none,hint
1,,none,win,left
2,play right,none,none,start
2,wait,none,loss,right
2,,none,,start
";

fn omit_row_numbers(subjects: Vec<Subject>) -> Vec<TrialLog> {
    let omit = |trial| Trial { rows: Vec::new(), ..trial };
    subjects
        .into_iter()
        .map(|subject| TrialLog::new(subject.trials.into_iter().map(omit).collect()))
        .collect()
}

fn read_hint_choices(text: &str) -> Result<Vec<Subject>> {
    read_choices(&HINT_TASK.into(), text)
}

fn map_lines(text: &str, convert: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| convert(index, line) + "\n").collect()
}

fn write_csv(rows: &[Vec<Cell>]) -> String {
    let format_cell = |cell: &Cell| match cell {
        Cell::Empty => String::new(),
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) => format!("\"{}\"", text.replace('"', "\"\"")),
    };
    rows.iter()
        .map(|row| row.iter().map(format_cell).collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let expected = parse_log(&json!({ "trials": [
        { "outcomes": [[0, 0, 0], [1, 0, 1], [0, 2, 2]], "actions": [[0, HINT], [0, LEFT]] },
        { "outcomes": [[0, 0, 0], [0, 1, 3], [0, null, 0]], "actions": [[0, RIGHT], [0, WAIT]] },
    ] }));
    let indices =
        "Action,Hint,Payoff,Choice\n1.0,0,0,0\n[0 2],1,0,1\nNaN,0,2,2\n3,0,0,0\n0,0,1,3\nNA,0,NA,0";
    for text in [
        CLEAN.into(),
        indices.into(),
        format!("\u{feff}{}", CLEAN.replace(',', ";").replace('\n', "\r\n")),
        CLEAN.replace(',', "\t").replace('\n', "\r").to_uppercase(),
        format!(
            "sep=;\nPilot study, March;;\n\n{}",
            CLEAN.replace(',', " ; ").replace('\n', "\n;;;;\n\n")
        ),
        CLEAN.replace("sensed ", "Sensed_").replace("take hint", " \"take\u{a0} hint\""),
        CLEAN.replace("2,play right", &format!("{}\n2,play right", CLEAN.lines().next().unwrap())),
        map_lines(CLEAN, |index, line| format!("\"a note, {index}\",{line},")),
    ] {
        assert_eq!(
            omit_row_numbers(read_hint_choices(&text).unwrap()),
            std::slice::from_ref(&expected),
            "{text}"
        );
    }
}

#[test]
fn errors_name_the_row_and_the_column() {
    for (old, new, expected) in [
        (
            "play left",
            "ply left",
            "row 3, column “move” is “ply left”, which the model does not have; use “wait”,",
        ),
        ("win,left", "3,left", "row 4, column “sensed payoff” is “3”"),
        (
            "play left",
            "take hint",
            "row 3, column “move” is “take hint”, which has probability 0: there the model allows only “play left”, “play right”",
        ),
        (
            "1,,none,win,left\n",
            "",
            "row 3, column “move” is in the trial's last row, so the trial is cut short",
        ),
        ("play left", "", "row 3, column “move” is empty, so the trial is cut short"),
        ("1,,none", "1,wait,none", "row 4, column “move” has a move too many"),
        ("2,play right", "1,play right", "row 5, column “move” is in a row too many"),
        ("\n2,", "\n0,", "row 5, column “trial” is “0”, which is out of order"),
        ("2,wait", ",wait", "row 6, column “trial” is empty"),
        ("loss,right", "loss,right,1", "row 6, column “6” is beyond the header's 5 columns"),
        ("sensed payoff", "reward", "row 1, column “sensed payoff” is missing from the header"),
        ("trial,", "move,", "row 1, column “move” appears twice"),
        ("\n2,play right", "\r\n\r\n\n2,play rite", "row 7, column “move” is “play rite”"),
        (
            CLEAN,
            "a,b\n1,2",
            "must be CSV in UTF-8, with a header that has the columns “move” and “sensed hint”",
        ),
    ] {
        assert_error_starts_with(
            read_hint_choices(&CLEAN.replace(old, new)),
            &format!("choices {expected}"),
        );
    }
    let long = CLEAN.to_owned() + &"x\n".repeat(MAX_CHOICES_ROWS);
    assert_error_starts_with(read_hint_choices(&long), "choices must have at most 200000 rows");
}

#[test]
fn numeric_labels_and_indices_are_not_mixed_in_a_column() {
    let model = create_lamp_task(
        json!({ "labels": { "senses": [{ "name": "eye", "outcomes": [1, 2] }] } }),
    );
    let read =
        |rows: &str| read_choices(&model, &format!("move,eye\n{rows}")).map(omit_row_numbers);
    let expected = vec![parse_log(&create_lamp_trials([1]))];
    assert_eq!(read("1,1\n,2"), Ok(expected.clone()));
    assert_eq!(read("1,0\n,1"), Ok(expected));
    assert_error_starts_with(read("1,0\n,2"), "choices row 2, column “eye” is “0”");
}

#[test]
fn each_subject_gets_a_fit_and_an_impossible_outcome_names_its_cell() {
    let model = create_lamp_task(json!({}));
    let text = "Participant,move,eye\nBo,light,dark\nAl,cut,dark\nBo,,bright\nAl,,dark\n";
    let fit = |text: &str| {
        let grid = Grid::from_json(r#"{"liking": [-1, 1]}"#)?;
        fit_subjects(&model, read_choices(&model, text)?, &grid, &FitOptions::default())?
            .try_complete()
    };
    let table = fit(text).unwrap().table;
    let best_column =
        table[0].iter().position(|cell| *cell == Cell::Text("liking best".into())).unwrap();
    let actual: Vec<_> = table[1..].iter().map(|row| json!([row[0], row[best_column]])).collect();
    assert_eq!(actual, [json!(["Bo", 1.0]), json!(["Al", -1.0])]);
    assert_error_starts_with(
        fit(&text.replace("Al,,dark", "Al,,bright")),
        "choices row 5, column “sensed eye” is impossible",
    );
    assert_error_starts_with(
        fit(&text.replace("Al,,dark", ",,dark")),
        "choices row 5, column “Participant” is empty",
    );
}

#[test]
fn the_step_table_has_whole_trials_with_the_move_after_each_row() {
    let model = create_lamp_task(
        json!({ "trialLength": 2, "pD": [[3, 1]], "C": [[0, 50]], "world": { "D": [[1, 0]] } }),
    );
    let rows = create_run(&model).timeline().create_step_table(3).unwrap().complete().rows;
    let csv = write_csv(&rows).replace('"', "");
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "step,trial,move,true lamp,sensed eye,belief lamp: off,belief lamp: on,probability cut,probability light,utility,informationGain,novelty,count lamp: off,count lamp: on"
    );
    assert!(
        lines[1].starts_with("0,1,light,off,dark,1,0,") && lines[1].ends_with(",1,50,0,0,3,1"),
        "{csv}"
    );
    assert_eq!(lines[3], "2,1,,on,bright,0,1,,,,,,4,1");
    assert_eq!(lines[6..], ["4,2,,on,bright,0,1,,,,,,5,1"]);
}

proptest! {
    #![proptest_config(seeded_config(60))]

    #[test]
    fn the_step_table_of_any_model_reads_back(
        mut model in any_model(),
        labels in prop::collection::vec(prop::sample::select(vec!["", "a", "A", "1", "NA", "x;\"y\", z"]), 3),
    ) {
        let modalities = model["A"].as_array().unwrap().iter();
        let get_labels = |array: &Value| json!({ "name": labels[0], "outcomes": labels[..array.as_array().unwrap().len()] });
        model["labels"] = json!({ "senses": modalities.map(get_labels).collect::<Value>() });
        // Counts that rule out an outcome could end the run within a trial.
        let model = merge_keys(model, json!({ "pA": null, "pB": null }));
        let run = create_run(&model);
        let rows = run.timeline().create_step_table(12).unwrap().complete().rows;
        let expected = TrialLog::from(&run.timeline().record(12).unwrap().complete());
        prop_assert_eq!(omit_row_numbers(read_choices(&model, &write_csv(&rows)).unwrap()), [expected]);
    }
}
