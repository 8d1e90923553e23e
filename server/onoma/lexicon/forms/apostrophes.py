"""Case endings that an apostrophe sets off from a name, as in Turkish, and that adapt to its last sounds."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import OSA

from onoma.core.text import APOSTROPHES
from onoma.lexicon.forms.respelling import is_vowel, last_vowel

_ENDING = re.compile(f"[{APOSTROPHES}][^\\W\\d_{APOSTROPHES}]+")
# English has one such ending and French none. A language that declines so has many, each on several names.
_FEWEST_ENDINGS, _FEWEST_NAMES = 6, 3
# Low vowels take each other's place, as high ones do, and d hardens.
_ALTERNATES = str.maketrans("eəıuüt", "aaiiid")


class SetOffEndings:
    def __init__(self, by_name: Mapping[str, Sequence[str]]) -> None:
        names = Counter(ending for endings in by_name.values() for ending in endings)
        self._are_cases = sum(count >= _FEWEST_NAMES for count in names.values()) >= _FEWEST_ENDINGS
        self._by_name = by_name
        self._alike = defaultdict[str, list[tuple[str, str]]](list)
        for name, endings in by_name.items() if self._are_cases else ():
            for ending in endings:
                self._alike[_case(ending)].append((name, ending))

    def at(self, text: str, end: int) -> str:
        """The ending of the name that ends here, with its apostrophe; empty if it has none."""
        match = _ENDING.match(text, end) if self._are_cases else None
        return match[0] if match and match[0][1:].islower() else ""

    def moved(self, ending: str, new: str) -> str:
        """The same case of another name: as that name has it, or else the names that end most like it."""
        case = _case(ending[1:])
        votes = Counter(
            (other == new, *_ends_alike(other, new, case), its) for other, its in self._alike.get(case, ())
        )
        # An ending that no name has may hold a part of the slip.
        own = sorted(self._by_name.get(new, ()), key=lambda each: OSA.distance(each, ending[1:]))
        nearest = own[0] if own and OSA.distance(own[0], ending[1:]) < 2 else ending[1:]
        *_, fitting = max(votes, key=lambda each: (each[:-1], votes[each]), default=(nearest,))
        return ending[0] + str(fitting)


def ending_of(word: str, name: str) -> str:
    """Without its apostrophe. Empty unless the word is the name and such an ending."""
    match = _ENDING.fullmatch(word, len(name)) if word.startswith(name) else None
    return match[0][1:].lower() if match else ""


def _case(ending: str) -> str:
    """What is the same in the endings of one case. A consonant only keeps two vowels apart."""
    is_joined = ending[0] in "yn" and len(ending) > 1
    return ending[is_joined:].translate(_ALTERNATES)


def _ends_alike(one: str, other: str, case: str) -> tuple[bool, ...]:
    """The weightiest first. Only an ending that may harden depends on the very letter."""
    return (
        is_vowel(one[-1]) == is_vowel(other[-1]),
        last_vowel(one.lower()) == last_vowel(other.lower()),
        case[0] == "d" and one[-1] == other[-1],
    )
