"""The words of a segment and its source that may be names and have no plain counterpart, with clues."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Indel, Prefix

from onoma.core.limits import MAX_SEGMENT_NAMES
from onoma.sources.adapting import is_adapted, is_derived
from onoma.sources.capitals import WORDS, Place, Word, likeness, places_of, read
from onoma.sources.usage import STEADY, Side, Usage, is_kept

# With such a partner, in so many segments, a word is beyond doubt. In fewer it may be a repeated mistake.
_SETTLED, _OFTEN = 0.5, 50
# Where a translation adapts its names, fewer segments do.
_REPEATED = 4
# A word in so many segments is no slip.
_ESTABLISHED = 3
# A shorter name is inside too many words by chance.
_FINDABLE = 4
# What a capital is worth to a counterpart, in likeness.
_CAPITAL = 0.15
_NOTHING = Word("", "", "", "", "", "", ("",), False, False)


class LostClues(NamedTuple):
    """Whether a word of the source is a name that the translation gets wrong. Counts are of segments."""

    # How sure it is that the word is a name.
    length: int
    acronym: bool
    capital: bool
    telling: bool
    capital_share: float
    lower: int
    lower_stem: int
    named: bool
    # What the other side does with it elsewhere: copies it, or has a partner that is lacking here.
    uses: int
    stem_uses: int
    copied_share: float
    rendered: int
    rendered_share: float
    usual_uses: int
    usual_alike: float
    # How steadily a word that is here keeps it company elsewhere.
    partner: float
    # The likest word opposite.
    is_copy: bool
    plainer: int
    alike: float
    sounds: float
    start: float
    own_ending: int
    its_ending: int
    inside: bool
    its_uses: int
    its_share: float
    its_lower: int
    its_partner: float
    its_stem_uses: int
    distance: float
    # The segment: its other names, the names opposite that nothing explains, and its unheard-of words.
    neighbours_kept: int
    capitals: float
    others_lost: int
    spare: int
    spare_uses: int
    odd: float
    fullness: float
    # The text: what it does with its other names, and what a capital means on either side.
    kept: float
    echoed: float
    lapses: float
    prose: bool
    own_nouns: bool
    its_nouns: bool


class AddedClues(LostClues):
    """Whether a word of the translation is a name that the source does not give."""

    __slots__ = ()


class Doubt(NamedTuple):
    place: Place
    clues: LostClues
    # How the other side usually writes it, if that is known and is not here.
    usual: Word | None


class Half:
    """A segment or its source, facing the other."""

    def __init__(self, text: str, side: Side) -> None:
        self.text, self.side = text, side
        self.words, self.capitals = read(text)
        self.keys = {word.key for word in self.words}
        self.stems = {stem for word in self.words for stem in word.stems}

    @cached_property
    def places(self) -> list[Place]:
        return places_of(self.text)


class Facing:
    """One half of a pair, held against the other."""

    def __init__(self, own: Half, other: Half, kind: type[LostClues]) -> None:
        self.own, self.other, self._kind = own, other, kind

    @cached_property
    def turned(self) -> "Facing":
        return Facing(self.other, self.own, AddedClues if self._kind is LostClues else LostClues)

    @cached_property
    def unmatched(self) -> list[Place]:
        """What may be a name here, and has nothing opposite."""
        telling, common = self.own.side.telling, self.own.side.common
        names = (each for each in self.own.capitals if each.telling or each.word.key in telling)
        return [each for each in names if each.word.key not in common and not self.is_matched(each.word)]

    def is_matched(self, word: Word) -> bool:
        return word.key in self.other.keys or self.partner(word) >= STEADY or is_kept(word, self.other.words)

    def partner(self, word: Word) -> float:
        """The Dice coefficient of its best partner here, without this segment, which is no witness."""
        stem, own, other = word.stems[0], self.own, self.other
        best = 0.0
        for its, times in own.side.partners.get(stem, {}).items():
            if its in other.stems:
                best = max(best, 2 * (times - 1) / (own.side.stems[stem] + other.side.stems[its] - 1))
        return best

    def doubts(self) -> Iterator[Doubt]:
        side, seen = self.own.side, set()
        if max(len(self.own.capitals), len(self.other.capitals)) > MAX_SEGMENT_NAMES:
            return
        for place in (*self.own.capitals, *self._unmarked()):
            key = place.word.key
            only_opens = side.lower.get(key, 0) > side.telling.get(key, 0) and not place.telling
            is_common = (only_opens or key in side.common) and place.word.stems[0] not in side.named
            if key not in seen and not is_common:
                seen.add(key)
                if doubt := self._doubt(place):
                    yield doubt

    def _unmarked(self) -> Iterator[Place]:
        """The words with no capital for which the other side elsewhere has a name, and here has not."""
        own, named = self.own, self.own.side.named
        if not (stems := own.stems & named.keys()):
            return
        given = {each.word.stems[0] for each in self.other.capitals}
        given.update(named.get(each.word.stems[0], "") for each in own.capitals)
        for place in own.places if any(named[stem] not in given for stem in stems) else ():
            # Where Lot is mostly a name, "lot" is none.
            key = place.word.key
            if place.word.text.islower() and own.side.telling.get(key, 0) > own.side.lower.get(key, 0):
                continue
            for at, stem in enumerate(place.word.stems):
                if stem in named and named[stem] not in given:
                    given.add(named[stem])
                    start = min(place.start + at, place.end - 1)
                    end = min(start + len(stem), place.end)
                    yield place if place.word.roman else Place(WORDS[stem], start, end, place.number, False)

    def _doubt(self, place: Place) -> Doubt | None:
        own, other, word = self.own, self.other, place.word
        side, its_side, key, stem = own.side, other.side, word.key, word.stems[0]
        is_copy, lower = key in other.keys, side.lower.get(key, 0)
        if is_copy and self._kind is AddedClues:
            return None
        best, times = next(iter(side.partners.get(stem, {}).items()), ("", 0))
        usual = WORDS[its_side.spellings[best]] if best in its_side.spellings else _NOTHING
        usual_uses = 0 if usual.key in other.keys else min(its_side.uses.get(usual.key, 0), times)
        if is_copy and not usual_uses:
            return None
        partner, enough = self.partner(word), _REPEATED if side.adapts else _OFTEN
        if not usual_uses and partner >= _SETTLED and times >= enough:
            return None
        likest = self._likest(word)
        if not is_copy and likest.capital and self._is_usual_for(word, likest, usual if usual_uses else None):
            return None
        spare = self.turned.unmatched
        common = Prefix.similarity(word.roman, likest.roman)
        uses, stem_uses, telling = side.uses.get(key, 1), side.stems.get(stem, 1), side.telling.get(key, 0)
        copied, rendered = max(side.copied.get(key, 0) - is_copy, 0), 0 if best in other.stems else times
        its_uses = its_side.uses.get(likest.key, bool(likest.key))
        where = place.number / len(own.words)
        clues = self._kind(
            length=len(key),
            acronym=word.capital and (word.text.isupper() or any(map(str.isdigit, key))),
            capital=word.capital,
            telling=place.telling,
            capital_share=(telling + 0.3) / (telling + lower + 1),
            lower=lower,
            lower_stem=side.lower_stems.get(stem, 0),
            named=stem in side.named,
            uses=uses,
            stem_uses=stem_uses,
            copied_share=(copied + 0.5) / max(uses, copied + 1),
            rendered=rendered,
            rendered_share=rendered and 2 * rendered / (stem_uses + its_side.stems[best]),
            usual_uses=usual_uses,
            usual_alike=likeness(word, usual) if usual_uses else 0,
            partner=partner,
            is_copy=is_copy,
            # A copy may have brought the source's ending along.
            plainer=max([its_side.telling.get(key[:-cut], 0) for cut in (1, 2, 3)]),
            alike=Indel.normalized_similarity(word.roman, likest.roman) if word.roman else 0,
            sounds=Indel.normalized_similarity(word.sounds, likest.sounds) if word.sounds else 0,
            start=common / max(min(len(word.roman), len(likest.roman)), 1),
            own_ending=len(word.roman) - common,
            its_ending=len(likest.roman) - common,
            inside=len(key) >= _FINDABLE and any(key in each for each in other.keys),
            its_uses=its_uses,
            its_share=its_uses / stem_uses,
            its_lower=its_side.lower.get(likest.key, 0),
            its_partner=self.turned.partner(likest),
            its_stem_uses=its_side.stems.get(likest.stems[0], 0),
            distance=abs(other.words.index(likest) / len(other.words) - where) if likest.key else 1,
            neighbours_kept=sum(
                abs(each.number - place.number) == 1 and each.word.key in other.keys for each in own.capitals
            ),
            capitals=len(own.capitals) / len(own.words),
            others_lost=sum(each.word.text != word.text for each in self.unmatched),
            spare=len(spare),
            spare_uses=max((its_side.uses.get(each.word.key, 1) for each in spare), default=0),
            odd=self._odd,
            fullness=len(other.text) * (side.letters + 1) / (len(own.text) * (its_side.letters + 1)),
            kept=side.kept,
            echoed=side.echoed,
            lapses=side.lapses,
            prose=side.prose,
            own_nouns=side.nouns_have_capitals,
            its_nouns=its_side.nouns_have_capitals,
        )
        return Doubt(place, clues, usual if usual_uses else None)

    def _is_usual_for(self, word: Word, its: Word, usual: Word | None) -> bool:
        """Whether the word opposite comes from this one as many other names do."""
        side, its_side = self.own.side, self.other.side
        is_established = its_side.uses.get(its.key, 0) >= _ESTABLISHED
        if usual and is_established and side.adapts and is_derived(side.commonest(word), word, side.endings):
            # What is usual is the rendering of Egypt, and this word is "Egyptians".
            return its.onset == usual.onset
        if usual and side.owns_its_stem(word):
            return is_established and is_derived(usual, its, its_side.endings)
        return side.is_inflection(word, its) or (side.adapts and is_adapted(word, its, side.changes))

    @cached_property
    def _odd(self) -> float:
        uses = self.other.side.uses
        return sum(uses.get(key, 1) == 1 for key in self.other.keys - self.own.keys) / (
            len(self.other.keys) + 1
        )

    def is_free(self, its: Word, word: Word) -> bool:
        """Whether a word opposite may stand for this one. A copy of another word is that word's."""
        return bool(its.roman) and (its.key == word.key or its.key not in self.own.keys)

    def _likest(self, word: Word) -> Word:
        free = (each for each in self.other.words if word.roman and self.is_free(each, word))
        return max(free, key=lambda each: likeness(word, each) + _CAPITAL * each.capital, default=_NOTHING)


def compare(source: str, target: str, usage: Usage) -> Facing:
    """From the source's side."""
    return Facing(Half(source, usage.source), Half(target, usage.target), LostClues)
