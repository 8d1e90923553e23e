"""Findings and problems as diagnostics. They are plain JSON, because each keystroke sends them all."""

from collections.abc import Iterable, Set
from itertools import chain, filterfalse
from pathlib import Path
from typing import NamedTuple

from lsprotocol.types import DiagnosticSeverity

from onoma.analysis.results.outcomes import Outcome, Row
from onoma.analysis.stages.draft import Draft
from onoma.core.model import Finding, Severity
from onoma.core.problems import Problem
from onoma.core.segments import Span
from onoma.lsp.state.view import View
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import Client
from onoma.lsp.transport.lines import Lines
from onoma.lsp.transport.protocol import Json
from onoma.messages.language import tr
from onoma.rules.findings import QUIET

# With more information and hints than this, a file shows only those of the segments that were edited.
FEW = 50

_SEVERITIES = {
    Severity.ERROR: DiagnosticSeverity.Error.value,
    Severity.WARNING: DiagnosticSeverity.Warning.value,
    Severity.INFORMATION: DiagnosticSeverity.Information.value,
    Severity.HINT: DiagnosticSeverity.Hint.value,
}


def shown(
    view: View, show: str, waiting: Set[int] = frozenset(), unedited: Set[str] = frozenset()
) -> list[int]:
    """The indexes of the findings to underline. `unedited` holds the texts that the file was opened with."""
    findings = view.findings
    indexes: Iterable[int] = findings.loud
    quiet = len(findings) - len(findings.loud) - sum(findings[at].severity in QUIET for at in waiting)
    if _shows_all(show, quiet):
        indexes = range(len(findings))
    elif show != "warnings":
        indexes = chain(indexes, *(findings.quiet[text] for text in set(findings.quiet) - unedited))
    return sorted(filterfalse(waiting.__contains__, indexes))


def _shows_all(show: str, quiet: int) -> bool:
    return show == "all" or (show == "focused" and quiet <= FEW)


def of_outcome(outcome: Outcome, show: str, lines: Lines) -> list[Json]:
    """Those of a file that was just opened, without links to the source."""
    loud = [row for row in outcome.rows if row.severity not in QUIET]
    rows = outcome.rows if _shows_all(show, len(outcome.rows) - len(loud)) else loud
    return _remarks(outcome, lines) + [_coded(lines, row, row.message) for row in rows]


def _remarks(file: Draft | Outcome, lines: Lines) -> list[Json]:
    errors = of_problems(file.problems, Severity.ERROR, file.path, lines)
    return errors + of_problems(file.notices, Severity.INFORMATION, file.path, lines)


def of_problems(problems: Iterable[Problem], severity: Severity, path: Path, lines: Lines) -> list[Json]:
    """Each on its line. One that lies in another file goes on the first line, with that file's name."""
    diagnostics = []
    for problem in problems:
        is_here = problem.path in (None, path)
        place = lines.line((problem.line or 1) - 1 if is_here else 0)
        diagnostics.append(_diagnostic(lines, place, severity, sentence(problem, path)))
    return diagnostics


def sentence(problem: Problem, within: Path | None = None) -> str:
    """A problem in words that stand alone: most messages begin after the name of their file."""
    if problem.path is None:
        return problem.message
    if problem.path != within:
        return str(problem._replace(path=Path(problem.path.name)))
    is_predicate = problem.message.startswith(("has ", "is ", "cannot ", "holds "))
    return f"This file {problem.message}" if is_predicate else problem.message


class _Made(NamedTuple):
    # Held so that no other gets its id.
    finding: Finding
    diagnostic: Json
    # Those of its segment, and of a source that the file holds.
    first_line: int
    last_line: int


class Diagnoser:
    def __init__(self, workspace: Workspace, client: Client) -> None:
        self._workspace = workspace
        self._client = client
        self._source: Lines | None = None
        # The last diagnostics, of which a keystroke leaves nearly all as they were.
        self._basis: object = None
        self._made: dict[int, _Made] = {}

    def diagnose(self, view: View, indexes: Iterable[int]) -> list[Json]:
        diagnostics = _remarks(view.result.draft, view.lines)
        findings, document = view.findings, view.document
        if not document:
            return diagnostics + [self._of_finding(view, findings[index]) for index in indexes]
        basis = document, view.translation.linker, self._workspace.revision
        earlier, made = self._made if basis == self._basis else {}, {}
        first, last = document.take_edited_lines()
        for index in indexes:
            finding = findings.unmoved[index]
            known = earlier.get(id(finding))
            if known is None or (first <= known.last_line and known.first_line <= last):
                known = self._make(view, finding, findings[index])
            made[id(finding)] = known
            diagnostics.append(known.diagnostic)
        self._basis, self._made = basis, made
        return diagnostics

    def _make(self, view: View, unmoved: Finding, finding: Finding) -> _Made:
        segment = finding.segment
        source = segment.source or segment
        ends = min(segment.start, source.start), max(segment.end, source.end)
        return _Made(unmoved, self._of_finding(view, finding), *map(view.lines.number, ends))

    def _of_finding(self, view: View, finding: Finding) -> Json:
        # The text of a closed file is out of sight, and a line number says little to a translator.
        is_scripture = finding.segment.verses or finding.segment.part
        ref = f"{finding.segment.label}: " if is_scripture and not view.document else ""
        diagnostic = _coded(view.lines, finding, ref + view.translation.message(finding))
        relates = self._client.capability("text_document.publish_diagnostics.related_information")
        if relates and (link := self._link_to_source(view, finding)):
            diagnostic["relatedInformation"] = [link]
        return diagnostic

    def _link_to_source(self, view: View, finding: Finding) -> Json | None:
        """The name's place in the source or, for an inserted name, the segment that lacks it."""
        draft, name, part = view.result.draft, finding.name, finding.segment.source
        path = draft.sources.get(None)
        if part is None or path != view.path:
            verse = view.verse_of(finding.segment) if draft.sources else None
            path = draft.source_path(verse.passage) if verse else None
            part = verse.passage.source[name.part if name else 0] if verse and verse.passage.source else None
        if not (part and path):
            return None
        if name and name.span:
            place, message = part.locate(name.span), tr("The source has “{word}” here.", word=name.word)
        else:
            place, message = part.locate(Span(0, len(part.text))), tr("The source is here.")
        lines = view.lines if path == view.path else self._lines_of(view.translation.snapshot.text(path))
        location = {"uri": self._workspace.uri_of(path), "range": _range(lines, place)}
        return {"location": location, "message": message}

    def _lines_of(self, source: str) -> Lines:
        if self._source is None or self._source.text != source:
            self._source = Lines(source, self._client.encoding)
        return self._source


def _coded(lines: Lines, finding: Finding | Row, message: str) -> Json:
    diagnostic = _diagnostic(lines, finding.underlined, Severity(finding.severity), message)
    return diagnostic | {"code": str(finding.code), "data": {"probability": round(finding.probability, 3)}}


def _diagnostic(lines: Lines, place: Span, severity: Severity, message: str) -> Json:
    level = _SEVERITIES[severity]
    return {"range": _range(lines, place), "severity": level, "source": "onoma", "message": message}


def _range(lines: Lines, place: Span) -> Json:
    start, end = ({"line": line, "character": column} for line, column in map(lines.line_and_column, place))
    return {"start": start, "end": end}
