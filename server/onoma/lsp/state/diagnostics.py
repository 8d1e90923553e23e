"""Findings and problems as diagnostics. They are plain JSON, because each keystroke sends them all."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from lsprotocol.types import DiagnosticSeverity

from onoma.core.model import Finding, Severity
from onoma.core.problems import Problem
from onoma.core.segments import Span
from onoma.lsp.state.view import View, place_of
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import Client
from onoma.lsp.transport.lines import Lines
from onoma.lsp.transport.protocol import Json
from onoma.messages.language import tr

# With more information and hints than this, a file shows only those of the segments that were edited.
FEW = 50

_QUIET = tuple(severity for severity in Severity if not severity.fails)
_SEVERITIES = {
    Severity.ERROR: DiagnosticSeverity.Error.value,
    Severity.WARNING: DiagnosticSeverity.Warning.value,
    Severity.INFORMATION: DiagnosticSeverity.Information.value,
    Severity.HINT: DiagnosticSeverity.Hint.value,
}


def shown(findings: Sequence[Finding], show: str, unedited: Collection[str] = ()) -> Sequence[Finding]:
    """The findings to underline. `unedited` holds the texts that the file had when it was opened."""
    if show == "warnings":
        return [each for each in findings if each.severity not in _QUIET]
    if show == "all" or sum(each.severity in _QUIET for each in findings) <= FEW:
        return findings
    return [each for each in findings if each.severity not in _QUIET or each.segment.text not in unedited]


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


class Diagnoser:
    def __init__(self, workspace: Workspace, client: Client) -> None:
        self._workspace = workspace
        self._client = client
        self._source: Lines | None = None
        # The last diagnostics, of which a keystroke leaves nearly all as they were.
        self._basis: object = None
        self._made: dict[object, Json] = {}

    def diagnose(self, view: View, findings: Iterable[Finding]) -> list[Json]:
        draft = view.result.draft
        diagnostics = of_problems(draft.problems, Severity.ERROR, view.path, view.lines)
        diagnostics += of_problems(draft.notices, Severity.INFORMATION, view.path, view.lines)
        if not view.document or any(source != view.path for source in draft.sources.values()):
            return diagnostics + [self._of_finding(view, finding) for finding in findings]
        basis = view.uri, view.translation.linker
        earlier, made = self._made if basis == self._basis else {}, {}
        for finding in findings:
            key = _all_it_shows(finding, view.lines)
            made[key] = diagnostic = earlier.get(key) or self._of_finding(view, finding)
            diagnostics.append(diagnostic)
        self._basis, self._made = basis, made
        return diagnostics

    def _of_finding(self, view: View, finding: Finding) -> Json:
        # The text of a closed file is out of sight, and a line number says little to a translator.
        is_scripture = finding.segment.verses or finding.segment.part
        ref = f"{finding.segment.label}: " if is_scripture and not view.document else ""
        message = ref + view.translation.message(finding)
        diagnostic = _diagnostic(view.lines, place_of(finding), finding.severity, message)
        diagnostic["code"] = finding.code.value
        diagnostic["data"] = {"probability": round(finding.probability, 3)}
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


def _all_it_shows(finding: Finding, lines: Lines) -> object:
    """The finding, the file's text for its segment and source, and the line and column where that starts."""
    segment = finding.segment
    source = segment.source or segment
    start, end = min(segment.start, source.start), max(segment.end, source.end)
    written = lines.text[start:end], segment.offsets, source.offsets
    return finding[:2], finding[3:], written, lines.line_and_column(start)


def _diagnostic(lines: Lines, place: Span, severity: Severity, message: str) -> Json:
    level = _SEVERITIES[severity]
    return {"range": _range(lines, place), "severity": level, "source": "onoma", "message": message}


def _range(lines: Lines, place: Span) -> Json:
    start, end = ({"line": line, "character": column} for line, column in map(lines.line_and_column, place))
    return {"start": start, "end": end}
