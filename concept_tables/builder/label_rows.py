"""Reading the rows of referents/BOOK.tsv, and whom each of their names means."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from onoma.scripture import books
from onoma.scripture.bearers import Bearer
from onoma.scripture.distances import verses_with
from onoma.scripture.index import rows, source_book
from onoma.scripture.pins import bearing, candidates, pinned, plain
from onoma.scripture.references import verse_id

LABELS = Path(__file__).with_name("referents")
_RANGE = re.compile(r"(?:(\d+):)?(\d+)(?:-(?:(\d+):)?(\d+))?")
# These mean the same wherever they stand, though Justus is called Jesus and Jacob is called Israel.
_ALWAYS = {
    "yahweh": "Yahweh@GEN.2.4",
    "god": "Yahweh@GEN.2.4",
    "jesus": "Jesus@MAT.1.1",
    "israel": "Israel@GEN.32.33",
    "israelites": "Israel@GEN.32.33",
}
# Adonai, Elohim, El, Eloah, Elah, Elyon, Shaddai and theos: the labels leave out a verse that says "God".
DIVINE_TITLES = frozenset(("H136", "H430", "H410", "H433", "H426", "H5945", "H5943", "H7706", "G2316"))


class Label(NamedTuple):
    """One name of a row of referents/BOOK.tsv."""

    # Without the colon that marks a speaker.
    text: str
    speaks: bool
    # The row's first verse, which decides among namesakes.
    verse: int


def verse_ranges(book: str, text: str) -> list[range]:
    """Read `3`, `3-5`, `3:16`, `3:16-18,20` or `3:16-4:2` as ranges of BBBCCCVVV."""
    ranges = []
    chapter = None
    for part in text.split(","):
        if (match := _RANGE.fullmatch(part)) is None:
            raise ValueError(f"{text} is no range of verses")
        chapter = match[1] or chapter
        first, last = int(match[2]), int(match[4] or match[2])
        if chapter is None:
            ranges.append(range(verse_id(book, first, 0), verse_id(book, last + 1, 0)))
        else:
            start, chapter = verse_id(book, int(chapter), first), match[3] or chapter
            ranges.append(range(start, verse_id(book, int(chapter), last) + 1))
    return ranges


class BookLabels:
    """The rows of one book."""

    def __init__(self, book: str, table: Iterable[list[str]]) -> None:
        self._book = book
        # By BBBCCC.
        self.chapters: dict[int, list[tuple[range, int, str]]] = {}
        self._pins: list[Label] = []
        self._namings: dict[str, list[tuple[int, Bearer]]] = {}
        for verses, *who in table:
            ranges, names = verse_ranges(book, verses), " ".join(who)
            for each in ranges:
                for chapter in range(each.start // 1000, (each.stop - 1) // 1000 + 1):
                    self.chapters.setdefault(chapter, []).append((each, ranges[0].start, names))
            if "@" in names:
                self._pins += [label for label in labels_of(names, ranges[0].start) if "@" in label.text]

    def at(self, verse: int) -> Iterator[Label]:
        for verses, first, names in self.chapters.get(verse // 1000, ()):
            if verse in verses:
                yield from labels_of(names, first)

    def resolve(self, label: Label) -> Bearer | None:
        """The bearer that the book or a pin names nearest before, else after; else the only one there is."""
        name = plain(label.text)
        if "@" in (text := _ALWAYS.get(name, label.text)):
            return pinned(text, self._book)
        known = candidates(name)
        if len(known) > 1 and (namings := self._namings_of(name)):
            return namings[max(bisect_right(namings, label.verse, key=lambda each: each[0]) - 1, 0)][1]
        # The 66 books never refer to the people of the deuterocanon.
        known = [bearer for bearer in known if bearer.id.partition("@")[2][:3] not in books.DEUTEROCANON]
        known = [bearer for bearer in known if bearer.description] or known
        known = [bearer for bearer in known if plain(bearer.name) == name] or known
        return known[0] if len(known) == 1 else None

    def _namings_of(self, name: str) -> list[tuple[int, Bearer]]:
        if name not in self._namings:
            pins = [
                (pin.verse, bearer)
                for pin in self._pins
                if plain(pin.text.partition("@")[0]) == name and (bearer := pinned(pin.text, self._book))
            ]
            verses = source_book(self._book)
            concepts = {concept for bearer in candidates(name) for concept in bearer.concepts}
            found = bearing(name, {n: verses[n] for n in verses_with(self._book, concepts)})
            self._namings[name] = sorted(found + pins, key=lambda each: each[0])
        return self._namings[name]


def labels_of(names: str, verse: int) -> list[Label]:
    return [Label(name.removesuffix(":"), name.endswith(":"), verse) for name in names.split()]


def label_rows(book: str, folder: Path = LABELS) -> list[list[str]]:
    return list(rows(folder.absolute() / f"{book}.tsv"))


@cache
def book_labels(book: str, folder: Path = LABELS) -> BookLabels:
    return BookLabels(book, label_rows(book, folder))
