"""One passage among its neighbours, as the rules see it."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from onoma.core import trees
from onoma.core.model import DIVINE_NAMES, Finding, Passage, Role, SourceName
from onoma.core.segments import Span
from onoma.core.text import is_unspaced
from onoma.core.tokens import key_of, tokens_of
from onoma.lexicon.lexicon import Company
from onoma.lexicon.links import Links, Mention
from onoma.link.gaps import HOLE
from onoma.link.linker import Linker
from onoma.scripture import source_verse
from onoma.scripture.distances import FAR, verses_between

# In verses. No passage has a bearing on one that is further off.
REACH = 4
# The probability of a finding that follows from the team's own decision.
DECIDED = 0.95
_BENEFIT = 0.4

Matter = TypeVar("Matter", SourceName, Mention)
Clues = TypeVar("Clues", bound=NamedTuple)


class Surroundings:
    def __init__(
        self, linker: Linker, passages: Sequence[Passage], links: Sequence[Links], index: int
    ) -> None:
        self.linker, self.renderings = linker, linker.renderings
        self.passage, self.links = passages[index], links[index]
        self.segment = self.passage.segment
        self._passages, self._links, self._index = passages, links, index
        self._judged: dict[object, tuple[Any, float]] = {}

    def judged(
        self, clues_of: Callable[["Surroundings", Matter], Clues], matter: Matter
    ) -> tuple[Clues, float]:
        """The clues to an absent name or an added one, and the model's probability. Several rules ask."""
        if matter not in self._judged:
            clues = clues_of(self, matter)
            self._judged[matter] = clues, trees.probability(clues)
        return self._judged[matter]

    def is_dismissed(self, concept: str) -> bool:
        return self.linker.table.is_dismissed(concept, self.passage)

    def is_settled(self, finding: Finding) -> bool:
        """A copied segment has one finding for all its names, and dismissing any of them settles it."""
        others = (name.concept for name in self.links.absent if self.links.copied)
        return any(map(self.is_dismissed, (finding.concept, *others)))

    def excused(self, probability: float, odds: float = 1) -> float:
        """For what translations often do, a draft too short to show its habits is given the benefit."""
        probability = odds * probability / (odds * probability + 1 - probability)
        return probability if self.renderings.survey.habits.are_known else _BENEFIT * probability

    def is_strict(self, concept: str) -> bool:
        decision = self.linker.table.decisions.get(concept)
        return concept in DIVINE_NAMES if decision is None or decision.strict is None else decision.strict

    def family(self, *concepts: str) -> set[str]:
        """These concepts and their relatives."""
        return {id_ for concept in concepts for id_ in (concept, *self.renderings.concept(concept).related)}

    @cached_property
    def linked(self) -> list[Mention]:
        return [mention for mention in self.links.mentions if mention.name]

    @cached_property
    def surplus(self) -> list[Mention]:
        return [each for each in self.links.mentions if not (each.name or self.is_dismissed(each.concept))]

    def is_rendered_here(self, family: Set[str]) -> bool:
        return any(mention.concept in family for mention in self.linked)

    def given(self, family: Set[str], side: int) -> int:
        """How many verses before (-1) or after (1) the translation has the name."""
        return self._nearest(side, lambda links: any(_names(m, family) for m in links.mentions))

    def surplus_near(self, family: Set[str]) -> int:
        return self._nearest(0, lambda links: any(not m.name and _names(m, family) for m in links.mentions))

    def absent_near(self, family: Set[str]) -> int:
        return self._nearest(0, lambda links: any(name.concept in family for name in links.absent))

    @property
    def absent_around(self) -> int:
        """How many names the two verses on either side lack."""
        return sum(len(self._links[self._index + at].absent) for at in self._neighbours if abs(at) <= 2)

    def in_source(self, family: Set[str]) -> tuple[int, int]:
        """How many verses before and after the source has the name, whether they are drafted or not."""
        original = self.passage.original
        bundled = {self.renderings.bundled(concept) for concept in family}
        before, after = verses_between(original[0], bundled) if original else (FAR, FAR)
        if self.passage.source or bundled != family or not original:
            for offset in self._neighbours:
                if _has(self.linker.names(self._passages[self._index + offset]), family):
                    before, after = (
                        (min(before, -offset), after) if offset < 0 else (before, min(after, offset))
                    )
        return before, after

    @cached_property
    def fullness(self) -> float:
        """Its length for its source's, against the same for the verses around it."""
        ratios = [_ratio(self._passages[self._index + offset]) for offset in self._neighbours]
        usual = sorted(filter(None, ratios))
        own = _ratio(self.passage)
        return own / usual[len(usual) // 2] if own and usual else 1

    @cached_property
    def has_hole(self) -> bool:
        """Whether its punctuation shows that a word is gone, and the verses around are not typed so too."""
        texts = (self._passages[self._index + offset].segment.text for offset in self._neighbours)
        return (
            HOLE.search(self.segment.text) is not None
            and sum(HOLE.search(text) is not None for text in texts) < 2
        )

    def keeps(self, company: Company) -> int:
        """How telling the best of those words is that this segment has."""
        keys = (token.key for token in tokens_of(self.segment.text)) if company.words else ()
        return max((company.words.get(key, 0) for key in keys), default=0)

    def fitted(self, finding: Finding) -> Finding:
        """With fixes that suit what the word is joined to: the rest of a learned string, or an affix."""
        if not finding.suggestions:
            return finding
        (start, end), text = finding.span, self.segment.text
        forms = [self._without_overlap(form, text[end:]) for form in finding.suggestions]
        endings, joints = self.renderings.survey.set_off_endings, self.renderings.survey.joints
        if ending := endings.at(text, end):
            forms = [form + endings.moved(ending, form) for form in forms]
        span = Span(joints.start(text, start), end + len(ending))
        word = text[span.start : span.end]
        fixes = dict.fromkeys(joints.moved(word, form) for form in forms)
        return finding._replace(
            span=span, found=word, suggestions=tuple(each for each in fixes if each != word)
        )

    def _without_overlap(self, form: str, after: str) -> str:
        """Without spaces, a name is learned both with and without a title such as "river" after it."""
        cuts = range(1, len(form)) if is_unspaced(form) else ()
        shorter = (form[:at] for at in cuts if after.startswith(form[at:]))
        return next((each for each in shorter if key_of(each) in self.renderings.lexicon.forms), form)

    def is_in_brackets(self, mention: Mention) -> bool:
        """Editions put in square brackets what they take from another text or add for the reader."""
        before, after = self.segment.text[: mention.span.start], self.segment.text[mention.span.end :]
        return self.segment.verses is not None and (
            before.rfind("[") > before.rfind("]") or 0 <= after.find("]") < (after + "[").find("[")
        )

    def _nearest(self, side: int, has: Callable[[Links], bool]) -> int:
        offsets = (offset for offset in self._neighbours if offset * side >= 0)
        return next((abs(offset) for offset in offsets if has(self._links[self._index + offset])), FAR)

    @cached_property
    def _neighbours(self) -> list[int]:
        """Where the verses around it are, the nearest first. Lines and messages have none."""
        return sorted(self._around(), key=abs)

    def _around(self) -> Iterator[int]:
        here = self.segment.verses
        if here is None:
            return
        for at in range(max(self._index - REACH, 0), min(self._index + REACH + 1, len(self._passages))):
            there = self._passages[at].segment.verses
            if at == self._index or there is None or there.book != here.book:
                continue
            # An undrafted gap may lie between two drafted verses.
            if there.chapter == here.chapter:
                gap = max(there.first - here.last, here.first - there.last)
            else:
                gap = (there if at > self._index else here).first + 10 * (
                    abs(there.chapter - here.chapter) - 1
                )
            if gap <= abs(at - self._index) + 2:
                yield at - self._index


def _ratio(passage: Passage) -> float:
    length = sum(verse.characters for verse in map(source_verse, passage.original) if verse)
    return len(passage.segment.text) / length if length else 0


def _has(names: Sequence[SourceName], family: Set[str]) -> bool:
    return any(name.concept in family and name.role is not Role.TITLE for name in names)


def _names(mention: Mention, family: Set[str]) -> bool:
    return mention.concept in family or not family.isdisjoint(mention.readings)
