"""Applying the rules to the passages of one file."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onoma.core.model import Finding, Passage, Severity
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.link.linker import Linker
from onoma.rules import (
    inserted_name,
    missing_name,
    misspelled_name,
    rejected_rendering,
    untranslated_name,
    wrong_name,
)
from onoma.rules.guessed_source import tempered
from onoma.rules.scene import DRAFT_REACH, REACH, Scene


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

    def __init__(self, linker: Linker, strict: bool = False) -> None:
        self._linker, self._strict = linker, strict
        self._done: dict[str | None, _Done] = {}

    def check(self, passages: Sequence[Passage]) -> Checked:
        verses = passages[0].segment.verses if passages else None
        book = verses.book if verses else None
        old, size = self._done.get(book, _Done()), len(passages)
        head = _unchanged(passages, old.passages)
        tail = _unchanged(passages[head:][::-1], old.passages[head:][::-1])
        changed = map(self._linker.link, passages[head : size - tail])
        links = [*old.links[:head], *changed, *old.links[len(old.links) - tail :]]

        edited, before = passages[head : size - tail], old.passages[head : len(old.passages) - tail]
        reach = DRAFT_REACH if _sources(edited) == _sources(before) else REACH
        head, tail = max(head - reach, 0), max(tail - reach, 0)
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
        scene = Scene(self._linker, passages, links, index)
        findings = [tempered(finding, scene.passage, scene.renderings) for finding in _apply_rules(scene)]
        if self._strict:
            findings = [f if f.severity.fails else f._replace(severity=Severity.WARNING) for f in findings]
        return sorted(findings, key=lambda finding: (finding.span, finding.concept))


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


def _sources(passages: Sequence[Passage]) -> list[object]:
    return [(passage.segment.verses, passage.names) for passage in passages]


def _source(passage: Passage) -> list[str]:
    return [part.shown() for part in passage.source]


def _is_faithful(links: Links) -> bool:
    for mention in links.mentions:
        if mention.name is None or mention.verdict is not Verdict.RIGHT:
            return False
    return not links.absent


def _apply_rules(scene: Scene) -> Iterator[Finding]:
    if scene.links.copied:
        if not any(scene.is_dismissed(name.concept) for name in scene.links.absent):
            yield untranslated_name.copied_segment(scene)
        return
    surplus: list[Mention] = []
    for mention in scene.links.mentions:
        if scene.is_dismissed(mention.concept):
            continue
        if mention.verdict is Verdict.REJECTED:
            yield rejected_rendering.finding(scene, mention)
        elif mention.name is None:
            surplus.append(mention)
        elif mention.verdict is Verdict.MISSPELLED:
            yield misspelled_name.finding(scene, mention)
        elif mention.verdict is Verdict.UNTRANSLATED:
            yield untranslated_name.finding(scene, mention.name, mention)
        elif mention.verdict is Verdict.OUTRANKED:
            yield wrong_name.finding(scene, mention.name, mention)
    yield from (
        finding for finding in _count_names(scene, surplus) if not scene.is_dismissed(finding.concept)
    )


def _count_names(scene: Scene, surplus: list[Mention]) -> Iterator[Finding]:
    """The names that are absent, those that are added, and those that are both at once."""
    absences = {name: absence for name in scene.links.absent if (absence := missing_name.assess(scene, name))}
    additions = {mention: inserted_name.assess(scene, mention) for mention in surplus}
    swaps = [
        (evidence, name, mention)
        for name, absence in absences.items()
        for mention, addition in additions.items()
        if (evidence := wrong_name.evidence(scene, name, absence.severity, mention, addition.severity)) > 0
    ]
    replaced, replacing = [], []
    for _, name, mention in sorted(swaps, key=lambda swap: -swap[0]):
        if name in absences and mention in additions:
            del absences[name], additions[mention]
            replaced.append(name)
            replacing.append(mention)
    # Among several wrong names, order is a better guide than distance.
    replaced.sort(key=lambda name: name.position)
    for name, mention in zip(replaced, sorted(replacing, key=lambda mention: mention.span), strict=True):
        yield wrong_name.finding(scene, name, mention)
    # A name that is absent twice is one finding.
    for name in {name.concept: name for name in reversed(absences)}.values():
        yield missing_name.finding(scene, name, absences[name])
    for mention, addition in additions.items():
        yield inserted_name.finding(scene, mention, addition)
