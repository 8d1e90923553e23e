"""Verses that are divided where no scheme says so, found by their lengths and names."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import accumulate
from math import inf, log

from onoma.core.memo import Memo
from onoma.scripture import evidence
from onoma.scripture.chapters import Link, Source, length_ratio, source_length
from onoma.scripture.index import source_book

# Fewer verses than this cannot show a shift.
ENOUGH = 5
_REACH = 8

# Costs, in the units of `evidence`. A redivision costs more than a half-typed verse.
_REDIVIDED = 6.0
_FURTHER_VERSE = 1.0
_ADDED = 7.0
_OFF_SCHEME = 0.15
_LOOSE_END = 3.0
_BEAM = 14.0
# What a run of verses must gain by a shift before it is worth aligning them one by one.
_PROMISING = 4.0
# Times the expected length.
_ODD_LENGTH = 1.6

# So many names a verse make a list, and this share of them must be heard for it to be shifted.
_NAMES_IN_A_LIST, _BORNE_OUT = 3, 1 / 3

# For the correlation of lengths, and the share of names that are heard.
_CONVINCING, _CHANCE = 0.6, 0.2

# The cost so far, and the source verses given to each link.
_Path = tuple[float, tuple[tuple[int, ...], ...]]


def may_be_shifted(links: Sequence[Link], miscounted: bool) -> bool:
    """A quick test: would some run of these verses match its neighbours' lengths much better?"""
    ratio = length_ratio(links)
    pad = evidence.PADDING
    odds = [(len(text) / ratio + pad) / (expected + pad) for _, text, _, expected in links if expected]
    if not miscounted and all(1 / _ODD_LENGTH < odd < _ODD_LENGTH for odd in odds):
        return False
    source = source_book(links[0].verses.book)
    order, places = _order(links[0].verses.book)
    singles = [
        (len(text), evidence.length_cost(len(text), expected, ratio), places[original[0]])
        for _, text, original, expected in links
        if len(original) == 1
    ]
    reach = _REACH if miscounted else 1
    for shift in (*range(-reach, 0), *range(1, reach + 1)):
        gain = 0.0
        for length, cost, place in singles:
            if 0 <= place + shift < len(order):
                gain += cost - evidence.length_cost(length, source[order[place + shift]].characters, ratio)
                if gain > _PROMISING:
                    return True
                gain = max(gain, 0.0)
    return False


def realign(links: Sequence[Link], end: int | None, miscounted: bool) -> list[Link]:
    """The likeliest division of the source among these verses, which keeps to the scheme when in doubt.

    `end` is the scheme's last verse of the chapter, if the translation seems to reach it. A chapter
    with the right number of verses cannot run on beyond it.
    """
    aligned = _Aligner(links).best(end, _LOOSE_END if miscounted else inf)
    moved = [new for old, new in zip(links, aligned, strict=True) if new.original != old.original]
    return list(links) if moved and not miscounted and _is_an_unheard_list(moved) else aligned


def _is_an_unheard_list(links: Sequence[Link]) -> bool:
    """In a list of names, lengths prove nothing: a genealogy may give each name twice."""
    heard, expected = _names_heard(links)
    return expected >= _NAMES_IN_A_LIST * len(links) and heard < _BORNE_OUT * expected


def _names_heard(links: Sequence[Link]) -> tuple[int, int]:
    """And how many the source has."""
    source = source_book(links[0].verses.book)
    names = [(link.text, evidence.required_names([source[n] for n in link.original])) for link in links]
    return sum(evidence.Sound(text).hears(its) for text, its in names), sum(len(its) for _, its in names)


def is_match(links: Sequence[Link]) -> bool | None:
    """Whether these verses answer to their source. None if they show nothing either way."""
    from statistics import StatisticsError, correlation, fmean

    paired = [link for link in links if link.original]
    if len(paired) < ENOUGH:
        return None
    names, expected = _names_heard(paired)
    heard = names / max(expected, ENOUGH)
    try:
        by_length = correlation(
            [log(len(link.text)) for link in paired], [log(1 + link.expected) for link in paired]
        )
    except StatisticsError:
        return None
    # Lines of poetry are all of a length, so they can match well and yet hardly correlate.
    ratio = length_ratio(paired)
    cost = fmean(evidence.length_cost(len(link.text), link.expected, ratio) for link in paired)
    if max(heard, by_length) >= _CONVINCING or cost < evidence.UNKNOWN / 2:
        return True
    is_chance = max(heard, by_length) < _CHANCE and cost > evidence.UNKNOWN and len(paired) >= 2 * ENOUGH
    return False if is_chance else None


