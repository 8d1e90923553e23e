"""The words that go with a draft's departures from its source, and so make a habit of them.

"Teacher" may stand wherever Jesus is not named, "lake" wherever Galilee is added, and "years"
wherever Terah is the number thirteen.
"""

from collections import defaultdict

import numpy as np

from onoma.learn.arrays import Floats, Ints, distinct, grouped, look_up, ranges, ranks
from onoma.learn.corpus import Words
from onoma.lexicon.lexicon import Company

# In log odds against chance. A group has a hundred words or so, of which one will always seem telling.
_TELLING = 4.5
_MOST = 8


class Segments:
    """Which words each segment has."""

    def __init__(self, words: Words, count: int) -> None:
        self._words, self._count = words, count
        self._bounds = words.bounds(count)

    def company(self, visits: Ints, usual: Ints | None = None, own: Ints | None = None) -> dict[int, Company]:
        """A visit is a group's number times the count of segments, plus a segment.

        A word that the `usual` visits have as often tells nothing, nor does the `own` form of a group.
        """
        size = len(self._words.keys)
        sizes = np.bincount(visits // self._count)
        visits = visits[sizes[visits // self._count] > 1]
        met, visit = self._meetings(visits)
        pairs, pair = grouped(met)
        (group, form), times = np.divmod(pairs, size), np.bincount(pair)
        chance = -np.expm1(-self._words.uses[form] / self._count)
        strength = _surprise(times - 1, sizes[group] - 1, chance)
        kept = np.flatnonzero((strength > _TELLING) & (own is None or form != own[group]))
        if usual is not None:
            usual = usual[np.isin(usual // self._count, group[kept])]
            index, found = look_up(pairs[kept], self._meetings(usual)[0])
            others = np.bincount(usual // self._count, minlength=len(sizes))[group[kept]]
            there = np.bincount(index[found], minlength=len(kept)) / (others + 1)
            strength[kept] = _surprise(
                times[kept] - 1, sizes[group[kept]] - 1, np.maximum(chance[kept], there)
            )
            kept = kept[strength[kept] > _TELLING]
        kept = kept[ranks(group[kept], strength[kept]) < _MOST]
        odd = sizes - np.bincount(
            visits[distinct(visit[np.isin(pair, kept)])] // self._count, minlength=len(sizes)
        )
        shares: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for number, word, odds in zip(
            *(each[kept].tolist() for each in (group, form, strength)), strict=True
        ):
            # Coarsely, so that typing a word seldom changes the lexicon.
            shares[number][self._words.keys[word]] = int(odds).bit_length()
        return {
            number: Company(shares[number], int(odd[number])) for number in np.flatnonzero(sizes).tolist()
        }

    def _meetings(self, visits: Ints) -> tuple[Ints, Ints]:
        """Each group with each form of a visit's segment, once, and the index of that visit."""
        size, (group, segment) = len(self._words.keys), np.divmod(visits, self._count)
        place, visit = ranges(self._bounds[segment], np.diff(self._bounds)[segment])
        visit, form = np.divmod(distinct(visit * size + self._words.form[place]), size)
        return group[visit] * size + form, visit


def _surprise(times: Ints, tries: Ints, chance: Floats) -> Floats:
    """The log of how much likelier so many hits are by their own rate than by chance, if they are more."""
    share = np.clip(times / tries, chance, 1 - 1e-9)
    odds: Floats = times * np.log(share / chance) + (tries - times) * np.log(
        (1 - share) / (1 - chance + 1e-9)
    )
    return odds
