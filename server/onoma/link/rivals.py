"""Letting rival translations of one source outvote each other.

Learning from them all accepts any word that one of them puts where a name should be. The others
show whether that word is a rendering or one system's invention.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from onoma.core.text import fold
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.table.table import Table

# A guessed rendering falls when another has more than this many times its votes.
_MAJORITY = 4


def outvote(rivals: Sequence[Links], table: Table) -> list[Links]:
    """Each rival's links for one segment, where a rendering that the others contradict is outranked."""
    if len(rivals) < 2:
        return list(rivals)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    capitalised = set()
    for links in rivals:
        guesses = [mention for mention in links.mentions if _is_guess(mention, table)]
        capitalised |= {fold(mention.text) for mention in guesses if mention.text[0].istitle()}
        for concept, spelling in {(mention.concept, fold(mention.text)) for mention in guesses}:
            votes[concept][spelling] += 1

    def is_outvoted(mention: Mention) -> bool:
        cast, own = votes[mention.concept], fold(mention.text)
        support = sum(count for spelling, count in cast.items() if _one_word(own, spelling))
        others = [(spelling, count) for spelling, count in cast.items() if not _one_word(own, spelling)]
        # A word without a capital may be a pronoun, so a tie with a name is enough.
        return any(
            count > _MAJORITY * support
            or (count >= support and spelling in capitalised and mention.text.islower())
            for spelling, count in others
        )

    def judged(mention: Mention) -> Mention:
        lost = _is_guess(mention, table) and is_outvoted(mention)
        return mention._replace(verdict=Verdict.OUTRANKED) if lost else mention

    return [links._replace(mentions=tuple(map(judged, links.mentions))) for links in rivals]


def _is_guess(mention: Mention, table: Table) -> bool:
    decision = table.decisions.get(mention.concept)
    return mention.name is not None and mention.verdict is Verdict.RIGHT and not (decision and decision.forms)


def _one_word(first: str, second: str) -> bool:
    """Whether they differ only by letters added at either end, or from the last letter on."""
    short, long = sorted((first, second), key=len)
    return short in long or Prefix.similarity(short, long) >= max(3, len(short) - 1)
