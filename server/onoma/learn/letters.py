"""A draft in a script without spaces, as one long array of letters."""

from collections.abc import Iterable, Sequence

import numpy as np

from onoma.core.tokens import is_mark
from onoma.learn.arrays import Flags, Floats, Ints, grouped, ints, look_up, offsets, ranges, steady
from onoma.learn.corpus import Places
from onoma.learn.vocabulary import code_points

# The information in the longest name, in nats: the fewer letters a script has, the more a name takes.
_LONGEST_NAME, _MOST_LETTERS = 45, 16
# The letters of one name are not independent, so each counts for less than it would alone.
_LETTER_WEIGHT = 0.7


class Letters:
    """The runs of each segment end to end, with a space after each run."""

    def __init__(self, runs: list[str]) -> None:
        self.text = "".join(runs)
        points = code_points(self.text).astype(np.int64)
        counts = np.bincount(points)
        self.alphabet = [chr(point) for point in np.flatnonzero(counts).tolist()]
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet)}
        self.codes = (np.cumsum(counts > 0) - 1)[points]
        self._counts = counts[counts > 0]
        self._shares = steady(self._counts / len(points))
        self.lengths = ints([len(run) for run in runs])
        self.starts = offsets(self.lengths)
        self.segment = np.repeat(np.arange(len(runs)), self.lengths)
        self.is_boundary: Flags = ~np.array([is_mark(letter) for letter in self.alphabet])[self.codes]
        self.is_letter: Flags = self.codes > 0
        entropy = max(-(self._shares * np.log(self._shares)).sum(), 1)
        self.longest = min(round(_LONGEST_NAME / entropy), _MOST_LETTERS)

    def in_segments(self, segments: Ints) -> tuple[Ints, Ints]:
        """Where a name could start in each of these segments, and in which of them."""
        at, owner = ranges(self.starts[segments], self.lengths[segments])
        kept = self.is_letter[at] & self.is_boundary[at]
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
        return evidence

    def chance(self, strings: Sequence[str], uses: Ints) -> Floats:
        """How often each string would arise from the letters that follow each other in the other words."""
        size, codes = len(self.alphabet), self.encode(strings)
        pairs, pair = grouped(self.codes[:-1] * size + self.codes[1:])
        lengths = ints([len(string) for string in strings])
        at, owner = ranges(offsets(lengths), lengths - 1)
        index, _ = look_up(pairs, codes[at] * size + codes[at + 1])
        elsewhere = np.maximum(np.bincount(pair)[index] - uses[owner], 0)
        follows = (elsewhere + self._shares[codes[at + 1]]) / self._counts[codes[at]]
        expected: Floats = np.exp(np.bincount(owner, np.log(follows), len(strings)))
        # For two letters that would only count the string itself.
        return (lengths > 2) * expected * (self._counts[codes[offsets(lengths)]] - uses)

    def places(self, spellings: Sequence[str], known: set[str]) -> Places:
        """Wherever the spellings stand, except inside a longer one that is known to be a name."""
        numbers = {spelling: number for number, spelling in enumerate(spellings)}
        beginnings = {spelling[:end] for spelling in spellings for end in range(1, len(spelling))}
        strings = Strings(self)
        wanted = np.ones(len(strings.at), bool)
        found = [(strings.at[:0],) * 3]
        while wanted.any():
            strings.grow(wanted)
            texts = [self.text[at : at + strings.length] for at in strings.example.tolist()]
            number = ints([numbers.get(text, -1) for text in texts])[strings.number]
            whole = (number >= 0) & self.is_boundary[strings.at + strings.length]
            found.append((number[whole], strings.at[whole], strings.at[whole] + strings.length))
            wanted = np.array([text in beginnings for text in texts], bool)[strings.number]
        spelling, start, end = (np.concatenate(column) for column in zip(*found, strict=True))

        order = np.lexsort((-end, start))
        is_known = np.array([string in known for string in spellings], bool)
        reach = np.maximum.accumulate(np.where(is_known[spelling[order]], end[order], 0))
        kept = order[end[order] > np.concatenate([[0], reach])[:-1]]
        spelling, start, end = spelling[kept], start[kept], end[kept]
        segment = self.segment[start]
        position = ((start + end) / 2 - self.starts[segment]) / self.lengths[segment]
        return Places(spelling, segment, position, start, end)

    def encode(self, strings: Iterable[str]) -> Ints:
        return ints([self._numbers[letter] for string in strings for letter in string])


class Strings:
    """The strings of one length that start at many places. Equal strings have equal numbers."""

    def __init__(self, letters: Letters) -> None:
        self._letters, self.length = letters, 0
        self.at = np.flatnonzero(letters.is_letter & letters.is_boundary)
        self.number = np.zeros(len(self.at), np.int64)
        # For each number, a place at which that string stands.
        self.example = self.at[:1]

    def grow(self, kept: Flags) -> None:
        """Lengthen the kept strings by a letter, where their run goes on."""
        following = self._letters.codes[self.at + self.length]
        kept = kept & (following > 0)
        self.at, self.length = self.at[kept], self.length + 1
        strings, self.number = grouped(self.number[kept] * len(self._letters.alphabet) + following[kept])
        self.example = np.empty(len(strings), np.int64)
        self.example[self.number] = self.at
