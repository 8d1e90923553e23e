"""Linking the passages of a file, and after an edit only those that it changed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from onoma.core.model import Passage
from onoma.lexicon.links import Links
from onoma.link.linker import Linker

T = TypeVar("T")


class Linked(NamedTuple):
    linker: Linker
    passages: Sequence[Passage] = ()
    # One for each passage.
    links: Sequence[Links] = ()
    # A passage keeps its mark while it is not linked again, so a later stage can tell what has changed.
    marks: Sequence[object] = ()


def link_all(linker: Linker, passages: Sequence[Passage], earlier: Linked | None = None) -> Linked:
    """`earlier` saves work, and changes no link."""
    old = earlier if earlier and earlier.linker is linker else Linked(linker)
    head, tail = alike_ends(passages, old.passages, _reads_alike)
    changed = passages[head : len(passages) - tail]
    links = spliced(old.links, head, tail, list(map(linker.link, changed)))
    return Linked(linker, passages, links, spliced(old.marks, head, tail, [object() for _ in changed]))


def alike_ends(new: Sequence[T], old: Sequence[T], is_alike: Callable[[T, T], bool]) -> tuple[int, int]:
    """How many items at the start, and how many others at the end, are as they were."""

    def count(ones: Sequence[T], others: Sequence[T]) -> int:
        differences = (index for index, alike in enumerate(map(is_alike, ones, others)) if not alike)
        return next(differences, min(len(ones), len(others)))

    head = count(new, old)
    return head, count(new[head:][::-1], old[head:][::-1])


def spliced(old: Sequence[T], head: int, tail: int, middle: Sequence[T]) -> list[T]:
    return [*old[:head], *middle, *old[len(old) - tail :]]


def _reads_alike(one: Passage, other: Passage) -> bool:
    """Where they are in the file does not matter."""
    a, b = one.segment, other.segment
    return (
        (a.text, a.ref, a.context, a.offsets, one.names) == (b.text, b.ref, b.context, b.offsets, other.names)
        and one.original == other.original
        and (
            not one.source or [each.shown() for each in one.source] == [each.shown() for each in other.source]
        )
    )
