"""Telling grammar from slips: a change seen on many names is grammar, and one seen once is a slip."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import combinations

import regex
from rapidfuzz.distance import OSA, Postfix, Prefix

from onoma.linking.lexicon import Form
from onoma.linking.tokens import letters_of

# On how many names an affix must be seen to count as the language's own.
_NAMES_FOR_AFFIX = 3
_FORMS_COMPARED = 12
_LONGEST_PREFIX, _LONGEST_SUFFIX = 6, 24
_NAMES = ""

_JOINTS = str.maketrans("", "", " -'")
_LETTER = regex.compile(r"\P{M}\p{M}*")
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


def bare(key: str) -> str:
    """A key's letters, without the joints that writers put in or leave out."""
    return letters_of(key).translate(_JOINTS)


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
        yield from ("-" + known[start:], "-" + word[start:])
    elif end == shorter or (end >= stem and not start):
        yield from (known[:-end] + "-", word[:-end] + "-")
    elif _distance(known, word) == 1:
        yield _inner_change(known, word)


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
def _syllables(word: str) -> list[str]:
    return _LETTER.findall(word)


def _distance(known: str, word: str) -> int:
    """Changes of a letter, or of a letter with its vowel signs, and swaps of two."""
    distance = OSA.distance(known, word)
    if distance < 2 or (known.isalpha() and word.isalpha()):
        return distance
    return min(distance, OSA.distance(_syllables(known), _syllables(word)))


def _mixes_scripts(word: str) -> bool:
    return not word.isascii() and sum(script.search(word) is not None for script in _SCRIPTS) > 1


class Grammar:
    """What this draft does to its names."""

    def __init__(self, changes: Mapping[str, int]) -> None:
        self._changes = changes
        self._names = changes.get(_NAMES, 0) + 200

    def habit(self, known: str, word: str) -> float:
        """In how many other names of a thousand the draft makes the change between these words."""
        return 1000 * max(self._changes.get(_inner_change(known, word), 0) - 1, 0) / self._names

    def is_suffix(self, letters: str) -> bool:
        return not letters or self._changes.get("-" + letters, 0) >= _NAMES_FOR_AFFIX

    def is_prefix(self, letters: str) -> bool:
        return not letters or self._changes.get(letters + "-", 0) >= _NAMES_FOR_AFFIX

    def relate(self, known: str, word: str) -> Relation:
        """Compare the bare letters of a word with those of a form that is right."""
        if known == word:
            return Relation.SAME
        distance = _distance(known, word)
        if distance > max(len(known), len(word)) - min(len(known), 4) / 2:
            return Relation.UNRELATED
        if _mixes_scripts(word) and not _mixes_scripts(known):
            return Relation.SLIP if distance <= max(1, len(known) / 2) else Relation.UNRELATED
        start, end = Prefix.similarity(known, word), Postfix.similarity(known, word)
        stem = max(2, min(len(known), len(word)) / 2)
        swapped = _is_swap(known, word)
        inner = distance == 1 and 0 < start < len(known) and 0 < end < len(known) and len(known) > 2
        if not swapped and (
            (start >= stem and self.is_suffix(known[start:]) and self.is_suffix(word[start:]))
            or (end >= stem and self.is_prefix(known[:-end]) and self.is_prefix(word[:-end]))
        ):
            return Relation.DOUBTFUL if inner else Relation.INFLECTED
        if not inner and not swapped and self._is_affixed(known, word):
            return Relation.AFFIXED
        if distance == 1:
            return Relation.SLIP if len(known) > 2 else Relation.UNRELATED
        return Relation.GARBLED if self._is_garbled(known, word, distance) else Relation.UNRELATED

    def _is_affixed(self, known: str, word: str) -> bool:
        stems = [known]
        if len(known) > 3:
            stems.append(known[:-1])
        for stem in stems:
            before, found, after = word.partition(stem)
            if found and len(before) <= _LONGEST_PREFIX and len(after) <= _LONGEST_SUFFIX:
                return len(stem) > 2 or (self.is_prefix(before) and self.is_suffix(after)) or len(word) < 6
        return False

    def _is_garbled(self, known: str, word: str, distance: int) -> bool:
        """Whether the word is two changes off, or one change off under other affixes."""
        if distance == 2 and len(known) > 5:
            return True
        starts = [n for n in range(min(_LONGEST_PREFIX, len(word))) if self.is_prefix(word[:n])]
        ends = [n for n in range(4, len(word) + 1) if self.is_suffix(word[n:]) or not self._changes]
        stems = [known[:n] for n in range(5, len(known) + 1) if self.is_suffix(known[n:])]
        return any(
            _distance(stem, word[start:end]) == 1
            for stem in stems
            for start in starts
            for end in ends
            if abs(end - start - len(stem)) < 3
        )
