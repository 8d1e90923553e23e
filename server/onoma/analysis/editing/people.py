"""Which bearer of a name each of its uses is for, also where the translation has supplied it."""

from bisect import bisect_left
from collections.abc import Sequence

from onoma.analysis.translation import Result
from onoma.core.model import Passage, SourceName
from onoma.core.segments import Segment
from onoma.core.tokens import key_of
from onoma.lexicon.links import Mention, Profile
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.suggestions import forms_for
from onoma.messages.names import shown_name
from onoma.scripture.bearers import Bearer, called, known_bearer, namesakes, same_name, usual_bearer
from onoma.scripture.referents import referents


def possible_bearers(renderings: Renderings, passage: Passage, mention: Mention) -> Sequence[Bearer]:
    """The one whom the source names there. For a supplied name, those of it to whom the verse refers."""
    concept = renderings.bundled(mention.concept)
    if mention.name:
        bearer = known_bearer(renderings.bearer(mention.name))
        return [bearer] if bearer.description else []
    return _referred_to(passage, namesakes(concept))


def readers_name(renderings: Renderings, name: SourceName) -> str:
    """What to call the one whom the source names: Jude, though his id is Judas's."""
    is_listed = name.bearer and renderings.bundled(name.concept) == name.concept
    english = called(known_bearer(name.bearer), name.concept) if is_listed else None
    return shown_name(renderings.profile(name.concept), english)


def for_bearer(renderings: Renderings, profile: Profile, name: SourceName) -> Profile:
    """With this bearer's own rendering, where the draft spells them apart from the usual one."""
    concept, bearer, usage = (
        renderings.bundled(name.concept),
        renderings.bearer(name),
        renderings.survey.namesakes,
    )
    if renderings.is_decided(name.concept) or not usage.apart_from(concept, bearer):
        return profile
    if usage.is_called(concept, bearer, key_of(profile.rendering or "")):
        return profile
    return profile._replace(rendering=next((form.text for form in forms_for(renderings, name)), None))


def _referred_to(passage: Passage | None, bearers: Sequence[Bearer]) -> list[Bearer]:
    found = referents(*passage.original) if passage and bearers else None
    return [each for each in found.everyone if each in bearers] if found else []


class Cast:
    """The bearers of one name in one file."""

    def __init__(self, renderings: Renderings, result: Result, concept: str) -> None:
        self._renderings, self._concept = renderings, renderings.bundled(concept)
        self._ids, self._bearers = same_name(self._concept), namesakes(self._concept)
        passages = result.draft.passages if len(self._bearers) > 1 else ()
        self._passages = {passage.segment.start: passage for passage in passages}
        self._starts = list(self._passages)
        self._named = [
            (index, bearer)
            for index, passage in enumerate(passages)
            for name in passage.names
            if name.concept in self._ids and (bearer := known_bearer(renderings.bearer(name))).description
        ]

    def who(self, segment: Segment, mention: Mention | None) -> Bearer | None:
        """None unless the name has several bearers, and the text is Scripture."""
        if not self._passages:
            return None
        usual = usual_bearer(self._concept)
        if mention and mention.name:
            bearer = known_bearer(self._renderings.bearer(mention.name))
            if bearer in self._bearers:
                return bearer
            # A related name that is written alike, as a people's may be, goes with the best known bearer.
            return None if self._renderings.bundled(mention.concept) in self._ids else usual
        passage = None if segment.part else self._passages.get(segment.start)
        possible = _referred_to(passage, self._bearers) or self._bearers
        here = bisect_left(self._starts, segment.start)
        # A heading announces whom the verses after it name, and a verse goes on about those before.
        ahead = 2 * (passage is None) - 1
        near = [(abs(at - here - ahead / 4), each) for at, each in self._named if each in possible]
        return min(near)[1] if near else usual if usual in possible else possible[0]
