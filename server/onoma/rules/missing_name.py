"""The source has a name that the segment does not render.

Insert it or, if a pronoun or another word does its work here, dismiss the finding.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onoma.core.model import DIVINE_NAMES, Code, Finding, Reason, SourceName
from onoma.core.segments import Span
from onoma.core.text import fold
from onoma.core.tokens import is_small, letters_of, tokens_of
from onoma.lexicon.forms.sounds import spellings_of
from onoma.lexicon.lexicon import Company
from onoma.lexicon.writing import suggestions
from onoma.link.placing import likeliest_place
from onoma.link.searching import Search
from onoma.rules import meant
from onoma.rules.surroundings import DECIDED, REACH, Surroundings
from onoma.scripture.bearers import bearer_of

_AGAIN = 0.1
# Where the name is at hand, even a slip of the pen seldom leaves the reader in doubt.
_EXCUSED = 0.45
# In odds. Where it is in the verses around, it was far more often left out on purpose than lost.
_AT_HAND, _AT_HAND_IF_LITERAL = 1 / 15, 1 / 4
_NO_HUNCH = -20


class MissingClues(NamedTuple):
    # The name elsewhere in the draft.
    rendered: int
    lapses: int
    lapse_share: float
    # Whether this segment has a word that goes with those lapses, and their share without such a word.
    company: int
    odd_lapse_share: float
    spelled: float
    sure: bool
    family_rendered: int
    # What it is.
    group: bool
    deity: bool
    divine: bool
    person: bool
    length: int
    compound: bool
    governed: bool
    subject: bool
    place: bool
    # This segment: how like the name its likeliest rare word sounds, and how many such words it has.
    alike: float
    unknown_words: int
    # For a name with no rendering, the evidence for the word here that learning all but took for it.
    hunch: int
    same_here: bool
    shared_word: bool
    relative_here: bool
    # The same person or place is here under another name.
    bearer_here: bool
    hole: bool
    others_absent: int
    others_rendered: int
    fullness: float
    story: bool
    # In verses.
    given_before: int
    given_after: int
    meant_before: int
    surplus_near: int
    absent_near: int
    # Whether the draft's names have capitals.
    cased: bool


def check(here: Surroundings, earlier: Sequence[Finding]) -> Iterator[Finding]:
    swapped = [finding.name for finding in earlier]
    # A name that is absent twice is one finding.
    for name in {n.concept: n for n in reversed(absent_names(here)) if n not in swapped}.values():
        yield finding(here, name, *weigh(here, name))


def finding(here: Surroundings, name: SourceName, probability: float, reason: Reason | None) -> Finding:
    text = here.segment.text
    at = likeliest_place(text, here.links.mentions, name, here.renderings.lexicon.contexts)
    forms = suggestions.for_place(here.renderings, name, text, Span(at, at))
    return Finding(
        Code.MISSING, name.concept, here.segment, Span(at, at), probability, reason, None, forms, name
    )


def absent_names(here: Surroundings) -> list[SourceName]:
    """Without those of which nothing is known: no decision, and no learning that has seen them."""
    renderings = here.renderings
    return [
        name
        for name in (() if here.links.copied else here.links.absent)
        if renderings.coverage(name.concept)[1] or renderings.right_forms(name.concept)
    ]


def weigh(here: Surroundings, name: SourceName) -> tuple[float, Reason | None]:
    known, probability = here.judged(clues, name)
    is_decided = any(form.decided for form in here.renderings.right_forms(name.concept))
    first = here.renderings.lexicon.left_out.get(name.concept)
    entry = here.linker.table.decisions.get(name.concept)
    if first and entry and entry.strict is False:
        return min(probability, _AGAIN), Reason.HABIT
    if first and not (is_decided or here.is_strict(name.concept)):
        # A habit is one choice, so it is asked about once.
        return (DECIDED if first in here.passage.original else min(probability, _AGAIN)), Reason.HABIT
    if known.same_here or known.shared_word:
        return _EXCUSED * probability, Reason.REPEATED
    if known.surplus_near == 1:
        return here.excused(probability, _AT_HAND), Reason.MOVED
    strict = here.is_strict(name.concept)
    if known.given_before <= REACH and not strict:
        odds = _AT_HAND_IF_LITERAL if here.renderings.survey.habits.is_literal else _AT_HAND
        return here.excused(probability, odds), Reason.NEARBY
    return max(probability, DECIDED * (is_decided or (strict and known.rendered > 0))), None


def clues(here: Surroundings, name: SourceName) -> MissingClues:
    renderings, family = here.renderings, here.family(name.concept)
    concept = renderings.concept(name.concept)
    rendered, expected = renderings.coverage(name.concept)
    # The lexicon counts this very lapse, unless it was typed since.
    lapses = max(expected - rendered - 1, 0)
    company = renderings.lexicon.lapse_company.get(renderings.bundled(name.concept), Company())
    best, kept = renderings.right_forms(name.concept)[:1], here.keeps(company)
    hunch, looks = renderings.lexicon.hunches.get(renderings.bundled(name.concept), ("", _NO_HUNCH))
    bearer = set(bearer_of(name).concepts)
    search = Search(renderings, here.segment.text, here.linked)
    return MissingClues(
        rendered=rendered,
        lapses=lapses,
        lapse_share=(lapses + 0.1) / (rendered + lapses + 2),
        company=kept,
        odd_lapse_share=(max(company.odd - (not kept), 0) + 0.1) / (rendered + lapses + 2),
        spelled=best[0].use.spelled if best else -20,
        sure=renderings.profile(name.concept).sure,
        family_rendered=sum(renderings.coverage(id_)[0] for id_ in family),
        group=concept.kind == "group",
        deity=concept.kind == "deity",
        divine=concept.id in DIVINE_NAMES,
        person=concept.kind == "person",
        length=min(map(len, spellings_of(concept)), default=0),
        compound="-" in concept.name,
        governed=name.grammar.endswith(".of"),
        subject=name.grammar.endswith(".verb") or name.grammar.startswith("N"),
        place=concept.kind == "place",
        alike=search.nearest_sound(name.concept)[0],
        unknown_words=_unknown_words(here),
        hunch=looks if letters_of(hunch) in fold(here.segment.text) else _NO_HUNCH,
        same_here=here.is_rendered_here({name.concept}),
        shared_word=any(name.concept in mention.readings for mention in here.links.mentions),
        relative_here=here.is_rendered_here(family),
        bearer_here=any(not bearer.isdisjoint(mention.readings) for mention in here.links.mentions),
        hole=here.has_hole,
        others_absent=len({other.concept for other in here.links.absent}) - 1,
        others_rendered=len(here.linked),
        fullness=here.fullness,
        story=meant.is_told(here),
        given_before=here.given(family, -1),
        given_after=here.given(family, 1),
        meant_before=meant.is_meant(here, family, -1),
        surplus_near=here.surplus_near(family),
        absent_near=here.absent_near(family),
        cased=renderings.survey.habits.cased,
    )


def _unknown_words(here: Surroundings) -> int:
    lexicon = here.renderings.lexicon
    keys = {token.key for token in tokens_of(here.segment.text) if not is_small(token.key)}
    return sum(key not in lexicon.ordinary and key not in lexicon.forms for key in keys)
