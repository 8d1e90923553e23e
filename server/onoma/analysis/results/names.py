"""Each name of a translation: its state, its renderings, and the counts that its links give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.deciding.choices import bearers_in_draft
from onoma.analysis.results.census import Census, census_of, rendered_and_expected
from onoma.analysis.results.outcomes import Outcome, Row
from onoma.analysis.translation import Translation
from onoma.core.model import Finding
from onoma.lexicon.links import Profile, Spelling
from onoma.lexicon.whole_names import by_name, ids_of, joined
from onoma.measures.tally import counted_names
from onoma.messages.names import shown_name
from onoma.rules.findings import QUIET
from onoma.scripture.bearers import known_bearer
from onoma.workspace.cache import Stage


class State(StrEnum):
    IGNORED = "ignored"
    DECIDED = "decided"
    # Guessed on good evidence, with no rival spelling.
    SURE = "sure"
    WEAK = "weak"
    UNKNOWN = "unknown"


class NameSummary(NamedTuple):
    profile: Profile
    state: State
    # Segments, as the name score counts them: those that have it right, of those whose source has it.
    rendered: int
    expected: int
    # Its warnings and errors.
    findings: int
    # The ids that it has in the translation, that of `profile` first.
    ids: list[str]

    def facts(self) -> dict[str, object]:
        """What both the editor's list of names and the report's show."""
        concept = self.profile.concept
        return {
            "id": concept.id,
            "ids": self.ids,
            "name": shown_name(self.profile),
            "lemma": concept.lemma,
            "kind": concept.kind,
            "rendering": self.profile.rendering,
            "state": self.state,
            "rendered": self.rendered,
            "expected": self.expected,
        }


class BearerSummary(NamedTuple):
    id: str
    name: str
    description: str
    # How often the translation names them, and its commonest word for them.
    uses: int
    spelling: str | None


def state_of(translation: Translation, profile: Profile) -> State:
    decision = translation.table.decisions.get(profile.concept.id)
    if decision and decision.ignore:
        return State.IGNORED
    if profile.decided:
        return State.DECIDED
    if profile.rendering is None:
        return State.UNKNOWN
    return State.SURE if profile.sure and not any(each.rival for each in profile.spellings) else State.WEAK


def summarise(
    translation: Translation, files: Sequence[Path] | None = None, outcomes: Sequence[Outcome] = ()
) -> list[NameSummary]:
    """The names of these files, by default of all, in the order of the alphabet.

    All but the findings is counted in the whole translation. The files' `outcomes` spare checking them.
    """
    linker, files = translation.linker, files or translation.files
    censuses = [census_of(translation, path) for path in translation.files]
    checked = (each.findings for each in map(translation.check, files) if not each.draft.out_of_step)
    found: Iterable[Finding | Row] = chain.from_iterable([each.rows for each in outcomes] or checked)
    findings = Counter(each.concept for each in found if each.severity not in QUIET)
    if len(files) == len(censuses):
        concepts = set(linker.concepts())
    else:
        concepts = {id_ for path in files for id_ in census_of(translation, path).concepts}
        others = {id_ for concept in concepts for id_ in ids_of(linker.renderings, concept)}
        concepts |= others.intersection(linker.concepts())
    profiles = list(map(linker.profile, concepts.union(findings)))
    if not translation.snapshot.settings.learn:
        profiles = _with_spellings(profiles, censuses)
    by_id = {profile.concept.id: profile for profile in profiles}
    names = by_name(linker.renderings, sorted(by_id))
    rendered, expected = Counter[str](), Counter[str]()
    for census in censuses:
        rendered.update(census.rendered)
        expected.update(census.expected)

    def summary(ids: list[str]) -> NameSummary:
        profile = joined(linker.renderings, [by_id[id_] for id_ in ids])
        right, places, faults = (sum(each[id_] for id_ in ids) for each in (rendered, expected, findings))
        return NameSummary(profile, state_of(translation, profile), right, places, faults, ids)

    return sorted(map(summary, names), key=lambda each: (each.profile.concept.name.casefold(), each.ids))


def stored_summaries(
    translation: Translation, files: Sequence[Path], outcomes: Sequence[Outcome]
) -> list[NameSummary]:
    """The same, kept between runs, since it judges every form of every name."""
    slot = "names", translation.snapshot.root, translation.identity
    key = tuple(files), *map(translation.result_key, translation.files)
    stage = Stage(slot, key, partial(summarise, translation, files, outcomes), list[NameSummary])
    return translation.snapshot.cache.get(stage, save=True)


def bearers_named(translation: Translation, summary: NameSummary) -> list[BearerSummary]:
    """The listed bearers that the translation names under these ids, the commonest first."""
    renderings, concept = translation.linker.renderings, summary.profile.concept
    entry = translation.table.decisions.get(concept.id)
    bundled, taken = renderings.bundled(concept.id), translation.table.bearer_entries

    def row(id_: str, uses: int) -> BearerSummary:
        bearer, forms = known_bearer(id_), renderings.survey.namesakes.forms(bundled, id_).most_common(1)
        spelling = renderings.lexicon.forms[forms[0][0]].text if forms else None
        return BearerSummary(id_, bearer.name, bearer.description, uses, spelling)

    drafted = bearers_in_draft(renderings, concept.id).most_common()
    if entry and entry.of:
        return [row(*each) for each in drafted if entry.whom and entry.whom.id == each[0]]
    return [row(*each) for each in drafted if not any(each[0] in taken.get(id_, ()) for id_ in summary.ids)]


def count_in_file(translation: Translation, path: Path, concept: str) -> tuple[int, int]:
    """One file's part of a summary's `rendered` and `expected`. It links only what has the name."""

    def make() -> tuple[int, int]:
        linker, passages = translation.linker, translation.draft(path).passages
        ids = ids_of(linker.renderings, concept)
        having = (each for each in passages if any(name.concept in ids for name in linker.names(each)))
        rendered, expected = rendered_and_expected(counted_names(each, linker.link(each)) for each in having)
        return sum(rendered[id_] for id_ in ids), sum(expected[id_] for id_ in ids)

    key = translation.result_key(path), concept
    return translation.snapshot.cache.get(Stage(("count", path), key, make))


def _with_spellings(profiles: Sequence[Profile], censuses: Sequence[Census]) -> list[Profile]:
    """A profile's spellings come with the learning. Where that is turned off, the links give them."""
    uses: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for concept, text, is_wrong, times in (each for census in censuses for each in census.spellings):
        uses[concept][text, is_wrong] += times

    def spellings(name: str) -> tuple[Spelling, ...]:
        return tuple(Spelling(text, times, rival) for (text, rival), times in uses[name].most_common())

    return [profile._replace(spellings=spellings(profile.concept.id)) for profile in profiles]
