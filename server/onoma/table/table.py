"""The decided layer of the concept table: what the team has settled about each name."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from onoma.core.model import Catalogue, Concept, Passage, Role, SourceName
from onoma.core.problems import Problem
from onoma.core.segments import Verses
from onoma.core.text import fold
from onoma.scripture import catalogue, terms
from onoma.scripture.bearers import Bearer, bearer_of, called
from onoma.table.places import Places

# What comes along when a name is copied from a page. Not the joiners, which end some words.
_PASTED = " \u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
_NUMBERS = re.compile(r"[HG]\d+(?:\+[HG]\d+)*")
KINDS = ("person", "place", "deity", "group", "organisation", "term")


@dataclass(frozen=True, slots=True)
class Decision:
    """One entry of a names table or a glossary."""

    id: str
    # The chosen rendering, which fixes write. Without one, the guessed renderings stay in use.
    rendering: str | None = None
    # Other right forms. `*` among letters is any letters, alone at most one word; `**` any words.
    accept: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()
    dismiss: tuple[str, ...] = ()
    # A namesake takes over the bundled id `of` in these verses. Without `of`, they have it in their source.
    of: str | None = None
    verses: tuple[str, ...] = ()
    kind: str | None = None
    source: tuple[str, ...] = ()
    strict: bool | None = None
    # The team has stopped checking this name.
    ignore: bool = False
    # In place of verses, whom a namesake takes over `of` for: a name and a verse, as in Mary@LUK.10.39.
    bearer: str | None = None
    # Words that resemble the name, and are not it.
    other_words: tuple[str, ...] = ()
    # Why the team decided so.
    note: str | None = None
    # Where the entry is written.
    path: Path | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)

    @property
    def forms(self) -> tuple[str, ...]:
        """Every right form, the chosen rendering first."""
        return (self.rendering, *self.accept) if self.rendering else self.accept

    @property
    def is_placed(self) -> bool:
        """Whether it says where it applies, and so is not found by its id or a source form."""
        return bool(self.verses or self.bearer)

    @property
    def whom(self) -> Bearer | None:
        if self.bearer is None:
            return None
        from onoma.scripture.pins import pinned

        return pinned(self.bearer)


# A digest leaves out notes, and has the other two only where they are given.
_APART = ("note", "bearer", "other_words")
_content = attrgetter(*(each.name for each in fields(Decision) if each.compare and each.name not in _APART))


class Layer(NamedTuple):
    """What one table or glossary holds. One with mistakes must not be used."""

    decisions: tuple[Decision, ...] = ()
    mistakes: tuple[Problem, ...] = ()
    # What could not be placed. The rest is sound.
    notices: tuple[Problem, ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Table:
    """Every decision in force, by concept id."""

    decisions: Mapping[str, Decision] = field(default_factory=dict)
    # Paratext's word list, by the word in lower case: see `marked`.
    spellings: Mapping[str, str] = field(default_factory=dict)
    # That of the renderings, if the project says.
    language: str | None = None

    def is_dismissed(self, concept: str, passage: Passage) -> bool:
        """Whether the team has settled the findings on this name in this passage."""
        decision = self.decisions.get(concept)
        if decision is None or not self._dismissals:
            return False
        # The bundled id may have been dismissed here before the namesake was written.
        if decision.of and self._lists(decision.of, passage):
            return True
        return self._lists(concept, passage)

    def namesake(self, name: SourceName, verses: Verses | None) -> str:
        """The id that stands for an occurrence: a namesake's for its verses or its bearer, else its own."""
        for id, places in self._scoped.get(name.concept, ()):
            if verses and places.overlaps(verses):
                return id
        by_bearer = self.bearer_entries.get(name.concept)
        return by_bearer.get(bearer_of(name).id, name.concept) if by_bearer else name.concept

    @cached_property
    def bearer_entries(self) -> dict[str, dict[str, str]]:
        """By bundled id and then by bearer's id, the entry that takes over. Of two, the later wins."""
        entries: dict[str, dict[str, str]] = {}
        for decision in self.decisions.values():
            if decision.of and (bearer := decision.whom):
                entries.setdefault(decision.of, {})[bearer.id] = decision.id
        return entries

    def with_listed_names(self, passage: Passage) -> Passage:
        """Add to a verse's source names the key terms that it has, and the own concepts that list it."""
        if (verses := passage.segment.verses) is None or not (self.key_terms or None in self._scoped):
            return passage
        # A title that the team has made a term is asked for.
        names = [n for n in passage.names if n.role is not Role.TITLE or n.concept not in self.key_terms]
        listed = self._concordance.names(passage.original)
        listed += (
            SourceName(id, 1.0) for id, places in self._scoped.get(None, ()) if places.overlaps(verses)
        )
        present = {name.concept for name in names}
        names += (name for name in listed if name.concept not in present)
        return passage._replace(names=tuple(sorted(names, key=attrgetter("position"))))

    def own_concepts(self, bundled: Catalogue) -> dict[str, Concept]:
        """The catalogue of the ids that only the table has. A namesake inherits from its bundled id."""
        own = (decision for decision in self.decisions.values() if decision.id not in bundled)
        known = {**bundled, **self.key_terms} if self.key_terms else bundled
        return {decision.id: _concept(decision, known) for decision in own} | self.key_terms

    @cached_property
    def key_terms(self) -> dict[str, Concept]:
        """The Hebrew and Greek words and phrases, other than names, that the table lists."""
        listed = {}
        for decision in self.decisions.values():
            if (id := decision.of or decision.id) not in listed and (term := key_term(id, decision)):
                listed[id] = term._replace(name=decision.source[0]) if "+" in id and decision.source else term
        # Covenant in Hebrew and in Greek pool what the draft shows of them.
        by_name: dict[str, list[str]] = {}
        for term in listed.values():
            by_name.setdefault(term.name, []).append(term.id)
        return {
            id: term._replace(related=tuple(other for other in by_name[term.name] if other != id))
            for id, term in listed.items()
        }

    def differences(self, other: "Table") -> set[str]:
        """The ids whose entries are not the same in both."""
        ours, theirs = self.decisions, other.decisions
        return {id for id in ours.keys() | theirs.keys() if ours.get(id) != theirs.get(id)}

    def has_order_of(self, other: "Table", changed: Container[str]) -> bool:
        """But for the changed entries. Of two entries with one form, the earlier is preferred."""
        ours, theirs = ([id for id in each.decisions if id not in changed] for each in (self, other))
        return ours == theirs

    def marked(self, word: str) -> str | None:
        """The team's spelling of a word: itself if it is right, a correction, "" if it is just wrong."""
        return self.spellings.get(tidy(word).lower()) if self.spellings else None

    @cached_property
    def digest(self) -> str:
        """The same for the same decisions, wherever and in whatever order they are written."""
        content = [_content(self.decisions[concept]) for concept in sorted(self.decisions)]
        content += sorted(self.spellings.items())
        content += sorted((each.id, each.bearer) for each in self.decisions.values() if each.bearer)
        content += sorted((each.id, each.other_words) for each in self.decisions.values() if each.other_words)
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]

    @cached_property
    def _concordance(self) -> terms.Concordance:
        return terms.Concordance(self.key_terms)

    @cached_property
    def _scoped(self) -> dict[str | None, list[tuple[str, Places]]]:
        scoped: dict[str | None, list[tuple[str, Places]]] = {}
        # Of two entries for one verse, the later wins.
        for decision in reversed(list(self.decisions.values())):
            if decision.verses:
                scoped.setdefault(decision.of, []).append((decision.id, Places(decision.verses)))
        return scoped

    @cached_property
    def _dismissals(self) -> dict[str, tuple[Places, frozenset[str]]]:
        return {
            decision.id: (Places(decision.dismiss), frozenset(map(_comparable, decision.dismiss)))
            for decision in self.decisions.values()
            if decision.dismiss
        }

    def _lists(self, concept: str, passage: Passage) -> bool:
        if concept not in self._dismissals:
            return False
        places, texts = self._dismissals[concept]
        segment = passage.segment
        if segment.verses and places.overlaps(segment.verses):
            return True
        return any(_comparable(key) in texts for key in segment.dismissal_keys(passage.source))


