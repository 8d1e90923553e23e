"""Reviews of whole books in made-up languages."""

import json

import pytest

from drafts import findings
from made_up import LANGUAGES, LATIN, change, linker_for, passages_of, usfm, verses, with_cases, with_suffixes
from onoma.analysis.learning import learn
from onoma.analysis.review.fates import Fate, Mark
from onoma.analysis.review.questions import Review
from onoma.analysis.review.settling import Answer, Settlement
from onoma.analysis.translation import translations_of
from onoma.formats import edits
from onoma.lexicon.writing.mending import Mender
from onoma.workspace.snapshot import Snapshot


def questions(onoma):
    return {
        each["name"]: each for each in json.loads(onoma("review", "--format", "json").stdout)["questions"]
    }


def respelled(draft, chapters, old, new):
    def is_in(ref):
        return int(ref.split()[1].partition(":")[0]) in chapters

    return {
        ref: [word.replace(old, new) if is_in(ref) else word for word in words]
        for ref, words in draft.items()
    }


@pytest.mark.parametrize("language", ["plain", "suffixes", "prefixes", "cyrillic"])
def test_every_form_is_corrected_with_its_affix(onoma, write, language):
    inflect, written = LANGUAGES[language]
    draft = verses("ACT", inflect)
    varied = respelled(respelled(draft, (13,), "Barnabas", "Barnebas"), (9,), "Barnabas", "Bernabas")
    book = write({"acts.usfm": usfm(varied, written)}) / "acts.usfm"
    onoma("review", "--yes", "--name", "Barnabas")
    assert book.read_text(encoding="utf-8") == usfm(draft, written)


def test_the_name_with_most_wrong_places_comes_first(onoma, write):
    draft = respelled(respelled(verses("ACT"), (9,), "Barnabas", "Bernabas"), (9, 10), "Peter", "Petter")
    write({"acts.usfm": usfm(draft)})
    assert [name for name in questions(onoma) if name in ("Peter", "Barnabas")] == ["Peter", "Barnabas"]


def test_a_habit_is_asked_about_once(onoma, write):
    write({"acts.usfm": usfm(respelled(verses("ACT"), range(16, 27), "Paul", "wuwu"))})
    assert questions(onoma)["Paul"]["habit"]["kind"] == "left-out"
    onoma("review", "--yes", "--name", "Paul")
    assert "Paul" not in questions(onoma)
    assert ("G3972",) not in findings(onoma("check", "--format", "json"), "concept")
    onoma("decide", "Paul", "--undo", "--lenient")
    assert "Paul" in questions(onoma)


@pytest.mark.parametrize(
    ("word", "plain", "mended"),
    [
        ("Barnebaslle", "Barnabas", "Barnabaslle"),
        ("BARNEBAS", "Barnabas", "BARNABAS"),
        ("Barnabasien", "Barnabaslla", None),
        ("Barnabanssa", "Barnabas", None),
        ("Yosefinkin", "Barnabas", None),
        ("バルナパ", "バルナバ", "バルナバ"),
        ("バルナバたち", "バルナバ", "バルナバたち"),
        ("バルナパたち", "バルナバ", None),
        ("革舜", "革順", "革順"),
        ("以法列", "以利法列", "以利法列"),
        pytest.param("拉末與", "拉瑪", None, id="the next word"),
        pytest.param("亞撒雅", "亞帥", None, id="a fragment"),
        pytest.param("巴西雅", "比利家", None, id="another name"),
    ],
)
def test_no_ending_is_lost(word, plain, mended):
    linker = linker_for(passages_of(usfm(verses("ACT", with_suffixes))))
    assert Mender(linker.renderings).mend(word, plain) == mended


