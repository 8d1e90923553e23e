"""The ways in which people misspell a name. Each lists what it can make of a stem."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random

import regex
from anyascii import anyascii

from evaluation.planting.sounds import sound

_LETTER = regex.compile(r"\P{M}\p{M}*")
_LOOK_ALIKES = (
    "il Il mn nh bd ce uv oa rn gq tf EF OQ CG MN иы ин шщ ьъ цщ лп зэ ії гт",
    "בכ דר וז וי הח חת םס גנ",
    "عغ بتثني جحخ دذ رز سش صض طظ فق",
    "बव मभ घध पष यथ डङ टढ मस ளன ணன லவ கச எஏ ஒஓ",
    "ソン シツ クケ ワウ ヌス コユ ဝပ ဂဝ ပဟ ဒဓ บป ผฝ พฟ ดค ขช ᎠᎪ ᎡᏒ ᎳᏔ ᏀᏩ པབ ངད",
)
# Letters of any script, as Latin spells them.
_SOUND_ALIKES = (
    "bp",
    "bv",
    "vw",
    "fp",
    "dt",
    "kcq",
    "kg",
    "sc",
    "sz",
    "mn",
    "iy",
    "jy",
    "ie",
    "ae",
    "ou",
    "ao",
)
# Pairs of vowels, by their Unicode names, that differ in length or little else.
_CLOSE_VOWELS = ("A AA", "I II", "U UU", "E EE", "O OO", "E AI", "O AU")
_SIGN = regex.compile(r"VOWEL SIGN|VIRAMA|ASAT|ANUSVARA|THAI CHARACTER SARA")
# Hangul's initials, vowels and finals, which combine freely.
_JAMO = ["".join(map(chr, range(*ends))) for ends in ((0x1100, 0x1113), (0x1161, 0x1176), (0x11A8, 0x11C3))]
_USUAL_FINALS = "\u11a8\u11ab\u11af\u11b7\u11b8\u11ba\u11bc"


class Slips:
    """Slips in the letters that one Bible's names have."""

    def __init__(self, stems: Iterable[str], random: Random):
        self._random = random
        counts = Counter(letter for stem in stems for letter in stem.lower() + stem[1:])
        self._letters = [letter for letter in counts.elements() if letter.isalpha()]
        self._signs = sorted(sign for sign in counts if _is_sign(sign) and counts[sign] > 2)
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        for letter in sorted(filter(str.isalpha, counts)):
            self._by_sound[_sound_of(letter)].append(letter)
        self.kinds: dict[str, Callable[[str], Iterable[str]]] = {
            "slip-dropped": self._dropped,
            "slip-doubled": self._doubled,
            "slip-transposed": self._transposed,
            "slip-added": self._added,
            "slip-changed": self._changed,
            "slip-start": self._at_start,
            "slip-end": self._at_end,
            "slip-capital": self._wrong_capital,
            "slip-sound": self._sound_alike,
            "slip-shape": self._look_alike,
            "slip-vowel": self._vowel_sign,
            "slip-jamo": self._jamo,
        }

    def _dropped(self, stem: str) -> Iterator[str]:
        return (before + after for before, _, after in _inside(stem))

    def _doubled(self, stem: str) -> Iterator[str]:
        return (before + 2 * letter + after for before, letter, after in _inside(stem))

    def _transposed(self, stem: str) -> Iterator[str]:
        for before, letter, after in _inside(stem):
            following, *rest = _LETTER.findall(after)
            if following.isalpha() or len(following) > 1:
                yield before + following + letter + "".join(rest)

    def _added(self, stem: str) -> Iterator[str]:
        return (before + self._like(it) + it + after for before, it, after in _places(stem) if before)

    def _changed(self, stem: str) -> Iterator[str]:
        return (before + self._like(letter) + letter[1:] + after for before, letter, after in _inside(stem))

    def _at_start(self, stem: str) -> Iterator[str]:
        for _, letter, after in _places(stem)[:1]:
            yield self._like(letter) + letter[1:] + after
            yield self._like(stem[-1]) + stem
            if len(after) > 2:
                yield _cased(after[0], letter) + after[1:]

    def _at_end(self, stem: str) -> Iterator[str]:
        for before, letter, _ in _places(stem)[-1:]:
            yield before + self._like(letter) + letter[1:]
            yield stem + self._like(letter)
            if len(before) > 2:
                yield stem[:-1] if _is_sign(stem[-1]) else before

    def _wrong_capital(self, stem: str) -> Iterator[str]:
        if stem.istitle():
            yield from 2 * [stem[:2].upper() + stem[2:]]
            yield stem.lower()

    def _sound_alike(self, stem: str) -> Iterator[str]:
        for before, letter, after in _places(stem):
            own = _sound_of(letter[0])
            sounds = {own}.union(*(group for group in _SOUND_ALIKES if own in set(group)))
            if others := [
                each for alike in sorted(sounds) for each in self._by_sound[alike] if each != letter[0]
            ]:
                yield before + _cased(self._random.choice(others), letter) + letter[1:] + after

    def _look_alike(self, stem: str) -> Iterator[str]:
        for before, letter, after in _places(stem):
            for group in " ".join(_LOOK_ALIKES).split():
                if letter[0] in group:
                    yield from (before + _cased(other, letter) + letter[1:] + after for other in group)

    def _vowel_sign(self, stem: str) -> Iterator[str]:
        """A vowel of the wrong length, or a sign left out, put in or taken for another."""
        if not self._signs:
            return
        for at, character in enumerate(stem):
            before, after = stem[:at], stem[at + 1 :]
            yield from 2 * [before + other + after for other in _close_vowels(character)]
            if _is_sign(character):
                yield before + after
                yield before + self._random.choice(self._signs) + after
            elif after[:1].isalpha() and character.isalpha() and sound(character).strip("aio"):
                yield before + character + self._random.choice(self._signs) + after

    def _jamo(self, stem: str) -> Iterator[str]:
        """One letter of a Hangul syllable changed, or its final left out or put in."""
        for before, syllable, after in _places(stem):
            jamo = unicodedata.normalize("NFD", syllable)
            if jamo[0] in _JAMO[0]:
                slips = [jamo[:at] + self._random.choice(_JAMO[at]) + jamo[at + 1 :] for at in (0, 1)]
                slips.append(jamo[:2] + self._random.choice(["", *_USUAL_FINALS]))
                yield from (before + unicodedata.normalize("NFC", slip) + after for slip in slips)

    def _like(self, letter: str) -> str:
        """Any letter, as often as names have it, in the case of the one given."""
        return _cased(self._random.choice(self._letters), letter)


def _places(stem: str) -> list[tuple[str, str, str]]:
    """Each letter with its marks, between what comes before and after it."""
    matches = (match for match in _LETTER.finditer(stem) if match[0][0].isalpha())
    return [(stem[: match.start()], match[0], stem[match.end() :]) for match in matches]


def _inside(stem: str) -> list[tuple[str, str, str]]:
    return _places(stem)[1:-1]


def _cased(letter: str, model: str) -> str:
    return letter.upper() if model[0].isupper() else letter.lower()


def _sound_of(letter: str) -> str:
    spelled = anyascii(letter).lower()
    if unicodedata.east_asian_width(letter) == "W":
        return spelled
    # Breath and length are what a writer mishears.
    return spelled[:1] + spelled[1:].replace("h", "").replace(spelled[:1], "")


def _is_sign(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" and bool(_SIGN.search(unicodedata.name(character, "")))


def _close_vowels(character: str) -> Iterator[str]:
    kind, _, vowel = unicodedata.name(character, "").rpartition(" ")
    for pair in map(str.split, _CLOSE_VOWELS):
        if vowel in pair:
            with suppress(KeyError):
                yield unicodedata.lookup(f"{kind} {pair[1 - pair.index(vowel)]}")
