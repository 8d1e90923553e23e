"""Names, passages and findings: the terms that every layer shares."""

from collections.abc import Mapping
from enum import IntEnum, StrEnum
from operator import attrgetter
from typing import NamedTuple

from onoma.core.segments import Segment, Span

DIVINE_NAME = "H3068"
# Strong gives it a second number where it is read as "God".
DIVINE_NAMES = (DIVINE_NAME, "H3069")
# The key by which passages and findings are in the order of their file.
SEGMENT_START = attrgetter("segment.start")


class Concept(NamedTuple):
    """Something that has a name, whatever language names it."""

    id: str
    # What people call it: the English name of a bundled concept, else its source form.
    name: str
    # person, place, deity, group, organisation or term; title for a bundled common noun.
    kind: str = ""
    lemma: str = ""
    transliteration: str = ""
    # Ids that a translation may rightly render with the same word. The relation is symmetric.
    related: tuple[str, ...] = ()
    # Other spellings of the name, as clues to how a translation might write it.
    spellings: tuple[str, ...] = ()

    @property
    def is_proper(self) -> bool:
        return self.kind in ("person", "place", "deity")


Catalogue = Mapping[str, Concept]


class Role(IntEnum):
    """What a word of the source asks of the translation."""

    REQUIRED = 0
    # Editions differ here, or the word is as often a common noun: it may be rendered or not.
    OPTIONAL = 1
    # No name, but a word that is often rendered like one (Adonai as "Lord"). It is never counted.
    TITLE = 2


class SourceName(NamedTuple):
    """One occurrence of a name in the source of a segment."""

    concept: str
    # How far into the source it stands, from 0 to 1.
    position: float
    role: Role = Role.REQUIRED
    # Its spelling and its place in `Passage.source[part].text`. The bundled index has neither.
    word: str = ""
    span: Span | None = None
    part: int = 0
    # In the Hebrew or Greek, its inflection and what governs it, with a dot between them.
    grammar: str = ""
    # In the Hebrew or Greek, its letters from a to z where they are not the name's usual ones: "peniel".
    spelling: str = ""
    # In the Hebrew or Greek, where the name has several bearers, the id of this one. See `bearer_of`.
    bearer: str = ""


class Passage(NamedTuple):
    """A drafted segment, paired with its source."""

    segment: Segment
    # In the order of the source.
    names: tuple[SourceName, ...]
    # The source's own segments. Empty when the source is the bundled index.
    source: tuple[Segment, ...] = ()
    # For Scripture, the Hebrew or Greek verses that it translates, as BBBCCCVVV.
    original: tuple[int, ...] = ()

    def moved(self, by: int) -> "Passage":
        """The same, so much further into the file. Only a source that the file holds moves with it."""
        segment, names, source, original = self
        moved = segment.moved(by)
        if moved.source and source and source[0] is segment.source:
            source = (moved.source,)
        return tuple.__new__(Passage, (moved, names, source, original))


class Code(StrEnum):
    MISSING = "missing-name"
    INSERTED = "inserted-name"
    WRONG = "wrong-name"
    MISSPELLED = "misspelled-name"
    REJECTED = "rejected-rendering"
    UNTRANSLATED = "untranslated-name"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"

    @property
    def fails(self) -> bool:
        """Whether a finding of this severity makes a check fail."""
        return self in (Severity.ERROR, Severity.WARNING)


class Reason(StrEnum):
    """What there is to say of a finding besides its code."""

    # The segment has the name, though more or fewer times than its source.
    REPEATED = "repeated"
    MOVED = "moved"
    # The translation has just given the name, or the source has it in the verses around.
    NEARBY = "nearby"
    # The verse refers to the one who is named, or it refers to someone else.
    MEANT = "meant"
    NOT_MEANT = "not-meant"
    # A heading names someone whom its verses neither name nor refer to.
    NOT_IN_SECTION = "not-in-section"
    BRACKETED = "bracketed"
    # The draft does this so often that it is a choice.
    HABIT = "habit"
    # The team has chosen another word, or the rest of the draft has.
    OUTRANKED = "outranked"
    OUTVOTED = "outvoted"
    # The word is the draft's spelling for another bearer of the name.
    NAMESAKE = "namesake"
    # The spelling is used more than once.
    RIVAL = "rival"
    # It is a form of a rejected word, and not that word itself.
    INFLECTED = "inflected"
    ENGLISH = "english"
    # The whole segment is a copy of its source.
    COPIED = "copied"
    # No table lists the name, and the word may be none.
    GUESSED = "guessed"


# The probability from which a finding is a warning, unless the settings give another.
THRESHOLD = 0.5


class Finding(NamedTuple):
    """Something about a name that a translator should look at."""

    code: Code
    # The source's name; for an inserted name, the one that was found.
    concept: str
    segment: Segment
    # In `segment.text`. For a missing name it is empty, at the likeliest place for that name.
    span: Span
    # That the text is wrong or inconsistent here.
    probability: float
    reason: Reason | None = None
    found: str | None = None
    # The words that a fix may write, the preferred one first.
    suggestions: tuple[str, ...] = ()
    name: SourceName | None = None
    # A word that the reason refers to.
    other: str = ""
    # Whether the preferred fix may be applied with nobody looking.
    safe: bool = False
    # No rule sets it: it is made last, from the probability.
    severity: Severity = Severity.INFORMATION
    # If it is the one warning for a habit, in how many places the file does the same.
    times: int = 0

    def at(self, segment: Segment) -> "Finding":
        """The same, for its segment as that now lies in the file."""
        return self if segment is self.segment else tuple.__new__(Finding, (*self[:2], segment, *self[3:]))

    @property
    def underlined(self) -> Span:
        """In the file. A missing name has no word, so it is the verse's number."""
        return self.segment.locate(self.span) if self.span.start < self.span.end else self.segment.anchor

    def is_on(self, word: Span) -> bool:
        """Whether it marks this word, with or without its affixes."""
        return self.span.start <= word.start and self.span.end >= word.end

    @property
    def expected(self) -> str | None:
        return self.suggestions[0] if self.suggestions else None
