"""Linking the names of one passage to its source."""

from collections.abc import Sequence

from onoma.concepts.table import Table
from onoma.linking.lexicon import Lexicon
from onoma.linking.links import Links, Mention, Profile, Verdict
from onoma.linking.renderings import Renderings, Standing
from onoma.linking.searching import ALIKE, Search
from onoma.linking.spotting import Sighting, Spotter
from onoma.linking.suggestions import respell
from onoma.linking.tokens import key_of
from onoma.linking.variation import bare
from onoma.model import Catalogue, Passage, Role, SourceName
from onoma.segments import Segment, Span
from onoma.text import fold, is_unspaced, words

_NOTHING = Links((), ())
# A segment that is little but a name may rightly be the same in both languages.
_WORDS_IN_A_COPY = 2


class Linker:
    """Finds names with a lexicon and a table. The same passage always gives the same links."""

    def __init__(self, lexicon: Lexicon, table: Table, catalogue: Catalogue) -> None:
        self.table = table
        self.renderings = Renderings(lexicon, table, catalogue)
        self._spotter = Spotter(self.renderings)
        self._ignored = {decision.id for decision in table.decisions.values() if decision.ignore}

    def link(self, passage: Passage) -> Links:
        text, names = passage.segment.text, self.names(passage)
        if passage.source and self._is_copy(passage):
            absent = [
                name for name in names if name.role is Role.REQUIRED and name.concept not in self._ignored
            ]
            return Links((), tuple(absent), copied=bool(absent))
        sightings = self._spotter.sightings(text)
        if not names and not sightings:
            return _NOTHING
        mentions, waiting, spare = self._pair(text, names, sightings)
        absent = [name for name in waiting if name.role is Role.REQUIRED]
        if absent:
            absent = self._search(text, absent, spare, mentions)
        if spare:
            mentions += self._surplus(text, spare, mentions, names)
        return Links(
            tuple(sorted(filter(self._counts, mentions), key=lambda mention: mention.span)),
            tuple(name for name in absent if name.concept not in self._ignored),
        )

    def names(self, passage: Passage) -> Sequence[SourceName]:
        """The passage's source names, with each namesake in the place of its bundled id."""
        if not self.table.decisions:
            return passage.names
        return [n._replace(concept=self.table.namesake(n.concept, passage.segment)) for n in passage.names]

    def mentions(self, segment: Segment) -> tuple[Mention, ...]:
        """The names of a segment that has no source."""
        return self.link(Passage(segment, ())).mentions

    def profile(self, concept: str) -> Profile:
        return self.renderings.profile(concept)

    def concepts(self) -> list[str]:
        """The ids that have a rendering or a decision."""
        return self.renderings.concepts()

    def respell(self, mention: Mention, rendering: str) -> str | None:
        """The mention with a new rendering under its affixes; None if it is another word for that id."""
        return respell(self.renderings, mention, rendering)

    def _counts(self, mention: Mention) -> bool:
        if mention.name is not None and mention.name.role is Role.TITLE:
            return False
        return mention.concept not in self._ignored

    def _is_copy(self, passage: Passage) -> bool:
        written = words(fold(passage.segment.text))
        in_names = sum(len(words(name.word)) for name in passage.names)
        if len(written) - in_names < _WORDS_IN_A_COPY:
            return False
        return written == [word for part in passage.source for word in words(fold(part.text))]

    def _pair(
        self, text: str, names: Sequence[SourceName], sightings: list[Sighting]
    ) -> tuple[list[Mention], list[SourceName], list[Sighting]]:
        """Give each name the word that suits it best. Return the names and the words left over."""
        offers = []
        for index, name in enumerate(names):
            relatives = self.renderings.relatives(name.concept)
            for number, sighting in enumerate(sightings):
                readings = sighting.readings
                standing, borrowed = readings.get(name.concept), False
                if standing is None or standing.verdict is Verdict.MISSPELLED:
                    lent = [readings[id_] for id_ in relatives if id_ in readings]
                    if right := [other for other in lent if other.verdict is Verdict.RIGHT]:
                        standing, borrowed = right[0], True
                    elif standing is None or self._is_another_name(sighting):
                        continue
                if _is_inside_a_name(sighting, sightings, names, self.renderings):
                    continue
                distance = abs(sighting.start / len(text) - name.position)
                rank = (standing.verdict is not Verdict.RIGHT, borrowed, name.role, not standing.sure)
                offers.append((rank, sighting.start - sighting.end, distance, index, number, standing))

        mentions: list[Mention] = []
        waiting, spare = dict(enumerate(names)), dict(enumerate(sightings))
        for _, _, _, index, number, standing in sorted(offers):
            if index in waiting and number in spare:
                sighting = spare.pop(number)
                start, end = sighting.start, sighting.end
                name = waiting.pop(index)
                mentions.append(
                    self._mention(text, Span(start, end), name, standing, tuple(sighting.readings))
                )
                for other in [n for n, s in spare.items() if s.start < end and start < s.end]:
                    del spare[other]
        return mentions, list(waiting.values()), list(spare.values())

    def _is_another_name(self, sighting: Sighting) -> bool:
        if is_unspaced(sighting.key[1:]):
            return True
        return any(s.verdict is Verdict.RIGHT and s.sure for s in sighting.readings.values())

    def _mention(
        self, text: str, span: Span, name: SourceName, standing: Standing, readings: tuple[str, ...] = ()
    ) -> Mention:
        written = text[span.start : span.end]
        verdict, sure, _ = standing
        if name.word and verdict is not Verdict.REJECTED and self._is_untranslated(written, name, standing):
            verdict, sure = Verdict.UNTRANSLATED, self.renderings.is_decided(name.concept)
        return Mention(name.concept, span, written, verdict, name, sure, readings or (name.concept,))

    def _is_untranslated(self, written: str, name: SourceName, standing: Standing) -> bool:
        """Whether this is the source's spelling, though the name is rendered otherwise."""
        letters = bare(key_of(written))
        right = self.renderings.right_forms(name.concept)
        if letters != bare(key_of(name.word)) or not right:
            return False
        same = [known for known in right if known.letters == letters]
        if not self.renderings.is_decided(name.concept):
            times = sum(known.use.times for known in same) or 1
            return not standing.relation.is_grammar and right[0].use.times >= 4 * times
        if standing.verdict is Verdict.RIGHT:
            # Both languages may add the same ending to a name that they spell alike.
            alike = bare(key_of(self.renderings.concept(name.concept).name))
            return standing.relation > 0 and not any(
                k.decided and k.letters in (alike, letters) for k in right
            )
        return True

    def _search(
        self, text: str, absent: list[SourceName], spare: list[Sighting], mentions: list[Mention]
    ) -> list[SourceName]:
        """Add the mentions that are in no known form, and return the names that are still absent."""
        others = [Span(s.start, s.end) for s in spare if self._is_known_name(s)]
        search = Search(self.renderings, text, [*(mention.span for mention in mentions), *others])
        still_absent = []
        for name in absent:
            if mention := self._find(text, search, name, mentions) or self._fall_back(
                text, search, name, spare
            ):
                mentions.append(mention)
                search.taken.append(mention.span)
            else:
                still_absent.append(name)
        return still_absent

    def _fall_back(
        self, text: str, search: Search, name: SourceName, spare: list[Sighting]
    ) -> Mention | None:
        """A spare word that was passed over as a poor spelling of this name."""
        for sighting in spare:
            if name.concept in sighting.readings and search.is_free(sighting.start, sighting.end):
                return self._mention(text, Span(*sighting[:2]), name, sighting.readings[name.concept])
        return None

    def _is_known_name(self, sighting: Sighting) -> bool:
        if not sighting.free or not sighting.telling or is_unspaced(sighting.key[1:]):
            return False
        return any(
            standing.verdict is Verdict.RIGHT and standing.sure and not standing.relation
            for standing in sighting.readings.values()
        )

    def _find(self, text: str, search: Search, name: SourceName, mentions: list[Mention]) -> Mention | None:
        concept = name.concept
        if found := search.form_of(concept):
            return self._mention(text, Span(*found[0][:2]), name, found[1])
        if all(m.concept != concept for m in mentions) and (token := search.fused_with_another(concept)):
            if any(m.span == token[:2] and m.name for m in mentions):
                return self._mention(text, Span(*token[:2]), name, Standing(Verdict.RIGHT, False))
        if token := search.copy_of(name):
            if any(known.use.times > 1 or known.decided for known in self.renderings.right_forms(concept)):
                span, sure = Span(*token[:2]), self.renderings.profile(concept).sure
                return Mention(
                    concept, span, text[span.start : span.end], Verdict.UNTRANSLATED, name, sure, (concept,)
                )
            return self._mention(text, Span(*token[:2]), name, Standing(Verdict.RIGHT, False))
        if not self.renderings.right_forms(concept):
            for relative in self.renderings.relatives(concept):
                if not self.renderings.is_title(relative) and (found := search.form_of(relative)):
                    return self._mention(text, Span(*found[0][:2]), name, Standing(Verdict.RIGHT, False))
            alike = search.sounding_like(concept)
            if alike and alike[1] >= ALIKE:
                return self._mention(text, Span(*alike[0][:2]), name, Standing(Verdict.RIGHT, False))
        return None

    def _surplus(
        self, text: str, spare: list[Sighting], linked: list[Mention], names: Sequence[SourceName]
    ) -> list[Mention]:
        taken = [mention.span for mention in linked]
        in_source = {name.concept for name in names if name.role is not Role.TITLE}
        mentions = []
        for sighting in sorted(spare, key=lambda s: s.start - s.end):
            start, end, _, readings, free, telling = sighting
            if any(start < span.end and span.start < end for span in taken):
                continue
            taken.append(Span(start, end))
            concept = next((id_ for id_ in readings if id_ in in_source), next(iter(readings)))
            verdict, sure, _ = readings[concept]
            if (free or concept in in_source) and not self.renderings.is_title(concept):
                mentions.append(
                    Mention(
                        concept,
                        Span(start, end),
                        text[start:end],
                        verdict,
                        None,
                        sure and telling,
                        tuple(readings),
                    )
                )
        return mentions


def _is_inside_a_name(
    sighting: Sighting, sightings: list[Sighting], names: Sequence[SourceName], renderings: Renderings
) -> bool:
    """The longest name wins, unless the longer one is only a guess."""
    for other in sightings:
        if (
            other.start <= sighting.start
            and sighting.end <= other.end
            and other.end - other.start > sighting.end - sighting.start
        ):
            if other.free and any(
                standing.sure and not standing.relation and renderings.is_decided(id_)
                for id_, standing in other.readings.items()
            ):
                return True
    return False
