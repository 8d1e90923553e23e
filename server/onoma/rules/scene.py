"""One passage among its neighbours, as the rules see it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onoma.core.model import DIVINE_NAMES, Passage, Role, Severity, SourceName
from onoma.lexicon.links import Links, Mention
from onoma.link.linker import Linker
from onoma.scripture import source_verse

# In verses: how far back a name counts as just given, and how far off the source has it nearby.
_JUST_BEFORE, _NEARBY = 4, 4
# A story goes on being about the people that it has named, and may introduce them early.
_STORY_BEFORE, _STORY_AFTER = 20, 8
# No passage has a bearing on one that is further off than this.
REACH = 40
# Beyond this, only its source has a bearing.
DRAFT_REACH = _JUST_BEFORE


class Assessment(NamedTuple):
    """How much an absent or added name matters, and the words that follow the name in the message."""

    severity: Severity
    remark: str


class Scene:
    def __init__(
        self, linker: Linker, passages: Sequence[Passage], links: Sequence[Links], index: int
    ) -> None:
        self.linker, self.renderings = linker, linker.renderings
        self.passage, self.links = passages[index], links[index]
        self.segment = self.passage.segment
        self._passages, self._links, self._index = passages, links, index

    def is_dismissed(self, concept: str) -> bool:
        return self.linker.table.is_dismissed(concept, self.passage)

    def is_strict(self, concept: str) -> bool:
        decision = self.linker.table.decisions.get(concept)
        return concept in DIVINE_NAMES if decision is None or decision.strict is None else decision.strict

    def family(self, *concepts: str) -> set[str]:
        """These concepts and their relatives."""
        return {id_ for concept in concepts for id_ in (concept, *self.renderings.concept(concept).related)}

    def is_rendered_here(self, family: set[str]) -> bool:
        return any(m.name and m.concept in family for m in self.links.mentions)

    def shares_a_word(self, concept: str) -> bool:
        """Whether a word that could render the concept is here for another name."""
        return any(concept in mention.readings for mention in self.links.mentions)

    def was_just_given(self, family: set[str]) -> bool:
        return any(
            _names(m, family) for at in self._around(-_JUST_BEFORE, 0) for m in self._links[at].mentions
        )

    def is_in_source_nearby(self, family: set[str]) -> bool:
        for at in self._around(-_STORY_BEFORE, _STORY_AFTER):
            if _has(self.linker.names(self._passages[at]), family):
                return True
        if not self.passage.original or self.passage.source:
            return False
        # The verses around it may not be drafted yet.
        first, last = self.passage.original[0], self.passage.original[-1]
        verses = map(source_verse, [*range(first - _NEARBY, first), *range(last + 1, last + _NEARBY + 1)])
        return any(verse and _has(verse.names, family) for verse in verses)

    def is_in_source_within_reach(self, family: set[str]) -> bool:
        return any(_has(self.linker.names(self._passages[at]), family) for at in self._around(-REACH, REACH))

    def is_surplus_next_door(self, family: set[str]) -> bool:
        return any(
            not m.name and _names(m, family) for at in self._around(-1, 1) for m in self._links[at].mentions
        )

    def is_absent_next_door(self, family: set[str]) -> bool:
        return any(name.concept in family for at in self._around(-1, 1) for name in self._links[at].absent)

    def is_in_brackets(self, mention: Mention) -> bool:
        """Editions put in square brackets what they take from another text or add for the reader."""
        before, after = self.segment.text[: mention.span.start], self.segment.text[mention.span.end :]
        return self.segment.verses is not None and (
            before.rfind("[") > before.rfind("]") or 0 <= after.find("]") < (after + "[").find("[")
        )

    def describe(self, concept: str, word: str = "") -> str:
        """A name as a message gives it: `Elimelech (אֱלִימֶלֶךְ)`."""
        known = self.renderings.concept(concept)
        word = word or known.lemma
        return f"{known.name} ({word})" if word and word != known.name else known.name

    def evidence(self, concept: str) -> str:
        """A sentence on how the name is rendered."""
        profile = self.linker.profile(concept)
        if profile.decided:
            return f'The chosen rendering is "{profile.rendering}".'
        if profile.rendering is None:
            return "No rendering of it is known yet."
        unit = "verse" if self.segment.verses else "segment"
        forms = " or a form of it" if len(profile.spellings) > 1 else ""
        units = unit if profile.expected == 1 else f"{unit}s"
        return f'Rendered "{profile.rendering}"{forms} in {profile.rendered} of {profile.expected} {units}.'

    def _around(self, first: int, last: int) -> Iterator[int]:
        """The neighbouring verses of the same book. Lines and messages have none."""
        here = self.segment.verses
        if here is None:
            return
        for at in range(
            min(self._index + last, len(self._passages) - 1), max(self._index + first, 0) - 1, -1
        ):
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
                yield at


def _has(names: Sequence[SourceName], family: set[str]) -> bool:
    return any(name.concept in family and name.role is not Role.TITLE for name in names)


def _names(mention: Mention, family: set[str]) -> bool:
    return mention.concept in family or not family.isdisjoint(mention.readings)
