"""A translation file as the checks see it: segments of plain text that know their place in the file.

Everything here is an immutable tuple of strings and numbers, so it can be hashed and cached.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from onoma.core.composing import composed, is_composed, past_layout, same_place
from onoma.core.problems import Problem

# Stands in a segment's text for a placeholder, tag or URL. It is no part of any word.
PLACEHOLDER = "\ufffc"
_KEY = r"[^\W_][\w-]*[._:/#][\w.:/#-]*\w|[a-z]+[A-Z]\w*|\d+"


class Part(StrEnum):
    """What a book of Scripture holds besides its verses."""

    TITLE = "title"
    INTRODUCTION = "introduction"
    HEADING = "heading"
    NOTE = "note"
    CAPTION = "caption"
    GLOSSARY = "glossary"


class Span(NamedTuple):
    """A range of code points; the end is exclusive."""

    start: int
    end: int


class Verses(NamedTuple):
    """A verse or a bridge, in the file's own numbering. Verse 0 is a Psalm's title."""

    book: str
    chapter: int
    first: int
    last: int


class Piece(NamedTuple):
    """A stretch of a segment's text and the stretch of the file that spells it.

    If their lengths are equal they match letter by letter. If not, the text is one character: an
    escape, a placeholder, collapsed white space or a letter that the file spells in parts.
    """

    text: Span
    file: Span


# The same as four numbers, which are far quicker to make.
_Bounds = tuple[int, int, int, int]


def _in_file(piece: _Bounds, offset: int) -> int:
    text_start, text_end, start, end = piece
    return end if offset >= text_end else start + offset - text_start


class Segment(NamedTuple):
    """A verse or bridge, a line, or a message."""

    ref: str
    # Markup is gone and escapes are resolved. Empty when the segment is not drafted yet.
    text: str
    # Its extent in the file.
    start: int
    end: int
    verses: Verses | None = None
    # The file's own source side, in a bilingual format.
    source: "Segment | None" = None
    # Three numbers a piece: where it starts in `text`, and where it starts and ends in the file,
    # counted from `start`, so that an edit elsewhere changes only `start` and `end`. Empty when
    # the text stands in the file as it is, from `start`.
    offsets: tuple[int, ...] = ()
    # The length of the verse marker or reference at `start`, if there is one.
    marker: int = 0
    # The name of its file's format.
    format: str = "lines"
    # What each PLACEHOLDER of the text stands for.
    hidden: tuple[str, ...] = ()
    # What tells it from another message with its id: a msgctxt, or the name of an XLIFF <file>.
    context: str = ""
    # How a program fills the message in, which decides how a fix spells % or '. See formats/templates.py.
    syntax: str = ""
    # None in a verse, line or message. A part has no `verses`, and lies in no Document.
    part: Part | None = None
    # The verses that a part speaks of: a heading's section, or the verse that holds a note or caption.
    parent: tuple[Verses, ...] = ()
    # What holds a paragraph, and how deep. Paragraphs pair by this and, failing that, by their words.
    block: str = ""
    # The text as the file has it, if that is not composed. `offsets` then count in this.
    typed: str = ""

    @property
    def anchor(self) -> Span:
        """Where in the file to show a finding about all of it: the verse marker, line or message."""
        return Span(self.start, self.start + self.marker if self.marker else self.end)

    @property
    def label(self) -> str:
        """What people call it: "RUT 1:2", or "RUT 1:2 note"."""
        return f"{self.ref} {self.part}" if self.part else self.ref

    def moved(self, by: int) -> "Segment":
        """The same, so much further into the file. `_replace` would take five times as long."""
        head = self[0], self[1], self[2] + by, self[3] + by, self[4], self[5] and self[5].moved(by)
        return tuple.__new__(Segment, head + self[6:])

    def with_whole_letters(self) -> "Segment":
        """The last step in reading it."""
        source = self.source and self.source.with_whole_letters()
        if not is_composed(self.text):
            return self._replace(text=composed(self.text), typed=self.text, source=source)
        return self if source is self.source else self._replace(source=source)

    def as_typed(self, span: Span) -> str:
        return self.typed[slice(*self._in_typed(span))] if self.typed else self.text[span.start : span.end]

    def piece_starts(self) -> Sequence[int]:
        """In the text. Markup or an escape may lie before each."""
        starts = self.offsets[::3]
        return [same_place(self.typed, at, self.text) for at in starts] if self.typed else starts

    def shown(self, span: Span | None = None) -> str:
        """The text, or a part of it, as people should read it: with its placeholders put back."""
        start, end = span or (0, len(self.text))
        if not self.hidden:
            return self.text[start:end]
        first, *rest = self.text[start:end].split(PLACEHOLDER)
        hidden = self.hidden[self.text.count(PLACEHOLDER, 0, start) :]
        return first + "".join(code + after for code, after in zip(hidden, rest, strict=False))

    def dismissal_keys(self, source: "tuple[Segment, ...]" = ()) -> tuple[str, ...]:
        """What a `dismiss` list may call this segment, none of it a line number. Write the first."""
        if self.verses or self.part:
            return (self.label,)
        texts = [part.shown() for part in source or (self.source or self,)]
        ids = [] if self.source is None and self.ref.isdigit() else [self.ref]
        qualified = [f"{self.context}|{self.ref}"] if self.context else []
        return tuple(dict.fromkeys([*qualified, *ids, " ".join(texts)]))

    def locate(self, span: Span) -> Span:
        """The place in the file of a span of the text. An empty span keeps to the word before it."""
        return self._located(*(self._in_typed(span) if self.typed else span))

    def _located(self, start: int, end: int) -> Span:
        if not self.offsets:
            return Span(self.start + start, self.start + end)
        last = _in_file(self._piece_at(max(end - 1, 0)), end)
        return Span(_in_file(self._piece_at(start), start) if start < end else last, last)

    def text_offset(self, file_offset: int) -> int:
        """The place in the text of a place in the file. Markup counts as the end of what it follows."""
        if self.typed:
            offset = self._replace(text=self.typed, typed="").text_offset(file_offset)
            return same_place(self.typed, offset, self.text)
        offset = file_offset - self.start
        if not self.offsets:
            return min(max(offset, 0), len(self.text))
        after = bisect_right(range(1, len(self.offsets), 3), offset, key=self.offsets.__getitem__)
        text_start, text_end, start, _ = self._piece(max(after - 1, 0))
        return min(text_start + max(file_offset - start, 0), text_end)

    def pieces(self, span: Span) -> Iterator[Piece]:
        """The pieces that spell a span of the text, cut to it. Markup lies between them."""
        offset, stop = span.start, min(span.end, len(self.text))
        while offset < stop:
            if self.typed:
                piece = offset, offset + 1, *self._letter(offset, with_layout=offset + 1 < stop)
            else:
                piece = self._piece_at(offset)
            end = min(stop, piece[1])
            yield Piece(Span(offset, end), Span(_in_file(piece, offset), _in_file(piece, end)))
            offset = end

    def _in_typed(self, span: Span) -> Span:
        """Layout at either end is outside it."""
        start, end = (same_place(self.text, offset, self.typed) for offset in span)
        return Span(min(past_layout(self.typed, start), end), end)

    def _letter(self, offset: int, with_layout: bool) -> Span:
        """Its place in the file. The layout after it goes with it, unless markup parts them."""
        start, end = self._in_typed(Span(offset, offset + 1))
        first, last = self._located(start, end)
        for at in range(end, past_layout(self.typed, end)) if with_layout else ():
            if (sign := self._located(at, at + 1)).start == last:
                last = sign.end
        return Span(first, last)

    def _piece_at(self, offset: int) -> _Bounds:
        after = bisect_right(range(0, len(self.offsets), 3), offset, key=self.offsets.__getitem__)
        return self._piece(after - 1)

    def _piece(self, index: int) -> _Bounds:
        numbers, origin = self.offsets[3 * index : 3 * index + 4], self.start
        if len(numbers) < 4:
            length = len(self.typed or self.text)
            numbers = *(numbers or (0, 0, length)), length
        text_start, start, end, text_end = numbers
        return text_start, text_end, origin + start, origin + end


class Document(NamedTuple):
    """What a reader makes of a file's text. Its problems and notices have a line but no path."""

    format: str
    # In the order of the file, the undrafted ones included. Only a sub-flow lies inside another.
    segments: Sequence[Segment] = ()
    # Mistakes that kept a part of the file from being read. A check that meets one is incomplete.
    problems: tuple[Problem, ...] = ()
    # Oddities that the reader has coped with.
    notices: tuple[Problem, ...] = ()
    # The first book of a file of Scripture.
    book: str | None = None
    # As the file declares them, such as `pt-BR`.
    language: str | None = None
    source_language: str | None = None

    @property
    def has_keys_for_sources(self) -> bool:
        """Whether a bilingual file has keys where the source text belongs, as in msgid "menu.open"."""
        sample = [each.source.shown()[:200] for each in self.segments[:40] if each.source]
        keys = (re.fullmatch(_KEY, source, re.ASCII) for source in sample)
        return 2 * sum(map(bool, keys)) > len(sample)

    def segment_at(self, file_offset: int) -> Segment | None:
        """The segment whose extent holds a cursor."""
        index = bisect_left(self.segments, file_offset + 1, key=attrgetter("start")) - 1
        # The sub-flows of a message lie inside it, and have its `ref`.
        while index >= 0 and file_offset > self.segments[index].end:
            index = index - 1 if index and self.segments[index - 1].ref == self.segments[index].ref else -1
        return self.segments[index] if index >= 0 else None
