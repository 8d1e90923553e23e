"""Fitting a file's verse numbers to the Hebrew and Greek."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

from onoma.model import Role, SourceName
from onoma.scripture import books, evidence, schemes, shifts
from onoma.scripture.chapters import Chapter, Link, lay, source_length
from onoma.scripture.index import SourceVerse, source_book
from onoma.scripture.versification import Versification
from onoma.segments import Segment, Verses

# The agreement that a chapter needs if it is longer than every scheme has it, or shorter.
_CONVINCING, _PLAUSIBLE = 0.6, 0.2
# The most verses that a translator is taken to have merged into a neighbour without a bridge.
_MERGED = 3


class Placement(NamedTuple):
    """What one verse or bridge translates."""

    original: tuple[int, ...]
    names: tuple[SourceName, ...]
    # Source verses that it may or may not hold, or that it shares. Their names are optional.
    loose: tuple[int, ...] = ()


class Numbering(NamedTuple):
    """How a file's drafted verses lie against the Original. Those with no source have no placement."""

    placements: Mapping[Verses, Placement]
    # Each with the verse at which to show it.
    notices: tuple[tuple[Verses, str], ...] = ()


class _Fitted(NamedTuple):
    """One chapter, before its neighbours are taken into account."""

    links: tuple[Link, ...]
    placements: Mapping[Verses, Placement]
    taken: tuple[int, ...]
    # Letters of the translation for each of the source, if there are verses enough to tell.
    ratio: float | None
    # Drafted verses that the scheme has and the Hebrew or Greek lacks.
    additions: tuple[Verses, ...]
    notice: str = ""


def fit(segments: Iterable[Segment], versification: Versification | None = None) -> Numbering:
    """Find the source of each verse. Without a versification, the one that fits best is used.

    Chapters are memoised, so that fitting again after an edit is quick.
    """
    grouped: dict[str, dict[int, list[tuple[Verses, str]]]] = defaultdict(lambda: defaultdict(list))
    numbered = [(segment.verses, segment.text) for segment in segments if segment.verses]
    for (book, number), verses in groupby(numbered, key=lambda item: item[0][:2]):
        grouped[book][number] += verses
    placements: dict[Verses, Placement] = {}
    notices: list[tuple[Verses, str]] = []
    for book, numbers in grouped.items():
        chapters = [Chapter(book, number, tuple(sorted(numbers[number]))) for number in sorted(numbers)]
        first = next((verses for chapter in chapters for verses, text in chapter.verses if text), None)
        if first and source_book(book):
            notices += _fit_book(chapters, versification, placements)
        elif first and book not in books.PERIPHERAL:
            notices.append((first, f"{book} is not checked: Onoma has no Hebrew or Greek text of it."))
    return Numbering(placements, tuple(notices))


def _fit_book(
    chapters: list[Chapter], given: Versification | None, placements: dict[Verses, Placement]
) -> list[tuple[Verses, str]]:
    chosen = schemes.choose(chapters, given)
    fitted = [_fit_chapter(chapter, scheme) for chapter, scheme in zip(chapters, chosen, strict=True)]
    for chapter in fitted:
        placements.update(chapter.placements)
    _loosen(fitted, source_book(chapters[0].book), placements)

    starts = [chapter.verses[0][0] for chapter in chapters]
    notices = [(start, each.notice) for start, each in zip(starts, fitted, strict=True) if each.notice]
    if additions := [verses for chapter in fitted for verses in chapter.additions]:
        notices.append(
            (additions[0], f"Not checked, since the Hebrew or Greek lacks them: {_listed(additions)}.")
        )
    departures = [
        (start, scheme)
        for start, scheme, chapter in zip(starts, chosen, fitted, strict=True)
        if given and scheme is not given and not chapter.notice
    ]
    if given and departures:
        start, scheme = departures[0]
        others = f", and {len(departures) - 1} more of its chapters likewise" if departures[1:] else ""
        message = f"{start.book} {start.chapter} does not fit the project's versification ({given.name})."
        notices.append((start, f"{message} It is read as {scheme.name}{others}."))
    return notices


@lru_cache(maxsize=256)
def _fit_chapter(chapter: Chapter, scheme: Versification) -> _Fitted:
    source = source_book(chapter.book)
    layout = scheme.layout(chapter.book, chapter.number)
    laid = lay(chapter, layout, source)
    last = len(layout) - 1
    title = [link for link in laid[:1] if link.verses.last == 0 and link.original]
    links = [link for link in laid if link.verses.last and (link.original or link.verses.first > last)]
    additions = tuple(link.verses for link in laid if not link.original and 0 < link.verses.first <= last)
    highest = max((link.verses.last for link in laid), default=0)
    notice = ""

    is_long, is_short = highest > max(last, 0), highest < last
    can_shift = len(links) >= shifts.ENOUGH and links[0].original and not scheme.is_customised(*chapter[:2])
    if can_shift and (is_long or shifts.may_be_shifted(links, is_short)):
        reaches_end = highest + _MERGED >= last and layout[-1][-1] in source
        links = shifts.realign(links, layout[-1][-1] if reaches_end else None)
        agreement = shifts.agreement(links) if is_long or is_short else None
    else:
        agreement = None
    name = f"{chapter.book} {chapter.number}"
    if is_long and (agreement or 0) >= _CONVINCING:
        notice = f"{name} has more verses than its versification. They are paired by their lengths and names."
    elif is_long:
        limit = f"which has {last} verses there" if layout else "which has no such chapter"
        notice = f"{name} is not checked: its numbering fits no versification. The nearest is {scheme.name}, {limit}."
        title = links = []
    elif agreement is not None and agreement < _PLAUSIBLE and len(links) >= 2 * shifts.ENOUGH:
        notice = f"{name} is not checked: its verses do not match that chapter in any versification."
        title = links = []

    links = [link for link in title + links if link.original]
    lengths = ((len(link.text), source_length(link.original, source)) for link in links)
    return _Fitted(
        tuple(links),
        {verses: _place(original, (), source) for verses, _, original in links},
        tuple(chain.from_iterable([link.original for link in links])),
        evidence.length_ratio(lengths) if len(links) >= shifts.ENOUGH - 1 else None,
        additions,
        notice,
    )


