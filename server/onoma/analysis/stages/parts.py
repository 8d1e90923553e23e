"""Checking what a book holds besides its verses, and after an edit only what that has touched."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import chain, compress, count
from operator import attrgetter, is_
from typing import NamedTuple

from onoma.analysis.stages.draft import Draft
from onoma.core.model import Finding, Passage, SourceName
from onoma.core.moved import Change, Moved, alike_ends, unmoved
from onoma.core.segments import Document, Part, Segment
from onoma.formats.rereading import Reread
from onoma.lexicon.links import Links
from onoma.link import Linked
from onoma.link.parts import PartLinker, stand_ins
from onoma.link.reach import Reach
from onoma.rules import headings, parts
from onoma.rules.checker import graded


class LinkedPart(NamedTuple):
    segment: Segment
    links: Links

    def moved(self, by: int) -> "LinkedPart":
        return LinkedPart(self.segment.moved(by), self.links)


class _Checked(NamedTuple):
    links: Links
    # Their segment may lie where the part did before an edit.
    findings: Sequence[Finding]
    # Where its verses are among the passages.
    first: int
    stop: int
    # All that it was made from, besides the book.
    key: Hashable


class CheckedParts(NamedTuple):
    # In the order of the file.
    parts: Sequence[LinkedPart] = ()
    findings: Sequence[Finding] = ()
    # What a later check may reuse.
    document: Document | None = None
    book: "_Book | None" = None
    segments: Sequence[Segment] = ()
    checked: Sequence[_Checked] = ()

    def carried(self, linker: PartLinker, reach: Reach | None) -> "CheckedParts":
        """For another linker. Parts wait for their verses, unless a decision may bear on them."""
        if self.book is None:
            return self
        book = _Book(linker, self.book.verses, self.book.threshold)
        if linker.linker.table is self.book.linker.linker.table:
            return self._replace(book=book)
        return self._rechecked(
            book, lambda part, each: bool(each.findings) or book.is_reached(part, each, reach)
        )

    def caught_up(self) -> "CheckedParts":
        """Once the verses have been, which leaves the parts that have none."""
        return self._rechecked(self.book, partial(self.book.is_reached, reach=None)) if self.book else self

    def _rechecked(self, book: "_Book", is_due: Callable[[Segment, _Checked], bool]) -> "CheckedParts":
        checked = [
            book.check(self.segments[index], {}) if is_due(part, each) else each
            for index, (part, each) in enumerate(zip(unmoved(self.segments), self.checked, strict=True))
        ]
        parts = [LinkedPart(a, b.links) for a, b in zip(self.segments, checked, strict=True)]
        return self._replace(book=book, checked=checked, parts=parts)


def check_parts(
    linker: PartLinker,
    draft: Draft,
    read: Callable[[], Sequence[Segment]],
    verses: Linked,
    threshold: float,
    earlier: CheckedParts | None = None,
    reread: Reread | None = None,
) -> CheckedParts:
    """`read` gives the parts. `earlier`, and `reread` for the draft's document, only save work."""
    old, name = earlier or CheckedParts(), draft.path.name
    graft: tuple[Sequence[Segment], Change] | None = None
    if old.document is draft.document:
        graft = old.segments, Change(0, 0, 0)
    elif reread and reread.earlier is old.document:
        graft = reread.parts(name, old.segments)
    segments = graft[0] if graft else read()
    if not segments:
        return CheckedParts(document=draft.document)
    is_alike = old.book and (old.book.linker, old.book.threshold) == (linker, threshold)
    if graft and is_alike and old.book and (edit := old.book.edited(verses)):
        (book, first, stop), change = edit, graft[1]
        near = [at for at, each in enumerate(old.checked) if each.first < stop and first < each.stop]
        ends = [near[0], near[-1] + 1] if near else []
        ends += change[:2] if any(change) else ()
        change = change._replace(first=min(ends, default=0), stop=max(ends, default=0))
        reusable = old.checked[change.first : change.stop]
    else:
        book = _Book(linker, verses, threshold)
        graft, change, reusable = None, Change(0, len(old.checked), 0), _reusable(old, book)
    stretch, known = slice(change.first, change.stop), {each.key: each for each in reusable}
    redone = segments[stretch] if graft else segments
    checked = list(old.checked)
    checked[stretch] = middle = [book.check(segment, known) for segment in redone]
    linked = Moved(old.parts, change, [LinkedPart(a, b.links) for a, b in zip(redone, middle, strict=True)])
    with_findings = compress(count(), map(attrgetter("findings"), checked))
    findings = [finding.at(segments[index]) for index in with_findings for finding in checked[index].findings]
    return CheckedParts(linked, findings, draft.document, book, segments, checked)


