"""A pymdp agent as a model.

It follows the source of pymdp 1.0.5: `Agent.infer_policies` and `Agent.sample_action`, and their legacy counterparts.
"""

import inspect
import math
from typing import Any

import numpy as np

from ._arrays import Array, Document, to_array, to_array_list
from ._layouts import LEGACY_EPSILON, validate_batch_index

#: pymdp 1.0 clips probabilities and counts at this value (`maths.MINVAL`).
EPSILON = float(np.finfo(float).eps)
_LEGACY_INDUCTIVE_THRESHOLD = 1 / 16


def is_agent(value: object) -> bool:
    return all(hasattr(value, name) for name in ("A", "B", "policies", "infer_policies"))


def is_legacy_agent(value: object) -> bool:
    return is_agent(value) and not hasattr(value, "batch_size")


def is_sequence_inference(agent: Any) -> bool:
    return str(agent.inference_algo).lower() in ("mmp", "vmp")


def get_policies(agent: Any) -> Array:
    """The agent's policies, as policy × step × factor."""
    policies = getattr(agent.policies, "policy_arr", agent.policies)
    if isinstance(policies, list) and len(lengths := sorted({len(policy) for policy in policies})) > 1:
        raise ValueError(f"agent.policies have lengths {lengths}; expected one length")
    return np.asarray(policies).astype(int)


def get_search_options(policy_search: Any) -> dict[str, Any]:
    """The arguments with which `si_policy_search` created `policy_search`."""
    if not getattr(policy_search, "__qualname__", "").startswith("si_policy_search."):
        raise TypeError(
            f"policy_search is {policy_search!r}; expected what si_policy_search(…) returns. "
            "For another planner, give show a rollout as log"
        )
    return dict(inspect.getclosurevars(inspect.unwrap(policy_search)).nonlocals)


def _has_equivalent_induction(agent: Any) -> bool:
    """Whether a legacy agent's I is what pymdp 1.0 and the engine compute at its default `ii_threshold`.

    It does not store that threshold, and it follows B forward from the goal, where they follow it backward.
    """
    if getattr(agent, "I", None) is None or agent.sophisticated:
        return False
    return all(
        np.array_equal(rows[1:], rows[:-1] @ (transitions > _LEGACY_INDUCTIVE_THRESHOLD).any(axis=-1) > 0)
        for rows, transitions in zip(agent.I, agent.B, strict=True)
    )


def get_planner_name(agent: Any) -> str | None:
    """The name of the agent's planner, if the engine does not implement it."""
    if is_legacy_agent(agent):
        is_unsupported = getattr(agent, "I", None) is not None and not _has_equivalent_induction(agent)
        return "legacy inductive inference" if is_unsupported else None
    return (
        "inductive inference from I" if agent.use_inductive and agent.H is None and any(map(np.any, agent.I)) else None
    )


def convert_agent(agent: Any, batch: int, policy_search: Any) -> Document:
    """The model of a 1.0 or legacy agent. A legacy agent's C keeps its legacy layout."""
    document = _convert_legacy_agent(agent) if is_legacy_agent(agent) else _convert_jax_agent(agent, batch)
    document |= {"action_selection": agent.action_selection, "sampling_mode": agent.sampling_mode}
    if policy_search is not None:
        options = get_search_options(policy_search)
        # Every level of the search reads the first row of C.
        document |= {"precision": options["gamma"], "C": [np.atleast_2d(array)[0] for array in document["C"]]}
        return _use_closed_loop(document, agent, options["horizon"])
    if getattr(agent, "sophisticated", False):
        # The legacy agent passes 1 to its search, whatever its `gamma`.
        return _use_closed_loop(document | {"precision": 1}, agent, agent.si_horizon)
    if not agent.use_utility:
        del document["C"]
    return document | {"curiosity": bool(agent.use_states_info_gain), "novelty": bool(agent.use_param_info_gain)}


