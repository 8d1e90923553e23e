"""Rough sounds of a word in any script, by which a rendering can be held against the name."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel, LCSseq

from onoma.core.model import Concept
from onoma.core.text import LEADING_VOWELS, ROMAN

# Letters that languages put in one another's place when they borrow a name.
SOUND_GROUPS = ("aeiouyj", "bpfvw", "ckqgh", "dt", "szx", "lr", "mn")
# The likeness from which a word passes for the name.
ALIKE = 0.8
_TO_GROUP = str.maketrans({letter: group[0] for group in SOUND_GROUPS for letter in group})
_LEADING_VOWEL = re.compile(f"[{LEADING_VOWELS}].")
_VOWEL_SIGNS = "\u0e30-\u0e39\u0eb0-\u0ebb\u0f71-\u0f7d\u102b-\u1032\u17b6-\u17c5"
_CARRIER = re.compile(f"[อອཨအអ](?:(?<=[{LEADING_VOWELS}].)|(?=[{_VOWEL_SIGNS}]))")
_REPEATS = re.compile(r"(.)(?=\1)")
_DIGRAPHS = re.compile(r"h(?<=[bcdgkpstz]h)|s(?<=ts)")


@lru_cache(maxsize=1 << 16)
def romanise(word: str) -> str:
    """Small letters from a to z, without doubling, which few languages keep in a borrowed name."""
    return undoubled(as_spoken(word).translate(ROMAN))


def as_spoken(text: str) -> str:
    """With Thai and Lao vowels in the order of speech, and a dash for a letter that only carries a vowel."""
    if text.isascii():
        return text
    return _LEADING_VOWEL.sub(lambda match: match[0][::-1], _CARRIER.sub("-", text))


def undoubled(roman: str) -> str:
    return _REPEATS.sub("", roman)


def sound_groups(roman: str) -> str:
    """One group for each letter, so that positions stay as they were."""
    return roman.translate(_TO_GROUP)


def outline(roman: str) -> str:
    """What is left of a name after most borrowings: its groups of sounds, in order."""
    return sound_groups(_DIGRAPHS.sub("", roman))


@lru_cache(maxsize=1 << 14)
def likeness(concept: Concept, word: str) -> float:
    """How much a word sounds like a concept's name, from 0 to 1. Affixes count for little."""
    written = outline(romanise(word))
    return max(
        (
            LCSseq.similarity(name, written) / (len(name) + 0.3 * max(len(written) - len(name), 0))
            for name in map(outline, spellings_of(concept))
        ),
        default=0.0,
    )


def lead_of(one: str, other: str, source: str) -> float:
    """How much more like the source the first romanised word is than the second."""
    return Indel.normalized_similarity(one, source) - Indel.normalized_similarity(other, source)


def loses_a_sound(concept: Concept, word: str, rest: str) -> bool:
    """Whether what a word has before its `rest` answers to a consonant of the name."""
    names = [outline(name) for name in spellings_of(concept)]
    whole, part, next_ = (outline(romanise(each)) for each in (word, rest, rest[0]))
    if any(name[0] == whole[:1] != next_[:1] for name in names):
        return True
    consonants = (name.replace("a", "") for name in names)
    return any(LCSseq.similarity(name, part) < LCSseq.similarity(name, whole) for name in consonants)


@lru_cache(maxsize=1 << 13)
def spellings_of(concept: Concept) -> tuple[str, ...]:
    """Every romanised spelling of a concept that a translation might follow."""
    return tuple(dict.fromkeys(filter(None, map(romanise, written_forms(concept)))))


def written_forms(concept: Concept) -> tuple[str, ...]:
    return concept.name, concept.transliteration or concept.lemma, *concept.spellings
