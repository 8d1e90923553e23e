"""Comparing many pairs of words at once, a letter at a time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onoma.learn.arrays import Ints, ints

# Letters past so many are not compared. No name has them, and two such lengths fit in 16 bits.
_LONGEST = 127
_BATCH = 1 << 14


class LetterTable:
    """A column of code points for each word, padded with 0. Low ones take less time."""

    def __init__(self, words: Sequence[str]) -> None:
        self.lengths = np.minimum(ints(list(map(len, words))), _LONGEST)
        width = self.lengths.max(initial=1)
        points = np.array(words, f"U{width}").view(np.uint32).reshape(-1, width)
        self._letters = np.ascontiguousarray(points.astype(np.min_scalar_type(points.max(initial=0))).T)

    def in_common(self, own: Ints, table: "LetterTable", its: Ints) -> Ints:
        """For each pair of a word here and one in that table, the length of their longest common subsequence.

        RapidFuzz sets out anew for each pair, and takes three times as long.
        """
        common = np.zeros(len(own), np.int64)
        lengths, its_lengths = self.lengths[own], table.lengths[its]
        for batch in batches(lengths, its_lengths, _BATCH):
            word = table._letters[: its_lengths[batch[-1]]].take(its[batch], axis=1)
            best = np.zeros((len(word) + 1, len(batch)), np.int8)
            for letter in self._letters[: lengths[batch[0]]].take(own[batch], axis=1):
                advance(best, (word == letter).view(np.int8))
            common[batch] = best[-1]
        return common


def advance(best: NDArray[Any], gains: NDArray[Any]) -> None:
    """Take in one more letter of the first words, which gains so much against each letter of the others.

    `best` is the most that can be gained against their first 0, 1, 2... letters. It overwrites `gains` too.
    """
    gains += best[:-1]
    np.maximum(best[1:], gains, out=best[1:])
    for before, row in pairwise(best):
        np.maximum(row, before, out=row)


def batches(lengths: Ints, other_lengths: Ints, size: int) -> Iterator[Ints]:
    """Pairs whose first words are equally long, and whose other words nearly so, the longest last."""
    # NumPy sorts 16 bits by radix, which is several times quicker than `lexsort`.
    order = np.argsort((lengths * (_LONGEST + 1) + other_lengths).astype(np.int16), kind="stable")
    for group in np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1):
        for start in range(0, len(group), size):
            yield group[start : start + size]
