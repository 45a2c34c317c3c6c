"""A recorded run as a model's `log`."""

import itertools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ._agents import get_planner_name, get_policies, is_agent, is_sequence_inference
from ._arrays import Array, Document, is_object_array, validate_list
from ._errors import create_type_error
from ._keywords import validate_keywords
from ._layouts import validate_batch_index

_LOG_KEYS = ("outcomes", "actions", "beliefs", "priorBeliefs", "policyProbabilities", "planner")
#: pymdp's names for keys of a log.
_KEY_ALIASES = {
    "qs": "beliefs",
    "empirical_prior": "priorBeliefs",
    "qpi": "policyProbabilities",
    "q_pi": "policyProbabilities",
}


def convert_log(run: Any, agent: Any, model: Document | None, batch: int) -> Document:
    """Converts what pymdp's `rollout` returns, or its `info`, or a dict of lists with an item for each step.

    `agent` is the pymdp agent that produced `run`, or None if it is unknown. With no `model`, policy
    probabilities keep their order.
    """
    carry, info = run if isinstance(run, tuple) and len(run) == 2 else ({}, run)
    if agent is None and isinstance(carry, Mapping) and is_agent(carry.get("agent")):
        agent = carry["agent"]
    if isinstance(info, Mapping) and "trials" in info:
        validate_list("log.trials", info["trials"])
        log = {**info, "trials": [_convert_trial(trial, batch) for trial in info["trials"]]}
    elif isinstance(info, Mapping) and "outcomes" in info:
        log = _convert_step_lists(info, batch)
    elif isinstance(info, Mapping) and "observation" in info:
        log = _convert_rollout(info, agent, batch)
    else:
        raise create_type_error(
            "log", "log must be a dict of trials or of outcomes and actions, or what pymdp's rollout returns"
        )
    if agent is not None and is_sequence_inference(agent):
        # Its prior is for the start of the inference window, not for the current step.
        log.pop("priorBeliefs", None)
    if agent is not None and model is not None and "policyProbabilities" in log:
        planner = log.get("planner") or get_planner_name(agent)
        log["planner"] = None if planner == "si_policy_search" and model.get("sophisticated") else planner
        log |= _reorder_policies(log, get_policies(agent), model)
    return log


def _convert_trial(trial: Any, batch: int) -> Any:
    """A trial's outcomes and actions, without what a simulation adds. The core rejects any that is malformed."""
    if not (isinstance(trial, Mapping) and "outcomes" in trial):
        return trial
    steps = {key: trial.get(key) for key in ("outcomes", "actions")}
    return steps if all(map(_is_index_table, steps.values())) else _convert_step_lists(steps, batch)


def _is_index_table(steps: Any) -> bool:
    """Whether `steps` already has the format's layout, which is the common case and needs no conversion."""
    if isinstance(steps, np.ndarray):
        return steps.ndim == 2 and steps.dtype.kind == "i"
    return isinstance(steps, list) and all(type(row) is list and all(type(i) is int for i in row) for row in steps)


def _convert_rollout(info: Mapping[str, Any], agent: Any, batch: int) -> Document:
    """Every array of `info` starts with a batch axis and a time axis."""
    validate_batch_index(batch, len(info["action"]))

    def split_steps(arrays: list[Any]) -> list[tuple[Array, ...]]:
        return list(zip(*(np.asarray(array)[batch] for array in arrays), strict=True))

    observations = info["observation"]
    if getattr(agent, "preprocess_fn", None) is not None:
        steps = [[array[:, step] for array in observations] for step in range(info["action"].shape[1])]
        observations = [np.stack(arrays, axis=1) for arrays in zip(*map(agent.process_obs, steps), strict=True)]
    log: Document = {
        "outcomes": _decode_outcomes(split_steps(observations)),
        "actions": np.asarray(info["action"])[batch],
    }
    for key in ("qs", "empirical_prior"):
        if key in info:
            log[_KEY_ALIASES[key]] = [[np.ravel(belief) for belief in step] for step in split_steps(info[key])]
    if "qpi" in info:
        log |= {"policyProbabilities": np.asarray(info["qpi"])[batch], "planner": _detect_planner(info)}
    if "search_tree" in info:
        # mctx's output overwrites `info["action"]` with its own proposal, which is not the action that was taken.
        if agent is None or (agent.action_selection, agent.sampling_mode) != ("deterministic", "full"):
            raise ValueError(
                "log is from mcts_policy_search, whose actions rollout does not record. They can be recovered only "
                "for an agent with action_selection='deterministic' and sampling_mode='full'"
            )
        log["actions"] = get_policies(agent)[log["policyProbabilities"].argmax(axis=1), 0]
    return log


