"""The rules on spelling, outside the verses. There a word may be cited on purpose, or be no name at all."""

from collections.abc import Iterator

from onoma.core.model import Code, Finding, Passage, Role
from onoma.core.segments import Part
from onoma.core.tokens import key_of
from onoma.lexicon.links import Links, Verdict
from onoma.lexicon.writing.mending import Mender
from onoma.link.linker import Linker
from onoma.rules import rule
from onoma.rules.surroundings import Surroundings

# The most that can be said against a spelling which may be cited.
_CITED = 0.2
# Notes are where the variants of a rarer name are told.
_BEYOND_VARIANTS = 15


def check(linker: Linker, part: Passage, links: Links) -> Iterator[Finding]:
    if all(mention.verdict is Verdict.RIGHT for mention in links.mentions):
        return
    segment, own = part.segment, {name.concept for name in part.names}
    if segment.parent:
        # The verses bear out a word that has no capital to show that it is a name.
        mentions = (
            each._replace(name=each.name._replace(role=Role.REQUIRED))
            if each.name and each.concept in own
            else each
            for each in links.mentions
        )
        links = Links(tuple(mentions), ())
    here = Surroundings(linker, [part], [links], 0)
    right = {mention.concept for mention in links.mentions if mention.verdict is Verdict.RIGHT}
    for finding in rule(Code.REJECTED).check(here, ()):
        is_used = finding.concept in own and finding.concept not in right and segment.part is not Part.NOTE
        yield finding._replace(safe=finding.safe and is_used)
    for finding in rule(Code.MISSPELLED).check(here, ()):
        is_cited = segment.part is Part.NOTE and (finding.concept in right or _is_a_variant(here, finding))
        is_weak = is_cited or not finding.suggestions or _is_its_people(here, finding)
        yield finding._replace(probability=min(finding.probability, _CITED)) if is_weak else finding


def _is_its_people(here: Surroundings, finding: Finding) -> bool:
    """A letter is called after the people of a place, whom its verses need never name: Colossians."""
    is_a_place = here.renderings.concept(finding.concept).kind == "place"
    word, place = finding.found or "", finding.suggestions[0]
    return is_a_place and len(word) > len(place) and Mender(here.renderings).may_be_derived(word, place)


def _is_a_variant(here: Surroundings, finding: Finding) -> bool:
    """Whether a note may well be telling how a manuscript or another language has the name."""
    renderings, concept = here.renderings, here.renderings.concept(finding.concept)
    is_own = any(name.concept == concept.id for name in here.passage.names)
    uses = renderings.coverage(concept.id)[0]
    if renderings.is_decided(concept.id):
        # Among thousands of rare names, one is like any word that a note cites: Targum, Tarsus.
        return 0 < uses < _BEYOND_VARIANTS and not is_own
    kin = (concept, *map(renderings.concept, concept.related))
    spellings = {key_of(text) for each in kin for text in (each.name, *each.spellings)}
    return key_of(finding.found or "") in spellings or uses < _BEYOND_VARIANTS or not is_own
