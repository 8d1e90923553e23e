"""A draft in a script without spaces, as one long array of letters."""

from collections.abc import Iterable, Sequence

import numpy as np

from onoma.core.runs import AFTER, BEFORE, JOINERS, KINDS, WORD_BREAK, Cut, cut_in
from onoma.learn.arrays import Flags, Floats, Ints, grouped, ints, look_up, offsets, ranges, steady, total
from onoma.learn.corpus import Places
from onoma.learn.vocabulary import code_points, text_of

# The information in the longest name, in nats: the fewer letters a script has, the more a name takes.
_LONGEST_NAME, _MOST_LETTERS = 45, 16
# The letters of one name are not independent, so each counts for less than it would alone.
_LETTER_WEIGHT = 0.7
# The Chinese "of" often follows a name, and sounds like the last consonant that many have lost.
_OF, _OF_IN_A_NAME = "的", -8.0


class Letters:
    """The runs of each segment end to end, with a space after each run."""

    def __init__(self, runs: list[str]) -> None:
        self._written = "".join(runs)
        points = code_points(self._written)
        signs, sign = grouped(points)
        is_joiner = np.array([JOINERS.match(chr(point)) is not None for point in signs.tolist()], bool)
        # Where each letter stands in what is written. Joiners are no letters.
        self._at = np.flatnonzero(~is_joiner[sign])
        kinds, kind = np.unique([KINDS[point] for point in signs.tolist()], return_inverse=True)
        cuts = _cuts(points, kinds.tolist(), kind[sign])[self._at]
        self.can_end: Flags = cuts > Cut.NEVER
        self.is_inside: Flags = cuts == Cut.INSIDE
        self.is_katakana: Flags = np.isin(kinds, ["k", "K"])[kind][sign[self._at]]
        points = points[self._at]
        self.text = text_of(points)
        counts = np.bincount(points)
        self.alphabet = np.flatnonzero(counts)
        self._code_of_point = np.cumsum(counts > 0) - 1
        self.codes = self._code_of_point[points]
        self._counts = counts[counts > 0]
        self._shares = steady(self._counts / len(points))
        self.starts = np.searchsorted(self._at, offsets(ints([len(run) for run in runs])))
        self.lengths = np.diff(self.starts, append=len(points))
        self.segment = np.repeat(np.arange(len(runs)), self.lengths)
        self.is_letter: Flags = self.codes > 0
        self.can_start: Flags = self.is_letter & (cuts > Cut.ENDING)
        entropy = max(-(self._shares * np.log(self._shares)).sum(), 1)
        self.longest = min(round(_LONGEST_NAME / entropy), _MOST_LETTERS)
        # The distinct pairs of letters, and which begins at each place.
        self._pairs, self.pair = grouped(self.codes[:-1] * len(self.alphabet) + self.codes[1:])

    def in_segments(self, segments: Ints) -> tuple[Ints, Ints]:
        """Where a name could start in each of these segments, and in which of them."""
        at, owner = ranges(self.starts[segments], self.lengths[segments])
        kept = np.flatnonzero(self.can_start[at])
        return at[kept], owner[kept]

    def evidence(self, names: Iterable[str]) -> Floats:
        """For each letter of the alphabet, the log of how much likelier it is in a name than anywhere."""
        used = self.encode(set(names))
        counts = np.bincount(used, minlength=len(self.alphabet))
        # Letters not yet seen in a name keep a share, which is large while examples are few.
        unseen = 1.0 + np.count_nonzero(counts)
        prior = np.sqrt(self._shares) / np.sqrt(self._shares).sum()
        evidence: Floats = _LETTER_WEIGHT * np.log(
            (counts + unseen * prior) / (len(used) + unseen) / self._shares
        )
        evidence[self.alphabet == ord(_OF)] = _OF_IN_A_NAME
        return evidence

    def chance(self, strings: Sequence[str], uses: Ints) -> Floats:
        """How often each string would arise from the letters that follow each other in the other words."""
        size, codes = len(self.alphabet), self.encode(strings)
        lengths = ints([len(string) for string in strings])
        at, owner = ranges(offsets(lengths), lengths - 1)
        index, _ = look_up(self._pairs, codes[at] * size + codes[at + 1])
        elsewhere = np.maximum(np.bincount(self.pair)[index] - uses[owner], 0)
        follows = (elsewhere + self._shares[codes[at + 1]]) / self._counts[codes[at]]
        expected: Floats = np.exp(np.bincount(owner, np.log(follows), len(strings)))
        # For two letters that would only count the string itself.
        return (lengths > 2) * expected * (self._counts[codes[offsets(lengths)]] - uses)

    def places(self, spellings: Sequence[str], known: set[str], marks_words: bool) -> Places:
        """Wherever the spellings stand, except inside a longer name or, if `marks_words`, a longer word."""
        numbers = {spelling: number for number, spelling in enumerate(spellings)}
        beginnings = {spelling[:end] for spelling in spellings for end in range(1, len(spelling))}
        strings = Strings(self)
        wanted = np.ones(len(strings.at), bool)
        found = [(strings.at[:0],) * 3]
        while wanted.any():
            strings.grow(wanted)
            texts = [self.text[at : at + strings.length] for at in strings.example.tolist()]
            number = ints([numbers.get(text, -1) for text in texts])[strings.number]
            whole = np.flatnonzero((number >= 0) & self.can_end[strings.at + strings.length])
            found.append((number[whole], strings.at[whole], strings.at[whole] + strings.length))
            wanted = np.array([text in beginnings for text in texts], bool)[strings.number]
        spelling, start, end = (np.concatenate(column) for column in zip(*found, strict=True))

        is_part = marks_words & (self.is_inside[start] | self.is_inside[end])
        # A name that is only ever part of a word keeps its places.
        kept = np.flatnonzero(~is_part | (total(spelling, ~is_part, len(spellings)) == 0)[spelling])
        order = kept[np.lexsort((-end[kept], start[kept]))]
        is_known = np.array([string in known for string in spellings], bool)
        reach = np.maximum.accumulate(np.where(is_known[spelling[order]], end[order], 0))
        kept = order[end[order] > np.concatenate([[0], reach])[:-1]]
        spelling, start, end = spelling[kept], start[kept], end[kept]
        segment = self.segment[start]
        position = ((start + end) / 2 - self.starts[segment]) / self.lengths[segment]
        return Places(spelling, segment, position, start, end)

    def as_written(self, spellings: Sequence[str], places: Places) -> tuple[list[str], Places]:
        """Give the places the dots and joiners that they have in the text."""
        numbers = {spelling: number for number, spelling in enumerate(spellings)}
        start, end = self._at[places.start], self._at[places.end - 1] + 1
        joined = np.flatnonzero(end - start > places.end - places.start)
        spelling = places.spelling.copy()
        spelling[joined] = [
            numbers.setdefault(self._written[first:last], len(numbers))
            for first, last in zip(start[joined].tolist(), end[joined].tolist(), strict=True)
        ]
        return list(numbers), places._replace(spelling=spelling)

    def encode(self, strings: Iterable[str]) -> Ints:
        return self._code_of_point[code_points("".join(strings))]


