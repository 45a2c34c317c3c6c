import jax
import pytest

import freewheel

# Each agent runs for a few steps, so compilation would take nearly all of the time.
jax.config.update("jax_disable_most_optimizations", True)


@pytest.fixture
def run_engine():
    """Runs a figure's model, and returns the observations of steps 0 to 12 with their policy probabilities."""

    def collect_observations(figure):
        world, observations = freewheel.DiscreteWorld(figure), []
        while len(observations) <= 12 and not (observations and observations[-1]["finished"]):
            observations.append(world.observe() | {"probability": world.plan().probability})
            world.step()
        return observations

    return collect_observations
