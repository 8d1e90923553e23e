"""Pairing the paragraphs of two documents, of which a translator may have added, joined or left out some."""

import re
from collections.abc import Iterator, Sequence
from math import inf, log
from statistics import median
from typing import NamedTuple

from onoma.core.limits import MAX_PARAGRAPH_PAIRS
from onoma.core.problems import InputError
from onoma.core.segments import Segment
from onoma.formats.file import Match

# How many paragraphs of the translation and of the source go together, and what that costs.
_STEPS = {(1, 1): 0.0, (1, 0): 1.0, (0, 1): 1.0, (2, 1): 0.9, (1, 2): 0.9}
# How far the pairing may stray beyond what the two lengths demand.
_SLACK = 8


class _Look(NamedTuple):
    kind: str
    length: float
    # Codes, numbers and the beginnings of capitalised words, which translation tends to keep.
    anchors: frozenset[str]


def aligned(
    ours: Sequence[Segment], our_kinds: list[str], theirs: Sequence[Segment], their_kinds: list[str]
) -> Iterator[Match]:
    """In order where both have the same structure, and otherwise by kind, length and shared words."""
    if our_kinds == their_kinds:
        yield from (Match(own, (source,)) for own, source in zip(ours, theirs, strict=True))
    elif ours and theirs:
        scale = median(len(each.text) + 1 for each in theirs) / median(len(each.text) + 1 for each in ours)
        for own, other in _path(_looks(ours, our_kinds, scale), _looks(theirs, their_kinds, 1)):
            sources = tuple(theirs[other])
            loose = frozenset([0] if own.stop - own.start > 1 else [])
            yield from (Match(segment, sources, loose) for segment in ours[own] if sources)


def _looks(segments: Sequence[Segment], kinds: list[str], scale: float) -> list[_Look]:
    def anchors(segment: Segment) -> frozenset[str]:
        words = re.findall(r"\w+", segment.text)
        return frozenset(
            (*segment.hidden, *(word[:4] for word in words if word[0].isupper() or word.isdigit()))
        )

    return [
        _Look(kind, len(each.text) * scale, anchors(each)) for each, kind in zip(segments, kinds, strict=True)
    ]


def _path(ours: list[_Look], theirs: list[_Look]) -> list[tuple[slice, slice]]:
    """The cheapest way through both."""
    surplus = len(theirs) - len(ours)
    behind, ahead = min(surplus, 0) - _SLACK, max(surplus, 0) + _SLACK
    if min(len(ours), len(theirs)) * (ahead - behind) > MAX_PARAGRAPH_PAIRS:
        raise InputError(
            f"has {len(ours):,} paragraphs and its source {len(theirs):,}: too unlike to pair them."
        )
    best = {(0, 0): (0.0, 0, 0)}
    for own in range(len(ours) + 1):
        for other in range(max(own + behind, 0), min(own + ahead, len(theirs)) + 1):
            for (taken, given), cost in _STEPS.items():
                if before := best.get((own - taken, other - given)):
                    total = (
                        before[0] + cost + _unlikeness(ours[own - taken : own], theirs[other - given : other])
                    )
                    if total < best.get((own, other), (inf,))[0]:
                        best[own, other] = total, taken, given
    path = []
    own, other = len(ours), len(theirs)
    while own or other:
        _, taken, given = best[own, other]
        path.append((slice(own - taken, own), slice(other - given, other)))
        own, other = own - taken, other - given
    return path[::-1]


def _unlikeness(ours: list[_Look], theirs: list[_Look]) -> float:
    if not (ours and theirs):
        return 0
    if len({look.kind for look in ours + theirs}) > 1:
        return inf
    own, other = (frozenset().union(*(look.anchors for look in side)) for side in (ours, theirs))
    ratio = (sum(look.length for look in ours) + 20) / (sum(look.length for look in theirs) + 20)
    return 2 * abs(log(ratio)) - len(own & other) / (len(own | other) + 1)
