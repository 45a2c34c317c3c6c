//! Beta beliefs and the bandit. Reference values are from SciPy 1.17.1 and NumPy.

use crate::common::{assert_all_close, assert_close, run_steps, seeded_config};
use freewheel::bandit::{Bandit, BanditInput, BanditSettings, Strategy};
use freewheel::inference::beta::Beta;
use freewheel::inference::probability_best::probability_best;
use freewheel::{Job, Run};
use proptest::prelude::*;
use proptest::strategy::Strategy as _;

fn create_beta([alpha, beta]: [f64; 2]) -> Beta {
    Beta { alpha, beta }
}

fn create_ab_test_settings(counts: &[[f64; 2]]) -> BanditSettings {
    BanditSettings { counts: counts.into(), ..Default::default() }
}

#[test]
fn beta_density_and_cdf_match_scipy() {
    for (counts, x, density, probability) in [
        ([1.0, 1.0], 0.0, 1.0, 0.0),
        ([1.0, 4.0], 0.0, 4.0, 0.0),
        ([4.0, 1.0], 1.0, 4.0, 1.0),
        ([2.0, 5.0], 0.0, 0.0, 0.0),
        ([2.0, 5.0], 0.26445, 2.322274884813606, 0.5000000387920698),
        ([0.5, 0.5], 0.9, 1.061032953945969, 0.7951672353008665),
        ([0.01, 0.01], 0.05, 0.10212069021970069, 0.48556616002624375),
        ([600.0, 400.0], 0.5, 4.448551751087747e-8, 1.0861975935900249e-10),
        ([1.0, 5000.0], 0.00013862, 2500.3444411450155, 0.5000004313202832),
        ([1e6, 1e6], 0.499307, 165.26354919935673, 0.02499201108966526),
    ] {
        assert_close(create_beta(counts).density(x), density, 1e-6 * density);
        assert_close(create_beta(counts).cdf(x), probability, 1e-6 * probability);
    }
    assert_eq!(create_beta([0.5, 0.5]).density(0.0), f64::INFINITY);
}

#[test]
fn quantiles_match_scipy() {
    for (counts, level, rate) in [
        ([0.5, 0.5], 1e-6, 2.46740110027031e-12),
        ([2.0, 5.0], 0.975, 0.6412345789976748),
        ([600.0, 400.0], 0.025, 0.5694689414077672),
        ([1.0, 5000.0], 0.999999, 0.0027592882584448093),
        ([1e6, 1e6], 0.975, 0.5006929516660505),
        ([0.01, 0.01], 0.025, 7.761744926531467e-131),
    ] {
        assert_close(create_beta(counts).quantile(level), rate, 1e-7 * rate);
    }
}

#[test]
fn curve_sampling_resolves_narrow_peaks() {
    for counts in [[1e9, 3e8], [1e6, 1e6], [2.0, 1e8], [30.0, 20.0]] {
        let (belief, curve) = (create_beta(counts), create_beta(counts).sample_curve([0.0, 1.0]));
        let peak = belief.density((counts[0] - 1.0) / (counts[0] + counts[1] - 2.0));
        assert!(curve.y.iter().any(|&density| density > 0.98 * peak) && curve.x.len() < 600);
    }
}

#[test]
fn probability_best_matches_quadrature() {
    let probabilities =
        probability_best(&[[3.0, 9.0], [111.0, 91.0], [475.0, 317.0]].map(create_beta));
    assert_all_close(&probabilities, &[0.00603026, 0.0982283, 0.89574144], 1e-4);
    assert_all_close(
        &probability_best(&[[1e6, 1e6], [1_001_000.0, 999_000.0]].map(create_beta)),
        &[0.15865516, 0.84134484],
        1e-4,
    );
}

/// For a uniform prior it is ln 2 − ∫ H(r) dr = ln 2 − 1/2. For a large total count ν it tends to 1
/// / 2ν.
#[test]
fn information_gain_is_the_mutual_information() {
    assert_close(create_beta([1.0, 1.0]).information_gain(), 2_f64.ln() - 0.5, 1e-12);
    assert_close(create_beta([6e4, 4e4]).information_gain(), 0.5e-5, 1e-9);
}

/// The reference mean regrets after 1,000 pulls are 17.8 for Thompson and 14.8 for the active
/// agent.
#[test]
fn regret_comparison_matches_reference_regrets() {
    let report = run_steps::<Bandit>(BanditSettings::default(), 0).state().race().complete();
    for (agent_regret, expected) in report.racers.iter().zip([17.8, 14.8]) {
        assert_close(
            agent_regret.mean[40],
            expected,
            3.5 * agent_regret.spread[40] / 300_f64.sqrt(),
        );
    }
    assert_close(report.racers[0].spread[40], 11.3, 2.5);
    let result = report.result.unwrap();
    let top_two = [result.winner, result.runner_up].map(|index| report.racers[index].agent);
    assert_eq!(top_two, [Strategy::Active, Strategy::Thompson]);
}

