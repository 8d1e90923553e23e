"""What a language attaches to a name, whether that was learned from a draft or is listed for it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

NONE = frozenset({""})
# Takes a folded word of the text, and gives the folded words that it may be an inflection of.
# In Latin letters these begin as the word does, and only their last three letters may differ from its own.
Bases = Callable[[str], Iterable[str]]


@dataclass(frozen=True)
class Affixes:
    prefixes: frozenset[str] = NONE
    suffixes: frozenset[str] = NONE
    # The endings of a word's dictionary form, which the suffixes may replace; the likeliest first.
    replaced: tuple[str, ...] = ("",)
    shortest_stem: int = 3
    # Vowels that the last syllable may lose before a suffix (Павел, Павла).
    fleeting: str = ""
    # How a stem may end before a suffix, and how it then ends in the dictionary (Praze, Praha).
    changed: tuple[tuple[str, str], ...] = ()

    def is_prefix(self, letters: str) -> bool:
        return letters in self.prefixes

    def is_suffix(self, letters: str) -> bool:
        return letters in self.suffixes

    def stems(self, word: str) -> Iterator[tuple[int, int]]:
        """Where the stem starts and ends, for each way to take affixes off a folded word."""
        prefix_sizes, suffix_sizes = self._sizes
        for start in prefix_sizes:
            if word[:start] in self.prefixes:
                for size in suffix_sizes:
                    end = len(word) - size
                    if end - start >= self.shortest_stem and word[end:] in self.suffixes:
                        yield start, end

    def bases(self, word: str) -> Iterator[str]:
        """The dictionary forms that a folded word may have."""
        for start, end in self.stems(word):
            stem = word[start:end]
            yield stem
            if word.endswith("لل", 0, start):
                # The article loses its first letter after the preposition ل.
                yield "ال" + stem
            if end < len(word):
                yield from (stem[:-1] + vowel + stem[-1] for vowel in self.fleeting)
                plain = [stem.removesuffix(old) + new for old, new in self.changed if stem.endswith(old)]
                yield from (each + ending for each in (stem, *plain) for ending in self.replaced)

    @cached_property
    def _sizes(self) -> tuple[list[int], list[int]]:
        """Of the prefixes, rising, and of the suffixes, falling."""
        return sorted(set(map(len, self.prefixes))), sorted(set(map(len, self.suffixes)), reverse=True)
