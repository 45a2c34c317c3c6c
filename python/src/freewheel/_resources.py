"""The files that `scripts/package-python.mjs` generates."""

import functools
import json
from importlib import resources
from typing import Any


@functools.cache
def read_resource(name: str) -> str:
    return resources.files("freewheel._generated").joinpath(name).read_text(encoding="utf-8")


@functools.cache
def load_resource(name: str) -> Any:
    """A parsed JSON file. Callers share the result, so they must not change it."""
    return json.loads(read_resource(name))
