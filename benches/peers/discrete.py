"""Times state inference and planning by pymdp under jax.jit, and exports each model in Freewheel's format."""

import json
import statistics
import time

import jax
import jax.numpy as jnp
import numpy as np
from pymdp.agent import Agent
from pymdp.envs import CueChainingEnv, GridWorld, TMaze
from pymdp.planning.si import si_policy_search

import freewheel


def create_cue_chaining_agent():
    env = CueChainingEnv()
    preferences = [jnp.zeros(35), jnp.zeros(5), jnp.zeros(3), jnp.array([0.0, 2.0, -4.0])]
    agent = Agent(list(env.A), list(env.B), preferences, list(env.D), A_dependencies=env.A_dependencies, policy_len=4)
    return agent, [0, 0, 0, 0]


def create_slippery_grid_agent():
    env = GridWorld(shape=(12, 12), initial_position=(6, 6), success_prob=0.8)
    return Agent(list(env.A), list(env.B), [jnp.linspace(0, 4, 144)], list(env.D), policy_len=4), [78]


def create_dense_agent(state_counts=(64,), action_counts=(4,), outcome_counts=(16, 8), depth=4):
    """No entry of A or B is 0 and all policies predict distinct beliefs, so neither sparsity nor caching helps.

    Each modality depends on every factor. All factors but the first start in a known state, so that pymdp's factorised
    posterior is exact, and the results can be compared.
    """
    rng = np.random.default_rng(1)

    def sample_distributions(outcome_count, *shape):
        return jnp.array(np.moveaxis(rng.dirichlet(np.ones(outcome_count), shape), -1, 0))

    likelihoods = [sample_distributions(count, *state_counts) for count in outcome_counts]
    preferences = [jnp.array(rng.normal(size=count)) for count in outcome_counts]
    transitions = [
        sample_distributions(count, count, actions) for count, actions in zip(state_counts, action_counts, strict=True)
    ]
    priors = [jnp.ones(state_counts[0]) / state_counts[0], *(jnp.eye(count)[0] for count in state_counts[1:])]
    return Agent(likelihoods, transitions, preferences, priors, policy_len=depth), [3, 5, 1][: len(outcome_counts)]


def create_closed_loop_agent():
    """The search prunes only negligible outcomes. It scans every slot, so it gets barely more than its 625 nodes."""
    env = TMaze()
    preferences = [jnp.zeros(5), jnp.array([0.0, 3.0, -4.0]), jnp.zeros(3)]
    agent = Agent(list(env.A), list(env.B), preferences, list(env.D), A_dependencies=env.A_dependencies)
    thresholds = {"policy_prune_threshold": 0.0, "observation_prune_threshold": 1e-4, "entropy_stop_threshold": 0.0}
    return agent, [0, 0, 0], si_policy_search(horizon=3, max_nodes=630, **thresholds)


def measure_decision(name, agent, outcomes, policy_search=None):
    @jax.jit
    def infer_policy_probabilities(observations, prior):
        beliefs = agent.infer_states(observations, prior)
        return (policy_search(agent, beliefs) if policy_search else agent.infer_policies(beliefs))[0]

    arguments = [jnp.array([[outcome]]) for outcome in outcomes], agent.D
    durations_ms = []
    for _ in range(200):
        start_time = time.perf_counter()
        probabilities = jax.block_until_ready(infer_policy_probabilities(*arguments))
        durations_ms.append(1000 * (time.perf_counter() - start_time))
    result = {"probabilities": probabilities[0].tolist(), "milliseconds": statistics.median(durations_ms)}
    model = freewheel.show(agent, policy_search=policy_search).model
    return {"name": name, "model": model, "outcomes": outcomes, **result}


CASES = {
    "Cue chaining, 280 states, depth 4": create_cue_chaining_agent,
    "Slippery 12×12 grid, depth 4": create_slippery_grid_agent,
    "Dense random model, 64 states, depth 4": create_dense_agent,
    "Dense random model, 200 states, depth 3": lambda: create_dense_agent([200], [6], [10, 7, 4], 3),
    "Dense random model, 12×6 states, depth 3": lambda: create_dense_agent([12, 6], [4, 2], [9, 6], 3),
    "T-maze, closed loop, depth 3": create_closed_loop_agent,
}
if __name__ == "__main__":
    print(json.dumps([measure_decision(name, *create_agent()) for name, create_agent in CASES.items()]))