def key_term(id: str, decision: Decision) -> Concept | None:
    """The key term that an entry makes of an id. With source forms or verses, those find it instead."""
    if not _NUMBERS.fullmatch(id) or (
        not decision.of and (decision.verses or (decision.source and "+" not in id))
    ):
        return None
    name = catalogue().get(id)
    return terms.concept(id) if name is None or (name.kind, decision.kind) == ("title", "term") else None


def dismissal_key(passage: Passage) -> str:
    """What to list under `dismiss` for this passage: its reference, its message's id or its source text."""
    keys = passage.segment.dismissal_keys(passage.source)
    # Every XLIFF file has a message 1.
    return tidy(next((key for key in keys if not key.isdigit()), keys[0]))


def tidy(text: str) -> str:
    """A value as the table holds it: composed, with single spaces, and no stray invisible at an end."""
    return unicodedata.normalize("NFC", " ".join(text.split()).strip(_PASTED))


def _comparable(key: str) -> str:
    return " ".join(fold(key).split())


def _concept(decision: Decision, bundled: Catalogue) -> Concept:
    name = decision.source[0] if decision.source else decision.id
    if decision.of and (shared := bundled.get(decision.of)):
        if not decision.source:
            name = called(bearer, decision.of) if (bearer := decision.whom) else shared.name
        return shared._replace(id=decision.id, name=name, kind=decision.kind or shared.kind, related=())
    kind = decision.kind or ("term" if name.islower() else "")
    return Concept(decision.id, name, kind, spellings=decision.source[1:])
