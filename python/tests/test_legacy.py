"""Agents, environments and object arrays of `pymdp.legacy`."""

import numpy as np
import pytest
from models import SWITCH
from numpy.testing import assert_allclose
from pymdp.legacy import utils
from pymdp.legacy.agent import Agent
from pymdp.legacy.envs import DGridWorldEnv, GridWorldEnv, TMazeEnv, TMazeEnvNullOutcome

import freewheel


@pytest.fixture(autouse=True)
def seed_numpy():
    np.random.seed(1)


def create_agent(env, **options):
    return Agent(A=env.get_likelihood_dist(), B=env.get_transition_dist(), **options)


def record_run(agent, env, step_count):
    log = {"outcomes": [env.reset()], "actions": [], "qs": [], "q_pi": []}
    for _ in range(step_count):
        log["qs"].append(agent.infer_states(log["outcomes"][-1]))
        log["q_pi"].append(agent.infer_policies()[0])
        log["actions"].append(agent.sample_action())
        log["outcomes"].append(env.step(log["actions"][-1]))
    return log


@pytest.mark.parametrize("rewards", [[0.0, 3.0, -3.0], [[0.0, 0.0], [1.0, 4.0], [-1.0, -2.0]], [0.0, 3.0, -60.0]])
def test_a_recorded_run_matches_exact_inference(run_engine, rewards):
    env = TMazeEnv(reward_probs=[0.9, 0.1])
    agent = create_agent(env, policy_len=2, gamma=0.7)
    agent.C[1], agent.D[0] = np.array(rewards), utils.onehot(0, 4)
    log = record_run(agent, env, 3)
    comparisons = [step["comparison"] for step in run_engine(freewheel.show(agent, log=log))]
    assert_allclose(
        [[step["belief_difference"], step["policy_difference"]] for step in comparisons], [[0, 0]] * 3, atol=1e-5
    )
    observations = run_engine(freewheel.show(agent, log={key: log[key] for key in ("outcomes", "actions")}))
    assert_allclose([step["probability"] for step in observations[:3]], log["q_pi"], atol=1e-5)
    assert run_engine(freewheel.show(agent, env=env))[0]["states"].tolist() == [0, env.reward_condition]


def test_sophisticated_inference_matches_unless_it_prunes(run_engine):
    env = TMazeEnvNullOutcome(reward_probs=[1.0, 0.0])
    thresholds = {"si_policy_prune_threshold": 0, "si_state_prune_threshold": 1e-9}
    agent = create_agent(env, sophisticated=True, si_horizon=2, gamma=2.0, **thresholds)
    agent.C[1], agent.D[0] = np.array([0.0, 2.0, -3.0]), utils.onehot(0, 4)
    assert freewheel.Model(agent).to_dict()["sophisticated"]
    for observation in run_engine(freewheel.show(agent, log=record_run(agent, env, 2))):
        assert observation["comparison"]["policy_difference"] < 1e-5
    with pytest.warns(freewheel.DifferenceWarning, match="si_policy_prune_threshold=0.0625"):
        freewheel.show(create_agent(env, sophisticated=True))


def test_inductive_inference_matches_where_transitions_are_reversible(run_engine):
    env = GridWorldEnv(shape=[4, 4], init_state=0)
    goal = utils.to_obj_array(utils.onehot(15, 16))
    A, B = utils.to_obj_array(env.get_likelihood_dist()), utils.to_obj_array(env.get_transition_dist())
    agent = Agent(A=A, B=B, H=goal, gamma=0.5)
    agent.infer_states([0])
    engine_agent = freewheel.DiscreteAgent(agent)
    engine_agent.observe([0])
    assert_allclose(engine_agent.plan().probability, agent.infer_policies()[0], atol=1e-6)
    assert engine_agent.plan().inductive.min() == pytest.approx(np.log(1e-3))

    one_way = utils.to_obj_array(np.stack([np.eye(16), np.roll(np.eye(16), 1, axis=0)], axis=-1))
    with pytest.warns(freewheel.DifferenceWarning, match="legacy inductive inference"):
        freewheel.show(Agent(A=A, B=one_way, H=goal))


def test_d_is_learned_as_update_d_learns_it():
    counts = utils.to_obj_array(np.array([2.0, 1.0]))
    likelihood, transitions = np.array([[0.9, 0.2], [0.1, 0.8]]), SWITCH
    agent = Agent(A=likelihood, B=transitions, pD=counts, lr_pD=0.5)
    engine_agent = freewheel.DiscreteAgent(agent)
    engine_agent.observe([1])
    engine_agent.end_trial()
    assert_allclose(engine_agent.counts().pD[0], agent.update_D(agent.infer_states([1]))[0], atol=1e-9)


@pytest.mark.parametrize("env", [TMazeEnv(), TMazeEnvNullOutcome()])
def test_t_maze_sides_are_those_of_tmaze_demo(run_engine, env):
    figure = freewheel.show(create_agent(env), env=env)
    labels = figure.model["labels"]
    assert labels["factors"][0]["states"] == ["centre", "right", "left", "cue"]
    assert labels["factors"][1]["states"] == labels["senses"][2]["outcomes"][-2:] == ["right", "left"]
    assert run_engine(figure)[0]["states"][0] == 0


def test_ties_are_broken_at_random(run_engine):
    env = GridWorldEnv(shape=[3, 3], init_state=0)
    observations = run_engine(freewheel.show(create_agent(env, D=utils.onehot(0, 9)), env=env))
    assert len({step["states"][0] for step in observations}) > 1


@pytest.mark.parametrize("env", [GridWorldEnv([3, 3], init_state=6), DGridWorldEnv([1, 9], init_state=6)])
def test_a_grid_world_starts_at_init_state(run_engine, env):
    assert run_engine(freewheel.show(create_agent(env), env=env))[0]["states"].tolist() == [6]
    env.step(0)
    assert run_engine(freewheel.show(create_agent(env), env=env))[0]["states"].tolist() == [6]


@pytest.mark.parametrize("preferences", [[[0.0, 2.0], [1.0, -1.0]], [[0.0, 2.0, 0.5], [1.0, -1.0, 0.0]]])
def test_object_arrays_have_c_as_outcome_by_step(run_engine, preferences):
    A, B, C = map(utils.to_obj_array, (np.array([[0.9, 0.2], [0.1, 0.8]]), SWITCH, np.array(preferences)))
    depth = C[0].shape[1]
    agent = Agent(A=A, B=B, C=C, policy_len=depth, gamma=1.0)
    for figure in (
        freewheel.show(A, B, C, depth=depth, gamma=1),
        freewheel.show({"A": A, "B": B, "C": C[0]}, depth=depth, gamma=1),
    ):
        first_observation = run_engine(figure)[0]
        agent.infer_states(first_observation["outcomes"])
        assert_allclose(first_observation["probability"], agent.infer_policies()[0], atol=1e-9)


def test_the_learning_rate_is_converted(run_engine):
    counts = utils.to_obj_array(np.array([[3.0, 1.0], [1.0, 2.0]]))
    agent = Agent(A=utils.norm_dist_obj_arr(counts), B=SWITCH, C=np.array([0.0, 1.0]), pA=counts, lr_pA=0.5)
    log = {"outcomes": [[0], [1], [0]], "actions": [[1], [0], [1]]}
    observations = run_engine(freewheel.show(agent, log=log))
    for observation, outcomes, actions in zip(observations, log["outcomes"], log["actions"], strict=True):
        agent.infer_states(outcomes)
        agent.update_A(outcomes)
        assert_allclose(observation["probability"], agent.infer_policies()[0], atol=1e-5)
        agent.action = np.array(actions)
