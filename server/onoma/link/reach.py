"""Which passages a change to the table may link or judge otherwise. Every other one keeps its results."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain
from operator import attrgetter

from onoma.core.memo import Memo, OwnMemo
from onoma.core.model import Passage
from onoma.core.segments import Segment
from onoma.core.text import FOLDED
from onoma.core.tokens import LOWER, TOKENS_IN, key_of, letters_of
from onoma.lexicon.forms.stems import Stems
from onoma.lexicon.forms.variation import bare
from onoma.lexicon.links import Links
from onoma.lexicon.listed_cases import decided_stem, listed_stems
from onoma.lexicon.renderings import Renderings
from onoma.link.matcher import ways_to_write
from onoma.link.spotting import Spotter
from onoma.scripture.bearers import bearer_of, same_name
from onoma.scripture.referents import meant_concepts

# A change to more names than this reaches nearly every passage, and to look would only take longer.
_MOST_NAMES = 300
_CONCEPT, _NAME = attrgetter("concept"), attrgetter("name")


def _plainest(point: int) -> str:
    return "".join(each for each in FOLDED[point] if each not in " -'" and not unicodedata.combining(each))


# Folding that no neighbour bears on, so what is a part of a word's key is a part of the word under it too.
_PLAINEST = Memo(_plainest)


class Reach:
    """It may take in too much, never too little."""

    def __init__(self, before: Spotter, now: Spotter, changed: Set[str]) -> None:
        self._near_misses = before.near_misses, now.near_misses
        self._language, self._stems = now.renderings.table.language, _changed_stems(changed, before, now)
        # A form that was learned for one name may be a case of the changed one.
        changed = changed | {
            concept
            for key, form in (now.renderings.lexicon.forms.items() if self._stems else ())
            if not self._stems.isdisjoint(decided_stem(each.renderings, key) for each in (before, now))
            for concept in form.uses
        }
        self.names = _with_kin(changed, before.renderings) | _with_kin(changed, now.renderings)
        pieces = chain(*(_pieces(self.names, each.renderings) for each in (before, now)))
        self._piece = _any_of(pieces).search
        self._in_source = OwnMemo(self._has_piece)
        self._in_verse, self._in_part = OwnMemo(self._may_be_in_verse), OwnMemo(self._may_be_in_part)

    def takes_in(self, passage: Passage, links: Links) -> bool:
        """`links` are from before the change."""
        if not self.names:
            return False
        names, segment = self.names, passage.segment
        if not names.isdisjoint(map(_CONCEPT, passage.names + links.mentions)):
            return True
        if any(map((self._in_part if segment.part else self._in_verse).__getitem__, segment.text.split())):
            return True
        if not passage.original:
            return self._is_in_source(passage.source)
        # An added name is held against all whom the verse refers to.
        return None in map(_NAME, links.mentions) and not names.isdisjoint(_people(passage))

    def may_take_in(self, passages: Sequence[Passage]) -> bool:
        """The same for any passage of a file, without their links."""
        names = self.names
        return bool(names) and (
            not names.isdisjoint(name.concept for each in passages for name in each.names)
            or any(map(self._in_verse.__getitem__, _chunks(each.segment for each in passages)))
            or not names.isdisjoint(id_ for each in passages if each.original for id_ in _people(each))
            or self._is_in_source(part for each in passages if not each.original for part in each.source)
        )

    def may_take_in_parts(self, parts: Iterable[Segment]) -> bool:
        return bool(self.names) and any(map(self._in_part.__getitem__, _chunks(parts)))

    def _is_in_source(self, source: Iterable[Segment]) -> bool:
        """Any word of it may be taken for a name."""
        return any(map(self._in_source.__getitem__, _chunks(source)))

    def _has_piece(self, chunk: str) -> bool:
        return self._piece(chunk.translate(_PLAINEST)) is not None

    def _has_case(self, chunk: str) -> bool:
        return bool(self._stems) and any(
            self._stems & listed_stems(each.key, self._language) for each in TOKENS_IN[chunk]
        )

    def _may_be_in_verse(self, chunk: str) -> bool:
        if self._has_piece(chunk) or self._has_case(chunk):
            return True
        # There, only a word with a capital is taken for a near miss.
        tokens = TOKENS_IN[chunk] if chunk != chunk.lower() else ()
        return bool(tokens) and self._has_near_miss(each.key for each in tokens if each.key[0] != LOWER)

    def _may_be_in_part(self, chunk: str) -> bool:
        keys = (each.key for each in TOKENS_IN[chunk])
        return self._has_piece(chunk) or self._has_case(chunk) or self._has_near_miss(keys)

    def _has_near_miss(self, keys: Iterable[str]) -> bool:
        alike = (name for key in keys for each in self._near_misses for name in each.alike[key])
        return any(name.concept in self.names for name in alike)


def reach_of(before: Spotter, now: Spotter) -> Reach | None:
    """None if the change may bear on every passage."""
    old, new = before.renderings, now.renderings
    if old.lexicon is not new.lexicon or before.manner != now.manner:
        return None
    changed = new.table.differences(old.table)
    if old.catalogue is not new.catalogue:
        ids = old.catalogue.keys() | new.catalogue.keys()
        changed.update(id_ for id_ in ids if old.catalogue.get(id_) != new.catalogue.get(id_))
        # A word's uses for a title count against every name that it renders.
        if old.slips.style != new.slips.style or any(
            old.is_title(id_) != new.is_title(id_) for id_ in changed
        ):
            return None
    is_local = (
        new.table.has_order_of(old.table, changed)
        and old.table.spellings == new.table.spellings
        and len(changed) <= _MOST_NAMES
    )
    return Reach(before, now, changed) if is_local else None


def _changed_stems(changed: Set[str], *spotters: Spotter) -> set[str]:
    """The changed entries' forms, in a text so short that listed grammar finds their cases."""
    tables = (each.renderings.table for each in spotters if not each.renderings.grammar.is_learned)
    entries = (table.decisions[id_] for table in tables for id_ in changed & table.decisions.keys())
    return {bare(key_of(form)) for entry in entries for form in entry.forms}


