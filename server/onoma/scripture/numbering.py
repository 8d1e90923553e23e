"""Fitting a file's verse numbers to the Hebrew and Greek."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from onoma.core.segments import PLACEHOLDER, Segment, Verses
from onoma.scripture import books, schemes, shifts
from onoma.scripture.chapters import Chapter, Link, lay, memoised
from onoma.scripture.index import source_book
from onoma.scripture.placements import MOST_MERGED, PlacedChapter, Placement, place_book
from onoma.scripture.versification import Layout, Versification

# With more verses than this beyond its scheme, it is some other chapter.
_MOST_EXTRA = 8
_LESS_SURE = (
    "is checked against the names of an English Bible, which are less sure than the Hebrew and Greek."
)


class Numbering(NamedTuple):
    """How a file's verses lie against the Original. Those with no source have no placement."""

    placements: Mapping[Verses, Placement]
    # Each with the verse at which to show it.
    notices: tuple[tuple[Verses, str], ...] = ()
    # What it was made from, by book.
    chapters: Mapping[str, tuple[Chapter, ...]] = {}


class _Fitted(NamedTuple):
    start: Verses
    scheme: Versification
    placed: PlacedChapter
    # Drafted verses that the scheme has and the Hebrew or Greek lacks.
    additions: list[Verses]
    notice: str


def fit(segments: Iterable[Segment], versification: Versification | None = None) -> Numbering:
    """Find the source of each verse. Without a versification, the one that fits best is used."""
    grouped: dict[str, dict[int, list[tuple[Verses, str]]]] = defaultdict(lambda: defaultdict(list))
    numbered = [(each.verses, _evidence(each.text)) for each in segments if each.verses]
    for (book, number), run in groupby(numbered, key=lambda item: item[0][:2]):
        grouped[book][number] += run
    chapters = {
        book: tuple(Chapter(book, number, tuple(sorted(numbers[number]))) for number in sorted(numbers))
        for book, numbers in grouped.items()
    }
    placements: dict[Verses, Placement] = {}
    notices: list[tuple[Verses, str]] = []
    for its_chapters in chapters.values():
        fitted = _fit_book(its_chapters, versification)
        placements |= fitted.placements
        notices += fitted.notices
    return Numbering(placements, tuple(notices), chapters)


def reworded(
    numbering: Numbering, verses: Verses, old: str, new: str, versification: Versification | None
) -> Numbering | None:
    """What `fit` gives after an edit to the text of one verse. None if any verse then lies otherwise."""
    before = numbering.chapters[verses.book]
    at = [chapter.number for chapter in before].index(verses.chapter)
    texts = [*before[at].verses, (verses, _evidence(new))]
    texts.remove((verses, _evidence(old)))
    after = (*before[:at], before[at]._replace(verses=tuple(sorted(texts))), *before[at + 1 :])
    if _fit_book(before, versification) != _fit_book(after, versification):
        return None
    return numbering._replace(chapters={**numbering.chapters, verses.book: after})


def _evidence(text: str) -> str:
    """A lone placeholder is no more evidence than an empty verse."""
    return "" if text == PLACEHOLDER else text


@lru_cache(maxsize=2)
def _fit_book(chapters: tuple[Chapter, ...], versification: Versification | None) -> Numbering:
    """Chapters are memoised, so that fitting again after an edit is quick."""
    book = chapters[0].book
    first = next((verses for chapter in chapters for verses, text in chapter.verses if text), None)
    if not (source := source_book(book)):
        lack = f"{book} is not checked: Onoma has no list of its names."
        return Numbering({}, ((first, lack),) if first and book not in books.PERIPHERAL else ())
    fitted = list(map(_fit_chapter, chapters, schemes.choose(chapters, versification)))
    notices = list(_notices(fitted, versification))
    if first and book in books.DEUTEROCANON and any(chapter.placed.links for chapter in fitted):
        notices.append((first, f"{book} {_LESS_SURE}"))
    return Numbering(place_book([chapter.placed for chapter in fitted], source), tuple(notices))


@memoised
def _fit_chapter(chapter: Chapter, scheme: Versification) -> _Fitted:
    source = source_book(chapter.book)
    layout = scheme.layout(chapter.book, chapter.number)
    laid = lay(chapter, layout, source)
    undrafted, title, links, additions = [], [], [], []
    for link in laid:
        if not link.text:
            undrafted.append(link)
        elif link.verses.last == 0:
            title.append(link)
        elif link.original or link.verses.first >= len(layout):
            links.append(link)
        else:
            additions.append(link.verses)
    links, notice = _settle(links, layout, scheme) if links else ([], "")
    placed = [link for link in title + links if link.original] if links or not notice else []
    start = next((link for link in laid if link.text), laid[0]).verses
    return _Fitted(start, scheme, PlacedChapter(placed, undrafted, source), additions, notice)


def _settle(links: list[Link], layout: Layout, scheme: Versification) -> tuple[list[Link], str]:
    """Mend a chapter's local shifts. If it fits nothing, return no links and a notice."""
    book, chapter, _, highest = links[-1].verses
    last = max(len(layout) - 1, 0)
    is_long, miscounted = highest > last, highest != last
    is_match = None
    is_near = shifts.ENOUGH <= len(links) <= last + _MOST_EXTRA
    can_shift = is_near and links[0].original and not scheme.is_customised(book, chapter)
    if can_shift and (is_long or shifts.may_be_shifted(links, miscounted)):
        end = layout[-1][-1]
        reaches_end = highest + MOST_MERGED >= last and end in source_book(book)
        links = shifts.realign(links, end if reaches_end else None, miscounted)
        is_match = shifts.is_match(links) if miscounted else None

    name = f"{book} {chapter}"
    # These books have several recensions, which may agree in their numbers of verses and in little else.
    if book in books.DEUTEROCANON and len(links) >= shifts.ENOUGH and not shifts.is_match(links):
        return [], f"{name} is not checked: it does not follow the edition whose names Onoma has."
    if is_long and is_match:
        return (
            links,
            f"{name} has more verses than its versification. They are paired by their lengths and names.",
        )
    if is_long:
        has = f"has {last} verses there" if last else "has no such chapter"
        return [], f"{name} is not checked: its numbering fits no versification ({scheme.name} {has})."
    if is_match is False:
        return [], f"{name} is not checked: its verses do not match that chapter in any versification."
    return links, ""


def _notices(chapters: list[_Fitted], given: Versification | None) -> Iterator[tuple[Verses, str]]:
    yield from ((chapter.start, chapter.notice) for chapter in chapters if chapter.notice)
    if additions := [verses for chapter in chapters for verses in chapter.additions]:
        yield additions[0], f"Not checked, since the Hebrew or Greek lacks them: {_listed(additions)}."
    departures = [
        each for each in chapters if each.scheme is not given and each.placed.links and not each.notice
    ]
    if given and departures:
        start, scheme, *_ = departures[0]
        others = f", and {len(departures) - 1} more of the book's chapters by fit" if departures[1:] else ""
        misfit = f"{start.book} {start.chapter} does not fit the project's versification ({given.name})."
        yield start, f"{misfit} It is read as {scheme.name}{others}."


def _listed(additions: list[Verses]) -> str:
    """Such as `DAN 3:24-90, 13:1-64`."""
    ranges = []
    for chapter, group in groupby(additions, key=lambda verses: verses.chapter):
        verses = list(group)
        first, last = verses[0].first, verses[-1].last
        ranges.append(f"{chapter}:{first}-{last}" if first < last else f"{chapter}:{first}")
    return f"{additions[0].book} {', '.join(ranges)}"
