"""One file of a translation, read and paired with its source."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, repeat
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from onoma.core.model import Passage, Role, SourceName
from onoma.core.problems import Problem
from onoma.core.segments import Document, Segment, Span, Verses
from onoma.core.text import count_line_ends

Row = TypeVar("Row", bound=tuple[Any, ...])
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
        return Problem(message, self.path, 1 + count_line_ends(self.text, 0, segment.start))

    def dumps(self) -> bytes:
        """A draft of Scripture that has no problems, less its text, as plain data for the cache."""
        document, passages = self.document, self.passages
        indexes = {segment.start: index for index, segment in enumerate(document.segments)}
        names: defaultdict[SourceName, int] = defaultdict(count().__next__)
        pairing = (
            [indexes[each.segment.start] for each in passages],
            [list(map(names.__getitem__, each.names)) for each in passages],
            [_columns(each.source) if each.source else () for each in passages],
            [each.original for each in passages],
        )
        tables = document._replace(segments=()), _columns(document.segments), _columns(names), pairing
        parts = *tables, self.notices, self.undrafted, list(self.sources.items())
        text = json.dumps(parts, ensure_ascii=False, check_circular=False, separators=(",", ":"), default=str)
        return text.encode(errors="surrogatepass")

    @classmethod
    def loads(cls, path: Path, data: bytes) -> "Draft":
        """Its text is empty."""
        (form, _, _, remarks, *labels), columns, names, pairing, notices, undrafted, files = json.loads(data)
        segments, name_at = _segments(columns), _names(names).__getitem__
        indexes, its_names, sources, originals = pairing
        passages = _rows(
            Passage,
            map(segments.__getitem__, indexes),
            [(*map(name_at, each),) for each in its_names],
            map(_segments, sources),
            map(tuple, originals),
        )
        document = Document(form, segments, (), load_problems(remarks), *labels)
        files = {book: Path(file) for book, file in files}
        return cls(path, "", document, list(passages), (), load_problems(notices), undrafted, files)


def load_problems(rows: list[Any]) -> tuple[Problem, ...]:
    """From JSON, in which their paths are text."""
    return tuple(Problem(message, path and Path(path), line) for message, path, line in rows)


def _columns(rows: Iterable[tuple[object, ...]]) -> list[tuple[object, ...]]:
    """A Bible has 100,000 rows, and columns are far quicker to write and to read."""
    return list(zip(*rows, strict=True))


def _rows(kind: type[Row], *columns: Iterable[object]) -> tuple[Row, ...]:
    return tuple(map(tuple.__new__, repeat(kind), zip(*columns, strict=True)))


def _segments(columns: list[Any]) -> tuple[Segment, ...]:
    if not columns:
        return ()
    refs, texts, starts, ends, verses, sources, offsets, markers, forms, hidden, *rest, parents = columns
    placed = refs, texts, starts, ends
    verses = [each and tuple.__new__(Verses, each) for each in verses]
    forms = forms[:1] * len(forms)
    return _rows(
        Segment,
        *placed,
        verses,
        sources,
        map(tuple, offsets),
        markers,
        forms,
        map(tuple, hidden),
        *rest,
        map(tuple, parents),
    )


def _names(columns: list[Any]) -> tuple[SourceName, ...]:
    if not columns:
        return ()
    concepts, positions, roles, words, spans, *rest = columns
    spans = [span and Span(*span) for span in spans]
    return _rows(SourceName, concepts, positions, map(_ROLES.__getitem__, roles), words, spans, *rest)
