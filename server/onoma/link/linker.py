"""Linking the names of one passage to its source."""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat
from operator import attrgetter
from typing import Self
from weakref import WeakKeyDictionary

from onoma.core.copies import is_copied_segment
from onoma.core.limits import MAX_SEGMENT_NAMES
from onoma.core.memo import Memo
from onoma.core.model import Catalogue, Passage, Role, SourceName
from onoma.core.segments import Segment, Span
from onoma.core.text import is_unspaced, word_spans, words
from onoma.core.tokens import follows_a_word, key_of, letters_of
from onoma.lexicon.judging import Judgement
from onoma.lexicon.lexicon import Lexicon
from onoma.lexicon.links import NO_LINKS, Links, Mention, Profile, Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.safety import is_common_word
from onoma.link.bearers import Bearers
from onoma.link.copying import is_copied_name
from onoma.link.matcher import Match
from onoma.link.reach import Reach, reach_of
from onoma.link.searching import Search
from onoma.link.spotting import Spotter
from onoma.link.terms import find_term
from onoma.scripture.referents import meant_concepts
from onoma.table.table import Table

_RIGHT, _MISSPELLED = Verdict.RIGHT, Verdict.MISSPELLED
_REQUIRED, _TITLE = Role.REQUIRED, Role.TITLE
_SMALL_WORD = 3
_BY_PLACE, _CONCEPT = attrgetter("span"), attrgetter("concept")