def _loosen(
    fitted: list[_Fitted], source: Mapping[int, SourceVerse], placements: dict[Verses, Placement]
) -> None:
    """Make optional the names of source verses that two verses share, or that none has taken."""
    all_taken = list(chain.from_iterable(chapter.taken for chapter in fitted))
    taken = set(all_taken)
    shared = (
        {n for n, count in Counter(all_taken).items() if count > 1} if len(taken) < len(all_taken) else set()
    )
    before, after = _gaps(source, taken)
    affected = shared | before.keys() | after.keys()
    for chapter in fitted:
        if affected.isdisjoint(chapter.taken):
            continue
        for link in chapter.links:
            if affected.isdisjoint(link.original):
                continue
            original, loose = list(link.original), [number for number in link.original if number in shared]
            for gap in (before.get(link.original[0]), after.get(link.original[-1])):
                if gap is not None:
                    held = _held(link, gap.verses, chapter.ratio, source)
                    original += held
                    loose += gap.verses if gap.is_enclosed else held
            if loose:
                placements[link.verses] = _place(tuple(sorted(original)), tuple(sorted(loose)), source)


class _Gap(NamedTuple):
    # Source verses that no drafted verse has taken, the nearest first.
    verses: list[int]
    # Too short to be work still to do: a title, or a verse or two between drafted ones.
    is_enclosed: bool


def _gaps(source: Mapping[int, SourceVerse], taken: set[int]) -> tuple[dict[int, _Gap], dict[int, _Gap]]:
    """The gaps just before taken verses, and those just after, by the taken verse."""
    before: dict[int, _Gap] = {}
    after: dict[int, _Gap] = {}
    if len(taken) == len(source):
        return before, after
    runs = [list(run) for _, run in groupby(source, key=taken.__contains__)]
    for index, run in enumerate(runs):
        if run[0] in taken:
            continue
        is_enclosed = 0 < index < len(runs) - 1 and len(run) < _MERGED
        if index > 0:
            verses = [number for number in run[:_MERGED] if not source[number].is_title]
            after[runs[index - 1][-1]] = _Gap(verses, is_enclosed)
        if index < len(runs) - 1:
            title = [number for number in run[:-_MERGED:-1] if source[number].is_title]
            follows_title = title and title[0] // 1000 == runs[index + 1][0] // 1000
            gap = _Gap(title, True) if follows_title else _Gap(run[: -_MERGED - 1 : -1], is_enclosed)
            before[runs[index + 1][0]] = gap
    return before, after


def _held(link: Link, gap: list[int], ratio: float | None, source: Mapping[int, SourceVerse]) -> list[int]:
    """The verses of a gap that the link is long enough to hold."""
    if ratio is None:
        return []

    def cost(count: int) -> float:
        expected = source_length((*link.original, *gap[:count]), source)
        return evidence.length_cost(len(link.text), expected, ratio) + (1.0 if count else 0.0)

    return gap[: min(range(len(gap) + 1), key=cost)]


def _place(original: tuple[int, ...], loose: tuple[int, ...], source: Mapping[int, SourceVerse]) -> Placement:
    if len(original) == 1 and not loose:
        return Placement(original, source[original[0]].names)
    return Placement(original, tuple(_joined(sorted({*original, *loose}), loose, source)), loose)


def _joined(
    numbers: list[int], loose: Sequence[int], source: Mapping[int, SourceVerse]
) -> Iterator[SourceName]:
    total = source_length(numbers, source) + len(numbers)
    offset = 0
    for number in numbers:
        size = source[number].characters + 1
        for name in source[number].names:
            role = max(name.role, Role.OPTIONAL) if number in loose else name.role
            yield SourceName(name.concept, (offset + name.position * size) / total, role)
        offset += size


def _listed(additions: list[Verses]) -> str:
    """Such as `DAN 3:24-90, 13:1-64`."""
    ranges = []
    for chapter, group in groupby(additions, key=lambda verses: verses.chapter):
        verses = list(group)
        first, last = verses[0].first, verses[-1].last
        ranges.append(f"{chapter}:{first}-{last}" if first < last else f"{chapter}:{first}")
    return f"{additions[0].book} {', '.join(ranges)}"
