"""Each name of a translation, with its renderings and how many findings it has."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from onoma.linking.links import Profile
from onoma.project.translation import Translation


class NameSummary(NamedTuple):
    profile: Profile
    # Its warnings and errors.
    findings: int


def summarise(translation: Translation, files: Sequence[Path] | None = None) -> list[NameSummary]:
    """The names of these files, by default of all, in the order of the alphabet.

    A profile always counts the whole translation.
    """
    linker = translation.linker
    is_whole = files is None or list(files) == list(translation.files)
    concepts = set(linker.concepts() if is_whole else ())
    findings: Counter[str] = Counter()
    for result in map(translation.check, files or translation.files):
        findings.update(finding.concept for finding in result.findings if finding.severity.fails)
        if not is_whole:
            concepts.update(mention.concept for links in result.links for mention in links.mentions)
            concepts.update(name.concept for links in result.links for name in links.absent)
    summaries = [
        NameSummary(linker.profile(concept), findings[concept]) for concept in concepts.union(findings)
    ]
    return sorted(summaries, key=lambda each: (each.profile.concept.name.casefold(), each.profile.concept.id))
