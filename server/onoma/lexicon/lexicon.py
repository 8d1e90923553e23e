"""The guessed layer of the concept table: what was learned from a draft, as plain data."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import msgpack

# A word within this many segments of its name is no stray: translators often supply a name.
NEARBY = 6


class Use(NamedTuple):
    """A form as the rendering of one concept."""

    times: int
    # Whether its best link is good evidence.
    is_sure: bool
    # The evidence from spelling, in log odds.
    spelled: int
    # How often it stands for each of the source's unusual spellings of the name.
    variants: dict[str, int] = {}  # noqa: RUF012
    # And for each bearer, where the name has several.
    bearers: dict[str, int] = {}  # noqa: RUF012


class Form(NamedTuple):
    """A word or phrase that renders a name somewhere."""

    # How it is written and how often, the commonest first.
    spellings: dict[str, int]
    # By concept id, the commonest first.
    uses: dict[str, Use]
    # How often it stands far from any of those concepts.
    strays: int = 0
    # How often it stands near one of them, though not for it.
    supplied: int = 0
    # In a script without spaces, whether its letters may well meet by chance inside other words.
    by_chance: bool = False

    @property
    def text(self) -> str:
        return next(iter(self.spellings))

    @property
    def linked(self) -> int:
        return sum(self.spellings.values())


class Company(NamedTuple):
    """The words that go with a name's lapses, or with a form's uses where the verse gives no cause."""

    # By key, how telling each is, from 3 up.
    words: dict[str, int] = {}  # noqa: RUF012
    # How many of those segments have none of them.
    odd: int = 0


class Unplaced(NamedTuple):
    """A word that renders no name anywhere, and is spelled like one that has no rendering."""

    concept: str
    spelled: int


@dataclass(frozen=True)
class Lexicon:
    # By key (see `tokens`).
    forms: dict[str, Form] = field(default_factory=dict)
    # For each concept, how many segments render it, and how many ask for it.
    coverage: dict[str, tuple[int, int]] = field(default_factory=dict)
    # The keys of the words that are used more than once and are not names.
    ordinary: frozenset[str] = frozenset()
    # How many names show each change between two of their forms (see `variation`).
    changes: dict[str, int] = field(default_factory=dict)
    # For a word beside a name, how often the name has each affix (see `contexts`).
    contexts: dict[str, dict[str, int]] = field(default_factory=dict)
    # For each name that the draft does without by habit, the first verse where it does, as BBBCCCVVV.
    left_out: dict[str, int] = field(default_factory=dict)
    # Whether names keep to the words that katakana or zero-width spaces mark.
    marks_words: bool = False
    # By concept, and by a form's key.
    lapse_company: dict[str, Company] = field(default_factory=dict)
    loose_company: dict[str, Company] = field(default_factory=dict)
    unplaced: dict[str, Unplaced] = field(default_factory=dict)
    # For a name with no rendering, the key of the word that came nearest, and the evidence for it.
    hunches: dict[str, tuple[str, int]] = field(default_factory=dict)
    # For a name as it is written, the endings that an apostrophe sets off from it.
    endings: dict[str, list[str]] = field(default_factory=dict)

    def dumps(self) -> bytes:
        """The same bytes for the same lexicon. A set has no order of its own."""
        return msgpack.encode(vars(self) | {"ordinary": sorted(self.ordinary)})

    @classmethod
    def loads(cls, data: bytes) -> "Lexicon":
        return msgpack.decode(data, type=cls)
