"""A heading that names someone who is not in its section.

Headings rightly look ahead, name a book's author, or say what a prophecy is about. So it is a warning only
where the name seems to have taken the place of the one whom the section is about.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set

from onoma.core.model import Code, Finding, Passage, Reason, SourceName
from onoma.core.segments import Segment
from onoma.core.tokens import LOWER, key_of
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing import suggestions
from onoma.lexicon.writing.safety import is_common_word
from onoma.scripture import source_verse
from onoma.scripture.bearers import bearers_of, same_name
from onoma.scripture.books import ENGLISH_NAMES
from onoma.scripture.referents import referents

Section = Sequence[tuple[Passage, Links]]

_LIKELY, _POSSIBLE = 0.8, 0.2
# A word without a capital is surely a name if so many verses have it as one.
_WELL_KNOWN = 10
# A section is about someone who is named or meant in this share of its verses.
_LEADING = 1 / 3
_OFFERED = 3
_LONGEST_CHAPTER = 176


def check(renderings: Renderings, segment: Segment, links: Links, section: Section) -> Iterator[Finding]:
    """`section` is its verses, all drafted."""
    present = {name.concept for verse, _ in section for name in verse.names}
    for mention in links.mentions:
        if mention.concept in present or not _is_person(renderings, mention):
            continue
        ids = _known_as(renderings, mention)
        if (
            not ids.isdisjoint(present)
            or _is_in(section, ids)
            or _is_a_surname(segment, links, mention, present)
        ):
            continue
        leading = _leading(renderings, links, section)
        book = ENGLISH_NAMES.get(segment.parent[0].book, "")
        is_at_hand = renderings.concept(mention.concept).name in book or _is_in_chapter(section, ids)
        others = (
            suggestions.for_place(renderings, SourceName(concept, 0), segment.text, mention.span, mention)
            for concept in leading[:_OFFERED]
        )
        forms = tuple(dict.fromkeys(each[0] for each in others if each))
        probability = _LIKELY if leading and not is_at_hand else _POSSIBLE
        yield Finding(
            Code.INSERTED,
            mention.concept,
            segment,
            mention.span,
            probability,
            Reason.NOT_IN_SECTION,
            mention.text,
            forms,
        )


def _is_person(renderings: Renderings, mention: Mention) -> bool:
    """Headings have words that no verse has, and may give every word a capital: "Inheritance by Lot"."""
    concept, key = mention.concept, key_of(mention.text)
    return (
        mention.sure
        and mention.verdict is Verdict.RIGHT
        and all(renderings.concept(each).kind == "person" for each in mention.readings)
        and (
            key[0] != LOWER
            or renderings.is_decided(concept)
            or renderings.coverage(concept)[0] >= _WELL_KNOWN
        )
        and not is_common_word(renderings, concept, key, inside_a_clause=False)
    )


def _known_as(renderings: Renderings, mention: Mention) -> set[str]:
    """Every id under which someone of this name goes: Saul's too, for Paul."""
    ids = {id_ for each in mention.readings for id_ in (each, *same_name(renderings.bundled(each)))}
    aliases = (alias for id_ in ids for bearer in bearers_of(id_) for alias in bearer.concepts)
    return {*ids, *aliases, *(other for id_ in ids for other in renderings.concept(id_).related)}


def _people(verse: Passage, links: Links) -> set[str]:
    """The ids of all whom the translation names or the source means."""
    meant = referents(*verse.original)
    ids = {id_ for mention in links.mentions for id_ in mention.readings}
    return ids.union(*(bearer.concepts for bearer in (meant.everyone if meant else ())))


def _is_in(section: Section, ids: Set[str]) -> bool:
    return any(not ids.isdisjoint(_people(*verse)) for verse in section)


def _is_in_chapter(section: Section, ids: Set[str]) -> bool:
    """Or at the start of the next, if the section runs up to it."""
    own = [number for verse, _ in section for number in verse.original]
    numbers = [start + at for start in {n - n % 1000 for n in own} for at in range(_LONGEST_CHAPTER + 1)]
    if own and not source_verse(own[-1] + 1):
        numbers += (own[-1] - own[-1] % 1000 + 1000 + at for at in (1, 2))
    return any(name.concept in ids for verse in map(source_verse, numbers) if verse for name in verse.names)


def _is_a_surname(heading: Segment, links: Links, mention: Mention, present: Set[str]) -> bool:
    """The section has Herod, whom the heading calls Herod Agrippa."""
    before = [each for each in links.mentions if each.span.end + 1 == mention.span.start]
    is_spaced = heading.text[: mention.span.start].endswith(" ")
    return is_spaced and any(not present.isdisjoint(each.readings) for each in before)


def _leading(renderings: Renderings, heading: Links, section: Section) -> list[str]:
    """Those whom the section is about and the heading leaves out, the foremost first."""
    named = {id_ for mention in heading.mentions for id_ in _known_as(renderings, mention)}
    verses = Counter(id_ for verse in section for id_ in _people(*verse))
    mentions = Counter(
        each.concept
        for _, links in section
        for each in links.mentions
        if each.concept not in named and renderings.concept(each.concept).kind == "person"
    )
    least = max(_LEADING * len(section), 2)
    leading = (concept for concept in mentions if verses[concept] >= least)
    return sorted(leading, key=lambda concept: -verses[concept] - mentions[concept])