#[test]
fn ucb_pulls_each_arm_once_and_then_adds_the_ucb1_bonus() {
    let mut bandit =
        run_steps::<Bandit>(BanditSettings { agent: Strategy::Ucb, ..Default::default() }, 3);
    assert_eq!(bandit.observe().pulls, [1.0; 3]);
    bandit.step(50).unwrap();
    let before = bandit.observe();
    bandit.step(1).unwrap();
    let bonus: Vec<f64> =
        before.pulls.iter().map(|pulls| (2.0 * 53_f64.ln() / pulls).sqrt()).collect();
    assert_all_close(&bandit.observe().visit.unwrap().bonus, &bonus, 1e-12);
}

#[test]
fn pull_input_overrides_the_agent_for_one_step() {
    let mut bandit =
        run_steps::<Bandit>(BanditSettings { rates: vec![0.0, 1.0], ..Default::default() }, 200);
    let before = bandit.observe();
    bandit.act(BanditInput::Pull(0)).unwrap();
    bandit.step(2).unwrap();
    assert_eq!(bandit.observe().pulls, [before.pulls[0] + 1.0, before.pulls[1] + 1.0]);
    assert_close(bandit.observe().regret, before.regret + 1.0, 1e-12);
    assert_eq!(
        bandit.act(BanditInput::Pull(2)).unwrap_err().to_string(),
        "pull must be a whole number from 0 to 1; received 2"
    );
}

/// After one click the belief is Beta(2, 1), whose density is twice the rate.
#[test]
fn only_the_last_pulled_arm_has_a_previous_density() {
    let settings = BanditSettings { rates: vec![0.0, 1.0], ..Default::default() };
    let mut bandit = run_steps::<Bandit>(settings, 0);
    for button in [0, 1, 1] {
        bandit.act(BanditInput::Pull(button)).unwrap();
        bandit.step(1).unwrap();
    }
    let buttons = bandit.state().posteriors().buttons;
    assert!(buttons[0].before.is_none());
    let before = buttons[1].before.as_ref().unwrap();
    assert_all_close(&before.y, &before.x.iter().map(|rate| 2.0 * rate).collect::<Vec<_>>(), 1e-12);
}

#[test]
fn ab_test_counts_are_validated_and_unchanged_by_stepping() {
    let observation =
        run_steps::<Bandit>(create_ab_test_settings(&[[3.0, 10.0], [0.0, 0.0]]), 1000).observe();
    assert_eq!((observation.alpha, observation.beta), (vec![4.0, 1.0], vec![8.0, 1.0]));
    let error =
        Run::<Bandit>::new(create_ab_test_settings(&[[3.0, 10.0], [5.0, 4.0]])).err().unwrap();
    assert_eq!(
        error.to_string(),
        "counts has more clicks than views for button 2; received 5 clicks and 4 views"
    );
}

/// Beta(a, 1) has the CDF xᵃ. A series expansion would need about 10⁹ terms for the second case.
#[test]
fn quantiles_converge_for_extremely_skewed_counts() {
    assert_close(create_beta([1e9, 1.0]).quantile(0.025), 0.025_f64.powf(1e-9), 1e-13);
    assert_close(create_beta([1e9, 0.01]).quantile(0.025), 1.0, 1e-9);
}

/// By the normal approximation, the third arm's probability is Φ(−50 / √(2·975·(1 − 975/20000))) =
/// Φ(−1.161) = 0.123.
#[test]
fn ab_test_excludes_arms_without_views() {
    let create_run = |counts| run_steps::<Bandit>(create_ab_test_settings(counts), 0);
    let with_empty_arm = create_run(&[[1000.0, 20_000.0], [0.0, 0.0], [950.0, 20_000.0]]);
    let observation = with_empty_arm.observe();
    assert_all_close(&observation.probability_best, &[0.877, 0.0, 0.123], 1e-3);
    assert_eq!((observation.takes_part, observation.leader), (vec![true, false, true], Some(0)));
    let without_empty_arm = create_run(&[[1000.0, 20_000.0], [950.0, 20_000.0]]);
    assert_eq!(
        with_empty_arm.state().posteriors().span,
        without_empty_arm.state().posteriors().span
    );

    let single_arm = create_run(&[[5.0, 10.0], [0.0, 0.0]]).observe();
    assert_eq!((single_arm.probability_best, single_arm.leader), (vec![0.0; 2], None));
    assert_eq!(create_run(&[[0.0; 2]; 2]).state().posteriors().span, [0.0, 1.0]);
    // Both beliefs are symmetric about a half.
    let tied = create_run(&[[5.0, 10.0], [500.0, 1000.0]]).observe();
    assert_eq!((tied.probability_best[0], tied.leader), (tied.probability_best[1], None));
}

/// P(X > Y) for X ~ Beta(a, b) and Y ~ Beta(c, d) with integer `a`, as a finite sum from
/// integration by parts.
fn compute_probability_greater([a, b]: [f64; 2], [c, d]: [f64; 2]) -> f64 {
    let log_beta = |x: f64, y: f64| libm::lgamma(x) + libm::lgamma(y) - libm::lgamma(x + y);
    let term =
        |i: f64| (log_beta(c + i, b + d) - log_beta(1.0 + i, b) - log_beta(c, d)).exp() / (b + i);
    (0..a as u32).map(|i| term(i.into())).sum()
}

