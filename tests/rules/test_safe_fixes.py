"""What a fix writes, and when it may be written unseen."""

import pytest

from made_up import LANGUAGES, change, findings, findings_in, linker_for, passages_of, verses, with_suffixes
from onoma.core.model import Code
from onoma.messages.findings import message
from onoma.table.table import Decision

CAIN = Decision("H7014", "Cain", reject=("Kain", "Qayin"))


def check(text, *decisions):
    passages = passages_of("\\id GEN\n\\c 4\n\\p\n" + text)
    return findings_in(passages, *decisions)


def rejected(found):
    return {f.segment.ref: (f.found, f.expected, f.safe) for f in found if f.code is Code.REJECTED}


def test_a_supplied_name_is_offered_but_not_fixed():
    found = check("\\v 6 Yahweh asked Kain why.\n\\v 7 Do right, Kain.", CAIN)
    assert rejected(found) == {"GEN 4:6": ("Kain", "Cain", True), "GEN 4:7": ("Kain", "Cain", False)}


@pytest.mark.parametrize(("written", "safe"), [("C Ain", False), ("Cai n", False), ("to Cai", True)])
def test_a_piece_of_a_name_that_a_space_has_cut_is_offered_but_not_fixed(written, safe):
    found = check(f"\\v 6 Yahweh spoke, {written}.", Decision("H7014", "Cain", reject=("Ain", "Cai")))
    assert [is_safe for _, _, is_safe in rejected(found).values()] == [safe]


def test_a_common_word_is_no_finding_away_from_the_name_and_no_safe_fix_beside_it():
    write = LANGUAGES["caseless"][1]
    draft = verses("GEN")
    for ref in ("GEN 1:3", "GEN 20:3", "GEN 30:3"):
        draft[ref].append("gain")
    change(draft, "GEN 4:6", "Cain", "gain")
    found = findings(draft, write, Decision("H7014", write(["cain"]), reject=(write(["gain"]),)))
    assert rejected(found) == {"GEN 4:6": (write(["gain"]), write(["cain"]), False)}


def test_the_form_of_another_name_is_no_safe_fix():
    draft = verses("GEN")
    change(draft, "GEN 4:6", "Cain", "Cainan")
    found = findings(
        draft, " ".join, Decision("H7014", "Cain", reject=("Cainan",)), Decision("H7018", "Cainan")
    )
    assert rejected(found) == {"GEN 4:6": ("Cainan", "Cain", False)}


@pytest.mark.parametrize(
    ("listed", "word", "expected", "safe"),
    [
        (("Kain",), "Kain", "Cain", True),
        (("Kain",), "Kainlle", "Cainlle", False),
        (("Kainlle",), "Kainlle", "Cainlle", False),
        (("Qeyon", "Qeyonlle"), "Qeyonlle", "Cainlle", False),
    ],
)
def test_an_ending_is_never_lost(listed, word, expected, safe):
    draft = verses("GEN", with_suffixes)
    draft["GEN 4:6"] = [word if "Cain" in each else each for each in draft["GEN 4:6"]]
    found = findings(draft, " ".join, Decision("H7014", "Cain", reject=listed))
    assert rejected(found) == {"GEN 4:6": (word, expected, safe)}


@pytest.mark.parametrize(("listed", "safe"), [("Kinglle Cain", False), ("King Kain", True)])
def test_an_ending_inside_a_name_of_two_words_is_never_lost(listed, safe):
    draft = verses("GEN", with_suffixes)
    draft["GEN 4:6"] = [listed if "Cain" in each else each for each in draft["GEN 4:6"]]
    found = findings(draft, " ".join, Decision("H7014", "King Cain", reject=(listed,)))
    assert rejected(found)["GEN 4:6"][::2] == (listed, safe)


@pytest.mark.parametrize(
    ("verse", "rendering", "listed", "expected"),
    [
        ("Yahweh asked KAIN why.", "Cain", "KAIN", "CAIN"),
        ("Yahweh said: WHY, QAYIN?", "Cain", "QAYIN", "CAIN"),
        ("Yahweh asked QAYIN why.", "Cain", "QAYIN", "Cain"),
        ("Qayin was asked why by Yahweh.", "the smith", "Qayin", "The smith"),
    ],
)
def test_capitals_that_belong_to_the_place_are_kept(verse, rendering, listed, expected):
    found = check(f"\\v 6 {verse}", Decision("H7014", rendering, reject=(listed,)))
    assert rejected(found) == {"GEN 4:6": (listed, expected, True)}


def test_the_team_is_said_to_have_ruled_out_only_what_it_did():
    text = "\\v 6 Yahweh asked Qayin why.\n\\v 9 Yahweh asked Qayim.\n\\v 13 Qayinak answered Yahweh."
    listed, respelled, inflected = (f for f in check(text, CAIN) if f.concept == "H7014")
    cain = linker_for([], CAIN).profile("H7014")
    assert message(listed, lambda _: cain).startswith('The team has ruled out "Qayin"')
    assert (respelled.code, respelled.expected) == (Code.MISSPELLED, "Cain")
    assert message(inflected, lambda _: cain).startswith(
        '"Qayinak" looks like a form of "Qayin", which the team'
    )
    assert inflected.expected == "Cain"


def test_a_spelling_that_may_follow_the_source_is_no_safe_fix():
    passages = passages_of("\\id LUK\n\\c 3\n\\v 24 Son of Josech.\n\\v 26 Son of Josech.")
    found = findings_in(passages, Decision("G2501", "Joseph", reject=("Josech",)))
    assert [safe for _, _, safe in rejected(found).values()] == [True, False]


def test_a_vowel_mark_that_shows_the_case_is_kept():
    found = check("\\v 6 قَالَ لِأَخِي قَايِنَ.", Decision("H7014", "قَايِينُ", reject=("قَايِنُ",)))
    assert rejected(found) == {"GEN 4:6": ("قَايِنَ", "قَايِينَ", True)}


def test_a_rendering_chosen_without_its_capital_does_not_take_it_from_the_text():
    found = check("\\v 6 Yahweh asked Kain why.", Decision("H7014", "cain", reject=("Kain",)))
    assert rejected(found) == {"GEN 4:6": ("Kain", "Cain", True)}
