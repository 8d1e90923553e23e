"""A vocabulary at once gives what its words give one by one."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from onoma.core.model import Passage
from onoma.core.segments import Segment
from onoma.core.tokens import key_of, tokens_of
from onoma.learn import vocabulary
from onoma.learn.corpus import spaced_words
from onoma.learn.material import material_of
from onoma.lexicon.forms.sounds import outline, romanise

LETTERS = "aAhhsStİıßŉ`'’-‐.,!(1\u0301\u0307\u200dΆάςяЙமொோ்عَٱשָׁ한글名ｶﾞﷺ\0\ud800"
WORDS = st.lists(st.text(st.sampled_from(LETTERS), max_size=6), max_size=8)


@given(WORDS)
def test_keys(words):
    assert vocabulary.keys_of(words) == list(map(key_of, words))


@given(WORDS)
def test_sounds(words):
    romans = vocabulary.romanised(words)
    assert romans == list(map(romanise, words))
    assert vocabulary.outlines(romans) == list(map(outline, romans))


@given(st.lists(WORDS.map(" ".join), min_size=1, max_size=3))
def test_learning_sees_the_tokens_that_checking_sees(texts):
    files = [material_of([Passage(Segment("", text, 0, 0), ())]) for text in reversed(texts)]
    words = spaced_words(files, np.arange(len(texts))[::-1])
    assert words.spellings == list(dict.fromkeys(words.spellings[each] for each in words.places.spelling))
    learned = [(words.spellings[each], words.spelling_keys[each]) for each in words.places.spelling]
    assert learned == [(text[start:end], key) for text in texts for start, end, key, _ in tokens_of(text)]


def test_a_vocabulary_of_many_blocks():
    words = [f"Ŵord{number}" for number in range(10_000)]
    assert vocabulary.keys_of(words) == list(map(key_of, words))
