"""The bundled table: every name of the Hebrew and Greek, and the verses that have it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from onoma_tables import FOLDER

from onoma.core.model import Catalogue, Concept, Role, SourceName
from onoma.scripture import books
from onoma.scripture.references import verse_id

_ROLES = {"?": Role.OPTIONAL, "~": Role.TITLE}


class SourceVerse(NamedTuple):
    """A verse of the Hebrew or Greek. One that only the Received Text has counts no words.

    Nor does one of the deuterocanon, whose names and length are those of an English translation.
    """

    names: tuple[SourceName, ...]
    # Letters and the spaces between words, without points, accents or punctuation.
    characters: int
    words: int
    # Nouns, verbs, adjectives and adverbs.
    content_words: int
    # It is a Psalm's title: verse 0 where the Hebrew counts the title as part of verse 1.
    is_title: bool


class Form(NamedTuple):
    """A way in which the Hebrew or Greek writes a name."""

    concept: str
    # Whether those letters are usually this name; and if so, the verses where they are not.
    is_usual: bool
    exceptions: tuple[int, ...]


def rows(name: str | Path) -> Iterator[list[str]]:
    """The rows of a bundled file, or of one at a full path, less its header."""
    return (line.split("\t") for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()[1:])


@cache
def catalogue() -> Catalogue:
    """The bundled concepts, by Strong's number."""
    return {
        id: Concept(id, name, kind, lemma, transliteration, _items(related), _items(spellings))
        for id, name, kind, lemma, transliteration, related, spellings in rows("names.tsv")
    }


@cache
def source_book(book: str) -> Mapping[int, SourceVerse]:
    """A book's verses by BBBCCCVVV, in order. Empty for a book that has no index."""
    if book not in books.ENGLISH_NAMES and book not in books.DEUTEROCANON:
        return {}
    base = verse_id(book, 0, 0)
    return {
        base + 1000 * int(chapter) + int(verse): SourceVerse(
            tuple(map(_source_name, names.split())), int(characters), int(words), int(content), bool(title)
        )
        for chapter, verse, title, characters, words, content, names in rows(f"verses/{book}.tsv")
    }


@cache
def source_forms() -> Mapping[str, Sequence[Form]]:
    """What the bare letters of a word, or of a few words, may be."""
    forms: dict[str, list[Form]] = {}
    for letters, id, usual, exceptions in rows("forms.tsv"):
        forms.setdefault(letters, []).append(Form(id, bool(usual), tuple(map(int, _items(exceptions)))))
    return forms


def source_verse(number: int) -> SourceVerse | None:
    """The verse BBBCCCVVV of the Original numbering, as in `Passage.original`."""
    return source_book(books.CODES[number // 1_000_000 - 1]).get(number)


def _items(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(",")) if cell else ()


@cache
def _source_name(item: str) -> SourceName:
    item, _, bearer = item.partition(">")
    item, _, spelling = item.partition("=")
    concept, _, rest = item.partition("@")
    percent, _, grammar = rest.partition(":")
    role = _ROLES.get(concept[-1], Role.REQUIRED)
    return SourceName(concept.rstrip("?~"), int(percent) / 100, role, "", None, 0, grammar, spelling, bearer)
