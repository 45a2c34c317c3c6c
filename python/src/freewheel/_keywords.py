"""Errors for misspelled names."""

import difflib
from collections.abc import Collection, Iterable

from ._errors import create_type_error


def suggest_name(name: str, accepted: Collection[str]) -> str:
    """A sentence, after a space, that names the closest of `accepted`. It is empty if none is close."""
    matches = difflib.get_close_matches(str(name), accepted, n=1, cutoff=0.7)
    return f" Did you mean {matches[0]!r}?" if matches else ""


def validate_keywords(callee_name: str, keywords: Iterable[str], accepted: Collection[str]) -> None:
    """Raises `TypeError` for the first of `keywords` that is not in `accepted`."""
    for keyword in keywords:
        if keyword not in accepted:
            hint = f"{suggest_name(keyword, accepted)} It accepts {', '.join(accepted) or 'none'}."
            raise create_type_error(keyword, f"{callee_name} does not support {keyword!r}.{hint}")
