"""Finding the names in a file's passages, and after an edit or a decision only in those that it reaches."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import is_, not_
from typing import TYPE_CHECKING, NamedTuple

from onoma.core.model import Passage
from onoma.core.moved import alike_ends, spliced, unmoved
from onoma.core.segments import Segment
from onoma.lexicon.links import NO_LINKS, Links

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
    # That linker, if it gave them all.
    stale_from: "Linker | None" = None


def link(linker: "Linker", passages: Sequence[Passage], earlier: Linked | None = None) -> Linked:
    """`earlier` saves work, and changes no link."""
    return relinked(*kept_links(linker, passages, earlier))


def kept_links(
    linker: "Linker", passages: Sequence[Passage], earlier: Linked | None
) -> tuple[Linked, Sequence[int]]:
    """What still holds of the earlier links, and the passages that have yet to be linked."""
    old = earlier or Linked(linker)
    reach = None if old.linker is linker or old.stale else linker.reach(old.linker)
    if old.linker is not linker and reach is None:
        old = Linked(linker)
    now, then = unmoved(passages), unmoved(old.passages)
    head, tail = alike_ends(now, then, is_)
    middle, earlier_middle = now[head : len(now) - tail], then[head : len(then) - tail]
    due: Sequence[int]
    if len(now) == len(then):
        links, marks = old.links, old.marks
        due = list(compress(count(head), map(not_, map(_reads_alike, middle, earlier_middle))))
    else:
        more = alike_ends(middle, earlier_middle, _reads_alike)
        head, tail = head + more[0], tail + more[1]
        due = range(head, len(now) - tail)
        links = spliced(old.links, head, tail, [NO_LINKS] * len(due))
        marks = spliced(old.marks, head, tail, [None] * len(due))
    if reach:
        due = sorted({*due, *compress(count(), map(reach.takes_in, now, links))})
    return Linked(linker, passages, links, marks, old.stale, old.stale_from), due


def relinked(linked: Linked, indexes: Sequence[int], ready: Iterable[Links] | None = None) -> Linked:
    """`ready` has the new links of those passages, if they have been made."""
    links, marks = list(linked.links), list(linked.marks)
    new = ready or map(linked.linker.link, map(linked.passages.__getitem__, indexes))
    for index, its in zip(indexes, new, strict=True):
        links[index], marks[index] = its, object()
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
