"""Which words stand in which names' segments."""

import numpy as np

from onoma.learn.arrays import Floats, Ints, grouped, look_up, ranges, total
from onoma.learn.corpus import Names, Words

# A word that is far commoner than a name is no rendering of it. One with a capital gets more leeway.
_COMMONER, _COMMONER_THAN_FREQUENT, _LEEWAY = 12, 3, 50
_BATCH = 1 << 11


class Pairs:
    """A pair is a concept and a form that meet somewhere. A row is one such meeting of a name and a place."""

    def __init__(self, names: Names, words: Words) -> None:
        self._names, self._forms = names, len(words.keys)
        self.row_name, self.row_place = _meetings(names, words)
        self.codes, self.row_pair = grouped(
            names.concept[self.row_name] * self._forms + words.form[self.row_place]
        )
        self.concept, self.form = np.divmod(self.codes, self._forms)
        self.together = total(self.row_pair, (1 / names.repeats)[self.row_name], len(self))
        expected = names.occurrences[self.concept]
        # Dice's coefficient, less most of one meeting, which any word of the segment has.
        self.overlap: Floats = (
            2 * (np.minimum(self.together, expected) - 0.9) / (expected + words.uses[self.form])
        )

    def __len__(self) -> int:
        return len(self.codes)

    def concentration(self, words: Words, pairs: Ints) -> Floats:
        """The share of each pair's form that stands in the segments of its concept or a relative."""
        index, owner = self.with_relatives(pairs)
        together = self.together[pairs] + total(owner, self.together[index], len(pairs))
        return np.minimum((together - 1) / words.uses[self.form[pairs]], 1)

    def with_relatives(self, pairs: Ints, among: Ints | None = None) -> tuple[Ints, Ints]:
        """The pairs that have the same form and a related concept: their indexes, and whose they are."""
        relative, owner = self._names.relatives(self.concept[pairs])
        codes = self.codes if among is None else self.codes[among]
        index, found = look_up(codes, relative * self._forms + self.form[pairs][owner])
        return index[found], owner[found]


def _meetings(names: Names, words: Words) -> tuple[Ints, Ints]:
    relative, owner = names.relatives(np.arange(len(names.concepts)))
    in_family = names.occurrences + total(owner, names.occurrences[relative], len(names.concepts)) + 3
    most = np.minimum(_COMMONER * in_family, _COMMONER_THAN_FREQUENT * in_family + 100).astype(np.float32)
    commonness = np.where(words.has_capital, words.uses / _LEEWAY, words.uses).astype(np.float32)[words.form]
    bounds = words.bounds(names.segments)
    starts, lengths, most = bounds[names.segment], np.diff(bounds)[names.segment], most[names.concept]
    found = []
    # In batches, since most meetings are dropped and all at once would set the peak of memory.
    for first in range(0, len(starts), _BATCH):
        place, name = ranges(starts[first : first + _BATCH], lengths[first : first + _BATCH])
        name += first
        kept = np.flatnonzero(commonness[place] <= most[name])
        found.append((name[kept].astype(np.int32), place[kept].astype(np.int32)))
    name, place = map(np.concatenate, zip(*found, strict=True))
    return name, place
