"""Letting rival translations of one source outvote each other.

Learning from them all accepts any word that one of them puts where a name should be. The others
show whether that word is a rendering or one system's invention.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from os.path import commonprefix

from onoma.concepts.table import Table
from onoma.linking.links import Links, Mention, Verdict
from onoma.text import fold

# A guessed rendering falls when the commonest has more than this many times its votes.
_MAJORITY = 4


def outvote(rivals: Sequence[Links], table: Table) -> list[Links]:
    """Each rival's links for one segment, with the renderings that nearly all the others contradict."""
    if len(rivals) <= _MAJORITY:
        return list(rivals)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for links in rivals:
        for concept, spelling in {(m.concept, fold(m.text)) for m in links.mentions if _is_guess(m, table)}:
            votes[concept][spelling] += 1

    def judged(mention: Mention) -> Mention:
        if not _is_guess(mention, table):
            return mention
        cast, own = votes[mention.concept], fold(mention.text)
        support = sum(count for spelling, count in cast.items() if _one_word(own, spelling))
        return (
            mention._replace(verdict=Verdict.OUTRANKED)
            if max(cast.values()) > _MAJORITY * support
            else mention
        )

    return [links._replace(mentions=tuple(map(judged, links.mentions))) for links in rivals]


def _is_guess(mention: Mention, table: Table) -> bool:
    decision = table.decisions.get(mention.concept)
    return mention.name is not None and mention.verdict is Verdict.RIGHT and not (decision and decision.forms)


def _one_word(first: str, second: str) -> bool:
    """Whether they differ only by letters added at either end, or from the last letter on."""
    short, long = sorted((first, second), key=len)
    return short in long or len(commonprefix((short, long))) >= max(3, len(short) - 1)
