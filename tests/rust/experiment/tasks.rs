//! What the notes of the example tasks say about them.

use super::*;
use crate::common::assert_close;

const FALSE_ALARM: &str = include_str!("../../../src/model/examples/false-alarm.json");

#[test]
fn the_hint_tasks_machines_pay_and_reverse_as_its_note_says() {
    let model = ModelText::from(HINT_TASK);
    let (mut play_counts, mut win_counts) = ([0.0; 2], [0.0; 2]);
    for seed in 0..100 {
        for (index, trial) in
            simulate(&model, 20, seed, "actionPrecision=0.25").trials.iter().enumerate()
        {
            let better_move = if index < 10 { LEFT } else { RIGHT };
            if let Some(row) = trial.moves.iter().position(|&action| action >= Some(LEFT)) {
                let is_better = usize::from(trial.moves[row] == Some(better_move));
                play_counts[is_better] += 1.0;
                win_counts[is_better] += f64::from(trial.outcomes[row + 1][1] == Some(2));
            }
        }
    }
    assert_close(win_counts[0] / play_counts[0], 0.2, 0.05);
    assert_close(win_counts[1] / play_counts[1], 0.8, 0.05);
}

#[test]
fn an_overconfident_shepherd_decides_after_one_sound_and_errs_more() {
    const TRIAL_COUNT: usize = 1000;
    let [mistaken, calibrated] = ["", "assumedAccuracy=0.7"].map(|parameters| {
        let trials = simulate(&FALSE_ALARM.into(), TRIAL_COUNT, 1, parameters).trials;
        let rows = trials.iter().flat_map(|trial| &trial.outcomes);
        let sound_count = rows.clone().filter(|row| row[0] > Some(0)).count();
        let error_count = rows.filter(|row| row[1] > Some(1)).count();
        [sound_count, error_count].map(|count| count as f64 / TRIAL_COUNT as f64)
    });
    // One sound misleads 30% of the time, and the majority of five 16.3%.
    assert!(mistaken[0] < 1.2 && calibrated[0] > 2.5, "{mistaken:?} {calibrated:?}");
    assert_close(mistaken[1], 0.3, 0.04);
    assert_close(calibrated[1], 0.163, 0.045);
}
