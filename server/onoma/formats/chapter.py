"""The verses of one chapter, from the markers and text that a reader of USFM or USX meets."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from onoma.formats.builder import TOO_LONG, Remark, TextBuilder
from onoma.formats.markers import Kind
from onoma.limits import MAX_BRIDGE_VERSES, MAX_SEGMENT_LENGTH, MAX_VERSE_NUMBER
from onoma.scripture.references import format_reference
from onoma.segments import Format, Segment, Span, Verses

_INVISIBLE = r"[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]*+"
# A part's letter must stand alone, or "\v 3a man" could not be told from "\v 3And".
_NUMBER = rf"{_INVISIBLE}\d++(?:[a-zа-е](?![^\W\d]))?{_INVISIBLE}"
# 3, 3a, 3-5 or 3,4, and perhaps another numbering's number after it: 3(4).
VERSE_NUMBER = re.compile(rf"{_NUMBER}(?:[-‐‑–—,،]{_NUMBER})*+(?:\(\d++\))?")
_PSALTERS = ("PSA", "PS2")
_TOO_HIGH = (
    f"Chapter and verse numbers end at {MAX_VERSE_NUMBER}, and a bridge has at most "
    f"{MAX_BRIDGE_VERSES} verses. This text is not checked."
)


class Reading(NamedTuple):
    """What was found in a stretch of a file."""

    segments: list[Segment]
    problems: list[Remark]
    notices: list[Remark]


class _Number(NamedTuple):
    first: int
    last: int
    # It has a letter, so another marker holds the rest of the verse.
    partial: bool


def number_of(digits: str) -> int | None:
    """The value of digits in any script, unless it is past the limit."""
    return int(digits) if len(digits) < 9 and int(digits) <= MAX_VERSE_NUMBER else None


def _parse(label: str) -> _Number | None:
    numbers = [number_of(digits) for digits in re.findall(r"(?<![(\d])\d+", label)]
    valid = [number for number in numbers if number is not None]
    if len(valid) < len(numbers) or max(valid) - min(valid) >= MAX_BRIDGE_VERSES:
        return None
    return _Number(min(valid), max(valid), any(unicodedata.category(c) == "Ll" for c in label))


_parse_short = lru_cache(maxsize=1024)(_parse)


class Chapter:
    """Decides which text belongs to which verse. Text goes to `target`, unless that is None."""

    def __init__(self, format: Format, book: str, number: int | None) -> None:
        """Without a number, as before the first chapter, no verse can be read."""
        self.target: TextBuilder | None = None
        self.reading = Reading([], [], [])
        self._format, self._book, self._chapter = format, book, number
        self._verse: TextBuilder | None = None
        self._number = _Number(0, 0, False)
        self._marker = 0
        self._seen: set[int] = set()
        # The segment in which each verse that is written in parts began.
        self._parts: dict[int, int] = {}
        # Text set like a title within a verse. It is a heading if another verse follows.
        self._postscript: TextBuilder | None = None
        self._past_title = False

    def verse(self, label: str, start: int, end: int) -> None:
        """Begin the verse whose marker lies at start..end. `label` is a VERSE_NUMBER, or empty."""
        self._postscript = None
        self.end_verse(start)
        number = (_parse_short if len(label) < 12 else _parse)(label) if label else None
        if not label:
            self.reading.notices.append((start, "This verse has no number, so it is not checked."))
        elif number is None:
            self.reading.problems.append((start, _TOO_HIGH))
        elif self._chapter is not None:
            self._begin(number, start, end)
        elif not self._past_title:
            self.reading.problems.append((start, "These verses have no chapter number, so are not checked."))
        self._past_title = True

    def paragraph(self, kind: Kind, start: int, end: int) -> None:
        """Begin a paragraph, heading or title whose marker lies at start..end."""
        if self.target:
            self.target.add_space(start, start)
        verse = self._verse
        if not self._past_title:
            if kind is Kind.TITLE and not verse and self._chapter and self._book in _PSALTERS:
                self._begin(_Number(0, 0, False), start, end)
            self.target = self._verse if kind is Kind.TITLE else None
        elif kind is Kind.HEADING or verse is None:
            self.target = None
        elif kind is Kind.TITLE and verse.length:
            self._postscript = self._postscript or TextBuilder(verse.origin)
            self.target = None if self._book in _PSALTERS else self._postscript
        else:
            self._postscript = None
            self.target = verse

    def end_verse(self, end: int) -> None:
        verse, self._verse, self.target = self._verse, None, None
        if verse is None or self._chapter is None:
            return
        first, last, partial = self._number
        verses = Verses(self._book, self._chapter, first, last)
        segment = self._segment(verse, verses, end, self._marker)
        if self._postscript:
            segment = self._joined([segment, self._segment(self._postscript, verses, end, 0)], verses)
        if len(segment.text) > MAX_SEGMENT_LENGTH:
            self.reading.problems.append((segment.start, TOO_LONG))
        elif partial or first in self._parts:
            self._add_part(segment, verses)
        elif last or segment.text:
            if first in self._seen:
                self.reading.notices.append((segment.start, f"Verse {first} comes twice in this chapter."))
            self._seen.update(range(first, last + 1))
            self.reading.segments.append(segment)

    def _begin(self, number: _Number, start: int, end: int) -> None:
        self._verse = self.target = TextBuilder(start)
        self._number, self._marker = number, end - start

    def _segment(self, built: TextBuilder, verses: Verses, end: int, marker: int) -> Segment:
        ref, offsets = format_reference(verses), tuple(built.offsets)
        return Segment(ref, built.text, built.origin, end, verses, None, offsets, marker, self._format)

    def _add_part(self, segment: Segment, verses: Verses) -> None:
        """The source has whole verses, so 7a and 7b are one segment, with any verse between them."""
        segments = self.reading.segments
        own = range(verses.first, verses.last + 1)
        index = min(self._parts.get(number, len(segments)) for number in own)
        group = [*segments[index:], segment]
        if sum(len(part.text) + len(part.offsets) for part in group) > MAX_SEGMENT_LENGTH:
            self.reading.problems.append((segment.start, TOO_LONG))
            return
        numbers = [number for part in group if part.verses for number in part.verses[2:]]
        whole = verses._replace(first=min(numbers), last=max(numbers))
        segments[index:] = [self._joined(group, whole)]
        self._parts.update(dict.fromkeys(range(whole.first, whole.last + 1), index))

    def _joined(self, parts: list[Segment], verses: Verses) -> Segment:
        whole = TextBuilder(parts[0].start)
        for part in parts:
            end = whole.origin
            for text, file in part.pieces(Span(0, len(part.text))):
                whole.add(part.text[text.start : text.end], *file)
                end = file.end
            whole.add_space(end, end)
        return self._segment(whole, verses, parts[-1].end, parts[0].marker)
