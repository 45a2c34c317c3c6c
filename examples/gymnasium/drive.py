"""Drives Gymnasium's MountainCarContinuous-v0 with Freewheel's agent, which is not told the hill and learns it."""

import gymnasium
import numpy as np

import freewheel

ENGINE_LIMIT = 0.0015


def create_agent() -> freewheel.CarAgent:
    """The agent knows its engine, the form of a step and where the goal is."""
    return freewheel.CarAgent(
        range=[-1.2, 0.6],
        engine_limit=ENGINE_LIMIT,
        friction=0,
        speed_limit=0.07,
        goal=0.45,
        fog=True,
        park=False,
        hurry=False,
        horizon=400,
    )


if __name__ == "__main__":
    agent, environment = create_agent(), gymnasium.make("MountainCarContinuous-v0")
    for episode in range(3):
        observation, _ = environment.reset(seed=episode)
        agent.reset()
        episode_return, terminated, truncated = 0.0, False, False
        while not (terminated or truncated):
            action = np.array([agent.drive(*observation) / ENGINE_LIMIT], dtype=np.float32)
            observation, reward, terminated, truncated, _ = environment.step(action)
            episode_return += float(reward)
        print(f"Episode {episode + 1}: return {episode_return:.1f}")
