"""What a review proposes for a spelling that the translator may have meant."""

import pytest

from made_up import change, passages_of, usfm, verses
from onoma.analysis.editing.uses import Doubt
from onoma.analysis.learning import learn
from onoma.analysis.review.fates import Fate, Mark
from onoma.analysis.review.questions import Review
from onoma.analysis.review.settling import Answer, Settlement
from onoma.analysis.translation import translations_of
from onoma.workspace.snapshot import Snapshot


@pytest.fixture
def settle(tmp_path):
    def settle(concept, *drafts, **answer):
        for number, draft in enumerate(drafts):
            (tmp_path / f"{number}.usfm").write_text(usfm(draft), "utf-8")
        review = Review(learn(*translations_of(Snapshot(tmp_path))))
        question = next(each for each in review.questions if concept in each.ids)
        return Settlement(review, question, Answer(**answer))

    return settle


def changed(settlement):
    return [(each.use.segment.label, each.use.word, each.new) for each in settlement.changes]


def test_a_variant_of_the_source_stays_though_it_occurs_once(settle):
    draft = verses("1CH")
    change(draft, "1CH 14:5", "Eliphelet", "Elpalet")
    change(draft, "1CH 8:39", "Eliphelet", "Elihpelet")
    assert changed(settle("H467", draft)) == [("1CH 8:39", "Elihpelet", "Eliphelet")]


@pytest.fixture
def with_azal():
    chronicles, zechariah = verses("1CH"), verses("ZEC")
    change(chronicles, "1CH 9:43", "Azel", "Azle")
    change(zechariah, "ZEC 14:5", "Azel", "Azal")
    return chronicles, zechariah


def test_another_known_spelling_stays(settle, with_azal):
    assert changed(settle("H682", *with_azal)) == [("1CH 9:43", "Azle", "Azel")]


def test_it_is_corrected_for_someone_who_types_a_rendering(settle, with_azal):
    assert {word for _, word, _ in changed(settle("H682", *with_azal, rendering="Asel"))} == {
        "Azel",
        "Azle",
        "Azal",
    }


def test_a_word_that_is_mostly_far_from_the_name_is_another_word(settle):
    draft = verses("ACT")
    change(draft, "ACT 10:3", "Cornelius", "Cornleius")
    draft["ACT 10:22"].append("Kornelius")
    for ref in ("ACT 25:1", "ACT 25:4", "ACT 25:6"):
        change(draft, ref, "Caesarea", "Kornelius-Caesarea")
    assert changed(settle("G2883", draft)) == [("ACT 10:3", "Cornleius", "Cornelius")]


def test_a_spelling_is_left_in_a_verse_that_has_its_own_bearer_too(settle):
    kings, chronicles = verses("2KI"), verses("2CH")
    for draft in (kings, chronicles):
        for passage in passages_of(usfm(draft)):
            bearers = (name.bearer for name in passage.names if name.concept == "H3101")
            words = draft[passage.segment.ref]
            words[:] = [next(bearers).partition("@")[0] if word == "Joash" else word for word in words]
    change(chronicles, "2CH 24:2", "Joash", "Joahs")
    chronicles["2CH 25:23"] = ["Jehoash" if word == "Joash" else word for word in chronicles["2CH 25:23"]]
    settlement = settle("H3101", kings, chronicles, verses("JDG"), marks={"Jehoash": Mark.CORRECT})
    assert changed(settlement) == [("2CH 24:2", "Joahs", "Joash")]


def test_a_note_that_compares_two_spellings_is_left(settle):
    draft = verses("ACT")
    change(draft, "ACT 13:2", "Barnabas", "Barnebas")
    draft["ACT 13:2"].append(r"\f + \ft Barnebas wuwu Barnabas\f*")
    draft["ACT 13:7"].append(r"\f + \ft wuwu Barnebas\f*")
    settlement = settle("G921", draft)
    assert [label for label, _, _ in changed(settlement)] == ["ACT 13:2", "ACT 13:7 note"]
    assert [(each.ref, each.doubt) for each in settlement.left] == [("ACT 13:2", Doubt.COMPARED)]


def test_a_namesake_is_not_made_into_another_man(settle):
    mark, luke = verses("MRK"), verses("LUK")
    luke["LUK 3:29"].insert(2, "Josu")
    change(mark, "MRK 15:47", "Joses", "Joess")
    assert changed(settle("G2500", mark, luke, verses("MAT"))) == [("MRK 15:47", "Joess", "Joses")]


def test_greece_is_not_made_into_javan(settle):
    drafts = verses("GEN"), verses("EZK"), verses("DAN", names={"Javan": "Junan"})
    change(drafts[0], "GEN 10:4", "Javan", "Jaavn")
    assert changed(settle("H3120", *drafts)) == [("GEN 10:4", "Jaavn", "Javan")]


def test_a_name_is_not_made_into_its_neighbour(settle):
    names = {"Put": "Puddim", "Lud": "Luddim"}
    drafts = [verses(book, names=names) for book in ("GEN", "1CH", "ISA", "EZK")]
    for ref in ("EZK 27:10", "EZK 30:5"):
        change(drafts[3], ref, "Luddim", "Puddimites")
    change(drafts[1], "1CH 1:17", "Luddim", "Ludidm")
    assert changed(settle("H3865", *drafts)) == [("1CH 1:17", "Ludidm", "Luddim")]


@pytest.fixture
def with_ethiopia():
    drafts = [verses(book, names={"Cush": "Ethiopia"}) for book in ("ISA", "EZK", "GEN", "1CH")]
    for verse in (6, 7, 8):
        change(drafts[2], f"GEN 10:{verse}", "Ethiopia", "Cush")
    change(drafts[0], "ISA 20:4", "Ethiopia", "Ethoipia")
    return drafts


def test_a_slip_of_a_names_other_word_does_not_become_the_rendering(settle, with_ethiopia):
    change(with_ethiopia[3], "1CH 1:8", "Ethiopia", "Chus")
    assert {word for _, word, _ in changed(settle("H3568", *with_ethiopia))} == {"Ethoipia"}


def test_a_proposal_is_no_pick_though_the_table_would_order_its_marks_otherwise(settle):
    # A doubling sign before its vowel, as Arabic is typed.
    name = "Az\u0651\u064eel"
    chronicles, zechariah = verses("1CH", names={"Azel": name}), verses("ZEC", names={"Azel": "Azal"})
    change(chronicles, "1CH 9:43", name, "Azle")
    assert [word for _, word, _ in changed(settle("H682", chronicles, zechariah))] == ["Azle"]


def test_a_word_stays_if_the_rendering_hardly_sounds_like_the_name(settle):
    first, second = verses("1KI", names={"Samaria": "Samariya"}), verses("2KI", names={"Samaria": "Sumrton"})
    change(first, "1KI 20:1", "Samariya", "Samaariya")
    assert changed(settle("H8111", first, second)) == [("1KI 20:1", "Samaariya", "Samariya")]


def test_a_word_that_only_meets_an_optional_name_is_another_word(settle):
    names = {"Roman": "Romanikus", "Rome": "Loma"}
    acts, romans, galatians = (verses(book, names=names) for book in ("ACT", "ROM", "GAL"))
    change(acts, "ACT 22:26", "Romanikus", "Rommanikus")
    galatians["GAL 6:18"].append("Omane")
    for ref in ("ROM 3:5", "ROM 4:5", "ROM 5:5", "ROM 16:27"):
        romans[ref].append("Omane")
    fates = {row.spelled.text: row.fate for row in settle("G4514", acts, romans, galatians).rows}
    assert fates["Omane"] is Fate.OTHER_WORD
