"""The formats in which `onoma check` prints its findings."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import click

from onoma import __version__
from onoma.analysis.results.outcomes import Outcome, Row
from onoma.cli.console import print_json, printable, say, shown, tell
from onoma.core.model import Code, Severity
from onoma.core.problems import Problem
from onoma.messages.language import Texts, numeral, tr
from onoma.rules import explanation

_JSON_FIELDS = ("line", "column", "end_line", "end_column", "ref", "code", "severity", "concept", "bearer")
_JSON_FIELDS_OF_WORDS = ("found", "expected", "message", "safe", "probability")
_COLOURS = {"error": "red", "warning": "yellow", "information": "blue", "hint": "cyan"}
# For one, and for any other number. Languages with more plural forms put the figure after a label.
_ONE = Texts(
    {
        "error": "1 error",
        "warning": "1 warning",
        "information": "1 note",
        "hint": "1 hint",
        "segment": "1 segment",
        "file": "1 file",
    }
)
_MANY = Texts(
    {
        "error": "{count} errors",
        "warning": "{count} warnings",
        "information": "{count} notes",
        "hint": "{count} hints",
        "segment": "{count} segments",
        "file": "{count} files",
    }
)


class Scores(NamedTuple):
    """The name score at a revision, and now."""

    revision: str
    before: float | None
    after: float | None

    def __str__(self) -> str:
        digits = 2
        # One name in a whole Bible moves only the third or fourth decimal.
        while self.before and self.after and 0 < abs(self.before - self.after) < 10**-digits:
            digits += 1
        before, after = ("none" if score is None else f"{score:.{digits}f}" for score in self[1:])
        return tr(
            "Name score: {before} at {revision}, {after} now.",
            before=before,
            revision=self.revision,
            after=after,
        )


@dataclass
class Run:
    """All that one check found."""

    outcomes: list[Outcome] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    fixed: int = 0
    scores: Scores | None = None
    by_place: bool = False

    @property
    def segments(self) -> int:
        return sum(outcome.segments for outcome in self.outcomes)

    @property
    def undrafted(self) -> int:
        return sum(outcome.undrafted for outcome in self.outcomes)

    def rows(self, lowest: Severity = Severity.HINT) -> list[tuple[str, Row]]:
        """The findings down to a severity, each with its file. By default the likeliest come first."""
        severities = list(Severity)
        wanted = severities[: severities.index(lowest) + 1]
        files = [(shown(outcome.path), outcome.rows) for outcome in self.outcomes if outcome.rows]
        rows = [(path, row) for path, its_rows in files for row in its_rows if row.severity in wanted]
        return rows if self.by_place else sorted(rows, key=lambda each: -each[1].probability)


def _text(run: Run, lowest: Severity) -> None:
    lines = []
    for path, row in run.rows(lowest):
        colour = _COLOURS[row.severity]
        place = click.style(printable(f"{path}:{row.line}:{row.column}:"), bold=True)
        label = click.style(f"{row.severity} {row.code}", fg=colour, bold=True)
        # Brackets, since a line of carets cannot follow combining marks or right-to-left text.
        marked = click.style(f"[[{printable(row.marked) or ' '}]]", fg=colour, bold=True)
        gap = " " if not row.marked and row.before[-1:].strip() else ""
        lines += [
            f"{place} {label} ({printable(row.label)})",
            f"  | {printable(row.before)}{gap}{marked}{printable(row.after)}",
            f"  = {printable(row.message)}",
            "",
        ]
    say("\n".join([*lines, *_summary(run, lowest)]))


def _summary(run: Run, lowest: Severity) -> Iterator[str]:
    listed = Counter(row.severity for _, row in run.rows(lowest))
    others = Counter(row.severity for _, row in run.rows()) - listed
    files = sum(bool(outcome.segments) for outcome in run.outcomes)
    if files:
        found = _tally(listed) or tr("No warnings")
        if run.scores:
            found = tr("{found} new since {revision}", found=found, revision=printable(run.scores.revision))
        segments = _counted(run.segments, "segment")
        line = tr(
            "{found} in {segments} of {files}", found=found, segments=segments, files=_counted(files, "file")
        )
        undrafted = tr("{count} not drafted yet", count=numeral(run.undrafted))
        yield f"{line} ({undrafted})." if run.undrafted else f"{line}."
    if others:
        yield tr("Not listed: {found}. See them with --show hint.", found=_tally(others))
    if safe := sum(row.safe for _, row in run.rows()):
        yield tr("--fix can mend {count}.", count=numeral(safe))
    if run.scores:
        yield printable(str(run.scores))


def _tally(counts: Counter[str]) -> str:
    return ", ".join(_counted(counts[severity], severity) for severity in Severity if counts[severity])


def _counted(count: int, what: str) -> str:
    return _ONE[what] if count == 1 else _MANY[what].format(count=numeral(count))


def _json(run: Run, lowest: Severity) -> None:
    fields = (*_JSON_FIELDS, *_JSON_FIELDS_OF_WORDS)
    findings = [
        {"path": path}
        | {name: getattr(row, name) for name in fields}
        | ({"part": row.part} if row.part else {})
        for path, row in run.rows(lowest)
    ]
    summary: dict[str, object] = {"segments": run.segments, "undrafted": run.undrafted}
    if run.fixed:
        summary["fixed"] = run.fixed
    if run.scores:
        summary |= _score_fields(run.scores)
    print_json({"version": 1, "findings": findings, "summary": summary})


def _score_fields(scores: Scores) -> dict[str, object]:
    return {"since": scores.revision, "name_score_before": scores.before, "name_score_after": scores.after}


def _sarif(run: Run, lowest: Severity) -> None:
    codes = list(Code)
    rules = [
        {
            "id": code,
            "shortDescription": {"text": code.replace("-", " ").capitalize()},
            "fullDescription": {"text": explanation(code)},
            "help": {"text": explanation(code)},
        }
        for code in codes
    ]
    results = [
        {
            "ruleId": row.code,
            "ruleIndex": codes.index(Code(row.code)),
            "level": row.severity if Severity(row.severity).fails else "note",
            "rank": round(100 * row.probability, 1),
            "message": _sarif_message(f"{row.label if row.part else row.ref}: {row.message}"),
            "locations": [
                _sarif_location(
                    path,
                    startLine=row.line,
                    startColumn=row.column,
                    endLine=row.end_line,
                    endColumn=row.end_column,
                )
            ],
            "properties": {
                "ref": row.ref,
                "concept": row.concept,
                "bearer": row.bearer,
                "found": row.found,
                "expected": row.expected,
            },
        }
        for path, row in run.rows(lowest)
    ]
    notifications = [
        {"level": level, "message": _sarif_message(problem.message)}
        | (
            {"locations": [_sarif_location(shown(problem.path), startLine=problem.line or 1)]}
            if problem.path
            else {}
        )
        for level, problems in (("error", run.problems), ("note", run.notices))
        for problem in problems
    ]
    log = {
        "tool": {"driver": {"name": "Onoma", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not run.problems, "toolExecutionNotifications": notifications}
        ],
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": _score_fields(run.scores) if run.scores else {},
    }
    print_json(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [log]}
    )
    if run.scores:
        tell(str(run.scores))


def _sarif_message(text: str) -> dict[str, str]:
    """Viewers read [a](b) as a link, and {0} as a placeholder."""
    return {"text": text.replace("](", "] (").replace("{", "{{").replace("}", "}}")}


@cache
def _in_repository(path: str, here: Path) -> str:
    """From the top of the repository, where code hosts look for it. In a submodule, from ours."""
    whole = here / path
    tops = (
        folder for start in (here, whole) for folder in (start, *start.parents) if (folder / ".git").exists()
    )
    return next((whole.relative_to(top).as_posix() for top in tops if whole.is_relative_to(top)), path)


def _sarif_location(path: str, **region: int) -> dict[str, object]:
    path = _in_repository(path, Path.cwd())
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote(path, errors="surrogateescape")
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _github(run: Run, lowest: Severity) -> None:
    for path, row in run.rows(lowest):
        place: dict[str, object] = {
            "file": _in_repository(path, Path.cwd()),
            "line": row.line,
            "endLine": row.end_line,
        }
        if row.line == row.end_line:
            place |= {"col": row.column, "endColumn": row.end_column}
        level = row.severity if Severity(row.severity).fails else "notice"
        _annotate(level, row.message, **place, title=f"{row.code} ({row.label})")
    for message, file, line in run.problems:
        _annotate(
            "error", message, file=file and _in_repository(shown(file), Path.cwd()), line=line, title="Onoma"
        )
    if run.scores:
        _annotate("notice", str(run.scores), title="Onoma")


def _annotate(level: str, message: str, **properties: object) -> None:
    def escaped(value: object, reserved: str) -> str:
        return "".join(
            f"%{ord(letter):02X}" if letter in reserved else letter for letter in printable(str(value))
        )

    given = ",".join(f"{name}={escaped(value, '%:,')}" for name, value in properties.items() if value)
    click.echo(f"::{level} {given}::{escaped(message, '%')}".encode())


PRINTERS: dict[str, Callable[[Run, Severity], None]] = {
    "text": _text,
    "json": _json,
    "sarif": _sarif,
    "github": _github,
}
