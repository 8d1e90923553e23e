"""Words in a script without spaces, made of the strings that a text often repeats."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import regex

from onoma.core.text import UNSPACED_WORD, UNSPACED_WORDS

_RUN, _LETTER = (regex.compile(f"(?V1){each}") for each in (UNSPACED_WORDS, UNSPACED_WORD))
# Japanese changes script between a word and its particles. A word in katakana is whole.
_SCRIPT = regex.compile(r"(?P<whole>[\p{Katakana}ー]+)|\p{Hiragana}+|[^\p{Katakana}\p{Hiragana}ー]+")
# Two neighbours are joined if they meet this often, and in this share of their mean number of uses.
_FEWEST_MEETINGS, _BOUND = 2, 0.1
# Each round can double the length of a word.
_ROUNDS = 2


class Segmenter:
    """Cuts text from the left, into the longest strings that it knows."""

    def __init__(self, strings: Iterable[str] = ()) -> None:
        self.strings = frozenset(strings)
        self._beginnings = {string[:end] for string in self.strings for end in range(1, len(string) + 1)}

    def words(self, text: str) -> list[str]:
        """Those in scripts without spaces only."""
        return [word for letters in _runs(text) for word in self.cut(letters)]

    def cut(self, letters: Sequence[str]) -> list[str]:
        found, start = [], 0
        while start < len(letters):
            word = string = letters[start]
            start = end = start + 1
            while end < len(letters) and (string := string + letters[end]) in self._beginnings:
                end += 1
                if string in self.strings:
                    word, start = string, end
            found.append(word)
        return found


def frequent_strings(text: str) -> frozenset[str]:
    runs, strings = _runs(text), frozenset[str]()
    for _ in range(_ROUNDS):
        cut = list(map(Segmenter(strings).cut, runs))
        uses = Counter(chain.from_iterable(cut))
        strings |= {
            left + right
            for (left, right), times in Counter(chain.from_iterable(map(pairwise, cut))).items()
            if times >= max(_FEWEST_MEETINGS, _BOUND * (uses[left] * uses[right]) ** 0.5)
        }
    return strings


def _runs(text: str) -> list[list[str]]:
    parts = (part for run in _RUN.findall(text) for part in _SCRIPT.finditer(run))
    return [[part[0]] if part["whole"] else _LETTER.findall(part[0]) for part in parts]