def test_supplying_the_divine_name_is_one_question(onoma, write):
    draft = verses("1SA")
    for ref in [ref for ref, words in draft.items() if "Yahweh" not in words][::8]:
        draft[ref].insert(3, "Yahweh")
    book = write({"samuel.usfm": usfm(draft)}) / "samuel.usfm"
    assert questions(onoma)["Yahweh"]["habit"]["kind"] == "supplied"
    onoma("review", "--yes", "--name", "H3068")
    assert "Yahweh" not in questions(onoma)
    assert book.read_text(encoding="utf-8") == usfm(draft)


def reviewed(onoma, write, draft, name, head=""):
    """The book after the proposal for one name, which is asked about once."""
    book = write({"acts.usfm": usfm(draft).replace("\\c 1\n", head + "\\c 1\n", 1)}) / "acts.usfm"
    assert onoma("review", "--yes", "--name", name).stdout.count("is the chosen rendering") == 1
    return book.read_text(encoding="utf-8")


def test_a_first_letter_that_only_alternates_is_no_prefix(onoma, write):
    names = {"Philip": "Filipus", "Philippi": "Filipi", "Pharisee": "Farisi"}
    draft = verses("ACT", names=names)
    varied = verses("ACT", names=names)
    for ref, old in (("ACT 25:1", "Festus"), ("ACT 24:3", "Felix"), ("ACT 23:8", "Farisi")):
        for each in (draft, varied):
            change(each, ref, old, "P" + old[1:])
    change(varied, "ACT 8:5", "Filipus", "Philipus")
    assert reviewed(onoma, write, varied, "G5376") == usfm(draft)


def test_a_word_that_is_more_like_a_related_name_stays(onoma, write):
    draft, varied = (verses("ACT", names={"Philip": "Filibus", "Philippi": "Filipia"}) for _ in range(2))
    for each in (draft, varied):
        change(each, "ACT 8:5", "Filibus", "Filipi")
    change(varied, "ACT 8:6", "Filibus", "Filebus")
    assert reviewed(onoma, write, varied, "G5376") == usfm(draft)


def test_another_transcription_is_corrected_and_not_accepted(onoma, write):
    draft, varied = (verses("ACT", names={"Cornelius": "Kaniliyos"}) for _ in range(2))
    change(varied, "ACT 10:3", "Kaniliyos", "Cornelius")
    change(varied, "ACT 10:17", "Kaniliyos", "Kaniliyo")
    change(varied, "ACT 10:22", "Kaniliyos", "Kanaliyos")
    assert reviewed(onoma, write, varied, "Cornelius") == usfm(draft)


def test_a_slip_in_a_title_is_corrected_at_once_and_a_far_look_alike_is_not(onoma, write):
    draft = verses("ACT")
    draft["ACT 27:20"].insert(3, "Tamitha")
    draft["ACT 9:37"].insert(3, "Tabitha")
    varied = {ref: list(words) for ref, words in draft.items()}
    change(varied, "ACT 9:40", "Tabitha", "Tabbitha")
    text = reviewed(onoma, write, varied, "Tabitha", "\\mt Tabetha\n")
    assert text.replace("\\mt Tabitha\n", "") == usfm(draft)


def test_a_foreseen_spelling_is_listed_once_however_often_the_answer_is_changed(tmp_path):
    draft = verses("ACT")
    draft["ACT 9:37"].insert(3, "Tabitha")
    change(draft, "ACT 9:40", "Tabitha", "Tabbitha")
    draft["ACT 9:38"].insert(3, "Tabetha")
    (tmp_path / "acts.usfm").write_text(usfm(draft), "utf-8")
    review = Review(learn(*translations_of(Snapshot(tmp_path))))
    [question] = review.questions
    first = Settlement(review, question, Answer())
    second = Settlement(review, first.question, Answer(note="A widow's friend."))
    assert [row.spelled.text for row in second.rows] == ["Tabitha", "Tabbitha", "Tabetha"]
    assert len(question.spellings) == 2


def test_a_name_that_a_space_has_cut_is_joined(onoma, write):
    draft, varied = verses("ACT"), verses("ACT")
    change(varied, "ACT 13:2", "Barnabas", "B arnabas")
    change(varied, "ACT 13:7", "Barnabas", "Bernabas")
    assert reviewed(onoma, write, varied, "Barnabas") == usfm(draft)


