"""Finding the strings that could be names in a script that puts no spaces between words.

A frequent name shows as the string that its segments share. A rare one shows as the string that
sounds most like it and is made of the letters that this draft uses for names.
"""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from onoma.core.memo import OwnMemo
from onoma.core.runs import however_spaced
from onoma.core.tokens import key_of
from onoma.learn.arrays import Flags, Floats, Ints, firsts, grouped, in_stretches, indexes, ints, offsets
from onoma.learn.corpus import Names, Words
from onoma.learn.letters import Letters
from onoma.learn.resemblance import Speller
from onoma.learn.shared_strings import INSIDE_A_WORD, SharedStrings
from onoma.learn.transliteration import letter_numbers
from onoma.learn.vocabulary import code_points, romanised
from onoma.lexicon.forms.sounds import as_spoken

_STRINGS_PER_NAME = 3
_ROMAN_WINDOW = 20
_VISITS_AT_ONCE = 1000
# The first pass only looks for examples, and so many visits give enough of them.
_VISITS_FOR_EXAMPLES = 1000
# Scores, in log odds: of a clear example, of a string worth a look, and of a letter that no name starts with.
_CLEAR, _POSSIBLE, _UNLIKELY_LETTER = 6.0, -1.0, -1.5
# What it counts against a letter that it is part of another name.
_TAKEN = 4.0
# A string that is expected this often by chance is no evidence of a name where the source has none.
_BY_CHANCE = 1.5
_MOSTLY_APART = 0.6

Examples = set[tuple[int, str]]


def with_unspaced_words(words: Words, runs: Sequence[str], names: Names, speller: Speller) -> Words:
    """Add those strings to the words. `runs` holds what each segment has in such a script."""
    if not any(runs):
        return words
    letters = Letters([unicodedata.normalize("NFC", run) + " " for run in runs])
    shared, sounder = SharedStrings(letters, names, speller), _Sounder(letters, names, speller)
    clear = [
        string for string in shared.choose(np.zeros(len(letters.alphabet)), False) if string.overlap > 0.6
    ]
    examples = {string[:2] for string in clear}
    # Some drafts put a zero-width space only between phrases.
    marks_words = sum(string.apart for string in clear) >= _MOSTLY_APART * len(clear)
    # The names found teach the draft's letters and spelling, which find more names and trim them better.
    for most in (_VISITS_FOR_EXAMPLES, len(names.visits)):
        evidence = letters.evidence(text for _, text in examples)
        _teach(speller, examples)
        frequent = list(shared.choose(evidence, marks_words))
        known = {string.concept: string.text for string in reversed(frequent) if string.overlap > 0.5}
        sounded = list(sounder.strings(known, evidence, marks_words, most))
        examples = {*known.items(), *((concept, text) for concept, text, score in sounded if score > _CLEAR)}

    spellings = sorted({string.text for string in frequent} | {text for _, text, _ in sounded})
    if not spellings:
        return words
    written, places = letters.as_written(
        spellings, letters.places(spellings, set(known.values()), marks_words)
    )
    first = len(words.spellings)
    words = words.joined(written, [key_of(spelling) for spelling in written], places)
    words.marks_words = marks_words
    forms = words.form_of_spelling[first : first + len(spellings)]
    evidence = letters.evidence(text for _, text in examples)
    words.letter_evidence[forms] = np.add.reduceat(
        evidence[letters.encode(spellings)], offsets(ints(list(map(len, spellings))))
    )
    words.is_by_chance[forms] = letters.chance(spellings, words.uses[forms]) > _BY_CHANCE
    return words


def _teach(speller: Speller, examples: Examples) -> None:
    pairs = sorted(examples)
    concepts, romans = ints([concept for concept, _ in pairs]), romanised([text for _, text in pairs])
    word = np.arange(len(pairs))
    speller.learn(concepts, romans, word, speller.near(concepts, romans, word), np.ones(len(pairs)))


