"""The result of checking a file as plain data, which the cache can hold and a command can print."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.learning import last_learned
from onoma.analysis.parallel import Progress
from onoma.analysis.results.unreached import keep_table, results_of, sparing
from onoma.analysis.stretches import check_ahead
from onoma.analysis.translation import Result, Translation
from onoma.core.composing import spelt_as_in
from onoma.core.model import Finding
from onoma.core.problems import Problem
from onoma.core.segments import Span
from onoma.core.text import line_starts
from onoma.messages.findings import bearer_in
from onoma.messages.language import language
from onoma.workspace.cache import Stage, load

# Characters that are shown on each side of a finding.
_CONTEXT = 300
_LONGEST_LABEL = 60
_SHARE_WORTH_A_TRY = 0.25
_STAGES = ("read", "pair", "read parts", "link", "check", "check parts")


class Row(NamedTuple):
    """A finding. Lines and columns count from 1, in code points, and the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    ref: str
    # None in a verse, line or message.
    part: str | None
    code: str
    severity: str
    concept: str
    # The id of whom the source names there, if they are listed.
    bearer: str | None
    found: str | None
    expected: str | None
    message: str
    safe: bool
    probability: float
    # The segment as people read it, around the words in question.
    before: str
    marked: str
    after: str
    underlined: Span

    @property
    def label(self) -> str:
        return f"{self.ref} {self.part}" if self.part else self.ref[:_LONGEST_LABEL]


class Outcome(NamedTuple):
    path: Path
    rows: list[Row]
    problems: tuple[Problem, ...]
    notices: tuple[Problem, ...]
    # Those that were checked.
    segments: int
    undrafted: int
    nameless: bool


def outcomes(translation: Translation, files: Sequence[Path], progress: Progress) -> list[Outcome]:
    """Check the files, except those whose outcome the cache has."""
    return results_of(partial(reporting, translation), files, translation, progress)


def head_start(files: Sequence[Path], translation: Translation) -> Iterator[float]:
    """Work towards `outcomes` before learning has ended. Most edits leave the lexicon as it was."""
    if (last := last_learned(translation)) and last.source_key == translation.learned.source_key:
        as_before, size = replace(translation, learned=last), translation.snapshot.store.size
        # A longer one would outlast the learning, perhaps for nothing.
        longest = _SHARE_WORTH_A_TRY * sum(map(size, translation.files))
        for path in (path for path in files if size(path) <= longest):
            keep_outcome(as_before, path)
            yield 0
        return
    import onoma.analysis.stages.parts  # noqa: F401 (and with it the linker)
    from onoma.core.tokens import TOKENS_IN
    from onoma.core.trees import trees_for
    from onoma.lexicon.slips import SpellingClues
    from onoma.rules import CODES, rule
    from onoma.rules.inserted_name import InsertedClues
    from onoma.rules.missing_name import MissingClues
    from onoma.scripture.distances import verses_between
    from onoma.scripture.referents import referents

    list(map(rule, CODES))
    list(map(trees_for, (SpellingClues, MissingClues, InsertedClues)))
    for done, path in enumerate(files):
        translation.parts(path, save=True)
        passages = translation.draft(path).passages
        if passages and (verses := passages[0].original):
            # The first question about a book loads its tables.
            verses_between(verses[0], ())
            referents(*verses)
        yield done / len(files)
    for path in files:
        for segment in (*translation.draft(path).document.segments, *translation.parts(path)):
            list(map(TOKENS_IN.__getitem__, segment.text.split()))
        yield 1


def stored_outcome(translation: Translation, path: Path) -> Outcome | None:
    """What an earlier run found, if nothing has changed since."""
    stage = reporting(translation, path)
    return load(stage.slot, Outcome, stage.key)


def store_outcome(translation: Translation, path: Path) -> None:
    """For `stored_outcome`, if the file's check is at hand."""
    cache = translation.snapshot.cache
    is_current = cache.last_key(("link", path)) == translation.result_key(path)
    if is_current and not (translation.link(path).stale or translation.draft(path).carried):
        stage = reporting(translation, path, is_last_use=False)
        cache.get(stage, save=True)
        keep_table(translation, stage)


def keep_outcome(translation: Translation, path: Path) -> None:
    """Check a file for `outcomes` to come."""
    translation.snapshot.cache.get(reporting(translation, path), save=True)


def release(translation: Translation, path: Path) -> None:
    """Free all that was made on the way to a file's findings."""
    translation.snapshot.cache.release(*((stage, path) for stage in _STAGES))


def reporting(translation: Translation, path: Path, is_last_use: bool = True) -> Stage[Outcome]:
    def check() -> Outcome:
        check_ahead(translation, [path])
        return outcome_of(translation, translation.check(path))

    slot = "outcome", path, language()
    stage = sparing(translation, path, Stage(slot, translation.result_key(path), check, Outcome))

    def make() -> Outcome:
        outcome = stage.make()
        if is_last_use:
            release(translation, path)
        return outcome

    return stage._replace(make=make)


def outcome_of(translation: Translation, result: Result) -> Outcome:
    draft, problems, notices = result.draft, tuple(result.draft.problems), tuple(result.draft.notices)
    if draft.out_of_step:
        # Where the files part is a guess, so no line before it is sure to be paired rightly either.
        return Outcome(draft.path, [], problems, notices, 0, 0, False)
    starts = line_starts(draft.text) if result.findings else []
    rows = [_row(finding, translation.message(finding), draft.text, starts) for finding in result.findings]
    checked = 0 if draft.nameless else len(draft.passages)
    return Outcome(draft.path, rows, problems, notices, checked, draft.undrafted, draft.nameless)


def _row(finding: Finding, message: str, text: str, starts: list[int]) -> Row:
    def place(offset: int) -> tuple[int, int]:
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    segment, span = finding.segment, finding.span
    start, end = segment.locate(span)
    before = segment.shown(Span(max(span.start - _CONTEXT, 0), span.start))
    after = segment.shown(Span(span.end, span.end + _CONTEXT))
    return Row(
        *place(start),
        *place(end),
        segment.ref,
        segment.part,
        finding.code,
        finding.severity,
        finding.concept,
        bearer.id if (bearer := bearer_in(finding)) else None,
        segment.as_typed(span) if finding.found and segment.typed else finding.found,
        finding.expected and spelt_as_in(text, finding.expected),
        message,
        finding.safe,
        round(float(finding.probability), 3),
        f"…{before}" if span.start > _CONTEXT else before,
        segment.shown(span),
        f"{after}…" if span.end + _CONTEXT < len(segment.text) else after,
        finding.underlined,
    )
