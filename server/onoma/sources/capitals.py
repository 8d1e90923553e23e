"""The words of a segment in any language, and what their capitals say."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import msgspec
import regex
from rapidfuzz.distance import Indel

from onoma.core.memo import Memo
from onoma.core.segments import PLACEHOLDER, Span
from onoma.core.text import APOSTROPHES, HYPHENS, SPACED_WORD, UNSPACED_WORD, fold, is_unspaced
from onoma.lexicon.forms.sounds import outline, romanise, undoubled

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
_CONSONANTS = re.compile("[bcdfghj-np-tv-xz]{2,3}")
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
# The name in d'Artagnan, Naomi's or İsa'ya.
_CORE = regex.compile(
    rf"(?:\p{{Ll}}+[{APOSTROPHES}]|[DL][{APOSTROPHES}](?=\p{{Lu}}))?(.+?)(?:[{APOSTROPHES}]\p{{Ll}}+)?"
)
# Between two words, anything but these may open a sentence, a quotation or a label.
_RUNNING_ON = regex.compile(rf"(?: ?[,;)]|[\"”»]){{0,2}}\s+|\s+(?:\( ?|[\"“„«])|[{HYPHENS}]")
_SENTENCE_END = regex.compile(rf"[\p{{Sentence_Terminal}}…][\s\p{{P}}{PLACEHOLDER}]*$")


class Word(msgspec.Struct, frozen=True, eq=False, gc=False):
    """To tell whether two are the same word, compare their `text` or `key`."""

    written: str
    # Without an elided article or an ending after an apostrophe.
    text: str
    key: str
    roman: str
    # Its first three letters in `roman`.
    onset: str
    # Its groups of consonants, which survive most changes of script.
    sounds: str
    # A run of a script without spaces has one for each pair of letters.
    stems: tuple[str, ...]
    capital: bool
    # It has a capital, though it may be no name: "I", "3D".
    marked: bool


class Place(msgspec.Struct, frozen=True, gc=False):
    """A word in its segment."""

    word: Word
    start: int
    end: int
    # Among the segment's words.
    number: int
    # Whether a capital here says anything: not at a sentence's start, nor in Title Case.
    telling: bool

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Reading(NamedTuple):
    words: Sequence[Word]
    capitals: Sequence[Place]


def core_of(word: str) -> str:
    match = _CORE.fullmatch(word) if len(word) <= LONGEST_WORD and _APOSTROPHE.search(word) else None
    return match[1] if match else word


def is_abbreviation(key: str) -> bool:
    """Mr, Dr, St"""
    return _CONSONANTS.fullmatch(key) is not None


def ends_a_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-8:]) is not None


def is_prose(text: str, words: Sequence[Word]) -> bool:
    for word in words:
        if len(word.written) >= _MAJOR_WORD and word.written.islower():
            return True
    # A command in a menu ends in dots: "Take Back a Decision…"
    is_command = text.rstrip().endswith(("…", "..."))
    return any(word.written.islower() for word in words) and ends_a_sentence(text) and not is_command


def _word(written: str) -> Word:
    text = core_of(written)
    key = fold(text)
    if is_unspaced(key) and not _SPELLED_BY_SOUND.match(key):
        stems = tuple(key[at : at + 2] for at in range(max(len(key) - 1, 1)))
        return Word(written, text, key, "", "", "", stems, False, False)
    is_name_like = 1 < len(text) <= LONGEST_WORD and text != text.lower() and not text[0].isdigit()
    roman = romanise(key[:LONGEST_WORD])
    sounds = undoubled(outline(roman)).replace("a", "")
    return Word(
        written, text, key, roman, roman[:3], sounds, (key[:_STEM],), is_name_like, written != written.lower()
    )


WORDS = Memo(_word)
_WORDS_IN = Memo[str, list[Word]](lambda chunk: [WORDS[each] for each in _WORD.findall(chunk)])
_RUNS_ON = Memo[str, bool](lambda gap: _RUNNING_ON.fullmatch(gap) is not None)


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


# Guessing, counting and checking read the same texts, and a project's languages share their source.
@lru_cache(maxsize=1 << 16)
def read(text: str) -> Reading:
    words = tuple(chain.from_iterable(map(_WORDS_IN.__getitem__, text.split())))
    capitals, end = [], 0
    numbers = [number for number, word in enumerate(words) if word.marked]
    prose = bool(numbers) and numbers[-1] > 0 and is_prose(text, words)
    for number in numbers:
        # No word between this and the last one with a capital can hold it.
        word = words[number]
        start = text.index(word.written, end)
        end = start + len(word.written)
        if word.capital:
            telling = False
            if prose and number:
                before = words[number - 1].written
                telling = _RUNS_ON[text[text.rindex(before, 0, start) + len(before) : start]]
            start += word.written.find(word.text)
            capitals.append(Place(word, start, start + len(word.text), number, telling))
    return Reading(words, tuple(capitals))


def places_of(text: str) -> list[Place]:
    """Every word, with all that is joined to it."""
    places, end = [], 0
    for number, word in enumerate(read(text).words):
        start = text.index(word.written, end)
        end = start + len(word.written)
        places.append(Place(word, start, end, number, False))
    return places