def _cuts(points: Ints, kinds: list[str], kind: Ints) -> Ints:
    """The cut before each sign of the text. Few stretches differ in their kinds, and each is judged once."""
    padded = np.pad(kind.astype(np.int32), (BEFORE, AFTER), constant_values=kinds.index("|"))
    around = np.zeros(len(points), np.int32)
    if (is_break := points == ord(WORD_BREAK)).any():
        run = np.cumsum(points == ord(" "))
        around += (total(run, is_break, 0) > 0)[run]
    for shift in range(BEFORE + AFTER):
        around = around * len(kinds) + padded[shift : shift + len(points)]
    codes, code = grouped(around)
    marks_words, *columns = np.unravel_index(codes, (2, *[len(kinds)] * (BEFORE + AFTER)))
    stretches = map("".join, np.array(kinds)[np.array(columns).T].tolist())
    return np.array(list(map(cut_in, stretches, marks_words.tolist())), np.int8)[code]


class Strings:
    """The strings of one length that start at many places. Equal strings have equal numbers."""

    def __init__(self, letters: Letters) -> None:
        self._letters, self.length = letters, 0
        self.at = np.flatnonzero(letters.can_start)
        self.number = np.zeros(len(self.at), np.int64)
        # For each number, a place at which that string stands.
        self.example = self.at[:1]

    def grow(self, kept: Flags) -> None:
        """Lengthen the kept strings by a letter, where their run goes on."""
        letters = self._letters
        goes_on = np.flatnonzero(kept & letters.is_letter[self.length :].take(self.at))
        self.at = self.at.take(goes_on)
        if self.length < 2:
            # The short strings are the most, and have been sorted already.
            codes = (letters.codes, letters.pair)[self.length].take(self.at)
        else:
            following = letters.codes[self.length :].take(self.at)
            codes = self.number.take(goes_on) * len(letters.alphabet) + following
        strings, self.number = grouped(codes)
        self.length += 1
        self.example = np.empty(len(strings), np.int64)
        self.example[self.number] = self.at
