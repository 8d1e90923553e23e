"""Counting how a source and its translation use their words, on arrays."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial
from itertools import chain, count, groupby, pairwise
from operator import itemgetter

import numpy as np
from rapidfuzz.distance import Indel

from onoma.core.languages import published_function_words
from onoma.core.memo import Memo
from onoma.learn.arrays import Flags, Ints, distinct, indexes, ints, look_up, offsets, pick, ranks, stretches
from onoma.learn.columns import in_alphabet, numbered
from onoma.lexicon.forms.listed import languages_of
from onoma.sources.adapting import usual_changes, usual_endings
from onoma.sources.capitals import (
    ALIKE,
    WORDS,
    Reading,
    Word,
    ends_a_sentence,
    is_abbreviation,
    likeness,
    read,
)
from onoma.sources.usage import STEADY, Side, Usage, is_kept

# Two stems are partners if this share of their segments is common to them (Dice).
_TOGETHER = 0.12
# From this share, a name is a stem's rendering.
_RENDERED = 0.6
_STEMS_ALIKE = 0.6
# From this likeness, a name opposite shows how a name is adapted.
_RELATED = 0.6
# A word in lower case in more segments than this is no name where it is not.
_FREQUENT = 50
_PARTNERS = 6
# A stem's partners are looked for in so many of its segments.
_SAMPLE = 300
# And among so many pairs of stems at a time, which bounds the memory.
_AT_ONCE = 1 << 20
# A side has capitals if this share of its segments has a word in lower case.
_CASED = 0.3
_PROSE = 0.6


class _Uses:
    """Which segment has which string, each pair once and in order."""

    def __init__(self, strings: Sequence[str], segment: Ints, string: Ints) -> None:
        self.strings = strings
        self.codes = distinct(segment * len(strings) + string)
        self.segment, self.string = np.divmod(self.codes, max(len(strings), 1))
        self.counts = np.bincount(self.string, minlength=len(strings))

    def counted(self) -> dict[str, int]:
        return _counted(self.strings, self.counts)

    def among(self, other: "_Uses") -> "_Uses":
        is_shared = look_up(other.codes, self.codes)[1]
        return _Uses(self.strings, self.segment[is_shared], self.string[is_shared])


class _Vocabulary:
    """The words of both sides, numbered, and their keys and stems in the order of the alphabet."""

    def __init__(self, words: Iterable[Word]) -> None:
        self.numbers = dict(zip(dict.fromkeys(words), count()))
        self.keys, self.key = in_alphabet(*numbered(word.key for word in self.numbers))
        self.stems, self.stem = in_alphabet(*numbered(stem for word in self.numbers for stem in word.stems))
        self.stem_counts = ints([len(word.stems) for word in self.numbers])
        self.first_stem = self.stem[offsets(self.stem_counts)]
        self.is_small: Flags = np.array([word.text.islower() for word in self.numbers], bool)

    def places(self, segments: Sequence[Sequence[Word]]) -> tuple[Ints, Ints]:
        """The segment and the number of each word."""
        segment = np.repeat(np.arange(len(segments)), ints(list(map(len, segments))))
        return segment, np.fromiter(map(self.numbers.__getitem__, chain.from_iterable(segments)), np.int64)


class _Text:
    """One side of all the pairs."""

    def __init__(self, readings: Sequence[Reading], vocabulary: _Vocabulary) -> None:
        self.readings, self._vocabulary = readings, vocabulary
        segment, word = vocabulary.places([each.words for each in readings])
        self.keys = _Uses(vocabulary.keys, segment, vocabulary.key[word])
        stem, owner = stretches(vocabulary.stem_counts, word)
        self.stems = _Uses(vocabulary.stems, segment[owner], vocabulary.stem[stem])
        is_small = vocabulary.is_small[word]
        self.small = _Uses(vocabulary.keys, segment[is_small], vocabulary.key[word[is_small]])

    def side(self, other: "_Text") -> Side:
        vocabulary, keys = self._vocabulary, self._vocabulary.keys
        uses, lower = self.keys.counted(), self.small.counted()
        stem_of_key = np.zeros(len(keys), np.int64)
        stem_of_key[vocabulary.key] = vocabulary.first_stem
        lower_stems = _counted(vocabulary.stems, np.bincount(stem_of_key[self.small.string]))
        places = [place for each in self.readings for place in each.capitals]
        segment, word = vocabulary.places([[place.word for place in each.capitals] for each in self.readings])
        tells = np.array([place.telling for place in places], bool)
        sure = {
            (at, place.word.key): place.word
            for at, place in zip(segment.tolist(), places, strict=True)
            if place.telling
        }
        telling = _Uses(keys, segment[tells], vocabulary.key[word[tells]]).counted()
        kept = echoed = rare = 0
        for (at, key), name in sure.items():
            if uses[key] <= 2 and name.stems[0] not in lower_stems:
                opposite = other.readings[at].words
                is_there = is_kept(name, opposite)
                kept, rare = kept + is_there, rare + 1
                echoed += is_there or any(likeness(name, each) >= ALIKE for each in opposite)
        names = {key: (name, at) for (at, key), name in sure.items() if key not in lower}
        likest = ((name, _likest(name, other.readings[at])) for name, at in names.values())
        written = Counter([place.word.text for place in places])
        side = Side(
            uses,
            lower,
            telling,
            _Uses(keys, segment, vocabulary.key[word]).among(other.keys).counted(),
            self.stems.counted(),
            lower_stems,
            spellings={
                WORDS[text].stems[0]: text for text in sorted(sorted(written), key=written.__getitem__)
            },
            # Without the one in doubt.
            kept=(kept + 1) / (max(rare - 1, kept) + 2),
            echoed=(echoed + 1) / (max(rare - 1, echoed) + 2),
            cased=len(distinct(self.small.segment)) > _CASED * len(self.readings),
            languages=set(languages_of(lower)),
            changes=usual_changes([(name, its) for name, its in likest if its]),
            endings=usual_endings({name.roman for name, _ in names.values()}),
        )
        side.common = _common(side, written)
        return side


def count_usage(pairs: Iterable[tuple[str, str]]) -> Usage:
    """From each source with its translation. Their order makes no difference, and nor does a repeat."""
    # A copy teaches nothing.
    texts = sorted({(source, target) for source, target in pairs if source != target})
    sides = [[read(pair[side]) for pair in texts] for side in (0, 1)]
    vocabulary = _Vocabulary(chain.from_iterable(each.words for side in sides for each in side))
    sources, targets = (_Text(side, vocabulary) for side in sides)
    source, target = sources.side(targets), targets.side(sources)
    source.letters, target.letters = (sum(len(pair[side]) for pair in texts) for side in (0, 1))
    target.partners = _partners(target.spellings.keys(), targets.stems, sources.stems, source)
    opposite = {its for stem in filter(target.is_name, target.partners) for its in target.partners[stem]}
    source.partners = _partners(source.spellings.keys() | opposite, sources.stems, targets.stems, target)
    source.named = _named(source, target)
    sentences = sum(any(map(ends_a_sentence, pair)) for pair in texts)
    source.prose = target.prose = sentences > _PROSE * len(texts)
    source.lapses = target.lapses = _lapses(source, target)
    return Usage(
        source, target, len(sources.small.among(targets.keys).codes) / (len(sources.small.codes) + 1)
    )


def _counted(strings: Sequence[str], counts: Ints) -> dict[str, int]:
    present = np.flatnonzero(counts)
    return dict(zip(pick(strings, present), counts[present].tolist(), strict=True))


def _likest(name: Word, opposite: Reading) -> Word | None:
    words = (place.word for place in opposite.capitals)
    likest = max(words, key=partial(likeness, name), default=None)
    return likest if likest and likeness(name, likest) >= _RELATED else None


def _common(side: Side, written: Iterable[str]) -> set[str]:
    """Bill is on a list of function words too, but somewhere the other side has him."""
    listed = {word for language in side.languages for word in published_function_words(language)}
    common = set()
    for word in map(WORDS.__getitem__, written):
        key, lower = word.key, side.lower.get(word.key, 0)
        is_never_a_name = lower or not (key in side.copied or word.text.isupper())
        is_frequent = lower > max(_FREQUENT, side.telling.get(key, 0))
        if is_frequent or (is_never_a_name and (key in listed or is_abbreviation(key))):
            common.add(key)
    return common


def _partners(wanted: Set[str], own: _Uses, opposite: _Uses, other: Side) -> dict[str, dict[str, int]]:
    is_name = Memo(other.is_name)
    partners = {}
    for stem, rows in groupby(_company(wanted, own, opposite), itemgetter(0)):
        ranked = list(rows)
        # Where a name stands for it, a common word that goes with it ("president") does not.
        names = [
            row for row in ranked if is_name[row[1]] or Indel.normalized_similarity(stem, row[1]) >= ALIKE
        ]
        if names and names[0][2] >= _RENDERED:
            ranked = names
        partners[stem] = {its: round(times) for _, its, _, times in ranked[:_PARTNERS]}
    return partners


def _company(wanted: Set[str], own: _Uses, opposite: _Uses) -> Iterator[tuple[str, str, float, float]]:
    """Each wanted stem with those that go with it, the best first: their Dice coefficient and segments."""
    stems, size = own.strings, len(own.strings)
    is_asked = (np.fromiter(map(wanted.__contains__, stems), bool) & (own.counts > 1))[own.string]
    stem, segment = own.string[is_asked], own.segment[is_asked]
    order = np.argsort(stem, kind="stable")
    stem, segment = stem[order], segment[order]
    is_sampled = (np.arange(len(stem)) - np.searchsorted(stem, stem)) % (own.counts[stem] // _SAMPLE + 1) == 0
    stem, segment = stem[is_sampled], segment[is_sampled]
    sampled = np.bincount(stem, minlength=size)
    sizes = np.bincount(opposite.segment, minlength=segment.max(initial=0) + 1)
    starts, lengths = offsets(sizes)[segment], sizes[segment]
    cuts = np.searchsorted(stem, stem[np.flatnonzero(np.diff(np.cumsum(lengths) // _AT_ONCE))]).tolist()
    for first, last in pairwise([0, *cuts, len(stem)]):
        met = opposite.string[indexes(starts[first:last], lengths[first:last])]
        met += np.repeat(stem[first:last] * size, lengths[first:last])
        codes, times = np.unique(met, return_counts=True)
        one, its = np.divmod(codes[times > 1], size)
        times = times[times > 1]
        scaled = own.counts[one] / sampled[one] * times
        dice = 2 * scaled / (own.counts[one] + opposite.counts[its])
        rows = np.flatnonzero((times >= _TOGETHER * sampled[one] / 2) & (dice >= _TOGETHER))
        rank = ranks(one[rows], dice[rows])
        order = np.lexsort((rank, one[rows]))
        rows = rows[order[rank[order] < 2 * _PARTNERS]]
        columns = pick(stems, one[rows]), pick(stems, its[rows]), dice[rows].tolist(), scaled[rows].tolist()
        yield from zip(*columns, strict=True)


def _named(source: Side, target: Side) -> dict[str, str]:
    named = {}
    for stem, partners in source.partners.items():
        its, times = next(iter(partners.items()))
        if target.is_name(its) and 2 * times >= STEADY * (source.stems[stem] + target.stems[its]):
            named[stem] = its
    alike = {stem for stem, its in named.items() if likeness(WORDS[its], WORDS[stem]) >= _STEMS_ALIKE}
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
