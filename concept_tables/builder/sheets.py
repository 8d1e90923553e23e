"""Sheets to label referents from: `python -m builder.sheets DOWNLOADS FOLDER [BOOK...]`."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from builder import english, kjv, mending, packages, texts
from builder.texts import Ref, Text, Word
from onoma.scripture import books
from onoma.scripture.bearers import bearer_of
from onoma.scripture.index import SourceVerse, catalogue, source_book
from onoma.scripture.pins import candidates

# A finite verb, a personal pronoun or a pronominal suffix.
_HEBREW = re.compile(r"(?:V..|Pp|Sp)([123][mfcb][spd])")
_GREEK_VERB = re.compile(r"V-\w+-([123])([SP])")
_GREEK_PRONOUN = re.compile(r"[PF]-([123]?)[NGDAV]([SP])([MFN]?)")


def sheet(book: str, text: Text, web: english.Bible, asv: english.Bible) -> Iterator[str]:
    """A line for each verse of the Original numbering: its English, and the persons that the source marks."""
    common = {word for verse in web.values() for word in english.WORD.findall(verse) if word.islower()}
    for number, verse in source_book(book).items():
        ref = Ref(book, number // 1000 % 1000, number % 1000)
        words = text.get(ref, [])
        places = list(dict.fromkeys(word.kjv for word in words)) or [ref]
        translation = " ".join(web.get(place) or asv.get(place, "") for place in places)
        persons = dict.fromkeys(person for word in words for person in _persons(word))
        line = f"{ref.chapter}:{ref.verse} {_starred(translation, verse, common)} |{' '.join(persons)}"
        yield line.removesuffix(" |")


def _persons(word: Word) -> Iterator[str]:
    for part in word.parsing:
        if match := _HEBREW.fullmatch(part):
            yield re.sub("[cb]", "", match[1])
        elif match := _GREEK_VERB.match(part):
            yield match[1] + match[2].lower()
        elif match := _GREEK_PRONOUN.match(part):
            yield (match[1] or "3") + (match[3] + match[2]).lower()


def _starred(translation: str, verse: SourceVerse, common: set[str]) -> str:
    """Star the names that the English supplies."""
    named = {id for name in verse.names for id in bearer_of(name).concepts}
    named |= {id for concept in named for id in catalogue()[concept].related}
    parts = " ".join(" ".join((catalogue()[id].name, *catalogue()[id].spellings)) for id in named).lower()

    def star(match: re.Match[str]) -> str:
        word = match[0]
        ids = {id for bearer in candidates(word) for id in bearer.concepts} if word[0].isupper() else set()
        is_supplied = (
            ids and named.isdisjoint(ids) and word.lower() not in common and word.lower() not in parts
        )
        return f"{word}*" if is_supplied else word

    return english.WORD.sub(star, translation)


if __name__ == "__main__":
    downloads, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    source = texts.hebrew(packages.contents(packages.MORPHHB, downloads))
    source |= texts.greek(packages.contents(packages.NESTLE, downloads))
    mending.split_titles(source, kjv.read(packages.contents(packages.KJV, downloads)))
    bibles = english.read(downloads)
    folder.mkdir(parents=True, exist_ok=True)
    for code in sys.argv[3:] or books.HEBREW_BIBLE + books.NEW_TESTAMENT:
        (folder / f"{code}.txt").write_text("\n".join(sheet(code, source, *bibles)) + "\n", encoding="utf-8")
