"""Whether a near miss is a slip of the hand, or a spelling that somebody meant."""

from math import log, log1p

from rapidfuzz.distance import Indel

from onoma.linking.clues import weigh
from onoma.linking.lexicon import Use
from onoma.linking.sounds import outline, romanise
from onoma.linking.variation import Grammar, Relation

_WEIGHTS = {
    "start": -2.8,
    "model_uses": 1.7,
    "own_uses": -3.0,
    "unseen": 1.5,
    "spelled_worse": 0.3,
    "habit": -0.4,
    "swapped": 3.0,
    "sounds_same": -1.5,
    "garbled": -4.5,
    "affixed": -1.5,
}


def is_slip(grammar: Grammar, word: str, use: Use, model: str, model_use: Use, relation: Relation) -> bool:
    """Weigh a word against the right form that it is nearest to. Both are bare letters."""
    return (
        weigh(
            _WEIGHTS,
            # The more often a name is typed, the more slips it gets.
            model_uses=min(log1p(model_use.times), 6),
            own_uses=log(max(use.times, 1)),
            unseen=not use.times,
            # A slip leads away from the source's spelling. A deliberate spelling is as near to it.
            spelled_worse=min(max(model_use.spelled - use.spelled, -4), 8) if use.times else 0,
            habit=log1p(grammar.habit(model, word)),
            swapped=sorted(word) == sorted(model),
            sounds_same=Indel.distance(outline(romanise(word)), outline(romanise(model))) == 0,
            garbled=relation is Relation.GARBLED,
            affixed=relation is Relation.DOUBTFUL,
        )
        > 0
    )
