"""`Model`, and `show`."""

import json
import os
from collections.abc import Mapping
from typing import Any, cast

from . import _native
from ._attributes import get_attribute_keywords, is_attribute
from ._documents import MODEL_KEYWORDS, create_document, read_json, write_json
from ._figure import ModelFigure
from ._keywords import validate_keywords
from ._resources import load_resource


class Model:
    """A validated discrete model. Whatever takes a model takes one of these, and so does not convert it again.

    Args:
        source: A pymdp 1.0 `Agent`, a legacy one, what `compile_model` returns, a dict in Freewheel's format, its JSON,
            the path of a JSON file, another `Model`, or the array A.
        env: The generative process: a pymdp environment, or a dict of A, B and D. Defaults to the agent's model.
        env_params: The environment's arrays, if `env` does not store them.
        policy_search: What pymdp's `si_policy_search` returns, for an agent that plans in a closed loop.
        log: A recorded run, which replaces the world: what `rollout` or `simulate_trials` returns, or a dict of
            `outcomes` and `actions`, and optionally `beliefs` and `policyProbabilities`.
        labels: A dict of `factors` and `senses`, or what `compile_model` returns.
        batch: The index of the agent on the batch axis.
        options: Other keys of the model, by our name or pymdp's, such as `trial_length` or `gamma`.

    Raises:
        ValueError: If the model is invalid. Its attribute `field` is the path of the invalid value.
        TypeError: If a keyword is unknown or unsupported.
    """

    def __init__(self, source: Any = None, B: Any = None, C: Any = None, D: Any = None, **options: Any) -> None:
        validate_keywords("Model()", options, MODEL_KEYWORDS)
        options = {name: value for name, value in {"B": B, "C": C, "D": D, **options}.items() if value is not None}
        if isinstance(source, Model | ModelFigure):
            source = source.to_json()
        if isinstance(source, str | os.PathLike):
            # Text is validated first, so that the core reports any syntax error.
            self._text = _native.ModelText(read_json(source))
            if not options:
                return
            source = self.to_dict()
        self._text = _native.ModelText(write_json(create_document(source, **options)))

    def __repr__(self) -> str:
        return f"<freewheel.Model of {len(self.to_json()):,} characters of JSON>"

    def to_json(self) -> str:
        """The model, as `<freewheel-model>` and the site's viewer read it."""
        return self._text.json

    def to_dict(self) -> dict[str, Any]:
        """A copy of the model, in built-in types."""
        return dict(json.loads(self.to_json()))

    def show(self, **attributes: object) -> ModelFigure:
        """A live figure of the model. `attributes` are those of the element, such as `seed`."""
        return ModelFigure({**attributes, "model": self})


def to_model(source: Any, **options: Any) -> Model:
    return source if isinstance(source, Model) and not options else Model(source, **options)


def load_example_model(name: str) -> Model:
    """One of the models that the site's viewer offers, such as "hint-task"."""
    models = load_resource("models.json")
    if name not in models:
        raise ValueError(f"unknown example model {name!r}; expected one of {', '.join(models)}")
    return Model(write_json(models[name]))


def _is_attribute_keyword(name: str, value: object) -> bool:
    """A model's `parameters` declares them, and the attribute of that name gives them values."""
    if name == "parameters":
        return not (isinstance(value, Mapping) and any(isinstance(item, Mapping) for item in value.values()))
    # The attributes `model` and `src` would replace the model.
    return name not in (*MODEL_KEYWORDS, "model", "src") and is_attribute("model", name)


def show(agent: Any = None, B: Any = None, C: Any = None, D: Any = None, **options: Any) -> ModelFigure:
    """A live figure of a pymdp agent, of a model, or of plain arrays: `show(A, B, C, D)`.

    It takes the arguments of `Model`, such as `env`, `log` and `labels`, and the attributes of the element, such as
    `seed`, `lang`, `messages` and `parameters={"win": 3}`. For a run, a log or a fit, it calls that object's `show`.

    Raises:
        ValueError: If the model or an attribute is invalid.
        TypeError: If a keyword is unknown or unsupported.
    """
    if hasattr(agent, "show") and not isinstance(agent, Model):
        return cast(ModelFigure, agent.show(**options))
    attributes = {name: options.pop(name) for name in list(options) if _is_attribute_keyword(name, options[name])}
    keywords = dict.fromkeys([*MODEL_KEYWORDS, *get_attribute_keywords("model")])
    validate_keywords("show()", options, [name for name in keywords if name not in ("model", "src")])
    return Model(agent, B, C, D, **options).show(**attributes)
