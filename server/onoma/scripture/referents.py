"""Who speaks in a verse, and whom it refers to without naming them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from onoma_tables import FOLDER

from onoma.core.memo import Memo
from onoma.core.model import DIVINE_NAME, Role
from onoma.scripture import books
from onoma.scripture.bearers import Bearer, any_bearer, bearer_of, bearers_of, called, listed_bearers
from onoma.scripture.distances import verses_with
from onoma.scripture.index import SourceVerse, catalogue, rows, source_book, source_verse
from onoma.scripture.references import verse_id

_RANGE = re.compile(r"(?:(\d+):)?(\d+)(?:-(?:(\d+):)?(\d+))?")
_PIN = re.compile(r"(?:(\w{3})\.)?(\d+)\.(\d+)(?:#([1-9]))?")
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


class Referents(NamedTuple):
    # One who quotes comes before the one who is quoted. A speaker without a name is left out.
    speakers: tuple[Bearer, ...]
    # By a pronoun, a verb's ending, a title or a description, or as the one addressed.
    unnamed: tuple[Bearer, ...]
    named: tuple[Bearer, ...]

    @property
    def everyone(self) -> tuple[Bearer, ...]:
        return tuple(dict.fromkeys((*self.unnamed, *self.speakers, *self.named)))


class Label(NamedTuple):
    """One name of a row of referents/BOOK.tsv."""

    # Without the colon that marks a speaker.
    text: str
    speaks: bool
    # The row's first verse, which decides among namesakes.
    verse: int


@lru_cache(maxsize=64)
def referents(*verses: int) -> Referents | None:
    """Of verses BBBCCCVVV taken together, as in `Passage.original`. None if one of them is not labelled."""
    speakers: list[Bearer] = []
    unnamed: list[Bearer] = []
    named: list[Bearer] = []
    for number in verses:
        labels = book_labels(books.CODES[number // 1_000_000 - 1])
        verse = source_verse(number)
        if verse is None or number // 1000 not in labels.chapters:
            return None
        for label in labels.at(number):
            if bearer := labels.resolved[label]:
                (speakers if label.speaks else unnamed).append(bearer)
        named += [bearer_of(name) for name in verse.names if name.role is not Role.TITLE]
        unnamed += [any_bearer(DIVINE_NAME) for name in verse.names if name.concept in DIVINE_TITLES]
    return Referents(*(tuple(dict.fromkeys(each)) for each in (speakers, unnamed, named))) if verses else None


@lru_cache(maxsize=1 << 10)
def meant_concepts(verses: tuple[int, ...]) -> frozenset[str] | None:
    """Every id of everyone whom the verses name or refer to."""
    found = referents(*verses)
    return found and frozenset(concept for bearer in found.everyone for concept in bearer.concepts)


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
    """The rows of one book. A name is resolved only when a verse that has it is asked for."""

    def __init__(self, book: str, table: Iterator[list[str]]) -> None:
        self._book = book
        # By BBBCCC.
        self.chapters: dict[int, list[tuple[range, int, str]]] = {}
        self.resolved = Memo(self.resolve)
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

    def resolve_all(self) -> None:
        """Ahead of need, for a core that would be idle."""
        for _, first, names in chain.from_iterable(self.chapters.values()):
            list(map(self.resolved.__getitem__, labels_of(names, first)))

    def resolve(self, label: Label) -> Bearer | None:
        """The bearer that the book or a pin names nearest before, else after; else the only one there is."""
        name = _plain(label.text)
        if "@" in (text := _ALWAYS.get(name, label.text)):
            return pinned(text, self._book)
        known = candidates(name)
        if len(known) > 1 and (namings := self._namings_of(name)):
            return namings[max(bisect_right(namings, label.verse, key=lambda each: each[0]) - 1, 0)][1]
        # The 66 books never refer to the people of the deuterocanon.
        known = [bearer for bearer in known if bearer.id.partition("@")[2][:3] not in books.DEUTEROCANON]
        known = [bearer for bearer in known if bearer.description] or known
        known = [bearer for bearer in known if _plain(bearer.name) == name] or known
        return known[0] if len(known) == 1 else None

    def _namings_of(self, name: str) -> list[tuple[int, Bearer]]:
        if name not in self._namings:
            pins = [
                (pin.verse, bearer)
                for pin in self._pins
                if _plain(pin.text.partition("@")[0]) == name and (bearer := pinned(pin.text, self._book))
            ]
            verses = source_book(self._book)
            concepts = {concept for bearer in candidates(name) for concept in bearer.concepts}
            found = _bearing(name, {n: verses[n] for n in verses_with(self._book, concepts)})
            self._namings[name] = sorted(found + pins, key=lambda each: each[0])
        return self._namings[name]


@cache
def labels_of(names: str, verse: int) -> list[Label]:
    return [Label(name.removesuffix(":"), name.endswith(":"), verse) for name in names.split()]


@cache
def book_labels(book: str) -> BookLabels:
    name = f"referents/{book}.tsv"
    return BookLabels(book, rows(name) if (FOLDER / name).is_file() else iter(()))


@cache
def pinned(text: str, book: str = "") -> Bearer | None:
    """The bearer that `Mary@LUK.1.27` (or within a book `Mary@1.27`) means: any verse of theirs will do."""
    if text in listed_bearers():
        return listed_bearers()[text]
    name, _, place = text.partition("@")
    match = _PIN.fullmatch(place)
    if match is None or (book := match[1] or book) not in books.NUMBERS:
        return None
    number = verse_id(book, int(match[2]), int(match[3]))
    verse = source_verse(number)
    found = dict.fromkeys(bearer for _, bearer in _bearing(_plain(name), {number: verse} if verse else {}))
    return next(islice(found, int(match[4] or 1) - 1, None), None)


def _bearing(name: str, verses: Mapping[int, SourceVerse]) -> list[tuple[int, Bearer]]:
    """Where these verses name someone who is called so; failing that, someone who may be spelled so."""
    known = candidates(name)
    concepts = {concept for bearer in known for concept in bearer.concepts}
    found = [
        (number, bearer, each.concept)
        for number, verse in verses.items()
        for each in verse.names
        if each.concept in concepts and (bearer := bearer_of(each)) in known
    ]
    exact = [each for each in found if name in (_plain(each[1].name), _plain(called(*each[1:])))]
    return [each[:2] for each in exact or found]


@cache
def candidates(name: str) -> Sequence[Bearer]:
    """Everyone whom an English name may mean. A people may be in the plural."""
    for spelling in (_plain(name), _plain(name).removesuffix("s")):
        found = [
            bearer
            for concept in spelled().get(spelling, ())
            for bearer in (*bearers_of(concept), any_bearer(concept))
        ]
        if found:
            return tuple(dict.fromkeys(found))
    return ()


@cache
def spelled() -> Mapping[str, Sequence[str]]:
    """The ids that have an English spelling, in small letters without hyphens."""
    found: dict[str, list[str]] = {}
    for id, concept in catalogue().items():
        if concept.kind != "title":
            own = (bearer.name for bearer in bearers_of(id) if bearer.concepts[0] == id)
            for spelling in (concept.name, *concept.spellings, *own):
                found.setdefault(_plain(spelling), []).append(id)
    return found


def _plain(name: str) -> str:
    return name.lower().replace("-", "").replace(" ", "")