class _Sounder:
    """Holds a name against the sounds that follow each letter of its segment."""

    def __init__(self, letters: Letters, names: Names, speller: Speller) -> None:
        self._letters, self._names, self._speller = letters, names, speller
        signs, sign = grouped(code_points(as_spoken(letters.text)))
        romans = romanised(list(map(chr, signs.tolist())))
        sizes = ints(list(map(len, romans)))
        at = in_stretches(sizes, sign)
        codes = letter_numbers(romans)[at]
        self._windows = sliding_window_view(np.pad(codes, (0, _ROMAN_WINDOW)), _ROMAN_WINDOW)
        self._places = OwnMemo(self._find)
        self._roman_start = offsets(sizes[sign])
        # A rare name keeps to its run, and to katakana or out of it.
        kind = letters.is_letter * (1 + letters.is_katakana)
        self._run = np.cumsum(np.diff(kind, prepend=0) != 0)

    def strings(
        self, known: Mapping[int, str], evidence: Floats, marks_words: bool, most: int
    ) -> Iterator[tuple[int, str, float]]:
        """Where a name lacks its known string, the strings that sound most like it, with their scores."""
        letters, speller = self._letters, self._speller
        visits, taken = self._unexplained(known)
        visits = visits[:: len(visits) // (most + 1) + 1]
        by_letter = evidence[letters.codes] - _TAKEN * taken
        so_far, inside = np.cumsum(by_letter) - by_letter, INSIDE_A_WORD * marks_words * letters.is_inside
        up_to, from_ = so_far - inside, so_far + inside
        for block in range(0, len(visits), _VISITS_AT_ONCE):
            concept, segment = np.divmod(visits[block : block + _VISITS_AT_ONCE], self._names.segments)
            spelling, visit = speller.spellings(concept, most=2)
            at, row = letters.in_segments(segment[visit])
            likely = by_letter[at] > _UNLIKELY_LETTER
            at, spelling, visit = at[likely], spelling[row[likely]], visit[row[likely]]
            windows = self._windows[self._roman_start[at]]
            scores = speller.model.score_beginnings(
                speller.codes[spelling], speller.lengths[spelling], windows
            )
            end = np.minimum(at[:, None] + np.arange(1, letters.longest + 1), len(letters.text) - 1)
            size = self._roman_start[end] - self._roman_start[at, None]
            fits = (
                (self._run[end - 1] == self._run[at, None]) & letters.can_end[end] & (size <= _ROMAN_WINDOW)
            )
            scores = np.take_along_axis(scores, np.minimum(size, _ROMAN_WINDOW), axis=1)
            scores = np.where(fits, scores + up_to[end] - from_[at, None], -np.inf)
            best, end = scores.max(axis=1), end[np.arange(len(at)), scores.argmax(axis=1)]
            open_ = np.flatnonzero(best > _POSSIBLE)
            open_ = open_[np.argsort(-best[open_], kind="stable")]
            for _ in range(_STRINGS_PER_NAME):
                winner = open_[firsts(visit[open_])]
                for index in open_[winner == open_].tolist():
                    yield int(concept[visit[index]]), letters.text[at[index] : end[index]], float(best[index])
                open_ = open_[(end[open_] <= at[winner]) | (at[open_] >= end[winner])]

    def _unexplained(self, known: Mapping[int, str]) -> tuple[Ints, Flags]:
        """The visits that lack their name's known string, and the letters that those strings take."""
        letters, names = self._letters, self._names
        explained, taken = names.is_title[names.visits // names.segments], np.zeros(len(letters.text), bool)
        found = [each for named in known.items() for each in self._places[named]]
        visits, starts, sizes = ints(found).reshape(-1, 3).T
        explained[visits] = taken[indexes(starts, sizes)] = True
        return names.visits[~explained], taken

    def _find(self, named: tuple[int, str]) -> list[int]:
        """Each place of a string in a name's segments, as its visit, its start and its size."""
        (concept, string), letters, names = named, self._letters, self._names
        low, high = np.searchsorted(names.visits, (concept * names.segments, (concept + 1) * names.segments))
        segments, found = names.visits[low:high] % names.segments, list[int]()
        extents = zip(letters.starts[segments].tolist(), letters.lengths[segments].tolist(), strict=True)
        for visit, (first, length) in enumerate(extents, int(low)):
            start, end = first, first + length
            while (at := letters.text.find(string, start, end)) >= 0:
                found += (visit, at, len(string))
                start = at + len(string)
            if start == first and string in letters.text[first:end].replace(" ", ""):
                for match in however_spaced(string).finditer(letters.text, first, end):
                    found += (visit, match.start(), len(match[0]))
        return found
