"""Simulated subjects, likelihoods and fits."""

import contextlib
import copy
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from . import _native
from ._arrays import to_json_value
from ._documents import write_json
from ._errors import create_value_error
from ._figure import ModelFigure
from ._log import Log, SimulatedLog
from ._model import Model, to_model
from ._progress import print_progress
from ._record import Record
from ._rollouts import convert_log
from ._tables import is_table, read_choices

if TYPE_CHECKING:
    from ._generated.declarations import Fit as _FitReport
else:
    _FitReport = Record

Parameters = Mapping[str, float] | None
Grid = Mapping[str, Any] | Iterable[str]
Progress = bool | Callable[[float], object]


class Fit(_FitReport):
    """The posterior over a grid of parameters. `posterior` and `log_likelihood` have an axis for each of `names`."""

    def __init__(self, report: Mapping[str, Any], model: Model, log: Mapping[str, Any], parameters: Parameters) -> None:
        super().__init__(report)
        self._model, self._log, self._parameters = model, log, parameters
        shape = [len(values) for values in self.grid]
        self["log_likelihood"] = self.log_likelihood.reshape(shape)
        for estimate in (self, *self.history):
            estimate["posterior"] = estimate.posterior.reshape(shape)
            for pair in estimate.maps:
                pair["posterior"] = pair.posterior.reshape([shape[axis] for axis in pair.axes])

    def __repr__(self) -> str:
        estimates = (
            f"{estimate.name} {estimate.mean:.3g} (90%: {estimate.interval[0]:.3g} to {estimate.interval[1]:.3g})"
            + ("" if estimate.verdict == "estimated" else f", {estimate.verdict}")
            for estimate in self.parameters
        )
        return f"<freewheel.Fit of {self.choice_count} choices: {'; '.join(estimates)}>"

    def show(self, **attributes: object) -> ModelFigure:
        """The log and its posterior as a live figure, which computes the same fit. The agent has the best values."""
        values = {**(self._parameters or {}), **dict(zip(self.names, self.best, strict=True))}
        defaults = {"estimate": self.names, "grid": dict(zip(self.names, self.grid, strict=True)), "parameters": values}
        return Model(self._model, log=self._log).show(**{**defaults, **attributes})


@overload
def simulate_trials(
    model: Any, *, trial_count: int, seed: int | np.integer[Any] = 1, parameters: Parameters = None, **options: Any
) -> Log: ...
@overload
def simulate_trials(
    model: Any, *, trial_count: int, seed: Iterable[int], parameters: Parameters = None, **options: Any
) -> list[Log]: ...
def simulate_trials(
    model: Any, *, trial_count: int, seed: Any = 1, parameters: Parameters = None, **options: Any
) -> Log | list[Log]:
    """Simulates the model's agent in its world. For a list of seeds it uses all cores, and returns a list.

    Args:
        model: Anything that `Model` takes, with `options` such as `env` and `trial_length`.
        trial_count: The number of trials.
        seed: One seed, or a list of them. A seed gives the same run as in a figure.
        parameters: Values that override the model's own, by name.
    """
    converted = to_model(model, **options)
    is_list = np.iterable(seed) and not isinstance(seed, str)
    seeds = (seed if isinstance(seed, Sequence | np.ndarray) else list(seed)) if is_list else [seed]
    records = _native.simulate_trials(converted._text, trial_count, seeds, parameters)
    values = copy.copy(parameters)
    logs: list[Log] = [SimulatedLog(converted, *pair, values) for pair in zip(records, seeds, strict=True)]
    return logs if is_list else logs[0]


