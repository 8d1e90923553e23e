"""The segments that the report can list: those with a finding or a name."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from onoma.analysis.results.census import counting
from onoma.analysis.results.names import NameSummary
from onoma.analysis.results.outcomes import reporting
from onoma.analysis.results.scoring import Row, tallying
from onoma.analysis.results.unreached import sparing
from onoma.analysis.stretches import check_ahead
from onoma.analysis.translation import Result, Translation
from onoma.core.model import Finding, Passage, Severity
from onoma.core.segments import Segment, Span
from onoma.core.text import fold, line_starts
from onoma.messages.language import language
from onoma.workspace.cache import Stage

Data = dict[str, Any]
Books = dict[str, dict[str, list[Row]]]


class Entry(NamedTuple):
    """A segment as plain data, which the cache can hold."""

    start: int
    # The start of the verse that a heading or a note goes with, or -1. None for a verse, line or message.
    anchor: int | None
    data: Data
    # Each name's id, its word, and its range as shown.
    mentions: list[tuple[str, str, list[int]]]


class Listed(NamedTuple):
    # Counted from 0, as the page lists them.
    book: int
    chapter: int
    entry: Entry


def listing(translation: Translation, path: Path) -> Stage[list[Entry]]:
    """While the file is checked, it also leaves in the cache all else that the report needs of it."""
    tallies, slot = tallying(translation, path), ("listing", path, language())

    def check() -> list[Entry]:
        check_ahead(translation, [path])
        return list(_entries(translation, translation.check(path)))

    stage = sparing(translation, path, Stage(slot, tallies.key, check, list[Entry]))

    def make() -> list[Entry]:
        entries, cache = stage.make(), translation.snapshot.cache
        cache.get(tallies, save=True)
        cache.get(reporting(translation, path, is_last_use=False), save=True)
        cache.get(counting(translation, path), save=True)
        return entries

    return stage._replace(make=make)


def listed_verses(books: Books, entries: Mapping[Path, Sequence[Entry]]) -> list[Listed]:
    """By book and chapter. A glossary, having neither, goes with the last."""
    places = {
        (row.path, row.passage.segment.start): (book, chapter)
        for book, chapters in enumerate(books.values())
        for chapter, own in enumerate(chapters.values())
        for row in own
    }
    last = next(reversed(places.values()))

    def place_of(path: Path, entry: Entry) -> tuple[int, int] | None:
        if entry.anchor is None:
            return places.get((path, entry.start))
        return places.get((path, entry.anchor), last)

    placed = ((place_of(path, entry), entry) for path, its in entries.items() for entry in its)
    listed = (Listed(*place, entry) for place, entry in placed if place)
    return sorted(listed, key=lambda each: (each.book, each.chapter, each.entry.start))


def _entries(translation: Translation, result: Result) -> Iterator[Entry]:
    draft, found = result.draft, defaultdict[int, list[Finding]](list)
    starts = {each.segment.verses: each.segment.start for each in draft.passages}
    # The references of Scripture say where a thing is.
    lines = line_starts(draft.text) if None in starts else ()
    for segment, findings in groupby(result.findings, attrgetter("segment")):
        if segment.part:
            anchor = next((starts[v] for v in (*segment.parent, *starts) if v in starts), -1)
            yield Entry(
                segment.start, anchor, _describe(translation, Passage(segment, ()), list(findings), ()), []
            )
        else:
            found[segment.start] += findings
    for passage, links in zip(draft.passages, result.links, strict=True):
        segment = passage.segment
        if found[segment.start] or links.mentions:
            # Where the source lacks the name, a weak guess is most likely an ordinary word.
            sure = (each for each in links.mentions if each.name or each.sure)
            mentions = [(each.concept, each.text, _as_shown(segment, each.span)) for each in sure]
            yield Entry(
                segment.start, None, _describe(translation, passage, found[segment.start], lines), mentions
            )


def _describe(
    translation: Translation, passage: Passage, findings: Sequence[Finding], lines: Sequence[int]
) -> Data:
    segment = passage.segment

    def line(offset: int) -> Data:
        return {"line": bisect_right(lines, offset)} if lines else {}

    def finding(each: Finding) -> Data:
        return {
            "code": each.code,
            "severity": list(Severity).index(each.severity),
            "probability": round(each.probability, 3),
            "concept": each.concept,
            "span": _as_shown(segment, each.span),
            "source_span": _in_source(passage, each),
            "found": each.found,
            "expected": each.expected,
            "message": translation.message(each),
            **line(segment.locate(each.span).start if each.span.start < each.span.end else segment.start),
        }

    verse: Data = {"ref": segment.ref, "text": segment.shown()}
    if findings:
        verse["source"] = " ".join(part.shown() for part in passage.source)
        verse["findings"] = list(map(finding, findings))
    return verse | line(segment.start)


class Uses:
    """Where each name stands among the listed segments."""

    def __init__(self, verses: Sequence[Listed]) -> None:
        self._uses = defaultdict[str, list[tuple[str, list[int]]]](list)
        self._by_word = defaultdict[str, list[list[int]]](list)
        for index, verse in enumerate(verses):
            for concept, text, span in verse.entry.mentions:
                self._uses[concept].append((text, place := [index, *span]))
                self._by_word[text].append(place)

    def spellings(self, summary: NameSummary) -> list[Data]:
        """Each with its places: the index of a segment, and a range in it."""
        spellings = summary.profile.spellings
        places: dict[str, list[list[int]]] = {each.text: [] for each in spellings}
        # A spelling stands for all that differ from it only in capitals or optional marks.
        alike = {fold(each.text): places[each.text] for each in reversed(spellings)}
        for text, place in (use for id_ in summary.ids for use in self._uses[id_]):
            (places[text] if text in places else alike.get(fold(text), [])).append(place)
        # Learning may have counted a word for this name that linking gives to a related one.
        return [
            each._asdict() | {"places": sorted(places[each.text] or self._by_word[each.text])}
            for each in spellings
        ]


def _as_shown(segment: Segment, span: Span, before: int = 0) -> list[int]:
    return [before + len(segment.shown(Span(0, offset))) for offset in span]


def _in_source(passage: Passage, finding: Finding) -> list[int] | None:
    name = finding.name
    if name is None or name.span is None or not passage.source:
        return None
    before = sum(len(part.shown()) + 1 for part in passage.source[: name.part])
    return _as_shown(passage.source[name.part], name.span, before)
