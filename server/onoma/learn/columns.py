"""Many strings of which few differ, in a shape that is quick to store and to join with others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, count
from typing import NamedTuple

import numpy as np

from onoma.learn.arrays import Ints, ints, pick, rearranged


class Column(NamedTuple):
    distinct: list[str]
    # For each string in turn, its index among those, in 32 bits.
    numbers: bytes


def numbered(strings: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct strings as they first come, and each one's index among them."""
    known: defaultdict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(known.__getitem__, strings), np.int32)
    return list(known), numbers


def column_of(strings: Iterable[str]) -> Column:
    distinct, numbers = numbered(strings)
    return Column(distinct, numbers.tobytes())


def merged(columns: Sequence[Column], slices: Sequence[slice]) -> tuple[list[str], Ints]:
    """What `numbered` gives for the strings of all the columns, in this order."""
    distinct, common = numbered(chain.from_iterable(column.distinct for column in columns))
    firsts = accumulate((len(column.distinct) for column in columns), initial=0)
    parts = (
        common[first:].take(np.frombuffer(column.numbers, np.int32))
        for first, column in zip(firsts, columns, strict=False)
    )
    numbers = rearranged(list(parts), slices)
    first = np.full(len(distinct), len(numbers), np.int32)
    np.minimum.at(first, numbers, np.arange(len(numbers), dtype=np.int32))
    by_first = np.argsort(first)
    return pick(distinct, by_first), np.argsort(by_first).take(numbers)


def in_alphabet(distinct: Sequence[str], numbers: Ints) -> tuple[list[str], Ints]:
    """Numbered strings, numbered anew in their sorted order."""
    order = ints(sorted(range(len(distinct)), key=distinct.__getitem__))
    return pick(distinct, order), np.argsort(order).take(numbers)
