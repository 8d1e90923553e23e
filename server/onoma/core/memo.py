"""A cache for functions that are called once for each letter or word of a Bible."""

from collections.abc import Callable, Hashable
from types import MethodType
from typing import TypeVar
from weakref import ref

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


class OwnMemo(Memo[Key, Value]):
    """The same for a method of the object that holds it, which it does not keep alive.

    A cycle would outlast that object until a full collection, which takes seconds, and a command makes none.
    """

    def __init__(self, method: Callable[[Key], Value]) -> None:
        assert isinstance(method, MethodType)
        function, owner = method.__func__, ref(method.__self__)
        super().__init__(lambda key: function(owner(), key))
