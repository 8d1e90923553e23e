"""Finding the names in a file's passages, and after an edit only in those that it changed."""

from collections.abc import Iterable, Sequence
from operator import is_
from typing import TYPE_CHECKING, NamedTuple

from onoma.core.model import Passage
from onoma.core.moved import alike_ends, spliced, unmoved
from onoma.core.segments import Segment
from onoma.lexicon.links import Links

if TYPE_CHECKING:
    from onoma.link.linker import Linker


class Linked(NamedTuple):
    linker: "Linker"
    passages: Sequence[Passage] = ()
    # One for each passage.
    links: Sequence[Links] = ()
    # A passage keeps its mark while it is not linked again, so a later stage can tell what has changed.
    marks: Sequence[object] = ()
    # The marks that an earlier linker gave. See analysis/carrying.py.
    stale: frozenset[object] = frozenset()


def link(linker: "Linker", passages: Sequence[Passage], earlier: Linked | None = None) -> Linked:
    """`earlier` saves work, and changes no link."""
    old = earlier if earlier and earlier.linker is linker else Linked(linker)
    now, then = unmoved(passages), unmoved(old.passages)
    head, tail = alike_ends(now, then, is_)
    more = alike_ends(now[head : len(now) - tail], then[head : len(then) - tail], _reads_alike)
    head, tail = head + more[0], tail + more[1]
    changed = passages[head : len(passages) - tail]
    links = spliced(old.links, head, tail, list(map(linker.link, changed)))
    marks = spliced(old.marks, head, tail, [object() for _ in changed])
    return Linked(linker, passages, links, marks, old.stale)


def relinked(linked: Linked, indexes: Iterable[int]) -> Linked:
    links, marks = list(linked.links), list(linked.marks)
    for index in indexes:
        links[index], marks[index] = linked.linker.link(linked.passages[index]), object()
    return linked._replace(links=links, marks=marks)


def _reads_alike(one: Passage, other: Passage) -> bool:
    """Where they are in the file does not matter."""
    a, b = one.segment, other.segment
    return (
        (a.text, a.ref, a.context, a.offsets, one.names) == (b.text, b.ref, b.context, b.offsets, other.names)
        and one.original == other.original
        and (one.source == other.source or _shown(one.source) == _shown(other.source))
    )


def _shown(source: Sequence[Segment]) -> list[str]:
    return [each.shown() for each in source]
