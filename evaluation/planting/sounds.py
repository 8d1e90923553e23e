"""A rough likeness of sound between words of any two scripts."""

import re
from functools import cache

from anyascii import anyascii
from rapidfuzz.distance import LCSseq

# Sounds that languages trade for one another when they borrow a name.
_DIGRAPHS = {
    "ph": "p",
    "th": "t",
    "sh": "s",
    "zh": "s",
    "ts": "s",
    "tz": "s",
    "ch": "k",
    "kh": "k",
    "qu": "k",
}
_DIGRAPH = re.compile("|".join(_DIGRAPHS))
_CLASSES = str.maketrans("bfvwdgqcxzrjyeu", "pppptkkksslii" + "io")
_NO_SOUND = re.compile(r"[^a-gi-z]")
_DOUBLED = re.compile(r"(.)\1+")
_NO_VOWELS = str.maketrans("", "", "aio")
# What a letter costs that the word has beyond the name, as against one that it lacks: it may be an affix.
_SURPLUS = 0.4


@cache
def sound(word: str) -> str:
    plain = _DIGRAPH.sub(lambda match: _DIGRAPHS[match[0]], anyascii(word).lower())
    return _DOUBLED.sub(r"\1", _NO_SOUND.sub("", plain).translate(_CLASSES))


@cache
def _consonants(word: str) -> str:
    return _DOUBLED.sub(r"\1", sound(word).translate(_NO_VOWELS))


def likeness(word: str, spelling: str) -> float:
    """From 0 to 1. Consonants count for more, since many scripts leave vowels out or add them."""
    whole = _overlap(sound(word), sound(spelling))
    consonants = _consonants(spelling)
    if len(consonants) < 2:
        return whole
    return 0.4 * whole + 0.6 * _overlap(_consonants(word), consonants)


def _overlap(word: str, name: str) -> float:
    shared = LCSseq.similarity(word, name)
    return shared / (len(name) + _SURPLUS * (len(word) - shared)) if shared else 0.0
