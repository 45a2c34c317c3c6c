"""`DiscreteAgent` beside pymdp's planners, on the models of pymdp's own notebooks."""

import pickle

import jax.numpy as jnp
import jax.random as jr
import numpy as np
import pytest
from models import create_maze_agent
from numpy.testing import assert_allclose, assert_equal
from pymdp import control
from pymdp.agent import Agent
from pymdp.envs import GraphEnv, SimplifiedTMaze, TMaze, rollout
from pymdp.envs.graph_worlds import generate_connected_clusters
from pymdp.legacy.envs import GridWorldEnv
from pymdp.planning.mcts import mcts_policy_search
from pymdp.planning.si import si_policy_search

import freewheel

NO_PRUNING = {"policy_prune_threshold": 0.0, "observation_prune_threshold": 1e-4, "entropy_stop_threshold": 0.0}


def assert_follows_rollout(agent, env, step_count, policy_search=None, tolerance=1e-4):
    """Steps a `DiscreteAgent` along pymdp's rollout, and compares the policy probabilities at each step."""
    _, info = rollout(agent, env, step_count, jr.PRNGKey(0), policy_search=policy_search)
    engine_agent = freewheel.DiscreteAgent(agent, policy_search=policy_search)
    for step in range(step_count + 1):
        engine_agent.observe([array[:, step] for array in info["observation"]])
        assert_allclose(engine_agent.plan().probability, info["qpi"][0, step], atol=tolerance)
        engine_agent.act(info["action"][:, step])
    return info


def test_the_closed_loop_matches_on_the_simplified_t_maze():
    """The model of `si_tmaze_SIvalidation`, in which a cue is worth more in a closed loop."""
    env = SimplifiedTMaze(reward_condition=0, cue_validity=0.95, reward_probability=1.0, dependent_outcomes=True)
    arrays = (env.A, env.B, [jnp.zeros(5), jnp.array([0.0, 2.0, -6.0])], [jnp.ones(4) / 4, jnp.ones(2) / 2])
    agent = Agent(*arrays, A_dependencies=env.A_dependencies, B_dependencies=env.B_dependencies)
    search = si_policy_search(horizon=2, max_nodes=300, gamma=3, **NO_PRUNING)
    info = assert_follows_rollout(agent, env, 2, search)
    assert info["action"][0, 0, 0] == 3


def test_the_closed_loop_matches_on_a_graph_world():
    """The graph of `si_graph_world`, with an object to find."""
    graph, _ = generate_connected_clusters(cluster_size=3, connections=2)
    env = GraphEnv(graph, object_location=4, agent_location=0)
    location_count, object_count = (len(array) for array in env.B)
    priors = [env.D[0], jnp.ones(object_count) / object_count]
    preferences = [jnp.zeros(location_count), jnp.array([0.0, 1.0])]
    agent = Agent(env.A, env.B, preferences, priors, A_dependencies=env.A_dependencies)
    assert_follows_rollout(agent, env, 2, si_policy_search(horizon=2, max_nodes=400, gamma=5, **NO_PRUNING))


def test_a_search_that_prunes_warns_and_another_planner_is_refused():
    agent = create_maze_agent(TMaze())
    with pytest.warns(freewheel.DifferenceWarning, match="policy_prune_threshold=0.0625") as warnings:
        model = freewheel.show(agent, policy_search=si_policy_search(horizon=3, gamma=4)).model
    assert warnings[0].filename == __file__
    assert (model["sophisticated"], model["depth"], model["precision"]) == (True, 3, 4)
    with pytest.raises(TypeError, match="expected what si_policy_search"):
        freewheel.show(agent, policy_search=mcts_policy_search())


def test_the_inductive_term_matches_on_the_grid_world():
    """The model of `inductive_inference_gridworld`: the goal is six moves away, and policies have one."""
    transitions = jnp.array(GridWorldEnv(shape=[7, 7]).get_transition_dist())
    goal, state = jnp.eye(49)[48], 24
    options = {"H": [goal], "inductive_depth": 7, "inductive_threshold": 0.1, "use_inductive": True}
    agent = Agent([jnp.eye(49)], [transitions], [goal], [jnp.eye(49)[state]], use_states_info_gain=False, **options)
    engine_agent = freewheel.DiscreteAgent(agent)
    for _ in range(6):
        engine_agent.observe([state])
        plan, belief = engine_agent.plan(), jnp.eye(49)[state]
        assert_allclose(plan.probability, agent.infer_policies([belief[None, None]])[0][0], atol=1e-5)
        predictions = [[transitions[:, state, action]] for action in range(5)]
        expected = [control.calc_inductive_value_t([belief], item, [agent.I[0][0]]) for item in predictions]
        assert_allclose(plan.inductive, expected, atol=1e-5)
        move = engine_agent.moves[engine_agent.move_chances().argmax()]
        engine_agent.act(move)
        state = int(transitions[:, state, move[0]].argmax())
    assert state == 48


@pytest.mark.parametrize("seed", range(3))
def test_the_inductive_term_matches_on_a_random_model(seed):
    """As in `inductive_inference_example`: two factors, sparse random transitions and two listed policies."""
    generator = np.random.default_rng(seed)
    state_counts = (5, 3)
    transitions = [np.moveaxis(generator.dirichlet(np.full(count, 0.2), (count, 2)), -1, 0) for count in state_counts]
    agent = Agent(
        [jnp.eye(count) for count in state_counts],
        [jnp.array(array) for array in transitions],
        [jnp.eye(count)[generator.integers(count)] for count in state_counts],
        [jnp.array(generator.dirichlet(np.ones(count))) for count in state_counts],
        E=jnp.array([0.3, 0.7]),
        H=[jnp.eye(count)[generator.integers(count)] for count in state_counts],
        A_dependencies=[[0], [1]],
        policies=jnp.array([[[1, 0], [0, 0], [1, 1]], [[0, 1], [1, 1], [0, 0]]]),
        policy_len=3,
        inductive_depth=3,
        inductive_threshold=0.3,
        inductive_epsilon=0.05,
        use_inductive=True,
    )
    plan = freewheel.DiscreteAgent(agent).plan()
    assert plan.inductive.min() < 0
    assert_allclose(plan.probability, agent.infer_policies([prior[:, None] for prior in agent.D])[0][0], atol=1e-5)


def test_a_short_list_of_long_policies_keeps_its_order():
    """All sequences of its moves would be 5⁸ policies, which is past the limit."""
    policies = jnp.array([[[move, 0] for move in moves] for moves in ([4, 1] * 4, [3, 0, 4, 2] * 2, [0] * 8)])
    env = TMaze()
    agent = create_maze_agent(env, policies=policies, policy_len=8, gamma=0.2, E=jnp.array([0.5, 0.2, 0.3]))
    assert_follows_rollout(agent, env, 1)


def test_an_agent_is_pickled_in_mid_trial():
    agent = freewheel.DiscreteAgent(freewheel.load_example_model("hint-task"), {"learningRate": 1})
    for outcomes, actions in (([0, 0, 0], [0, 2]), ([0, 2, 2], [0, 0])):
        agent.observe(outcomes)
        agent.act(actions)
    agent.observe([None, 0, None])
    with pytest.raises(ValueError, match=r"^trial_length is 2"):
        agent.plan()
    agent.end_trial()
    agent.act([0, 1])
    copied = pickle.loads(pickle.dumps(agent))
    assert copied.counts().pD[0][0] > copied.counts().pD[0][1]
    for query in ("counts", "beliefs", "plan", "allowed_moves"):
        assert_equal(getattr(copied, query)(), getattr(agent, query)())
