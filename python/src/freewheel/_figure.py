"""Renders a figure as HTML with an inline script."""

import html
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ._attributes import convert_attributes
from ._resources import read_resource

_FALLBACK_TEXT = "This live figure needs JavaScript. In Jupyter, run the cell again or trust the notebook."
_PAGE_TEMPLATE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Freewheel: {name}</title>
<style>body {{ max-width: 1100px; margin: 0 auto; padding: 16px; font-family: system-ui, sans-serif }}</style>
<main>{figure}</main>
</html>
"""
#: A document for an iframe of the same origin, which takes the height of the figure and the colors of its host.
_FRAME_TEMPLATE = """<!doctype html>
<meta charset="utf-8">
<style>html {{ font-family: system-ui, sans-serif }} body {{ margin: 0; display: flow-root }}</style>
{figure}
<script>
  const fitFrame = () => {{
    const {{ color, colorScheme }} = parent.getComputedStyle(frameElement);
    Object.assign(document.documentElement.style, {{ color, colorScheme, overflow: "hidden" }});
    frameElement.style.height = `${{Math.ceil(document.body.getBoundingClientRect().height)}}px`;
  }};
  // A frame of another origin has no `frameElement`, and scrolls instead.
  if (frameElement) {{
    // marimo's editor would cut a tall output off, and with it the figure's controls.
    frameElement.closest(".output-area")?.style.setProperty("max-height", "none");
    new ResizeObserver(fitFrame).observe(document.body);
    new MutationObserver(fitFrame).observe(parent.document.body, {{ attributes: true }});
  }}
</script>
"""


class Figure:
    """A live figure. A notebook shows it as the value of a cell."""

    def __init__(self, name: str, attributes: Mapping[str, object]) -> None:
        self.name = name
        self.attributes = convert_attributes(name, attributes)

    def __repr__(self) -> str:
        return f"<freewheel-{self.name}: a live figure>"

    def _repr_html_(self) -> str:
        # Every output embeds the script, since other cells may be cleared. Loading it twice is a no-op.
        script = read_resource("freewheel-inline.js")
        attributes = "".join(f' {name}="{html.escape(text)}"' for name, text in self.attributes.items())
        tag = f"freewheel-{self.name}"
        return f"<div><{tag}{attributes}>{_FALLBACK_TEXT}</{tag}><script>{script}</script></div>"

    def _display_(self) -> object:
        """marimo calls this in place of `_repr_html_`. It runs scripts only in an iframe."""
        import marimo

        return marimo.iframe(_FRAME_TEMPLATE.format(figure=self._repr_html_()))

    def to_html(self) -> str:
        """A self-contained HTML document."""
        language = html.escape(self.attributes.get("lang", "en"))
        return _PAGE_TEMPLATE.format(language=language, name=self.name, figure=self._repr_html_())

    def _get_exporters(self) -> dict[str, Callable[[], str]]:
        return {".html": self.to_html, ".htm": self.to_html}

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes the figure to `path`, in the format that its extension selects."""
        file, exporters = Path(path).expanduser(), self._get_exporters()
        if file.suffix.lower() not in exporters:
            raise ValueError(f"path is {str(path)!r}; expected a name that ends in one of {', '.join(exporters)}")
        file.write_text(exporters[file.suffix.lower()](), encoding="utf-8")
        return file


class ModelFigure(Figure):
    """A live figure of a discrete model, which is the attribute `model`."""

    def __init__(self, attributes: Mapping[str, object]) -> None:
        super().__init__("model", attributes)

    @property
    def model(self) -> dict[str, Any]:
        """A copy of the model, in built-in types."""
        return dict(json.loads(self.to_json()))

    @property
    def notes(self) -> list[str]:
        """The caveats that the figure shows."""
        return list(self.model.get("notes") or [])

    def to_json(self) -> str:
        """The model, as `<freewheel-model>` and the site's viewer read it."""
        return self.attributes["model"]

    def _get_exporters(self) -> dict[str, Callable[[], str]]:
        return {**super()._get_exporters(), ".json": self.to_json}


def figure(name: str, /, **attributes: object) -> Figure:
    """The element `<freewheel-NAME>`. Its attributes are spelled with underscores: `engine_limit=0.03`."""
    return Figure(name, attributes)
