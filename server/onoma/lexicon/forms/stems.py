"""The stems of known forms, by which a name is told under affixes that it has not had before."""

from collections.abc import Iterable, Iterator
from copy import copy

from onoma.lexicon.forms.variation import Grammar, bare

# A shorter stem begins too many other words: Dan, Dance.
_SHORTEST = 4


class Stems:
    def __init__(self, grammar: Grammar, forms: Iterable[tuple[str, str]]) -> None:
        """Each form is a key and its concept."""
        self._concepts: dict[str, list[str]] = {}
        for key, concept in forms:
            letters = bare(key)
            # A rare name may have been seen only with an affix.
            unaffixed = (letters[start:end] for start, end in grammar.stems(letters))
            # Hangul takes more letters to say as much.
            shortest = _SHORTEST + 2 * (len(letters) > len(key))
            for stem in {letters, letters[:-1], *(each for each in unaffixed if len(each) > shortest)}:
                if len(stem) >= shortest:
                    self._concepts.setdefault(stem, []).append(concept)
        self._beginnings = {stem[:_SHORTEST] for stem in self._concepts}

    def __iter__(self) -> Iterator[str]:
        return iter(self._concepts)

    def may_begin(self, letters: str) -> bool:
        return letters[:_SHORTEST] in self._beginnings

    def longest(self, letters: str) -> list[str]:
        """The concepts that have the longest stem with which these letters begin."""
        longest_first = (self._concepts.get(letters[:end]) for end in range(len(letters), 0, -1))
        return next(filter(None, longest_first), [])

    def __or__(self, other: "Stems") -> "Stems":
        both = copy(self)
        shared = {stem: self._concepts.get(stem, []) + its for stem, its in other._concepts.items()}
        both._concepts, both._beginnings = self._concepts | shared, self._beginnings | other._beginnings
        return both
