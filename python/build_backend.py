"""maturin's build backend, preceded by the build of the figures' script, which needs Node.

It has no `prepare_metadata_for_build_wheel`, since the license files do not exist before that build.
"""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import maturin

_ROOT_DIRECTORY = Path(__file__).resolve().parents[1]
# maturin warns that pip will not call it, unless it is the backend itself.
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def _generate_files() -> None:
    for program, source in (("node", "Node 26 (https://nodejs.org)"), ("cargo", "Rust 1.100 (https://rustup.rs)")):
        if not shutil.which(program):
            raise SystemExit(f"{program} is not on the path. Building freewheel needs {source}; a wheel does not.")
    for script in ("scripts/build.mjs", "scripts/package-python.mjs"):
        subprocess.run(["node", script], cwd=_ROOT_DIRECTORY, check=True)


def build_wheel(*args: Any, **keywords: Any) -> str:
    _generate_files()
    return str(maturin.build_wheel(*args, **keywords))


def build_editable(*args: Any, **keywords: Any) -> str:
    _generate_files()
    return str(maturin.build_editable(*args, **keywords))


def build_sdist(*args: Any, **keywords: Any) -> str:
    raise SystemExit("freewheel has no source archive, since it is built from the whole repository. Build a wheel.")
