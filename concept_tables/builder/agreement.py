"""Compare the bundled referents with a blind second labelling of a sample: `python -m builder.agreement`."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from builder.label_rows import DIVINE_TITLES, BookLabels, book_labels
from onoma.core.model import DIVINE_NAME, Role
from onoma.scripture import books
from onoma.scripture.bearers import Bearer, any_bearer, bearer_of
from onoma.scripture.index import source_book

_BLIND = Path(__file__).with_name("blind_referents")
_SEED = 1
_NARRATIVE = "GEN EXO NUM JOS JDG 1SA 2SA 1KI 2KI 1CH 2CH EZR NEH EST JON MAT MRK LUK JHN ACT"


class Chapter(NamedTuple):
    book: str
    number: int


class Reading(NamedTuple):
    """What one labelling says of one verse."""

    speakers: set[Bearer]
    # Speakers too, but nobody whom the verse names anyway.
    unnamed: set[Bearer]


def sample() -> dict[str, list[Chapter]]:
    """The chapters that are labelled twice. Ruth is left out, since it is the example to label by."""
    narrative = _NARRATIVE.split()
    rest = [book for book in books.CODES[:66] if book not in (*narrative, "RUT")]
    chance = random.Random(_SEED)
    return {"narrative": chance.sample(_chapters(narrative), 16), "rest": chance.sample(_chapters(rest), 8)}


def agreement(chapters: Sequence[Chapter]) -> Iterator[str]:
    verses = [
        (_reading(book_labels(book, _BLIND), book, verse), _reading(book_labels(book), book, verse))
        for book, number in chapters
        for verse in source_book(book)
        if verse // 1000 % 1000 == number
    ]
    yield f"{len(verses)} verses: {', '.join(f'{book} {number}' for book, number in chapters)}"
    yield from _overlap("pairs", [(blind.unnamed, bundled.unnamed) for blind, bundled in verses])
    # One row gives a long speech its speaker, which makes those pairs the easy ones.
    silent = [
        (blind.unnamed - speakers, bundled.unnamed - speakers)
        for blind, bundled in verses
        for speakers in [blind.speakers | bundled.speakers]
    ]
    yield from _overlap("pairs without speakers", silent)
    spoken = [(blind.speakers, bundled.speakers) for blind, bundled in verses]
    spoken = [each for each in spoken if any(each)]
    yield f"the same speakers: {_share(sum(one == other for one, other in spoken), len(spoken))}"
    yield f"a speaker in common: {_share(sum(bool(one & other) for one, other in spoken), len(spoken))}"


def _chapters(codes: Sequence[str]) -> list[Chapter]:
    found = (Chapter(book, verse // 1000 % 1000) for book in codes for verse in source_book(book))
    return list(dict.fromkeys(found))


def _reading(labels: BookLabels, book: str, verse: int) -> Reading:
    reading = Reading(set(), set())
    for label in labels.at(verse):
        if (bearer := labels.resolve(label)) is None:
            raise ValueError(f"{book}: {label.text} means nobody, or several")
        reading.unnamed.add(bearer)
        if label.speaks:
            reading.speakers.add(bearer)
    for name in source_book(book)[verse].names:
        if name.concept in DIVINE_TITLES:
            reading.unnamed.discard(any_bearer(DIVINE_NAME))
        elif name.role is not Role.TITLE:
            reading.unnamed.discard(bearer_of(name))
    return reading


def _overlap(what: str, verses: Sequence[tuple[set[Bearer], set[Bearer]]]) -> Iterator[str]:
    both = sum(len(blind & bundled) for blind, bundled in verses)
    yield f"blind {what} in the bundled labels: {_share(both, sum(len(blind) for blind, _ in verses))}"
    yield f"bundled {what} in the blind pass: {_share(both, sum(len(bundled) for _, bundled in verses))}"


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part} of {whole})"


if __name__ == "__main__":
    for group, drawn in sample().items():
        print(group, *agreement(drawn), sep="\n  ")
