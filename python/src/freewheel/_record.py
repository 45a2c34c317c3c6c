"""The type of the engine's results."""

from typing import Any


class Record(dict[str, Any]):
    """A dict whose items are also attributes: `record["position"]` or `record.position`."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        # An item hides a method of the same name, such as a grid's `values`.
        return self[name] if name in self else super().__getattribute__(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]
