"""The place where a name has dropped out of a segment, when the text shows it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp
from typing import NamedTuple

import regex

from onoma.core.model import Passage, SourceName
from onoma.core.text import WORD
from onoma.lexicon.links import Links, Mention
from onoma.link.placing import expected_offset

# Where a hole starts: a space before a mark that closes, a mark after a comma, or empty quotes.
HOLE = regex.compile(
    r"(?<=[^\s.!?;:] )(?=[,.،;:!?)\]](?!\w| ?\.))|(?<=[,،、，])(?=[,.،、，。](?! ?\.))"
    r"|(?<= )(?=[’'ʼ]s\b)"
    r"|(?<=[(“「«])(?=[,،、，)”」»])|^(?=[,،、，])"
)
# Holes with the same mark after them in more of a file's segments than this are its way of typing.
_HABIT, _HABIT_SHARE = 3, 0.02

_TOKEN = regex.compile(rf"{WORD.pattern}|\S")
_EDGE, _NAME = "", " "
# How much a word's neighbours are expected to vary, and a name's beyond those of all names.
_SMOOTHING, _NAME_SMOOTHING = 30, 10
# How far a name usually is from where the source has it: in letters, and as a share of the segment.
_SPREAD, _SPREAD_SHARE = 5, 0.1
# The probability that a place needs, and the odds that the name has left no trace at all.
_SURE, _NO_TRACE = 0.95, 0.02


class _Token(NamedTuple):
    start: int
    end: int
    # The word in lower case, or _NAME.
    key: str
    concept: str = ""


class Gaps:
    """Knows how one file punctuates, and which of its words stand beside each other and beside names."""

    def __init__(self, passages: Sequence[Passage], links: Sequence[Links]) -> None:
        self._pairs: Counter[tuple[str, str]] = Counter()
        self._holes: Counter[str] = Counter()
        self._habit = max(_HABIT, _HABIT_SHARE * len(passages))
        for passage, its_links in zip(passages, links, strict=True):
            pairs, marks = _observed(passage.segment.text, its_links.mentions)
            self._pairs.update(pairs)
            self._holes.update(marks)
        self._words: Counter[str] = Counter()
        for (first, _), times in self._pairs.items():
            self._words[first] += times

    def holes(self, text: str) -> list[int]:
        """Where the punctuation of one of the file's segments shows that a word is gone: "of , and"."""
        return [
            hole.start() for hole in HOLE.finditer(text) if self._holes[text[hole.start()]] <= self._habit
        ]

    def place(self, text: str, mentions: Sequence[Mention], name: SourceName) -> int | None:
        """Where in one of the file's segments the name goes; None if that would be a guess."""
        if holes := self.holes(text):
            return holes[0] if len(holes) == 1 else None
        odds = dict(self._odds(text, mentions, name))
        best = max(odds, key=odds.__getitem__)
        return best if odds[best] >= _SURE * (sum(odds.values()) + _NO_TRACE) else None

    def _odds(self, text: str, mentions: Sequence[Mention], name: SourceName) -> Iterator[tuple[int, float]]:
        """For each place, how much likelier its two words are with the name between them than without."""
        tokens = _tokens(text, mentions)
        own, total = Counter(_pairs(tokens)), self._words.total()
        wanted, spread = expected_offset(text, mentions, name), _SPREAD + _SPREAD_SHARE * len(text)
        concept = _NAME + name.concept

        def after(first: str, second: str, prior: float, smoothing: int = _SMOOTHING) -> float:
            times = self._pairs[first, second] - own[first, second]
            return (times + smoothing * prior) / (self._words[first] + smoothing)

        def share(word: str) -> float:
            return (self._words[word] + 1) / total

        for left, right in pairwise(tokens):
            before = after(left.key, _NAME, share(_NAME)) * share(concept) / share(_NAME)
            before = after(left.key, concept, before, _SMOOTHING * _NAME_SMOOTHING)
            behind = after(concept, right.key, after(_NAME, right.key, share(right.key)), _NAME_SMOOTHING)
            odds = before / share(concept) * behind / after(left.key, right.key, share(right.key))
            at = right.start if text[right.start : right.end][:1].isalnum() or not left.end else left.end
            yield at, odds * exp(-abs(at - wanted) / spread)


# An editor asks again after each keystroke, when all but one of the segments are as they were.
@lru_cache(maxsize=1 << 12)
def _observed(text: str, mentions: tuple[Mention, ...]) -> tuple[list[tuple[str, str]], set[str]]:
    return list(_pairs(_tokens(text, mentions))), {text[hole.start()] for hole in HOLE.finditer(text)}


def _tokens(text: str, mentions: Sequence[Mention]) -> list[_Token]:
    tokens, reached = [_Token(0, 0, _EDGE)], 0
    for mention in (*mentions, None):
        start, end = mention.span if mention else (len(text), len(text))
        tokens += (_Token(*each.span(), each[0].lower()) for each in _TOKEN.finditer(text, reached, start))
        tokens.append(_Token(start, end, _NAME, mention.concept) if mention else _Token(end, end, _EDGE))
        reached = end
    return tokens


def _pairs(tokens: Sequence[_Token]) -> Iterator[tuple[str, str]]:
    """A name counts both as any name and as itself."""
    for left, right in pairwise(tokens):
        yield left.key, right.key
        if left.concept:
            yield _NAME + left.concept, right.key
        if right.concept:
            yield left.key, _NAME + right.concept
