"""Long work as a generator of short steps, so that a server can do other things between them."""

from collections.abc import Callable, Generator, Iterable
from functools import cached_property
from typing import Any, TypeVar, cast

T = TypeVar("T")

# It yields after each step, and returns its result.
Steps = Generator[Any, None, T]


def at_once(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(T, end.value)


def one_by_one(items: Iterable[T]) -> Steps[list[T]]:
    """A step for each item that a generator makes."""
    made = []
    for item in items:
        made.append(item)
        yield
    return made


class stepwise(cached_property[T]):
    """A cached property that is worked out at once when it is read, unless that was done `ahead`."""

    def __init__(self, steps: Callable[[Any], Steps[T]]) -> None:
        super().__init__(lambda owner: at_once(steps(owner)))
        self.steps = steps


def ahead(owner: object, *properties: cached_property[Any]) -> Steps[None]:
    for each in properties:
        assert isinstance(each, stepwise) and each.attrname
        if each.attrname not in vars(owner):
            vars(owner)[each.attrname] = yield from each.steps(owner)