fn any_count() -> impl proptest::strategy::Strategy<Value = f64> {
    (-2.0..9.0).prop_map(|exponent| 10_f64.powf(exponent))
}

proptest! {
    #![proptest_config(seeded_config(200))]

    /// A rate exceeds a uniform one with probability equal to its mean. Beta(a, 1) has the CDF xᵃ,
    /// so among such arms the probability of being best is proportional to a.
    #[test]
    fn probability_best_matches_closed_forms(
        counts in [any_count(), any_count()],
        powers in [any_count(), any_count(), any_count(), any_count()],
    ) {
        assert_close(probability_best(&[create_beta(counts), create_beta([1.0, 1.0])])[0], create_beta(counts).mean(), 1e-4);
        let expected = powers.map(|power| power / powers.iter().sum::<f64>());
        assert_all_close(&probability_best(&powers.map(|power| create_beta([power, 1.0]))), &expected, 1e-4);
    }

    #[test]
    fn leader_and_regret_match_the_pull_history(
        segments in prop::collection::vec(([0.0..=1.0, 0.0..=1.0], prop::option::of(0..2_usize), 1..30), 1..5),
        agent in prop::sample::select(&[Strategy::Thompson, Strategy::Active, Strategy::Ucb, Strategy::Greedy, Strategy::Manual][..]),
        seed in 0..1000_u64,
    ) {
        let settings = BanditSettings { rates: vec![0.5; 2], visitors: 10, agent, seed, ..Default::default() };
        let mut bandit = run_steps::<Bandit>(settings, 0);
        let (mut beliefs, mut regret) = ([[1.0; 2]; 2], 0.0);
        for (rates, pull, steps) in segments {
            bandit.retune(|settings| settings.rates = rates.into()).unwrap();
            if let Some(button) = pull {
                bandit.act(BanditInput::Pull(button)).unwrap();
            }
            for observation in crate::common::collect_observations(&mut bandit, steps as u32) {
                let visit = observation.visit.unwrap();
                beliefs[visit.button][usize::from(!visit.clicked)] += 1.0;
                regret += f64::max(rates[0], rates[1]) - rates[visit.button];
                assert_close(observation.regret, regret, 1e-9);
                let probability = compute_probability_greater(beliefs[0], beliefs[1]);
                assert_close(observation.probability_best[0], probability, 2e-4);
                let is_consistent = match observation.leader {
                    Some(button) => (button == 0) == (probability > 0.5) && (probability - 0.5).abs() > 1e-9,
                    None => (probability - 0.5).abs() < 2e-4,
                };
                prop_assert!(is_consistent, "{:?} with {beliefs:?}", observation.leader);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(20))]

    /// Stops the job after an arbitrary number of batches, and recomputes each finished run
    /// independently.
    #[test]
    fn regret_margin_matches_independent_runs_of_the_finished_seeds(
        rates in prop::collection::vec(prop_oneof![Just(0.5), 0.0..1.0], 2..4),
        visitors in 1..100_u32,
        batch_count in 0..12_000,
    ) {
        let settings = BanditSettings { rates, visitors, ..Default::default() };
        let mut job = run_steps::<Bandit>(settings.clone(), 0).state().race();
        for _ in 0..batch_count {
            job.work();
        }
        let report = job.report();
        prop_assert_eq!(report.result.is_some(), report.seeds >= 30);
        let Some(result) = report.result else { return Ok(()) };

        let compute_regrets = |index: usize| -> Vec<f64> {
            let agent = report.racers[index].agent;
            let run = |seed| run_steps::<Bandit>(BanditSettings { agent, seed, ..settings.clone() }, visitors);
            (1..=report.seeds.into()).map(|seed| run(seed).observe().regret).collect()
        };
        prop_assert_eq!(&report.racers[result.winner].finals.0, &compute_regrets(result.winner));
        let count = f64::from(report.seeds);
        let mean = |values: &[f64]| values.iter().sum::<f64>() / count;
        let mut means: Vec<f64> = (0..4).map(|index| mean(&compute_regrets(index))).collect();
        let top_two = [means[result.winner], means[result.runner_up]];
        means.sort_by(f64::total_cmp);
        assert_all_close(&top_two, &means[..2], 1e-9);

        let differences = std::iter::zip(compute_regrets(result.runner_up), compute_regrets(result.winner)).map(|(a, b)| a - b);
        let squares: Vec<f64> = differences.map(|difference| (difference - result.margin).powi(2)).collect();
        let error = (mean(&squares) / (count - 1.0)).sqrt();
        assert_all_close(&[result.margin, result.standard_error], &[means[1] - means[0], error], 1e-9);
        prop_assert_eq!(result.within_noise, result.margin <= 2.0 * error);
    }
}
