"""Telling function words from content words, in a language that may have no tagger."""

import hashlib
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Literal

from onoma.core.languages import primary_language, published_function_words
from onoma.core.text import fold, words

Method = Literal["project", "published", "frequency"]

# A function word comes at least once in this many words, and this often in all.
_FREQUENT = 2000
_FEWEST_USES = 2
# It is no longer than the text's mean. Up to this share of the mean, it may be rare.
_SHORT = 0.8


class FunctionWords:
    """A set of folded words, and how it was arrived at."""

    def __init__(self, listed: Iterable[str], method: Method, language: str = "") -> None:
        self.words = frozenset(listed)
        self.method = method
        self.language = language

    def __contains__(self, word: str) -> bool:
        # A contraction such as "qu'il" is a function word if all its parts are.
        return word in self.words or ("'" in word and self.words.issuperset(word.split("'")))

    @property
    def description(self) -> str:
        """A sentence for whoever reads a lexical density."""
        match self.method:
            case "project":
                return "Content words are those not on the project's list of function words."
            case "published":
                return (
                    f"Content words are those not on the published stopwords-iso list for “{self.language}”."
                )
            case "frequency":
                return "Content words are estimated by frequency: common and short words are function words."

    @cached_property
    def signature(self) -> str:
        digest = hashlib.sha256("\n".join(sorted(self.words)).encode()).hexdigest()[:8]
        return "-".join(filter(None, (self.method, self.language, digest)))


def choose_function_words(
    own_list: Iterable[str] | None, language: str | None, texts: Callable[[], Iterable[str]]
) -> FunctionWords:
    """The project's list, else the language's published one, else an estimate from the texts."""
    if own := {word for entry in own_list or () for word in folded_words(entry)}:
        return FunctionWords(own, "project")
    if language and (published := published_function_words(primary_language(language))):
        return FunctionWords(published, "published", primary_language(language))
    return FunctionWords(_estimate(texts()), "frequency")


def folded_words(text: str) -> tuple[str, ...]:
    return tuple(word for chunk in text.split() for word in _words_in(chunk))


@lru_cache(maxsize=1 << 16)
def _words_in(chunk: str) -> tuple[str, ...]:
    return tuple(sys.intern(fold(word)) for word in words(chunk))


def _estimate(texts: Iterable[str]) -> set[str]:
    """Length stands in where a text is too short for frequency.

    Names are content words. Numbers are not, as a tagger has it.
    """
    uses: Counter[str] = Counter()
    uncapitalised = set()
    for chunk, times in Counter(chunk for text in texts for chunk in text.split()).items():
        for word in words(chunk):
            uses[fold(word)] += times
            if not word[0].istitle():
                uncapitalised.add(fold(word))
    if not uses:
        return set()
    mean_length = sum(len(word) * times for word, times in uses.items()) / uses.total()
    often = max(_FEWEST_USES, uses.total() / _FREQUENT)
    return {
        word
        for word in uncapitalised
        if word.isdecimal() or len(word) <= mean_length * (1 if uses[word] >= often else _SHORT)
    }
