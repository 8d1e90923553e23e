"""The decided layer of the concept table: what the team has settled about each name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from onoma.model import Passage
from onoma.segments import Segment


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
    # A namesake takes over the bundled id `of` in these verses.
    of: str | None = None
    verses: tuple[str, ...] = ()
    kind: str | None = None
    source: tuple[str, ...] = ()
    strict: bool | None = None
    # The team has stopped checking this name.
    ignore: bool = False
    # Where the entry is written.
    path: Path | None = None
    line: int | None = None


@dataclass(frozen=True)
class Table:
    """Every decision in force, by concept id."""

    decisions: Mapping[str, Decision] = field(default_factory=dict)

    def is_dismissed(self, concept: str, passage: Passage) -> bool:
        decision = self.decisions.get(concept)
        return decision is not None and passage.segment.ref in decision.dismiss

    def namesake(self, concept: str, segment: Segment) -> str:
        """The id that stands for a bundled one in this segment: a namesake's, or its own."""
        for decision in self.decisions.values():
            if decision.of == concept and segment.ref in decision.verses:
                return decision.id
        return concept
