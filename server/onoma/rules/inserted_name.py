"""The segment has a name with no counterpart in the source.

Remove it or, if it is there to make a pronoun clear, dismiss the finding.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onoma.core.model import DIVINE_NAMES, Code, Finding, Reason
from onoma.core.text import is_unspaced
from onoma.core.tokens import LOWER, follows_a_word, is_small, key_of
from onoma.lexicon.forms.sounds import likeness, romanise
from onoma.lexicon.forms.variation import bare
from onoma.lexicon.lexicon import NEARBY, Company, Form
from onoma.lexicon.links import Mention, Verdict
from onoma.rules import meant
from onoma.rules.surroundings import DECIDED, Surroundings
from onoma.scripture.bearers import bearer_of

# In verses: a story goes on being about the people that it has named, and may introduce them early.
_STORY_BEFORE, _STORY_AFTER = 20, 8
_SHORT = 3
# The probability of a fault where the verse refers to the one who is named.
_MEANT = 0.01
# In odds: such names are more often added on purpose than the planted ones that the model learned from.
_IN_BRACKETS, _NEXT_DOOR, _IN_ITS_STORY = 1 / 10, 1 / 10, 1 / 3


class InsertedClues(NamedTuple):
    # The word elsewhere in the draft: as a name, far from that name, and near it though not for it.
    uses: int
    strays: int
    stray_share: float
    supplied: int
    supplied_share: float
    # Of its uses that no verse calls for: whether a word that goes with them is here, and those with none.
    company: int
    odd_uses: int
    odd_share: float
    spelled: float
    sure: bool
    by_chance: bool
    misspelled: bool
    length: int
    small: bool
    unspaced: bool
    # Its capital may be owed to its place, and it may be a common word too.
    opens_a_clause: bool
    common_twin: bool
    # How many common words have its stem.
    common_kin: int
    other_vowels: bool
    # How many names it can be, and how much it sounds like an absent one that has no rendering.
    readings: int
    alike_absent: float
    # The share of the name's other forms' uses that stand where the source lacks it.
    name_loose_share: float
    # The name.
    rendered: int
    group: bool
    place: bool
    person: bool
    deity: bool
    divine: bool
    # This segment.
    same_here: bool
    relative_here: bool
    # The source has the same person or place, perhaps under another name.
    bearer_here: bool
    # It stands next to a name that the source has, as a byname does.
    beside_a_name: bool
    others_added: int
    others_meant: int
    source_names: int
    absent_names: int
    letters: int
    fullness: float
    bracketed: bool
    # Whether the verse refers to it, how many of the verses next to it do, and whom else it could be.
    meant: int
    meant_around: int
    people: int
    unnamed_people: int
    others_supplied: float
    story: bool
    speech: bool
    quoted: bool
    # In verses.
    source_before: int
    source_after: int
    source_near: int
    absent_near: int
    surplus_near: int
    given_before: int
    # How many names the verses next to it lack, which is a sign of text that has moved.
    absent_around: int
    # Whether the draft's names have capitals.
    cased: bool


def check(here: Surroundings, earlier: Sequence[Finding]) -> Iterator[Finding]:
    for mention in added_names(here, earlier):
        probability, reason = weigh(here, mention)
        yield Finding(
            Code.INSERTED, mention.concept, here.segment, mention.span, probability, reason, mention.text
        )


def added_names(here: Surroundings, earlier: Sequence[Finding]) -> list[Mention]:
    return [each for each in here.surplus if not any(finding.is_on(each.span) for finding in earlier)]


def weigh(here: Surroundings, mention: Mention) -> tuple[float, Reason | None]:
    if is_rightly_supplied(here, mention):
        is_repeated = here.is_rendered_here({mention.concept})
        return _MEANT, Reason.REPEATED if is_repeated else Reason.MEANT
    known, probability = here.judged(clues, mention)
    strict = here.is_strict(mention.concept)
    if known.same_here or (known.relative_here and not strict):
        return here.excused(probability), Reason.REPEATED
    if known.absent_near == 1:
        return here.excused(probability, _NEXT_DOOR), Reason.MOVED
    if known.bracketed:
        return here.excused(probability, _IN_BRACKETS), Reason.BRACKETED
    is_decided = here.renderings.is_decided(mention.concept) and not _may_be_a_homonym(here, mention, known)
    if strict and (is_decided or (mention.sure and known.rendered > 1)):
        return max(probability, DECIDED), None
    if known.source_before <= _STORY_BEFORE or known.source_after <= _STORY_AFTER:
        if known.person and known.people:
            return max(
                probability, DECIDED * (is_decided and not here.renderings.survey.habits.are_known)
            ), Reason.NOT_MEANT
        return here.excused(probability, _IN_ITS_STORY), Reason.NEARBY
    if here.renderings.concept(mention.concept).kind == "term" and not here.segment.verses:
        # A term is a common word, which a translation may need for other things too.
        return 0, None
    may_be_a_word = known.small or (known.opens_a_clause and (known.common_twin or known.length <= _SHORT))
    if may_be_a_word or known.misspelled:
        return here.excused(probability), None
    is_surely_added = is_decided and (
        (mention.sure and not known.supplied) or not here.renderings.survey.habits.are_known
    )
    return max(probability, DECIDED * is_surely_added), None


def _may_be_a_homonym(here: Surroundings, mention: Mention, known: InsertedClues) -> bool:
    """A decision says how a name is spelled, and not that a word without capitals is always that name."""
    renderings = here.renderings
    decision = renderings.table.decisions.get(mention.concept)
    if (
        key_of(mention.text)[0] != LOWER
        or not renderings.survey.habits.are_known
        or (decision and decision.strict)
    ):
        return False
    return not mention.sure if known.divine else bool(known.strays or known.common_kin)


def is_rightly_supplied(here: Surroundings, mention: Mention) -> bool:
    """A strict name is not to be supplied even where it is meant. A draft's habit lifts that default."""
    if here.is_strict(mention.concept):
        decision = here.linker.table.decisions.get(mention.concept)
        if (decision and decision.strict) or not here.renderings.survey.habits.supplies_divine_name:
            return False
    return meant.is_word_meant(here, mention) == meant.YES


