"""How much each word of a name's segments is spelled like that name."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from onoma.linking.arrays import Floats, Ints, ints, offsets, pick, ranges, ranks
from onoma.linking.corpus import Names, Words
from onoma.linking.sounds import outline, romanise
from onoma.linking.transliteration import Transliteration, encode

# Below this likeness of their outlines a word is not worth a closer look.
_FAINT = 0.42
_UNLIKE = -12.0
_SPELLINGS_TRIED = 2


class Spellings:
    """The romanised spellings of all concepts, in one list."""

    def __init__(self, names: Names) -> None:
        self.romans = [roman for spellings in names.spellings for roman in spellings]
        self.codes, self.lengths = encode(self.romans)
        self._outlines = np.array([outline(roman) for roman in self.romans], object)
        self._counts = ints([len(spellings) for spellings in names.spellings])

    def of(self, concepts: Ints, most: int = 6) -> tuple[Ints, Ints]:
        """Each spelling of each of these concepts, and the index of its concept."""
        return ranges(offsets(self._counts)[concepts], np.minimum(self._counts[concepts], most))

    def near(self, concepts: Ints, romans: list[str], word: Ints) -> tuple[Ints, Ints, Floats]:
        """The spellings that each word is somewhat like: which, for which pair, and how much."""
        spelling, pair = self.of(concepts)
        outlines = np.array([outline(roman) for roman in romans], object)
        sizes = ints([len(letters) for letters in outlines])
        distance = cpdist(self._outlines[spelling], outlines[word[pair]], scorer=Indel.distance, dtype=np.int64)
        name_size = ints([len(letters) for letters in self._outlines])[spelling]
        word_size = sizes[word[pair]]
        # Affixes make a word longer than the name without making it less like it.
        common = (name_size + word_size - distance) / 2
        likeness = common / np.maximum(0.7 * name_size + 0.3 * np.maximum(word_size, name_size), 1)
        kept = np.flatnonzero(likeness > _FAINT)
        return spelling[kept], pair[kept], likeness[kept]


class Resemblance:
    """Scores pairs of a concept and a form, having learned the draft's spelling from the clear ones."""

    def __init__(self, names: Names, words: Words, concept: Ints, form: Ints, overlap: Floats) -> None:
        forms, word = np.unique(form, return_inverse=True)
        romans = [romanise(sample) for sample in pick(words.samples, forms)]
        spellings = Spellings(names)
        spelling, pair, likeness = spellings.near(concept, romans, word)
        place = ranks(pair, likeness)

        clarity = np.where(place == 0, likeness + overlap[pair], 0) - 0.02 * np.log(words.uses[form[pair]])
        clear = (ranks(concept[pair], clarity) == 0) & (clarity > 0.85) & ~names.is_title[concept[pair]]
        self.examples: Ints = pair[clear]
        examples = zip(pick(spellings.romans, spelling[clear]), pick(romans, word[self.examples]), strict=True)
        model = Transliteration(list(examples), romans)

        spelling, pair = spelling[place < _SPELLINGS_TRIED], pair[place < _SPELLINGS_TRIED]
        codes, lengths = encode(romans)
        scores = model.score(
            spellings.codes[spelling], spellings.lengths[spelling], codes[word[pair]], lengths[word[pair]]
        )
        self.scores: Floats = np.full(len(form), _UNLIKE)
        np.maximum.at(self.scores, pair, scores)
