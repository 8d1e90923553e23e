"""Finding the source of a file: its own source side, the given file or folder, or the bundled index."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from onoma import formats, scripture
from onoma.analysis.stages.draft import Draft
from onoma.analysis.stages.source_names import SourceNames
from onoma.core.limits import MAX_SEGMENT_NAMES
from onoma.core.model import SEGMENT_START, Passage
from onoma.core.moved import Change, Moved, first_from, unmoved
from onoma.core.problems import InputError, Problem
from onoma.core.segments import PLACEHOLDER, Document, Segment
from onoma.formats.books import book_in_name
from onoma.formats.builder import with_lines
from onoma.formats.file import Side
from onoma.formats.plain.paragraphs import have_one_structure
from onoma.scripture.books import PERIPHERAL
from onoma.sources.parallel import pair_one_to_one, parting
from onoma.sources.translated import passage_of
from onoma.workspace.documents import Documents, Reading
from onoma.workspace.layout import Layout

_NAMELESS = (
    "Nothing was checked: no name of the source is known. "
    "List the names under `source` in names.yaml, or import a glossary."
)

# So few may well all be codes or addresses.
_FEW_MESSAGES = 5


class Pairer:
    def __init__(self, layout: Layout, documents: Documents, names: SourceNames) -> None:
        self._layout = layout
        self._documents = documents
        self._names = names

    def draft(self, path: Path, earlier: Draft | None = None) -> Draft:
        """`earlier` is of the file before an edit, with all else the same. It only saves work."""
        reading = self._documents.read(path)
        if earlier and (edited := self._edited(earlier, reading)):
            return edited
        draft = _without_crowded(self._paired(path, reading.text, reading.document))
        if draft.passages and None in draft.sources and not self._names.finder.catalogue:
            return draft._replace(notices=(*draft.notices, Problem(_NAMELESS, path)), nameless=True)
        return draft

    def undrafted(self, path: Path) -> list[Passage]:
        """The empty segments, each with the source that it will have."""
        text, document, _ = self._documents.read(path)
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

    def _edited(self, earlier: Draft, reading: Reading) -> Draft | None:
        """Only the edited messages are paired again, or a book whose verses may have other sources now."""
        path, (text, document, reread) = earlier.path, reading
        if not reread or reread.earlier is not earlier.document or earlier.problems or earlier.nameless:
            return None
        if earlier.notices and not reread.excerpt.keeps_lines:
            return None
        if self._layout.twin(path) or self._layout.paired_by_line(path):
            is_in_step = self._stays_in_step(earlier, document, reread.change)
            return _with_same_sources(earlier, text, document, reread.change) if is_in_step else None
        if reworded := self._reworded(earlier, text, document, reread.change):
            return reworded
        window = _with_whole_books(document.segments, reread.change)
        if window is None or document.has_keys_for_sources != reread.earlier.has_keys_for_sources:
            return None
        old, new = (
            _without_crowded(self._paired(path, its_text, each._replace(segments=each.segments[window])))
            for its_text, each in ((earlier.text, earlier.document), (text, document))
        )
        if new.problems or (old.notices, old.sources) != (new.notices, new.sources):
            return None
        start = earlier.document.segments[window.start].start
        first = first_from(earlier.passages, start, SEGMENT_START)
        change = Change(first, first + len(old.passages), reread.change.growth)
        return earlier._replace(
            text=text,
            document=document,
            passages=Moved(earlier.passages, change, new.passages),
            undrafted=earlier.undrafted + new.undrafted - old.undrafted,
            numbering=earlier.numbering and self._numbering(path, document.segments),
        )

    def _reworded(self, earlier: Draft, text: str, document: Document, change: Change) -> Draft | None:
        """Verses keep their sources while the same ones are drafted, and they fit the same numbering."""
        edited = slice(change.first, change.stop)
        old, new, numbering = earlier.document.segments[edited], document.segments[edited], earlier.numbering
        for before, after in zip(old, new, strict=True):
            if not (numbering and before.verses) or bool(before.text) != bool(after.text):
                return None
            if before.text != after.text:
                versification = self._documents.versification(earlier.path)
                numbering = scripture.reworded(
                    numbering, before.verses, before.text, after.text, versification
                )
        if not (old and numbering):
            return None
        return _with_same_sources(earlier, text, document, change)._replace(numbering=numbering)

    def _stays_in_step(self, earlier: Draft, document: Document, change: Change) -> bool:
        """Keys, lines and cues keep their sources whatever they say, as do paragraphs of one structure."""
        old, new = (each.segments[change.first : change.stop] for each in (earlier.document, document))
        if not old or [(not s.text, s.block) for s in old] != [(not s.text, s.block) for s in new]:
            return False
        twin = self._layout.twin(earlier.path) if new[0].block else None
        return not twin or have_one_structure(document.segments, self._read_source(twin.path).segments)

    def _paired(self, path: Path, text: str, document: Document) -> Draft:
        undrafted = sum(not segment.text for segment in document.segments)
        draft = Draft(path, text, document, (), document.problems, document.notices, undrafted)
        if not document.segments:
            return draft
        try:
            if twin := self._layout.twin(path):
                return self._by_twin(draft, twin.path)
            if formats.BY_NAME[document.format].pairing is formats.Pairing.INLINE:
                return self._by_message(draft)
            if source := self._layout.paired_by_line(path):
                return self._by_line(draft, source)
            if any(segment.verses for segment in document.segments):
                return self._by_reference(draft)
            raise InputError(formats.unread(path.name, text) or self._why_no_source(document), path)
        except InputError as error:
            return draft._replace(problems=(*draft.problems, error.problem))

    def _why_no_source(self, document: Document) -> str:
        if (format := formats.BY_NAME[document.format]).pairing is formats.Pairing.TWIN:
            return (
                f"is read as {format.title}, which pairs with the same file in the source language, and "
                "there is none. Name it with --source, or under `source` in onoma.yaml."
            )
        if self._layout.source is None:
            return "has no source. Name it with --source, or under `source` in onoma.yaml."
        return f"has no verse references, and {self._layout.source.name} has no file of lines to pair it with"

    def _by_message(self, draft: Draft) -> Draft:
        pairs = [(segment, segment.source) for segment in draft.document.segments]
        passages = pair_one_to_one(pairs, self._names.of_text)
        if draft.document.has_keys_for_sources and len(pairs) > _FEW_MESSAGES:
            keyed = "Its sources look like keys. If another file has their text, name it with --source."
            draft = draft._replace(notices=(*draft.notices, Problem(keyed, draft.path)))
        return draft._replace(passages=passages, sources={None: draft.path})

    def _by_twin(self, draft: Draft, path: Path) -> Draft:
        source = self._read_source(path)
        pair = formats.BY_NAME[draft.document.format].code.pair
        if pair is not getattr(formats.BY_NAME[source.format].code, "pair", None):
            raise InputError(f"cannot be paired with {path.name}, which is in another format", draft.path)
        sides = (
            Side(draft.text, draft.document.segments),
            Side(self._documents.read(path).text, source.segments),
        )
        names = self._names.of_text
        try:
            matches = [
                each for each in pair(*sides) if each.segment.text and any(s.text for s in each.source)
            ]
        except InputError as error:
            raise InputError(error.problem.message, draft.path) from None
        passages = [passage_of(scripture.Counterpart(own, (), *rest), names) for own, *rest in matches]
        paired = {match.segment.start for match in matches}
        if lone := [each for each in draft.document.segments if each.text and each.start not in paired]:
            others = f" and {len(lone) - 1:,} more" if lone[1:] else ""
            lack = draft.problem_at(
                lone[0], f"Not checked, for lack of a source in {path.name}: {lone[0].ref}{others}."
            )
            draft = draft._replace(notices=(*draft.notices, lack))
        return draft._replace(passages=passages, sources={None: path})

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
        passages = pair_one_to_one(zip(lines, source, strict=False), self._names.of_text)
        return draft._replace(passages=passages, sources={None: path})

    def _by_reference(self, draft: Draft) -> Draft:
        segments = draft.document.segments
        numbering = self._numbering(draft.path, segments)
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
            passages.sort(key=SEGMENT_START)
        if self._names.table.decisions:
            passages = list(map(self._names.table.with_listed_names, passages))
        remarks = (*draft.notices, *(draft.problem_at(*notice) for notice in notices))
        return draft._replace(passages=passages, notices=remarks, sources=sources, numbering=numbering)

    def _numbering(self, path: Path, segments: Sequence[Segment]) -> scripture.Numbering:
        return scripture.fit(unmoved(segments), self._documents.versification(path))

    def _against(self, verses: list[Segment], numbering: scripture.Numbering, path: Path) -> scripture.Paired:
        source = self._read_source(path).segments
        theirs, names = self._names.of_book(path, source, self._documents)
        counterparts, notices = scripture.align(verses, numbering, source, theirs)
        if (lacking := sum(bool(verse.text) for verse in verses) - len(counterparts)) and not notices:
            paired = {counterpart.segment.start for counterpart in counterparts}
            first = next(verse for verse in verses if verse.text and verse.start not in paired)
            others = f" and {lacking - 1} more verses" if lacking > 1 else ""
            notices = [(first, f"Not checked, for lack of a source in {path.name}: {first.ref}{others}.")]
        return scripture.Paired([passage_of(counterpart, names) for counterpart in counterparts], notices)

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


def _with_same_sources(earlier: Draft, text: str, document: Document, change: Change) -> Draft:
    old, new = (each.segments[change.first : change.stop] for each in (earlier.document, document))
    now = {before.start: after for before, after in zip(old, new, strict=True)}
    first, stop = (
        first_from(earlier.passages, at, SEGMENT_START) for at in (old[0].start, old[-1].start + 1)
    )
    middle = [each._replace(segment=now[each.segment.start]) for each in earlier.passages[first:stop]]
    passages = Moved(earlier.passages, Change(first, stop, change.growth), middle)
    return earlier._replace(text=text, document=document, passages=passages)


def _with_whole_books(segments: Sequence[Segment], change: Change) -> slice | None:
    """Verses are fitted to their source a book at a time. None if that is most of the file."""
    items, (first, stop, _) = unmoved(segments), change
    if edited := {each.verses.book for each in items[first:stop] if each.verses}:
        inside = [at for at, each in enumerate(items) if not each.verses or each.verses.book in edited]
        first, stop = inside[0], inside[-1] + 1
        if len(inside) < stop - first:
            return None
    return slice(first, stop) if 0 < 2 * (stop - first) < len(items) else None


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
