"""What the report shows of one translation, as the plain data that the page's script reads."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

from onoma.analysis.names import NameSummary, State, summarise
from onoma.analysis.scoring import Row, grouped, signature
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Result, Translation
from onoma.core.model import Finding, Passage, Severity
from onoma.core.problems import Problem
from onoma.core.segments import Segment, Span
from onoma.measures.scores import comparable_size, measure
from onoma.scripture.books import ENGLISH_NAMES

Data = dict[str, Any]

_FIGURES = (
    "name_score", "kobe", "source_names", "matched", "missing", "inserted", "segments", "unspaced",
    "lexical_density", "source_density", "lexical_variety", "length_variety",
)  # fmt: skip
_LONGEST_FILE_LABEL = 16
_STATES = {State.SURE: "guessed", State.WEAK: "weak guess", State.UNKNOWN: "not found"}


def describe(selection: Selection, rows: Sequence[Row]) -> Data:
    translation = selection.translation
    results = list(map(translation.check, selection.files))
    books = {
        book: grouped(own, lambda row: row.chapter)
        for book, own in grouped(rows, lambda row: row.book).items()
    }
    # The plots compare books, or the chapters of a single book.
    plotted = grouped(rows, lambda row: row.book if len(books) > 1 else row.chapter)
    size = comparable_size(sum(len(row.tally.words) for row in part) for part in plotted.values())
    scripture = all(row.passage.segment.verses for row in rows)
    return {
        "label": " ".join(filter(None, (translation.snapshot.root.name, translation.language))),
        "language": (translation.language or "").replace("_", "-"),
        "scripture": scripture,
        "unit": "verse" if scripture else "segment",
        "undrafted": sum(result.draft.undrafted for result in results),
        "problems": [
            _remark(each) for result in results for each in (*result.draft.problems, *result.draft.notices)
        ],
        "signature": signature([selection]),
        "content_words": translation.function_words.description,
        "variety_words": size,
        "scores": _figures(rows, size),
        "books": [_book(book, chapters, size) for book, chapters in books.items()],
        "verses": [
            {"book": book, "chapter": chapter, **_verse(translation, passage, found)}
            for book, chapter, passage, found in _placed(books, results)
        ],
        "names": [_name(summary) for summary in summarise(translation, selection.files)],
    }


def _placed(
    books: dict[str, dict[str, list[Row]]], results: Sequence[Result]
) -> list[tuple[int, int, Passage, list[Finding]]]:
    """Each segment with findings, by book and chapter. A glossary, having neither, goes with the last."""
    places = {
        (row.path, row.passage.segment.start): (book, chapter, row.passage)
        for book, chapters in enumerate(books.values())
        for chapter, own in enumerate(chapters.values())
        for row in own
    }
    placed = []
    for result in results if places else ():
        draft = result.draft
        starts = {each.segment.verses: each.segment.start for each in draft.passages}
        for segment, findings in groupby(result.findings, attrgetter("segment")):
            if segment.part:
                start = next((starts[v] for v in (*segment.parent, *starts) if v in starts), -1)
                book, chapter, _ = places.get((draft.path, start)) or next(reversed(places.values()))
                placed.append((book, chapter, Passage(segment, ()), list(findings)))
            elif place := places.get((draft.path, segment.start)):
                placed.append((*place, list(findings)))
    return sorted(placed, key=lambda each: each[:2])


def _remark(problem: Problem) -> str:
    """The page is sent to others, who need not know where its author keeps the files."""
    return str(problem._replace(path=problem.path and Path(problem.path.name)))


def _figures(rows: Sequence[Row], variety_words: int) -> Data:
    scores = vars(measure((row.tally for row in rows), variety_words))
    if scores["variety_words"] < variety_words:
        scores = scores | {"lexical_variety": None}
    return {
        name: round(scores[name], 4) if type(scores[name]) is float else scores[name] for name in _FIGURES
    }


def _book(book: str, chapters: dict[str, list[Row]], size: int) -> Data:
    return {
        "label": ENGLISH_NAMES.get(book, book),
        "short": book[-_LONGEST_FILE_LABEL:],
        "scores": _figures([row for rows in chapters.values() for row in rows], size),
        "chapters": [{"label": label, "scores": _figures(rows, size)} for label, rows in chapters.items()],
    }


def _verse(translation: Translation, passage: Passage, findings: Sequence[Finding]) -> Data:
    return {
        "ref": passage.segment.label,
        "text": passage.segment.shown(),
        "source": " ".join(part.shown() for part in passage.source),
        "findings": [
            {
                "code": finding.code,
                "severity": list(Severity).index(finding.severity),
                "probability": round(finding.probability, 3),
                "concept": finding.concept,
                "span": _as_shown(passage.segment, finding.span),
                "source_span": _in_source(passage, finding),
                "found": finding.found,
                "expected": finding.expected,
                "message": translation.message(finding),
            }
            for finding in findings
        ],
    }


def _as_shown(segment: Segment, span: Span, before: int = 0) -> list[int]:
    return [before + len(segment.shown(Span(0, offset))) for offset in span]


def _in_source(passage: Passage, finding: Finding) -> list[int] | None:
    name = finding.name
    if name is None or name.span is None or not passage.source:
        return None
    before = sum(len(part.shown()) + 1 for part in passage.source[: name.part])
    return _as_shown(passage.source[name.part], name.span, before)


def _name(summary: NameSummary) -> Data:
    profile, concept = summary.profile, summary.profile.concept
    return {
        "id": concept.id,
        "ids": summary.ids,
        "name": concept.name,
        "lemma": concept.lemma,
        "kind": concept.kind,
        "rendering": profile.rendering,
        "state": _STATES.get(summary.state, summary.state),
        "spellings": profile.spellings,
        "rendered": summary.rendered,
        "expected": summary.expected,
    }
