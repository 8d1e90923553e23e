from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from onoma.analysis.review.concordance import concordance_of
from onoma.core.model import Passage
from onoma.core.segments import Segment
from onoma.core.steps import at_once
from onoma.core.tokens import key_of, tokens_of

TEXTS = st.lists(st.text("abA- .", max_size=30), max_size=4)


def passages(texts):
    return [(Path(), Passage(Segment("", text, 0, 0), ())) for text in texts]


@given(TEXTS, TEXTS, st.text("ab", min_size=1, max_size=7))
def test_after_any_edit_it_finds_what_a_search_through_every_word_would(before, texts, word):
    earlier = at_once(concordance_of(passages(before)))
    found = earlier.one_slip_from(key_of(word))
    concordance = at_once(earlier.edited(passages(texts)))
    assert earlier.one_slip_from(key_of(word)) == found
    tokens = [(text, token) for text in texts for token in tokens_of(text)]
    assert set(concordance.keys) == {token.key for _, token in tokens}
    near = {token.key for _, token in tokens if OSA.distance(token.key[1:], word) <= 1}
    assert sorted(concordance.one_slip_from(key_of(word))) == sorted(near)
    for key in near:
        places = [(text, token[:2]) for text, token in tokens if token.key == key]
        assert [(passage.segment.text, span) for _, passage, span in concordance.places(key)] == places
        assert concordance.count(key) == len(places)
