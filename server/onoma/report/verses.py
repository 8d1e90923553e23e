"""The segments that the report can list: those with a finding or a name."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from onoma.analysis.results.names import NameSummary
from onoma.analysis.results.scoring import Row
from onoma.analysis.translation import Result, Translation
from onoma.core.model import Finding, Passage, Severity
from onoma.core.segments import Segment, Span
from onoma.core.text import fold
from onoma.lexicon.links import Mention

Data = dict[str, Any]
Books = dict[str, dict[str, list[Row]]]


class Listed(NamedTuple):
    # Counted from 0, as the page lists them.
    book: int
    chapter: int
    passage: Passage
    findings: Sequence[Finding]
    mentions: Sequence[Mention]
    # Where its file's lines start. Empty in Scripture, whose references say where a thing is.
    lines: Sequence[int] = ()


def listed_verses(books: Books, results: Sequence[Result]) -> list[Listed]:
    """By book and chapter. A glossary, having neither, goes with the last."""
    places = {
        (row.path, row.passage.segment.start): (book, chapter)
        for book, chapters in enumerate(books.values())
        for chapter, own in enumerate(chapters.values())
        for row in own
    }

    def in_file(result: Result) -> Iterator[Listed]:
        draft, found = result.draft, defaultdict[int, list[Finding]](list)
        starts = {each.segment.verses: each.segment.start for each in draft.passages}
        lines = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", draft.text))] if None in starts else ()
        for segment, findings in groupby(result.findings, attrgetter("segment")):
            if segment.part:
                start = next((starts[v] for v in (*segment.parent, *starts) if v in starts), -1)
                place = places.get((draft.path, start)) or next(reversed(places.values()))
                yield Listed(*place, Passage(segment, ()), list(findings), ())
            else:
                found[segment.start] += findings
        for passage, links in zip(draft.passages, result.links, strict=True):
            start = passage.segment.start
            if (found[start] or links.mentions) and (draft.path, start) in places:
                yield Listed(*places[draft.path, start], passage, found[start], links.mentions, lines)

    listed = (each for result in results for each in in_file(result))
    return sorted(listed, key=lambda each: (each.book, each.chapter, each.passage.segment.start))


def describe_verse(translation: Translation, listed: Listed) -> Data:
    passage, segment = listed.passage, listed.passage.segment

    def line(offset: int) -> Data:
        return {"line": bisect_right(listed.lines, offset)} if listed.lines else {}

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

    verse = {"book": listed.book, "chapter": listed.chapter, "ref": segment.ref, "text": segment.shown()}
    if listed.findings:
        verse["source"] = " ".join(part.shown() for part in passage.source)
        verse["findings"] = list(map(finding, listed.findings))
    return verse | line(segment.start)


class Uses:
    """Where each name stands among the listed segments."""

    def __init__(self, verses: Sequence[Listed]) -> None:
        self._uses = defaultdict[str, list[tuple[str, list[int]]]](list)
        self._by_word = defaultdict[str, list[list[int]]](list)
        for index, verse in enumerate(verses):
            # Where the source lacks the name, a weak guess is most likely an ordinary word.
            for mention in (each for each in verse.mentions if each.name or each.sure):
                place = [index, *_as_shown(verse.passage.segment, mention.span)]
                self._uses[mention.concept].append((mention.text, place))
                self._by_word[mention.text].append(place)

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
