"""Between offsets in code points and an editor's lines and columns.

pygls also breaks lines at U+2028 and form feeds, and splits the whole text for every position.
"""

import re
from bisect import bisect_left, bisect_right
from typing import Self

from lsprotocol import types

from onoma.core.segments import Span
from onoma.core.text import line_starts

_LINE_END = re.compile(r"\r\n?|\n")
# The codec of each position encoding, and the bytes in one of its units.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Lines:
    """A text that never changes, with the start of each line."""

    def __init__(self, text: str, encoding: str, starts: list[int] | None = None) -> None:
        self.text = text
        self._encoding = encoding
        self._starts = starts or line_starts(text)

    @property
    def whole(self) -> Span:
        return Span(0, len(self.text))

    def replace(self, span: Span, new: str) -> Self:
        """The text after an edit. Only the edited lines are searched for line ends."""
        text = self.text[: span.start] + new + self.text[span.end :]
        growth = len(text) - len(self.text)
        # One line more on each side, because an edit can join or part a CR and an LF.
        first = max(bisect_left(self._starts, span.start) - 1, 0)
        after = [start + growth for start in self._starts[bisect_right(self._starts, span.end + 1) :]]
        stop = after[0] if after else len(text)
        between = [end.end() for end in _LINE_END.finditer(text, self._starts[first], stop)]
        return type(self)(text, self._encoding, self._starts[: first + 1] + between + after[1:])

    def line(self, number: int) -> Span:
        """A line, counted from 0, without its line end. Lines past the last one are empty."""
        if number >= len(self._starts):
            return Span(len(self.text), len(self.text))
        start = self._starts[number]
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
        return bisect_right(self._starts, offset) - 1

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = self.number(offset)
        return line, self._width(self._starts[line], offset)

    def position(self, offset: int) -> types.Position:
        return types.Position(*self.line_and_column(offset))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def _width(self, start: int, end: int) -> int:
        codec, unit = ENCODINGS[self._encoding]
        return len(self.text[start:end].encode(codec, "surrogatepass")) // unit
