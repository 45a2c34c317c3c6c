"""What every simulation has, and the members of particular ones."""

import copy
import inspect
import json
import pickle
import re
import runpy
import typing
from importlib import resources
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_equal

import freewheel

ROOT_DIRECTORY = Path(__file__).parents[2]
SIMULATIONS = freewheel.Simulation.__subclasses__()
HOSTILE_VALUES = [None, True, -1, 2.5, 10**400, np.nan, np.inf, "", "x", b"x", [], [[]], [np.nan], {}, {1}, object()]
for_each_simulation = pytest.mark.parametrize("simulation", SIMULATIONS, ids=lambda simulation: simulation.__name__)


def create_run(simulation, step_count=5, **settings):
    run = simulation(**settings)
    run.step(step_count)
    return run


@pytest.fixture(scope="module")
def declared_types():
    """The generated stubs, evaluated as a module."""
    source = resources.files("freewheel._generated").joinpath("declarations.pyi").read_text(encoding="utf-8")
    namespace = {"_Run": object, "Record": freewheel.Record}
    exec("from __future__ import annotations\n" + re.sub(r"(?m)^from \..*$", "", source), namespace)
    return namespace


def assert_has_type(value, expected, namespace, path):
    origin, arguments = typing.get_origin(expected), typing.get_args(expected)
    if type(None) in arguments:
        if value is not None:
            assert_has_type(value, arguments[0], namespace, path)
    elif origin in (list, tuple):
        assert type(value) is origin, path
        for item in value:
            assert_has_type(item, arguments[0], namespace, f"{path}[]")
    elif origin is not None:
        assert type(value) is np.ndarray, path
        assert value.dtype.name in str(expected), path
    elif expected is not typing.Any and issubclass(expected, freewheel.Record):
        hints = typing.get_type_hints(expected, namespace)
        assert value.keys() - {"from"} == hints.keys(), path
        for name, hint in hints.items():
            assert_has_type(value[name], hint, namespace, f"{path}.{name}")
    else:
        assert expected is typing.Any or type(value) is expected, path


@for_each_simulation
def test_an_observation_has_its_declared_types(simulation, declared_types):
    for step_count in (0, 5):
        observation = create_run(simulation, step_count).observe()
        assert_has_type(observation, declared_types[f"{simulation.__name__}Step"], declared_types, "observation")


def test_reports_have_their_declared_types(declared_types):
    car = create_run(freewheel.MountainCar, 40, fog=True)
    world = create_run(freewheel.DiscreteWorld, model=freewheel.load_example_model("hint-task"))
    reports = {
        "MountainCarStep": car.observe(),
        "OutcomeReport": car.verdict().complete(),
        "OptimizerTrace": freewheel.MountainCar().deliberation(),
        "Posteriors": create_run(freewheel.Bandit).posteriors(),
        "PolicyReport": create_run(freewheel.GridWorld).routes(),
        "Densities": freewheel.Perception().densities(),
        "ModelMetadata": world.outline(),
        "RunRecord": world.record(4).complete(),
        "Ensemble": world.ensemble(4, 3).complete(),
        "Slice": world.slice(array="A", index=1, at=[None, 2]),
    }
    for name, report in reports.items():
        assert_has_type(report, declared_types[name], declared_types, name)


def test_every_javascript_member_exists_in_snake_case():
    classes = {}
    for path in (ROOT_DIRECTORY / "www/engine").glob("*.ts"):
        classes |= dict(re.findall(r"(?ms)^export class (\w+)(.*?)^}", path.read_text(encoding="utf-8")))
    for cls in (*SIMULATIONS, freewheel.CarAgent, freewheel.DiscreteAgent, freewheel.Job):
        source = classes[cls.__name__] + (classes["Simulation"] if cls in SIMULATIONS else "")
        names = set(re.findall(r"(?m)^  (?:static |get |override |readonly )?(\w+)[(<: ]", source))
        names -= {"constructor", "free", "protected", "readonly"}
        assert names
        assert {re.sub(r"[A-Z]", lambda match: f"_{match[0].lower()}", name) for name in names} - set(dir(cls)) == set()


@for_each_simulation
def test_a_history_is_a_data_frame(simulation):
    run = create_run(simulation, 3)
    frame = pd.DataFrame(run.history())
    assert frame.columns.tolist() == ["step", *simulation.declaration.columns]
    assert frame.step.tolist() == list(range(run.observe().step + 1))


def test_a_history_has_the_observed_values():
    car = create_run(freewheel.MountainCar, 20)
    assert car.history().position[-1] == car.observe(["position"]).position
    assert car.history(from_=1, to=30, every=10).step.tolist() == [1, 11, 21, 30]
    assert list(car.observe(["parked_at", "finished"])) == ["step", "parked_at", "finished"]
    assert isinstance(create_run(freewheel.GridWorld).observe().values, np.ndarray)


@for_each_simulation
def test_a_copy_continues_as_the_original(simulation):
    run = create_run(simulation, 3, seed=7)
    for name, field in simulation.declaration.settings.items():
        if field["live"] and field["kind"] == "flag":
            run.act({name: not field["default"]})
    saved_run = json.loads(json.dumps(run.save()))
    restored = simulation(saved_run["settings"])
    restored.restore(saved_run)
    copies = [pickle.loads(pickle.dumps(run)), copy.deepcopy(run), restored]
    for item in (run, *copies):
        item.step(4)
    for item in copies:
        assert_equal(item.observe(), run.observe())


