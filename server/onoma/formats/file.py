"""What a format is given to read and to pair, and what pairing gives back."""

from collections.abc import Sequence
from typing import NamedTuple

from onoma.core.segments import Segment


class File(NamedTuple):
    # It may have folders before it.
    name: str
    text: str
    # The text of the file that says which verses it holds, if there is one.
    companion: str | None = None


class Side(NamedTuple):
    """A translation or its twin."""

    text: str
    segments: Sequence[Segment]


class Match(NamedTuple):
    segment: Segment
    source: tuple[Segment, ...]
    # Indexes into `source` of those that it translates only in part.
    loose: frozenset[int] = frozenset()
