"""The returns of the Gymnasium example's agent, and of two baseline policies, on the same seeds."""

import json
import random
import runpy
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

import gymnasium
import numpy as np

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/gymnasium/drive.py"))
EPISODES_PER_AGENT = 3


def run_episode(policy, seed):
    """Returns the episode's return, and whether it terminated at the goal."""
    with gymnasium.make("MountainCarContinuous-v0") as environment:
        observation, _ = environment.reset(seed=seed)
        episode_return, terminated, truncated = 0.0, False, False
        while not (terminated or truncated):
            action = np.array([policy(*observation.tolist())], dtype=np.float32)
            observation, reward, terminated, truncated, _ = environment.step(action)
            episode_return += float(reward)
    return episode_return, terminated


def run_policies(seed, seed_count):
    """Yields the name of each policy with the result of its episode."""
    agent, generator = EXAMPLE["create_agent"](), random.Random(seed)
    for index in range(EPISODES_PER_AGENT):
        agent.reset()
        result = run_episode(lambda *state: agent.drive(*state) / EXAMPLE["ENGINE_LIMIT"], seed + index * seed_count)
        yield f"CarAgent, episode {index + 1}", result
    yield "Push the way you move", run_episode(lambda _, velocity: 1.0 if velocity >= 0 else -1.0, seed)
    yield "Random pedal", run_episode(lambda *_: generator.uniform(-1, 1), seed)


def summarize_results(name, results):
    returns, terminations = zip(*results, strict=True)
    return [name, f"{mean(returns):.2f}", f"{min(returns):.2f}", sum(terminations)]


seed_count, results_by_policy = json.load(sys.stdin)["seedCount"], defaultdict(list)
for seed in range(seed_count):
    for name, result in run_policies(seed, seed_count):
        results_by_policy[name].append(result)
print(json.dumps([summarize_results(name, results) for name, results in results_by_policy.items()]))
