"""What lies after an edit is the same but for its place, which is worked out only when it is asked for."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import not_
from typing import NamedTuple, Protocol, Self, TypeVar, overload


class Movable(Protocol):
    def moved(self, by: int) -> Self: ...


T = TypeVar("T")
M = TypeVar("M", bound=Movable)


class Change(NamedTuple):
    """An edit that leaves a file's segments as many as they were, and each with its reference."""

    # The indexes of those that may read otherwise.
    first: int
    stop: int
    # By how much the ones after them have moved.
    growth: int


class Moved(Sequence[M]):
    """An earlier sequence, in which `middle` takes the place of the items from `first` up to `stop`."""

    _shifts: list[int]

    def __init__(self, earlier: Sequence[M], change: Change, middle: Sequence[M]) -> None:
        first, stop, growth = change
        shifts = earlier._shifts if isinstance(earlier, Moved) else [0] * len(earlier)
        self._shifts = [*shifts[:first], *[0] * len(middle), *[by + growth for by in shifts[stop:]]]
        self._items = list(unmoved(earlier))
        self._items[first:stop] = middle

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> list[M]: ...
    def __getitem__(self, index: int | slice) -> M | list[M]:
        if isinstance(index, slice):
            pairs = zip(self._items[index], self._shifts[index], strict=True)
            return [item.moved(by) if by else item for item, by in pairs]
        return self._items[index].moved(by) if (by := self._shifts[index]) else self._items[index]

    def __iter__(self) -> Iterator[M]:
        return iter(self._all)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._all == list(other)

    @cached_property
    def _all(self) -> list[M]:
        return self[:]


def unmoved(items: Sequence[T]) -> Sequence[T]:
    """For those who do not ask where an item is. One that an edit has not touched is the same object."""
    return items._items if isinstance(items, Moved) else items


def first_from(items: Sequence[T], offset: int, start_of: Callable[[T], int]) -> int:
    """The index of the first item that starts at an offset or later. None is moved to find it."""
    if not isinstance(items, Moved):
        return bisect_left(items, offset, key=start_of)
    raw, shifts = unmoved(items), items._shifts
    return bisect_left(range(len(raw)), offset, key=lambda index: start_of(raw[index]) + shifts[index])


def alike_ends(new: Sequence[T], old: Sequence[T], is_alike: Callable[[T, T], bool]) -> tuple[int, int]:
    """How many items at the start, and how many others at the end, are as they were."""
    if new is old:
        return len(new), 0

    def alike(ones: Iterable[T], others: Iterable[T], most: int) -> int:
        return next(compress(range(most), map(not_, map(is_alike, ones, others))), most)

    head = alike(new, old, shorter := min(len(new), len(old)))
    return head, alike(reversed(new), reversed(old), shorter - head)


def spliced(old: Sequence[T], head: int, tail: int, middle: Sequence[T]) -> list[T]:
    items = list(old)
    items[head : len(old) - tail] = middle
    return items
