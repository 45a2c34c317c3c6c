"""pymdp models that several test modules use."""

import jax.numpy as jnp
import numpy as np
from pymdp.agent import Agent

SIGHT = np.array([[0.9, 0.2], [0.1, 0.8]], dtype=np.float32)
SWITCH = np.array([[[1.0, 0.0], [1.0, 0.0]], [[0.0, 1.0], [0.0, 1.0]]])


def create_maze_agent(env, **options):
    """An agent whose model is the `TMaze` `env`."""
    defaults = {
        "C": [jnp.zeros(5), jnp.array([0.0, 3.0, -4.0]), jnp.zeros(3)],
        "D": [jnp.eye(5)[0], jnp.ones(2) / 2],
        "A_dependencies": env.A_dependencies,
        "B_dependencies": env.B_dependencies,
    }
    return Agent(list(env.A), list(env.B), **(defaults | options))


def infer_first_policies(agent, outcomes):
    beliefs = agent.infer_states([jnp.array([[outcome]]) for outcome in outcomes], agent.D)
    return agent.infer_policies(beliefs)[0][0]
