"""What the report shows of one translation, as the plain data that the page's script reads."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count, takewhile
from pathlib import Path

from onoma.analysis.parallel import Progress
from onoma.analysis.results.census import take_census
from onoma.analysis.results.names import NameSummary, stored_summaries
from onoma.analysis.results.outcomes import outcomes
from onoma.analysis.results.scoring import Row, grouped, signature
from onoma.analysis.results.unreached import results_of
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Translation
from onoma.core.problems import Problem
from onoma.measures.scores import comparable_size, measure
from onoma.messages.names import book_name
from onoma.report.verses import Data, Entry, Uses, listed_verses, listing
from onoma.scripture.versification import standard

_FIGURES = (
    "name_score", "kobe", "source_names", "matched", "missing", "inserted", "segments", "unspaced",
    "lexical_density", "source_density", "lexical_variety", "length_variety",
)  # fmt: skip
_LONGEST_FILE_LABEL = 16


def entries_of(selection: Selection, progress: Progress) -> dict[Path, list[Entry]]:
    translation, files, _ = selection
    found = results_of(partial(listing, translation), files, translation, progress)
    return dict(zip(files, found, strict=True))


def describe(selection: Selection, rows: Sequence[Row], entries: Mapping[Path, Sequence[Entry]]) -> Data:
    translation = selection.translation
    checked = outcomes(translation, selection.files, lambda fraction: None)
    take_census(translation, translation.files, lambda fraction: None)
    books = {book: _chapters(translation, own) for book, own in grouped(rows, lambda row: row.book).items()}
    verses = listed_verses(books, entries)
    uses = Uses(verses)
    # The plots compare books, or the chapters of a single book.
    plotted = grouped(rows, lambda row: row.book if len(books) > 1 else row.chapter)
    size = comparable_size(sum(len(row.tally.words) for row in part) for part in plotted.values())
    scripture = all(row.passage.segment.verses for row in rows)
    return {
        "label": " ".join(filter(None, (translation.snapshot.root.name, translation.language))),
        "language": (translation.language or "").replace("_", "-"),
        "scripture": scripture,
        "undrafted": sum(outcome.undrafted for outcome in checked),
        "problems": [_remark(each) for outcome in checked for each in (*outcome.problems, *outcome.notices)],
        "signature": signature([selection]),
        "content_words": translation.function_words.description,
        "variety_words": size,
        "scores": _figures(rows, size),
        "books": [_book(book, chapters, size) for book, chapters in books.items()],
        "verses": [{"book": book, "chapter": chapter} | entry.data for book, chapter, entry in verses],
        "names": [
            _name(summary, uses) for summary in stored_summaries(translation, selection.files, checked)
        ],
    }


def _chapters(translation: Translation, rows: Sequence[Row]) -> dict[str, list[Row]]:
    """A book's rows by chapter, with none for a chapter that is not drafted."""
    drafted = grouped(rows, lambda row: row.chapter)
    if not all(row.passage.segment.verses for row in rows):
        return drafted
    # Unless the project says, Joel and Malachi may have three chapters or four.
    stated = translation.snapshot.documents.versification(rows[0].path)
    schemes = [stated] if stated else [standard("eng"), standard("org")]
    expected = takewhile(lambda n: all(each.last_verse(rows[0].book, n) for each in schemes), count(1))
    return {str(n): drafted.get(str(n), []) for n in sorted({*expected, *map(int, drafted)})}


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
        "label": book_name(book),
        "short": book[-_LONGEST_FILE_LABEL:],
        "scores": _figures([row for rows in chapters.values() for row in rows], size),
        "chapters": [{"label": label, "scores": _figures(rows, size)} for label, rows in chapters.items()],
    }


def _name(summary: NameSummary, uses: Uses) -> Data:
    return {**summary.facts(), "spellings": uses.spellings(summary)}
