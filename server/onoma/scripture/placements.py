"""What each verse translates, once shared and unclaimed source verses are allowed for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, takewhile
from typing import NamedTuple

from onoma.core.model import Role, SourceName
from onoma.core.segments import Verses
from onoma.scripture import evidence
from onoma.scripture.chapters import Link, Source, length_ratio, source_length

# The most verses that a translator is taken to have merged into a neighbour without a bridge.
MOST_MERGED = 3
# Fewer verses than this do not show how long a verse should be.
_ENOUGH = 4
# In the units of `evidence`.
_MERGING = 1.0


class Placement(NamedTuple):
    """What one verse or bridge translates."""

    original: tuple[int, ...]
    names: tuple[SourceName, ...]
    # Source verses that it may or may not hold, or that it shares. Their names are optional.
    loose: tuple[int, ...] = ()


class PlacedChapter:
    """One chapter, before its neighbours are taken into account."""

    def __init__(self, links: Sequence[Link], undrafted: Sequence[Link], source: Source) -> None:
        self.links = links
        self.placements = {
            verses: _place(original, (), source)
            for verses, _, original, _ in (*undrafted, *links)
            if original
        }
        self.taken = [number for link in links for number in link.original]


class _Gap(NamedTuple):
    # Source verses that no drafted verse has taken, the nearest first.
    verses: list[int]
    # Too short to be work still to do: a title, or one verse between drafted ones.
    is_enclosed: bool


def place_book(chapters: Sequence[PlacedChapter], source: Source) -> dict[Verses, Placement]:
    """Join the chapters. Names become optional in a verse that two share, or that none has taken."""
    claims = list(chain.from_iterable(chapter.taken for chapter in chapters))
    taken = set(claims)
    shared = {n for n, count in Counter(claims).items() if count > 1} if len(taken) < len(claims) else set()
    before, after = _gaps(source, taken) if len(taken) < len(source) else ({}, {})
    affected = shared | before.keys() | after.keys()
    placements: dict[Verses, Placement] = {}
    for chapter in chapters:
        placements.update(chapter.placements)
        if affected.isdisjoint(chapter.taken):
            continue
        ratio = length_ratio(chapter.links) if len(chapter.links) >= _ENOUGH else None
        for link in [link for link in chapter.links if not affected.isdisjoint(link.original)]:
            original, loose = set(link.original), shared.intersection(link.original)
            for gap in filter(None, (before.get(link.original[0]), after.get(link.original[-1]))):
                held = _held(link, gap.verses, ratio, source) if ratio else []
                original.update(held)
                loose.update(gap.verses if gap.is_enclosed else held)
            placements[link.verses] = _place(tuple(sorted(original)), tuple(sorted(loose)), source)
    return placements


def _gaps(source: Source, taken: set[int]) -> tuple[dict[int, _Gap], dict[int, _Gap]]:
    """The gaps just before taken verses, and those just after, by the taken verse."""
    before: dict[int, _Gap] = {}
    after: dict[int, _Gap] = {}
    runs = [list(run) for _, run in groupby(source, key=taken.__contains__)]
    for index, run in enumerate(runs):
        if run[0] in taken:
            continue
        is_enclosed = 0 < index < len(runs) - 1 and len(run) == 1
        if index > 0:
            verses = [number for number in run[:MOST_MERGED] if not source[number].is_title]
            after[runs[index - 1][-1]] = _Gap(verses, is_enclosed)
        if index < len(runs) - 1:
            nearest = run[::-1][:MOST_MERGED]
            title = list(takewhile(lambda number: source[number].is_title, nearest))
            before[runs[index + 1][0]] = _Gap(title, True) if title else _Gap(nearest, is_enclosed)
    return before, after


def _held(link: Link, gap: list[int], ratio: float, source: Source) -> list[int]:
    """The verses of a gap that the link is long enough to hold."""

    def cost(count: int) -> float:
        expected = link.expected + source_length(gap[:count], source)
        return evidence.length_cost(len(link.text), expected, ratio) + (_MERGING if count else 0.0)

    return gap[: min(range(len(gap) + 1), key=cost)]


def _place(original: tuple[int, ...], loose: tuple[int, ...], source: Source) -> Placement:
    if len(original) == 1 and not loose:
        return Placement(original, source[original[0]].names)
    return Placement(original, tuple(_joined(sorted({*original, *loose}), loose, source)), loose)


def _joined(numbers: list[int], loose: Sequence[int], source: Source) -> Iterator[SourceName]:
    total = source_length(numbers, source) + len(numbers)
    offset = 0
    for number in numbers:
        size = source[number].characters + 1
        for name in source[number].names:
            role = max(name.role, Role.OPTIONAL) if number in loose else name.role
            yield name._replace(position=(offset + name.position * size) / total, role=role)
        offset += size
