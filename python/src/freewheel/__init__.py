"""Active inference from Python: step an agent, simulate subjects, fit their choices, and show them as live figures.

It takes a pymdp agent or plain arrays, and returns NumPy arrays. A seed gives the same run here as in a figure.
"""

import typing as _typing

from . import _native, _runs
from ._errors import DifferenceWarning as DifferenceWarning
from ._experiments import Fit as Fit
from ._experiments import compute_log_likelihood as compute_log_likelihood
from ._experiments import fit_parameters as fit_parameters
from ._experiments import simulate_trials as simulate_trials
from ._figure import Figure as Figure
from ._figure import ModelFigure as ModelFigure
from ._figure import figure as figure
from ._generated.figures import *  # noqa: F403
from ._log import Log as Log
from ._model import Model as Model
from ._model import load_example_model as load_example_model
from ._model import show as show
from ._native import *  # noqa: F403
from ._record import Record as Record
from ._tables import read_choices as read_choices

for _class in (_native.CarAgent, *_native.Simulation.__subclasses__()):
    _runs.document_class(_class)

# The figures and the simulations are generated, so the list cannot be a literal.
if not _typing.TYPE_CHECKING:
    __all__ = sorted(name for name in globals() if not name.startswith("_"))
