"""A pymdp environment as a model's `world`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import Document, to_array_list, to_json_value, validate_list, validate_mapping
from ._keywords import validate_keywords
from ._labels import get_pymdp_class_names
from ._layouts import normalize_arrays, select_batch

_WORLD_KEYS = ("A", "B", "D", "A_dependencies", "B_dependencies")


def normalize_world(world: Mapping[str, Any], model: Document) -> Document:
    """`world` with lists of dense arrays. Missing keys are read from `model` to resolve the nesting depth."""
    validate_mapping("world", world)
    validate_keywords("env", world, (*_WORLD_KEYS, "schedule"))
    provided = {key: value for key, value in world.items() if value is not None}
    defaults = {key: model.get(key) for key in _WORLD_KEYS}
    normalized = normalize_arrays(defaults | provided, "world.")
    if "schedule" in provided:
        validate_list("world.schedule", provided["schedule"])
        normalized["schedule"] = [
            _normalize_change(change, normalized, f"world.schedule[{index}].")
            for index, change in enumerate(provided["schedule"])
        ]
    return {key: normalized[key] for key in provided}


def _normalize_change(change: Any, world: Document, prefix: str) -> Any:
    """One entry of a world's schedule. The core rejects any that is malformed."""
    if not isinstance(change, Mapping):
        return change
    normalized = normalize_arrays(world | dict(change), prefix)
    return {key: normalized[key] for key in change}


def convert_environment(env: Any, model: Document, env_params: Mapping[str, Any] | None, batch: int) -> Document | None:
    """The arrays of `env` that differ from those of `model`."""
    if isinstance(env, Mapping):
        world = normalize_world({**env, **(env_params or {})}, model)
    elif hasattr(env, "get_likelihood_dist"):
        world = _convert_legacy_environment(env)
    else:
        world = normalize_world({key: getattr(env, key, None) for key in _WORLD_KEYS} | dict(env_params or {}), model)
        if "A" not in world or "B" not in world:
            raise TypeError("env has no arrays A and B; pass its env_params too, or a rollout of it as log")
        world = select_batch(world, batch)
    values = to_json_value(world, "world")
    return {key: value for key, value in values.items() if value != to_json_value(model.get(key), key)} or None


def _convert_legacy_environment(env: Any) -> Document:
    likelihoods = to_array_list("world.A", env.get_likelihood_dist())
    transitions = to_array_list("world.B", env.get_transition_dist())
    return {
        "A": likelihoods,
        "B": transitions,
        "D": _get_legacy_initial_state(env, [len(array) for array in transitions]),
        "A_dependencies": [list(range(len(transitions)))] * len(likelihoods),
        "B_dependencies": [[factor] for factor in range(len(transitions))],
    }


def _get_legacy_initial_state(env: Any, state_counts: list[int]) -> list[Any] | None:
    """A legacy environment has no D, so this is the state in which its current episode began."""
    state = getattr(env, "state", None)
    if getattr(env, "last_action", None) is not None:
        state = getattr(env, "init_state", state)
    if get_pymdp_class_names(env) & {"TMazeEnv", "TMazeEnvNullOutcome"}:
        # `reset()` starts at the center and samples the reward condition; `reset(state)` records no condition.
        if state is None:
            return [np.eye(4)[0], np.full(2, 0.5)]
        if env.reward_condition is not None:
            state = [0, state[1]]
    if state is None:
        return None
    factor_states = [state] if np.isscalar(state) or len(state) != len(state_counts) else state
    return [
        np.eye(count)[int(value)] if np.isscalar(value) else value  # type: ignore[arg-type]
        for value, count in zip(factor_states, state_counts, strict=True)
    ]
