"""One file of a translation, read and paired with its source."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from onoma.core.model import Passage
from onoma.core.problems import Problem
from onoma.core.segments import Document, Segment
from onoma.core.text import count_line_ends
from onoma.scripture import Numbering


class Draft(NamedTuple):
    path: Path
    text: str
    document: Document
    # The drafted segments that have a source, in the order of the file.
    passages: Sequence[Passage] = ()
    # What kept all or a part of the file from being checked.
    problems: tuple[Problem, ...] = ()
    notices: tuple[Problem, ...] = ()
    undrafted: int = 0
    # The files of the source by book; under None for a source that does not pair by reference.
    sources: Mapping[str | None, Path] = {}
    # The line counts differ, so the passages end where the files seem to part.
    out_of_step: bool = False
    # No name of its source is known, so the lack of findings means nothing.
    nameless: bool = False
    # It comes from the cache. `Translation.draft` puts the text back.
    lacks_text: bool = False
    # Its passages have the source's names as an earlier table or lexicon told them. See ../carrying.py.
    carried: bool = False
    # Of verses that pair by reference. It is not stored.
    numbering: Numbering | None = None

    def source_path(self, passage: Passage) -> Path | None:
        """The file that holds `passage.source`."""
        verses = passage.segment.verses
        return self.sources.get(verses.book if verses else None) or self.sources.get(None)

    def problem_at(self, segment: Segment, message: str) -> Problem:
        return Problem(message, self.path, 1 + count_line_ends(self.text, 0, segment.start))

    def pack(self) -> "Draft":
        """For storing: without the file's text, or a second copy of the segments that the passages hold."""
        paired = {passage.segment.start for passage in self.passages}
        others = tuple(segment for segment in self.document.segments if segment.start not in paired)
        document = self.document._replace(segments=others)
        return self._replace(
            text="",
            lacks_text=bool(self.text),
            document=document,
            passages=list(self.passages),
            numbering=None,
        )

    def unpack(self) -> "Draft":
        segments = [*self.document.segments, *(passage.segment for passage in self.passages)]
        segments.sort(key=attrgetter("start"))
        return self._replace(document=self.document._replace(segments=tuple(segments)))
