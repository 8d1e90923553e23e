"""Applying the rules to the passages of one file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, compress, count
from operator import is_, is_not

from onoma.core.model import THRESHOLD, Code, Finding, Passage, Reason, Severity
from onoma.core.moved import alike_ends, spliced, unmoved
from onoma.lexicon.links import Links, Verdict
from onoma.link import Linked
from onoma.rules import CODES, rule
from onoma.rules.findings import Findings
from onoma.rules.guessed_source import with_guesses
from onoma.rules.habits import asked_once, uses_of_names
from onoma.rules.surroundings import REACH, Surroundings
from onoma.sources.usage import Usage
from onoma.table.table import Table

# A finding with one of these reasons is what translations normally do.
_HINTS = (Reason.REPEATED, Reason.MOVED, Reason.MEANT)


@dataclass(frozen=True)
class Checked:
    passages: Sequence[Passage] = ()
    # The findings of each, whose segment may lie where it did before an edit, and what they were made from.
    by_passage: Sequence[Sequence[Finding]] = ()
    marks: Sequence[object] = ()
    threshold: float = THRESHOLD
    # Where habits are asked about once: the table, and in how many passages each name is.
    table: Table | None = None
    uses: Counter[str] = field(default_factory=Counter)
    # The findings before an edit that touched none of them.
    same_as: Findings | None = None

    @cached_property
    def findings(self) -> Findings:
        if self.same_as:
            return self.same_as.of(self.passages)
        with_some = list(compress(count(), self.by_passage))
        owners = [index for index in with_some for _ in self.by_passage[index]]
        findings = list(chain.from_iterable(map(self.by_passage.__getitem__, with_some)))
        if self.table is not None:
            findings = asked_once(findings, self.uses, self.table)
        return Findings(self.passages, owners, findings)


def check(
    linked: Linked,
    threshold: float = THRESHOLD,
    earlier: Checked | None = None,
    usage: Usage | None = None,
) -> Checked:
    """With `earlier`, only what an edit can reach is checked again. The findings are the same.

    `usage` is for a text whose names are guessed.
    """
    by_passage, reached = kept_findings(linked, threshold, earlier)
    for index in reached:
        by_passage[index] = findings_at(linked, index, threshold, usage)
    checked = Checked(linked.passages, by_passage, linked.marks, threshold)
    # The habits of Scripture are learned from all its books, and a strict check lets none pass.
    if _has_verses(linked) or not threshold:
        return checked
    old = earlier or Checked()
    now, then = unmoved(linked.passages), unmoved(old.passages)
    # A check without a table has not counted the uses.
    is_same_source = (
        old.table is not None
        and len(now) == len(then)
        and all(now[at].names == then[at].names for at in reached)
    )
    table, uses = linked.linker.table, old.uses if is_same_source else uses_of_names(now)
    is_same = (
        is_same_source
        and old.table is table
        and not any(by_passage[at] or old.by_passage[at] for at in reached)
    )
    return replace(checked, table=table, uses=uses, same_as=old.findings if is_same else None)


def _has_verses(linked: Linked) -> bool:
    return bool(linked.passages and linked.passages[0].segment.verses)


def kept_findings(
    linked: Linked, threshold: float, earlier: Checked | None
) -> tuple[list[Sequence[Finding]], Sequence[int]]:
    """The earlier findings for each passage, and the passages that a change since then may have reached."""
    old = earlier if earlier and earlier.threshold == threshold else Checked()
    marks, reach = linked.marks, REACH * _has_verses(linked)
    if len(marks) == len(old.marks):
        changed = compress(count(), map(is_not, marks, old.marks))
        near = {at + offset for at in changed for offset in range(-reach, reach + 1)}
        return list(old.by_passage), sorted(at for at in near if 0 <= at < len(marks))
    head, tail = (max(alike - reach, 0) for alike in alike_ends(marks, old.marks, is_))
    reached = range(head, len(marks) - tail)
    return spliced(old.by_passage, head, tail, [()] * len(reached)), reached


def findings_at(linked: Linked, index: int, threshold: float, usage: Usage | None) -> Sequence[Finding]:
    is_faithful = _is_faithful(linked.links[index])
    if is_faithful and usage is None:
        return ()
    here = Surroundings(linked.linker, linked.passages, linked.links, index)
    findings: list[Finding] = []
    for code in () if is_faithful else CODES:
        findings += list(rule(code).check(here, findings))
    if usage and not here.passage.original:
        findings = with_guesses(here, findings, usage)
    kept = (each for each in findings if not here.is_settled(each))
    return graded(kept, threshold)


def graded(findings: Iterable[Finding], threshold: float) -> list[Finding]:
    """Those of one segment, in its order, each with its severity."""
    severe = (each._replace(severity=_severity(each, threshold)) for each in findings)
    return sorted(severe, key=lambda finding: (finding.span, finding.concept))


def _severity(finding: Finding, threshold: float) -> Severity:
    if finding.code is Code.REJECTED:
        return Severity.ERROR
    if finding.probability >= threshold:
        return Severity.WARNING
    return Severity.HINT if finding.reason in _HINTS else Severity.INFORMATION


def _is_faithful(links: Links) -> bool:
    for mention in links.mentions:
        if mention.name is None or mention.verdict is not Verdict.RIGHT:
            return False
    return not links.absent
