//! Likelihoods, fits and recovery, against the lamp task's closed form.

use super::*;
use crate::common::{assert_all_close, assert_close};
use freewheel::experiment::*;

/// ln σ(x), without overflow.
fn log_sigmoid(x: f64) -> f64 {
    x.min(0.0) - (-x.abs()).exp().ln_1p()
}

fn get_lamp_log_likelihood(log_odds: f64, lit_count: usize, cut_count: usize) -> f64 {
    lit_count as f64 * log_sigmoid(log_odds) + cut_count as f64 * log_sigmoid(-log_odds)
}

fn create_lamp_log(lit_count: usize, cut_count: usize) -> TrialLog {
    parse_log(&create_lamp_trials([vec![1; lit_count], vec![0; cut_count]].concat()))
}

fn fit(model: &ModelText, log: &TrialLog, grid: Value) -> Result<Fit> {
    let options = FitOptions { history: true, ..FitOptions::default() };
    fit_parameters(model, log, &Grid::from_json(&grid.to_string())?, &options)?.try_complete()
}

#[test]
fn log_likelihood_is_exact_even_where_a_probability_underflows() {
    let log = create_lamp_log(3, 2);
    for (alpha, liking) in [(1.0, 0.7), (32.0, -2.0), (32.0, 900.0)] {
        let (model, parameters) =
            (create_lamp_task(json!({ "alpha": alpha })), [("liking", liking)]);
        let actual =
            compute_log_likelihood(&model, &log, &parameters.into_iter().collect()).unwrap();
        assert_close(actual, get_lamp_log_likelihood(alpha * liking, 3, 2), 1e-8);
    }
}

#[test]
fn a_flat_log_is_divided_by_the_trial_length() {
    let log = parse_log(&json!({ "outcomes": [[0], [0], [0]], "actions": [[1], [1], [0]] }));
    let actual = compute_log_likelihood(&create_lamp_task(json!({})), &log, &Default::default());
    assert_close(actual.unwrap(), get_lamp_log_likelihood(1.0, 2, 1), 1e-12);
}

#[test]
fn an_impossible_log_is_rejected_by_path() {
    let log = create_lamp_log(2, 1);
    for (overrides, expected) in [
        (json!({ "E": [0, 1] }), "trials[2].actions[0] is “cut”, which has probability 0"),
        (
            json!({ "policies": [[[0]]] }),
            "trials[0].actions[0] is “light”, which has probability 0",
        ),
        (json!({ "D": [[0, 1]] }), "trials[0].outcomes[0][0] is impossible"),
        (json!({ "trialLength": 2 }), "trials[0].actions must have trialLength rows: 2, not 1"),
        (json!({ "action_selection": "deterministic" }), "action_selection is deterministic"),
    ] {
        let model = create_lamp_task(overrides);
        assert_error_starts_with(
            compute_log_likelihood(&model, &log, &Default::default()),
            expected,
        );
        assert_error_starts_with(fit(&model, &log, json!({ "liking": [0, 1] })), expected);
    }
}

#[test]
fn a_point_at_which_the_log_is_impossible_has_no_posterior_probability() {
    let model = create_lamp_task(json!({ "E": ["unused", 1] }));
    let fit = fit(&model, &create_lamp_log(1, 1), json!({ "unused": [0, 1] })).unwrap();
    assert_eq!(fit.log_likelihood[0], f64::NEG_INFINITY);
    assert_eq!(fit.posterior.0, [0.0, 1.0]);
    // Before the second choice it was the likelier point.
    let lit_probability = log_sigmoid(1.0).exp();
    assert_close(fit.history[1].posterior[0], 1.0 / (1.0 + lit_probability), 1e-12);
}

