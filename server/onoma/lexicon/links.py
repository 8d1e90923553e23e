"""What linking finds in one passage, and what it knows of one name."""

from enum import Enum
from typing import NamedTuple

from onoma.core.model import Concept, SourceName
from onoma.core.segments import Span


class Verdict(Enum):
    RIGHT = "right"
    MISSPELLED = "misspelled"
    REJECTED = "rejected"
    UNTRANSLATED = "untranslated"
    # The draft uses it for this name, but the team has chosen another word.
    OUTRANKED = "outranked"


class Mention(NamedTuple):
    """A name in the translation."""

    concept: str
    # In the segment's text.
    span: Span
    text: str
    verdict: Verdict
    # The occurrence in the source that it renders. None when it is surplus.
    name: SourceName | None
    # False when the link is a weak guess.
    sure: bool = True
    # Every concept that the word can render.
    readings: tuple[str, ...] = ()


class Links(NamedTuple):
    """The names of one passage on both sides. Titles and unrendered optional names are left out."""

    # In the order of the text.
    mentions: tuple[Mention, ...]
    # Required source names that no mention renders.
    absent: tuple[SourceName, ...]
    # The whole segment is a copy of its source, so none of its names is rendered.
    copied: bool = False


NO_LINKS = Links((), ())


class Spelling(NamedTuple):
    """One way in which the draft writes a name."""

    text: str
    uses: int
    # It competes with the rendering, where another form only inflects it.
    rival: bool = False


class Profile(NamedTuple):
    """All that the concept table holds on one name."""

    concept: Concept
    # The chosen rendering, else the best guess.
    rendering: str | None
    decided: bool
    # Decided, or guessed on good evidence.
    sure: bool
    # The commonest first.
    spellings: tuple[Spelling, ...]
    # How many segments render it, and how many have it in their source.
    rendered: int
    expected: int
