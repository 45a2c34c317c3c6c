"""Simulated subjects, likelihoods and fits."""

import json
import pickle

import jax.random as jr
import numpy as np
import pandas as pd
import pytest
from models import SWITCH, create_maze_agent
from numpy.testing import assert_allclose, assert_equal
from pymdp.envs import TMaze, rollout
from scipy.special import log_expit, softmax

import freewheel

HINT_TASK = freewheel.load_example_model("hint-task")
GRID = {"win": np.linspace(1, 8, 5), "actionPrecision": [1, 4, 16]}
#: It switches a lamp on with probability σ(liking), so its likelihood has a closed form.
LAMP = {
    "A": np.eye(2),
    "B": SWITCH,
    "C": [0, "liking"],
    "precision": 1,
    "trial_length": 1,
    "parameters": {"liking": {"value": 1, "min": -3, "max": 3}},
}


def test_the_likelihood_and_the_posterior_have_their_closed_form():
    log = freewheel.simulate_trials(LAMP, trial_count=50, seed=2)
    on_count = sum(trial.actions[0, 0] for trial in log.trials)
    values = np.linspace(-3, 3, 13)
    expected = on_count * log_expit(values) + (50 - on_count) * log_expit(-values)
    assert_allclose([freewheel.compute_log_likelihood(LAMP, log, {"liking": value}) for value in values], expected)
    fit = freewheel.fit_parameters(LAMP, log, {"liking": values})
    assert_allclose(fit.log_likelihood, expected)
    assert_allclose(fit.posterior, softmax(expected))
    assert fit.parameters[0].mean == pytest.approx(softmax(expected) @ values)


def test_expressions_may_be_in_lists_or_arrays():
    expected = freewheel.Model(LAMP).to_dict()
    for preferences in (
        [[0, "liking"]],
        np.array([0, "liking"], dtype=object),
        [np.array([0, "liking"], dtype=object)],
    ):
        assert freewheel.Model(LAMP | {"C": preferences}).to_dict() == expected


def test_a_fit_has_an_axis_for_each_name():
    log = freewheel.simulate_trials(HINT_TASK, trial_count=8)
    fit = freewheel.fit_parameters(HINT_TASK, log, GRID, parameters={"learningRate": 1}, history=True)
    assert fit.posterior.shape == fit.maps[0].posterior.shape == fit.history[1].posterior.shape == (5, 3)
    point = {"win": GRID["win"][3], "actionPrecision": 1, "learningRate": 1}
    assert fit.log_likelihood[3, 0] == freewheel.compute_log_likelihood(HINT_TASK, log, point)
    assert_allclose(fit.parameters[1].marginal, fit.posterior.sum(axis=0))


def test_lists_of_seeds_and_logs_give_lists_in_order():
    logs = freewheel.simulate_trials(HINT_TASK, trial_count=8, seed=np.array([5, 3, 9]))
    assert logs == [freewheel.simulate_trials(HINT_TASK, trial_count=8, seed=seed) for seed in (5, 3, 9)]
    assert logs[0] != logs[1]
    assert_equal(
        freewheel.fit_parameters(HINT_TASK, logs, GRID),
        [freewheel.fit_parameters(HINT_TASK, log, GRID) for log in logs],
    )
    assert freewheel.simulate_trials(HINT_TASK, trial_count=8, seed=[]) == []
    assert freewheel.fit_parameters(HINT_TASK, [], GRID) == []


def test_a_simulated_log_is_the_run_of_its_figure():
    log = freewheel.simulate_trials(HINT_TASK, trial_count=6, seed=4, parameters={"win": 3})
    attributes = log.show().attributes
    assert freewheel.show(log).attributes == attributes
    world = freewheel.DiscreteWorld(
        attributes["model"], seed=int(attributes["seed"]), parameters=attributes["parameters"]
    )
    trials = world.choices(int(attributes["steps"])).complete().trials
    assert_equal([trial.outcomes for trial in trials], [trial.outcomes.tolist() for trial in log.trials])


def test_every_form_of_a_log_has_the_same_likelihood(tmp_path):
    log = freewheel.simulate_trials(HINT_TASK, trial_count=8)
    frame, path = pd.DataFrame(log.to_columns()), tmp_path / "choices.csv"
    assert (len(frame), frame.trial.dtype, frame.trial.max()) == (8 * 3, np.int64, 8)
    frame.to_csv(path, index=False, sep=";", encoding="utf-8-sig")
    plain = {
        "trials": [{"outcomes": trial.outcomes.tolist(), "actions": trial.actions.tolist()} for trial in log.trials]
    }
    forms = [plain, json.dumps(plain), dict(log), frame, log.to_columns(), path, frame.convert_dtypes()]
    expected = freewheel.compute_log_likelihood(HINT_TASK, log)
    for form in (*forms, pickle.loads(pickle.dumps(log))):
        assert freewheel.compute_log_likelihood(HINT_TASK, form) == expected


