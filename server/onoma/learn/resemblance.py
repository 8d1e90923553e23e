"""How much words are spelled like names."""

from collections.abc import Sequence

import numpy as np

from onoma.learn.arrays import Flags, Floats, Ints, ints, offsets, pick, ranges, ranks
from onoma.learn.side_by_side import LetterTable
from onoma.learn.transliteration import Transliteration, encode
from onoma.learn.vocabulary import outlines

# Below this likeness of their outlines a word is not worth a closer look.
_FAINT, _FAINT_WITHOUT_CAPITAL = 0.45, 0.65
UNLIKE = -12.0
# Of a name's spellings, only those nearly as like the word as the best are tried.
_AS_ALIKE = 0.12
# With so small a share of vowels a script is like Hebrew or Persian, and leaves out so many of a name's.
_FEW_VOWELS, _UNWRITTEN = 0.25, 0.7

# So many pairs are compared at once, which keeps the peak of memory low.
_BATCH = 1 << 16

# Which spelling of the name, for which pair, and how alike they are from 0 to 1.
Near = tuple[Ints, Ints, Floats]


class Speller:
    """Scores pairs of a concept and a word. `word` is always an index into the romanised `romans`."""

    def __init__(self, spellings: Sequence[Sequence[str]], model: Transliteration | None = None) -> None:
        """For each concept, its romanised spellings."""
        self._romans = [roman for its in spellings for roman in its]
        self.codes, self.lengths = encode(self._romans)
        outlined = outlines(self._romans)
        self._outlines = LetterTable(outlined)
        self._vowels = ints([letters.count("a") for letters in outlined])
        self._counts = ints(list(map(len, spellings)))
        self.model = model or Transliteration([], [])

    def spellings(self, concepts: Ints, most: int = 4) -> tuple[Ints, Ints]:
        """Each spelling of each of these concepts, and the index of its concept."""
        return ranges(offsets(self._counts)[concepts], np.minimum(self._counts[concepts], most))

    def near(self, concepts: Ints, romans: Sequence[str], word: Ints, is_small: Flags | bool = False) -> Near:
        """A rough first look, at the groups of sounds alone."""
        written = LetterTable(outlines(romans))
        faint = np.broadcast_to(np.where(is_small, _FAINT_WITHOUT_CAPITAL, _FAINT), len(word))
        letters = "".join(romans)
        is_abjad = sum(map(letters.count, "aeiou")) < _FEW_VOWELS * len(letters)
        expected = self._outlines.lengths - _UNWRITTEN * is_abjad * self._vowels
        found = []
        for first in range(0, len(word) or 1, _BATCH):
            batch = slice(first, first + _BATCH)
            spelling, pair, likeness = self._near(
                concepts[batch], written, word[batch], expected, faint[batch]
            )
            found.append((spelling, first + pair, likeness))
        spelling, pair, likeness = map(np.concatenate, zip(*found, strict=True))
        return spelling, pair, likeness

    def _near(
        self, concepts: Ints, written: LetterTable, word: Ints, expected: Floats, faint: Floats
    ) -> Near:
        spelling, pair = self.spellings(concepts)
        common = self._outlines.in_common(spelling, written, word[pair])
        name_size, word_size = expected[spelling], written.lengths[word][pair]
        # Affixes make a word longer than the name without making it much less like it.
        longer = np.clip(word_size - name_size, 0, 2 * name_size)
        likeness = common / np.maximum(name_size + 0.3 * longer, 1)
        best = np.zeros(len(concepts))
        np.maximum.at(best, pair, likeness)
        kept = np.flatnonzero(likeness > np.maximum(faint, best - _AS_ALIKE)[pair])
        return spelling[kept], pair[kept], likeness[kept]

    def learn(self, concepts: Ints, romans: Sequence[str], word: Ints, near: Near, support: Floats) -> Ints:
        """Learn the draft's spelling from each concept's clearest pair, and return those pairs."""
        spelling, pair, likeness = near
        clarity = likeness + support[pair]
        clear = np.flatnonzero(clarity > 0.85)
        clear = clear[ranks(concepts[pair[clear]], clarity[clear]) == 0]
        examples = zip(pick(self._romans, spelling[clear]), pick(romans, word[pair[clear]]), strict=True)
        self.model = Transliteration(list(examples), romans)
        taught: Ints = pair[clear]
        return taught

    def score(
        self,
        concepts: Ints,
        romans: Sequence[str],
        word: Ints,
        near: Near | None = None,
        affixes: bool = True,
    ) -> Floats:
        spelling, pair, _ = near or self.near(concepts, romans, word)
        codes, lengths = encode(romans)
        names, words = self.codes.take(spelling, axis=0), codes.take(word[pair], axis=0)
        scores = self.model.score(names, self.lengths[spelling], words, lengths[word[pair]], affixes)
        best = np.full(len(word), UNLIKE)
        np.maximum.at(best, pair, scores)
        return best
