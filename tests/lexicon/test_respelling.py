import random
import unicodedata

import pytest

from onoma.lexicon.forms.respelling import Endings, Stem, respell

# Each case is a name, its new spelling, and forms of both.
CASES = [
    ("Boaz", "Booz", {"Boaz’s": "Booz’s", "BOAZ": "BOOZ", "d’Boaz": "d’Booz"}),
    ("Jesu", "Yesu", {"uJesu": "uYesu", "KukaJesu": "KukaYesu", "jesu": "yesu"}),
    ("Павел", "Савел", {"Павла": "Савла", "Павлові": "Савлові", "Па\u0301вел": "Са\u0301вел"}),
    ("Мойсей", "Мусій", {"Мойсея": "Мусія", "МОЙСЕЯ": "МУСІЯ"}),
    ("ஈசாய்", "இசாய்", {"ஈசாயின்": "இசாயின்", "ஈசாயை": "இசாயை"}),
    ("مِصْرَ", "قِبْطَ", {"لِمِصْرَ": "لِقِبْطَ", "مِصْرُ": "قِبْطُ"}),
    ("바울", "파울", {"바울에게": "파울에게"}),
    ("馬可", "馬爾谷", {"馬可": "馬爾谷"}),
    ("İsa", "İssa", {"İSA": "İSSA", "İsaʼya": "İssaʼya"}),
    ("Beer Sheba", "Beer Seba", {"Beer Sheba’s": "Beer Seba’s"}),
]


def changed(word, old, new, draft=()):
    return respell(word, Stem(old), new, Endings(draft))


@pytest.mark.parametrize(("old", "new", "forms"), CASES)
def test_only_what_was_changed_in_the_name_changes_in_its_forms(old, new, forms):
    assert {word: changed(word, old, new) for word in forms} == forms


@pytest.mark.parametrize("word", ["Египту", "Египецької"])
def test_a_form_that_lacks_the_changed_letters_is_not_made_the_bare_name(word):
    assert changed(word, "Египет", "Мицраїм") is None


def test_a_guessed_name_with_a_particle_still_reaches_its_other_forms():
    assert changed("사라를", "사라가", "새라가") == "새라를"


def test_an_ending_stays_only_if_names_that_end_like_the_new_one_take_it():
    draft = [(name + ending, name) for name in ("베드로", "아볼로", "빌라도") for ending in ("가", "에게")]
    draft += [(name + ending, name) for name in ("바울", "요한", "빌립") for ending in ("이", "에게")]
    assert changed("바울에게", "바울", "파울로", draft) == "파울로에게"
    assert changed("바울이", "바울", "파울로", draft) is None
    draft = [(f"{name}ʼnin", name) for name in ("İşe", "Manaşşe", "Tire")] + [("Musaʼnın", "Musa")]
    assert changed("İsaʼnın", "İsa", "İse", draft) is None


def test_there_and_back_restores_every_byte():
    chance = random.Random(0)
    for old, _, forms in CASES * 20:
        at = chance.randrange(1, 3)
        new = old[:at] + chance.choice([letter for letter in old[1:] if letter.isalpha()]) + old[at:]
        if not old[at : at + 1].isalpha():
            continue
        for form in forms:
            word = unicodedata.normalize(chance.choice(["NFC", "NFD"]), form)
            there = changed(word, old, new)
            assert there != word
            assert changed(there, new, old) == word


def test_a_stem_is_found_in_each_word_that_has_it():
    text = "Ana, (Ana's) banana-Ana and Ana"
    assert [text[start:end] for start, end in Stem("Ana").find(text)] == [
        "Ana",
        "Ana's",
        "banana",
        "Ana",
        "Ana",
    ]
    assert [start for start, _ in Stem("Ana").find(text)] == [0, 6, 13, 20, 28]
