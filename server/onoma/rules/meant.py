"""Whom a verse refers to, and so whether a name that the translation supplies is the right one."""

from collections.abc import Set
from functools import lru_cache

from onoma.core.model import DIVINE_NAMES, SourceName
from onoma.lexicon.links import Mention
from onoma.rules.surroundings import Surroundings
from onoma.scripture.referents import referents

UNKNOWN, NO, YES = -1, 0, 1


def is_meant(here: Surroundings, family: Set[str], offset: int = 0) -> int:
    """Whether the verse, or one so many before or after it, refers to a bearer of these names."""
    meant = _concepts(tuple(number + offset for number in here.passage.original))
    if meant is None:
        return UNKNOWN
    return int(not meant.isdisjoint(map(here.renderings.bundled, family)))


@lru_cache(maxsize=1 << 10)
def _concepts(verses: tuple[int, ...]) -> frozenset[str] | None:
    found = referents(*verses)
    return found and frozenset(concept for bearer in found.everyone for concept in bearer.concepts)


def unnamed_people(here: Surroundings, mention: Mention) -> list[SourceName]:
    """Those whom the verse refers to and the translation does not name, the likeliest for this word first."""
    found = referents(*here.passage.original)
    if found is None:
        return []
    renderings, text = here.renderings, here.segment.text
    named = here.family(
        *(concept for each in here.links.mentions for concept in each.readings or (each.concept,))
    )
    in_speech = sum(map(text[: mention.span.start].count, '“«„"')) > sum(
        map(text[: mention.span.start].count, "”»")
    )
    ranked = []
    for order, bearer in enumerate(dict.fromkeys((*found.unnamed, *found.speakers))):
        testament = "H" if here.passage.original[0] < 40_000_000 else "G"
        concept = max(
            bearer.concepts,
            key=lambda id_: (
                id_[0] == testament and bool(renderings.right_forms(id_)),
                renderings.coverage(id_)[0],
            ),
        )
        kind, forms = renderings.concept(concept).kind, renderings.right_forms(concept)
        if forms and named.isdisjoint(bearer.concepts) and (kind in ("person", "deity")):
            # A name is supplied for the one who acts or speaks, and seldom inside their own speech.
            speaks = bearer in found.speakers[:1]
            rank = concept in DIVINE_NAMES, speaks == in_speech, min(here.in_source({concept})), order
            ranked.append((rank, SourceName(concept, mention.span.start / len(text), bearer=bearer.id)))
    return [name for _, name in sorted(ranked)]
