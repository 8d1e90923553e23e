"""In a script without spaces, the strings that a frequent name's segments have in common."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np

from onoma.linking.arrays import distinct, grouped, ints
from onoma.linking.corpus import Names
from onoma.linking.letters import Letters, Strings
from onoma.linking.resemblance import Speller
from onoma.linking.sounds import romanise

# A name in fewer segments than the first shares too much with them by chance. The second are enough.
_FREQUENT, _SAMPLE = 4, 200
# The score of a string that renders a name by its meaning, to which sound and letters are no guide.
_TRANSLATED = -3.0
_WELL_SPELLED = 4.0
# A string is cut short if it goes on in the same way this often, and its look is spoiled no more by it.
_OFTEN, _NEARLY_ALWAYS, _SPOILED = 8, 0.95, 3.0
# A name gets a further string while more than this share of its segments have none.
_LEFT_OVER = 0.1


class Shared(NamedTuple):
    concept: int
    text: str
    # The segments that have both, as a count, as a share of the name's, and as a share of the string's.
    together: int
    recall: float
    precision: float

    @property
    def overlap(self) -> float:
        return 2 / (1 / self.recall + 1 / self.precision)


class SharedStrings:
    def __init__(self, letters: Letters, names: Names, speller: Speller) -> None:
        self._strings, self._speller = sorted(_grow(letters, names)), speller
        self._concepts = ints([string.concept for string in self._strings])
        self._romans = [romanise(string.text) for string in self._strings]
        self._near = speller.near(self._concepts, self._romans, np.arange(len(self._romans)))

    def choose(self, evidence: Mapping[str, float]) -> Iterator[Shared]:
        """For each name, the strings that begin and end where the name does, the best first."""
        strings, each = self._strings, np.arange(len(self._strings))
        looks = self._speller.score(self._concepts, self._romans, each, self._near, affixes=False)
        looks += [sum([evidence.get(letter, 0) for letter in string.text]) for string in strings]
        looks = np.maximum(looks, _TRANSLATED)
        together, recall, precision = np.array([string[2:] for string in strings]).reshape(-1, 3).T
        weight = 2 * np.log1p(together) + 2
        # A short name also stands inside other words, which is no reason to prefer a longer string.
        merit = weight * np.log(recall) + np.where(looks > _WELL_SPELLED, 1, weight) * np.log(precision)
        merit += looks + 0.5 * np.minimum([len(string.text) for string in strings], 3)
        cut_short = _cut_short(strings, looks.tolist())
        order = np.lexsort((-merit, self._concepts))
        order = order[((looks > _WELL_SPELLED) | (precision > 0.15))[order]]
        for _, ranked in groupby((strings[index] for index in order.tolist()), lambda string: string.concept):
            used: set[str] = set()
            unexplained = 1.0
            for string in ranked:
                if unexplained > _LEFT_OVER and used.isdisjoint(string.text) and string[:2] not in cut_short:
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
        number_at = np.full(len(letters.text), -1)
        number_at[strings.at] = strings.number
        alive = number_at[at] >= 0
        at, visit, size = at[alive], visit[alive], max(len(strings.example), 1)
        pairs, pair = grouped(concept[visit] * size + number_at[at])
        its_concept, its_number = np.divmod(pairs, size)
        together = np.bincount(distinct(pair * len(concept) + visit) // len(concept))
        anywhere = distinct(strings.number * names.segments + letters.segment[strings.at]) // names.segments
        recall = together / sampled[its_concept]
        precision = np.minimum(
            recall * names.segment_counts[its_concept] / np.bincount(anywhere)[its_number], 1
        )
        start = strings.example[its_number]
        common = (together > 2) & (recall > 0.1)
        telling = (precision > 0.15) | ((precision > 0.03) & (recall > 0.8))
        good = common & telling & letters.is_boundary[start + strings.length]
        columns = (column[good].tolist() for column in (its_concept, start, together, recall, precision))
        for number, first, *figures in zip(*columns, strict=True):
            yield Shared(number, letters.text[first : first + strings.length], *figures)
        at, visit = at[common[pair]], visit[common[pair]]
        wanted = np.isin(strings.number, its_number[common], kind="table")


def _cut_short(strings: list[Shared], looks: list[float]) -> set[tuple[int, str]]:
    """The strings that nearly always go on with one more letter, which looks right or is seldom elsewhere."""
    seldom_elsewhere = {string[:2] for string in strings if len(string.text) == 1 and string.precision > 0.15}
    known = {string[:2]: (string.together, look) for string, look in zip(strings, looks, strict=True)}
    return {
        (concept, shorter)
        for (concept, text), (together, look) in known.items()
        if together >= _OFTEN
        for shorter, letter in ((text[1:], text[0]), (text[:-1], text[-1]))
        for its_together, its_look in (known.get((concept, shorter), (0, 0.0)),)
        if together >= _NEARLY_ALWAYS * its_together
        if look > its_look - _SPOILED or (concept, letter) in seldom_elsewhere
    }
