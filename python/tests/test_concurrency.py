"""Threads, processes and Ctrl+C. Each long call here would take minutes if it were not interrupted."""

import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import joblib
import pytest
from numpy.testing import assert_equal

import freewheel
from freewheel import _progress

HINT_TASK = freewheel.load_example_model("hint-task")
LARGE_GRID = {name: {"count": 100} for name in ("win", "actionPrecision", "learningRate")}


def simulate_subjects(seeds):
    return freewheel.simulate_trials(HINT_TASK, trial_count=32, seed=seeds)


def interrupt(call):
    """Sends SIGINT from another thread, which can run only if `call` releases the GIL."""
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        call()
    timer.join()


def create_slow_world():
    return freewheel.DiscreteWorld(freewheel.load_example_model("chain-of-cues"), depth=6)


@pytest.mark.parametrize(
    "call",
    [
        lambda: create_slow_world().history(to=1_000_000),
        lambda: create_slow_world().ensemble(1000, 1000).complete(),
        lambda: freewheel.simulate_trials(create_slow_world().export_model(), trial_count=1000, seed=range(100)),
        lambda: freewheel.fit_parameters(HINT_TASK, simulate_subjects(range(8)), LARGE_GRID, progress=False),
    ],
)
def test_a_long_call_stops_on_ctrl_c(call):
    interrupt(call)


def test_an_interrupted_run_stays_at_the_step_that_it_reached():
    world, expected = create_slow_world(), create_slow_world()
    interrupt(lambda: world.step(1_000_000))
    step = world.observe().step
    world.step()
    expected.step(step + 1)
    assert 0 < step < 1_000_000
    assert_equal(world.observe(), expected.observe())


def test_a_signal_handler_cannot_deadlock_its_run():
    world = create_slow_world()
    previous_handler = signal.signal(signal.SIGINT, lambda *_: world.observe())
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(RuntimeError, match="signal handler"):
            world.step(1_000_000)
    finally:
        signal.signal(signal.SIGINT, previous_handler)


def test_threads_take_turns_on_one_run():
    shared, expected = freewheel.Lane(), freewheel.Lane()
    with ThreadPoolExecutor(4) as executor:
        list(executor.map(shared.step, [100] * 40))
    expected.step(4000)
    assert_equal(shared.observe(), expected.observe())


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_use_all_cores_again():
    expected = simulate_subjects([1, 2])
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(simulate_subjects, [[1, 2]]).get(timeout=60) == expected


def test_joblib_sends_models_and_logs_and_returns_fits():
    logs, grid = simulate_subjects([1, 2]), {"win": [2, 4]}
    fits = joblib.Parallel(2)(joblib.delayed(freewheel.fit_parameters)(HINT_TASK, log, grid) for log in logs)
    assert_equal(fits, freewheel.fit_parameters(HINT_TASK, logs, grid))


def test_progress_rises_and_its_exception_cancels_the_fit():
    fractions = []

    def record_progress(fraction):
        fractions.append(fraction)
        if fraction > 0:
            raise StopIteration

    grid = {"win": {"count": 200}, "learningRate": {"count": 200}}
    with pytest.raises(StopIteration):
        freewheel.fit_parameters(HINT_TASK, simulate_subjects(range(100)), grid, progress=record_progress)
    assert 0 < fractions[-1] < 1


def test_only_a_long_fit_prints_its_progress(capsys, monkeypatch):
    for delay_seconds, expected in ((3600, ""), (0, "\rFitting 2 subjects: 100%\n")):
        monkeypatch.setattr(_progress, "_DELAY_SECONDS", delay_seconds)
        freewheel.fit_parameters(HINT_TASK, simulate_subjects([1, 2]), {"win": [2, 4]})
        output = capsys.readouterr().err
        assert output.endswith(expected) and bool(output) == bool(expected)
