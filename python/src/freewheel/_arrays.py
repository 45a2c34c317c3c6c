"""Conversion of NumPy, JAX and pymdp arrays to JSON values."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import create_type_error, create_value_error

Array = NDArray[Any]
#: A model, or a part of one, with the keys of its JSON.
Document = dict[str, Any]

#: No larger array fits in the engine's 200 MB of JSON.
_MAX_ARRAY_SIZE = 100_000_000
_MAX_EXACT_INTEGER = 2**53


def is_distribution(value: object) -> bool:
    """Whether `value` is a `pymdp.distribution.Distribution`: an array with named axes."""
    return hasattr(value, "event") and hasattr(value, "data")


def is_object_array(value: object) -> bool:
    """Whether `value` is legacy pymdp's container for a list of arrays, and not an array with expressions."""
    if not (isinstance(value, np.ndarray) and value.dtype == object):
        return False
    return not any(isinstance(item, str) for item in value.flat)


def validate_list(name: str, value: Any, depth: int = 1) -> None:
    """Validates the nesting that a conversion relies on. The core validates the items."""
    if not (isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0):
        raise create_type_error(name, f"{name} has type {type(value).__name__}; expected a list")
    for index, item in enumerate(value if depth > 1 else []):
        validate_list(f"{name}[{index}]", item, depth - 1)


def validate_mapping(name: str, value: object) -> None:
    if not isinstance(value, Mapping):
        raise create_type_error(name, f"{name} has type {type(value).__name__}; expected a dict")


def to_array(name: str, value: Any) -> Array:
    """A dense array of floats, or of objects if it holds expressions. `name` is its path in errors."""
    if is_distribution(value):
        value = value.data
    if hasattr(value, "todense"):
        if math.prod(value.shape) > _MAX_ARRAY_SIZE:
            raise create_value_error(name, f"has shape {value.shape}; expected at most {_MAX_ARRAY_SIZE:,} entries")
        value = value.todense()
    try:
        array = np.asarray(value)
        if array.dtype.kind == "U" or (array.dtype == object and not is_object_array(array)):
            return np.array(value, dtype=object)
        return array if array.dtype.kind == "f" else array.astype(float)
    except (TypeError, ValueError) as error:
        raise create_value_error(name, "must be an array of numbers, with rows of one length") from error


def _count_axes(value: Any) -> int:
    """The nesting depth, following the first item of each list."""
    if isinstance(value, list | tuple) or is_object_array(value):
        return 1 + (_count_axes(value[0]) if len(value) else 0)
    return int(getattr(value.data if is_distribution(value) else value, "ndim", 0))


def to_array_list(name: str, value: Any, axis_count: int = 1) -> list[Any]:
    """A list of arrays, in which None stays None.

    As in legacy pymdp, a single array is a list of one. So are nested lists of depth `axis_count`.
    """
    # The attributes of a compiled model are dicts that wrap a list.
    value = getattr(value, "distributions", value)
    if is_distribution(value) or (hasattr(value, "dtype") and not is_object_array(value)):
        value = [value]
    elif not (isinstance(value, list | tuple) or is_object_array(value)):
        raise create_type_error(name, f"{name} has type {type(value).__name__}; expected an array or a list of arrays")
    elif len(value) and value[0] is not None and _count_axes(value) <= axis_count:
        # A list of matrices is still a list of arrays, each of which lacks an axis.
        value = value if getattr(value[0], "ndim", 0) > 1 else [value]
    return [None if item is None else to_array(f"{name}[{index}]", item) for index, item in enumerate(value)]


def _to_nested_lists(name: str, array: Array) -> Any:
    if not np.isfinite(array).all():
        index = np.argwhere(~np.isfinite(array))[0].tolist()
        raise create_value_error(name, f"must hold finite numbers, but {index} is {array[tuple(index)]}")
    if array.dtype != float:
        # As text, a float32 has its shortest round-trip digits.
        values, indices = np.unique(array, return_inverse=True)
        array = values.astype(str).astype(float)[indices.reshape(-1)].reshape(array.shape)
    # Integers are written with no decimal point.
    is_integer = (array == np.trunc(array)) & (abs(array) < _MAX_EXACT_INTEGER)
    items = np.array(array, dtype=object)
    items[is_integer] = np.asarray(array)[is_integer].astype(np.int64).tolist()
    return items.tolist()


def to_json_value(value: Any, name: str = "") -> Any:
    """The same data in built-in types. Keys whose value is None are omitted."""
    if isinstance(value, int | str | None):
        return value
    if isinstance(value, Mapping):
        prefix = f"{name}." if name else ""
        return {key: to_json_value(item, f"{prefix}{key}") for key, item in value.items() if item is not None}
    if is_distribution(value):
        value = value.data
    if hasattr(value, "dtype"):
        array = np.asarray(value)
        if array.dtype.kind == "f":
            return _to_nested_lists(name, array)
        return to_json_value(array.tolist(), name) if array.dtype == object else array.tolist()
    if isinstance(value, list | tuple | range):
        return [to_json_value(item, f"{name}[{index}]") for index, item in enumerate(value)]
    if isinstance(value, float):
        if not math.isfinite(value):
            raise create_value_error(name, f"must be finite, not {value}")
        return int(value) if value.is_integer() and abs(value) < _MAX_EXACT_INTEGER else value
    return value