def test_of_two_rare_spellings_the_one_nearer_the_source_is_proposed(onoma, write):
    draft = verses("ACT")
    change(draft, "ACT 16:14", "Lydia", "Lyida")
    write({"acts.usfm": usfm(draft)})
    assert questions(onoma)["Lydia"]["rendering"] == "Lydia"


def test_an_accepted_form_is_not_corrected_by_a_later_review(onoma, write):
    draft = respelled(verses("ACT"), (9,), "Barnabas", "Bernabas")
    varied = respelled(draft, (13,), "Barnabas", "Barnebas")
    write({"names.yaml": "version: 1\nconcepts:\n  G921:\n    rendering: Barnabas\n    accept: [Bernabas]\n"})
    assert reviewed(onoma, write, varied, "Barnabas") == usfm(draft)


def test_a_sample_has_whole_words(onoma, write):
    draft = respelled(verses("ACT"), (13,), "Barnabas", "Barnebas")
    write({"acts.usfm": usfm(draft)})
    for sample in (each for row in questions(onoma)["Barnabas"]["spellings"] for each in row["samples"]):
        shown = (sample["before"] + sample["word"] + sample["after"]).strip("….").split()
        assert set(shown) <= set(draft[sample["ref"]])


@pytest.mark.parametrize("written", [" ".join, LANGUAGES["caseless"][1]])
def test_a_prefix_of_the_rendering_is_not_put_on_other_forms(onoma, write, written):
    draft = verses("ACT", lambda name, turn: ("u", "u", "u", "ka", "lo", "ngu", "")[turn % 7] + name)
    book = write({"acts.usfm": usfm(respelled(draft, (13,), "Barnabas", "Barnebas"), written)}) / "acts.usfm"
    onoma("review", "--yes")
    assert book.read_text(encoding="utf-8") == usfm(draft, written)


def test_one_of_a_people_does_not_become_many(onoma, write):
    draft, varied = (verses("ACT", names={"Pharisee": "Farisim"}) for _ in range(2))
    for each in (draft, varied):
        change(each, "ACT 5:34", "Farisim", "Farisi")
    change(varied, "ACT 23:8", "Farisim", "Farrisim")
    assert reviewed(onoma, write, varied, "Pharisee") == usfm(draft)


def test_joshua_does_not_become_jesus(onoma, write):
    draft, varied = (verses("ACT", names={"Jesus": "Yesus"}) for _ in range(2))
    for each in (draft, varied):
        change(each, "ACT 7:45", "Yesus", "Yosus")
    change(varied, "ACT 1:1", "Yesus", "Yessus")
    assert reviewed(onoma, write, varied, "G2424") == usfm(draft)


def test_a_people_is_not_respelled_after_its_land_into_a_word_that_the_draft_lacks(onoma, write):
    names = {"Samaria": "Samara", "Samaritan": "Samarios"}
    draft, varied = (verses("JHN", names=names) for _ in range(2))
    change(varied, "JHN 4:39", "Samarios", "Sammarios")
    assert reviewed(onoma, write, varied, "G4541") == usfm(draft)


def test_a_slip_in_the_first_letters_shows_no_prefix():
    linker = linker_for(passages_of(usfm(verses("ACT", lambda name, turn: "Je" * (turn == 0) + name))))
    assert linker.renderings.grammar.is_prefix("je")
    assert Mender(linker.renderings).without_prefix("Jerusalem", ["Jerusalem", "Jnrusalem"]) == "Jerusalem"