def _use_closed_loop(document: Document, agent: Any, horizon: int) -> Document:
    """pymdp's tree searches always score utility and information gain, and read neither E nor the counts."""
    if (policy_length := get_policies(agent).shape[1]) != 1:
        raise ValueError(f"agent.policy_len is {policy_length}; expected 1 for sophisticated inference")
    kept = {key: value for key, value in document.items() if not key.startswith(("E", "H", "inductive_", "policies"))}
    return kept | {"sophisticated": True, "depth": horizon, "curiosity": True, "novelty": False}


def _convert_policies(policies: Array, prior: Array, transitions: list[Array]) -> Document:
    """`policies` are listed unless they are every sequence of their moves, in the engine's order."""
    _, depth, factor_count = policies.shape
    moves, move_indices = np.unique(policies.reshape(-1, factor_count), axis=0, return_inverse=True)
    has_all_moves = len(moves) == math.prod(array.shape[-1] for array in transitions)
    has_all_sequences = len(policies) == len(moves) ** depth and np.array_equal(
        move_indices.reshape(-1, depth).T, np.unravel_index(np.arange(len(policies)), [len(moves)] * depth)
    )
    return {
        "moves": None if has_all_moves else moves,
        "E": None if (prior == prior[0]).all() else prior,
    } | ({"depth": depth} if has_all_sequences else {"policies": policies})


def _convert_jax_agent(agent: Any, batch: int) -> Document:
    validate_batch_index(batch, agent.batch_size)

    def select_arrays(name: str) -> list[Array]:
        return [to_array(name, array)[batch] for array in getattr(agent, name)]

    def select_value(name: str) -> Array:
        return np.asarray(np.asarray(getattr(agent, name))[batch])

    document: Document = {name: select_arrays(name) for name in "ABCD"}
    document |= _convert_policies(get_policies(agent), np.maximum(select_value("E"), EPSILON), document["B"])
    for name in "AB":
        is_learned = bool(getattr(agent, f"learn_{name}"))
        # pymdp reads the counts only to learn and to compute parameter information gain.
        if getattr(agent, f"p{name}") is not None and (is_learned or agent.use_param_info_gain):
            document |= {f"p{name}": select_arrays(f"p{name}"), f"learn_{name}": is_learned}
    if agent.use_inductive and agent.H is not None:
        document |= {"H": select_arrays("H"), "inductive_depth": agent.inductive_depth}
        document |= {name: select_value(name) for name in ("inductive_threshold", "inductive_epsilon")}
    return document | {
        "A_dependencies": agent.A_dependencies,
        "B_dependencies": agent.B_dependencies,
        "precision": select_value("gamma"),
        "alpha": select_value("alpha"),
        "jointInformation": False,
    }


def _convert_legacy_agent(agent: Any) -> Document:
    document: Document = {name: to_array_list(name, getattr(agent, name)) for name in "ABCD"}
    document |= _convert_policies(get_policies(agent), np.maximum(agent.E, LEGACY_EPSILON), document["B"])
    learned_indices = {"pA": agent.modalities_to_learn, "pB": agent.factors_to_learn, "pD": agent.factors_to_learn}
    for name, indices in learned_indices.items():
        if getattr(agent, name) is not None:
            counts = to_array_list(name, getattr(agent, name))
            is_all = isinstance(indices, str)
            document[name] = [array if is_all or index in indices else None for index, array in enumerate(counts)]
            document[f"lr_{name}"] = getattr(agent, f"lr_{name}")
    if _has_equivalent_induction(agent):
        document |= {
            "H": agent.H,
            "inductive_depth": len(agent.I[0]),
            "inductive_threshold": _LEGACY_INDUCTIVE_THRESHOLD,
        }
    return document | {
        "A_dependencies": getattr(agent, "A_factor_list", None),
        "B_dependencies": getattr(agent, "B_factor_list", None),
        "precision": agent.gamma,
        "alpha": agent.alpha,
        # `control.select_highest` samples among tied actions.
        "tieBreaking": "random",
        # Versions without factor lists compute the information gain of all modalities jointly.
        "jointInformation": not hasattr(agent, "A_factor_list"),
    }
