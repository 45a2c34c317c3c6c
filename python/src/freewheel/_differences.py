"""The options of a pymdp agent that the engine replaces with exact inference."""

import math
from typing import Any

import numpy as np

from ._agents import EPSILON, get_planner_name, get_search_options, is_legacy_agent, is_sequence_inference
from ._arrays import Array, Document

_DEFAULT_ITERATION_COUNT = 16
#: A tree search that prunes only less probable branches than this counts as exact.
_MAX_NEGLIGIBLE_THRESHOLD = 1e-4


def _is_dirichlet_mean(array: Array, counts: Array) -> bool:
    clipped = np.maximum(counts, EPSILON)
    return np.allclose(array, clipped / clipped.sum(axis=0), rtol=0, atol=1e-5)


def _get_pruning_thresholds(agent: Any, policy_search: Any) -> dict[str, float]:
    if policy_search is not None:
        names = ("policy_prune_threshold", "observation_prune_threshold", "entropy_stop_threshold", "kl_threshold")
        return {name: get_search_options(policy_search)[name] for name in names}
    if getattr(agent, "sophisticated", False):
        return {name: getattr(agent, name) for name in ("si_policy_prune_threshold", "si_state_prune_threshold")}
    return {}


def find_unsupported_options(agent: Any, document: Document, policy_search: Any) -> list[str]:
    """`document` is the converted model of `agent`."""
    moves = document["moves"]
    options = {
        str(get_planner_name(agent)): get_planner_name(agent) is not None,
        f"inference_algo={agent.inference_algo!r}": is_sequence_inference(agent),
        "approximation for use_param_info_gain": document["novelty"],
        "learning of B from marginal beliefs": "pB" in document and document.get("learn_B", True),
        "mean-field prediction across B_dependencies": any(
            list(factors) != [index] for index, factors in enumerate(document["B_dependencies"] or [])
        ),
        "sampling_mode='marginal' outside its policies": agent.sampling_mode == "marginal"
        and moves is not None
        and len(moves) < math.prod(len(set(actions)) for actions in moves.T),
    }
    for name, threshold in _get_pruning_thresholds(agent, policy_search).items():
        options[f"{name}={threshold}"] = threshold > _MAX_NEGLIGIBLE_THRESHOLD
    for name in "ABD":
        pairs = zip(document[name], document.get(f"p{name}", []), strict=False)
        options[f"{name}, which is not the mean of p{name}"] = not all(
            counts is None or _is_dirichlet_mean(array, counts) for array, counts in pairs
        )
    if not is_legacy_agent(agent):
        is_learning = agent.learn_A or agent.learn_B
        options |= {
            f"num_iter={agent.num_iter}": agent.num_iter < _DEFAULT_ITERATION_COUNT
            and any(len(factors) > 1 for factors in agent.A_dependencies),
            "preprocess_fn": agent.preprocess_fn is not None,
            "learning_mode='offline'": is_learning and agent.learning_mode != "online",
            "learning from smoothed beliefs": is_learning and agent.inference_algo in ("ovf", "exact"),
        }
    return [name for name, is_used in options.items() if is_used]
