"""Arrays in any of pymdp's layouts, normalized to the model format."""

import itertools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import Array, Document, is_distribution, is_object_array, to_array_list, validate_list
from ._errors import create_value_error

#: Legacy pymdp adds this to a probability before it takes the log (`spm_log_single`).
LEGACY_EPSILON = 1e-16
_ARRAY_KEYS = ("A", "B", "C", "D", "H", "pA", "pB", "pD")


def get_dependencies(model: Document, key: str, index: int) -> list[int]:
    """The factors that `A[index]` or `B[index]` depends on. `key` is "A" or "B"."""
    dependencies = model.get(f"{key}_dependencies")
    if dependencies is not None and index < len(dependencies):
        return list(dependencies[index])
    return list(range(len(model["B"]))) if key == "A" else [index]


def count_expected_axes(model: Document, key: str, index: int) -> int:
    """The number of axes of `model[key][index]`, for A, B, D or H."""
    return 1 if key in "DH" else len(get_dependencies(model, key, index)) + (1 if key == "A" else 2)


def normalize_arrays(model: Document, prefix: str = "") -> Document:
    """`model` with each of A, B, C, D, H and the counts as a list of dense arrays. `prefix` is its path in errors."""
    result = dict(model)
    for key in ("A_dependencies", "B_dependencies"):
        if result.get(key) is not None:
            validate_list(prefix + key, result[key], 2)
    # The axes of A follow from the number of factors, and those of C from the number of modalities.
    for key in ("B", "pB", "A", "pA", "D", "pD", "H"):
        if result.get(key) is not None:
            axis_count = count_expected_axes(result, key.removeprefix("p"), 0)
            result[key] = to_array_list(prefix + key, result[key], axis_count)
    if result.get("C") is not None:
        preferences = to_array_list("C", result["C"])
        is_one_table = len(result["A"]) == 1 < len(preferences) and all(np.ndim(row) == 1 for row in preferences)
        result["C"] = to_array_list("C", result["C"], 2) if is_one_table else preferences
    return result


def has_legacy_layout(model: Document) -> bool:
    return any(is_object_array(model.get(key)) for key in "ABC")


def convert_legacy_preferences(preferences: Array) -> Array:
    """Legacy C, which is outcome × step and whose softmax has a floor, as step × outcome."""
    rows = np.asarray(preferences, dtype=float).T
    floor = np.logaddexp.reduce(rows, axis=-1, keepdims=True) + math.log(LEGACY_EPSILON)
    # 20 nats above the floor, it would only add rounding noise to the user's numbers.
    return np.where(rows - floor < 20, np.logaddexp(rows, floor), rows)


def validate_batch_index(batch: int, batch_size: int) -> None:
    if not (isinstance(batch, int | np.integer) and 0 <= batch < batch_size):
        raise create_value_error("batch", f"is {batch!r}; expected an integer from 0 to {batch_size - 1}")


def get_batch_size(model: Document) -> int | None:
    """The length of the batch axis, if every array of A and B starts with one, as those of a 1.0 `Agent` do."""
    sizes = {
        len(array) if np.ndim(array) == count_expected_axes(model, key, index) + 1 else None
        for key in "AB"
        for index, array in enumerate(model[key])
    }
    return sizes.pop() if len(sizes) == 1 else None


def select_batch(model: Document, batch: int) -> Document:
    """`model` without its batch axis. An array that has none is shared by the batch."""

    def select_array(key: str, index: int, array: Array | None) -> Array | None:
        axis_count = 1 if key == "C" else count_expected_axes(model, key.removeprefix("p"), index)
        if array is None or array.ndim <= axis_count:
            return array
        validate_batch_index(batch, len(array))
        return np.asarray(array[batch])

    return model | {
        key: [select_array(key, index, array) for index, array in enumerate(model[key])]
        for key in _ARRAY_KEYS
        if model.get(key) is not None
    }


def get_distributions(value: Any) -> list[Any] | None:
    """`value` as a list of pymdp `Distribution`s, or None if it holds anything else."""
    items = [value] if is_distribution(value) else getattr(value, "distributions", value)
    return list(items) if isinstance(items, list | tuple) and items and all(map(is_distribution, items)) else None


def infer_dependencies(model: Document) -> Document:
    """`A_dependencies` and `B_dependencies`, if A and B have named axes."""
    likelihoods, transitions = get_distributions(model["A"]), get_distributions(model["B"])
    if not likelihoods or not transitions:
        return {}
    factor_names = [next(iter(distribution.event)) for distribution in transitions]
    return {
        key: [[factor_names.index(name) for name in item.batch if name in factor_names] for item in distributions]
        for key, distributions in (("A_dependencies", likelihoods), ("B_dependencies", transitions))
    }


def flatten_controls(model: Document) -> Document:
    """Gives each B one action axis and lists the `moves`, as `Agent` does for `B_action_dependencies`."""
    result = dict(model)
    control_indices, control_sizes = result.pop("B_action_dependencies", None), result.pop("num_controls", None)
    if control_indices is None and control_sizes is None:
        return result
    validate_list("num_controls", control_sizes)
    if control_indices is None:
        action_counts = [array.shape[-1] for array in model["B"]]
        if list(control_sizes) != action_counts:
            reason = f"is {control_sizes}; expected {action_counts}, or B_action_dependencies"
            raise create_value_error("num_controls", reason)
        return result
    validate_list("B_action_dependencies", control_indices, 2)
    if len(control_indices) != len(model["B"]):
        raise create_value_error("B_action_dependencies", f"has {len(control_indices)} lists; expected one for each B")

    for key in ("B", "pB"):
        if model.get(key) is not None:
            result[key] = [
                None if array is None else array.reshape(*array.shape[: count_expected_axes(model, "B", index) - 1], -1)
                for index, array in enumerate(model[key])
            ]

    def encode_action(controls: tuple[int, ...], indices: list[int]) -> int:
        return sum(
            controls[index] * math.prod(control_sizes[later_index] for later_index in indices[position + 1 :])
            for position, index in enumerate(indices)
        )

    combinations = itertools.product(*map(range, control_sizes))
    moves = sorted(
        {tuple(encode_action(controls, indices) for indices in control_indices) for controls in combinations}
    )
    is_complete = len(moves) == math.prod(array.shape[-1] for array in result["B"])
    return result if is_complete else {"moves": moves} | result


def is_compiled_model(source: object) -> bool:
    """Whether `source` is what pymdp's `compile_model` returns."""
    return isinstance(source, Mapping) and type(source).__module__ == "pymdp.distribution" and "H" in source
