"""Whom a verse refers to, and so whether a name that the translation supplies is the right one."""

from collections.abc import Set

from onoma.core.model import DIVINE_NAMES, Role, SourceName
from onoma.core.tokens import key_of
from onoma.lexicon.links import Mention
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.suggestions import name_of
from onoma.rules.surroundings import Surroundings
from onoma.scripture import books
from onoma.scripture.bearers import bearer_of
from onoma.scripture.referents import Referents, meant_concepts, referents

UNKNOWN, NO, YES = -1, 0, 1
# A verse that says "the Lord" needs no other name for Jesus.
_LORD, _JESUS = "G2962", "G2424"
# The share of a verse in which a name is taken to open it.
_OUTSET = 0.1
_OPENING, _CLOSING = "“«„「", "”»」"


def is_meant(here: Surroundings, family: Set[str], offset: int = 0) -> int:
    """Whether the verse, or one so many before or after it, refers to a bearer of these names."""
    meant = meant_concepts(tuple(number + offset for number in here.passage.original))
    if meant is None:
        return UNKNOWN
    return int(not meant.isdisjoint(map(here.renderings.bundled, family)))


def is_word_meant(here: Surroundings, mention: Mention) -> int:
    """The same, for any name that a word can be."""
    return is_meant(here, here.family(*mention.readings))


def namesake(here: Surroundings, mention: Mention) -> tuple[SourceName, str] | None:
    """The bearer who is meant, and the other one for whom the draft keeps this spelling of the name."""
    found, family = referents(*here.passage.original), here.family(*mention.readings)
    # A word that repeats one of the verse's own names is judged there.
    if found is None or here.is_rendered_here(family):
        return None
    renderings, ids = here.renderings, set(map(here.renderings.bundled, family))
    bearers = (each for each in found.everyone if not ids.isdisjoint(each.concepts))
    names = [name_of(renderings, each, here.passage.original[0]) for each in bearers]
    owners = [owner for name in names if (owner := renderings.other_bearer(name, key_of(mention.text)))]
    return (names[0], owners[0]) if owners and len(owners) == len(names) else None


def is_told(here: Surroundings) -> bool:
    """Whether the verse is in a book that tells a story, where a supplied name stands for a pronoun."""
    return here.segment.verses is not None and here.segment.verses.book in books.NARRATIVE


def is_speech(here: Surroundings) -> bool:
    found = referents(*here.passage.original)
    return bool(found and found.speakers)


def is_quoted(here: Surroundings, mention: Mention) -> bool:
    before = here.segment.text[: mention.span.start]
    return sum(map(before.count, _OPENING)) > sum(map(before.count, _CLOSING)) or before.count('"') % 2 > 0


def _goes_on_speaking(here: Surroundings, mention: Mention, found: Referents) -> bool:
    """Whether the verse is in the middle of a speech, which no quotation mark need show."""
    text, (start, end) = here.segment.text, mention.span
    if not found.speakers or any(mark in text[end:] for mark in _OPENING + '"'):
        return False
    # The second verse of a speech may well take it up anew, with "he said".
    steps_back = (1, 2) if start < _OUTSET * len(text) else (1,)
    earlier = (referents(here.passage.original[0] - back) for back in steps_back)
    return all(each and each.speakers[:1] == found.speakers[:1] for each in earlier)


def people(here: Surroundings, mention: Mention) -> list[SourceName]:
    """Those whom the verse refers to without their names, the likeliest for this word first."""
    found = referents(*here.passage.original)
    if found is None:
        return []
    renderings = here.renderings
    in_speech = is_quoted(here, mention) or _goes_on_speaking(here, mention, found)
    named = {id_ for each in here.links.mentions for id_ in (each.concept, *each.readings)}
    # Where only some editions name someone, the others have a pronoun.
    doubtful = [bearer_of(each) for each in here.passage.names if each.role is Role.OPTIONAL]
    unrendered = (bearer for bearer in doubtful if named.isdisjoint(bearer.concepts))
    has_a_title = any(each.concept == _LORD for each in here.passage.names)
    ranked = []
    for order, bearer in enumerate(dict.fromkeys((*unrendered, *found.unnamed, *found.speakers))):
        name = name_of(renderings, bearer, here.passage.original[0])
        concept = name.concept
        is_someone = any(renderings.concept(id_).kind in ("person", "deity") for id_ in bearer.concepts)
        if is_someone and renderings.right_forms(concept):
            # A name is supplied for the one who acts or speaks, and seldom inside their own speech.
            is_unlikely = (bearer in found.speakers[:1]) == in_speech
            is_named = not named.isdisjoint(bearer.concepts) or (has_a_title and concept == _JESUS)
            rank = concept in DIVINE_NAMES, is_named, is_unlikely, -supplied_share(renderings, concept), order
            position = mention.span.start / len(here.segment.text)
            ranked.append((rank, name._replace(position=position)))
    return [name for _, name in sorted(ranked)]


def supplied_share(renderings: Renderings, concept: str) -> float:
    """How much of the use of a name's usual form is where the source does not have it."""
    usual = (renderings.lexicon.forms.get(form.key) for form in renderings.right_forms(concept)[:1])
    return max((form.supplied / (form.supplied + form.linked + 5) for form in usual if form), default=0)
