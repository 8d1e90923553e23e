import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from onoma.learn.arrays import as_slices, in_stretches, ints, rearranged
from onoma.learn.side_by_side import LetterTable

WORDS = st.lists(st.text("abé字𐌰", max_size=9), max_size=6)


@given(WORDS, WORDS)
def test_words_have_as_many_letters_in_common_as_rapidfuzz_finds(words, others):
    own, its = np.divmod(np.arange(len(words) * len(others)), max(len(others), 1))
    found = LetterTable(words).in_common(own, LetterTable(others), its)
    assert found.tolist() == [LCSseq.similarity(word, other) for word in words for other in others]


def test_only_the_beginning_of_an_endless_word_is_compared():
    table = LetterTable(["ab" * 5000])
    assert table.in_common(ints([0]), table, ints([0])).tolist() == [127]


@given(st.lists(st.integers(0, 3), max_size=8), st.randoms())
def test_slices_rearrange_stretches_as_their_indexes_do(lengths, random):
    order = ints(random.sample(range(len(lengths)), len(lengths)))
    parts = np.array_split(np.arange(sum(lengths)), 3)
    moved = rearranged(parts, as_slices(ints(lengths), order))
    assert moved.tolist() == in_stretches(ints(lengths), order).tolist()