def _convert_subject(log: Any, model: Model, batch: int) -> tuple[Mapping[str, Any], _native.TrialLog]:
    """One subject's log as a dict, and as the core's type."""
    if isinstance(log, str) and log.lstrip().startswith("{"):
        trial_log = _native.TrialLog(log)
        return json.loads(log), trial_log
    if not isinstance(log, Log) and is_table(log):
        subjects = read_choices(model, log)
        if len(subjects) != 1:
            raise create_value_error("log", f"has {len(subjects)} subjects; split it with read_choices(model, log)")
        log = subjects[0]
    if isinstance(log, Log):
        return log, log._trial_log
    converted = convert_log(log, None, None, batch)
    document = to_json_value({key: converted.get(key) for key in ("trials", "outcomes", "actions")}, "log")
    return document, _native.TrialLog(write_json(document))


def compute_log_likelihood(model: Any, log: Any, parameters: Parameters = None, **options: Any) -> float:
    """The sum of the log-probabilities of the moves in `log`, with the agent observing and learning along it.

    In an optimizer's loop, pass a `Model` and a `Log`, which need no conversion.

    Args:
        model: Anything that `Model` takes, with `options`. Its `action_selection` must be "stochastic".
        log: A `Log`, a dict of `trials` or of `outcomes` and `actions`, what pymdp's `rollout` returns, or one
            subject's table, as `read_choices` takes it.
        parameters: Values that override the model's own, by name.

    Raises:
        ValueError: If a move or an outcome has probability 0. Its `field` is the path of that one.
    """
    converted = to_model(model, **options)
    _, trial_log = _convert_subject(log, converted, options.get("batch", 0))
    return _native.compute_log_likelihood(converted._text, trial_log, parameters)


def _is_log_list(log: Any) -> bool:
    """pymdp's `rollout` returns a pair, which is one log."""
    is_rollout = isinstance(log, tuple) and len(log) == 2 and isinstance(log[1], Mapping) and "observation" in log[1]
    return np.iterable(log) and not (is_rollout or isinstance(log, Mapping) or is_table(log))


@overload
def fit_parameters(
    model: Any,
    log: Sequence[Mapping[str, Any]],
    grid: Grid,
    *,
    parameters: Parameters = None,
    history: bool = False,
    progress: Progress = True,
    **options: Any,
) -> list[Fit]: ...
@overload
def fit_parameters(
    model: Any,
    log: object,
    grid: Grid,
    *,
    parameters: Parameters = None,
    history: bool = False,
    progress: Progress = True,
    **options: Any,
) -> Fit: ...
def fit_parameters(
    model: Any,
    log: Any,
    grid: Grid,
    *,
    parameters: Parameters = None,
    history: bool = False,
    progress: Progress = True,
    **options: Any,
) -> Fit | list[Fit]:
    """The posterior over a grid of one to three parameters. For a list of logs it uses all cores, and returns a list.

    Args:
        model: Anything that `Model` takes, with `options`.
        log: What `compute_log_likelihood` takes, or a list of those.
        grid: A dict from each name to its values, or to a dict of `min`, `max` and `count`. A list of names selects
            their default grids.
        parameters: Values for the parameters that are not in `grid`.
        history: Whether each fit also has the posterior after each choice.
        progress: Whether a long fit shows a percentage on standard error, or a function of the completed fraction.
    """
    converted = to_model(model, **options)
    logs = log if _is_log_list(log) else [log]
    subjects = [_convert_subject(item, converted, options.get("batch", 0)) for item in logs]
    axes = grid if isinstance(grid, Mapping) or not np.iterable(grid) else [grid] if isinstance(grid, str) else [*grid]
    grid_json = json.dumps(to_json_value(axes, "grid"), default=str)
    description = f"Fitting {len(subjects)} subjects" if len(subjects) != 1 else "Fitting"
    with print_progress(description) if progress is True else contextlib.nullcontext(progress or None) as on_progress:
        trial_logs = [trial_log for _, trial_log in subjects]
        reports = _native.fit_parameters(converted._text, trial_logs, grid_json, parameters, history, on_progress)
        if on_progress:
            on_progress(1.0)
    values = copy.copy(parameters)
    fits = [Fit(report, converted, source, values) for report, (source, _) in zip(reports, subjects, strict=True)]
    return fits if logs is log else fits[0]
