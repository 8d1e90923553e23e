"""Which affixes a name takes beside which words, and for which forms of the source."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import log

from onoma.core.memo import Memo
from onoma.core.tokens import letters_of

ANY = "*"
# Rarer pairs of a neighbour and an edge are not kept.
FEWEST = 2
# How many uses of a neighbour it takes before they count for more than what is usual anywhere.
_DOUBT = 4
# The clues overlap, so each counts for less than it would alone.
_WEIGHT = 0.35

Contexts = Mapping[str, Mapping[str, int]]


def neighbours(key: str, side: str) -> tuple[str, str]:
    """The word on one side ("<" or ">") and its ending. Punctuation has an empty key."""
    letters = letters_of(key)
    return side + letters, side + "-" + letters[-2:]


def roles(grammar: str) -> tuple[str, str]:
    """A source name's inflection, alone and with what governs it. They count as neighbours too."""
    return "=" + grammar.partition(".")[0], "==" + grammar


@lru_cache(maxsize=1 << 13)
def edges(spelling: str) -> tuple[str, str, str]:
    """How a written form begins and ends. Vowel marks count, for they may be all that inflects."""
    spelling = spelling.lower()
    return spelling[:2] + "-", "-" + spelling[-1:], "--" + spelling[-3:]


def fits(contexts: Contexts, around: Sequence[str], spellings: Iterable[str]) -> dict[str, float]:
    """The log of how much likelier a name is to be written in each way here than anywhere."""
    usual = contexts.get(ANY, {})
    known = [contexts[neighbour] for neighbour in around if neighbour in contexts]
    if not known:
        return dict.fromkeys(spellings, 0.0)

    def fit(edge: str) -> float:
        share = (usual.get(edge, 0) + 1) / (usual[ANY] + 1)
        prior = min(_DOUBT * share + 0.5, 1)
        return sum([log((counts.get(edge, 0) + prior) / (counts[ANY] * share + prior)) for counts in known])

    by_edge = Memo(fit)
    return {each: _WEIGHT * sum(map(by_edge.__getitem__, edges(each))) for each in spellings}
