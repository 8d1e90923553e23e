"""How a source and its translation use their words: the capitals, and what stands opposite them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import chain

import msgspec
from msgspec.structs import astuple
from rapidfuzz.distance import Indel, Prefix

from onoma.core.text import fold
from onoma.sources.affixes import languages_of
from onoma.sources.capitals import ALIKE, Place, Reader, Word, ends_a_sentence, likeness

# Two stems are partners if this share of their segments is common to them (Dice).
_TOGETHER = 0.12
# From this share, one accounts for the other.
STEADY = 0.3
# And from this, a name is its rendering.
_RENDERED = 0.6
# The share of its uses that a name may have in lower case.
_SLIPS = 0.2
_STEMS_ALIKE = 0.6
_PARTNERS = 6
# A stem's partners are looked for in so many of its segments.
_SAMPLE = 300
# A side has capitals if this share of its segments has a word in lower case.
_CASED = 0.3
_PROSE = 0.6
_LONGEST_ENDING = 4

_Read = tuple[list[Word], list[Place]]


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
    # As in German.
    nouns_have_capitals: bool = False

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
        sides = [
            [dict(sorted(each.items())) if isinstance(each, dict) else each for each in astuple(side)]
            for side in (self.source, self.target)
        ]
        return msgspec.msgpack.encode([*sides, self.shared])

    @classmethod
    def loads(cls, data: bytes) -> "Usage":
        return msgspec.msgpack.decode(data, type=cls) if data else cls()


def count_usage(pairs: Iterable[tuple[str, str]]) -> Usage:
    """From each source with its translation. Their order makes no difference, and nor does a repeat."""
    reader = Reader()
    # A copy teaches nothing.
    texts = sorted({(source, target) for source, target in pairs if source != target})
    sources, targets = ([reader.read(pair[side]) for pair in texts] for side in (0, 1))
    stems = [[_stems(words) for words, _ in side] for side in (sources, targets)]
    source, target = _counted(sources, targets, stems[0]), _counted(targets, sources, stems[1])
    source.letters, target.letters = (sum(len(pair[side]) for pair in texts) for side in (0, 1))
    target.partners = _partners(target.spellings.keys(), stems[1], stems[0], source)
    opposite = {its for stem in filter(target.is_name, target.partners) for its in target.partners[stem]}
    source.partners = _partners(source.spellings.keys() | opposite, stems[0], stems[1], target)
    source.named = _named(source, target, reader)
    sentences = sum(any(map(ends_a_sentence, pair)) for pair in texts)
    source.prose = target.prose = sentences > _PROSE * len(texts)
    source.lapses = target.lapses = _lapses(source, target)
    small = [{word.key for word in words if word.text.islower()} for words, _ in sources]
    same = sum(
        len(own.intersection(w.key for w in words)) for own, (words, _) in zip(small, targets, strict=True)
    )
    return Usage(source, target, same / (sum(map(len, small)) + 1))


def is_kept(word: Word, others: Iterable[Word]) -> bool:
    """Whether one of the others is this word, but for an ending or the script."""
    roman = word.roman
    for other in others:
        if other.key == word.key:
            return True
        if other.roman[:3] == roman[:3] != "":
            shorter, longer = sorted((len(roman), len(other.roman)))
            common = Prefix.similarity(roman, other.roman)
            if common >= shorter - (shorter > _LONGEST_ENDING) and longer - common <= _LONGEST_ENDING:
                return True
    return False


def _named(source: Side, target: Side, reader: Reader) -> dict[str, str]:
    named = {}
    for stem, partners in source.partners.items():
        its, times = next(iter(partners.items()))
        if target.is_name(its) and 2 * times >= STEADY * (source.stems[stem] + target.stems[its]):
            named[stem] = its
    alike = {stem for stem, its in named.items() if likeness(*map(reader.word, (its, stem))) >= _STEMS_ALIKE}
    # Beside the word that sounds like a name, a common one only happens to go with it.
    heard = {named[stem] for stem in alike}
    return {s: its for s, its in named.items() if s in alike or its not in heard or source.is_name(s)}


def _lapses(source: Side, target: Side) -> float:
    steady = [
        (source.stems[stem], source.partners[stem][its])
        for stem, its in source.named.items()
        if source.is_name(stem) and source.partners[stem][its] >= max(2, source.stems[stem] / 2)
    ]
    asked, given = sum(each[0] for each in steady), sum(each[1] for each in steady)
    return (asked - given + 5) / (asked + 50)


def _stems(words: list[Word]) -> set[str]:
    return {stem for word in words for stem in word.stems}


def _counted(own: Sequence[_Read], other: Sequence[_Read], stems: Sequence[set[str]]) -> Side:
    small = [{word for word in words if word.text.islower()} for words, _ in own]
    uses = Counter(chain.from_iterable({word.key for word in words} for words, _ in own))
    lower = Counter(word.key for word in chain.from_iterable(small))
    lower_stems = Counter(word.stems[0] for word in chain.from_iterable(small))
    telling, copied = Counter[str](), Counter[str]()
    written = Counter[Word]()
    kept = echoed = rare = 0
    for (_, capitals), (words, _) in zip(own, other, strict=True):
        if capitals:
            sure = {capital.word for capital in capitals if capital.telling}
            telling.update(word.key for word in sure)
            written.update(capital.word for capital in capitals)
            copied.update({capital.word.key for capital in capitals} & {word.key for word in words})
            for word in sure:
                if uses[word.key] <= 2 and not lower_stems[word.stems[0]]:
                    is_there = is_kept(word, words)
                    kept, rare = kept + is_there, rare + 1
                    echoed += is_there or any(likeness(word, each) >= ALIKE for each in words)
    spellings = {word.stems[0]: word.text for word in sorted(written, key=lambda w: (written[w], w))}
    return Side(
        uses,
        lower,
        telling,
        copied,
        Counter(chain.from_iterable(stems)),
        lower_stems,
        spellings=spellings,
        # Without the one in doubt.
        kept=(kept + 1) / (max(rare - 1, kept) + 2),
        echoed=(echoed + 1) / (max(rare - 1, echoed) + 2),
        cased=sum(map(bool, small)) > _CASED * len(own),
        nouns_have_capitals="de" in languages_of(lower.elements()),
    )


def _begin_alike(stem: str, other: str) -> bool:
    return Indel.normalized_similarity(stem, other) >= ALIKE


def _partners(
    wanted: Set[str], stems: Sequence[set[str]], opposite: Sequence[set[str]], other: Side
) -> dict[str, dict[str, int]]:
    places = defaultdict(list)
    for here, there in zip(stems, opposite, strict=True):
        for stem in here & wanted:
            places[stem].append(there)
    partners = {}
    for stem, segments in places.items():
        if (uses := len(segments)) > 1:
            sample = segments[:: uses // _SAMPLE + 1]
            scale, fewest = uses / len(sample), max(2, _TOGETHER * len(sample) / 2)
            counts = (each for each in Counter(chain.from_iterable(sample)).items() if each[1] >= fewest)
            ranked = sorted((-2 * scale * n / (uses + other.stems[its]), its, n) for its, n in counts)
            ranked = [each for each in ranked[: 2 * _PARTNERS] if -each[0] >= _TOGETHER]
            # Where a name stands for it, a common word that goes with it ("president") does not.
            names = [each for each in ranked if other.is_name(each[1]) or _begin_alike(stem, each[1])]
            if names and -names[0][0] >= _RENDERED:
                ranked = names
            best = {its: round(scale * n) for _, its, n in ranked[:_PARTNERS]}
            if best:
                partners[stem] = best
    return partners