@pytest.mark.parametrize(
    ("language", "right", "slip"),
    [
        ("suffixes", "Paulssa", "Pauslsa"),
        ("suffixes", "Paullle", "Paullele"),
        ("prefixes", "kuPaul", "kPuaul"),
    ],
)
def test_a_slip_in_an_affix_becomes_a_form_that_the_draft_has(onoma, write, language, right, slip):
    draft, varied = (verses("ACT", LANGUAGES[language][0]) for _ in range(2))
    change(varied, next(ref for ref, words in draft.items() if right in words), right, slip)
    change(varied, "ACT 28:8", "Paul", "Pual")
    assert reviewed(onoma, write, varied, "Paul") == usfm(draft)


def test_a_land_does_not_replace_its_people_nor_a_name_a_common_word(onoma, write):
    draft, varied = verses("GEN"), verses("GEN")
    refs = [ref for ref, words in draft.items() if "Egypt" in words]
    for each in (draft, varied):
        for ref, word in zip(refs, ["Egyptii"] * 2 + ["riverland"] * 3, strict=False):
            change(each, ref, "Egypt", word)
    change(varied, refs[-1], "Egypt", "Egipt")
    assert reviewed(onoma, write, varied, "H4714") == usfm(draft)


def test_another_ending_of_a_greek_town_is_corrected(onoma, write):
    draft, varied = verses("ACT"), verses("ACT")
    change(varied, "ACT 26:20", "Damascus", "Damasca")
    assert reviewed(onoma, write, varied, "Damascus") == usfm(draft)


def test_a_slip_of_the_rendering_does_not_become_a_longer_form(onoma, write):
    draft, varied = verses("ACT"), verses("ACT")
    for each in (draft, varied):
        for ref in ("ACT 16:3", "ACT 16:14", "ACT 16:17"):
            change(each, ref, "Paul", "Paula")
    change(varied, "ACT 28:8", "Paul", "Paua")
    assert reviewed(onoma, write, varied, "Paul").endswith(usfm(draft).partition("\\c 28")[2])


def test_the_vowel_sign_of_an_ending_is_no_slip():
    linker = linker_for(passages_of(usfm(verses("ACT", lambda name, turn: name + ("", "यों")[turn % 2]))))
    assert Mender(linker.renderings).mend("इस्राएलियों", "इस्राएल") == "इस्राएलियों"


@pytest.mark.parametrize(("word", "plain"), [("Madianitas", "Madián"), ("Jewess", "Jews")])
def test_a_derived_word_is_not_rebuilt_on_the_rendering(word, plain):
    linker = linker_for(
        passages_of(usfm(verses("ACT", lambda name, turn: name + ("", "s", "itas")[turn % 3])))
    )
    assert Mender(linker.renderings).mend(word, plain) in (None, word, plain)


def settled(tmp_path, draft, name, answer):
    """The book after an answer, and the fate of each spelling."""
    (book := tmp_path / "acts.usfm").write_text(usfm(draft), "utf-8")
    review = Review(learn(*translations_of(Snapshot(tmp_path))))
    question = next(each for each in review.questions if each.profile.concept.name == name)
    settlement = Settlement(review, question, answer)
    fates = {row.spelled.text: row.fate for row in settlement.rows}
    return edits.apply(usfm(draft), settlement.edits_by_file().get(book, [])), fates


def test_a_typed_rendering_replaces_the_usual_one_and_its_slips(tmp_path):
    draft = verses("ACT", lambda name, turn: name + "s" * (turn == 0 and name != "Barnabas"))
    expected = usfm(draft).replace("Barnabas", "Yusuf")
    change(draft, "ACT 13:2", "Barnabas", "Barnbas")
    text, fates = settled(tmp_path, draft, "Barnabas", Answer("Yusuf"))
    assert (text, set(fates.values())) == (expected, {Fate.CORRECTED})


def test_an_ending_after_an_apostrophe_takes_the_sounds_of_the_rendering(tmp_path):
    draft = verses("ACT", with_cases)
    change(draft, "ACT 13:2", "Barnabas", "Barnbas")
    text, _ = settled(tmp_path, draft, "Barnabas", Answer("Barnabes"))
    assert text == usfm(verses("ACT", with_cases, {"Barnabas": "Barnabes"}))


