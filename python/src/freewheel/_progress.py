"""A progress line on standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

#: Work that ends sooner shows nothing.
_DELAY_SECONDS = 0.5


@contextlib.contextmanager
def print_progress(description: str) -> Iterator[Callable[[float], None]]:
    """Yields a function of the completed fraction, which rewrites one line. On exit, that line is ended."""
    start_time, shown_percent = time.monotonic(), -1

    def update(fraction: float) -> None:
        nonlocal shown_percent
        if time.monotonic() - start_time >= _DELAY_SECONDS and int(100 * fraction) != shown_percent:
            shown_percent = int(100 * fraction)
            print(f"\r{description}: {shown_percent}%", end="", file=sys.stderr, flush=True)

    try:
        yield update
    finally:
        if shown_percent >= 0:
            print(file=sys.stderr)
