"""Telling grammar from slips: a change seen on many names is grammar, and one seen once is a slip."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import combinations
from unicodedata import normalize

import regex
from rapidfuzz.distance import OSA, LCSseq, Postfix, Prefix

from onoma.core.memo import OwnMemo
from onoma.core.text import beginning_with
from onoma.core.tokens import LOWER, is_mark, key_of, letters_of
from onoma.lexicon.forms.affixes import NONE, Affixes
from onoma.lexicon.lexicon import Form

# On how many names an affix must be seen to count as the language's own.
NAMES_FOR_AFFIX = 3
# With more prefixes than this, a changed first letter is likelier a prefix than a slip.
_FEW_PREFIXES = 2
_FORMS_COMPARED = 12
_LONGEST_PREFIX, _LONGEST_SUFFIX = 6, 24
# A stem this long is still itself in the middle of a compound.
_PART_OF_A_COMPOUND = 5
# The key under which the names themselves are counted.
_NAMES = ""
# In a short draft, two names with the same change make no habit.
_NAMES_IMAGINED = 200
# With so many names seen, an affix that none of them has is no affix.
_NAMES_FOR_GRAMMAR = 200

_LETTER = regex.compile(r"\P{M}\p{M}*")
# The consonant that closes a syllable is the name's own: a particle starts a new syllable.
_HANGUL_FINAL = regex.compile("[\u11a8-\u11ff]")
_HANGUL_LINES = re.compile("(?m)^(?:[가-힣].*\n?)+")
_SCRIPTS = [regex.compile(rf"\p{{{script}}}") for script in ("Latin", "Cyrillic", "Greek")]


class Relation(IntEnum):
    """What a word is to a known form. The lowest one that any known form gives is taken."""

    SAME = 0
    # The affixes are ones that this draft uses on other names.
    INFLECTED = 1
    # One change inside the word, which those affixes could also explain.
    DOUBTFUL = 2
    # One change inside the word.
    SLIP = 3
    # Letters added at either end, or a changed last letter.
    AFFIXED = 4
    # Further off, but still that word.
    GARBLED = 5
    UNRELATED = 6

    @property
    def is_grammar(self) -> bool:
        return self in (Relation.SAME, Relation.INFLECTED, Relation.AFFIXED)


@lru_cache(maxsize=1 << 16)
def bare(key: str) -> str:
    """A key's letters, without the joints that writers put in or leave out. A Hangul syllable is several."""
    return bare_lines(letters_of(key))


@lru_cache(maxsize=1 << 14)
def bare_word(word: str) -> str:
    """The same for a word as it is written."""
    return bare(key_of(word))


def bare_lines(letters: str) -> str:
    """The same for the letters of a word on each line."""
    letters = letters.replace(" ", "").replace("-", "").replace("'", "")
    return letters if letters.isascii() else _HANGUL_LINES.sub(lambda run: normalize("NFD", run[0]), letters)


def count_changes(forms: Mapping[str, Form]) -> dict[str, int]:
    """How many names show each affix and each inner change."""
    by_concept: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for key, form in forms.items():
        concept, use = next(iter(form.uses.items()))
        by_concept[concept][bare(key)] = use.times
    changes = Counter({_NAMES: len(by_concept)})
    for counts in by_concept.values():
        words = sorted(counts, key=lambda word: (-counts[word], word))
        pairs = [*combinations(words[:_FORMS_COMPARED], 2), *((words[0], w) for w in words[_FORMS_COMPARED:])]
        changes.update({change for known, word in pairs for change in _changes(known, word)})
    return {change: names for change, names in sorted(changes.items()) if names > 1}


def _changes(known: str, word: str) -> Iterator[str]:
    start, end = Prefix.similarity(known, word), Postfix.similarity(known, word)
    shorter = min(len(known), len(word))
    stem = max(2, shorter / 2)
    if start == shorter or (start >= stem and not end and not _is_swap(known[start:], word[start:])):
        if not _HANGUL_FINAL.match(known, start) and not _HANGUL_FINAL.match(word, start):
            yield from ("-" + known[start:], "-" + word[start:])
    elif end == shorter or (end >= stem and not start):
        yield from (known[:-end] + "-", word[:-end] + "-")
    elif distance(known, word) == 1:
        yield _inner_change(known, word)


def _has_another_ending(known: str, word: str) -> bool:
    """Where letters carry vowel signs, an ending changes the last of them with its sign."""
    *stem, last = syllables(known)
    return len(stem) > 1 and is_mark(last[-1]) and syllables(word)[: len(stem)] == stem


def _is_swap(one: str, other: str) -> bool:
    return sorted(one) == sorted(other)


def _inner_change(known: str, word: str) -> str:
    start = Prefix.similarity(known, word)
    end = Postfix.similarity(known[start:], word[start:])
    short, long = sorted((known[start : len(known) - end], word[start : len(word) - end]))
    if not short and known[:start].endswith(long):
        return "/doubled"
    return f"{short}/{long}"


@lru_cache(maxsize=1 << 14)
def syllables(word: str) -> list[str]:
    return _LETTER.findall(word)


def distance(known: str, word: str) -> int:
    """Changes of a letter, or of a letter with its vowel signs, and swaps of two."""
    changes = OSA.distance(known, word)
    if not 1 < changes < 5 or (known.isalpha() and word.isalpha()):
        return changes
    return min(changes, OSA.distance(syllables(known), syllables(word)))


