"""pymdp 1.0 agents and models, run live by the engine."""

import equinox
import jax.numpy as jnp
import numpy as np
import pytest
from jax.experimental.sparse import BCOO
from models import SWITCH, create_maze_agent, infer_first_policies
from numpy.testing import assert_allclose
from pymdp.agent import Agent
from pymdp.distribution import compile_model
from pymdp.envs import GridWorld, SimplifiedTMaze, TMaze
from pymdp.maths import dirichlet_expected_value

import freewheel


def assert_first_policies_match(run_engine, figure, agent):
    observation = run_engine(figure)[0]
    assert_allclose(observation["probability"], infer_first_policies(agent, observation["outcomes"]), atol=1e-5)


def test_one_control_that_drives_two_factors(run_engine):
    """All pairs of actions would make 390,625 policies, and the agent has 625."""
    transitions = jnp.stack([jnp.roll(jnp.eye(5), shift, axis=0) for shift in range(5)], axis=-1)
    arrays = (
        [jnp.eye(5), jnp.eye(5)],
        [transitions, transitions[:, :, ::-1]],
        [jnp.arange(5.0) / 4, jnp.array([0.0, 0.7, 0.1, -1.0, 0.3])],
        [jnp.eye(5)[0], jnp.eye(5)[2]],
    )
    options = {"A_dependencies": [[0], [1]], "B_action_dependencies": [[0], [0]], "num_controls": [5], "policy_len": 4}
    agent = Agent(*arrays, **options)
    assert_first_policies_match(run_engine, freewheel.show(agent), agent)
    assert_first_policies_match(run_engine, freewheel.show(*arrays, gamma=1, **options), agent)


def test_a_belief_that_does_not_factorize_is_flagged(run_engine):
    """The outcome is the XOR of two binary factors, which leaves both marginals uniform."""
    likelihood = jnp.stack([jnp.eye(2), 1 - jnp.eye(2)])
    agent = Agent([likelihood], [jnp.eye(2)[:, :, None]] * 2)
    assert run_engine(freewheel.show(agent))[0]["entangled"]
    assert not any(step["entangled"] for step in run_engine(freewheel.show(create_maze_agent(TMaze()))))


def test_novelty_matches_where_the_state_is_certain(run_engine):
    counts = jnp.array([[9.0, 1.0], [3.0, 2.0]])
    agent = Agent([counts / counts.sum(0)], [SWITCH], D=[jnp.eye(2)[0]], pA=[counts], use_param_info_gain=True)
    with pytest.warns(freewheel.DifferenceWarning, match="use_param_info_gain"):
        assert_first_policies_match(run_engine, freewheel.show(agent), agent)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"use_inductive": True, "I": [jnp.eye(5)[None], jnp.ones((1, 1, 2))]}, "inductive inference from I"),
        ({"inference_algo": "mmp", "inference_horizon": 3}, "inference_algo='mmp'"),
        ({"num_iter": 1}, "num_iter=1"),
        ({"learn_A": True, "pA": [jnp.ones_like(array) for array in TMaze().A]}, "not the mean of pA"),
    ],
)
def test_an_unsupported_option_warns_without_a_log(options, message):
    with pytest.warns(freewheel.DifferenceWarning, match=message):
        figure = freewheel.show(create_maze_agent(TMaze(), **options))
    assert message in figure.notes[0]


@pytest.mark.parametrize("counts", [[[4.0, 0.0], [0.0, 3.0]], [[4.0, 0.0], [1.0, 0.0]]])
def test_a_dirichlet_mean_and_learn_d_do_not_warn(run_engine, counts):
    counts = jnp.array(counts)
    agent = Agent([dirichlet_expected_value(counts)], [SWITCH], pA=[counts], learn_A=True, learn_D=True)
    figure = freewheel.show(agent)
    assert figure.notes == []
    assert len(run_engine(figure)) == 13


def create_compiled_model():
    """Two factors, one of which depends on the other and on both controls."""
    model = compile_model(
        {
            "observations": {"sight": {"elements": ["dark", "bright"], "depends_on": ["lamp"]}},
            "controls": {"walk": {"elements": ["west", "east"]}, "hand": {"elements": ["rest", "tap", "hold"]}},
            "states": {
                "room": {"elements": ["hall", "study"], "depends_on": ["room"], "controlled_by": ["walk"]},
                "lamp": {"elements": ["off", "on"], "depends_on": ["lamp", "room"], "controlled_by": ["hand", "walk"]},
            },
        }
    )
    generator = np.random.default_rng(1)
    for distribution in [*model["A"], *model["B"]]:
        weights = generator.random(distribution.data.shape)
        distribution.data = weights / weights.sum(axis=0)
    model.C["sight"]["bright"] = 3.0
    return model


def test_a_compiled_model_provides_arrays_controls_and_labels(run_engine):
    model = create_compiled_model()
    agent = Agent(**model)
    with pytest.warns(freewheel.DifferenceWarning, match="B_dependencies"):
        expected = freewheel.show(agent, labels=model).model
    figure = freewheel.show(model, gamma=1)
    assert_first_policies_match(run_engine, figure, agent)
    for key in ("moves", "A_dependencies", "B_dependencies", "labels"):
        assert figure.model[key] == expected[key]
    assert figure.model["labels"]["factors"][1]["actions"][:3] == ["rest + west", "rest + east", "tap + west"]
    controls = {key: model[key] for key in ("B_action_dependencies", "num_controls")}
    assert freewheel.show(model.A, model.B, model.C, model.D, gamma=1, **controls).model == figure.model


def test_sparse_and_batched_arrays_equal_dense_ones():
    env = GridWorld((2, 3))
    expected = freewheel.show(env.A, env.B).model
    sparse = [BCOO.fromdense(array) for array in env.B]
    assert freewheel.show(env.A, sparse).model == expected
    assert freewheel.show(env.A[0], sparse[0]).model == expected
    agent = Agent(env.A, env.B, batch_size=2)
    assert freewheel.show(agent.A, agent.B, batch=1).model == expected
    # `Agent` validates only dense arrays, so a sparse B is set afterwards.
    agent = equinox.tree_at(lambda tree: tree.B, agent, [BCOO.fromdense(array, n_batch=1) for array in agent.B])
    assert freewheel.show(agent, batch=1).model["B"] == expected["B"]


def test_environments_provide_labels(run_engine):
    env = GridWorld((2, 3), initial_position=(1, 2), include_stay=False)
    figure = freewheel.show(Agent(env.A, env.B), env=env)
    assert figure.model["labels"]["factors"][0]["grid"] == [2, 3]
    assert run_engine(figure)[0]["states"].tolist() == [5]

    env = SimplifiedTMaze(reward_condition=1, cue_validity=1.0)
    figure = freewheel.show(Agent(env.A, env.B, D=[jnp.eye(4)[0], jnp.ones(2) / 2]), env=env)
    outcome = int(env.A[0][:, 3, 1].argmax())
    assert figure.model["labels"]["senses"][0]["outcomes"][outcome] == "cue says right"
    assert run_engine(figure)[0]["states"].tolist() == [0, 1]
