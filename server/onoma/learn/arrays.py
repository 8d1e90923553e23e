"""Array idioms that learning uses throughout."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
N = TypeVar("N", bound=np.generic)
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def distinct(values: Ints) -> Ints:
    """The values in order, each once. Sorting is several times quicker here than `np.unique`."""
    values = np.sort(values)
    return values.compress(_is_new(values))


def grouped(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values, and each item's index among them."""
    if values.max(initial=0) < 4 * len(values):
        is_present = np.bincount(values) > 0
        return np.flatnonzero(is_present), (np.cumsum(is_present) - 1)[values]
    order, values = _in_order(values)
    is_new = _is_new(values)
    group = np.empty(len(values), np.int64)
    found = values.compress(is_new)
    # In the place of the sorted values, since this sets the peak of memory.
    values[:] = is_new
    numbers = np.cumsum(values, out=values)
    numbers -= 1
    group[order] = numbers
    return found, group


def _in_order(values: Ints) -> tuple[Ints, Ints]:
    """A stable sort of values that are not negative, and the order that gives it."""
    bits = len(values).bit_length()
    if int(values.max(initial=0)).bit_length() + bits > 62:
        order = np.argsort(values, kind="stable")
        return order, values[order]
    # Sorting numbers that carry their own index is far quicker than `argsort`.
    packed = values.astype(np.int64) << bits
    packed |= np.arange(len(values))
    packed.sort()
    order = packed & ((1 << bits) - 1)
    packed >>= bits
    return order, packed


def _is_new(ordered: Ints) -> Flags:
    is_new = np.ones(len(ordered), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    return is_new


def ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Every index of each range, and which range it belongs to."""
    return indexes(starts, lengths), np.repeat(np.arange(len(starts)), lengths)


def indexes(starts: Ints, lengths: Ints) -> Ints:
    index = np.repeat(starts - offsets(lengths), lengths)
    index += np.arange(len(index))
    return index


def stretches(lengths: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """`ranges` for the chosen ones among some stretches that are laid end to end."""
    return ranges(offsets(lengths)[chosen], lengths[chosen])


def in_stretches(lengths: Ints, chosen: Ints) -> Ints:
    """Only the indexes of those."""
    return indexes(offsets(lengths)[chosen], lengths[chosen])


def as_slices(lengths: Ints, chosen: Ints) -> list[slice]:
    """The same, for stretches that mostly stay in their order. Copying those is far quicker."""
    starts = offsets(lengths)[chosen]
    ends = starts + lengths[chosen]
    cuts = np.flatnonzero(starts[1:] != ends[:-1])
    return list(map(slice, [*starts[:1], *starts[cuts + 1]], [*ends[cuts], *ends[-1:]]))


def rearranged(parts: Sequence[NDArray[N]], slices: Sequence[slice]) -> NDArray[N]:
    """Those slices of the parts, when these are laid end to end."""
    whole = np.concatenate(parts)
    return np.concatenate([whole[:0], *map(whole.__getitem__, slices)])


def offsets(lengths: Ints) -> Ints:
    """Where each of some stretches starts, when they are laid end to end."""
    return np.cumsum(lengths) - lengths


def look_up(sorted_codes: Ints, codes: Ints) -> tuple[Ints, Flags]:
    """Where each code stands among the sorted ones, and whether it is there at all."""
    if not len(sorted_codes):
        return np.zeros(len(codes), np.int64), np.zeros(len(codes), bool)
    index = np.minimum(np.searchsorted(sorted_codes, codes), len(sorted_codes) - 1)
    return index, sorted_codes[index] == codes


def total(groups: Ints, values: Floats | Flags | Ints, size: int) -> Floats:
    """The sum of the values in each group."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def ranks(groups: Ints, scores: Floats) -> Ints:
    """Each item's place within its group, from 0 for the highest score. Ties keep their order."""
    order = np.lexsort((-scores, groups))
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return places


def firsts(values: Ints) -> Ints:
    """For each item, the index of the first item with its value."""
    order, ordered = _in_order(values)
    is_new = _is_new(ordered)
    first = np.empty(len(values), np.int64)
    first[order] = order[is_new][np.cumsum(is_new) - 1]
    return first


def pick(items: Sequence[T], chosen: Ints) -> list[T]:
    return [items[index] for index in chosen.tolist()]


def ints(values: Sequence[int]) -> Ints:
    return np.array(values, np.int64)


def steady(values: Floats) -> Floats:
    """Figures of the whole draft to two digits or so, so that typing a word seldom changes the lexicon."""
    mantissa, exponent = np.frexp(values)
    rounded: Floats = np.ldexp(np.round(mantissa * 64) / 64, exponent)
    return rounded


def logistic(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -50, 50)))
    return chance
