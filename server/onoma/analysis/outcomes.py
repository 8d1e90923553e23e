"""The result of checking a file as plain data, which the cache can hold and a command can print."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.draft import load_problems
from onoma.analysis.sharing import for_each_file
from onoma.analysis.translation import Progress, Result, Translation
from onoma.core.model import Finding
from onoma.core.problems import Problem
from onoma.core.segments import Span
from onoma.workspace import cache

_LINE_END = re.compile(r"\r\n|\r|\n")
# Characters that are shown on each side of a finding.
_CONTEXT = 300


class Row(NamedTuple):
    """A finding. Lines and columns count from 1, in code points, and the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    ref: str
    code: str
    severity: str
    concept: str
    found: str | None
    expected: str | None
    message: str
    safe: bool
    # The segment as people read it, around the words in question.
    before: str
    marked: str
    after: str


class Outcome(NamedTuple):
    path: Path
    rows: Sequence[Row]
    problems: Sequence[Problem]
    notices: Sequence[Problem]
    # Those that were checked.
    segments: int
    undrafted: int


def outcomes(translation: Translation, files: Sequence[Path], progress: Progress) -> list[Outcome]:
    """Check the files, except those whose outcome the cache has."""
    keys = {path: translation.result_key(path) for path in files}

    def stored(path: Path) -> Outcome | None:
        data = cache.load(("outcome", path), keys[path])
        return None if data is None else _loads(path, data)

    def checked(path: Path) -> Outcome:
        outcome = outcome_of(translation.check(path))
        cache.save(("outcome", path), keys[path], json.dumps(outcome[1:], default=str).encode())
        return outcome

    return for_each_file(files, translation.project.store, stored, checked, progress)


def outcome_of(result: Result) -> Outcome:
    draft, problems, notices = result.draft, tuple(result.problems), tuple(result.notices)
    if draft.out_of_step:
        # Where the files part is a guess, so no line before it is sure to be paired rightly either.
        return Outcome(draft.path, [], problems, notices, 0, 0)
    starts = [0, *(end.end() for end in _LINE_END.finditer(draft.text))] if result.findings else []
    rows = [_row(finding, starts) for finding in result.findings]
    return Outcome(draft.path, rows, problems, notices, len(draft.passages), draft.undrafted)


def _row(finding: Finding, line_starts: list[int]) -> Row:
    def place(offset: int) -> tuple[int, int]:
        line = bisect_right(line_starts, offset)
        return line, offset - line_starts[line - 1] + 1

    segment, span = finding.segment, finding.span
    start, end = segment.locate(span)
    before = segment.shown(Span(max(span.start - _CONTEXT, 0), span.start))
    after = segment.shown(Span(span.end, span.end + _CONTEXT))
    return Row(
        *place(start),
        *place(end),
        segment.ref,
        finding.code,
        finding.severity,
        finding.concept,
        finding.found,
        finding.expected,
        finding.message,
        finding.safe,
        f"…{before}" if span.start > _CONTEXT else before,
        segment.shown(span),
        f"{after}…" if span.end + _CONTEXT < len(segment.text) else after,
    )


def _loads(path: Path, data: bytes) -> Outcome:
    rows, problems, notices, *counts = json.loads(data)
    return Outcome(
        path, [Row(*row) for row in rows], load_problems(problems), load_problems(notices), *counts
    )