def test_a_job_is_pickled_with_its_progress():
    bandit = freewheel.Bandit(rates=[0.1, 0.9])
    job = bandit.race()
    bandit.configure(rates=[0.5, 0.5])
    for _ in range(3):
        assert not job.work(0)
    assert_equal(pickle.loads(pickle.dumps(job)).report(), job.report())


def test_a_car_agent_is_pickled_with_what_it_has_learned():
    def drive(agent, step_count):
        position, velocity, forces = 0.0, 0.0, []
        agent.reset()
        for _ in range(step_count):
            forces.append(agent.drive(position, velocity))
            velocity += forces[-1] - 0.05 * np.sin(3 * position) - 0.1 * velocity
            position += velocity
        return forces

    agent = freewheel.CarAgent(fog=True, goal=1, speed_limit=None)
    first_forces = drive(agent, 30)
    assert drive(pickle.loads(pickle.dumps(agent)), 30) == drive(agent, 30) != first_forces


def test_the_gymnasium_example_reaches_the_goal(capsys):
    runpy.run_path(str(ROOT_DIRECTORY / "examples/gymnasium/drive.py"), run_name="__main__")
    # Gymnasium counts a return of 90 as solved.
    assert [float(line.split()[-1]) > 90 for line in capsys.readouterr().out.splitlines()][1:] == [True, True]


def test_array_types_are_interchangeable():
    expected = create_run(freewheel.Bandit, 50, rates=[0.25, 0.5], seed=3).observe()
    for rates in ((0.25, 0.5), np.float32([0.25, 0.5]), pd.Series([0.25, 0.5]), np.array([[0.25, 0], [0.5, 0]])[:, 0]):
        assert_equal(create_run(freewheel.Bandit, np.int8(50), rates=rates, seed=np.array(3.0)).observe(), expected)
    assert freewheel.MountainCar({"engineLimit": 0.03}, hurry=np.False_).settings.engine_limit == 0.03


def test_a_map_may_be_rows_or_a_gymnasium_call():
    for rows in (["SF", "HG"], np.asarray(["SF", "HG"], dtype="c"), [["S", "F"], ["H", "G"]]):
        assert freewheel.GridWorld(map=rows).routes().map == "S./HG"
    settings = freewheel.GridWorld(map='gym.make("FrozenLake-v1")', goal_reward=5).settings
    assert (settings.slip, settings.goal_reward) == (pytest.approx(2 / 3), 5)


@pytest.mark.parametrize(
    ("call", "field", "message"),
    [
        (lambda car: car.configure(engine_limit=3), "engine_limit", "from 0.002 to 0.2; received 3"),
        (lambda car: car.configure(horizon=2.5), "horizon", "a whole number from 2 to 200; received 2.5"),
        (lambda car: car.configure(hurry=1), "hurry", "true or false; received 1"),
        (lambda car: car.act(hill=[0, np.nan, 0]), "hill", "item 2 is NaN"),
        (lambda car: car.act(hill=range(10**12)), "hill", "a list of length 1000000000000"),
        (lambda car: car.step(-1), "count", "received -1"),
        (lambda car: car.observe("position"), "fields", 'among step, finished, position, .*received "position"'),
        (lambda car: car.restore({"inputs": [[2, "goal", 9]], "step": 3}), "goal", "received 9"),
        (lambda car: car.history(every=0), "every", "received 0"),
    ],
)
def test_a_bad_value_names_its_field_and_changes_nothing(call, field, message):
    car = create_run(freewheel.MountainCar)
    expected = car.save()
    with pytest.raises(ValueError, match=f"^{field} .*{message}") as raised:
        call(car)
    assert pickle.loads(pickle.dumps(raised.value)).field == field
    assert car.save() == expected


def test_a_misspelled_keyword_has_a_suggestion():
    with pytest.raises(TypeError, match="Did you mean 'engine_limit'"):
        freewheel.MountainCar(engine_limt=0.03)
    with pytest.raises(TypeError, match=r"act\(\) does not support 'seed'"):
        freewheel.MountainCar().act(seed=2)


def call_with_hostile_values(function, keywords=()):
    """Asserts that each call returns, or raises an error for its argument."""
    circular = []
    circular.append(circular)
    for value in [*HOSTILE_VALUES, circular]:
        calls = [((value,) * count, {}) for count in (1, 2, 3, 4)] + [((), {keyword: value}) for keyword in keywords]
        for args, named_args in calls:
            try:
                function(*args, **named_args)
            except (ValueError, TypeError, FileNotFoundError) as error:
                assert str(error)


@for_each_simulation
def test_no_argument_causes_a_panic(simulation):
    declaration, run = simulation.declaration, simulation()
    call_with_hostile_values(simulation, declaration.settings)
    for name, method in inspect.getmembers(run, inspect.isbuiltin):
        if not name.startswith("_"):
            call_with_hostile_values(method, [*declaration.settings, *declaration.inputs] if name == "act" else [])


@for_each_simulation
def test_the_help_lists_each_setting(simulation):
    parameters = inspect.signature(simulation).parameters
    for name, value in simulation().save().settings.items():
        assert parameters[name].default == value
        assert f"    {name}: {simulation.declaration.settings[name]['meaning'][:20]}" in simulation.__doc__


def test_a_lazy_run_equals_an_eager_one():
    eager, lazy = freewheel.Lane(), freewheel.Lane()
    lazy.lazy = True
    for run in (eager, lazy):
        run.step(5000)
    assert (lazy.observe().step, lazy.destination, lazy.catch_up(0), lazy.catch_up()) == (0, 5000, False, True)
    assert_equal(lazy.observe(), eager.observe())
