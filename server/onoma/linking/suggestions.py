"""Choosing the form of a name that a place needs."""

from rapidfuzz.distance import OSA

from onoma.linking.links import Mention
from onoma.linking.renderings import Renderings

MOST = 6


def for_place(
    renderings: Renderings, concept: str, text: str, start: int, end: int, other: Mention | None
) -> tuple[str, ...]:
    right = renderings.right_forms(concept)
    return tuple(known.text for known in right[:MOST])


def for_slip(renderings: Renderings, mention: Mention) -> tuple[str, ...]:
    right = renderings.right_forms(mention.concept)
    return tuple(sorted((k.text for k in right), key=lambda t: OSA.distance(t, mention.text)))[:MOST]


def respell(renderings: Renderings, mention: Mention, rendering: str) -> str | None:
    return rendering
