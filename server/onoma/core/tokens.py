"""The stretches of a text that can be names, and the keys under which the lexicon files them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from onoma.core.memo import Memo
from onoma.core.text import APOSTROPHES, HYPHENS, SPACED_WORD, fold

# A key is a word's case followed by its folded letters, because "LORD", "Lord" and "lord" are
# three words to a translator. Scripts without case count as lower case.
LOWER, CAPITAL, UPPER = "a", "A", "U"
# No name is longer. It keeps a line of garbage from costing quadratic time.
LONGEST_NAME = 60

_COMPOUND = regex.compile(rf"(?V1){SPACED_WORD}(?:[{HYPHENS}]{SPACED_WORD})*")
_BETWEEN_HYPHENS = regex.compile(rf"[^{HYPHENS}]+")
_BETWEEN_APOSTROPHES = regex.compile(rf"[^{APOSTROPHES}]+")
# A quick test that spares a text without spaces the slow one.
_PERHAPS_SPACED = re.compile(r"[^\W\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff]")
# Most chunks are one plain word and a full stop or the like, which needs no pattern to tell.
CLOSING_MARKS = '.,;:!?)]"”»،؛।'
NO_PLAIN_LETTERS = Memo[int, str](lambda point: "" if _COMPOUND.fullmatch("a" + chr(point)) else "!")


class Token(NamedTuple):
    """A word with all that hyphens and apostrophes join to it, or a part of such a word."""

    start: int
    end: int
    key: str
    # Whether it can be a name by itself. Half of a hyphenated word is not, unless the source
    # leads one to expect it.
    free: bool = True


def keyed(word: str, letters: str) -> str:
    """The key of a word whose folded letters are known."""
    # Unicode files the usual Cherokee letters as capitals.
    if word == word.lower() or "\u13a0" <= word[-1] <= "\u13f5":
        return LOWER + letters
    return (UPPER if word.isupper() and len(letters) > 1 else CAPITAL) + letters


KEYS = Memo[str, str](lambda word: keyed(word, fold(word)))
key_of = KEYS.__getitem__


def is_small(key: str) -> bool:
    """Whether a word lacks a capital in a script that has them."""
    return key[0] == LOWER and key[1:2].title() != key[1:2]


def follows_a_word(text: str, start: int) -> bool:
    """Whether a word stands inside a clause, where it does not owe its capital to its place."""
    return text[:start].rstrip()[-1:].isalpha()


def letters_of(key: str) -> str:
    return key[1:]


def is_plain(word: str, others: str) -> bool:
    """Whether it is one token and has no parts. `others` is what NO_PLAIN_LETTERS leaves of it."""
    return not others and len(word) <= LONGEST_NAME and word[:1].isalpha()


def _tokens_in(chunk: str) -> tuple[Token, ...]:
    """The tokens of a text without white space: each whole word, followed by its parts."""
    if not _PERHAPS_SPACED.search(chunk):
        return ()
    word = chunk.rstrip(CLOSING_MARKS)
    if is_plain(word, word.translate(NO_PLAIN_LETTERS)):
        return (tuple.__new__(Token, (0, len(word), KEYS[word], True)),)
    tokens = []
    for match in _COMPOUND.finditer(chunk):
        word = match[0]
        if len(word) <= LONGEST_NAME:
            tokens.append(Token(*match.span(), key := key_of(word)))
            if "-" in key or "'" in key:
                tokens.extend(_parts(chunk, *match.span()))
    return tuple(tokens)


TOKENS_IN = Memo(_tokens_in)


def _parts(chunk: str, start: int, end: int) -> Iterator[Token]:
    halves = list(_BETWEEN_HYPHENS.finditer(chunk, start, end))
    for half in halves:
        if len(halves) > 1:
            yield Token(*half.span(), key_of(half[0]), free=False)
        pieces = list(_BETWEEN_APOSTROPHES.finditer(chunk, *half.span()))
        if len(pieces) > 1:
            # The name in "d'Abraham" or "Sa'ul'un" has the piece with a capital, else the longest.
            core = max(pieces, key=lambda piece: (piece[0][0].isupper(), len(piece[0])))
            for first, last in _cuts(half, pieces):
                free = len(halves) == 1 and first <= core.start() < last
                yield Token(first, last, key_of(chunk[first:last]), free)


def _cuts(word: regex.Match[str], pieces: list[regex.Match[str]]) -> list[tuple[int, int]]:
    """What is left of a word without an elided word before it, an ending, or both."""
    folded = fold(word[0])
    starts = [word.start()] if folded.startswith("o'") else [word.start(), pieces[1].start()]
    ends = [word.end()] if folded.endswith("n't") else [word.end(), pieces[-2].end()]
    return [(start, end) for start in starts for end in ends if 1 < end - start < len(word[0])]


def tokens_of(text: str) -> Sequence[Token]:
    """The tokens of a text, in order, leaving out scripts without spaces."""
    if text.isprintable() and " " not in text:
        return TOKENS_IN[text]
    return _tokens_of_words(text)


# Linking and several rules ask about the same segments of a file.
@lru_cache(maxsize=256)
def _tokens_of_words(text: str) -> Sequence[Token]:
    tokens, at = [], 0
    for chunk in text.split():
        at = text.index(chunk, at)
        for start, end, key, free in TOKENS_IN[chunk]:
            # The constructor would take twice as long.
            tokens.append(tuple.__new__(Token, (at + start, at + end, key, free)))
        at += len(chunk)
    return tokens


def is_mark(letter: str) -> bool:
    return unicodedata.category(letter)[0] == "M"
