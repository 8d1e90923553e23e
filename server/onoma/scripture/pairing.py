"""Pairing a translation's verses with the bundled index, or with another translation."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from onoma.core.model import Passage, Role
from onoma.core.segments import Segment
from onoma.scripture.index import source_book
from onoma.scripture.numbering import Numbering
from onoma.scripture.placements import Placement
from onoma.scripture.references import verse_id

Notice = tuple[Segment, str]


class Paired(NamedTuple):
    passages: list[Passage]
    notices: list[Notice]


class Counterpart(NamedTuple):
    """A drafted verse and the verses of another translation that say the same."""

    segment: Segment
    original: tuple[int, ...]
    source: tuple[Segment, ...]
    # Indexes into `source` of the verses that it may hold only in part. Their names are optional.
    loose: frozenset[int]
    # The exceptions: names that the Hebrew or Greek has in this very verse.
    certain: tuple[str, ...] = ()


class Aligned(NamedTuple):
    counterparts: list[Counterpart]
    notices: list[Notice]


def pair(segments: Sequence[Segment], numbering: Numbering) -> Paired:
    """A passage for each drafted verse that has a source, in the order of the file."""
    placements = numbering.placements
    # This runs on every keystroke, and the constructor would take twice as long.
    passages = [
        tuple.__new__(Passage, (segment, placement.names, (), placement.original))
        for segment in segments
        if segment.text and segment.verses and (placement := placements.get(segment.verses))
    ]
    return Paired(passages, _notices(segments, numbering))


def align(
    segments: Sequence[Segment], numbering: Numbering, source: Sequence[Segment], source_numbering: Numbering
) -> Aligned:
    """Pair two translations, however each is numbered. A verse that the source lacks is left out.

    Verses that the index lacks on either side, such as those of Greek Esther, pair by their numbers.
    """
    theirs = [(segment, _placement(segment, source_numbering)) for segment in source if segment.text]
    holders: dict[int, list[int]] = defaultdict(list)
    for index, (_, placement) in enumerate(theirs):
        for number in {*placement.original, *placement.loose}:
            holders[number].append(index)
    counterparts = []
    for segment in segments:
        if not segment.text:
            continue
        own = _placement(segment, numbering)
        firm = set(own.original).difference(own.loose)
        indexes = sorted({index for n in (*own.original, *own.loose) for index in holders.get(n, ())})
        found = [theirs[index] for index in indexes]
        # Where both divide a verse in the same way, the pieces pair off by their numbers.
        twins = [(other, its) for other, its in found if other.verses == segment.verses and its == own]
        if twins and not firm:
            counterparts.append(Counterpart(segment, own.original, (twins[0][0],), frozenset()))
        elif any(not set(its.original).isdisjoint(own.original) for _, its in found):
            loose = frozenset(n for n, (_, its) in enumerate(found) if not firm.issuperset(its.original))
            original = tuple(number for number in own.original if number > 0)
            certain = tuple(name.concept for name in own.names if name.role is Role.REQUIRED) if loose else ()
            verses = tuple(other for other, _ in found)
            counterparts.append(Counterpart(segment, original, verses, loose, certain))
    paired = {counterpart.segment.verses for counterpart in counterparts}
    notices = [
        (segment, message)
        for segment, message in _notices(segments, numbering)
        if segment.verses and segment.verses not in paired and source_book(segment.verses.book)
    ]
    return Aligned(counterparts, notices)


def _placement(segment: Segment, numbering: Numbering) -> Placement:
    """A verse with no Hebrew or Greek stands for its own numbers, negated to keep them apart."""
    if segment.verses is None:
        return Placement((), ())
    book, chapter, first, last = segment.verses
    return numbering.placements.get(segment.verses) or Placement(
        tuple(-verse_id(book, chapter, verse) for verse in range(first, last + 1)), ()
    )


def _notices(segments: Sequence[Segment], numbering: Numbering) -> list[Notice]:
    if not numbering.notices:
        return []
    by_verses = {segment.verses: segment for segment in reversed(segments)}
    return [(by_verses[verses], message) for verses, message in numbering.notices if verses in by_verses]
