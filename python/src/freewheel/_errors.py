"""The package's errors and warnings."""

import inspect
import warnings


class DifferenceWarning(UserWarning):
    """Freewheel's values may differ from the pymdp agent's, and no log supplies them. Also added to `notes`."""


class _MalformedArgumentError(TypeError, ValueError):
    """An unknown name or a wrong type: a `TypeError` as a keyword, and a `ValueError` as part of a model."""


def create_type_error(field: str, message: str) -> TypeError:
    error = _MalformedArgumentError(message)
    vars(error)["field"] = field
    return error


def create_value_error(field: str, reason: str) -> ValueError:
    """An error like the core's: its message starts with `field`, which is also its attribute."""
    error = ValueError(f"{field} {reason}")
    vars(error)["field"] = field
    return error


def warn_of_difference(message: str) -> None:
    """Attributes the warning to the first caller outside this package."""
    frame, stack_level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, stack_level = frame.f_back, stack_level + 1
    warnings.warn(message, DifferenceWarning, stacklevel=stack_level)
