"""Approving what the draft already does must neither raise alarms nor hide mistakes."""

import pytest

from made_up import change, linker_for, passages_of, usfm, verses, warnings
from onoma.analysis import learning
from onoma.analysis.deciding import approval
from onoma.analysis.deciding.approval import _is_truer
from onoma.analysis.deciding.choices import Choice
from onoma.analysis.translation import translations_of
from onoma.core.steps import at_once
from onoma.core.tokens import key_of
from onoma.lexicon.lexicon import Form, Lexicon, Use
from onoma.lexicon.renderings import Renderings
from onoma.scripture.index import catalogue
from onoma.table.table import Decision, Table
from onoma.workspace.snapshot import Snapshot


def approvals(translation, choices):
    return at_once(approval.approvals(translation, choices))


def sure_guesses(translation):
    return at_once(approval.sure_guesses(translation))


@pytest.fixture
def learned(tmp_path):
    def learn(draft):
        (tmp_path / "book.usfm").write_text(usfm(draft), encoding="utf-8")
        [translation] = translations_of(Snapshot(tmp_path))
        return learning.learn(translation)

    return learn


def test_a_title_that_stood_for_the_divine_name_is_not_accepted_as_its_form(learned):
    draft = verses("GEN")
    for passage in passages_of(usfm(draft)):
        draft[passage.segment.ref] += ["Adon" for name in passage.names if name.concept in ("H113", "H136")]
    for ref in [ref for ref, words in draft.items() if "Yahweh" in words][::12]:
        change(draft, ref, "Yahweh", "Adon")
    decision, *_ = approvals(learned(draft), [Choice("H3068")])
    assert decision.forms == ("Yahweh",)


@pytest.mark.parametrize(("word", "is_kept"), [("Biriska", True), ("Briskla", False)])
def test_a_names_own_spelling_is_not_rejected_for_one_that_a_relative_lends(word, is_kept):
    prisca, priscilla = "G4251", "G4252"
    forms = {
        key_of(word): Form({word: 1}, {prisca: Use(1, True, 12)}),
        key_of("Briskila"): Form({"Briskila": 5}, {priscilla: Use(4, True, 20), prisca: Use(1, True, 20)}),
    }
    renderings = Renderings(Lexicon(forms), Table(), catalogue())
    assert _is_truer(renderings, prisca, word, "Briskila") is is_kept


@pytest.mark.parametrize(("times", "is_kept"), [(2, True), (3, False)])
def test_a_spelling_like_the_source_is_not_rejected_for_a_scarce_one_that_is_not(times, is_kept):
    forms = {
        key_of("Ain"): Form({"Ain": 1}, {"H5871": Use(1, True, 7)}),
        key_of("Ann"): Form({"Ann": times}, {"H5871": Use(times, True, 1)}),
    }
    assert _is_truer(Renderings(Lexicon(forms), Table(), catalogue()), "H5871", "Ain", "Ann") is is_kept


def test_a_guess_that_explains_few_of_the_verses_is_not_sure(learned):
    draft = verses("RUT")
    assert "H5281" in [each.id for each in sure_guesses(learned(draft))]
    for ref in [ref for ref, words in draft.items() if "Naomi" in words][5:]:
        draft[ref] = [word for word in draft[ref] if word != "Naomi"]
    assert "H5281" not in [each.id for each in sure_guesses(learned(draft))]


def test_a_people_stands_for_its_land_though_both_are_decided():
    draft = verses("RUT")
    change(draft, "RUT 1:2", "Moab", "Kemoshi")
    assert (
        warnings(draft, " ".join, Decision("H4124", "Moab"), Decision("H4125", "Moabite", ("Kemoshi",))) == []
    )


def test_once_affixes_are_learned_a_word_that_only_contains_a_decided_name_is_not_that_name():
    draft = verses("GEN")
    draft["GEN 1:2"].append("Admirable")
    draft["GEN 1:3"].append("Miraculous")
    draft["GEN 1:4"].append("Mira")
    found = warnings(draft, " ".join, Decision("G3460", "Mira"))
    assert [word for _, _, concept, word in found if concept == "G3460"] == ["Mira"]


def test_a_form_accepted_for_a_minor_name_is_still_the_divine_name():
    draft = verses("RUT")
    draft["RUT 2:7"].append("Yahweh")
    found = warnings(draft, " ".join, Decision("H3050", "Yah", accept=("Yahweh",)))
    assert found == [("RUT 2:7", "inserted-name", "H3068", "Yahweh")]


def test_a_common_word_beside_the_right_form_is_no_slip_of_it():
    draft = verses("GEN")
    for words in list(draft.values())[::9]:
        words.append("Gain")
    linker = linker_for(passages_of(usfm(draft)), Decision("H7014", "Cain"))
    [passage] = passages_of("\\id GEN\n\\c 4\n\\v 8 Cain met Abel. Gain was his aim, and Abel fell.")
    assert [mention.text for mention in linker.link(passage).mentions] == ["Cain", "Abel", "Abel"]


@pytest.mark.parametrize("inflected", ["Lavanu", "Lavanana"])
def test_a_rival_with_an_affix_is_not_rejected_since_a_fix_would_lose_it(learned, inflected):
    draft = verses("GEN", lambda name, turn: name + "aaiu"[turn % 4])
    refs = [ref for ref, words in draft.items() if "Labana" in words]
    change(draft, refs[0], "Labana", "Lavana")
    change(draft, refs[1], "Labana", inflected)
    translation = learned(draft)
    rivals = {each.text for each in translation.linker.profile("H3837").spellings if each.rival}
    [decision] = approvals(translation, [Choice("H3837", "Labana")])
    assert (rivals, decision.reject) == ({"Lavana", inflected}, ("Lavana",))


def test_a_rival_with_a_prefix_is_not_rejected_either(learned):
    draft = verses("GEN")
    refs = [ref for ref, words in draft.items() if "Abimelech" in words]
    change(draft, refs[0], "Abimelech", "Abimalech")
    change(draft, refs[1], "Abimelech", "AAbimalech")
    translation = learned(draft)
    rivals = {each.text for each in translation.linker.profile("H40").spellings if each.rival}
    [decision] = approvals(translation, [Choice("H40", "Abimelech")])
    assert (rivals, decision.reject) == ({"Abimalech", "AAbimalech"}, ("Abimalech",))


def test_a_spelling_that_the_source_has_too_is_not_rejected(learned):
    draft = verses("LUK")
    change(draft, "LUK 3:26", "Joseph", "Josech")
    change(draft, "LUK 2:4", "Joseph", "Josiph")
    [decision] = [d for d in approvals(learned(draft), [Choice("G2501", "Joseph")]) if d.id == "G2501"]
    assert decision.reject == ("Josiph",)


def test_a_guess_that_won_a_tie_by_chance_rules_out_nothing(learned):
    draft = verses("ACT", names={"Lydia": "Lidiy"})
    change(draft, "ACT 16:40", "Lidiy", "Lidiay")
    translation = learned(draft)
    guess = translation.linker.profile("G3070").rendering
    assert [each.reject for each in approvals(translation, [Choice("G3070", guess)])] == [()]


def test_a_spelling_that_follows_the_sources_variant_rules_out_nothing(learned):
    draft, name = verses("JER"), "H5019"
    for passage in passages_of(usfm(draft)):
        for _ in (each for each in passage.names if each.concept == name and each.spelling):
            change(draft, passage.segment.ref, "Nebuchadnezzar", "Nebuchadrezzar")
    assert not any(each.reject for each in approvals(learned(draft), [Choice(name, "Nebuchadrezzar")]))
