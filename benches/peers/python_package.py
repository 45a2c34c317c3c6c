"""Times the Python package and compiled pymdp on the same work, in alternation."""

import json
import statistics
import time

import jax
import jax.numpy as jnp
import jax.random as jr
import numpy as np
from discrete import create_cue_chaining_agent, create_dense_agent
from pymdp.agent import Agent
from pymdp.envs import TMaze, rollout

import freewheel

ROUND_COUNT = 30
STEP_COUNT = 10
AGENT_COUNT = 1000


def compare_durations(name, run_own, run_peer, item_count):
    """The median milliseconds for each of a call's `item_count` items. The first round compiles, and is left out."""

    def measure_ms(run):
        start_time = time.perf_counter()
        run()
        return 1000 * (time.perf_counter() - start_time) / item_count

    rounds = [(measure_ms(run_own), measure_ms(run_peer)) for _ in range(ROUND_COUNT + 1)][1:]
    own_ms, peer_ms = map(statistics.median, zip(*rounds, strict=True))
    return {"name": name, "ownMs": own_ms, "peerMs": peer_ms}


def compare_decisions(name, agent):
    """Each decision observes, evaluates every policy, selects a move and predicts the next state."""
    trial = freewheel.simulate_trials(agent, trial_count=1, trial_length=STEP_COUNT).trials[0]
    outcomes = trial.outcomes[:STEP_COUNT].tolist()
    observations = [[jnp.array([[outcome]]) for outcome in row] for row in outcomes]
    own_agent = freewheel.DiscreteAgent(agent)
    moves = own_agent.moves

    @jax.jit
    def decide(observation, prior):
        beliefs = agent.infer_states(observation, prior)
        probabilities, _ = agent.infer_policies(beliefs)
        action = agent.sample_action(probabilities)
        return action, agent.update_empirical_prior(action, beliefs), probabilities

    def run_own():
        own_agent.reset()
        for row in outcomes:
            own_agent.observe(row)
            own_agent.act(moves[own_agent.move_chances().argmax()])

    def run_peer():
        prior = agent.D
        for observation in observations:
            _, prior, _ = jax.block_until_ready(decide(observation, prior))

    own_agent.observe(outcomes[0])
    np.testing.assert_allclose(own_agent.plan().probability, decide(observations[0], agent.D)[2][0], atol=1e-4)
    return compare_durations(name, run_own, run_peer, STEP_COUNT)


def compare_rollouts():
    """Freewheel's time includes converting the pymdp agent, and pymdp's excludes its compilation."""
    env = TMaze()
    arrays = [env.A, env.B, [jnp.zeros(5), jnp.array([0.0, 3.0, -4.0]), jnp.zeros(3)], env.D]
    dependencies = {"A_dependencies": env.A_dependencies, "B_dependencies": env.B_dependencies}
    agent = Agent(
        *map(list, arrays), policy_len=2, batch_size=AGENT_COUNT, action_selection="stochastic", **dependencies
    )
    run_rollout = jax.jit(lambda key: rollout(agent, env, STEP_COUNT, key)[1])

    def run_own():
        return freewheel.simulate_trials(agent, trial_count=1, trial_length=STEP_COUNT, seed=range(AGENT_COUNT))

    def run_peer():
        return jax.block_until_ready(run_rollout(jr.PRNGKey(0)))

    # The draws differ, so the mean counts of rewards agree only within their sampling error.
    own_counts = np.array([(log.trials[0].outcomes[:, 1] == 1).sum() for log in run_own()])
    peer_counts = (np.asarray(run_peer()["observation"][1]) == 1).sum(axis=(1, 2))
    assert abs(own_counts.mean() - peer_counts.mean()) < 5 * own_counts.std() * (2 / AGENT_COUNT) ** 0.5
    return compare_durations(f"{AGENT_COUNT:,} agents for {STEP_COUNT} steps on the T-maze", run_own, run_peer, 1)


rows = [
    compare_decisions("One decision on cue chaining", create_cue_chaining_agent()[0]),
    compare_decisions("One decision on the dense model", create_dense_agent()[0]),
    compare_rollouts(),
]
print(json.dumps(rows))
