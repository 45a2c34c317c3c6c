"""Times one T-maze decision (state inference, policy inference, action sampling) by pymdp's agent under jax.jit."""

import json
import statistics
import sys
import time

import jax
import jax.numpy as jnp
import numpy as np
from pymdp.agent import Agent

case = json.load(sys.stdin)

location_likelihood = np.repeat(np.eye(4)[:, :, None], 2, axis=2)
reward_likelihood = np.zeros((3, 4, 2))
reward_likelihood[0, [0, 3], :] = 1
for context in range(2):
    reward_likelihood[1:, 1 + context, context] = [0.98, 0.02]
    reward_likelihood[1:, 2 - context, context] = [0.02, 0.98]
cue_likelihood = np.full((2, 4, 2), 0.5)
cue_likelihood[:, 3, :] = np.eye(2)
A = [location_likelihood, reward_likelihood, cue_likelihood]
B = [np.repeat(np.eye(4)[:, None, :], 4, axis=1), np.eye(2)[:, :, None]]
C = [np.zeros(4), np.array([0.0, 3.0, -4.0]), np.zeros(2)]
D = [np.eye(4)[0], np.full(2, 0.5)]
arrays = [[jnp.array(array) for array in group] for group in (A, B, C, D)]
agent = Agent(*arrays, policy_len=case["settings"]["depth"], gamma=16.0, action_selection="stochastic")


@jax.jit
def select_action(observations, prior, keys):
    probabilities, _ = agent.infer_policies(agent.infer_states(observations, prior))
    return agent.sample_action(probabilities, keys), probabilities


arguments = [jnp.zeros((1, 1), dtype=int)] * 3, agent.D, jax.random.split(jax.random.PRNGKey(1), 1)
durations_ms = []
for _ in range(case["steps"]):
    start_time = time.perf_counter()
    _, probabilities = jax.block_until_ready(select_action(*arguments))
    durations_ms.append(1000 * (time.perf_counter() - start_time))

# `answer` is the probability of the last policy, which always selects "cue". The run ends at the start of a trial.
print(
    json.dumps(
        {
            "name": "pymdp",
            "milliseconds": statistics.median(durations_ms) * case["steps"],
            "answer": float(probabilities[0, -1]),
        }
    )
)