def test_a_table_of_subjects_gives_a_log_for_each():
    logs = freewheel.simulate_trials(HINT_TASK, trial_count=4, seed=range(2))
    frame = pd.concat(pd.DataFrame(log.to_columns()).assign(subject=name) for name, log in zip("ab", logs, strict=True))
    subjects = freewheel.read_choices(HINT_TASK, frame)
    assert ([subject.name for subject in subjects], subjects) == (["a", "b"], logs)
    assert_equal(subjects[1].to_columns()["utility"], logs[1].to_columns()["utility"])
    assert pickle.loads(pickle.dumps(subjects)) == subjects
    with pytest.raises(ValueError, match="log has 2 subjects"):
        freewheel.fit_parameters(HINT_TASK, frame, GRID)
    frame.iloc[3, frame.columns.get_loc("move")] = "fly"
    with pytest.raises(ValueError, match=r"row 5.*fly"):
        freewheel.read_choices(HINT_TASK, frame)


def test_a_pymdp_rollout_has_the_likelihood_of_its_own_probabilities():
    env = TMaze()
    agent = create_maze_agent(env, action_selection="stochastic")
    run = rollout(agent, env, 4, jr.PRNGKey(0))
    expected = np.log(run[1]["qpi"][0, np.arange(5), run[1]["action"][0, :, 0]]).sum()
    assert freewheel.compute_log_likelihood(agent, run) == pytest.approx(expected, abs=1e-4)
    log = freewheel.simulate_trials(agent, env=TMaze(reward_condition=1), trial_count=2, trial_length=3)
    assert [trial.states[:, 1].tolist() for trial in log.trials] == [[1] * 4] * 2


def test_logs_and_fits_are_pickled_with_their_data():
    log = freewheel.simulate_trials(HINT_TASK, trial_count=4)
    fit = freewheel.fit_parameters(HINT_TASK, log, GRID)
    copied_log, copied_fit = pickle.loads(pickle.dumps([log, fit]))
    assert_equal([copied_log.trials, copied_log.to_columns(), copied_fit], [log.trials, log.to_columns(), fit])
    assert copied_fit.show().attributes == fit.show().attributes
    assert pickle.loads(pickle.dumps(copied_log)).show().attributes == log.show().attributes


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda log: freewheel.simulate_trials(HINT_TASK, trial_count=0), "trial_count"),
        (lambda log: freewheel.simulate_trials(HINT_TASK, trial_count=1, seed=[1, -1]), "seed"),
        (lambda log: freewheel.simulate_trials(HINT_TASK, trial_count=1, seed=range(10**12)), "seed"),
        (lambda log: freewheel.simulate_trials({"A": np.eye(2), "B": SWITCH}, trial_count=1), "trial_length"),
        (lambda log: freewheel.compute_log_likelihood(HINT_TASK, log, {"wim": 3}), "parameters"),
        (
            lambda log: freewheel.compute_log_likelihood(HINT_TASK, log, {"hintAccuracy": np.nan}),
            "parameters.hintAccuracy",
        ),
        (
            lambda log: freewheel.compute_log_likelihood(HINT_TASK, log, action_selection="deterministic"),
            "action_selection",
        ),
        (lambda log: freewheel.fit_parameters(HINT_TASK, log, {"win": [1, np.inf]}), "grid.win[1]"),
        (lambda log: freewheel.fit_parameters(HINT_TASK, log, dict.fromkeys(GRID, range(2000))), "grid"),
        (lambda log: freewheel.fit_parameters(HINT_TASK, log, None), "grid"),
    ],
)
def test_a_bad_argument_names_its_field(call, field):
    with pytest.raises(ValueError) as raised:
        call(freewheel.simulate_trials(HINT_TASK, trial_count=2))
    assert raised.value.field == field


def test_an_error_names_the_log_of_a_list():
    log = freewheel.simulate_trials(HINT_TASK, trial_count=2)
    forbidden = {"trials": [log.trials[0], log.trials[1] | {"actions": [[0, 1], [0, 1]]}]}
    with pytest.raises(ValueError, match=r"^trials\[1\]\.actions\[1\] .*\(for log\[1\]\)$"):
        freewheel.fit_parameters(HINT_TASK, [log, forbidden], GRID)