def clues(here: Surroundings, mention: Mention) -> InsertedClues:
    renderings, family, key = here.renderings, here.family(*mention.readings), key_of(mention.text)
    concept, form = renderings.concept(mention.concept), renderings.lexicon.forms.get(key, Form({}, {}))
    before, after = here.in_source(family)
    is_meant = meant.is_meant(here, family)
    unnamed = meant.people(here, mention) if is_meant == meant.NO else []
    people = [name.concept for name in unnamed if name.concept not in DIVINE_NAMES]
    # The lexicon counts this very use, unless it was typed since.
    is_near = min(before, after) <= NEARBY
    strays, supplied = max(form.strays - (not is_near), 0), max(form.supplied - is_near, 0)
    company, unplaced = (
        renderings.lexicon.loose_company.get(key, Company()),
        renderings.lexicon.unplaced.get(key),
    )
    spellings = [unplaced] if unplaced else form.uses.values()
    kept = here.keeps(company)
    odd = max(company.odd - (not kept), 0)
    if company.words and not kept:
        # The uses that a habit explains do not excuse one that it does not.
        strays = min(strays, odd)
    unknown = (name.concept for name in here.links.absent if not renderings.coverage(name.concept)[0])
    bearers = {id_ for name in here.passage.names for id_ in bearer_of(name).concepts}
    return InsertedClues(
        uses=form.linked,
        strays=strays,
        stray_share=strays / (strays + form.linked + 1),
        supplied=supplied,
        supplied_share=supplied / (supplied + form.linked + 1),
        company=kept,
        odd_uses=odd,
        odd_share=odd / (odd + form.linked + 1),
        spelled=max((use.spelled for use in spellings), default=-20),
        sure=mention.sure,
        by_chance=form.by_chance,
        misspelled=mention.verdict is Verdict.MISSPELLED,
        length=len(bare(key)),
        small=is_small(key),
        unspaced=is_unspaced(mention.text),
        opens_a_clause=key[0] != LOWER and not follows_a_word(here.segment.text, mention.span.start),
        common_twin=key[0] != LOWER and LOWER + key[1:] in renderings.lexicon.ordinary,
        common_kin=renderings.grammar.common_kin(bare(key), renderings.lexicon.ordinary)
        if key[0] == LOWER
        else 0,
        other_vowels=bool(form.uses) and _stem_sounds(mention.text) not in map(_stem_sounds, form.spellings),
        readings=len(mention.readings),
        alike_absent=max((likeness(renderings.concept(id_), mention.text) for id_ in unknown), default=0),
        name_loose_share=_loose_share(here, mention.concept, key),
        rendered=renderings.coverage(mention.concept)[0],
        group=concept.kind == "group",
        place=concept.kind == "place",
        person=concept.kind == "person",
        deity=concept.kind == "deity",
        divine=concept.id in DIVINE_NAMES,
        same_here=here.is_rendered_here({mention.concept}),
        relative_here=here.is_rendered_here(family),
        bearer_here=not bearers.isdisjoint(mention.readings),
        beside_a_name=any(_are_neighbours(mention, other) for other in here.linked),
        others_added=len({other.concept for other in here.surplus if other.sure} - {mention.concept}),
        others_meant=sum(meant.is_word_meant(here, each) == meant.YES for each in here.surplus),
        source_names=len(here.passage.names),
        absent_names=len(here.links.absent),
        letters=len(here.segment.text),
        fullness=here.fullness,
        bracketed=here.is_in_brackets(mention),
        meant=is_meant,
        meant_around=sum(meant.is_meant(here, family, offset) == meant.YES for offset in (-2, -1, 1, 2)),
        people=len(people),
        unnamed_people=len(set(people).difference(*(each.readings for each in here.links.mentions))),
        others_supplied=max((meant.supplied_share(renderings, id_) for id_ in people), default=-1),
        story=meant.is_told(here),
        speech=meant.is_speech(here),
        quoted=meant.is_quoted(here, mention),
        source_before=before,
        source_after=after,
        source_near=min(before, after),
        absent_near=here.absent_near(family),
        surplus_near=here.surplus_near(family),
        given_before=here.given(family, -1),
        absent_around=here.absent_around,
        cased=renderings.survey.habits.cased,
    )


def _loose_share(here: Surroundings, concept: str, key: str) -> float:
    known = (each.key for each in here.renderings.right_forms(concept)[:8] if each.key != key)
    forms = list(filter(None, map(here.renderings.lexicon.forms.get, known)))
    loose = sum(form.strays + form.supplied for form in forms)
    return loose / (loose + sum(form.linked for form in forms) + 1)


def _are_neighbours(one: Mention, other: Mention) -> bool:
    return max(one.span.start - other.span.end, other.span.start - one.span.end) <= 1


def _stem_sounds(word: str) -> str:
    """Vowel marks tell a name from a common word with the same letters. The last one only inflects."""
    return romanise(word).rstrip("aeioun")
