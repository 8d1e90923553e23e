"""Finding the source of a file: its own source side, the given file or folder, or the bundled index."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from onoma import formats, scripture
from onoma.analysis.draft import Draft
from onoma.core.limits import MAX_SEGMENT_NAMES
from onoma.core.model import Passage, SourceName
from onoma.core.problems import InputError
from onoma.core.segments import PLACEHOLDER, Document, Segment
from onoma.formats.books import book_in_name
from onoma.formats.builder import with_lines
from onoma.lexicon.lexicon import Lexicon
from onoma.link.linker import Linker
from onoma.scripture.books import PERIPHERAL
from onoma.sources.named import NameFinder
from onoma.sources.original import is_original, original_names
from onoma.sources.parallel import Names, pair_one_to_one, parting
from onoma.sources.translated import linked_names, passage_of, with_decided
from onoma.table.table import Table
from onoma.workspace.documents import Documents
from onoma.workspace.layout import Layout

_Found = tuple[SourceName, ...]


class Pairer:
    """Pairs files with a source whose names are known as far as the table and the learning go."""

    def __init__(
        self,
        layout: Layout,
        documents: Documents,
        table: Table,
        source_language: str | None,
        guesses: bytes,
        source_lexicon: bytes,
    ) -> None:
        self.finder = NameFinder(table, json.loads(guesses or b"{}"), source_language)
        self._layout = layout
        self._documents = documents
        self._table = table
        self._source_lexicon = source_lexicon
        self._found: dict[Path, dict[str, _Found]] = {}
        self._books: dict[Path, tuple[scripture.Numbering, Names]] = {}

    def draft(self, path: Path) -> Draft:
        return _without_crowded(self._paired(path, *self._documents.read(path)))

    def undrafted(self, path: Path) -> list[Passage]:
        """The empty segments, each with the source that it will have."""
        text, document = self._documents.read(path)
        empty = {segment.start: segment for segment in document.segments if not segment.text}
        if not empty:
            return []
        filled = tuple(segment._replace(text=segment.text or PLACEHOLDER) for segment in document.segments)
        passages = self._paired(path, text, document._replace(segments=filled)).passages
        return [
            each._replace(segment=empty[each.segment.start])
            for each in passages
            if each.segment.start in empty
        ]

    def _paired(self, path: Path, text: str, document: Document) -> Draft:
        undrafted = sum(not segment.text for segment in document.segments)
        draft = Draft(path, text, document, (), document.problems, document.notices, undrafted)
        if not document.segments:
            return draft
        try:
            if formats.BY_NAME[document.format].pairing is formats.Pairing.INLINE:
                return self._by_message(draft)
            if source := self._layout.paired_by_line(path):
                return self._by_line(draft, source)
            if any(segment.verses for segment in document.segments):
                return self._by_reference(draft)
            raise InputError(self._why_no_source(), path)
        except InputError as error:
            return draft._replace(problems=(*draft.problems, error.problem))

    def _why_no_source(self) -> str:
        if self._layout.source is None:
            return "has no source. Name it with --source, or under `source` in onoma.yaml."
        return f"has no verse references, and {self._layout.source.name} has no file of lines to pair it with"

    def _by_message(self, draft: Draft) -> Draft:
        pairs = [(segment, segment.source) for segment in draft.document.segments]
        passages = pair_one_to_one(pairs, self._names_in(draft.path))
        return draft._replace(passages=passages, sources={None: draft.path})

    def _by_line(self, draft: Draft, path: Path) -> Draft:
        lines, source = draft.document.segments, self._read_source(path).segments
        shared = min(len(lines), len(source))
        if any(line.text for line in (*lines[shared:], *source[shared:])):
            end = parting(lines, source)
            message = (
                f"has {len(lines)} lines, but its source {path.name} has {len(source)}. "
                "They seem to part here. Keep an empty line for each one that is not translated."
            )
            problem = draft.problem_at(lines[min(end, len(lines) - 1)], message)
            draft = draft._replace(problems=(*draft.problems, problem), out_of_step=True)
            lines = lines[:end]
        else:
            # Blank lines at the end of one file are no lines.
            draft = draft._replace(undrafted=draft.undrafted - len(lines[shared:]))
        passages = pair_one_to_one(zip(lines, source, strict=False), self._names_in(path))
        return draft._replace(passages=passages, sources={None: path})

    def _by_reference(self, draft: Draft) -> Draft:
        segments = draft.document.segments
        numbering = scripture.fit(segments, self._documents.versification(draft.path))
        sources: dict[str | None, Path] = {}
        if self._layout.source is None:
            passages, notices = scripture.pair(segments, numbering)
        else:
            passages, notices = [], []
            for book, verses in _by_book(segments).items():
                if (path := self._file_of(book, draft.path)) is None:
                    paired = scripture.pair(verses, numbering)
                    if paired.passages:
                        lack = f"The source has no {book}, so it is checked against the Hebrew or Greek."
                        notices.append((paired.passages[0].segment, lack))
                else:
                    sources[book] = path
                    paired = self._against(verses, numbering, path)
                passages += paired.passages
                notices += paired.notices
            passages.sort(key=lambda passage: passage.segment.start)
        if self._table.decisions:
            passages = list(map(self._table.with_listed_names, passages))
        remarks = (*draft.notices, *(draft.problem_at(*notice) for notice in notices))
        return draft._replace(passages=passages, notices=remarks, sources=sources)

    def _against(self, verses: list[Segment], numbering: scripture.Numbering, path: Path) -> scripture.Paired:
        source = self._read_source(path).segments
        if path not in self._books:
            theirs = scripture.fit(source, self._documents.versification(path))
            self._books[path] = theirs, self._verse_names(source, theirs)
        theirs, names = self._books[path]
        counterparts, notices = scripture.align(verses, numbering, source, theirs)
        if (lacking := sum(bool(verse.text) for verse in verses) - len(counterparts)) and not notices:
            paired = {counterpart.segment.start for counterpart in counterparts}
            first = next(verse for verse in verses if verse.text and verse.start not in paired)
            others = f" and {lacking - 1} more verses" if lacking > 1 else ""
            notices = [(first, f"Not checked, for lack of a source in {path.name}: {first.ref}{others}.")]
        return scripture.Paired([passage_of(counterpart, names) for counterpart in counterparts], notices)

    def _verse_names(self, source: Sequence[Segment], numbering: scripture.Numbering) -> Names:
        passages = {passage.segment.start: passage for passage in scripture.pair(source, numbering).passages}
        in_original = is_original(source)
        found: dict[int, _Found] = {}

        def names(verse: Segment) -> _Found:
            if verse.start not in found:
                passage = passages.get(verse.start) or Passage(verse, ())
                if in_original:
                    learned = original_names(verse, passage.original)
                else:
                    learned = linked_names(passage, self._source_linker.link(passage))
                found[verse.start] = with_decided(learned, self.finder.names(verse))
            return found[verse.start]

        return names

    @cached_property
    def _source_linker(self) -> Linker:
        lexicon = Lexicon.loads(self._source_lexicon) if self._source_lexicon else Lexicon()
        return Linker(lexicon, Table(), scripture.catalogue())

    def _file_of(self, book: str, translation: Path) -> Path | None:
        """The source's file for a book. Those that are named like it are read first."""
        paths = self._layout.source_files
        if len(paths) == 1:
            self._read_source(paths[0])
        for path in sorted(paths, key=lambda p: (p.name != translation.name, book_in_name(p.name) != book)):
            if book_in_name(path.name) == book:
                self._read_source(path)
            segments = self._documents.read(path).document.segments
            if any(segment.text and segment.verses and segment.verses.book == book for segment in segments):
                return path
        if not any(self._layout.is_scripture(path) for path in paths):
            source = self._layout.source
            raise InputError("has no verses, so it cannot be the source of a book of Scripture", source)
        return None

    def _read_source(self, path: Path) -> Document:
        document = self._documents.read(path).document
        if document.problems:
            raise InputError(*document.problems[0])
        return document

    def _names_in(self, path: Path) -> Names:
        """The finder, with a memory of the texts that this file had when it was last paired."""
        earlier, current = self._found.get(path, {}), dict[str, _Found]()
        self._found[path] = current

        def names(segment: Segment) -> _Found:
            known = earlier.get(segment.text)
            current[segment.text] = self.finder.names(segment) if known is None else known
            return current[segment.text]

        return names


def _without_crowded(draft: Draft) -> Draft:
    crowded = [each for each in draft.passages if len(each.names) > MAX_SEGMENT_NAMES]
    if not crowded:
        return draft
    remarks = (
        (
            each.segment.start,
            f"Not checked: the source of this segment has {len(each.names):,} names, "
            f"and the limit is {MAX_SEGMENT_NAMES}. Split it.",
        )
        for each in crowded
    )
    problems = (problem._replace(path=draft.path) for problem in with_lines(draft.text, remarks))
    passages = [each for each in draft.passages if len(each.names) <= MAX_SEGMENT_NAMES]
    return draft._replace(passages=passages, problems=(*problems, *draft.problems))


def _by_book(segments: Iterable[Segment]) -> dict[str, list[Segment]]:
    books: dict[str, list[Segment]] = {}
    for segment in segments:
        if segment.verses and segment.text and segment.verses.book not in PERIPHERAL:
            books.setdefault(segment.verses.book, []).append(segment)
    return books