def _detect_planner(info: Mapping[str, Any]) -> str | None:
    """Each `policy_search` adds its own keys to `info`."""
    names = {"tree": "si_policy_search", "search_tree": "mcts_policy_search", "neg_efe": None}
    return next((name for key, name in names.items() if key in info), "a custom policy_search")


def _convert_step_lists(source: Mapping[str, Any], batch: int) -> Document:
    """The values may be as `Agent`'s methods return them: in 1.0, with a batch axis and perhaps a time axis."""
    validate_keywords("log", source, [*_LOG_KEYS, *_KEY_ALIASES])
    log = {_KEY_ALIASES.get(key, key): value for key, value in source.items() if value is not None}

    for key in log.keys() - {"planner"}:
        validate_list(f"log.{key}", log[key])

    def select_vector(value: Any) -> Array:
        array = np.asarray(value)
        if array.ndim < 2:
            return array
        validate_batch_index(batch, len(array))
        return np.asarray(array[batch].reshape(-1, array.shape[-1])[-1])

    def split_items(step: Any) -> list[Any]:
        items = step if isinstance(step, list | tuple) or is_object_array(step) else np.ravel(select_vector(step))
        return [None if item is None else select_vector(item) for item in items]

    def split_factors(step: Any) -> list[Array]:
        return [select_vector(step)] if np.isscalar(step[0]) else [select_vector(belief) for belief in step]

    converters: dict[str, Callable[[Any], Any]] = {
        "outcomes": lambda steps: _decode_outcomes([split_items(step) for step in steps]),
        "actions": lambda steps: [[item.item() for item in split_items(step)] for step in steps],
        "beliefs": lambda steps: [split_factors(step) for step in steps],
        "priorBeliefs": lambda steps: [split_factors(step) for step in steps],
        "policyProbabilities": lambda steps: [select_vector(step) for step in steps],
        "planner": str,
    }
    log = {key: converters[key](value) for key, value in log.items()}
    # A typical loop ends with `env.step`, whose outcome the agent never observes.
    if "beliefs" in log and len(log["outcomes"]) - 1 == len(log["beliefs"]) == len(log.get("actions", [])):
        log["outcomes"].pop()
    return log


def _decode_outcomes(steps: list[Any]) -> list[list[Any]]:
    """Outcome indices from indices or one-hot vectors."""

    def decode_outcome(step: int, modality: int, outcome: Array) -> Any:
        if outcome.size == 1:
            return outcome.item()
        if np.count_nonzero(outcome) != 1 or outcome.sum() != 1:
            raise ValueError(
                f"log.outcomes[{step}][{modality}] is {outcome.ravel().tolist()}; expected an index or a one-hot vector"
            )
        return outcome.argmax()

    return [
        [None if outcome is None else decode_outcome(step, modality, outcome) for modality, outcome in enumerate(row)]
        for step, row in enumerate(steps)
    ]


def _reorder_policies(log: Document, policies: Array, model: Document) -> Document:
    """The log's `policyProbabilities`, which are over `policies`, in the engine's order for `model`."""
    moves = model.get("moves")
    if moves is None:
        moves = itertools.product(*(range(array.shape[-1]) for array in model["B"]))
    move_indices = {tuple(map(int, move)): index for index, move in enumerate(moves)}
    planner, listed_policies = log["planner"], model.get("policies")
    depth = model.get("depth", 1) if listed_policies is None else len(listed_policies[0])
    if model.get("sophisticated"):
        depth, listed_policies = 1, None
    if not planner and policies.shape[1] != depth:
        planner = f"policy_len={policies.shape[1]}"
    if not planner and listed_policies is not None:
        if np.array_equal(listed_policies, policies):
            return {}
        planner = "other policies"
    # Another planner's policies are comparable only by their first move.
    depth = 1 if planner else depth
    try:
        sequences = np.array([[move_indices[tuple(move)] for move in policy[:depth]] for policy in policies.tolist()])
    except KeyError as error:
        raise ValueError(f"log has policies with the joint action {error}, which is not in moves") from None
    policy_indices = sequences @ len(move_indices) ** np.arange(depth)[::-1]

    rows = []
    for step, row in enumerate(log["policyProbabilities"]):
        if len(row) != len(policies):
            raise ValueError(
                f"log.policyProbabilities[{step}] has {len(row)} entries; expected {len(policies)}, "
                "one for each of the agent's policies"
            )
        rows.append(np.bincount(policy_indices, row, len(move_indices) ** depth).astype(np.result_type(row, "f4")))
    return {"policyProbabilities": rows, "planner": planner}
