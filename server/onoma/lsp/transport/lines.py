"""Between offsets in code points and an editor's lines and columns.

pygls also breaks lines at U+2028 and form feeds, and splits the whole text for every position.
"""

import re
from array import array
from bisect import bisect_right
from copy import copy
from typing import Self

from lsprotocol import types

from onoma.core.segments import Span
from onoma.core.text import line_starts

_LINE_END = re.compile(r"\r\n?|\n")
# The codec of each position encoding, and the bytes in one of its units.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Lines:
    """A text that never changes, with the start of each line."""

    def __init__(self, text: str, encoding: str) -> None:
        self.text = text
        # False if no letter was lost in decoding it. To search the whole text would slow each keystroke.
        self.may_be_garbled = "\ufffd" in text
        self._encoding = encoding
        self._starts = array("q", line_starts(text))
        # From this line on they count from the end of the text, so that typing above need not move them.
        self._gap = len(self._starts)

    @property
    def whole(self) -> Span:
        return Span(0, len(self.text))

    def replace(self, span: Span, new: str) -> Self:
        """The text after an edit. Only the edited lines are searched for line ends."""
        edited, starts, gap, size = copy(self), self._starts, self._gap, len(self.text)
        text = edited.text = "".join((self.text[: span.start], new, self.text[span.end :]))
        edited.may_be_garbled |= "\ufffd" in new
        # One line more on each side, because an edit can join or part a CR and an LF.
        first, after = self.number(max(span.start - 1, 0)), self.number(span.end + 1) + 1
        stop = len(text) - size + (self._start(after) if after < len(starts) else size)
        edited._starts = starts[: min(gap, first + 1)]
        edited._starts.fromlist([start + size for start in starts[gap : first + 1]])
        edited._starts.fromlist([end.end() for end in _LINE_END.finditer(text, self._start(first), stop)])
        edited._gap = len(edited._starts)
        edited._starts.fromlist([start - size for start in starts[after + 1 : gap]])
        edited._starts += starts[max(gap, after + 1) :]
        return edited

    def line(self, number: int) -> Span:
        """A line, counted from 0, without its line end. Lines past the last one are empty."""
        if number >= len(self._starts):
            return Span(len(self.text), len(self.text))
        start = self._start(number)
        end = _LINE_END.search(self.text, start)
        return Span(start, end.start() if end else len(self.text))

    def offset(self, position: types.Position) -> int:
        """A column past the line's end means that end, and one inside a character its start."""
        start, end = self.line(position.line)
        columns = range(start + 1, min(end, start + position.character) + 1)
        return start + bisect_right(columns, position.character, key=lambda stop: self._width(start, stop))

    def span(self, place: types.Range) -> Span:
        return Span(*sorted((self.offset(place.start), self.offset(place.end))))

    def __len__(self) -> int:
        return len(self._starts)

    def number(self, offset: int) -> int:
        """That of the line which has an offset."""
        after = bisect_right(self._starts, offset - len(self.text), self._gap)
        return (after if after > self._gap else bisect_right(self._starts, offset, 0, self._gap)) - 1

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = self.number(offset)
        return line, self._width(self._start(line), offset)

    def position(self, offset: int) -> types.Position:
        return types.Position(*self.line_and_column(offset))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def _start(self, line: int) -> int:
        return self._starts[line] + (len(self.text) if line >= self._gap else 0)

    def _width(self, start: int, end: int) -> int:
        codec, unit = ENCODINGS[self._encoding]
        return len(self.text[start:end].encode(codec, "surrogatepass")) // unit
