"""Signs, in any language, that a text translates a verse: its length, and the sound of its names.

Costs are in nats, roughly: a cost lower by 1 is e times as likely.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from math import log

from onoma.core.memo import OwnMemo
from onoma.core.model import Role
from onoma.core.text import ROMAN
from onoma.scripture.index import SourceVerse, catalogue

# What a verse costs whose length says nothing, between a good match and a chance one.
UNKNOWN = 1.2
NAME_HEARD = 2.0
# Added to every length, since short verses vary most.
PADDING = 12

_SPREAD = 0.3
# No single verse may cost much: it can be half typed, or hold an addition.
_MOST = 4.0
_SOUNDS = str.maketrans("vpfcqgxdz", "bbbkkkkts", "aeiouyhjw")
_SEMIVOWELS = str.maketrans("jy", "ii")


def length_cost(length: int, source_length: int, ratio: float) -> float:
    """How unlikely the length is, where a translation has `ratio` letters for each of the source's."""
    if not source_length:
        return UNKNOWN
    deviation = log((length / ratio + PADDING) / (source_length + PADDING)) / _SPREAD
    cost = 2 * log(1 + deviation * deviation)
    return cost if cost < _MOST else _MOST


class Sound:
    """A text, romanised and reduced so that a name can be recognised without knowing its rendering."""

    def __init__(self, text: str) -> None:
        letters = " ".join(["", *(word.translate(ROMAN) for word in text.split()), ""])
        self._letters = letters.translate(_SEMIVOWELS)
        self._consonants = _consonants(letters)
        self._heard = OwnMemo(self._has)

    def hears(self, names: Iterable[str]) -> int:
        """How many of these bundled names it seems to have."""
        return sum(map(self._heard.__getitem__, names))

    def _has(self, name: str) -> bool:
        return any(
            start in self._letters or (len(consonants) > 2 and consonants in self._consonants)
            for start, consonants in _clues(name)
        )


def required_names(verses: Sequence[SourceVerse]) -> set[str]:
    return {name.concept for verse in verses for name in verse.names if name.role is Role.REQUIRED}


def _consonants(letters: str) -> str:
    return re.sub(r"(\w)(?=\1)", "", letters.translate(_SOUNDS))


@cache
def _clues(name: str) -> tuple[tuple[str, str], ...]:
    concept = catalogue()[name]
    spellings = (spelling.lower().replace("-", "") for spelling in (concept.name, *concept.spellings))
    return tuple((f" {letters} "[:5].translate(_SEMIVOWELS), _consonants(letters)) for letters in spellings)
