"""One checked file, with the look-ups that requests need."""

from collections.abc import Callable
from functools import cached_property
from itertools import compress, count
from operator import attrgetter, not_
from typing import NamedTuple, TypeVar

from lsprotocol import types

from onoma.analysis.translation import Result, Translation
from onoma.core.model import SEGMENT_START, Passage, Role, SourceName
from onoma.core.moved import first_from
from onoma.core.segments import Segment, Span
from onoma.core.steps import Steps
from onoma.lexicon.links import Links, Mention
from onoma.lsp.state.documents import OpenDocument
from onoma.lsp.transport.lines import Lines
from onoma.messages.names import name_in_sentence
from onoma.rules.findings import Findings
from onoma.workspace.cache import Stage

T = TypeVar("T")


class Verse(NamedTuple):
    """A verse, line or message, with its source and the names of both."""

    passage: Passage
    links: Links

    @property
    def segment(self) -> Segment:
        return self.passage.segment

    def mention_at(self, offset: int) -> Mention | None:
        """The name that a cursor in the file touches. Of two, it is the one after the cursor."""
        for mention in reversed(self.links.mentions):
            start, end = self.segment.locate(mention.span)
            if start <= offset <= end:
                return mention
        return None

    def source_names(self) -> list[tuple[SourceName, Mention | None]]:
        """In the order of the source, each with the word that renders it."""
        rendered = [(mention.name, mention) for mention in self.links.mentions if mention.name]
        names: list[tuple[SourceName, Mention | None]] = [(name, None) for name in self.links.absent]
        return sorted([*rendered, *names], key=lambda pair: pair[0].position)


class View:
    def __init__(
        self, translation: Translation, result: Result, document: OpenDocument | None, encoding: str
    ) -> None:
        """`document` is None for a file that is not open."""
        self.translation = translation
        self.result = result
        self.document = document
        self.path = result.draft.path
        self.text = result.draft.text
        self.uri = document.uri if document else self.path.as_uri()
        self._encoding = encoding

    @cached_property
    def lines(self) -> Lines:
        return self.document.lines if self.document else Lines(self.text, self._encoding)

    @property
    def findings(self) -> Findings:
        """None in a file that is out of step with its source, where no pairing can be trusted."""
        return Findings() if self.result.draft.out_of_step else self.result.findings

    def verses(self) -> list[Verse]:
        """Those that are drafted."""
        return list(map(Verse, self.result.draft.passages, self.result.links))

    def counted(self, slot: str, key: object, work: Callable[[Passage, Links], T]) -> Steps[list[T]]:
        """A result for each drafted verse. Only those that were linked again are counted again."""
        linked, cache = self.translation.link(self.path), self.translation.snapshot.cache
        known, marks = cache.get(Stage(slot, (self.path, key), dict[object, T])), linked.marks
        for index in compress(count(), map(not_, map(known.__contains__, marks))):
            known[marks[index]] = work(linked.passages[index], linked.links[index])
            yield
        results = list(map(known.__getitem__, marks))
        if len(known) > 2 * len(marks):
            cache.put(slot, (self.path, key), dict(zip(marks, results, strict=True)))
        return results

    def undrafted(self) -> list[Verse]:
        """The empty ones, in which every name of the source is absent."""
        if not self.result.draft.undrafted:
            return []
        linker, decisions = self.translation.linker, self.translation.table.decisions
        ignored = {concept for concept, decision in decisions.items() if decision.ignore}

        def absent(passage: Passage) -> tuple[SourceName, ...]:
            names = linker.names(passage)
            return tuple(name for name in names if name.role is Role.REQUIRED and name.concept not in ignored)

        return [Verse(each, Links((), absent(each))) for each in self.translation.undrafted(self.path)]

    def verse_at(self, offset: int) -> Verse | None:
        """Or the heading, note or other part that a cursor is in."""
        parts, segments = self.result.parts, self.result.draft.document.segments
        # No part runs on past the start of a verse.
        before = first_from(segments, offset, attrgetter("start"))
        since = segments[before - 1].start if before else 0
        first, stop = (first_from(parts, at, lambda part: part[0].start) for at in (since, offset))
        for part, links in reversed(parts[first:stop]):
            if part.start < offset < part.end or offset == part.end == len(self.text):
                return Verse(Passage(part, ()), links)
        segment = self.result.draft.document.segment_at(offset)
        return self.verse_of(segment) if segment else None

    def verse_of(self, segment: Segment) -> Verse | None:
        """None for a segment that has no source."""
        if segment.part:
            return next(
                (Verse(Passage(part, ()), links) for part, links in self.result.parts if part == segment),
                None,
            )
        if not segment.text:
            return next((verse for verse in self.undrafted() if verse.segment.start == segment.start), None)
        passages = self.result.draft.passages
        index = first_from(passages, segment.start, SEGMENT_START)
        if index < len(passages) and (passage := passages[index]).segment.start == segment.start:
            return Verse(passage, self.result.links[index])
        return None

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri, self.lines.range(span))

    def name_of(self, concept: str) -> str:
        """What people call a concept."""
        is_known = concept in self.translation.catalogue
        return name_in_sentence(self.translation.linker.profile(concept)) if is_known else concept