def test_a_plain_slip_of_a_form_that_stays_is_corrected_and_not_accepted(tmp_path):
    draft = respelled(verses("ACT"), range(20, 29), "Paul", "Paulinianos")
    expected = usfm(draft)
    change(draft, "ACT 21:4", "Paulinianos", "Paulinainos")
    text, fates = settled(tmp_path, draft, "Paul", Answer("Paul", {"Paulinianos": Mark.RIGHT}))
    assert (text, fates["Paulinainos"]) == (expected, Fate.CORRECTED)


def test_a_rival_spelling_is_corrected_also_where_it_lacks_its_capital(tmp_path):
    draft = verses("ACT", lambda name, turn: name.lower() if turn < 3 else name)
    for old, new in (("Paul", "Peuk"), ("paul", "peuk")):
        draft = respelled(draft, range(13, 21), old, new)
    draft["ACT 28:8"] = ["Pual" if word.lower() == "paul" else word for word in draft["ACT 28:8"]]
    text, fates = settled(tmp_path, draft, "Paul", Answer("Paul"))
    assert (fates["Peuk"], fates["peuk"], "euk" in text) == (Fate.CORRECTED, Fate.CORRECTED, False)


@pytest.fixture(scope="module")
def arabic():
    """A mender for a draft whose names take "and", "to" and the article."""
    letters = str.maketrans(LATIN, "ابجديفغهيجكلمنوبقرستوفوخيز")
    draft = verses("ACT", lambda name, turn: ("w", "w", "l", "al", "wal", "")[min(turn, 5)] + name)
    text = usfm(draft, lambda words: " ".join(words).lower().translate(letters))
    return Mender(linker_for(passages_of(text)).renderings)


def test_a_prefix_keeps_its_vowel(arabic):
    assert arabic.mend("وَقُوصُ", "هَقُّوصُ") == "وَهَقُّوصُ"


def test_one_prefix_is_not_put_before_another(arabic):
    assert arabic.mend("لِفَقَحْيَا", "وَفَتَحْيَا") is None


def test_what_all_spellings_begin_with_is_no_prefix(arabic):
    assert arabic.without_prefix("وَأَلِيفَلَطُ", ["وَأَلِيفَلَطُ", "أَلِيفَلَطُ"]) == "أَلِيفَلَطُ"


def test_the_divine_name_stays_where_a_draft_that_translates_it_spells_it_out(onoma, write):
    draft = verses("EXO", names={"Yahweh": "Rabbu"})
    for ref in ("EXO 3:15", "EXO 6:2", "EXO 6:3", "EXO 6:6"):
        change(draft, ref, "Rabbu", "Yahweh")
    assert reviewed(onoma, write, respelled(draft, (4,), "Rabbu", "Rbabu"), "H3068") == usfm(draft)


def test_two_peoples_with_one_hebrew_name_stay_apart(onoma, write):
    judges, ruth = verses("JDG", names={"Ephrathite": "Ephraimite"}), verses("RUT")
    samuel = verses("1SA", names={"Ephrathite": "Ephraimite"})
    folder = write({"jdg.usfm": usfm(judges), "rut.usfm": usfm(ruth), "1sa.usfm": usfm(samuel)})
    assert "is the chosen rendering" in onoma("review", "--yes", "--name", "H673").stdout
    assert (folder / "rut.usfm").read_text(encoding="utf-8") == usfm(ruth)


def test_a_peoples_singular_does_not_become_its_plural(onoma, write):
    def inflect(name, turn):
        return name + "s" * (turn < 3 and name in ("Egypt", "Moab", "Israel"))

    draft = verses("JER", inflect, {"Chaldean": "Chaldeans"})
    for ref in [ref for ref, words in draft.items() if "Chaldeans" in words][::9]:
        change(draft, ref, "Chaldeans", "Chaldean")
    varied = respelled(draft, (52,), "Chaldeans", "Chalbeans")
    assert reviewed(onoma, write, varied, "H3778") == usfm(draft)
