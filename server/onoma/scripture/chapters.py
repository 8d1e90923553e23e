"""One chapter of a translation, laid against the source as a versification says."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from onoma.core.segments import Verses
from onoma.scripture.index import SourceVerse
from onoma.scripture.versification import Layout

Source = Mapping[int, SourceVerse]
_Scheme = TypeVar("_Scheme")
_Result = TypeVar("_Result")


class Chapter(NamedTuple):
    book: str
    number: int
    # Each verse or bridge with its text, the undrafted ones included, in the order of their numbers.
    verses: tuple[tuple[Verses, str], ...]

    def __hash__(self) -> int:
        """Each keystroke looks up every chapter of its book, and need not go through their verses."""
        return hash(self[:2])


class Link(NamedTuple):
    """A verse or bridge, the source verses that it translates, and their length."""

    verses: Verses
    text: str
    original: tuple[int, ...]
    expected: int

    def to(self, original: tuple[int, ...], source: Source) -> "Link":
        return Link(self.verses, self.text, original, source_length(original, source))


def memoised(function: Callable[[Chapter, _Scheme], _Result]) -> Callable[[Chapter, _Scheme], _Result]:
    """Keep each chapter's latest results: typing in one then neither grows the memo nor evicts others."""

    @lru_cache(maxsize=2048)
    def memo(book: str, number: int) -> Callable[..., _Result]:
        # The translation, its source, and the version before the last edit.
        return lru_cache(maxsize=3)(function)

    return lambda chapter, scheme: memo(chapter.book, chapter.number)(chapter, scheme)


def lay(chapter: Chapter, layout: Layout, source: Source) -> list[Link]:
    """Link each verse. One that the layout or the source lacks is linked to nothing."""
    links = []
    size = len(layout)
    for verses, text in chapter.verses:
        _, _, first, last = verses
        if 0 < first == last < size and len(original := layout[first]) == 1 and original[0] in source:
            links.append(Link(verses, text, original, source[original[0]].characters))
        else:
            spanned = (number for numbers in layout[max(first, 1) : last + 1] for number in numbers)
            original = tuple(dict.fromkeys(number for number in spanned if number in source))
            links.append(Link(verses, text, original, source_length(original, source)))
    if links and links[0].verses.first == 0 and size > 1:
        taken = {number for link in links if link.text for number in link.original}
        title = [number for number in _title(layout, source) if number not in taken]
        links[0] = links[0].to((*title, *links[0].original), source)
    return links


def source_length(original: Iterable[int], source: Source) -> int:
    return sum(source[number].characters for number in original)


def length_ratio(links: Iterable[Link]) -> float:
    """How many letters the translation usually has for each of the source's."""
    ratios = sorted([len(text) / expected for _, text, _, expected in links if expected])
    return ratios[len(ratios) // 2] if ratios else 1.0


def _title(layout: Layout, source: Source) -> list[int]:
    """The title of the Psalm with which the chapter begins, however the Hebrew numbers it."""
    first = layout[1][0]
    start = first - first % 1000
    title = [number for number in range(start, start + 3) if number in source and source[number].is_title]
    return title if title and first <= title[-1] + 1 else []