@cache
def _order(book: str) -> tuple[tuple[int, ...], Mapping[int, int]]:
    order = tuple(source_book(book))
    return order, {number: place for place, number in enumerate(order)}


def _length_and_names(source: Source, original: tuple[int, ...]) -> tuple[int, set[str]]:
    return source_length(original, source), evidence.required_names([source[number] for number in original])


class _Aligner:
    """A beam search over the ways to give each verse its source, in the manner of Gale and Church."""

    def __init__(self, links: Sequence[Link]) -> None:
        self._links = links
        self._is_long = not links[-1].original
        self._source = source_book(links[0].verses.book)
        self._order, self._places = _order(links[0].verses.book)
        self._sounds = [evidence.Sound(link.text) for link in links]
        self._ratio = length_ratio(links)
        self._reached = [0, *accumulate(len(link.text) for link in links)]
        self._sources = Memo(partial(_length_and_names, self._source))
        # Where the scheme starts and ends each link in the source. Beyond the scheme they run on.
        self._spans: list[tuple[int, int]] = []
        for link in links:
            if link.original:
                start = self._places[link.original[0]]
                self._spans.append((start, start + len(link.original)))
            else:
                start = self._spans[-1][1]
                self._spans.append((start, start + link.verses.last - link.verses.first + 1))

    def best(self, end: int | None, overrun: float) -> list[Link]:
        first = self._spans[0][0]
        # For each link, the best path to each place in the source at which it could begin.
        steps: list[dict[int, _Path]] = [{} for _ in range(len(self._links) + 1)]
        for place in range(max(first - _REACH, 0), first + _REACH + 1):
            steps[0][place] = (0.0 if place == first else _REDIVIDED, ())
        for index in range(len(self._links)):
            limit = min(steps[index].values())[0] + _BEAM
            for place, path in steps[index].items():
                if path[0] <= limit:
                    self._extend(steps, index, place, path)

        def ending(place: int) -> float:
            if end is None:
                # The chapter is still being drafted, and no count of verses bears a shift out.
                return 0.0 if place == self._spans[-1][1] else _REDIVIDED
            goal = self._places[end] + 1
            return 0.0 if place == goal else _LOOSE_END if place < goal else overrun

        total, originals = min((cost + ending(place), way) for place, (cost, way) in steps[-1].items())
        resized = sum(len(o) != stop - start for o, (start, stop) in zip(originals, self._spans, strict=True))
        # With enough redivisions any text can be made to fit.
        if total == inf or resized + len(originals) - len(set(originals)) > 2 + len(originals) // 16:
            return list(self._links)
        return [link.to(o, self._source) for link, o in zip(self._links, originals, strict=True)]

    def _extend(self, steps: list[dict[int, _Path]], index: int, place: int, path: _Path) -> None:
        def offer(count: int, taken: int, cost: float) -> None:
            """Give `taken` source verses to `count` links."""
            original = self._order[place : place + taken]
            following = index + count
            total = path[0] + cost + self._cost(index, following, original)
            # Where the translation or the scheme skips verses, so may the path.
            skipped = self._spans[following][0] - self._spans[following - 1][1] if following < last else 0
            for start in {place + taken, max(place + taken + skipped, 0)}:
                is_jump = start != place + taken + skipped and not 0 < skipped <= _REACH
                if not is_jump and (start not in steps[following] or total < steps[following][start][0]):
                    steps[following][start] = (total, (*path[1], *[original] * count))

        last = len(self._links)
        start, end = self._spans[index]
        off = 0.0 if place == start else _OFF_SCHEME
        room = len(self._order) - place
        for taken in range(max(end - start - 1, 1), min(end - start + _REACH, room + 1)):
            extra = abs(taken - (end - start))
            offer(1, taken, off + (_REDIVIDED + _FURTHER_VERSE * (extra - 1) if extra else 0.0))
            if extra and self._is_too_long(index, self._order[place : place + taken]):
                break
        if index + 1 < last and room > 0:
            offer(2, 1, 2 * off + _REDIVIDED + evidence.UNKNOWN / 2)
        if self._is_long:
            offer(1, 0, _ADDED)

    def _is_too_long(self, index: int, original: tuple[int, ...]) -> bool:
        return self._sources[original][0] * self._ratio > len(self._links[index].text)

    def _cost(self, start: int, end: int, original: tuple[int, ...]) -> float:
        length = self._reached[end] - self._reached[start]
        expected, names = self._sources[original]
        heard = max([sound.hears(names) for sound in self._sounds[start:end]]) if names else 0
        return evidence.length_cost(length, expected, self._ratio) - evidence.NAME_HEARD * min(heard, 2)
