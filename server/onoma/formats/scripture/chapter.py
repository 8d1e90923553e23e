"""The verses of one chapter, from the markers and text that a reader of USFM or USX meets."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from onoma.core.limits import MAX_BRIDGE_VERSES, MAX_SEGMENT_LENGTH, MAX_VERSE_NUMBER
from onoma.core.segments import Segment, Span, Verses
from onoma.formats.builder import TOO_LONG, Remark, TextBuilder
from onoma.formats.scripture.markers import Kind
from onoma.scripture.books import NUMBERS, PERIPHERAL
from onoma.scripture.references import format_reference

_INVISIBLE = r"[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]*+"
# A part's letter must stand alone, or "\v 3a man" could not be told from "\v 3And".
_NUMBER = rf"{_INVISIBLE}\d++(?:[a-zа-е](?![^\W\d]))?{_INVISIBLE}"
# 3, 3a, 3-5 or 3,4, and perhaps another numbering's number after it: 3(4).
VERSE_NUMBER = re.compile(rf"{_NUMBER}(?:[-‐‑–—,،]{_NUMBER})*+(?:\(\d++\))?")
_DEFAULTS = Segment("", "", 0, 0)[Segment._fields.index("format") + 1 :]
_PSALTERS = ("PSA", "PS2")
_TOO_HIGH = (
    f"Chapter and verse numbers end at {MAX_VERSE_NUMBER}, and a bridge has at most "
    f"{MAX_BRIDGE_VERSES} verses. This text is not checked."
)
_NO_CHAPTER = f"These verses have no chapter number up to {MAX_VERSE_NUMBER}, so they are not checked."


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


_TITLE = _Number(0, 0, False)


def number_of(digits: str) -> int | None:
    """The value of digits in any script, unless it is past the limit."""
    return int(digits) if len(digits) < 9 and int(digits) <= MAX_VERSE_NUMBER else None


def chapter_at(reference: str) -> tuple[str, int | None] | None:
    """The book and chapter of the reference that a `vid` gives."""
    match = re.search(r"\b([A-Z0-9]{3}) ?(\d+):", reference)
    return (match[1], number_of(match[2])) if match and match[1] in NUMBERS else None


def _parse(label: str) -> _Number | None:
    numbers = [number_of(digits) for digits in re.findall(r"(?<![(\d])\d+", label)]
    valid = [number for number in numbers if number is not None]
    if len(valid) < len(numbers) or max(valid) - min(valid) >= MAX_BRIDGE_VERSES:
        return None
    return _Number(min(valid), max(valid), any(unicodedata.category(c) == "Ll" for c in label))


_parse_short = lru_cache(maxsize=1024)(_parse)


class Chapter:
    """Decides which text belongs to which verse. Text goes to `target`, unless that is None."""

    def __init__(self, format: str, book: str, number: int | None) -> None:
        """Without a number, as before the first chapter, no verse can be read."""
        self.target: TextBuilder | None = None
        self.problems: list[Remark] = []
        self.notices: list[Remark] = []
        self._format, self._book, self._chapter = format, book, number
        self._verse: TextBuilder | None = None
        self._number = _TITLE
        self._marker = 0
        self._past_title = False
        # Text set like a title within a verse, and the length of the verse before it. It is a
        # heading if more text or another verse follows.
        self._postscript: tuple[TextBuilder, int] | None = None
        # A part is what follows one verse marker. Each segment starts at one of them.
        self._parts: list[Segment] = []
        self._segment_starts: list[int] = []
        # For each verse its latest part, and whether that has a letter.
        self._seen: dict[int, tuple[int, bool]] = {}

    def verse(self, label: str, start: int, end: int) -> None:
        """Begin the verse whose marker lies at start..end. `label` is a VERSE_NUMBER, or empty."""
        self._postscript = None
        self._end_verse(start)
        number = (_parse_short if len(label) < 12 else _parse)(label) if label else None
        if not label:
            self.notices.append((start, "This verse has no number, so it is not checked."))
        elif number is None:
            self.problems.append((start, _TOO_HIGH))
        elif self._chapter is not None:
            self._begin(number, start, end)
        elif not self._past_title and self._book not in PERIPHERAL:
            is_extra = NUMBERS.get(self._book, 0) > NUMBERS["REV"]
            (self.notices if is_extra else self.problems).append((start, _NO_CHAPTER))
        self._past_title = True

    def paragraph(self, kind: Kind, start: int, end: int) -> None:
        """Begin a paragraph, heading or title whose marker lies at start..end."""
        if self.target:
            self.target.add_space(start, start)
        verse = self._verse
        if not self._past_title:
            if kind is Kind.TITLE and not verse and self._chapter and self._book in _PSALTERS:
                self._begin(_TITLE, start, end)
            self.target = self._verse if kind is Kind.TITLE else None
        elif kind is Kind.HEADING or verse is None:
            self.target = None
        elif kind is not Kind.TITLE or not verse.length:
            self.target = verse
        elif self._book in _PSALTERS:
            self.target = None
        else:
            if not self._postscript or self._postscript[1] != verse.length:
                self._postscript = TextBuilder(verse.origin), verse.length
            self.target = self._postscript[0]

    def finish(self, end: int) -> Reading:
        self._end_verse(end)
        segments = []
        for first, after in pairwise([*self._segment_starts, len(self._parts)]):
            segment = self._parts[first] if after == first + 1 else joined(self._parts[first:after])
            if len(segment.text) > MAX_SEGMENT_LENGTH:
                self.problems.append((segment.start, TOO_LONG))
            elif segment.text.strip():
                segments.append(segment)
            elif segment.verses and segment.verses.last:
                segments.append(segment._replace(text="", offsets=()))
        return Reading(segments, self.problems, self.notices)

    def _begin(self, number: _Number, start: int, end: int) -> None:
        self._verse = self.target = TextBuilder(start)
        self._number, self._marker = number, end - start

    def _end_verse(self, end: int) -> None:
        verse, self._verse, self.target = self._verse, None, None
        if verse is None or self._chapter is None:
            return
        first, last, partial = self._number
        verses = Verses(self._book, self._chapter, first, last)
        index = len(self._parts)
        self._parts.append(self._segment(verse, verses, end, self._marker))
        if self._postscript and self._postscript[1] == verse.length:
            self._parts.append(self._segment(self._postscript[0], verses, end, 0))
        earlier = self._seen.get(first)
        if earlier and (partial or earlier[1]):
            # The source has whole verses, so 7a and 7b are one segment, with any verse between them.
            while self._segment_starts[-1] > earlier[0]:
                self._segment_starts.pop()
        else:
            self._segment_starts.append(index)
            if earlier:
                self.notices.append((verse.origin, f"Verse {first} comes twice in this chapter."))
        for number in range(first, last + 1):
            self._seen[number] = index, partial

    def _segment(self, built: TextBuilder, verses: Verses, end: int, marker: int) -> Segment:
        ref, offsets = format_reference(verses), tuple(built.offsets)
        fields = ref, built.text, built.origin, end, verses, None, offsets, marker, self._format
        # The constructor would add a twentieth to the time that a Bible takes.
        return tuple.__new__(Segment, fields + _DEFAULTS)


def joined(parts: list[Segment]) -> Segment:
    """One segment for the pieces of a verse, with a space between them."""
    whole = TextBuilder(parts[0].start)
    for part in parts:
        end = whole.origin
        for text, file in part.pieces(Span(0, len(part.text))):
            whole.add(part.text[text.start : text.end], *file)
            end = file.end
        whole.add_space(end, end)
    spanned = [part.verses for part in parts if part.verses]
    verses = min(spanned)._replace(last=max(verses.last for verses in spanned))
    return parts[0]._replace(
        ref=format_reference(verses),
        text=whole.text,
        end=parts[-1].end,
        verses=verses,
        offsets=tuple(whole.offsets),
    )
