"""Pairing the paragraphs of two documents, of which a translator may have added, joined or left out some."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf, log
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from onoma.core.limits import MAX_PARAGRAPH_PAIRS
from onoma.core.moved import unmoved
from onoma.core.problems import InputError
from onoma.core.segments import Segment
from onoma.formats.file import Match, Side

# How many paragraphs of the translation and of the source go together, and what that costs.
_STEPS = {(1, 1): 0.0, (1, 0): 1.0, (0, 1): 1.0, (2, 1): 0.9, (1, 2): 0.9}
# How far the pairing may stray beyond what the two lengths demand.
_SLACK = 8
_BLOCK = attrgetter("block")


class _Look(NamedTuple):
    kind: str
    length: float
    # Codes, numbers and the beginnings of capitalised words, which translation tends to keep.
    anchors: frozenset[str]


def have_one_structure(ours: Sequence[Segment], theirs: Sequence[Segment]) -> bool:
    return list(map(_BLOCK, unmoved(ours))) == list(map(_BLOCK, unmoved(theirs)))


def aligned(translation: Side, twin: Side) -> Iterator[Match]:
    """In order where both have the same structure, and otherwise by kind, length and shared words."""
    ours, theirs = translation.segments, twin.segments
    if have_one_structure(ours, theirs):
        yield from (Match(own, (source,)) for own, source in zip(ours, theirs, strict=True))
    elif ours and theirs:
        scale = median(len(each.text) + 1 for each in theirs) / median(len(each.text) + 1 for each in ours)
        for own, other in _path(_looks(ours, scale), _looks(theirs, 1)):
            sources = tuple(theirs[other])
            loose = frozenset([0] if own.stop - own.start > 1 else [])
            yield from (Match(segment, sources, loose) for segment in ours[own] if sources)


def _looks(segments: Sequence[Segment], scale: float) -> list[_Look]:
    def anchors(segment: Segment) -> frozenset[str]:
        words = re.findall(r"\w+", segment.text)
        return frozenset(
            (*segment.hidden, *(word[:4] for word in words if word[0].isupper() or word.isdigit()))
        )

    return [_Look(each.block, len(each.text) * scale, anchors(each)) for each in segments]


def _path(ours: list[_Look], theirs: list[_Look]) -> list[tuple[slice, slice]]:
    """The cheapest way through both."""
    surplus = len(theirs) - len(ours)
    behind, ahead = min(surplus, 0) - _SLACK, max(surplus, 0) + _SLACK
    if min(len(ours), len(theirs)) * (ahead - behind) > MAX_PARAGRAPH_PAIRS:
        raise InputError(
            f"has {len(ours):,} paragraphs and its source {len(theirs):,}: too unlike to pair them."
        )
    our_runs, their_runs = _runs(ours), _runs(theirs)
    best = {(0, 0): (0.0, 0, 0)}
    for own in range(len(ours) + 1):
        for other in range(max(own + behind, 0), min(own + ahead, len(theirs)) + 1):
            least = inf
            for (taken, given), cost in _STEPS.items():
                if before := best.get((own - taken, other - given)):
                    total = before[0] + cost
                    # No two runs are so alike that they save more than 1.
                    if taken and given and total - 1 < least:
                        total += _unlikeness(our_runs[taken][own - taken], their_runs[given][other - given])
                    if total < least:
                        best[own, other], least = (total, taken, given), total
    path = []
    own, other = len(ours), len(theirs)
    while own or other:
        _, taken, given = best[own, other]
        path.append((slice(own - taken, own), slice(other - given, other)))
        own, other = own - taken, other - given
    return path[::-1]


def _runs(looks: list[_Look]) -> dict[int, list[_Look]]:
    """By how many paragraphs go together, the look of those from each one on. A mixed run has no kind."""
    pairs = [
        _Look(
            one.kind if one.kind == other.kind else "", one.length + other.length, one.anchors | other.anchors
        )
        for one, other in pairwise(looks)
    ]
    return {1: looks, 2: pairs}


def _unlikeness(ours: _Look, theirs: _Look) -> float:
    if ours.kind != theirs.kind:
        return inf
    shared = len(ours.anchors & theirs.anchors)
    ratio = (ours.length + 20) / (theirs.length + 20)
    return 2 * abs(log(ratio)) - shared / (len(ours.anchors) + len(theirs.anchors) - shared + 1)
