"""A translation file as the checks see it: segments of plain text that know their place in the file."""

from typing import NamedTuple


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


class Segment(NamedTuple):
    """A verse or bridge, a line, or a message."""

    ref: str
    # Markup is gone and escapes are resolved. Empty when the segment is not drafted yet.
    text: str
    # Its extent in the file.
    start: int
    end: int
    verses: Verses | None = None
    # The file's own source side (PO, XLIFF).
    source: "Segment | None" = None
