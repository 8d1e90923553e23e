"""The counts of one file's names, as plain data that is kept between runs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.parallel import Progress
from onoma.analysis.results.outcomes import Outcome, outcome_of, release, reporting
from onoma.analysis.results.unreached import results_of, sparing
from onoma.analysis.translation import Result, Translation
from onoma.lexicon.links import Verdict
from onoma.measures.tally import Counted, NameCounts, counted_names, counts_of, pooled
from onoma.rules.findings import Findings
from onoma.workspace.cache import Stage


class Census(NamedTuple):
    # What a check would say of the file if it found nothing.
    outcome: Outcome
    total: NameCounts
    # By id, segments as the name score counts them: those that have it right, and whose source has it.
    rendered: dict[str, int]
    expected: dict[str, int]
    # Every id that either side has.
    concepts: set[str]
    # If nothing is learned: an id, a word for it, whether that is wrong, and how often.
    spellings: list[tuple[str, str, bool, int]]


def census_of(translation: Translation, path: Path) -> Census:
    return translation.snapshot.cache.get(_counting(translation, path))


def take_census(
    translation: Translation, files: Sequence[Path], progress: Progress, with_outcomes: bool = False
) -> list[Census]:
    stage_of = partial(counting_once, translation, with_outcome=with_outcomes)
    return results_of(stage_of, files, translation, progress)


def rendered_and_expected(counted: Iterable[Counted]) -> tuple[Counter[str], Counter[str]]:
    rendered: list[str] = []
    expected: list[str] = []
    for source, target in counted:
        expected += set(source)
        rendered += set(source).intersection(target or ())
    return Counter(rendered), Counter(expected)


def counting_once(translation: Translation, path: Path, with_outcome: bool = False) -> Stage[Census]:
    """For a command, which needs no more of the file. `with_outcome` also checks it while it is linked."""
    stage = counting(translation, path)

    def make() -> Census:
        if with_outcome:
            translation.snapshot.cache.get(reporting(translation, path, is_last_use=False), save=True)
        census = stage.make()
        release(translation, path)
        return census

    return stage._replace(make=make)


def counting(translation: Translation, path: Path) -> Stage[Census]:
    return sparing(translation, path, _counting(translation, path))


def _counting(translation: Translation, path: Path) -> Stage[Census]:
    return Stage(("census", path), translation.result_key(path), partial(_count, translation, path), Census)


def _count(translation: Translation, path: Path) -> Census:
    draft = translation.draft(path)
    pairs = zip(draft.passages, translation.link(path).links, strict=True)
    linked = [(passage, links) for passage, links in pairs if links.mentions or links.absent]
    mentions = [mention for _, links in linked for mention in links.mentions]
    unlearned = () if translation.snapshot.settings.learn else mentions
    spellings = Counter((m.concept, m.text, m.verdict is not Verdict.RIGHT) for m in unlearned if m.name)
    counted = list(starmap(counted_names, linked))
    return Census(
        outcome_of(translation, Result(draft, Findings(), ())),
        pooled(map(counts_of, counted, (links for _, links in linked))),
        *rendered_and_expected(counted),
        {each.concept for each in mentions} | {name.concept for _, links in linked for name in links.absent},
        [(*spelling, times) for spelling, times in spellings.items()],
    )