#[test]
fn posterior_and_summaries_follow_bayes_rule() {
    let (likings, gains) = ([2.0, -1.0, 0.5, 1.0, 0.0], [0.5, 1.0, 2.0]);
    let grid = Grid(vec![
        ("liking".into(), GridAxis::Values(likings.into())),
        ("gain".into(), GridAxis::Range { min: Some(0.5), max: Some(2.0), count: Some(3) }),
    ]);
    let options = FitOptions { history: true, ..FitOptions::default() };
    let job =
        fit_parameters(&create_lamp_task(json!({})), &create_lamp_log(14, 6), &grid, &options);
    let fit = job.unwrap().try_complete().unwrap();
    let get_posterior = |lit_count, cut_count| {
        let log_odds = likings.iter().flat_map(|liking| gains.map(|gain| gain * liking));
        let weights = log_odds.map(|x| get_lamp_log_likelihood(x, lit_count, cut_count).exp());
        weights.clone().map(|weight| weight / weights.clone().sum::<f64>()).collect::<Vec<_>>()
    };
    let posterior = get_posterior(14, 6);
    assert_all_close(&fit.posterior, &posterior, 1e-12);
    assert_all_close(&fit.maps[0].posterior, &posterior, 1e-12);
    assert_eq!(fit.history.len(), 21);
    for (choice_count, lit_count) in [(0, 0), (9, 9), (16, 14)] {
        let expected = get_posterior(lit_count, choice_count - lit_count);
        assert_all_close(&fit.history[choice_count].posterior, &expected, 1e-12);
    }
    let marginal: Vec<f64> = posterior.chunks(3).map(|row| row.iter().sum()).collect();
    let estimate = &fit.parameters[0];
    assert_all_close(&estimate.marginal, &marginal, 1e-12);
    assert_close(estimate.mean, marginal.iter().zip(likings).map(|(p, x)| p * x).sum(), 1e-12);
    // In ascending order of liking, the marginal is 0.00, 0.10, 0.40, 0.33 and 0.18.
    assert_eq!(estimate.interval, [0.0, 2.0]);
    assert_close(fit.best_log_likelihood, get_lamp_log_likelihood(1.0, 14, 6), 1e-12);
    assert_close(fit.chance_log_likelihood, 20.0 * 0.5_f64.ln(), 1e-12);
    assert_eq!((fit.choice_count, fit.progress), (20, 1.0));
}

#[test]
fn verdicts_say_what_the_data_can_tell() {
    let model = create_lamp_task(json!({}));
    for (counts, grid, expected) in [
        ([20, 10], json!(["liking"]), FitVerdict::Estimated),
        ([30, 0], json!(["liking"]), FitVerdict::AtMax),
        ([0, 30], json!({ "liking": [3, 2, 1, 0, -1, -2] }), FitVerdict::AtMin),
        ([20, 10], json!({ "unused": { "min": 0, "max": 1 } }), FitVerdict::Uninformed),
        ([20, 10], json!({ "liking": [1] }), FitVerdict::Fixed),
    ] {
        let fit = fit(&model, &create_lamp_log(counts[0], counts[1]), grid).unwrap();
        assert_eq!(fit.parameters[0].verdict, expected);
    }
    // The choices depend only on the product of the two.
    let grid = json!({ "gain": { "min": 0.5, "max": 2, "count": 9 }, "liking": { "min": 0.5, "max": 2, "count": 9 } });
    assert_eq!(fit(&model, &create_lamp_log(146, 54), grid).unwrap().trade_off, Some([0, 1]));
}

#[test]
fn an_invalid_grid_is_rejected_before_any_work() {
    let (model, log) = (create_lamp_task(json!({})), create_lamp_log(1, 1));
    for (grid, expected) in [
        (json!({}), "grid must have 1 to 3 parameters, not 0"),
        (json!(["likeing"]), "grid names \"likeing\", which is not a parameter"),
        (json!(["gain", "gain"]), "grid must name \"gain\" only once"),
        (json!(["unused"]), "grid.unused needs values"),
        (json!({ "gain": [] }), "grid.gain must have at least one value"),
        (json!({ "gain": [1, 2, 1] }), "grid.gain must have each value once"),
        (json!({ "gain": [1, "NaN"] }), "grid.gain must be a list of finite numbers"),
        (json!({ "gain": { "count": 2.5 } }), "grid.gain.count must be a whole number"),
        (json!({ "gain": [1, -1] }), "grid cannot have gain=-1, because then precision must be"),
        (
            json!({ "gain": { "count": 4e9 }, "liking": { "count": 4e9 } }),
            "grid must have at most 1000000 points",
        ),
    ] {
        let grid = Grid::from_json(&grid.to_string());
        let job = grid.and_then(|grid| fit_parameters(&model, &log, &grid, &FitOptions::default()));
        assert_error_starts_with(job, expected);
    }
}

/// True values are drawn from the prior, so the intervals cover them at least 90% of the time.
#[test]
fn recovery_is_calibrated_and_improves_with_trials() {
    let grid = Grid::from_json(r#"{"liking": {"count": 25}}"#).unwrap();
    let recover = |trial_count, history| {
        let options =
            RecoveryOptions { subject_count: 60, trials: TrialOptions::new(trial_count), history };
        recover_parameters(&create_lamp_task(json!({})), &grid, &options)
            .unwrap()
            .try_complete()
            .unwrap()
    };
    let (short, long) = (recover(5, false), recover(40, true));
    let [early, late] = [&short, &long].map(|recovery| &recovery.parameters[0]);
    assert!(early.coverage > 0.82 && late.coverage > 0.82, "{early:?} {late:?}");
    assert!(late.correlation > early.correlation && late.correlation > Some(0.9));
    assert!(late.mean_interval_width < 0.6 * early.mean_interval_width);
    assert_eq!(long.history[5].parameters, short.parameters);
    assert_eq!(long.history[0].parameters[0].correlation, None);
}
