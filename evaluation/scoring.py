"""Findings against known mistakes: what is caught, what is repaired, and what is noise."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from evaluation.mistakes import Mistake
from evaluation.program import Finding, Result

_DIVINE = ("H3050", "H3068", "H3069")
# Of 100: a fix this much like the correction is about the same name, in whatever form.
_SAME_NAME = 70


class Outcome(NamedTuple):
    mistake: Mistake
    is_caught: bool
    is_repaired: bool


def planted_outcomes(mistakes: Iterable[Mistake], before: Result, after: Result) -> list[Outcome]:
    """A planted error is caught if its verse has gained a warning."""
    old = Counter(map(_identity, _warnings(before)))
    new = Counter(map(_identity, _warnings(after))) - old
    gained = _by_verse(finding for finding in _warnings(after) if _identity(finding) in new)
    return [_outcome(mistake, gained[mistake.ref]) for mistake in mistakes]


def real_outcomes(mistakes: Iterable[Mistake], result: Result) -> list[Outcome]:
    """There is no text without a real mistake to compare with, so the warning must be about it."""
    warnings = _by_verse(_warnings(result))
    return [
        _outcome(mistake, [finding for finding in warnings[mistake.ref] if is_about(finding, mistake)])
        for mistake in mistakes
    ]


def is_about(finding: Finding, mistake: Mistake) -> bool:
    """Whether a finding in the mistake's verse marks the wrong word or asks for the right one."""
    if finding.found and mistake.old:
        return finding.found in mistake.old or mistake.old in finding.found
    if not mistake.new:
        return False
    if not mistake.old and finding.code == "missing-name" and not finding.expected:
        return True
    return fuzz.ratio(finding.expected, mistake.new) >= _SAME_NAME


def caught(outcomes: Sequence[Outcome]) -> float | None:
    return _percent([outcome.is_caught for outcome in outcomes])


def repaired(outcomes: Sequence[Outcome]) -> float | None:
    """Of the mistakes that put one word for another, whether caught or not."""
    return _percent([each.is_repaired for each in outcomes if each.mistake.old and each.mistake.new])


def noise(result: Result, known: Iterable[Mistake] = ()) -> tuple[float, float]:
    """Warnings in 1,000 verses, outside verses with known mistakes: on other names, and on the divine one."""
    spoiled = {mistake.ref for mistake in known}
    counts = Counter(
        finding.concept in _DIVINE for finding in _warnings(result) if finding.ref not in spoiled
    )
    return 1000 * counts[False] / result.verses, 1000 * counts[True] / result.verses


def _outcome(mistake: Mistake, findings: list[Finding]) -> Outcome:
    return Outcome(mistake, bool(findings), any(_repairs(finding, mistake) for finding in findings))


def _repairs(finding: Finding, mistake: Mistake) -> bool:
    """The two may differ in how much of the word around the change they quote."""
    if not (finding.found and finding.expected and mistake.old):
        return False
    if finding.found in mistake.old:
        return mistake.old.replace(finding.found, finding.expected, 1) == mistake.new
    return (
        mistake.old in finding.found
        and finding.found.replace(mistake.old, mistake.new, 1) == finding.expected
    )


def _warnings(result: Result) -> list[Finding]:
    return [finding for finding in result.findings if finding.is_warning]


def _identity(finding: Finding) -> tuple[str, ...]:
    return finding.ref, finding.code, finding.concept, finding.found


def _by_verse(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    grouped = defaultdict(list)
    for finding in findings:
        grouped[finding.ref].append(finding)
    return grouped


def _percent(answers: list[bool]) -> float | None:
    return 100 * sum(answers) / len(answers) if answers else None
