"""A name is learned whole and without its neighbours, since a fix writes what was learned."""

from made_up import (
    caseless,
    in_han,
    in_katakana,
    linker_for,
    passages_of,
    usfm,
    verses,
    warnings,
    with_prefixes,
)
from scripts import thai


def rendering(draft, concept, write=" ".join):
    return linker_for(passages_of(usfm(draft, write))).profile(concept).rendering


def test_a_name_that_greek_writes_as_one_word_may_be_two():
    draft = verses("JHN", names={"Capernaum": "Kapar Naum"})
    assert rendering(draft, "G2584", caseless) == caseless(["Kapar Naum"])


def test_a_word_that_always_goes_with_such_a_name_is_not_taken_for_it():
    draft = verses("HEB", names={"Melchizedek": "Zuzu Malki Sadak"})
    assert rendering(draft, "G3198", caseless) == caseless(["Malki Sadak"])


def test_a_translated_name_gains_no_neighbour():
    draft = verses("JHN", names={"Didymus": "Kaksonen"})
    assert rendering(draft, "G1324") == "Kaksonen"


def test_the_chinese_of_is_no_last_consonant():
    draft = verses("MAT", lambda name, turn: name.removesuffix("d") + "的" * (turn < 16))
    for words in draft.values():
        words.insert(1, "的")
    assert rendering(draft, "G2264", in_han) == in_han(["Hero"])


def test_the_japanese_of_joins_no_two_names():
    def write(words):
        return "".join("の".join(map(in_katakana, word.split("+"))) for word in words)

    draft = verses("JHN", names={"Cana": "Galilee+Cana", "Jesus": "Canan"})
    for words in draft.values():
        words.insert(1, "wu+wu")
    assert rendering(draft, "G2580", write) == in_katakana("Cana")


def test_a_prefix_that_doubles_the_first_letter_is_no_slip():
    draft = verses("ACT", lambda name, turn: ("", "", "b", "l")[turn % 4] + name)
    assert any("bBarnabas" in words for words in draft.values())
    assert warnings(draft, caseless) == []


def test_a_doubled_first_letter_that_is_no_prefix_is_a_slip():
    draft = verses("ACT", with_prefixes)
    draft["ACT 9:27"] = [word if "Barnabas" not in word else "Bbarnabas" for word in draft["ACT 9:27"]]
    assert [each[:3] for each in warnings(draft, caseless)] == [("ACT 9:27", "misspelled-name", "G921")]


def test_a_rare_guess_that_is_half_of_a_word_or_unlike_the_name_is_not_sure():
    draft = verses("JHN", names={"Cana": "Zuzu-cana", "Nicodemus": "Qowyvu"})
    profile = linker_for(passages_of(usfm(draft))).profile
    guesses = {each.rendering: each.sure for each in map(profile, ("G2580", "G3530", "G3482"))}
    assert guesses == {"cana": False, "Qowyvu": False, "Nathanael": True}


def test_a_name_of_two_syllables_is_learned_whole_though_a_space_sometimes_parts_them():
    def write(words):
        return "".join(" ".join(map(thai, word.split("+"))) for word in words)

    draft = verses("ACT", lambda name, turn: name if name != "Paul" else "Po+lu" if turn < 2 else "Polu")
    assert rendering(draft, "G3972", write) == thai("Polu")
