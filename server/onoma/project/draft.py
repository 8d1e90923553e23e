"""One file of a translation, read and paired with its source."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from onoma.model import Passage, Role, SourceName
from onoma.problems import Problem
from onoma.segments import Document, Format, Segment, Span, Verses

# Unpacking a Bible makes 100,000 tuples, and this is twice as fast as their constructors.
_new = tuple.__new__
_ROLES = {role.value: role for role in Role}


class Draft(NamedTuple):
    path: Path
    text: str
    document: Document
    # The drafted segments that have a source, in the order of the file.
    passages: Sequence[Passage] = ()
    # What kept all or a part of the file from being checked.
    problems: Sequence[Problem] = ()
    notices: Sequence[Problem] = ()
    undrafted: int = 0
    # The files of the source by book; under None for a source that does not pair by reference.
    sources: Mapping[str | None, Path] = {}
    # The line counts differ, so the passages end where the files seem to part.
    out_of_step: bool = False

    def source_path(self, passage: Passage) -> Path | None:
        """The file that holds `passage.source`."""
        verses = passage.segment.verses
        return self.sources.get(verses.book if verses else None) or self.sources.get(None)

    def problem_at(self, segment: Segment, message: str) -> Problem:
        before = self.text[: segment.start]
        return Problem(message, self.path, 1 + before.count("\n") + before.count("\r") - before.count("\r\n"))

    def dumps(self) -> bytes:
        """A draft of Scripture that has no problems, less its text, as plain data for the cache."""
        document = self.document
        indexes = {segment.start: index for index, segment in enumerate(document.segments)}
        names: dict[SourceName, int] = {}
        passages = [
            (
                indexes[segment.start],
                [names.setdefault(name, len(names)) for name in its_names],
                source,
                original,
            )
            for segment, its_names, source, original in self.passages
        ]
        parts = document, list(names), passages, self.notices, self.undrafted, list(self.sources.items())
        text = json.dumps(parts, ensure_ascii=False, check_circular=False, separators=(",", ":"), default=str)
        return text.encode(errors="surrogatepass")

    @classmethod
    def loads(cls, path: Path, data: bytes) -> "Draft":
        """Its text is empty."""
        (form, rows, _, remarks, *labels), names, passages, notices, undrafted, sources = json.loads(data)
        segments = _segments(rows)
        names = [
            _new(SourceName, (concept, position, _ROLES[role], word, span and Span(*span), *rest))
            for concept, position, role, word, span, *rest in names
        ]
        name_at = names.__getitem__
        passages = [
            _new(
                Passage,
                (segments[index], (*map(name_at, its),), _segments(source) if source else (), (*original,)),
            )
            for index, its, source, original in passages
        ]
        document = Document(Format(form), segments, (), load_problems(remarks), *labels)
        sources = {book: Path(file) for book, file in sources}
        return cls(path, "", document, passages, (), load_problems(notices), undrafted, sources)


def load_problems(rows: list[Any]) -> tuple[Problem, ...]:
    """From JSON, in which their paths are text."""
    return tuple(Problem(message, path and Path(path), line) for message, path, line in rows)


def _segments(rows: list[Any]) -> tuple[Segment, ...]:
    form = Format(rows[0][8]) if rows else None
    return tuple(
        _new(
            Segment,
            (
                ref,
                text,
                start,
                end,
                verses and _new(Verses, verses),
                None,
                (*offsets,),
                marker,
                form,
                (*hidden,),
                context,
            ),
        )
        for ref, text, start, end, verses, _, offsets, marker, _, hidden, context in rows
    )
