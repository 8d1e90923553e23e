"""One name stands in another's place.

Replace it with the name that the source has.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onoma.core import trees
from onoma.core.model import Code, Finding, Reason, Role, SourceName
from onoma.core.tokens import key_of
from onoma.lexicon.forms.sounds import likeness
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.writing import suggestions
from onoma.link.placing import expected_offset
from onoma.rules import inserted_name, meant, missing_name
from onoma.rules.surroundings import DECIDED, Surroundings

# Below this probability a swap is not worth a finding of its own.
_FAINT = 0.15
# That a word is wrong where the draft keeps it for another bearer of the name.
_NAMESAKE = 0.8
# In verses: for so long, a name is still in the translator's mind, and stands for a pronoun.
_IN_MIND = 50


class SwapClues(NamedTuple):
    """Whether a word is here instead of a name, so that they are one matter and not two."""

    # The probability of each matter alone.
    missing: float
    inserted: float
    # And what they would be if nothing in the verses around excused them.
    lost: float
    added: float
    # A translation need not have the name here.
    optional: bool
    # From where the name should be, as a share of the segment and in letters.
    distance: float
    letters_away: float
    alike: float
    same_kind: bool
    others: int
    # Some clues of each matter, which weigh otherwise when both meet.
    lapse_share: float
    company: int
    rendered: int
    repeated_in_source: bool
    given_before: int
    surplus_near: int
    stray_share: float
    supplied_share: float
    repeated_here: bool
    meant: int
    source_near: int
    absent_near: int


class Swap(NamedTuple):
    name: SourceName
    mention: Mention
    clues: SwapClues


def check(here: Surroundings, earlier: Sequence[Finding]) -> Iterator[Finding]:
    yield from _outranked(here)
    taken = []
    for probability, name, mention in _likely_swaps(here, earlier):
        taken.append(mention)
        if _is_unrelated_and_meant(here, name, mention):
            # The word may well be right, so no fix overwrites it.
            yield missing_name.finding(here, name, probability, None)
        else:
            reason = Reason.OUTVOTED if mention.concept == name.concept else None
            yield _finding(here, name, mention, probability, reason)
    for mention in inserted_name.added_names(here, earlier):
        if mention in taken or mention.verdict is not Verdict.RIGHT:
            continue
        if namesake := meant.namesake(here, mention):
            yield _for_a_namesake(here, mention, *namesake)
        else:
            yield from _wrong_person(here, mention)


def _outranked(here: Surroundings) -> Iterator[Finding]:
    """A word for the name where the team has chosen another, or the draft keeps it for a namesake."""
    for mention in here.linked:
        if not mention.name or mention.verdict is not Verdict.OUTRANKED:
            continue
        if owner := here.renderings.other_bearer(mention.name, key_of(mention.text)):
            yield _for_a_namesake(here, mention, mention.name, owner)
        else:
            reason = Reason.OUTRANKED if here.renderings.is_decided(mention.concept) else Reason.OUTVOTED
            yield _finding(here, mention.name, mention, DECIDED, reason)


def _for_a_namesake(here: Surroundings, mention: Mention, name: SourceName, owner: str) -> Finding:
    return _finding(here, name, mention, _NAMESAKE, Reason.NAMESAKE)._replace(other=owner)


def _likely_swaps(here: Surroundings, earlier: Sequence[Finding]) -> list[tuple[float, SourceName, Mention]]:
    likely: list[tuple[float, Swap]] = []
    bundled = here.renderings.bundled
    for swap in swaps(here, earlier):
        apart = swap.clues.missing, swap.clues.inserted
        # Where both are wrong anyway, one fix mends both. A namesake's word is here for no other reason.
        is_namesake = bundled(swap.name.concept) == bundled(swap.mention.concept)
        probability = max(trees.probability(swap.clues), max(apart) if is_namesake else min(apart))
        if probability > max(_FAINT, max(apart) / 2):
            likely.append((probability, swap))
    chosen: list[tuple[float, Swap]] = []
    for probability, swap in sorted(likely, key=lambda each: -each[0]):
        if not any(swap.name is other.name or swap.mention is other.mention for _, other in chosen):
            chosen.append((max(probability, swap.clues.missing, swap.clues.inserted), swap))
    # Among several wrong names, order is a better guide than distance.
    chosen.sort(key=lambda each: each[1].name.position)
    mentions = sorted((swap.mention for _, swap in chosen), key=lambda mention: mention.span)
    return [(each, swap.name, mention) for (each, swap), mention in zip(chosen, mentions, strict=True)]


def _is_unrelated_and_meant(here: Surroundings, name: SourceName, mention: Mention) -> bool:
    """Whether the word names someone else whom the verse refers to, and does not name otherwise."""
    return (
        here.renderings.bundled(name.concept) not in here.family(*mention.readings)
        and not here.is_rendered_here({mention.concept})
        and inserted_name.is_rightly_supplied(here, mention)
    )


def _wrong_person(here: Surroundings, mention: Mention) -> Iterator[Finding]:
    """Where the source has a pronoun, the translation names someone else of the story."""
    if meant.is_word_meant(here, mention) != meant.NO:
        return
    probability, reason = inserted_name.weigh(here, mention)
    known, _ = here.judged(inserted_name.clues, mention)
    is_in_mind = known.story and known.source_before <= _IN_MIND
    is_recalled = reason is None and is_in_mind and known.person and known.people
    if probability > _FAINT and (reason is Reason.NOT_MEANT or is_recalled):
        first, *others = (
            _finding(here, name, mention, probability, Reason.NOT_MEANT)
            for name in meant.people(here, mention)
        )
        forms = (
            *first.suggestions[:1],
            *(form for other in others for form in other.suggestions[:1]),
            *first.suggestions[1:],
        )
        yield first._replace(suggestions=tuple(dict.fromkeys(forms)), name=None)


def replaceable_names(here: Surroundings) -> list[SourceName]:
    """The absent names, and those that need no rendering here but have one elsewhere."""
    optional = (name for name in here.linker.names(here.passage) if name.role is Role.OPTIONAL)
    return missing_name.absent_names(here) + [
        name
        for name in optional
        if here.renderings.right_forms(name.concept) and not here.is_rendered_here(here.family(name.concept))
    ]


def swaps(here: Surroundings, earlier: Sequence[Finding] = ()) -> Iterator[Swap]:
    """Each absent name with each added one."""
    mentions = inserted_name.added_names(here, earlier)
    if not (names := mentions and replaceable_names(here)):
        return
    text, concept = here.segment.text, here.renderings.concept
    weights = [inserted_name.weigh(here, mention)[0] for mention in mentions]
    for name in names:
        absence, lost = here.judged(missing_name.clues, name)
        optional, place = name.role is Role.OPTIONAL, expected_offset(text, here.linked, name)
        missing = 0 if optional else missing_name.weigh(here, name)[0]
        for mention, inserted in zip(mentions, weights, strict=True):
            if optional and inserted <= _FAINT:
                continue
            addition, added = here.judged(inserted_name.clues, mention)
            away = abs(place - (mention.span.start + mention.span.end) / 2)
            clues = SwapClues(
                missing=missing,
                inserted=inserted,
                lost=lost,
                added=added,
                optional=optional,
                distance=away / len(text),
                letters_away=away,
                alike=likeness(concept(name.concept), mention.text),
                same_kind=concept(name.concept).kind == concept(mention.concept).kind,
                others=len(names) + len(mentions) - 2,
                lapse_share=absence.lapse_share,
                company=max(absence.company, addition.company),
                rendered=absence.rendered,
                repeated_in_source=absence.same_here,
                given_before=absence.given_before,
                surplus_near=absence.surplus_near,
                stray_share=addition.stray_share,
                supplied_share=addition.supplied_share,
                repeated_here=addition.same_here,
                meant=addition.meant,
                source_near=addition.source_near,
                absent_near=addition.absent_near,
            )
            yield Swap(name, mention, clues)


def _finding(
    here: Surroundings, name: SourceName, mention: Mention, probability: float, reason: Reason | None
) -> Finding:
    text = here.segment.text
    word = mention.span._replace(start=here.renderings.survey.joints.start(text, mention.span.start))
    forms = suggestions.for_place(here.renderings, name, text, word, mention)
    return here.fitted(
        Finding(
            Code.WRONG,
            name.concept,
            here.segment,
            mention.span,
            probability,
            reason,
            mention.text,
            forms,
            name,
        )
    )
