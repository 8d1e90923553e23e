"""How a source and its translation use their words: the capitals, and what stands opposite them."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import astuple
from rapidfuzz.distance import Prefix

from onoma.core.text import fold
from onoma.lexicon.forms.listed import bases_in
from onoma.lexicon.forms.sounds import romanise
from onoma.sources.capitals import WORDS, Word, likeness

# If two stems have this share of their segments in common (Dice), one accounts for the other.
STEADY = 0.3
# The share of its uses that a name may have in lower case.
_SLIPS = 0.2
_ADAPTING = 0.65
_LONGEST_ENDING = 4
# From this likeness a word is the same name with another ending.
_INFLECTED = 0.8


class Side(msgspec.Struct, array_like=True):
    """Every count is of segments."""

    # By key.
    uses: dict[str, int] = {}
    lower: dict[str, int] = {}
    telling: dict[str, int] = {}
    copied: dict[str, int] = {}
    # By stem.
    stems: dict[str, int] = {}
    lower_stems: dict[str, int] = {}
    # For each stem that is seen with a capital, the other side's stems that keep it company.
    partners: dict[str, dict[str, int]] = {}
    # The commonest word with a capital that has a stem.
    spellings: dict[str, str] = {}
    # The stems that need no capital to be known for names: the other side steadily has a name for them.
    named: dict[str, str] = {}
    # Of the rare words that are surely names, the share that the other side keeps, and that it echoes.
    kept: float = 0
    echoed: float = 0
    # How often the names that are steadily rendered go without their rendering.
    lapses: float = 0
    letters: int = 0
    cased: bool = False
    # Most segments are sentences, and not the labels of a program, whose capitals seldom mark names.
    prose: bool = False
    # Those in Latin letters that it may be in.
    languages: set[str] = set()
    # The keys of the words that are no names even with a capital: "Him", "Myself".
    common: set[str] = set()
    # See adapting.py: how the other side changes this one's names, and how this one derives a name.
    changes: set[str] = set()
    endings: set[str] = set()

    @property
    def nouns_have_capitals(self) -> bool:
        return "de" in self.languages

    def is_inflection(self, word: Word, plain: Word) -> bool:
        """Whether a word of this side is one of the other's with a case ending or the like."""
        bases = bases_in(frozenset(self.languages), plurals=False)(word.key) if plain.roman else ()
        return any(base != word.key and romanise(base) == plain.roman for base in bases)

    @property
    def adapts(self) -> bool:
        """Whether the other side respells most names, as one in another script does."""
        return self.kept < _ADAPTING

    def commonest(self, word: Word) -> Word:
        """Of the words with a capital that have its stem."""
        return WORDS[self.spellings.get(word.stems[0], word.text)]

    def owns_its_stem(self, word: Word) -> bool:
        """What is usual for Alexander says nothing of Alexius."""
        commonest = self.commonest(word)
        return commonest.text == word.text or likeness(word, commonest) >= _INFLECTED

    def is_name(self, stem: str) -> bool:
        return (
            fold(self.spellings.get(stem, "")) in self.telling
            and self.lower_stems.get(stem, 0) <= _SLIPS * self.stems[stem]
            and not self.nouns_have_capitals
        )


class Usage(msgspec.Struct, array_like=True):
    source: Side = msgspec.field(default_factory=Side)
    target: Side = msgspec.field(default_factory=Side)
    # The share of the source's small words that the translation keeps: most, if it only adapts a dialect.
    shared: float = 0

    def dumps(self) -> bytes:
        """The same bytes for the same counts. Each stem's partners keep their order, the best first."""
        sides = [list(map(_in_order, astuple(side))) for side in (self.source, self.target)]
        return msgspec.msgpack.encode([*sides, self.shared])

    @classmethod
    def loads(cls, data: bytes) -> "Usage":
        return msgspec.msgpack.decode(data, type=cls) if data else cls()


def _in_order(value: object) -> object:
    if isinstance(value, dict):
        return dict(sorted(value.items()))
    return sorted(value) if isinstance(value, set) else value


def is_kept(word: Word, others: Iterable[Word]) -> bool:
    """Whether one of the others is this word, but for an ending or the script."""
    roman = word.roman
    for other in others:
        if other.key == word.key:
            return True
        if other.onset == word.onset != "":
            shorter, longer = sorted((len(roman), len(other.roman)))
            common = Prefix.similarity(roman, other.roman)
            if common >= shorter - (shorter > _LONGEST_ENDING) and longer - common <= _LONGEST_ENDING:
                return True
    return False
