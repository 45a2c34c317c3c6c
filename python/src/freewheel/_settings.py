"""Python objects as the settings that the core takes as text."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _native
from ._arrays import to_json_value


def _format_map(rows: Any) -> Any:
    """A list of rows, or Gymnasium's `env.unwrapped.desc`, as text."""
    if not isinstance(rows, list | tuple | np.ndarray) or not all(np.iterable(row) for row in rows):
        return rows
    cells = [row.decode() if isinstance(row, bytes) else row for row in rows]
    return "/".join("".join(cell.decode() if isinstance(cell, bytes) else str(cell) for cell in row) for row in cells)


def format_parameters(values: Any) -> Any:
    """`{"win": 3}` as "win=3"."""
    if not isinstance(values, Mapping):
        return values
    return " ".join(f"{name}={value}" for name, value in to_json_value(values, "parameters").items())


def convert_setting(name: str, value: Any) -> Any:
    """A map, a model or the values of parameters as text. Any other value is unchanged."""
    if isinstance(value, str) and name != "model":
        return value
    if name == "map":
        return _format_map(value)
    if name == "model":
        # That module imports this one.
        from ._model import to_model

        return to_model(value).to_json()
    return format_parameters(value) if name.lower().endswith("parameters") else value


def convert_settings(class_name: str, mapping: Any, keywords: Mapping[str, Any] | None) -> dict[str, Any]:
    """The positional `mapping` and the `keywords` of a call on a simulation. The native module calls this."""
    if class_name == "DiscreteWorld" and mapping is not None and (not isinstance(mapping, Mapping) or "A" in mapping):
        mapping = {"model": mapping}
    if not isinstance(mapping, Mapping | None):
        raise TypeError(f"{class_name}() got a {type(mapping).__name__}; expected keywords, or a dict of them")
    settings = {
        name: convert_setting(str(name), value) for name, value in {**(mapping or {}), **(keywords or {})}.items()
    }
    if class_name == "GridWorld" and (lake := _native.GridWorld.parse_frozen_lake(settings.get("map", ""))):
        return {**lake, **settings, "map": lake["map"]}
    return settings
