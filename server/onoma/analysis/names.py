"""Each name of a translation, with its renderings and how many findings it has."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.translation import Translation
from onoma.lexicon.links import Profile, Spelling, Verdict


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
    profiles = list(map(linker.profile, concepts.union(findings)))
    if not translation.snapshot.settings.learn:
        profiles = _with_counts(profiles, translation)
    summaries = [NameSummary(profile, findings[profile.concept.id]) for profile in profiles]
    return sorted(summaries, key=lambda each: (each.profile.concept.name.casefold(), each.profile.concept.id))


def _with_counts(profiles: Sequence[Profile], translation: Translation) -> list[Profile]:
    """A profile's counts come with the learning. Where that is turned off, the check gives them."""
    rendered, expected = Counter[str](), Counter[str]()
    uses: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for links in (links for path in translation.files for links in translation.check(path).links):
        linked = [mention for mention in links.mentions if mention.name]
        present = {mention.concept for mention in linked}
        rendered.update(present)
        expected.update(present.union(name.concept for name in links.absent))
        for mention in linked:
            uses[mention.concept][mention.text, mention.verdict is not Verdict.RIGHT] += 1

    def counted(profile: Profile) -> Profile:
        name = profile.concept.id
        spellings = tuple(Spelling(text, times, rival) for (text, rival), times in uses[name].most_common())
        return profile._replace(spellings=spellings, rendered=rendered[name], expected=expected[name])

    return list(map(counted, profiles))
