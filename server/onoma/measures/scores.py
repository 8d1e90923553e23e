"""The scores of any span of segments: KoBE (Gekhman et al. 2020) and translationese (Toral 2019)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from math import exp
from statistics import fmean

from onoma.core.model import Code
from onoma.measures.tally import NameCounts, Tally, pooled

# Above this share of letters from scripts without spaces, a text's words cannot be counted.
_UNSPACED = 0.5
# Variety in a shorter stretch says little.
_FEWEST_WORDS = 100


@dataclass(frozen=True)
class NameScores:
    """A score is None where the source has no names."""

    source_names: int
    target_names: int
    matched: int
    missing: int
    inserted: int
    recall: float | None
    penalty: float | None
    kobe: float | None
    name_score: float | None
    # The missing and inserted names by kind. A name swapped for another counts once, as wrong.
    misses: dict[Code, int]


@dataclass(frozen=True)
class Scores(NameScores):
    segments: int
    words: int
    # The script has no spaces: `words` and the variety count letters.
    unspaced: bool
    lexical_density: float | None
    lexical_variety: float | None
    # The number of words at which the variety was taken.
    variety_words: int
    length_variety: float | None
    # The translation's characters for each of the source's.
    length_ratio: float | None
    # Of the Hebrew or Greek, by its morphology.
    source_density: float | None


def score_names(counts: Iterable[NameCounts]) -> NameScores:
    """Pool the counts of some segments."""
    total = pooled(counts)
    missing, inserted = total.source - total.matched, total.target - total.matched
    faulty = total.misspelled + total.rejected + total.untranslated + total.outranked
    misses = {
        Code.MISSING: missing - total.swapped - faulty,
        Code.INSERTED: inserted - total.swapped,
        Code.WRONG: total.swapped + total.outranked,
        Code.MISSPELLED: total.misspelled,
        Code.REJECTED: total.rejected,
        Code.UNTRANSLATED: total.untranslated,
    }
    recall = penalty = kobe = name_score = None
    if total.source:
        recall = total.matched / total.source
        penalty = 1.0 if total.target < 2 * total.source else exp(1 - total.target / (2 * total.source))
        kobe = 100 * recall * penalty
        name_score = 100 * recall * exp(-inserted / total.source)
    return NameScores(
        total.source,
        total.target,
        total.matched,
        missing,
        inserted,
        recall,
        penalty,
        kobe,
        name_score,
        misses,
    )


def name_scores(tallies: Iterable[Tally]) -> NameScores:
    return score_names(tally.names for tally in tallies)


def measure(tallies: Iterable[Tally], variety_words: int | None = None) -> Scores:
    """All the scores of a span.

    Variety falls as a text grows. To compare spans, give them the same `variety_words`: it is then
    the mean over consecutive stretches of that many words.
    """
    parts = list(tallies)
    words = list(chain.from_iterable(part.words for part in parts))
    unspaced = sum(part.unspaced for part in parts) > _UNSPACED * len(words)
    size = min(variety_words or len(words), len(words))
    stretches = [words[at : at + size] for at in range(0, len(words) - size + 1, size)] if size else []
    paired = [(part.characters, part.source_characters) for part in parts if part.source_characters]
    return Scores(
        **vars(name_scores(parts)),
        segments=len(parts),
        words=len(words),
        unspaced=unspaced,
        lexical_density=density(parts),
        lexical_variety=_ratio(sum(len(set(stretch)) for stretch in stretches), size * len(stretches)),
        variety_words=size,
        length_variety=fmean(abs(own - source) / source for own, source in paired) if paired else None,
        length_ratio=_ratio(sum(own for own, _ in paired), sum(source for _, source in paired)),
        source_density=_ratio(
            sum(part.source_content_words for part in parts), sum(part.source_words for part in parts)
        ),
    )


def density(tallies: Sequence[Tally]) -> float | None:
    return _ratio(sum(each.content_words for each in tallies), sum(each.whole_words for each in tallies))


def comparable_size(word_counts: Iterable[int]) -> int:
    """The `variety_words` for the parts of a text: those of the shortest part that is not a scrap."""
    counts = list(word_counts)
    return min((count for count in counts if count >= _FEWEST_WORDS), default=min(counts, default=0))


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