@lru_cache(maxsize=1 << 12)
def _mixes_scripts(word: str) -> bool:
    return not word.isascii() and sum(script.search(word) is not None for script in _SCRIPTS) > 1


@lru_cache(maxsize=1)
def _decomposed(ordinary: frozenset[str]) -> list[str]:
    """The common words without a capital, in order."""
    return sorted(normalize("NFD", letters_of(key)) for key in ordinary if key[0] == LOWER)


class Grammar(Affixes):
    """What this draft does to its names."""

    def __init__(self, changes: Mapping[str, int]) -> None:
        self._changes, self._kin = changes, OwnMemo(self._count_kin)
        self._names = changes.get(_NAMES, 0) + _NAMES_IMAGINED
        self.is_learned = changes.get(_NAMES, 0) >= _NAMES_FOR_GRAMMAR
        affixes = [change for change, names in changes.items() if names >= NAMES_FOR_AFFIX]
        super().__init__(
            NONE.union(affix[:-1] for affix in affixes if affix.endswith("-")),
            NONE.union(affix[1:] for affix in affixes if affix.startswith("-")),
        )

    def habit(self, known: str, word: str) -> float:
        """In how many other names of a thousand the draft makes the change between these words."""
        return 1000 * max(self._changes.get(_inner_change(known, word), 0) - 1, 0) / self._names

    def names_ending_in(self, suffix: str) -> int:
        """Those that also have a form without it."""
        return self._changes.get("-" + suffix, 0)

    def common_kin(self, word: str, ordinary: frozenset[str]) -> int:
        """How many common words are this one's stem with another affix, as "eyes" would be to "eye's"."""
        return self._kin[word, ordinary]

    def _count_kin(self, asked: tuple[str, frozenset[str]]) -> int:
        word, ordinary = asked
        in_order, kin = _decomposed(ordinary), set[str]()
        for start, end in {(0, len(word)), *self.stems(word)}:
            others = (normalize("NFD", prefix + word[start:]) for prefix in self.prefixes)
            kin.update(each for each in others if LOWER + normalize("NFC", each) in ordinary)
            # A draft may have a thousand suffixes, and few words that begin so.
            stem = normalize("NFD", word[:end])
            alike = beginning_with(in_order, stem)
            kin.update(each for each in alike if each[len(stem) :] in self._decomposed_suffixes)
        return len(kin)

    @cached_property
    def _decomposed_suffixes(self) -> set[str]:
        return {normalize("NFD", suffix) for suffix in self.suffixes}

    def relate(self, known: str, word: str, thorough: bool = True) -> Relation:
        """Compare the bare letters of a word with those of a right form. Only `thorough` finds GARBLED."""
        if known == word:
            return Relation.SAME
        if LCSseq.similarity(known, word) < min(len(known) / 2, 3):
            return Relation.UNRELATED
        changes = distance(known, word)
        if changes <= max(1, len(known) / 2) and _mixes_scripts(word) and not _mixes_scripts(known):
            return Relation.SLIP
        start, end = Prefix.similarity(known, word), Postfix.similarity(known, word)
        stem = max(2, min(len(known), len(word)) / 2)
        swapped = changes == 1 and _is_swap(known, word)
        inner = changes == 1 and 0 < start < len(known) and 0 < end < len(known)
        if changes == 1 and not swapped and not known.isalpha() and _has_another_ending(known, word):
            return Relation.AFFIXED
        if not swapped and (
            (start >= stem and known[start:] in self.suffixes and word[start:] in self.suffixes)
            or (end >= stem and known[:-end] in self.prefixes and word[:-end] in self.prefixes)
        ):
            return Relation.DOUBTFUL if inner else Relation.INFLECTED
        if not inner and not swapped and self._is_affixed(known, word):
            return Relation.AFFIXED
        if changes == 1 and not start and not swapped and len(self.prefixes) > _FEW_PREFIXES:
            return Relation.AFFIXED
        if changes == 1:
            return Relation.SLIP if len(known) > 2 else Relation.UNRELATED
        garbled = thorough and ((changes == 2 and len(known) > 5) or self.is_slip_under_affixes(known, word))
        return Relation.GARBLED if garbled else Relation.UNRELATED

    def _is_affixed(self, known: str, word: str) -> bool:
        for stem in (known, known[:-1]) if len(known) > 3 else (known,):
            before, found, after = word.partition(stem)
            may_be_a_prefix = not before or not self.is_learned or len(self.prefixes) > _FEW_PREFIXES + 1
            fits = (may_be_a_prefix and len(before) <= _LONGEST_PREFIX) or len(stem) >= _PART_OF_A_COMPOUND
            if found and fits and len(after) <= _LONGEST_SUFFIX:
                return len(stem) > 2 or len(word) < 6 or (before in self.prefixes and after in self.suffixes)
        return False

    def is_slip_under_affixes(self, known: str, word: str) -> bool:
        sizes = [size for size in range(5, len(known) + 1) if known[size:] in self.suffixes]
        if not sizes or LCSseq.similarity(known, word) < sizes[0] - 2:
            return False
        starts = [start for start in range(min(_LONGEST_PREFIX, len(word))) if word[:start] in self.prefixes]
        return any(
            word[end - 1] == known[size - 1]
            and (word[end:] in self.suffixes or self.suffixes == NONE)
            and distance(known[:size], word[start:end]) == 1
            for size in sizes
            for start in starts
            for end in range(start + size - 2, min(start + size + 2, len(word)) + 1)
        )
