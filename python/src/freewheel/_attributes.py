"""Keywords as the attributes of a figure's element."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from . import _native
from ._arrays import to_json_value
from ._errors import create_value_error
from ._keywords import suggest_name, validate_keywords
from ._resources import load_resource
from ._settings import convert_setting

#: Matches the global HTML attributes, which every element accepts.
_GLOBAL_ATTRIBUTE_PATTERN = re.compile(r"id|class|style|title|lang|dir|(data|aria)(-[a-z0-9]+)+")


def get_definition(figure_name: str) -> dict[str, Any]:
    """A figure's `title`, the name of its `simulation`, and its `attributes` by name."""
    definitions: dict[str, dict[str, Any]] = load_resource("figures.json")
    if figure_name not in definitions:
        raise ValueError(f"unknown figure {figure_name!r}; expected one of {', '.join(definitions)}")
    return definitions[figure_name]


def get_attribute_keywords(figure_name: str) -> list[str]:
    """The attributes of `<freewheel-FIGURE_NAME>`, in snake case."""
    return [name.replace("-", "_") for name in get_definition(figure_name)["attributes"]]


def to_attribute_name(keyword: str) -> str:
    """`engine_limit` or `engineLimit` as `engine-limit`, and `class_` as `class`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", "-", keyword.removesuffix("_")).lower()


def is_attribute(figure_name: str, keyword: str) -> bool:
    name = to_attribute_name(keyword)
    return name in get_definition(figure_name)["attributes"] or bool(_GLOBAL_ATTRIBUTE_PATTERN.fullmatch(name))


def format_value(value: Any) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return json.dumps(to_json_value(value), separators=(",", ":"), ensure_ascii=False)
    if isinstance(value, list | tuple | range):
        has_rows = any(isinstance(item, list | tuple | np.ndarray) for item in value)
        return (";" if has_rows else " ").join(map(format_value, value))
    return str(value)


def _format_messages(source: Any) -> str:
    """A dict, JSON text or a file as JSON text, so that the figure needs no other file. A URL is unchanged."""
    if isinstance(source, str) and re.match(r"\s*https?://", source, re.IGNORECASE):
        return source
    if isinstance(source, str | os.PathLike):
        is_json = isinstance(source, str) and source.lstrip().startswith("{")
        try:
            # From bytes, `json.loads` detects a byte-order mark and UTF-16.
            source = json.loads(str(source) if is_json else Path(source).expanduser().read_bytes())
        except ValueError as error:
            raise create_value_error("messages", f"is not JSON: {error}") from None
    if not isinstance(source, Mapping):
        raise TypeError(f"messages has type {type(source).__name__}; expected a dict, or the path of a JSON object")
    keys = load_resource("message-keys.json")
    for key, message in source.items():
        if key not in keys:
            raise create_value_error("messages", f"has the unknown key {key!r}.{suggest_name(key, keys)}")
        if not isinstance(message, str):
            raise create_value_error("messages", f"must hold text, but {key!r} is {message!r}")
    return format_value(source)


def _format_attribute(keyword: str, value: Any) -> str:
    if keyword == "messages":
        return _format_messages(value)
    # A name may contain any separator, so a list of names is written as JSON.
    if to_attribute_name(keyword).endswith("-names") and not isinstance(value, str):
        return json.dumps([str(name) for name in value], ensure_ascii=False)
    return format_value(convert_setting(keyword, value))


def _validate_names(keyword: str, text: str, accepted: list[str]) -> None:
    """Validates a list of panels or of controls."""
    normalized_names = {re.sub(r"[-_]", "", name) for name in accepted}
    for name in re.findall(r"[^\s,;]+", text):
        if re.sub(r"[-_]", "", name.lower()) not in normalized_names:
            raise create_value_error(keyword, f"must be among {', '.join(accepted)}; received {name!r}")


def _validate_attributes(figure_name: str, attributes: Mapping[str, str]) -> None:
    """Parses each attribute as the element will, and starts the figure's simulation with the settings among them."""
    definition = get_definition(figure_name)
    settings = {}
    for name, text in attributes.items():
        keyword, field = name.replace("-", "_"), definition["attributes"].get(name, {"kind": "text"})
        if "names" in field:
            _validate_names(keyword, text, field["names"])
        value = text if field["kind"] == "text" else _native.read_value(keyword, field, text)
        if field.get("isSetting"):
            settings[keyword] = value
    getattr(_native, definition["simulation"])(definition["defaults"] | settings)


def convert_attributes(figure_name: str, keywords: Mapping[str, object]) -> dict[str, str]:
    """The validated attributes of `<freewheel-FIGURE_NAME>`. A keyword whose value is None is omitted."""
    unknown_keywords = (keyword for keyword in keywords if not is_attribute(figure_name, keyword))
    validate_keywords(f"{figure_name}()", unknown_keywords, get_attribute_keywords(figure_name))
    attributes = {
        to_attribute_name(keyword): _format_attribute(keyword, value)
        for keyword, value in keywords.items()
        if value is not None
    }
    _validate_attributes(figure_name, attributes)
    return attributes