def _reusable(old: CheckedParts, book: "_Book") -> Sequence[_Checked]:
    """Those that still hold if their key does."""
    if old.book is None or (old.book.threshold, old.book.concepts) != (book.threshold, book.concepts):
        return ()
    if old.book.linker is book.linker:
        return old.checked
    reach = book.linker.linker.reach(old.book.linker.linker)
    pairs = zip(unmoved(old.segments), old.checked, strict=True) if reach else ()
    return [each for part, each in pairs if not book.is_reached(part, each, reach)]


class _Book:
    def __init__(self, linker: PartLinker, verses: Linked, threshold: float) -> None:
        self.linker, self.verses, self.threshold = linker, verses, threshold
        passages = unmoved(verses.passages)
        self._at = {passage.segment.verses: index for index, passage in enumerate(passages)}
        self._names = list(map(linker.linker.names, passages))
        self.concepts = frozenset(name.concept for names in self._names for name in names)

    @cached_property
    def _all_names(self) -> Sequence[SourceName]:
        return stand_ins(chain.from_iterable(self._names))

    @cached_property
    def _terms(self) -> tuple[SourceName, ...]:
        return tuple(SourceName(id_, 0) for id_ in filter(self.linker.linker.may_be_a_term, self.concepts))

    def is_reached(self, part: Segment, checked: _Checked, reach: Reach | None) -> bool:
        """Other than through its verses. A part with none is searched for every term of its book."""
        has_verses = checked.first < checked.stop
        if reach is None:
            return not has_verses
        return reach.takes_in(Passage(part, () if has_verses else self._terms), checked.links)

    def edited(self, verses: Linked) -> "tuple[_Book, int, int] | None":
        """With these verses, and the stretch of them that has changed. None unless only words have."""
        if len(verses.marks) != len(self.verses.marks):
            return None
        head, tail = alike_ends(verses.marks, self.verses.marks, is_)
        touched = range(head, len(verses.marks) - tail)
        now, then = unmoved(verses.passages), unmoved(self.verses.passages)
        if any(
            (now[at].names, now[at].segment.verses) != (then[at].names, then[at].segment.verses)
            for at in touched
        ):
            return None
        book = copy(self)
        book.verses = verses
        return book, touched.start, touched.stop

    def check(self, part: Segment, known: Mapping[Hashable, _Checked]) -> _Checked:
        section = self._section(part)
        key = part.text, part.offsets, part.part, part.ref, len(part.parent), *self.verses.marks[section]
        links, findings = known[key][:2] if key in known else self._check(part, section)
        return _Checked(links, findings, section.start, section.stop, key)

    def _section(self, part: Segment) -> slice:
        """Where a part's drafted verses are among the passages."""
        first = next((self._at[each] for each in part.parent if each in self._at), 0)
        last = next((self._at[each] for each in reversed(part.parent) if each in self._at), -1)
        return slice(first, last + 1)

    def _check(self, part: Segment, section: slice) -> tuple[Links, Sequence[Finding]]:
        linker, verses = self.linker.linker, self.verses
        around = self._names[section] if part.parent else [self._all_names]
        passage, links = self.linker.link(part, around, self.concepts)
        findings = list(parts.check(linker, passage, links))
        if links.mentions and part.part is Part.HEADING and 0 < len(around) == len(part.parent):
            drafted = list(zip(verses.passages[section], verses.links[section], strict=True))
            findings += headings.check(linker.renderings, part, links, drafted)
        if not findings:
            return links, ()
        kept = (each for each in findings if not linker.table.is_dismissed(each.concept, passage))
        return links, graded(kept, self.threshold)
