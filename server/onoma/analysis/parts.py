"""Checking what a book holds besides its verses, and after an edit only what that has touched."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from onoma import formats
from onoma.analysis.draft import Draft
from onoma.core.model import Finding
from onoma.core.segments import Part, Segment
from onoma.lexicon.links import Links
from onoma.link.parts import PartLinker
from onoma.link.passages import Linked
from onoma.rules import headings, parts
from onoma.rules.checker import graded


class CheckedPart(NamedTuple):
    links: Links
    # Their segment may lie where the part did before an edit.
    findings: Sequence[Finding]


class CheckedParts(NamedTuple):
    # In the order of the file.
    parts: Sequence[tuple[Segment, Links]] = ()
    findings: Sequence[Finding] = ()
    # What a later check may reuse, by all that it was made from.
    basis: object = None
    done: Mapping[Hashable, CheckedPart] = {}


def check_parts(
    linker: PartLinker, draft: Draft, verses: Linked, threshold: float, earlier: CheckedParts | None = None
) -> CheckedParts:
    """`earlier` saves work, and changes no finding."""
    segments = formats.read_parts(draft.path.name, draft.text, draft.document)
    if not segments:
        return CheckedParts()
    book = _Book(linker, verses, threshold)
    basis = linker, threshold, book.concepts
    old = earlier.done if earlier and earlier.basis == basis else {}
    done: dict[Hashable, CheckedPart] = {}
    linked, findings = [], list[Finding]()
    for segment in segments:
        section = book.section(segment)
        key = segment.text, segment.offsets, segment.part, segment.ref, len(segment.parent)
        whole_key = *key, *verses.marks[section]
        checked = done[whole_key] = old.get(whole_key) or book.check(segment, section)
        linked.append((segment, checked.links))
        findings += (finding._replace(segment=segment) for finding in checked.findings)
    return CheckedParts(linked, findings, basis, done)


class _Book:
    def __init__(self, linker: PartLinker, verses: Linked, threshold: float) -> None:
        self._linker, self._verses, self._threshold = linker, verses, threshold
        self._at = {passage.segment.verses: index for index, passage in enumerate(verses.passages)}
        self._names = list(map(linker.linker.names, verses.passages))
        self.concepts = frozenset(name.concept for names in self._names for name in names)

    def section(self, part: Segment) -> slice:
        """Where a part's drafted verses are among the passages."""
        first = next((self._at[each] for each in part.parent if each in self._at), 0)
        last = next((self._at[each] for each in reversed(part.parent) if each in self._at), -1)
        return slice(first, last + 1)

    def check(self, part: Segment, section: slice) -> CheckedPart:
        linker, verses = self._linker.linker, self._verses
        around = self._names[section] if part.parent else self._names
        passage, links = self._linker.link(part, around, self.concepts)
        findings = list(parts.check(linker, passage, links))
        if links.mentions and part.part is Part.HEADING and 0 < len(around) == len(part.parent):
            drafted = list(zip(verses.passages[section], verses.links[section], strict=True))
            findings += headings.check(linker.renderings, part, links, drafted)
        if not findings:
            return CheckedPart(links, ())
        kept = (each for each in findings if not linker.table.is_dismissed(each.concept, passage))
        return CheckedPart(links, graded(kept, self._threshold))
