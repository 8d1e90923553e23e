"""Reviews of whole books in made-up languages."""

import json

import pytest

from drafts import findings
from made_up import LANGUAGES, linker_for, passages_of, usfm, verses, with_suffixes
from onoma.lexicon.mending import Mender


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
    assert book.read_text() == usfm(draft, written)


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
        ("Yosefinkin", "Barnabas", None),
        ("バルナパ", "バルナバ", "バルナバ"),
        ("バルナバたち", "バルナバ", "バルナバたち"),
        ("バルナパたち", "バルナバ", None),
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
    assert book.read_text() == usfm(draft)
