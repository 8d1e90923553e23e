"""Applying the rules to the passages of one file."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onoma.linking.linker import Linker
from onoma.linking.links import Links, Mention, Verdict
from onoma.model import Finding, Passage, Severity
from onoma.rules import (
    inserted_name,
    misspelled_name,
    missing_name,
    rejected_rendering,
    untranslated_name,
    wrong_name,
)
from onoma.rules.scene import Scene
from onoma.segments import Segment


class Checked(NamedTuple):
    findings: list[Finding]
    notices: list[tuple[Segment, str]]


class Checker:
    def __init__(self, linker: Linker, strict: bool = False) -> None:
        self._linker, self._strict = linker, strict

    def check(self, passages: Sequence[Passage]) -> Checked:
        links = [self._linker.link(passage) for passage in passages]
        findings = []
        for index, its_links in enumerate(links):
            if not _is_faithful(its_links):
                findings += self._findings(Scene(self._linker, passages, links, index))
        return Checked(findings, [])

    def _findings(self, scene: Scene) -> list[Finding]:
        findings = sorted(_apply_rules(scene), key=lambda finding: (finding.span, finding.concept))
        if self._strict:
            return [f if f.severity.fails else f._replace(severity=Severity.WARNING) for f in findings]
        return findings


def _is_faithful(links: Links) -> bool:
    return not links.absent and all(m.name and m.verdict is Verdict.RIGHT for m in links.mentions)


def _apply_rules(scene: Scene) -> Iterator[Finding]:
    def is_open(concept: str) -> bool:
        return not scene.linker.table.is_dismissed(concept, scene.passage)

    if scene.links.copied:
        if all(is_open(name.concept) for name in scene.links.absent):
            yield untranslated_name.copied_segment(scene)
        return
    surplus: list[Mention] = []
    for mention in scene.links.mentions:
        if not is_open(mention.concept):
            continue
        if mention.verdict is Verdict.REJECTED:
            yield rejected_rendering.finding(scene, mention)
        elif mention.name is None:
            surplus.append(mention)
        elif mention.verdict is Verdict.MISSPELLED:
            yield misspelled_name.finding(scene, mention)
        elif mention.verdict is Verdict.UNTRANSLATED:
            yield untranslated_name.finding(scene, mention)
        elif mention.verdict is Verdict.OUTRANKED:
            yield wrong_name.finding(scene, mention.name, mention, Severity.WARNING)

    absences = {name: missing_name.assess(scene, name) for name in scene.links.absent}
    additions = {mention: inserted_name.assess(scene, mention) for mention in surplus}
    swaps = [
        (
            not (absence.fails and addition.fails),
            wrong_name.distance(scene, name, mention),
            name,
            mention,
            severity,
        )
        for name, (absence, _) in absences.items()
        for mention, (addition, _) in additions.items()
        if (severity := wrong_name.assess(scene, name, absence, mention, addition))
    ]
    for _, _, name, mention, severity in sorted(swaps, key=lambda swap: swap[:2]):
        if name in absences and mention in additions:
            del absences[name], additions[mention]
            if is_open(name.concept):
                yield wrong_name.finding(scene, name, mention, severity)
    for name in {name.concept: name for name in reversed(absences)}.values():
        if is_open(name.concept):
            yield missing_name.finding(scene, name, *absences[name])
    for mention, assessment in additions.items():
        yield inserted_name.finding(scene, mention, *assessment)
