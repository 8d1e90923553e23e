"""Telling function words from content words, in a language that may have no tagger."""

import hashlib
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from itertools import chain
from math import ceil
from typing import Literal

from onoma.core.languages import primary_language
from onoma.core.memo import Memo, OwnMemo
from onoma.core.text import UNSPACED_LETTER, fold, is_unspaced, words
from onoma.measures.segmenting import Segmenter, frequent_strings
from onoma.messages.measures import METHODS

Method = Literal["project", "listed", "frequency", "strings"]

# A function word comes at least once in this many words, and this often in all.
_FREQUENT = 2000
_FEWEST_USES = 2
# It is no longer than the text's mean. Up to this share of the mean, it may be rare.
_SHORT = 0.8
# Without spaces, it is a single letter that comes once in this many words.
_FREQUENT_LETTER = 250
_LISTS = ("de", "en", "es", "fr", "id", "ja", "pt", "ru", "zh")
# A text of no stated language is in a list's language if that holds this share of at least so many words.
_COVERED, _COVERED_UNSPACED, _FEWEST_WORDS = 0.38, 0.2, 100
# More characters than this teach little more about the words, and take long.
_SAMPLE = 40_000


@dataclass(frozen=True)
class FunctionWords:
    """A set of folded words, how it was arrived at, and the strings that are words without spaces."""

    words: frozenset[str]
    method: Method
    language: str = ""
    strings: frozenset[str] = frozenset()

    def __reduce__(self) -> tuple[object, ...]:
        return FunctionWords, (self.words, self.method, self.language, self.strings)

    def __contains__(self, word: str) -> bool:
        # A contraction such as "qu'il" is a function word if all its parts are. So is a number, to a tagger.
        parts = word.split("'")
        return word in self.words or word.isdecimal() or (len(parts) > 1 and self.words.issuperset(parts))

    def count_others(self, folded: Iterable[str]) -> int:
        return sum(map(self._is_other.__getitem__, folded))

    def whole_words(self, text: str) -> list[str]:
        """The folded words of a text that has letters of a script without spaces, in no order."""
        spaced = [word for word in folded_words(text) if not is_unspaced(word)]
        return spaced + self._segmenter.words(fold(text))

    @property
    def description(self) -> str:
        """A sentence for whoever reads a lexical density."""
        return METHODS[self.method].format(language=self.language)

    @cached_property
    def signature(self) -> str:
        known = [*sorted(self.words), *sorted(self._segmenter.strings)]
        digest = hashlib.sha256("\n".join(known).encode()).hexdigest()[:8]
        return "-".join(filter(None, (self.method, self.language, digest)))

    @cached_property
    def _segmenter(self) -> Segmenter:
        return Segmenter([*self.strings, *filter(is_unspaced, self.words)])

    @cached_property
    def _is_other(self) -> OwnMemo[str, bool]:
        return OwnMemo(self._lacks)

    def _lacks(self, word: str) -> bool:
        return word not in self


def choose_function_words(
    own_list: Iterable[str] | None, language: str | None, texts: Callable[[], Iterable[str]]
) -> FunctionWords:
    """The project's list, else Onoma's for the language, else an estimate from the texts."""
    code = primary_language(language or "")
    own = frozenset(word for entry in own_list or () for word in _listed_words(entry))
    listed = own or _bundled(code)
    if listed and not any(map(is_unspaced, listed)):
        return FunctionWords(own, "project") if own else FunctionWords(listed, "listed", code)
    drafted = list(texts())
    sample = fold(_sample(drafted))
    unspaced = 2 * len(UNSPACED_LETTER.findall(sample)) > len(words(sample))
    strings = frequent_strings(sample) if unspaced else frozenset()
    if own:
        return FunctionWords(own, "project", strings=strings)
    found = Segmenter(strings).words(sample) if unspaced else folded_words(sample)
    if not code:
        code = _recognised(found, _COVERED_UNSPACED if unspaced else _COVERED)
    if listed := _bundled(code):
        return FunctionWords(
            listed, "listed", code, frozenset(each for each in strings if _is_whole(each, listed))
        )
    if unspaced:
        return FunctionWords(frozenset(_estimate_unspaced(found)), "strings", strings=strings)
    return FunctionWords(frozenset(_estimate(drafted)), "frequency")


def _listed_words(line: str) -> list[str]:
    return [
        word for chunk in line.split() for word in ([fold(chunk)] if is_unspaced(chunk) else _WORDS_IN[chunk])
    ]


def _bundled(language: str) -> frozenset[str]:
    if language not in _LISTS:
        return frozenset()
    lines = files("onoma.measures").joinpath("lists", f"{language}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in _listed_words(line))


def _recognised(found: Sequence[str], share: float) -> str:
    """The language whose list holds this share of the words, if any."""
    hits, language = max((sum(map(_bundled(each).__contains__, found)), each) for each in _LISTS)
    return language if len(found) >= _FEWEST_WORDS and hits >= share * len(found) else ""


def _is_whole(string: str, listed: frozenset[str]) -> bool:
    """A frequent string may be a word together with the particle before or after it."""
    cuts = range(1, len(string))
    return not any(string[:cut] in listed or string[cut:] in listed for cut in cuts)


def _sample(texts: Sequence[str]) -> str:
    return "\n".join(texts[:: ceil(sum(map(len, texts)) / _SAMPLE) or 1])[: 2 * _SAMPLE]


def _estimate_unspaced(found: Sequence[str]) -> set[str]:
    often = max(_FEWEST_USES, len(found) / _FREQUENT_LETTER)
    return {word for word, times in Counter(found).items() if times >= often and len(words(word)) == 1}


def folded_words(text: str) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(_WORDS_IN.__getitem__, text.split())))


_FOLDED = Memo[str, str](lambda word: sys.intern(fold(word)))
_WORDS_IN = Memo[str, list[str]](lambda chunk: [_FOLDED[word] for word in words(chunk)])


def _estimate(texts: Iterable[str]) -> set[str]:
    """Length stands in where a text is too short for frequency.

    Names are content words.
    """
    uses: Counter[str] = Counter()
    uncapitalised = set()
    for chunk, times in Counter(chain.from_iterable(map(str.split, texts))).items():
        for word in words(chunk):
            uses[folded := _FOLDED[word]] += times
            if not word[0].istitle():
                uncapitalised.add(folded)
    if not uses:
        return set()
    mean_length = sum(len(word) * times for word, times in uses.items()) / uses.total()
    often = max(_FEWEST_USES, uses.total() / _FREQUENT)
    return {
        word for word in uncapitalised if len(word) <= mean_length * (1 if uses[word] >= often else _SHORT)
    }
