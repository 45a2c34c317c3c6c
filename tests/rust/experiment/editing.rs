//! Editing entries of a model, and exporting the result.

use super::*;
use crate::common::assert_all_close;
use freewheel::model::{ArrayName, CellAddress};

fn edit(
    run: &mut Run<DiscreteWorld>,
    array: ArrayName,
    index: usize,
    indices: &[usize],
    value: f64,
) -> Result {
    let edits =
        run.state().edit_cell(CellAddress { array, index, indices: indices.into() }, value)?;
    run.configure(|settings| settings.edits = edits)
}

fn parse_export(run: &Run<DiscreteWorld>) -> Value {
    serde_json::from_str(&run.state().export_model()).unwrap()
}

#[test]
fn an_edit_rescales_its_column_and_a_drag_loses_no_proportions() {
    let mut run = create_run(&create_lamp_task(
        json!({ "A": [[[0.5, 1], [0.125, 0], [0.375, 0]]], "C": null, "labels": null }),
    ));
    for value in [0.75, 1.0, 0.0] {
        edit(&mut run, ArrayName::A, 0, &[0, 0], value).unwrap();
    }
    edit(&mut run, ArrayName::A, 0, &[0, 1], 0.5).unwrap();
    edit(&mut run, ArrayName::C, 0, &[0, 2], -3.0).unwrap();
    assert_eq!(run.settings().edits, "A[0][0][0]=0 A[0][0][1]=0.5 C[0][0][2]=-3");
    let exported = parse_export(&run);
    assert_eq!(exported["A"], json!([[[0.0, 0.5], [0.25, 0.25], [0.75, 0.25]]]));
    assert_eq!(exported["C"], json!([[0.0, 0.0, -3.0]]));
}

#[test]
fn an_edit_keeps_the_total_of_counts_and_the_other_expressions() {
    let mut run = create_run(&HINT_TASK.into());
    let late_win = CellAddress { array: ArrayName::C, index: 1, indices: vec![1, 2] };
    assert_eq!(run.state().get_cell_expression(&late_win).unwrap(), "win / 2");
    edit(&mut run, ArrayName::C, 1, &[1, 2], 3.0).unwrap();
    edit(&mut run, ArrayName::D, 0, &[0], 0.75).unwrap();
    run.configure(|settings| {
        settings.parameters = "win=9".into();
        settings.preferences = vec![1.0, 1.0, -2.0];
    })
    .unwrap();
    assert_eq!(run.state().get_cell_expression(&late_win), None);
    let exported = parse_export(&run);
    assert_eq!(exported["C"][1], json!([[0, -2.0, "win"], [0, -2.0, 3.0]]));
    assert_eq!(exported["pD"], json!([[0.375, 0.125], null]));
    assert_eq!(exported["parameters"]["win"]["max"], 9.0);
    assert_eq!(create_run(&exported.to_string().into()).observe(), run.observe());
}

#[test]
fn invalid_edits_are_rejected() {
    let mut run = create_run(&HINT_TASK.into());
    for (text, expected) in [
        ("A[0][1][0][1]=1.5", "edits cannot have A[0][1][0][1]=1.5: a probability"),
        ("A[0][9][0][1]=1", "edits cannot have A[0][9][0][1]=1: A[0] has shape [3, 2, 4]"),
        ("B[7][0]=1", "edits cannot have B[7][0]=1: B has no array 7"),
        ("D[0]=1", "edits cannot have D[0]=1: D[0] has shape [2]"),
        ("C[1][0][0]=NaN", "edits cannot have C[1][0][0]=NaN: a preference"),
        ("E[0]=1", "edits must be entries of A, B, C or D"),
    ] {
        assert_error_starts_with(run.configure(|settings| settings.edits = text.into()), expected);
    }
}

#[test]
fn a_learned_model_starts_from_the_current_counts() {
    let mut run = create_run(&HINT_TASK.into());
    run.step(8).unwrap();
    let reopened = create_run(&run.state().export_learned_model().into());
    assert_eq!(reopened.state().agent().counts(), run.state().agent().counts());
    assert_all_close(
        &reopened.observe().move_probabilities,
        &run.observe().move_probabilities,
        1e-12,
    );
    assert!(reopened.observe().priors[0][0] > 0.6);
}

#[test]
fn an_exported_rival_keeps_the_world_that_it_met() {
    let run = create_run(&HINT_TASK.into());
    let rival = run.timeline().create_rival(&"hintAccuracy=0.7 win=2".parse().unwrap()).unwrap();
    let reopened = simulate(&rival.state().export_model().into(), 20, 1, "");
    assert_eq!(reopened, rival.record(40).unwrap().complete());
}
