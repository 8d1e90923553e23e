"""Finding the names of a heading, a note or the like. It has no source, so its verses' names stand in."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from operator import attrgetter

from onoma.core.memo import OwnMemo
from onoma.core.model import Passage, Role, SourceName
from onoma.core.segments import Part, Segment, Span
from onoma.core.tokens import tokens_of
from onoma.lexicon.links import NO_LINKS, Links, Mention, Verdict
from onoma.link.linker import Linker

# After a book's name, or an abbreviation of it.
_CHAPTER_AND_VERSE = re.compile(r"\.?\s*\d+[:.,]\d")
# In the Hebrew numbering and the Greek.
_ACROSTIC = (("PSA", 119), ("PSA", 118))


class PartLinker:
    def __init__(self, linker: Linker) -> None:
        self.linker = linker
        self._near_misses = linker.near_misses
        self._suspects = OwnMemo(self._suspects_in)
        self._with_rejections = {each.id for each in linker.table.decisions.values() if each.reject}

    def link(
        self, part: Segment, around: Sequence[Sequence[SourceName]], in_book: Container[str]
    ) -> tuple[Passage, Links]:
        """`around` is the source names of its verses, or else of its book.

        Unless all is right, they are the passage's names, and every mention has a `name`.
        """
        if _is_a_letter(part):
            return Passage(part, ()), NO_LINKS
        watched = self._with_rejections
        names = stand_ins(n for names in around for n in names if n.concept in watched) if watched else ()
        passage = Passage(part, names)
        may_slip = self._may_hold_a_slip(part, around, in_book)
        mentions = () if may_slip else self.linker.link(passage).mentions
        if may_slip or not all(
            each.verdict is Verdict.RIGHT and (each.concept in in_book or not each.readings[1:])
            for each in mentions
        ):
            passage = Passage(part, stand_ins(name for names in around for name in names))
            mentions = self._weighed(passage, in_book)
        kept = [each for each in mentions if not _CHAPTER_AND_VERSE.match(part.text, each.span.end)]
        return passage, Links(tuple(kept), ())

    def _suspects_in(self, chunk: str) -> list[str]:
        # Most chunks are a word in small letters, or a number.
        if chunk.isascii() and chunk == chunk.lower():
            return []
        return [token.key for token in tokens_of(chunk) if self._near_misses.alike[token.key]]

    def _may_hold_a_slip(
        self, part: Segment, around: Sequence[Sequence[SourceName]], in_book: Container[str]
    ) -> bool:
        keys = [
            key for keys in filter(None, map(self._suspects.__getitem__, part.text.split())) for key in keys
        ]
        at_hand = {name.concept for names in around for name in names} if keys and part.parent else ()
        return any(self._near_misses.concept(key, at_hand, in_book) for key in keys)

    def _weighed(self, part: Passage, in_book: Container[str]) -> tuple[Mention, ...]:
        names, known = {name.concept: name for name in part.names}, self.linker.link(part).mentions
        mentions = (
            each._replace(name=names.get(each.concept) or SourceName(each.concept, 0, Role.OPTIONAL))
            for each in (*known, *self._slips(part, known, in_book))
        )
        return tuple(sorted(mentions, key=attrgetter("span")))

    def _slips(self, part: Passage, known: Iterable[Mention], in_book: Container[str]) -> Iterator[Mention]:
        """Those that no verse has, so that learning has not seen them."""
        text, taken = part.segment.text, [mention.span for mention in known]
        at_hand = {name.concept for name in part.names} if part.segment.parent else ()
        decisions = self.linker.table.decisions
        for start, end, key, free in tokens_of(text):
            if not (free and self._near_misses.alike[key]):
                continue
            if any(span.start < end and start < span.end for span in taken):
                continue
            concept = self._near_misses.concept(key, at_hand, in_book)
            if concept and not (concept in decisions and decisions[concept].ignore):
                taken.append(Span(start, end))
                yield Mention(concept, taken[-1], text[start:end], Verdict.MISSPELLED, None, True, (concept,))


def _is_a_letter(part: Segment) -> bool:
    """A stanza of the long acrostic is headed by its letter's name, and perhaps that letter."""
    is_there = part.part is Part.HEADING and any(each[:2] in _ACROSTIC for each in part.parent[:1])
    return is_there and len(part.text.split()) <= 2


def stand_ins(names: Iterable[SourceName]) -> tuple[SourceName, ...]:
    """Each name once, as one that a part may have or not."""
    distinct = {name.concept: name for name in sorted(names, key=attrgetter("spelling"))}
    return tuple(
        SourceName(name.concept, 0, max(name.role, Role.OPTIONAL), spelling=name.spelling)
        for name in distinct.values()
    )
