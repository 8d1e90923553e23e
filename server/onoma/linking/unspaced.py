"""Finding the strings that could be names in a script that puts no spaces between words.

A frequent name shows as the string that its segments share. A rare one shows as the string that
sounds most like it and is made of the letters that this draft uses for names.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from onoma.linking.arrays import Flags, Floats, Ints, distinct, grouped, ints, look_up, offsets, ranges, ranks
from onoma.linking.corpus import Names, Places, Words
from onoma.linking.resemblance import Speller
from onoma.linking.sounds import romanise
from onoma.linking.tokens import JOINERS, is_mark, key_of, unspaced_runs

# A name in fewer segments than this shares too much with them by chance.
_FREQUENT = 4
_LEAST_OVERLAP = 0.2
# The score of a string that renders a name by its meaning, to which sound and letters are no guide.
_TRANSLATED = -3.0
_OFTEN, _NEARLY_ALWAYS, _SPOILED = 8, 0.95, 3.0
# A name gets a further string while more than this share of its segments have none.
_LEFT_OVER = 0.1
_STRINGS_PER_NAME = 3
_ROMAN_WINDOW = 20
_VISITS_AT_ONCE = 400
_PASSES = 2
_LETTER_WEIGHT = 0.7


class _Letters:
    """All the runs of the draft, end to end, with a space after each."""

    def __init__(self, runs: list[str]) -> None:
        self.text = "".join(runs)
        points = np.frombuffer(self.text.encode("utf-32-le"), "<u4")
        alphabet, self.codes = grouped(points.astype(np.int64))
        counts = np.bincount(self.codes)
        self.alphabet = [chr(point) for point in alphabet.tolist()]
        self.shares: Floats = counts / counts.sum()
        self.lengths = ints([len(run) for run in runs])
        self.starts = offsets(self.lengths)
        self.segment = np.repeat(np.arange(len(runs)), self.lengths)
        self.is_boundary: Flags = ~np.array([is_mark(letter) for letter in self.alphabet])[self.codes]
        self.is_letter: Flags = self.codes > 0
        # The fewer letters a script has, the more of them a name takes.
        self.longest = min(round(45 / max(-(self.shares * np.log(self.shares)).sum(), 1)), 16)

    def in_segments(self, segments: Ints) -> tuple[Ints, Ints]:
        """Where a name could start in each of these segments, and in which of them."""
        at, owner = ranges(self.starts[segments], self.lengths[segments])
        kept = self.is_letter[at] & self.is_boundary[at]
        return at[kept], owner[kept]

    def strings(self) -> "_Strings":
        return _Strings(self, np.flatnonzero(self.is_letter & self.is_boundary))


class _Strings:
    """Strings of one length at many places, numbered so that equal strings have equal numbers."""

    def __init__(self, letters: _Letters, at: Ints) -> None:
        self._letters, self.at, self.length = letters, at, 0
        self.number = np.zeros(len(at), np.int64)

    def grow(self, kept: Flags) -> None:
        """Lengthen the kept strings by a letter, where their run goes on."""
        following = self._letters.codes[self.at + self.length]
        kept = kept & (following > 0)
        self.at, self.length = self.at[kept], self.length + 1
        codes = self.number[kept] * len(self._letters.alphabet) + following[kept]
        strings, self.number = grouped(codes)
        # A place at which each string stands.
        self.example = np.empty(len(strings), np.int64)
        self.example[self.number] = self.at


class _Shared(NamedTuple):
    concept: int
    text: str
    together: int
    # Dice's coefficient, and the share of the name's segments that have it.
    overlap: float
    share: float


def with_unspaced_words(words: Words, texts: Sequence[str], names: Names, speller: Speller) -> Words:
    """Add those strings to the words."""
    runs = [
        "".join([unicodedata.normalize("NFC", JOINERS.sub("", run[0])) + " " for run in unspaced_runs(text)])
        for text in texts
    ]
    if not any(runs):
        return words
    letters = _Letters(runs)
    shared = sorted(_shared_strings(letters, names))
    examples = {(s.concept, s.text) for s in _choose(shared, speller, {}) if s.overlap > 0.6}
    # The names found teach the draft's letters and spelling, which find more names and trim them better.
    for _ in range(_PASSES):
        evidence = _letter_evidence(letters, examples)
        _teach(speller, examples)
        frequent = list(_choose(shared, speller, evidence))
        known = {s.concept: s.text for s in reversed(frequent) if s.overlap > 0.5}
        sounded = list(_sounded_strings(letters, names, known, speller, evidence))
        examples = {*known.items(), *((concept, text) for concept, text, score in sounded if score > 6)}

    spellings = sorted({s.text for s in frequent} | {text for _, text, _ in sounded})
    words = words.joined(
        spellings, [key_of(s) for s in spellings], _places(letters, spellings, set(known.values()))
    )
    evidence = _letter_evidence(letters, examples)
    words.letter_evidence[:] = [sum(evidence.get(letter, 0) for letter in sample) for sample in words.samples]
    return words


def _shared_strings(letters: _Letters, names: Names) -> Iterator[_Shared]:
    """The strings that a frequent name's segments have in common, grown a letter at a time."""
    concept, segment = np.divmod(names.visits, names.segments)
    visits = np.flatnonzero(names.segment_counts[concept] >= _FREQUENT)
    at, owner = letters.in_segments(segment[visits])
    visit = visits[owner]
    strings = letters.strings()
    wanted = np.ones(len(strings.at), bool)
    while strings.length < letters.longest and len(at):
        strings.grow(wanted)
        index, alive = look_up(strings.at, at)
        at, visit, number = at[alive], visit[alive], strings.number[index[alive]]
        size = len(strings.example)
        pairs, pair = grouped(concept[visit] * size + number)
        together = np.bincount(distinct(pair * len(concept) + visit) // len(concept))
        its_concept, its_number = np.divmod(pairs, max(size, 1))
        anywhere = np.bincount(
            distinct(strings.number * names.segments + letters.segment[strings.at]) // names.segments
        )
        expected = names.segment_counts[its_concept]
        overlap = 2 * together / (expected + anywhere[its_number])
        start = strings.example[its_number]
        common = (together > 2) & (together > 0.1 * expected)
        good = common & (overlap > _LEAST_OVERLAP) & letters.is_boundary[start + strings.length]
        for row in zip(
            *(
                column[good].tolist()
                for column in (its_concept, start, together, overlap, together / expected)
            ),
            strict=True,
        ):
            yield _Shared(row[0], letters.text[row[1] : row[1] + strings.length], *row[2:])
        at, visit = at[common[pair]], visit[common[pair]]
        wanted = np.isin(strings.number, its_number[common], kind="table")


def _teach(speller: Speller, examples: set[tuple[int, str]]) -> None:
    pairs = sorted(examples)
    concepts, romans = ints([concept for concept, _ in pairs]), [romanise(text) for _, text in pairs]
    word = np.arange(len(pairs))
    speller.learn(concepts, romans, word, speller.near(concepts, romans, word), np.ones(len(pairs)))


def _choose(shared: list[_Shared], speller: Speller, evidence: dict[str, float]) -> Iterator[_Shared]:
    """For each name, the strings that begin and end where the name does, the best first."""
    concepts, romans = ints([s.concept for s in shared]), [romanise(s.text) for s in shared]
    spelled = speller.score(concepts, romans, np.arange(len(shared)), affixes=False)
    looks = spelled + [sum(evidence.get(letter, 0) for letter in s.text) for s in shared]
    sizes = ints([len(s.text) for s in shared])
    weight = 4 * np.log(ints([s.together for s in shared]) + 1) + 4
    merit = (
        weight * np.log([s.overlap for s in shared])
        + np.maximum(looks, _TRANSLATED)
        + 0.5 * np.minimum(sizes, 3)
    )
    cut_short = _cut_short(shared, np.maximum(looks, _TRANSLATED).tolist())
    ranked = [shared[index] for index in np.lexsort((-merit, concepts)).tolist()]
    for _, strings in groupby(ranked, key=lambda string: string.concept):
        used: set[str] = set()
        unexplained = 1.0
        for string in strings:
            if unexplained > _LEFT_OVER and used.isdisjoint(string.text) and string[:2] not in cut_short:
                used.update(string.text)
                unexplained -= string.share
                yield string


def _cut_short(shared: list[_Shared], looks: list[float]) -> set[tuple[int, str]]:
    """The strings that nearly always go on with one more letter, that looks right or is seldom elsewhere."""
    alone = {string[:2] for string in shared if len(string.text) == 1}
    known = {string[:2]: (string.together, look) for string, look in zip(shared, looks, strict=True)}
    return {
        (concept, shorter)
        for (concept, text), (together, look) in known.items()
        for shorter, letter in ((text[1:], text[0]), (text[:-1], text[-1]))
        for its_together, its_look in (known.get((concept, shorter), (0, 0.0)),)
        if together >= max(_OFTEN, _NEARLY_ALWAYS * its_together)
        if look > its_look - _SPOILED or (concept, letter) in alone
    }


def _letter_evidence(letters: _Letters, examples: set[tuple[int, str]]) -> dict[str, float]:
    """The log of how much likelier each letter is in a name than anywhere."""
    numbers = {letter: number for number, letter in enumerate(letters.alphabet)}
    used = ints([numbers[letter] for text in {text for _, text in examples} for letter in text])
    counts = np.bincount(used, minlength=len(numbers))
    # Letters not yet seen in a name keep a share, which is large while examples are few.
    unseen = 1.0 + np.count_nonzero(counts)
    prior = np.sqrt(letters.shares) / np.sqrt(letters.shares).sum()
    evidence = _LETTER_WEIGHT * np.log((counts + unseen * prior) / (len(used) + unseen) / letters.shares)
    return dict(zip(letters.alphabet, evidence.tolist(), strict=True))


def _explained(letters: _Letters, names: Names, known: dict[int, str]) -> tuple[Flags, Flags]:
    """Which visits have their name's known string, and which letters those strings take."""
    visits, taken = np.zeros(len(names.visits), bool), np.zeros(len(letters.text), bool)
    concepts, segments = np.divmod(names.visits, names.segments)
    starts, ends = letters.starts[segments], (letters.starts + letters.lengths)[segments]
    for visit, (concept, start, end) in enumerate(
        zip(concepts.tolist(), starts.tolist(), ends.tolist(), strict=True)
    ):
        if string := known.get(concept):
            while (start := letters.text.find(string, start, end)) >= 0:
                visits[visit] = taken[start : start + len(string)] = True
                start += len(string)
    return visits | names.is_title[concepts], taken


def _sounded_strings(
    letters: _Letters, names: Names, known: dict[int, str], speller: Speller, evidence: dict[str, float]
) -> Iterator[tuple[int, str, float]]:
    """Where a name has no known string, the strings that sound most like it, with their scores."""
    explained, taken = _explained(letters, names, known)
    visits = np.flatnonzero(~explained)
    romans = [romanise(letter) for letter in letters.alphabet]
    roman = "".join([romans[code] for code in letters.codes.tolist()]) + "a" * _ROMAN_WINDOW
    windows = np.lib.stride_tricks.sliding_window_view(
        np.frombuffer(roman.encode(), np.uint8) - 97, _ROMAN_WINDOW
    )
    roman_start = offsets(ints([len(r) for r in romans])[letters.codes])
    by_letter = np.array(list(evidence.values()))[letters.codes] - 4 * taken
    evidence_before = np.cumsum(by_letter) - by_letter
    run = np.cumsum(~letters.is_letter) - ~letters.is_letter

    for block in range(0, len(visits), _VISITS_AT_ONCE):
        concept, segment = np.divmod(names.visits[visits[block : block + _VISITS_AT_ONCE]], names.segments)
        spelling, visit = speller.spellings(concept, most=2)
        at, row = letters.in_segments(segment[visit])
        likely = by_letter[at] > -1.5
        at, spelling, visit = at[likely], spelling[row[likely]], visit[row[likely]]
        scores = speller.model.score_beginnings(
            speller.codes[spelling], speller.lengths[spelling], windows[roman_start[at]]
        )
        end = np.minimum(at[:, None] + np.arange(1, letters.longest + 1), len(run) - 1)
        size = roman_start[end] - roman_start[at, None]
        fits = (run[end] == run[at, None]) & letters.is_boundary[end] & (size <= _ROMAN_WINDOW)
        scores = np.take_along_axis(scores, np.minimum(size, _ROMAN_WINDOW), axis=1)
        scores = np.where(fits, scores + evidence_before[end] - evidence_before[at, None], -np.inf)
        best, end = scores.max(axis=1), end[np.arange(len(at)), scores.argmax(axis=1)]
        open_ = np.flatnonzero(best > -1)
        for _ in range(_STRINGS_PER_NAME):
            won = open_[ranks(visit[open_], best[open_]) == 0]
            for index in won.tolist():
                yield int(concept[visit[index]]), letters.text[at[index] : end[index]], float(best[index])
            winner = np.zeros(len(concept), np.int64)
            winner[visit[won]] = won
            rival = winner[visit[open_]]
            open_ = open_[(end[open_] <= at[rival]) | (at[open_] >= end[rival])]


def _places(letters: _Letters, spellings: list[str], known: set[str]) -> Places:
    """Wherever the spellings stand, except inside a longer one that is known to be a name."""
    numbers = {spelling: number for number, spelling in enumerate(spellings)}
    beginnings = {spelling[:end] for spelling in spellings for end in range(1, len(spelling))}
    strings = letters.strings()
    wanted = np.ones(len(strings.at), bool)
    found = [(strings.at[:0],) * 3]
    while wanted.any():
        strings.grow(wanted)
        texts = [letters.text[at : at + strings.length] for at in strings.example.tolist()]
        number = ints([numbers.get(text, -1) for text in texts])[strings.number]
        whole = (number >= 0) & letters.is_boundary[strings.at + strings.length]
        found.append((number[whole], strings.at[whole], strings.at[whole] + strings.length))
        wanted = np.array([text in beginnings for text in texts], bool)[strings.number]
    spelling, start, end = (np.concatenate(column) for column in zip(*found, strict=True))

    order = np.lexsort((-end, start))
    spelling, start, end = spelling[order], start[order], end[order]
    reach = np.maximum.accumulate(np.where(np.array([s in known for s in spellings], bool)[spelling], end, 0))
    kept = end > np.concatenate([[0], reach])[:-1]
    spelling, start, end = spelling[kept], start[kept], end[kept]
    segment = letters.segment[start]
    position = ((start + end) / 2 - letters.starts[segment]) / letters.lengths[segment]
    return Places(spelling, segment, position, start, end)
