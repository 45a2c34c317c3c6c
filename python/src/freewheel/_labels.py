"""Labels from pymdp's built-in environments and from arrays with named axes."""

import itertools
from typing import Any

import numpy as np

from ._arrays import Document, validate_mapping
from ._layouts import get_distributions

_GRID_ACTIONS = ["up", "right", "down", "left", "stay"]


def convert_labels(source: Any) -> Document | None:
    """`labels` unchanged, or the axis names of a model whose A and B are `Distribution`s."""
    validate_mapping("labels", source)
    if not ("A" in source and "B" in source):
        return dict(source)
    likelihoods, transitions = get_distributions(source["A"]), get_distributions(source["B"])
    if not likelihoods or not transitions:
        return None

    def describe_event(distribution: Any, key: str) -> Document:
        name, elements = next(iter(distribution.event.items()))
        return {"name": name, key: [str(element) for element in elements]}

    factors = [describe_event(distribution, "states") for distribution in transitions]
    factor_names = [factor["name"] for factor in factors]
    for factor, distribution in zip(factors, transitions, strict=True):
        # pymdp flattens a factor's control axes into one, in row-major order.
        axes = [elements for name, elements in distribution.batch.items() if name not in factor_names]
        factor["actions"] = [" + ".join(map(str, actions)) for actions in itertools.product(*axes)]
    return {"factors": factors, "senses": [describe_event(distribution, "outcomes") for distribution in likelihoods]}


def get_pymdp_class_names(env: object) -> set[str]:
    return {base.__name__ for base in type(env).__mro__ if base.__module__.startswith("pymdp.")}


def get_environment_labels(env: Any) -> Document | None:
    """Labels for the T-mazes, grid worlds and cue-chaining task that pymdp provides."""
    class_names = get_pymdp_class_names(env)
    if "CueChainingEnv" in class_names:
        return _create_cue_chaining_labels(env)
    if "TMaze" in class_names:
        return _create_t_maze_labels(["centre", "left", "right", "cue", "middle"], ["none", "left", "right"])
    if "SimplifiedTMaze" in class_names:
        labels = _create_t_maze_labels(["centre", "left", "right", "cue"], [])
        location = {"name": "location", "outcomes": ["centre", "left", "right", "cue says left", "cue says right"]}
        return labels | {"senses": [location, labels["senses"][1]]}
    # In the legacy `tmaze_demo`, location 1 and reward condition 0 are the right arm.
    if "TMazeEnv" in class_names:
        return _create_t_maze_labels(["centre", "right", "left", "cue"], ["right", "left"])
    if "TMazeEnvNullOutcome" in class_names:
        return _create_t_maze_labels(["centre", "right", "left", "cue"], ["none", "right", "left"])
    if "GridWorldEnv" in class_names:
        return _create_grid_labels(env.shape, _GRID_ACTIONS)
    if "DGridWorldEnv" in class_names:
        return _create_grid_labels(env.shape, ["left", "stay", "right"])
    if "GridWorld" in class_names:
        # It does not store its shape, but moving down adds one row's length to the state index.
        transitions = np.asarray(env.B[0])
        next_states, states = np.nonzero(transitions[:, :, env.DOWN])
        column_count = int((next_states - states).max()) or len(transitions)
        shape = [len(transitions) // column_count, column_count]
        return _create_grid_labels(shape, _GRID_ACTIONS[: transitions.shape[-1]])
    return None


def _create_grid_labels(shape: list[int], actions: list[str]) -> Document:
    return {"factors": [{"name": "location", "actions": actions, "grid": shape}], "senses": [{"name": "location"}]}


def _create_cue_chaining_labels(env: Any) -> Document:
    # The figure labels an unlabeled cell by its row and column.
    locations = [""] * env.num_location_states
    named_cells = zip(
        (env.cue1_index, *env.cue2_indices, *env.reward_indices),
        ("cue 1", *env.cue2_names, *env.reward_condition_names),
        strict=True,
    )
    for index, name in named_cells:
        locations[index] = name
    actions = [action.lower() for action in env.ACTION_LABELS]
    return {
        "factors": [
            {"name": "location", "states": locations, "actions": actions, "grid": env.grid_shape},
            {"name": "place of cue 2", "states": env.cue2_names},
            {"name": "place of reward", "states": env.reward_condition_names},
        ],
        "senses": [
            {"name": "location", "outcomes": env.location_obs_names},
            {"name": "cue 1", "outcomes": env.cue1_obs_names},
            {"name": "cue 2", "outcomes": env.cue2_obs_names},
            {"name": "reward", "outcomes": env.reward_obs_names},
        ],
    }


def _create_t_maze_labels(locations: list[str], cues: list[str]) -> Document:
    """Reward condition `i` rewards location `i + 1`."""
    return {
        "factors": [
            {"name": "location", "states": locations, "actions": locations},
            {"name": "side of reward", "states": locations[1:3]},
        ],
        "senses": [
            {"name": "location", "outcomes": locations},
            {"name": "outcome", "outcomes": ["none", "reward", "punishment"]},
            {"name": "cue", "outcomes": cues},
        ],
    }
