"""Applying the rules to the passages of one file."""

from collections.abc import Sequence
from typing import NamedTuple

from onoma.core.model import THRESHOLD, Code, Finding, Passage, Reason, Severity
from onoma.lexicon.links import Links, Verdict
from onoma.link.linker import Linker
from onoma.messages.findings import message
from onoma.rules import CODES, rule
from onoma.rules.guessed_source import tempered
from onoma.rules.surroundings import REACH, Surroundings

# A finding with one of these reasons is what translations normally do.
_HINTS = (Reason.REPEATED, Reason.MOVED)


class Checked(NamedTuple):
    findings: list[Finding]
    # One for each passage.
    links: list[Links]


class _Done(NamedTuple):
    passages: Sequence[Passage] = ()
    links: Sequence[Links] = ()
    findings: Sequence[Sequence[Finding]] = ()


class Checker:
    """It remembers its last check of each book, and after an edit rechecks only what the edit can reach."""

    def __init__(self, linker: Linker, strict: bool = False, threshold: float = THRESHOLD) -> None:
        self._linker, self._threshold = linker, 0 if strict else threshold
        self._done: dict[str | None, _Done] = {}

    def check(self, passages: Sequence[Passage]) -> Checked:
        verses = passages[0].segment.verses if passages else None
        book = verses.book if verses else None
        old, size = self._done.get(book, _Done()), len(passages)
        head = _unchanged(passages, old.passages)
        tail = _unchanged(passages[head:][::-1], old.passages[head:][::-1])
        changed = map(self._linker.link, passages[head : size - tail])
        links = [*old.links[:head], *changed, *old.links[len(old.links) - tail :]]

        head, tail = max(head - REACH, 0), max(tail - REACH, 0)
        redone = (self._findings(passages, links, index) for index in range(head, size - tail))
        by_passage = [*old.findings[:head], *redone, *old.findings[len(old.findings) - tail :]]
        self._done[book] = _Done(passages, links, by_passage)
        findings = [
            finding if finding.segment is passage.segment else finding._replace(segment=passage.segment)
            for passage, its_findings in zip(passages, by_passage, strict=True)
            for finding in its_findings
        ]
        return Checked(findings, links)

    def _findings(self, passages: Sequence[Passage], links: Sequence[Links], index: int) -> Sequence[Finding]:
        if _is_faithful(links[index]):
            return ()
        here = Surroundings(self._linker, passages, links, index)
        findings: list[Finding] = []
        for code in CODES:
            findings += list(rule(code).check(here, findings))
        kept = (
            tempered(each, here.passage, here.renderings) for each in findings if not here.is_settled(each)
        )
        return sorted(map(self._published, kept), key=lambda finding: (finding.span, finding.concept))

    def _published(self, finding: Finding) -> Finding:
        if finding.code is Code.REJECTED:
            severity = Severity.ERROR
        elif finding.probability >= self._threshold:
            severity = Severity.WARNING
        else:
            severity = Severity.HINT if finding.reason in _HINTS else Severity.INFORMATION
        return finding._replace(
            severity=severity, message=message(finding, self._linker.profile(finding.concept))
        )


def _unchanged(new: Sequence[Passage], old: Sequence[Passage]) -> int:
    """How many passages at the start read as they did. Where they are in the file does not matter."""
    for index, (one, other) in enumerate(zip(new, old, strict=False)):
        if one is other:
            continue
        a, b = one.segment, other.segment
        if a.text != b.text or a.ref != b.ref or one.names != other.names or one.original != other.original:
            return index
        if (
            a.context != b.context
            or a.offsets != b.offsets
            or (one.source and _source(one) != _source(other))
        ):
            return index
    return min(len(new), len(old))


def _source(passage: Passage) -> list[str]:
    return [part.shown() for part in passage.source]


def _is_faithful(links: Links) -> bool:
    for mention in links.mentions:
        if mention.name is None or mention.verdict is not Verdict.RIGHT:
            return False
    return not links.absent
