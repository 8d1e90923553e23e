"""How far from a verse the Hebrew or Greek has a name."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from onoma.core.model import Role
from onoma.scripture import books
from onoma.scripture.index import source_book

# In verses: no book is that long.
FAR = 9999
# In verses: how long a story goes on being about someone whom the source has named.
STORY = 30


def verses_between(number: int, concepts: Iterable[str]) -> tuple[int, int]:
    """From the verse BBBCCCVVV back, and on, to the nearest other one of its book with one of these names."""
    verses, places = _places(books.CODES[number // 1_000_000 - 1])
    here = bisect_left(verses, number)
    before = after = FAR
    for concept in concepts:
        if its := places.get(concept):
            if earlier := bisect_left(its, here):
                before = min(before, here - its[earlier - 1])
            if (later := bisect_right(its, here)) < len(its):
                after = min(after, its[later] - here)
    return before, after


def verses_with(book: str, concepts: Iterable[str]) -> list[int]:
    """The verses of a book that have one of these names, in order."""
    verses, places = _places(book)
    return [verses[index] for index in sorted({at for each in concepts for at in places.get(each, ())})]


@cache
def _places(book: str) -> tuple[list[int], dict[str, list[int]]]:
    """The book's verses, and for each name the indexes of those that have it."""
    places = defaultdict(list)
    for index, verse in enumerate(source_book(book).values()):
        for name in verse.names:
            if name.role is not Role.TITLE:
                places[name.concept].append(index)
    return list(source_book(book)), dict(places)
