"""Runs recorded by pymdp 1.0: the figure displays the recorded values and their difference from exact inference."""

import jax.numpy as jnp
import jax.random as jr
import numpy as np
import pytest
from models import create_maze_agent
from numpy.testing import assert_allclose, assert_equal
from pymdp.agent import Agent
from pymdp.envs import CueChainingEnv, GraphEnv, PymdpEnv, TMaze, rollout
from pymdp.envs.graph_worlds import generate_connected_clusters
from pymdp.planning.mcts import mcts_policy_search
from pymdp.planning.si import si_policy_search

import freewheel

PRNG_KEY = jr.PRNGKey(1)


def replay_rollout(run_engine, agent, run, batch=0, **options):
    """Asserts that every step shows the rollout's beliefs, and returns the observations."""
    observations = run_engine(freewheel.show(agent, log=run, batch=batch, **options))
    assert len(observations) == run[1]["qpi"].shape[1]
    for step, observation in enumerate(observations):
        for actual, expected in zip(observation["beliefs"], run[1]["qs"], strict=True):
            assert_allclose(actual, expected[batch, step], atol=1e-6)
    return observations


def get_max_difference(observations, kind):
    return max(observation["comparison"][f"{kind}_difference"] for observation in observations)


def assert_matches_exact_inference(observations):
    assert get_max_difference(observations, "belief") < 1e-5
    assert get_max_difference(observations, "policy") < 2e-4


def get_move_probabilities(observation):
    return {plan["moves"][0][0]: plan["move_probability"] for plan in observation["verdict"]["plans"]}


def test_cue_chaining(run_engine):
    env = CueChainingEnv(cue2_state=1, reward_condition=0)
    preferences = [jnp.zeros(35), jnp.zeros(5), jnp.zeros(3), jnp.array([0.0, 2.0, -4.0])]
    priors = [env.D[0], jnp.ones(4) / 4, jnp.ones(2) / 2]
    agent = Agent(list(env.A), list(env.B), preferences, priors, A_dependencies=env.A_dependencies, policy_len=4)
    observations = replay_rollout(run_engine, agent, rollout(agent, env, 10, PRNG_KEY), env=env)
    assert_matches_exact_inference(observations)
    for observation in observations:
        assert_equal(observation["verdict"].plans[observation["verdict"].chosen].moves[0], observation["next"])
    figure = freewheel.show(agent, env=env)
    assert list(figure.model["world"]) == ["D"]
    assert figure.model["labels"]["senses"][3]["outcomes"][run_engine(figure)[-1]["outcomes"][3]] == "Cheese"


@pytest.mark.parametrize(
    "options",
    [
        {"gamma": 3.0, "E": jnp.arange(1.0, 26.0) / 325},
        {"use_utility": False, "action_selection": "stochastic"},
        {"use_states_info_gain": False, "sampling_mode": "marginal"},
        {"C": [jnp.zeros(5), jnp.array([[0.0, 1.0, -1.0], [0.0, 4.0, -2.0]]), jnp.zeros(3)]},
        {"policies": jnp.array([[[4, 0], [1, 0]], [[3, 0], [4, 0]], [[3, 0], [3, 0]], [[4, 0], [1, 0]]])},
        {"categorical_obs": True},
        {"use_inductive": True, "H": [jnp.eye(5)[1], jnp.zeros(2)], "inductive_depth": 3},
    ],
)
def test_agent_options_are_converted(run_engine, options):
    env = TMaze(categorical_obs="categorical_obs" in options)
    agent = create_maze_agent(env, policy_len=2, **options)
    assert_matches_exact_inference(replay_rollout(run_engine, agent, rollout(agent, env, 3, PRNG_KEY)))


def test_one_agent_of_a_batch_with_env_params(run_engine):
    graph, _ = generate_connected_clusters(2, 2)
    env = GraphEnv(graph, object_location=0, agent_location=0)
    env_params = env.generate_env_params(graph, object_locations=[1, 4], agent_locations=[0, 3])
    options = {"A_dependencies": env.A_dependencies, "batch_size": 2, "gamma": jnp.array([1.0, 5.0])}
    agent = Agent(env.A, env.B, [jnp.zeros(5), jnp.array([0.0, 1.0])], **options)
    run = rollout(agent, env, 3, PRNG_KEY, env_params=env_params)
    assert_matches_exact_inference(replay_rollout(run_engine, agent, run, batch=1))
    assert run_engine(freewheel.show(agent, env=env, env_params=env_params, batch=1))[0]["states"].tolist() == [3, 4]
    with pytest.raises(ValueError, match="batch is 2; expected an integer from 0 to 1"):
        freewheel.show(agent, log=run, batch=2)


def test_an_impossible_outcome_is_marked_and_the_run_continues(run_engine):
    agent = create_maze_agent(TMaze(cue_validity=1.0), policy_len=2)
    run = rollout(agent, TMaze(cue_validity=0.0), 6, PRNG_KEY)
    observations = replay_rollout(run_engine, agent, run)
    first_punishment = int(np.argmax(run[1]["observation"][1][0].ravel() == 2))
    assert first_punishment > 0
    assert [bool(step["comparison"]["impossible"]) for step in observations].index(True) == first_punishment


