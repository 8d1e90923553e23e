"""One chapter of a translation, laid against the source as a versification says."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from onoma.scripture.index import SourceVerse
from onoma.scripture.versification import Layout
from onoma.segments import Verses


class Chapter(NamedTuple):
    book: str
    number: int
    # Each verse or bridge with its text, the undrafted ones included, in the order of their numbers.
    verses: tuple[tuple[Verses, str], ...]

    @property
    def highest(self) -> int:
        return max(verses.last for verses, _ in self.verses)


class Link(NamedTuple):
    """A drafted verse or bridge and the source verses that it translates."""

    verses: Verses
    text: str
    original: tuple[int, ...]


def lay(chapter: Chapter, layout: Layout, source: Mapping[int, SourceVerse]) -> list[Link]:
    """Link each drafted verse. One that the layout or the source lacks is linked to nothing."""
    links = []
    size = len(layout)
    for verses, text in chapter.verses:
        if text:
            _, _, first, last = verses
            original = layout[first] if 0 < first < size else ()
            if first != last or len(original) != 1 or original[0] not in source:
                spanned = (number for numbers in layout[max(first, 1) : last + 1] for number in numbers)
                original = tuple(dict.fromkeys(number for number in spanned if number in source))
            links.append(Link(verses, text, original))
    if links and links[0].verses.first == 0 and size > 1:
        taken = {number for link in links for number in link.original}
        title = [number for number in _title(layout, source) if number not in taken]
        links[0] = links[0]._replace(original=(*title, *links[0].original))
    return links


def source_length(original: Iterable[int], source: Mapping[int, SourceVerse]) -> int:
    return sum([source[number].characters for number in original])


def _title(layout: Layout, source: Mapping[int, SourceVerse]) -> list[int]:
    """The title of the Psalm with which the chapter begins, however the Hebrew numbers it."""
    first = layout[1][0]
    start = first - first % 1000
    title = [number for number in range(start, start + 3) if number in source and source[number].is_title]
    return title if title and first <= title[-1] + 1 else []
