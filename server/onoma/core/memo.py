"""A cache for functions that are called once for each letter or word of a Bible."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_MOST = 1 << 18


class Memo(dict[Key, Value]):
    """A dictionary that works out what it lacks. It beats `lru_cache`, and `str.translate` takes it."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _MOST:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