def test_a_continued_rollout_starts_from_its_own_prior(run_engine):
    env = TMaze()
    agent = create_maze_agent(env, policy_len=2)
    carry, _ = rollout(agent, env, 1, PRNG_KEY)
    observations = replay_rollout(run_engine, agent, rollout(agent, env, 3, PRNG_KEY, initial_carry=carry))
    assert_matches_exact_inference(observations)
    assert max(observations[0]["beliefs"][1]) > 0.9


def test_a_mean_field_error_is_measured(run_engine):
    likelihood = jnp.array([[[0.95, 0.1], [0.3, 0.9]], [[0.05, 0.9], [0.7, 0.1]]])
    priors = [jnp.array([0.6, 0.4]), jnp.array([0.3, 0.7])]
    arrays = ([likelihood], [jnp.eye(2)[:, :, None]] * 2)
    agent = Agent(*arrays, D=priors, num_iter=1)
    first_observation = replay_rollout(run_engine, agent, rollout(agent, PymdpEnv(*arrays, priors), 1, PRNG_KEY))[0]
    joint = likelihood[first_observation["outcomes"][0]] * jnp.outer(*priors)
    assert_allclose(first_observation["comparison"]["exact_beliefs"][0], joint.sum(axis=1) / joint.sum(), atol=1e-6)


@pytest.mark.parametrize("options", [{}, {"inference_algo": "ovf"}, {"learning_mode": "offline"}])
def test_learning_of_b_is_measured(run_engine, options):
    likelihood, counts = jnp.array([[0.8, 0.3], [0.2, 0.7]]), jnp.array([[[1.0], [0.2]], [[0.3], [0.6]]])
    env = PymdpEnv([likelihood], [(1 - jnp.eye(2))[:, :, None]], [jnp.eye(2)[0]])
    agent = Agent([likelihood], [counts / counts.sum(axis=0)], pB=[counts], learn_B=True, **options)
    observations = replay_rollout(run_engine, agent, rollout(agent, env, 8, PRNG_KEY))
    assert observations[0]["comparison"]["belief_difference"] < 1e-5
    assert get_max_difference(observations, "belief") > 1e-3


@pytest.mark.parametrize(
    ("planner", "policy_search", "options"),
    [
        ("si_policy_search", si_policy_search(horizon=3, max_nodes=300, gamma=4.0), {}),
        ("mcts_policy_search", mcts_policy_search(max_depth=2, num_simulations=16), {}),
        ("a custom policy_search", lambda agent, qs, key: (jnp.arange(25.0)[None] / 300, {}), {"policy_len": 2}),
        ("inductive inference from I", None, {"use_inductive": True, "I": [jnp.eye(5)[None], jnp.ones((1, 1, 2))]}),
    ],
)
def test_another_planners_probabilities_are_shown(run_engine, planner, policy_search, options):
    env = TMaze()
    agent = create_maze_agent(env, **options)
    run = rollout(agent, env, 2, PRNG_KEY, policy_search=policy_search)
    assert freewheel.show(agent, log=run).model["log"]["planner"] == planner
    observations = replay_rollout(run_engine, agent, run)
    assert get_max_difference(observations, "belief") < 1e-5
    for observation, probabilities in zip(observations, run[1]["qpi"][0], strict=True):
        assert observation["comparison"]["policy_difference"] is None
        for move, actual in get_move_probabilities(observation).items():
            assert_allclose(actual, probabilities.reshape(5, -1)[move].sum(), atol=1e-6)


def test_sequence_inference_is_shown(run_engine):
    env = TMaze()
    agent = create_maze_agent(env, inference_algo="mmp", inference_horizon=3)
    replay_rollout(run_engine, agent, rollout(agent, env, 4, PRNG_KEY))


def test_a_rollout_supplies_the_policies_for_plain_arrays(run_engine):
    env = TMaze()
    agent = create_maze_agent(env, policy_len=2)
    run = rollout(agent, env, 2, PRNG_KEY)
    options = {"B": agent.B, "C": agent.C, "A_dependencies": env.A_dependencies, "gamma": 1}
    assert_matches_exact_inference(replay_rollout(run_engine, agent.A, run, depth=2, **options))
    assert freewheel.show(agent.A, log=run, **options).model["log"]["planner"] == "policy_len=2"


def test_a_manual_loop_is_logged_as_the_agent_returns_it(run_engine):
    agent = create_maze_agent(TMaze(), policy_len=2, batch_size=2)
    log = {"outcomes": [], "actions": [], "qs": [], "qpi": []}
    prior = agent.D
    for outcomes in ([[0, 0], [0, 0], [0, 0]], [[3, 3], [0, 0], [1, 2]]):
        observation = [jnp.array(outcome)[:, None] for outcome in outcomes]
        beliefs = agent.infer_states(observation, prior)
        probabilities, _ = agent.infer_policies(beliefs)
        action = agent.sample_action(probabilities)
        prior = agent.update_empirical_prior(action, beliefs)
        for steps, value in zip(log.values(), (observation, action, beliefs, probabilities), strict=True):
            steps.append(value)
    figure = freewheel.show(agent, log=log, batch=1)
    observations = run_engine(figure)
    assert_matches_exact_inference(observations)
    assert_allclose(observations[1]["beliefs"][1], [0.05, 0.95], atol=1e-6)
    assert freewheel.show(figure.model).model == figure.model
