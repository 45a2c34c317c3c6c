"""Assembles a model's JSON document from an agent, a dict or arrays."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _agents, _layouts
from ._arrays import Document, to_json_value, validate_list
from ._differences import find_unsupported_options
from ._environments import convert_environment, normalize_world
from ._errors import create_type_error, create_value_error, warn_of_difference
from ._keywords import validate_keywords
from ._labels import convert_labels, get_environment_labels
from ._resources import load_resource
from ._rollouts import convert_log

_MODEL_KEYS: list[str] = load_resource("model-keys.json")
#: pymdp's names for keys of a model.
_PYMDP_NAMES = {
    "gamma": "precision",
    "policy_len": "depth",
    "use_states_info_gain": "curiosity",
    "use_param_info_gain": "novelty",
    "A_factor_list": "A_dependencies",
    "B_factor_list": "B_dependencies",
}
#: The model key for each accepted name. `_normalize_document` consumes the last three.
_KEYS_BY_NAME = (
    {key: key for key in _MODEL_KEYS}
    | {re.sub(r"[A-Z](?=[a-z])", lambda match: f"_{match[0].lower()}", key): key for key in _MODEL_KEYS}
    | _PYMDP_NAMES
    | {key: key for key in ("B_action_dependencies", "num_controls", "use_inductive")}
)
#: The keywords of `create_document`.
MODEL_KEYWORDS = [*_KEYS_BY_NAME, "env", "env_params", "policy_search", "batch"]
#: The keys that do not change what an agent computes.
_PRESENTATION_KEYS = {"trialLength", "world", "log", "labels", "notes"}


def read_json(source: str | os.PathLike[str]) -> str:
    """`source` if it is JSON text, or else the contents of that file."""
    if isinstance(source, str) and re.match(r"[\s\ufeff]*([{\[]|$)", source):
        return source.removeprefix("\ufeff")
    return Path(source).expanduser().read_text(encoding="utf-8-sig")


def write_json(document: Mapping[str, Any]) -> str:
    return json.dumps(to_json_value(document), separators=(",", ":"), default=str)


def create_document(
    source: Any,
    *,
    env: Any = None,
    env_params: Mapping[str, Any] | None = None,
    policy_search: Any = None,
    batch: int = 0,
    **options: Any,
) -> Document:
    """The model that `Model`'s arguments define, before the core validates it."""
    if env is None and env_params is not None:
        raise TypeError("got env_params without env")
    agent = source if _agents.is_agent(source) else None
    if agent is None and policy_search is not None:
        raise TypeError("got policy_search without a pymdp agent; for arrays, pass sophisticated=True and depth")
    overrides = _rename_keys(options)
    base = _convert_source(source, overrides) if agent is None else _agents.convert_agent(agent, batch, policy_search)
    has_batched_input = hasattr(source, "batch_size") or "log" in overrides or env_params is not None
    document = _normalize_document(base | overrides, _agents.is_legacy_agent(source), batch, has_batched_input)
    if "log" in document:
        document["log"] = convert_log(document["log"], agent, document, batch)
    elif env is not None:
        document["world"] = convert_environment(env, document, env_params, batch)
    document["labels"] = document["labels"] or get_environment_labels(env)

    notes = [*_to_note_list(base.get("notes")), *_to_note_list(overrides.get("notes"))]
    has_recorded_values = {"beliefs", "policyProbabilities"} <= document.get("log", {}).keys()
    if agent and not has_recorded_values and (names := find_unsupported_options(agent, base, policy_search)):
        notes.append(
            f"Freewheel does not follow this agent’s {'; '.join(names)}. "
            "To see the agent’s own numbers, give show a log of its beliefs and policy probabilities."
        )
        warn_of_difference(notes[-1])
    if agent and not has_recorded_values and (keys := sorted(overrides.keys() - _PRESENTATION_KEYS)):
        notes.append(f"This model has its own {', '.join(keys)}, so its numbers are not the pymdp agent’s.")
    return document | {"notes": notes or None}


def _rename_keys(values: Mapping[str, Any]) -> Document:
    """`values` under the model's keys, without those that are None."""
    validate_keywords("A model", values, _KEYS_BY_NAME)
    names: dict[str, str] = {}
    for name in (name for name, value in values.items() if value is not None):
        if (previous := names.setdefault(_KEYS_BY_NAME[name], name)) != name:
            raise TypeError(f"got both {previous!r} and {name!r}, which are one setting")
    return {key: values[name] for key, name in names.items()}


def _convert_source(source: Any, overrides: Document) -> Document:
    """The model that a first argument other than an agent defines."""
    if source is None:
        return {}
    if _layouts.is_compiled_model(source):
        # `compile_model` always adds H, which only inductive inference reads.
        return _rename_keys({"use_inductive": False, **source})
    if isinstance(source, Mapping) and not _layouts.get_distributions(source):
        return _rename_keys(source)
    if "A" in overrides:
        raise TypeError("got A both as the first argument and as a keyword")
    return {"A": source}


def _normalize_document(source: Document, is_legacy: bool, batch: int, has_batched_input: bool) -> Document:
    for key in ("A", "B"):
        if key not in source:
            raise create_type_error(key, f"{key} is missing; a model needs a pymdp agent, or the arrays A and B")
    if source.get("use_inductive") and "H" not in source:
        raise TypeError("got use_inductive=True without H")
    if not source.pop("use_inductive", True):
        source = {key: value for key, value in source.items() if key != "H" and not key.startswith("inductive_")}
    document = _layouts.flatten_controls(_layouts.normalize_arrays(_layouts.infer_dependencies(source) | source))
    if _layouts.get_batch_size(document) is not None:
        document = _layouts.select_batch(document, batch)
    elif not (has_batched_input or batch == 0):
        raise create_value_error("batch", f"is {batch!r}; expected 0, since no argument has a batch axis")
    if "C" in document and (is_legacy or _layouts.has_legacy_layout(source)):
        document["C"] = [_layouts.convert_legacy_preferences(array) for array in document["C"]]
    if "world" in document:
        document["world"] = normalize_world(document["world"], document)
    if "policies" in document:
        document["policies"] = getattr(document["policies"], "policy_arr", document["policies"])
    return document | {"labels": convert_labels(source.get("labels", source))}


def _to_note_list(notes: Any) -> list[str]:
    if notes is None or isinstance(notes, str):
        return [notes] if notes else []
    validate_list("notes", notes)
    return list(notes)
