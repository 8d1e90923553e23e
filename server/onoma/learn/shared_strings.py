"""In a script without spaces, the strings that a frequent name's segments have in common."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import regex

from onoma.core.runs import Cut, runs_of
from onoma.learn.arrays import Floats, distinct, grouped, ints, pick, total
from onoma.learn.corpus import Names
from onoma.learn.letters import Letters, Strings
from onoma.learn.resemblance import Speller
from onoma.learn.vocabulary import romanised

# A name in fewer segments than the first shares too much with them by chance. The second are enough.
_FREQUENT, _SAMPLE = 4, 200
# The score of a string that renders a name by its meaning, to which sound and letters are no guide.
_TRANSLATED = -3.0
_WELL_SPELLED = 4.0
# A string belongs to a name if this share of its uses are in the name's segments.
_TELLING = 0.15
# A string is cut short if it goes on in the same way this often, and its look is spoiled no more by it.
_OFTEN, _NEARLY_ALWAYS, _SPOILED = 8, 0.95, 3.0
# One syllable is cut short sooner. A typist may have put a space after it.
_MOSTLY = 0.85
# A name gets a further string while more than this share of its segments have none.
_LEFT_OVER = 0.1
# What it counts against a string that it begins or ends inside a word.
INSIDE_A_WORD = 8.0
# Japanese writes a particle as one hiragana. Its "of" joins a name to a word that keeps it company.
_PARTICLE = regex.compile(r"^\p{Hiragana}\P{Hiragana}|\P{Hiragana}\p{Hiragana}$|\p{Katakana}の")


class Shared(NamedTuple):
    concept: int
    text: str
    # The segments that have both, as a count and as a share of the name's. Their share of the string's uses.
    together: int
    recall: float
    precision: float
    # The share of those uses in which nothing shows it to be part of a longer word.
    apart: float

    @property
    def overlap(self) -> float:
        return 2 / (1 / self.recall + 1 / self.precision)


class SharedStrings:
    def __init__(self, letters: Letters, names: Names, speller: Speller) -> None:
        self._strings, self._speller = sorted(_grow(letters, names)), speller
        self._concepts = ints([string.concept for string in self._strings])
        self._romans = romanised([string.text for string in self._strings])
        self._figures = np.array(list(zip(*self._strings, strict=True))[2:]).reshape(4, -1)
        self._sizes = ints([len(string.text) for string in self._strings])
        self._letters = letters.encode(string.text for string in self._strings)
        self._extensions = ints(list(_extensions(self._strings))).reshape(-1, 3).T
        self._near = speller.near(self._concepts, self._romans, np.arange(len(self._romans)))

    def choose(self, evidence: Floats, marks_words: bool) -> Iterator[Shared]:
        """For each name, the strings that begin and end where the name does, the best first."""
        strings, each = self._strings, np.arange(len(self._strings))
        looks = self._speller.score(self._concepts, self._romans, each, self._near, affixes=False)
        looks += total(np.repeat(each, self._sizes), evidence[self._letters], len(each))
        looks = np.maximum(looks, _TRANSLATED)
        together, recall, precision, apart = self._figures
        weight = 2 * np.log1p(together) + 2
        # A short name also stands inside other words, which is no reason to prefer a longer string.
        merit = weight * np.log(recall) + np.where(looks > _WELL_SPELLED, 1, weight) * np.log(precision)
        merit += looks + 0.5 * np.minimum(self._sizes, 3) - INSIDE_A_WORD * marks_words * (1 - apart)
        longer, shorter, is_bound = self._extensions
        is_cut_short = (is_bound > 0) | (looks[longer] > looks[shorter] - _SPOILED)
        is_whole = np.ones(len(each), bool)
        is_whole[shorter[is_cut_short & ~(marks_words & (apart[shorter] > apart[longer] + 0.5))]] = False
        order = np.lexsort((-merit, self._concepts))
        order = order[(is_whole & ((looks > _WELL_SPELLED) | (precision > _TELLING)))[order]]
        for _, ranked in groupby(pick(strings, order), attrgetter("concept")):
            used: set[str] = set()
            unexplained = 1.0
            for string in ranked:
                if unexplained <= _LEFT_OVER:
                    break
                if used.isdisjoint(string.text):
                    used.update(string.text)
                    unexplained -= string.recall
                    yield string


def _grow(letters: Letters, names: Names) -> Iterator[Shared]:
    """Lengthen strings a letter at a time, for as long as a name's segments still share them."""
    concept, segment = np.divmod(names.visits, names.segments)
    stride = np.maximum(names.segment_counts // _SAMPLE, 1)
    is_sampled = np.arange(len(concept)) % stride[concept] == 0
    visits = np.flatnonzero((names.segment_counts[concept] >= _FREQUENT) & is_sampled)
    sampled = np.bincount(concept[visits], minlength=len(stride))
    at, owner = letters.in_segments(segment[visits])
    visit, strings = visits[owner], Strings(letters)
    wanted = np.ones(len(strings.at), bool)
    while strings.length < letters.longest and len(at):
        strings.grow(wanted)
        number_at = np.full(len(letters.text), -1, np.int32)
        number_at[strings.at] = strings.number
        alive = np.flatnonzero(number_at.take(at) >= 0)
        at, visit, size = at[alive], visit[alive], max(len(strings.example), 1)
        pairs, pair = grouped(concept[visit] * size + number_at.take(at))
        its_concept, its_number = np.divmod(pairs, size)
        together = np.bincount(distinct(pair * len(concept) + visit) // len(concept))
        recall = together / sampled[its_concept]
        # A string that stops inside a syllable is no use of it.
        uses, whole = np.bincount(pair), total(pair, letters.can_end[at + strings.length], len(pairs))
        with_name = whole / sampled[its_concept] * names.segment_counts[its_concept]
        anywhere = total(strings.number, letters.can_end[strings.at + strings.length], size)
        precision = np.minimum(with_name / np.maximum(anywhere[its_number], 1), 1)
        start = strings.example[its_number]
        common = (together > 2) & (recall > 0.1)
        telling = (precision > _TELLING) | ((precision > 0.03) & (recall > 0.8))
        kept = np.flatnonzero(common[pair])
        at, visit, pair = at[kept], visit[kept], pair[kept]
        end = at + strings.length
        good = common & telling & (whole > uses / 2)
        apart = 1 - total(pair, letters.is_inside[at] | letters.is_inside[end], len(pairs)) / uses
        columns = (each[good].tolist() for each in (its_concept, start, together, recall, precision, apart))
        for number, first, *figures in zip(*columns, strict=True):
            if not _PARTICLE.search(text := letters.text[first : first + strings.length]):
                yield Shared(number, text, *figures)
        wanted = (np.bincount(its_number[common], minlength=size) > 0)[strings.number]


def _extensions(strings: list[Shared]) -> Iterator[int]:
    """For each string that nearly always goes on in one way: the longer one, itself, and whether what
    it goes on with belongs to the name too."""
    numbers = {string[:2]: number for number, string in enumerate(strings)}
    for longer, (concept, text, together, *_) in enumerate(strings):
        for rest, added, share in _shortenings(text) if together >= _OFTEN else ():
            shorter, alone = numbers.get((concept, rest)), numbers.get((concept, added))
            if shorter is not None and together >= share * strings[shorter].together:
                yield from (longer, shorter, alone is not None and strings[alone].precision > _TELLING)


def _shortenings(text: str) -> Iterator[tuple[str, str, float]]:
    """By a letter, or to one of two syllables. After more of them, a syllable is often a word like "town"."""
    yield from ((text[1:], text[0], _NEARLY_ALWAYS), (text[:-1], text[-1], _NEARLY_ALWAYS))
    cuts = [at for run in runs_of(text) for at in range(1, len(run.letters)) if run.cut(at) > Cut.NEVER]
    if len(cuts) == 1:
        first, second = text[: cuts[0]], text[cuts[0] :]
        yield from ((first, second, _MOSTLY), (second, first, _MOSTLY))
