"""Carrying a change of spelling from a name to its inflected forms."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from onoma.core.memo import OwnMemo
from onoma.core.segments import Span
from onoma.core.text import FOLDED_WORDS, fold, is_hangul, is_unspaced, word_spans, words
from onoma.lexicon.forms.sounds import romanise

# An ending may take the place of a name's last letters, but of no more than half, and leaves this many.
_SHORTEST_STEM = 3
_TELLING_STEM = 4
# So many inflected names that end alike show which endings such names take.
_NAMES_FOR_ENDINGS = 3
# An ending is not for such names if they take it this much less often than names at large.
_SELDOM = 0.4


class Parts(NamedTuple):
    """A word as letters, cut around what it has of a name."""

    prefix: tuple[str, ...]
    stem: tuple[str, ...]
    suffix: tuple[str, ...]


# A review looks through the same verses for one spelling after another.
folded_text = lru_cache(maxsize=1 << 16)(fold)


class Stem:
    """Finds the words that are built on one spelling of a name."""

    def __init__(self, name: str) -> None:
        self.name, self.letters = name, _letters(name)
        self._folded = [*map(fold, self.letters)]
        size, parts = len(self.letters), words(name)
        self._words = max(len(parts), 1)
        last = len(_letters(parts[-1])) if parts and not is_unspaced(parts[-1]) else 0
        # Two Hangul syllables tell as much as more letters do.
        shortest = _SHORTEST_STEM - (len(_sounds(name)) > size)
        self._shortest = size - max(min(last // 2, last - shortest), 0)
        self.core = "".join(self._folded[: self._shortest])
        self.parts = OwnMemo(self._cut)

    def find(self, text: str) -> Iterator[Span]:
        """Whole words. In a script without spaces, just the name's letters."""
        if self.core not in folded_text(text):
            return
        spans = list(word_spans(text) if self._words > 1 else self._likely_words(text))
        reached = 0
        for (start, _), (_, end) in zip(spans, spans[self._words - 1 :], strict=False):
            if start >= reached and self.parts[text[start:end]]:
                reached = end
                yield Span(start, end)

    def _likely_words(self, text: str) -> Iterator[Span]:
        """Those of the stretches between spaces that have the core. To find every word takes far longer."""
        at = 0
        for chunk in [each for each in text.split() if self.core in FOLDED_WORDS[each]]:
            at = text.index(chunk, at)
            yield from (Span(at + start, at + end) for start, end in word_spans(chunk))
            at += len(chunk)

    def is_whole_in(self, word: str) -> bool:
        parts = self.parts[word]
        return parts is not None and len(parts.stem) == len(self.letters)

    def is_plain_in(self, word: str) -> bool:
        """Whether the word has so much of a long name that it can hardly be another word."""
        parts = self.parts[word]
        return parts is not None and len(parts.stem) >= max(len(self.letters) - 1, _TELLING_STEM)

    def _cut(self, word: str) -> Parts | None:
        if self.core not in fold(word):
            return None
        letters = _letters(word)
        folded = [*map(fold, letters)]
        sizes = [Prefix.similarity(folded[start:], self._folded) for start in range(len(letters))]
        if (size := max(sizes)) < self._shortest:
            return None
        start = sizes.index(size)
        return Parts(letters[:start], letters[start : start + size], letters[start + size :])


class Endings:
    """Which endings go on which names. Turkish goes by the last vowel, Korean by the last letter."""

    def __init__(self, forms: Iterable[tuple[str, str]]) -> None:
        """Takes words, each with its plain name."""
        self._joints: defaultdict[str, set[str]] = defaultdict(set)
        for word, name in forms:
            if ending := word.partition(name)[2]:
                self._joints[name].add(_joint(ending))
        self.suits = OwnMemo(self._suits)

    def _suits(self, asked: tuple[str, str, str]) -> bool:
        """False if the draft inflects names that end as the new one does, and seldom or never in this way."""
        ending, old, new = asked

        def share(names: Collection[str]) -> float:
            return sum(_joint(ending) in self._joints[name] for name in names) / len(names)

        for trait in _traits(new) - _traits(old):
            alike = [name for name in self._joints if trait in _traits(name)]
            if len(alike) >= _NAMES_FOR_ENDINGS and share(alike) <= _SELDOM * share(self._joints):
                return False
        return True


def ends_otherwise(old: str, new: str) -> bool:
    """If not, every ending that suits the old name suits the new one."""
    return not _traits(new) <= _traits(old)


def respell(word: str, old: Stem, new: str, endings: Endings) -> str | None:
    """The word with the change from `old` to `new` made in it; None if its ending would not survive that."""
    parts, letters = old.parts[word], _letters(new)
    if parts is None:
        return None
    prefix, stem, suffix = parts
    head = Prefix.similarity(old.letters, letters)
    tail = Postfix.similarity(old.letters[head:], letters[head:])
    end = len(old.letters) - tail
    if len(stem) < end or (len(stem) < len(old.letters) and not tail):
        return None
    if suffix and not endings.suits["".join(suffix), old.name, new]:
        return None
    change = "".join(letters[head : len(letters) - tail])
    if not tail and change and (marks := _marks(stem[-1])) != _marks(old.letters[-1]):
        # In Arabic the vowel on the last letter is the case.
        change = change.removesuffix(_marks(letters[-1])) + marks
    if "".join(stem).isupper() and len(stem) > 1 and not old.name.isupper():
        change = (change.replace("i", "İ") if "İ" in word else change).upper()
    respelled = "".join((*stem[:head], change, *stem[end:]))
    if not head and stem[0].isupper() != old.letters[0].isupper():
        # The word has its capital from its place, or has given it to a prefix.
        first = respelled[:1].upper() if stem[0].isupper() else respelled[:1].lower()[:1]
        respelled = first + respelled[1:]
    return "".join((*prefix, respelled, *suffix))


@lru_cache(maxsize=1 << 12)
def _letters(word: str) -> tuple[str, ...]:
    """Each letter as it is written, with its accents and optional marks."""
    letters: list[str] = []
    for letter in word:
        if letters and len(fold(letters[-1] + letter)) == len(fold(letters[-1])):
            letters[-1] += letter
        else:
            letters.append(letter)
    return tuple(letters)


def _marks(letter: str) -> str:
    return "".join(mark for mark in letter if not fold(mark))


def _sounds(word: str) -> list[str]:
    """Its letters, with Hangul syllables taken apart. Turkish ı stays apart from i."""
    return [unicodedata.normalize("NFC", sound) for letter in _letters(word) for sound in _apart(letter)]


def _apart(letter: str) -> str | list[str]:
    return unicodedata.normalize("NFD", letter) if is_hangul(letter) else [letter.lower()]


@cache
def is_vowel(sound: str) -> bool:
    # Hangul's silent initial only carries the vowel that follows it.
    return sound != "\u110b" and romanise(sound)[-1:] in tuple("aeiou")


def last_vowel(sounds: str) -> str:
    return next(filter(is_vowel, reversed(sounds)), "")


@lru_cache(maxsize=1 << 12)
def _traits(name: str) -> set[str]:
    """Its last letter and its last vowel."""
    sounds = _sounds(name)
    vowels = [f"{sound}…" for sound in sounds if is_vowel(sound)]
    return {fold(sounds[-1]), *vowels[-1:]}


def _joint(ending: str) -> str:
    """The part of an ending that adapts to the name: up to its first vowel."""
    sounds = _sounds(ending)
    return "".join(sounds[: next((at + 1 for at, sound in enumerate(sounds) if is_vowel(sound)), None)])
