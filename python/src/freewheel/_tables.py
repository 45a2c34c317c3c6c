"""Choices from a CSV file or a data frame."""

import csv
import io
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from . import _native
from ._log import ChoiceLog, Log
from ._model import to_model


def is_table(source: object) -> bool:
    """Whether `source` is CSV, a file, a data frame or a dict of columns."""
    if isinstance(source, Mapping):
        return not {"trials", "outcomes", "observation"} & source.keys()
    return isinstance(source, str | os.PathLike) or hasattr(source, "columns")


def _format_cell(cell: Any) -> Any:
    """pandas has NaN or NA for an empty cell, and so floats in a column of indices that has one."""
    if isinstance(cell, float):
        return "" if np.isnan(cell) else int(cell) if cell.is_integer() else cell
    return "" if repr(cell) == "<NA>" else cell


def _to_csv(source: Any) -> str:
    if isinstance(source, str) and "\n" in source:
        return source
    if isinstance(source, str | os.PathLike):
        contents = Path(source).expanduser().read_bytes()
        return contents.decode("utf-16" if contents[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
    if not is_table(source):
        raise TypeError(f"source has type {type(source).__name__}; expected CSV, a path, a data frame or its columns")
    names = list(getattr(source, "columns", source))
    rows = zip(*(np.asarray(source[name], dtype=object) for name in names), strict=True)
    output = io.StringIO()
    csv.writer(output).writerows([names, *([_format_cell(cell) for cell in row] for row in rows)])
    return output.getvalue()


def read_choices(model: Any, source: Any, **options: Any) -> list[Log]:
    """A log for each subject in a table that has a row for each step, as `Log.to_columns` returns.

    Args:
        model: Anything that `Model` takes, with `options`. The table may use its labels, or indices.
        source: The path of a CSV file, its text, a pandas data frame, or a dict of columns.

    Raises:
        ValueError: If a cell is invalid. The message names its row, counting the header as row 1, and its column.
    """
    converted = to_model(model, **options)
    return [ChoiceLog(converted, subject) for subject in _native.read_choices(converted._text, _to_csv(source))]