def _with_kin(changed: Set[str], renderings: Renderings) -> set[str]:
    """Namesakes share their uses. Relatives lend each other forms."""
    own = {*changed, *map(renderings.bundled, changed)}
    own.update([each.id for each in renderings.table.decisions.values() if each.of in own])
    related = ((*renderings.concept(id_).related, *renderings.relatives(id_), *same_name(id_)) for id_ in own)
    relating = (each.id for each in renderings.catalogue.values() if not own.isdisjoint(each.related))
    return own.union(*related, relating)


def _pieces(names: Set[str], renderings: Renderings) -> Iterator[str]:
    """A word that is read as one of these names has one of these in it, unless it is a near miss."""
    lexicon, decisions = renderings.lexicon, renderings.table.decisions
    keys = [key for id_ in names for key in renderings.survey.guesses.get(id_, ())]
    keys += (key for key, unplaced in lexicon.unplaced.items() if unplaced.concept in names)
    yield from (max(letters_of(key).replace("-", " ").split(" "), key=len) for key in keys)
    listed = [
        form for id_ in names & decisions.keys() for form in decisions[id_].forms + decisions[id_].reject
    ]
    words = (word for form in listed for way in ways_to_write(form) for word in way if word.strip("*"))
    yield from (max(word.split("*"), key=len) for word in words)
    yield from Stems(renderings.grammar, ((key, "") for key in (*keys, *map(key_of, listed))))
    # The id of a name that is only guessed is its word.
    yield from names


def _any_of(pieces: Iterable[str]) -> re.Pattern[str]:
    shortest: list[str] = []
    for piece in sorted({each.translate(_PLAINEST) for each in pieces}, key=len):
        if not any(each in piece for each in shortest):
            shortest.append(piece)
    return re.compile("|".join(map(re.escape, shortest)))


def _chunks(segments: Iterable[Segment]) -> set[str]:
    return set(" ".join([each.text for each in segments]).split())


def _people(verse: Passage) -> Iterator[str]:
    yield from meant_concepts(verse.original) or ()
    for name in verse.names:
        yield from bearer_of(name).concepts
