"""Whom an English name means, alone or pinned by a verse that has it: `Mary@LUK.1.27`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice

from onoma.scripture import books
from onoma.scripture.bearers import Bearer, any_bearer, bearer_of, bearers_of, called, listed_bearers
from onoma.scripture.index import SourceVerse, catalogue, source_verse
from onoma.scripture.references import verse_id

_PIN = re.compile(r"(?:(\w{3})\.)?(\d+)\.(\d+)(?:#([1-9]))?")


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
    found = dict.fromkeys(bearer for _, bearer in bearing(plain(name), {number: verse} if verse else {}))
    return next(islice(found, int(match[4] or 1) - 1, None), None)


def bearing(name: str, verses: Mapping[int, SourceVerse]) -> list[tuple[int, Bearer]]:
    """Where these verses name someone who is called so; failing that, someone who may be spelled so."""
    known = candidates(name)
    concepts = {concept for bearer in known for concept in bearer.concepts}
    found = [
        (number, bearer, each.concept)
        for number, verse in verses.items()
        for each in verse.names
        if each.concept in concepts and (bearer := bearer_of(each)) in known
    ]
    exact = [each for each in found if name in (plain(each[1].name), plain(called(*each[1:])))]
    return [each[:2] for each in exact or found]


@cache
def candidates(name: str) -> Sequence[Bearer]:
    """Everyone whom an English name may mean. A people may be in the plural."""
    for spelling in (plain(name), plain(name).removesuffix("s")):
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
                found.setdefault(plain(spelling), []).append(id)
    return found


def plain(name: str) -> str:
    return name.lower().replace("-", "").replace(" ", "")
