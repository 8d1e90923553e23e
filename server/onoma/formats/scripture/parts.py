"""What a book holds besides its verses: titles, introductions, headings, notes, captions and a glossary."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter

from onoma.core.limits import MAX_SEGMENT_LENGTH
from onoma.core.segments import Document, Part, Segment, Span, Verses
from onoma.formats.builder import TextBuilder
from onoma.formats.scripture.markers import Kind, kind_of
from onoma.scripture.books import PERIPHERAL
from onoma.scripture.references import format_reference

_MARKERS = {
    Part.TITLE: "h toc toca mt mte imt imte",
    Part.INTRODUCTION: "is ip ipi ipc im imi ipq imq ipr iq ili iot io iex cd",
    Part.HEADING: "ms s sp cl d lit",
    Part.NOTE: "f fe ef efe x ex",
    Part.CAPTION: "fig",
}
_PARTS = {marker: part for part, markers in _MARKERS.items() for marker in markers.split()}
OPENERS = (*_PARTS, "esb")
# They hold references and abbreviations, in which a name is a book's.
_REFERENCES = frozenset(("toc3", "toca3", "fr", "fv", "xo", "xop", "xt", "xdc", "xot", "xnt", "ior", "ref"))
# In a note, each ends the one before.
_FIELDS = frozenset(("fr", "fq", "fqa", "fk", "fl", "fw", "fp", "ft", "xo", "xk", "xq", "xt", "xta"))
# A heading's section ends at the next one that ranks as high.
_RANKS = {"ms": 0, "cl": 10, "s": 20, "d": 30, "sp": 40, "lit": 40}


class Parts:
    """Collects parts from the markers that a reader meets. Text goes to `target`, unless that is None."""

    def __init__(self, format: str, book: str, is_front: bool) -> None:
        """`is_front` says that no chapter has begun."""
        self.target: TextBuilder | None = None
        self.book, self.is_front = book, is_front
        self._format = format
        self._in_sidebar = False
        self._open: list[tuple[str, Part | None, TextBuilder | None]] = []
        # Each has its book for a `ref` and its marker for a `context`, until it is placed.
        self._found: list[Segment] = []

    def open(self, marker: str, start: int) -> None:
        kind = kind_of(marker)
        if kind is Kind.VERSE:
            if self._in_sidebar or self.book in PERIPHERAL:
                self._space(start)
            else:
                self.is_front = False
                self._close_to(0, start)
        elif kind is Kind.CELL:
            self._space(start)
        elif kind in (Kind.CHARACTER, Kind.NOTE, Kind.LABEL):
            if marker in _FIELDS and self._open and self._open[-1][0] in _FIELDS:
                self._close_to(len(self._open) - 1, start)
            if marker in _PARTS or kind is Kind.LABEL or marker in _REFERENCES:
                self._push(marker, _PARTS.get(marker), start)
            elif marker == "fp":
                self._space(start)
        else:
            self._close_to(0, start)
            if kind is Kind.SIDEBAR:
                self._in_sidebar = marker == "esb"
            self._push(marker, self._part_of(marker, kind), start)

    def close(self, marker: str, end: int) -> None:
        names = [name for name, *_ in self._open]
        if marker in names:
            self._close_to(len(names) - 1 - names[::-1].index(marker), end)

    @property
    def is_idle(self) -> bool:
        """Whether nothing can matter until the next of the `OPENERS`."""
        is_plain = not (self.is_front or self._in_sidebar or self.book in PERIPHERAL)
        return is_plain and self.target is None and not any(part for _, part, _ in self._open)

    def finish(self, end: int) -> list[Segment]:
        self._close_to(0, end)
        return self._found

    def _part_of(self, marker: str, kind: Kind) -> Part | None:
        part = None if marker in _REFERENCES else _PARTS.get(marker.rstrip("0123456789"))
        if part is Part.TITLE or not (part or kind is Kind.PARAGRAPH):
            return part
        if self._in_sidebar:
            return Part.NOTE
        if self.book == "GLO":
            return Part.GLOSSARY
        return Part.INTRODUCTION if self.book in PERIPHERAL or (self.is_front and not part) else part

    def _space(self, at: int) -> None:
        if self.target:
            self.target.add_space(at, at)

    def _push(self, marker: str, part: Part | None, start: int) -> None:
        # Markers that are never closed must not pile up.
        self._close_to(8, start)
        self.target = TextBuilder(start) if part else None
        self._open.append((marker, part, self.target))

    def _close_to(self, depth: int, end: int) -> None:
        while len(self._open) > depth:
            marker, part, built = self._open.pop()
            if part and built and 0 < built.length <= MAX_SEGMENT_LENGTH:
                place = built.origin, end, None, None, tuple(built.offsets), 0, self._format
                self._found.append(Segment(self.book, built.text, *place, context=marker, part=part))
        self.target = self._open[-1][2] if self._open else None


def placed(found: Iterable[Segment], document: Document) -> tuple[Segment, ...]:
    """The parts in the order of the file, each with the verses that it speaks of and a reference."""
    verses = document.segments
    starts = [verse.start for verse in verses]
    parts = []
    # By rank, where the next heading starts, in verses.
    section_ends: dict[int, int] = {}
    for part in sorted(found, key=attrgetter("start"), reverse=True):
        book = part.ref or document.book or ""
        following = bisect_left(starts, part.start)
        around = verses[following : following + 1]
        if not (around and around[0].start == part.start):
            around = verses[max(following - 1, 0) : following]
        if part.part is Part.HEADING:
            if part.context == "d" and around and _is_verse_text(part, around[0]):
                continue
            rank = _rank(part.context)
            ends = [end for other, end in section_ends.items() if other <= rank and end > following]
            # One may stand in the middle of a verse.
            goes_on = around and around[0].text_offset(part.end) < len(around[0].text.rstrip())
            section = verses[max(following - bool(goes_on), 0) : min(ends, default=len(verses))]
            section_ends[rank] = following
        elif part.part in (Part.NOTE, Part.CAPTION):
            section = around if around and around[0].start <= part.start < around[0].end else ()
        else:
            section = ()
        parent: tuple[Verses, ...] = tuple([v.verses for v in section if v.verses and v.verses.book == book])
        ref = format_reference(parent[0]) if parent else book
        parts.append(part._replace(ref=ref, parent=parent, context=""))
    return tuple(reversed(parts))


def _rank(marker: str) -> int:
    name = marker.rstrip("0123456789")
    return _RANKS.get(name, 20) + int(marker[len(name) :][:1] or 1)


def _is_verse_text(part: Segment, verse: Segment) -> bool:
    """A Psalm's title is set like a heading, and is verse 0."""
    start, end = part.locate(Span(0, 1))
    return verse.text_offset(start) != verse.text_offset(end)