class Linker:
    """Finds names with a lexicon and a table. The same passage always gives the same links."""

    def __init__(self, lexicon: Lexicon, table: Table, catalogue: Catalogue) -> None:
        self.table = table
        self.renderings = Renderings(lexicon, table, catalogue)
        self._spotter = Spotter(self.renderings)
        self._bearers = Bearers(self.renderings)
        self._relatives = Memo(self.renderings.relatives)
        self.near_misses = self._spotter.near_misses
        self._ignored = {decision.id for decision in table.decisions.values() if decision.ignore}
        forms = (
            form for decision in table.decisions.values() for form in (*decision.forms, *decision.reject)
        )
        self._in_capitals = tuple({form.capitalize() for form in forms if form.isupper() and form.isalpha()})
        self._has_terms = any(map(self.may_be_a_term, table.decisions))
        self._with_namesakes = {decision.of for decision in table.decisions.values() if decision.of}
        self._reaches = WeakKeyDictionary[Linker, Reach | None]()

    def reach(self, earlier: "Linker") -> Reach | None:
        """Where its results may differ from another's. None if that is anywhere."""
        if earlier not in self._reaches:
            is_alike = earlier._has_terms == self._has_terms
            self._reaches[earlier] = reach_of(earlier._spotter, self._spotter) if is_alike else None
        return self._reaches[earlier]

    def after(self, earlier: "Linker | None") -> Self:
        """Spare it judging again the names that a decision has left alone."""
        # In a short text, one name's entry bears on what is taken for a case of another.
        if earlier and self.renderings.grammar.is_learned and (reach := self.reach(earlier)):
            self.renderings.take_over(earlier.renderings, reach.names)
        return self

    def link(self, passage: Passage) -> Links:
        links = self._by_name(passage)
        if not links.mentions:
            return links
        for mention in links.mentions:
            if mention.text[1:2].isupper() and mention.text[-1].islower():
                links = links._replace(mentions=tuple(map(self._with_capitals_judged, links.mentions)))
                break
        return self._bearers.told_apart(links) if passage.original else links

    def _with_capitals_judged(self, mention: Mention) -> Mention:
        is_slip = mention.verdict is _RIGHT and self.renderings.has_stray_capital(mention.text)
        return mention._replace(verdict=_MISSPELLED) if is_slip else mention

    def _by_name(self, passage: Passage) -> Links:
        text, names = passage.segment.text, self.names(passage)
        if passage.source and is_copied_segment(passage) and not self._is_a_title(text, names):
            absent = [n for n in names if n.role is _REQUIRED and n.concept not in self._ignored]
            return Links((), tuple(absent), copied=bool(absent))
        matches = self._spotter.find(self._as_printed(passage.segment) if self._in_capitals else text)
        if not names and not matches:
            return NO_LINKS
        if (
            len(names) == len(matches)
            and not passage.source
            and (links := self._in_order(text, names, matches))
        ):
            return links
        mentions, waiting, spare = self._pair(text, names, matches)
        if self._has_terms:
            mentions, waiting = self._with_terms(text, mentions, waiting, matches)
        if absent := [name for name in waiting if name.role is _REQUIRED]:
            search = Search(self.renderings, text, mentions, spare)
            found = [(name, search.find(name)) for name in absent]
            mentions += [self._mention(text, name, *place) for name, place in found if place]
            absent = [name for name, place in found if not place and name.concept not in self._ignored]
        if spare:
            surplus = self._surplus(text, spare, [mention.span for mention in mentions], names, passage)
            mentions += islice((m for m in surplus if self._is_meant(m, passage)), MAX_SEGMENT_NAMES)
        counted = [
            m
            for m in mentions
            if (not m.name or m.name.role is not _TITLE) and m.concept not in self._ignored
        ]
        counted.sort(key=_BY_PLACE)
        return Links(tuple(counted), tuple(absent))

    def names(self, passage: Passage) -> Sequence[SourceName]:
        """The passage's source names, with each namesake in the place of its bundled id."""
        if not self._with_namesakes or self._with_namesakes.isdisjoint(map(_CONCEPT, passage.names)):
            return passage.names
        return [n._replace(concept=self.table.namesake(n, passage.segment.verses)) for n in passage.names]

    def profile(self, concept: str) -> Profile:
        return self.renderings.profile(concept)

    def may_be_a_term(self, concept: str) -> bool:
        return self.renderings.concept(concept).kind in ("term", "")

    def concepts(self) -> list[str]:
        """The ids that have a rendering or a decision."""
        return self.renderings.concepts()

    def _is_a_title(self, text: str, names: Sequence[SourceName]) -> bool:
        """A product or a work, with a capital on each long word, may stay unless the table says no."""
        is_titled = not any(
            len(word) > _SMALL_WORD and word == word.lower() and word.isalpha() for word in words(text)
        )
        return (
            is_titled
            and text != text.lower()
            and not any(self.renderings.is_decided(name.concept) for name in names)
        )

    def _is_meant(self, surplus: Mention, passage: Passage) -> bool:
        """A form that is ruled out for one name is often the right word where the source has another."""
        concept = surplus.concept
        if any(name.concept == concept for name in self.names(passage)):
            return True
        # A term is a common word, which a translation may need for other things too.
        if self.renderings.concept(concept).kind == "term":
            return False
        if surplus.verdict is not Verdict.REJECTED:
            return True
        # Scripture supplies names for pronouns.
        is_name = bool(passage.segment.verses or passage.segment.part)
        inside = follows_a_word(passage.segment.text, surplus.span.start)
        return is_name and not is_common_word(self.renderings, concept, key_of(surplus.text), inside)

    def _as_printed(self, segment: Segment) -> str:
        """A word that has markup of its own may be set in small capitals: `\\nd Lord\\nd*` is LORD."""
        text = segment.text
        pieces = segment.piece_starts() if any(map(text.__contains__, self._in_capitals)) else ()
        has_one = any(map(text.startswith, repeat(self._in_capitals), pieces))
        for start, end in word_spans(text) if has_one else ():
            word = text[start:end]
            is_marked = start in pieces and (end in pieces or end == len(text))
            if is_marked and word in self._in_capitals and len(word.upper()) == len(word):
                text = text[:start] + word.upper() + text[end:]
        return text

    def _in_order(
        self, text: str, names: Sequence[SourceName], matches: list[Match[Judgement]]
    ) -> Links | None:
        """The usual case, which needs no weighing: each name has its word, in the order of the source."""
        mentions, reached = [], 0
        for name, (start, end, _, readings, _, _) in zip(names, matches, strict=True):
            judgement = readings.get(name.concept)
            if judgement is None or judgement.verdict is not _RIGHT or start < reached:
                return None
            reached = end
            if name.role is not _TITLE and name.concept not in self._ignored:
                # The constructors would take twice as long.
                span = tuple.__new__(Span, (start, end))
                fields = name.concept, span, text[start:end], _RIGHT, name, judgement.sure, (*readings,)
                mentions.append(tuple.__new__(Mention, fields))
        return Links(tuple(mentions), ())

    def _pair(
        self, text: str, names: Sequence[SourceName], matches: list[Match[Judgement]]
    ) -> tuple[list[Mention], list[SourceName], list[Match[Judgement]]]:
        """Give each name the word that suits it best. Return the names and the words left over."""
        offers = []
        for index, (concept, position, role, *_) in enumerate(names):
            relatives = self._relatives[concept]
            for number, (start, end, _, readings, _, _) in enumerate(matches):
                judgement, borrowed = readings.get(concept), False
                if judgement is None or judgement.verdict is _MISSPELLED:
                    may_borrow = judgement is None or not self.renderings.is_decided(concept)
                    if may_borrow and not readings.keys().isdisjoint(relatives):
                        lent = [readings[id_] for id_ in relatives if id_ in readings]
                        if right := [other for other in lent if other.verdict is _RIGHT]:
                            judgement, borrowed = right[0], True
                    if judgement is None or (
                        not borrowed and self._is_better_read_otherwise(concept, matches[number])
                    ):
                        continue
                wrong, distance = judgement.verdict is not _RIGHT, abs(start / len(text) - position)
                offers.append((wrong, borrowed, role, start - end, distance, index, number, judgement))
        offers.sort()

        mentions: list[Mention] = []
        waiting: list[SourceName | None] = list(names)
        taken: list[Span] = []
        for _, _, _, _, _, index, number, judgement in offers:
            name, match = waiting[index], matches[number]
            if name and not match.overlaps(taken):
                waiting[index] = None
                taken.append(Span(match.start, match.end))
                mentions.append(self._mention(text, name, taken[-1], judgement, tuple(match.readings)))
        spare = [s for s in matches if not s.overlaps(taken)] if len(taken) < len(matches) else []
        return mentions, [name for name in waiting if name], spare

    def _with_terms(
        self, text: str, mentions: list[Mention], waiting: list[SourceName], matches: list[Match[Judgement]]
    ) -> tuple[list[Mention], list[SourceName]]:
        """Look again for the chosen terms that no word renders as it stands. Two may share a compound."""
        ruled_out = [
            m for m in matches if any(each.verdict is Verdict.REJECTED for each in m.readings.values())
        ]
        kept = [m for m in mentions if m.verdict in (_RIGHT, Verdict.REJECTED)]
        left: list[SourceName] = []
        doubts = [(m.name, m) for m in mentions if m.name and m not in kept]
        for name, doubt in (*doubts, *((name, None) for name in waiting)):
            kind, span = self.renderings.concept(name.concept).kind, None
            if self.renderings.is_decided(name.concept) and self.may_be_a_term(name.concept):
                barred = [Span(m.start, m.end) for m in ruled_out if name.concept in m.readings]
                barred += (m.span for m in kept if m.concept == name.concept)
                is_term = kind == "term" or name.word.islower()
                span = find_term(text, self.table.decisions[name.concept].forms, name.word, barred, is_term)
            if span:
                kept.append(
                    Mention(name.concept, span, text[slice(*span)], _RIGHT, name, True, (name.concept,))
                )
            elif doubt:
                kept.append(doubt)
            else:
                left.append(name)
        return kept, left

    def _mention(
        self, text: str, name: SourceName, span: Span, judgement: Judgement, readings: tuple[str, ...] = ()
    ) -> Mention:
        written = text[span.start : span.end]
        verdict, sure, _ = judgement
        if name.word and is_copied_name(self.renderings, written, name, judgement):
            verdict, sure = Verdict.UNTRANSLATED, sure or self.renderings.is_decided(name.concept)
        return Mention(name.concept, span, written, verdict, name, sure, readings or (name.concept,))

    def _surplus(
        self,
        text: str,
        spare: list[Match[Judgement]],
        taken: list[Span],
        names: Sequence[SourceName],
        passage: Passage,
    ) -> Iterator[Mention]:
        """The names that the source does not ask for. The longest wins."""
        in_source = {name.concept for name in names if name.role is not _TITLE}
        for match in sorted(spare, key=lambda match: match.start - match.end):
            if match.overlaps(taken):
                continue
            start, end, _, readings, free, telling = match
            taken.append(Span(start, end))
            concept = next((id_ for id_ in readings if id_ in in_source), next(iter(readings)))
            if readings[concept].verdict is _MISSPELLED and concept not in in_source:
                # A slip in a name that the translator has supplied for a pronoun.
                meant = meant_concepts(passage.original) or ()
                concept = next((id_ for id_ in readings if id_ in meant), concept)
                free = free or concept in meant
            verdict, sure, _ = readings[concept]
            if (free or concept in in_source) and not self.renderings.is_title(concept):
                yield Mention(
                    concept, taken[-1], text[start:end], verdict, None, sure and telling, tuple(readings)
                )

    def _is_better_read_otherwise(self, concept: str, match: Match[Judgement]) -> bool:
        """Whether a near miss of one name is another name, or a string that a search would cut better."""
        if any(form.key == match.key for form in self.renderings.right_forms(concept)[:1]):
            return False
        entry = self.table.decisions.get(concept)
        # What the name's other bearers are called is this one's old spelling.
        if entry and entry.bearer and entry.of in match.readings:
            return False
        right = (judgement.verdict is _RIGHT and judgement.sure for judgement in match.readings.values())
        return is_unspaced(letters_of(match.key)) or any(right)
