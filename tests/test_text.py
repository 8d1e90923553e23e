import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.core.text import fold, words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("İSA", "İsa"),
        ("Naomiʼs", "naomi's"),
        ("Da\u00advid", "David"),
        ("דָּוִד", "דוד"),
        ("ٱلرَّبُّ", "الرب"),
        ("Ἰωάννης", "ΙΩΑΝΝΗΣ"),
        ("Ио́на", "Иона"),
        ("ﾀﾞﾋﾞﾃﾞ", "ダビデ"),
    ],
)
def test_what_makes_no_difference(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Noemí", "Noemi"), ("Йона", "Иона"), ("मूसा", "मूस"), ("Mарфа", "Марфа")]
)
def test_what_does(one, other):
    assert fold(one) != fold(other)


@given(st.text(st.characters(categories=("L", "M"), max_codepoint=0x1FFF)))
def test_normalisation_makes_no_difference(text):
    assert fold(unicodedata.normalize("NFD", text)) == fold(unicodedata.normalize("NFC", text))


def test_words_keep_their_marks_and_apostrophes():
    assert words("यीशु ने, Kana’an-Beth 路得") == ["यीशु", "ने", "Kana’an", "Beth", "路", "得"]
