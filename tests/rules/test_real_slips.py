"""The kinds of slip that translators really make, in a book long enough to show its habits."""

import pytest

from made_up import (
    CYRILLIC,
    change,
    findings,
    findings_in,
    in_katakana,
    passages_of,
    usfm,
    verses,
    warnings,
    with_suffixes,
)
from onoma.scripture import catalogue

GIDEON = "H1439"


@pytest.mark.parametrize("slip", ["Gideo", "Gideom", "Gideonn", "wGideon", "Gidoen", "Giddeon", "GIdeon"])
def test_a_slip_at_any_place_in_the_word(slip):
    draft = verses("JDG")
    change(draft, "JDG 7:13", "Gideon", slip)
    assert warnings(draft) == [("JDG 7:13", "misspelled-name", GIDEON, slip)]


def test_a_slip_is_no_less_wrong_for_being_repeated():
    draft, places = verses("JDG"), ["JDG 7:13", "JDG 7:14", "JDG 7:15"]
    for ref in places:
        change(draft, ref, "Gideon", "Gidion")
    assert warnings(draft) == [(ref, "misspelled-name", GIDEON, "Gidion") for ref in places]


def test_an_ending_that_other_names_have_is_grammar():
    assert warnings(verses("JDG", with_suffixes)) == []


def test_a_name_that_is_left_out_by_habit_is_asked_about_once():
    draft = {ref: [word for word in words if word != "Christ"] for ref, words in verses("ROM").items()}
    loud = [each for each in findings(draft) if each.severity.fails]
    assert [(each.segment.ref, each.concept, each.reason) for each in loud] == [("ROM 1:1", "G5547", "habit")]


def test_a_title_does_not_pass_for_a_divine_name_that_is_spelled_out():
    draft = verses("JDG")
    change(draft, "JDG 7:2", "Yahweh", "Lord")
    assert [each[:3] for each in warnings(draft)] == [("JDG 7:2", "missing-name", "H3068")]


def test_a_fix_does_not_double_the_title_that_a_name_was_also_learned_with():
    draft = verses("JOS")
    with_jordan = [ref for ref, words in draft.items() if words.count("Jordan") == 1]
    for ref in with_jordan[1:]:
        change(draft, ref, "Jordan", "Jordan川" if int(ref[-1]) % 4 else "Jordan")
    change(draft, "JOS 3:14", "Jordan", "Jericho")
    found = [each for each in findings(draft, unspaced) if each.segment.ref == "JOS 3:14"]
    assert [(each.found, each.expected) for each in found] == [
        (in_katakana("Jericho"), in_katakana("Jordan"))
    ]


def unspaced(words):
    return "".join(in_katakana(word.removesuffix("川")) + "川" * word.endswith("川") for word in words)


@pytest.mark.parametrize("is_other", [False, True])
def test_a_name_that_occurs_once_is_offered_in_the_english_that_the_draft_follows(is_other):
    others = {each.name: each.spellings[0] for each in catalogue().values() if len(each.spellings) == 1}
    names = others if is_other else {}
    draft, name = verses("ACT", names=names), names.get("Malta", "Malta")
    change(draft, "ACT 28:1", name, "Corinth")
    assert [each.expected for each in findings(draft) if each.segment.ref == "ACT 28:1"] == [name]


def test_the_name_of_another_person_is_not_borrowed_for_a_fix():
    books = verses("ACT"), verses("ROM")
    change(books[1], "ROM 16:15", "Julia", "Corinth")
    passages = [passage for book in books for passage in passages_of(usfm(book, in_cyrillic))]
    (finding,) = (each for each in findings_in(passages) if each.segment.ref == "ROM 16:15")
    assert (finding.concept, finding.suggestions) == ("G2456", ())


def in_cyrillic(words):
    return " ".join(words).translate(CYRILLIC)


def test_letters_out_of_order_are_put_back_though_a_shorter_form_is_as_near():
    draft = verses("JDG", lambda name, turn: name + ("", "", "", "a")[turn % 4])
    draft["JDG 7:13"] = ["Gideoan" if word.startswith("Gideon") else word for word in draft["JDG 7:13"]]
    assert [each.expected for each in findings(draft) if each.found == "Gideoan"] == ["Gideona"]
