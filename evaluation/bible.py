"""A folder of USFM as verses, each with the names of its Hebrew or Greek.

This is the one module that uses Onoma's own code, and only to read: the format, the verse numbers and
the bundled index. What Onoma learns and links plays no part in how it is judged.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from onoma import formats, scripture
from onoma.core.model import Passage, Role
from onoma.core.segments import Segment, Span

_SUFFIXES = (".usfm", ".sfm")


@dataclass(frozen=True, eq=False)
class Name:
    """All the concepts that English calls by one name, in both Testaments."""

    english: str
    spellings: frozenset[str]
    # Itself and the names that may stand for it, such as Judah and Jew.
    family: frozenset[str]
    is_person: bool


@dataclass(frozen=True, eq=False)
class Verse:
    file: str
    segment: Segment
    # By their English names: those that any translation needs here, and all that one may have.
    required: frozenset[str]
    allowed: frozenset[str]

    @property
    def ref(self) -> str:
        return self.segment.ref

    @property
    def text(self) -> str:
        return self.segment.text

    def in_file(self, start: int, end: int) -> tuple[int, int]:
        return self.segment.locate(Span(start, end))


@dataclass(frozen=True)
class Bible:
    # The text of each file, by its path within the folder.
    files: dict[str, str]
    verses: list[Verse]


def books_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)


def read_bible(folder: Path) -> Bible:
    """The drafted verses that have a Hebrew or Greek source."""
    catalogue = scripture.catalogue()
    files = {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in books_in(folder)}
    verses = []
    for file, text in files.items():
        for passage in _passages(file, text):
            required = (catalogue[each.concept].name for each in passage.names if each.role is Role.REQUIRED)
            allowed = (catalogue[each.concept].name for each in passage.names)
            verses.append(Verse(file, passage.segment, frozenset(required), frozenset(allowed)))
    return Bible(files, verses)


def passages_by_book(folder: Path) -> list[list[Passage]]:
    return [_passages(path.name, path.read_bytes().decode()) for path in books_in(folder)]


def _passages(file: str, text: str) -> list[Passage]:
    segments = formats.read(file, text).segments
    return scripture.pair(segments, scripture.fit(segments)).passages


@cache
def names() -> dict[str, Name]:
    catalogue = scripture.catalogue()
    spellings: dict[str, set[str]] = defaultdict(set)
    families: dict[str, set[str]] = defaultdict(set)
    for concept in catalogue.values():
        spellings[concept.name] |= {concept.name, concept.transliteration, *concept.spellings}
        families[concept.name] |= {concept.name, *(catalogue[id].name for id in concept.related)}
    people = {concept.name for concept in catalogue.values() if concept.kind == "person"}
    return {
        name: Name(name, frozenset(spellings[name]), frozenset(families[name]), name in people)
        for name in spellings
    }
