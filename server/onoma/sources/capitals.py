"""The words of a segment in any language, and what their capitals say."""

from itertools import chain
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from onoma.core.memo import Memo
from onoma.core.segments import PLACEHOLDER, Span
from onoma.core.text import APOSTROPHES, HYPHENS, SPACED_WORD, UNSPACED_WORD, fold, is_unspaced
from onoma.lexicon.sounds import outline, romanise, undoubled

LONGEST_WORD = 60
# Title Case leaves words shorter than this in lower case.
_MAJOR_WORD = 4
# So many letters stand for all the inflections and derivations of a word.
_STEM = 5
# In consonants.
_ROOT = 3
# The likeness from which two words pass for one name.
ALIKE = 0.7

# Japanese writes foreign names in a script of their own, which parts them from the words around.
_KATAKANA = r"[\p{Katakana}ー]"
_SPELLED_BY_SOUND = regex.compile(_KATAKANA)
_WORD = regex.compile(rf"(?V1){SPACED_WORD}|{_KATAKANA}+|(?:(?!{_KATAKANA}){UNSPACED_WORD})+")
# The name in d'Artagnan, Naomi's or İsa'ya.
_CORE = regex.compile(
    rf"(?:\p{{Ll}}+[{APOSTROPHES}]|[DL][{APOSTROPHES}](?=\p{{Lu}}))?(.+?)(?:[{APOSTROPHES}]\p{{Ll}}+)?"
)
# Between two words, anything but these may open a sentence, a quotation or a label.
RUNS_ON = regex.compile(rf"(?: ?[,;)]|[\"”»]){{0,2}}\s+|\s+(?:\( ?|[\"“„«])|[{HYPHENS}]")
_SENTENCE_END = regex.compile(rf"[\p{{Sentence_Terminal}}…][\s\p{{P}}{PLACEHOLDER}]*$")


class Word(NamedTuple):
    # Without an elided article or an ending after an apostrophe.
    text: str
    key: str
    roman: str
    # Its groups of consonants, which survive most changes of script.
    sounds: str
    # A run of a script without spaces has one for each pair of letters.
    stems: tuple[str, ...]
    capital: bool


class Place(NamedTuple):
    """A word in its segment."""

    word: Word
    span: Span
    # Among the segment's words.
    number: int
    # Whether a capital here says anything: not at a sentence's start, nor in Title Case.
    telling: bool


def core_of(word: str) -> str:
    match = None if word.isalpha() or len(word) > LONGEST_WORD else _CORE.fullmatch(word)
    return match[1] if match else word


def ends_a_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-8:]) is not None


def is_prose(text: str, words: list[str]) -> bool:
    return any(len(word) >= _MAJOR_WORD and word.islower() for word in words) or (
        any(map(str.islower, words)) and ends_a_sentence(text)
    )


def _word(written: str) -> Word:
    text = core_of(written)
    key = fold(text)
    if is_unspaced(key) and not _SPELLED_BY_SOUND.match(key):
        return Word(text, key, "", "", tuple(key[at : at + 2] for at in range(max(len(key) - 1, 1))), False)
    is_name_like = 1 < len(text) <= LONGEST_WORD and text != text.lower() and not text[0].isdigit()
    roman = romanise(key[:LONGEST_WORD])
    return Word(text, key, roman, undoubled(outline(roman)).replace("a", ""), (key[:_STEM],), is_name_like)


def likeness(one: Word, other: Word) -> float:
    """By letters and by consonants, from 0 to 1."""
    letters = Indel.normalized_similarity(one.roman, other.roman)
    return (letters + Indel.normalized_similarity(one.sounds, other.sounds)) / 2 if other.roman else 0


def shares_a_root(name: Word, other: Word) -> bool:
    """Whether the other has the name's consonants, or all but the last, and half of its letters."""
    root = name.sounds[: max(len(name.sounds) - 1, _ROOT)]
    return (
        len(root) >= _ROOT
        and other.sounds.startswith(root)
        and Indel.normalized_similarity(name.roman, other.roman) >= 0.5
    )


class Reader:
    """The words that one has met are remembered for all: a project's languages share their source."""

    _words = Memo(_word)
    _in_chunk = Memo[str, list[str]](_WORD.findall)

    def word(self, written: str) -> Word:
        return self._words[written]

    def spans(self, text: str) -> list[Span]:
        """One for each word."""
        return [Span(*match.span()) for match in _WORD.finditer(text)]

    def read(self, text: str) -> tuple[list[Word], list[Place]]:
        written = list(chain.from_iterable(map(self._in_chunk.__getitem__, text.split())))
        words = list(map(self._words.__getitem__, written))
        numbers = [number for number, word in enumerate(words) if word.capital]
        prose = bool(numbers) and numbers[-1] > 0 and is_prose(text, written)
        capitals, ends = [], [0]
        for each in written[: numbers[-1] + 1] if numbers else ():
            ends.append(text.index(each, ends[-1]) + len(each))
        for number in numbers:
            word, start = words[number], ends[number + 1] - len(written[number])
            telling = prose and number > 0 and RUNS_ON.fullmatch(text, ends[number], start)
            start += written[number].find(word.text)
            capitals.append(Place(word, Span(start, start + len(word.text)), number, bool(telling)))
        return words, capitals
