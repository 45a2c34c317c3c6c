"""A simulation's run as a figure, and its class's documentation."""

import inspect
import textwrap
from typing import Any

from ._attributes import format_value, to_attribute_name
from ._figure import Figure, ModelFigure
from ._resources import load_resource


def _find_figure_name(simulation_name: str) -> str | None:
    """The first figure that shows the simulation."""
    definitions = load_resource("figures.json").items()
    return next((name for name, definition in definitions if definition["simulation"] == simulation_name), None)


def show_run(run: Any, /, **attributes: object) -> Figure:
    """`Simulation.show`, which the native module calls."""
    saved_run = run.save()
    inputs = ";".join(
        f"{step}:{to_attribute_name(name)}:{format_value(value)}" for step, name, value in saved_run.inputs
    )
    # Every setting is written, since a figure's defaults may differ from its simulation's.
    attributes = {**saved_run.settings, "inputs": inputs or None, "at": saved_run.step or None, **attributes}
    name = _find_figure_name(run.declaration.name)
    return ModelFigure(attributes) if name == "model" else Figure(str(name), attributes)


def _describe_fields(heading: str, fields: dict[str, Any]) -> list[str]:
    def describe_field(name: str, field: dict[str, Any]) -> str:
        liveness = " `act` accepts it too." if field["live"] and "default" in field else ""
        text = f"{name}: {field['meaning']} It is {field['accepts']}.{liveness}"
        return textwrap.fill(text, 100, initial_indent=" " * 4, subsequent_indent=" " * 8)

    return ["\n".join([f"{heading}:", *map(describe_field, fields, fields.values())])] if fields else []


def document_class(cls: Any) -> None:
    """Gives a native class the docstring and the signature that follow from its declaration."""
    declaration = cls.declaration
    figure_name = _find_figure_name(declaration.name)
    summary = load_resource("figures.json")[figure_name]["title"] + "." if figure_name else cls.__doc__ or ""
    cls.__doc__ = "\n\n".join(
        [
            summary,
            *_describe_fields("Args", declaration.settings),
            *_describe_fields("Inputs of `act`", declaration.get("inputs", {})),
        ]
    )
    cls.__signature__ = inspect.Signature(
        [
            inspect.Parameter("settings", inspect.Parameter.POSITIONAL_ONLY, default=None),
            *(
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=field["default"])
                for name, field in declaration.settings.items()
            ),
        ]
    )
