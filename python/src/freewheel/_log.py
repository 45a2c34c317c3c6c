"""The trials of one subject: simulated, or read from a table."""

import abc
import functools
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from . import _native
from ._arrays import Array
from ._documents import write_json
from ._figure import ModelFigure
from ._model import Model
from ._record import Record

#: The fields of a trial that have one row for each step, all of one length.
_MATRIX_FIELDS = ("outcomes", "actions", "states", "counts", "learned", "move_probabilities")
_INTEGER_COLUMNS = ("step", "trial")


def _stack_rows(trials: list[Record]) -> list[Record]:
    """A missing outcome, which is None, makes an array of objects."""
    return [Record(trial | {key: np.array(trial[key]) for key in _MATRIX_FIELDS if key in trial}) for trial in trials]


def _to_column(name: str, cells: list[Any]) -> Array:
    """Labels as objects, with None for an empty cell, or numbers, with NaN."""
    if any(isinstance(cell, str) for cell in cells):
        return np.array(cells, dtype=object)
    return np.array(cells, dtype=int if name in _INTEGER_COLUMNS else float)


class Log(Mapping[str, Any]):
    """The trials of one subject, from `simulate_trials` or `read_choices`. It is also the dict `{"trials": …}`."""

    #: The model that it was simulated or read with.
    model: Model
    #: The subject's name, in a table that has a subject column.
    name = ""

    @property
    @abc.abstractmethod
    def trials(self) -> list[Record]:
        """For each trial of n moves: n rows of `actions`, and n + 1 of `outcomes`.

        A simulated trial also has `states`, `beliefs`, `move_probabilities`, `terms`, `counts` and `learned`.
        """

    @abc.abstractmethod
    def show(self, **attributes: object) -> ModelFigure:
        """The trials as a live figure. `attributes` are those of the element."""

    @abc.abstractmethod
    def _create_table(self) -> list[list[Any]]:
        """A header, and a row for each row of each trial."""

    def to_columns(self) -> dict[str, Array]:
        """The columns of the figure's Steps CSV, in the model's labels. `pandas.DataFrame` accepts the result."""
        return {name: _to_column(name, cells) for name, *cells in zip(*self._create_table(), strict=True)}

    def _write_json(self, *keys: str) -> str:
        return write_json({"trials": [{key: trial.get(key) for key in keys} for trial in self.trials]})

    @functools.cached_property
    def _trial_log(self) -> _native.TrialLog:
        return _native.TrialLog(self._write_json("outcomes", "actions", "rows"))

    def __getitem__(self, key: str) -> Any:
        return {"trials": self.trials}[key]

    def __iter__(self) -> Iterator[str]:
        return iter(["trials"])

    def __len__(self) -> int:
        return 1

    def __eq__(self, other: object) -> bool:
        """Whether the outcomes and actions are equal."""
        keys = ("outcomes", "actions")
        return isinstance(other, Log) and self._write_json(*keys) == other._write_json(*keys)

    def __repr__(self) -> str:
        return f"<freewheel.Log of {len(self.trials)} trials{self.name and f' by {self.name!r}'}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_trial_log"}


class SimulatedLog(Log):
    def __init__(self, model: Model, record: "_native.RunRecord | _StoredRecord", seed: Any, parameters: Any) -> None:
        self.model, self._record, self._seed, self._parameters = model, record, seed, parameters

    @functools.cached_property
    def trials(self) -> list[Record]:
        return _stack_rows(self._record.get_trials())

    def show(self, **attributes: object) -> ModelFigure:
        # The same seed gives the same run, which unlike a log also has the true states.
        model = Model(self.model.to_dict() | {"log": None})
        step_count = sum(len(trial.actions) for trial in self.trials)
        return model.show(**{"seed": self._seed, "parameters": self._parameters, "steps": step_count, **attributes})

    def _create_table(self) -> list[list[Any]]:
        return self._record.to_table(self.model._text)

    @functools.cached_property
    def _trial_log(self) -> _native.TrialLog:
        return self._record.to_log() if isinstance(self._record, _native.RunRecord) else super()._trial_log

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"trials": self.trials, "_record": _StoredRecord(self)}


class _StoredRecord:
    """A simulated record's contents in Python's types, so that a pickle holds the data and not just its seed."""

    def __init__(self, log: SimulatedLog) -> None:
        self._trials, self._table = log.trials, log._create_table()

    def get_trials(self) -> list[Record]:
        return self._trials

    def to_table(self, _model: _native.ModelText) -> list[list[Any]]:
        return self._table


class ChoiceLog(Log):
    def __init__(self, model: Model, subject: Record) -> None:
        self.model, self.name, self._trials = model, subject.name, _stack_rows(subject.trials)

    @property
    def trials(self) -> list[Record]:
        return self._trials

    def show(self, **attributes: object) -> ModelFigure:
        return Model(self.model, log=self).show(**attributes)

    def _create_table(self) -> list[list[Any]]:
        step_count = sum(len(trial.actions) for trial in self.trials)
        return _native.DiscreteWorld(Model(self.model, log=self)).step_table(step_count).complete().rows
