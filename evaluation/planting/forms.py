"""The forms that a Bible gives each name, and the affixes that tell grammar from a slip."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations

from rapidfuzz.distance import Prefix

from evaluation.planting.locating import Occurrence

# A change that this many names undergo is grammar.
_NAMES_FOR_GRAMMAR = 3


class Forms:
    def __init__(self, occurrences: Iterable[Occurrence]):
        self.of: dict[str, Counter[str]] = defaultdict(Counter)
        for occurrence in occurrences:
            self.of[occurrence.name][occurrence.word] += 1
        groups = [[word for word, _ in forms.most_common(20)] for forms in self.of.values()]
        self._endings = _alternations(groups)
        self._beginnings = _alternations([[word[::-1] for word in words] for words in groups])
        self._suffixes = _affixes(self._endings)
        self._prefixes = [prefix[::-1] for prefix in _affixes(self._beginnings)]

    def plain(self, name: str) -> str:
        """The name's most usual form, or the shortest one that it contains and that is no stray."""
        usual, most = self.of[name].most_common(1)[0]
        return min((form for form, n in self.of[name].items() if form in usual and 30 * n >= most), key=len)

    def split(self, word: str, name: str) -> tuple[str, str, str]:
        """A word's prefix, stem and suffix."""
        plain = self.plain(name)
        if plain in word and (plain != word or len(self.of[name]) > 1):
            return word.partition(plain)
        suffix = next((each for each in self._suffixes if word[2:].endswith(each)), "")
        rest = word.removesuffix(suffix)
        prefix = next((each for each in self._prefixes if rest[:-2].startswith(each)), "")
        return prefix, rest.removeprefix(prefix), suffix

    def may_be_inflected(self, word: str, name: str) -> bool:
        """Whether a word differs from a form of the name only as the forms of other names do."""
        return any(
            _tails(word, form) in self._endings or _tails(word[::-1], form[::-1]) in self._beginnings
            for form in self.of[name]
        )


def _tails(one: str, other: str) -> tuple[str, str]:
    shared = Prefix.similarity(one, other)
    return one[shared:], other[shared:]


def _alternations(groups: list[list[str]]) -> set[tuple[str, str]]:
    counts = Counter(tails for words in groups for tails in {_tails(*two) for two in permutations(words, 2)})
    # In a long text a few names differ alike by chance, or by the translators' own slips.
    fewest = max(_NAMES_FOR_GRAMMAR, len(groups) // 300)
    return {tails for tails, count in counts.items() if count >= fewest}


def _affixes(alternations: set[tuple[str, str]]) -> list[str]:
    """The longest first."""
    return sorted((added for bare, added in alternations if not bare), key=lambda each: (-len(each), each))
