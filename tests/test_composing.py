"""A file that spells its letters in parts gets the same findings, and fixes that are spelled as it is."""

import json
from unicodedata import normalize

import pytest

from drafts import po
from made_up import LANGUAGES, change, usfm, verses
from onoma.core.composing import composed, spelt_as_in
from onoma.core.segments import Span
from onoma.formats import edits, read

NAMES = ["Noemí", "Мойсей", "யோசேப்பு", "ダビデ", "모세", "Ẹ́sírà", "أَحْمَد", "Ἰωάννης"]


def nfd(text):
    return normalize("NFD", text)


@pytest.mark.parametrize("name", NAMES)
def test_a_segment_has_whole_letters_that_lead_to_their_parts(name):
    text = nfd(f"\\id RUT\n\\c 1\n\\v 1 Y \\nd {name}\\nd*  vio a {name}.\n")
    [segment] = read("a.usfm", text).segments
    assert segment.text == normalize("NFC", f"Y {name} vio a {name}.")
    last = Span(segment.text.rindex(" ") + 1, len(segment.text) - 1)
    start, end = segment.locate(last)
    assert text[start:end] == segment.as_typed(last) == nfd(name)
    assert (segment.text_offset(start), segment.text_offset(end)) == last


@pytest.mark.parametrize("word", ["\u062c\u0651\u064e", "\u05d1\u05bc\u05b9", "\u0958\u093e", "பா"])
def test_marks_that_make_no_letter_stay_as_typed(word):
    assert composed(word) == word


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_fix_is_spelled_as_the_file_is(name, form):
    text = normalize(form, "Él llegó allí.\nAna vino.\n")
    second = read("a.txt", text).segments[1]
    new = normalize("NFC", name)
    replaced, inserted = edits.replace(text, second, Span(0, 3), new), edits.insert(text, second, 8, new)
    assert edits.apply(text, replaced) == normalize(form, f"Él llegó allí.\n{name} vino.\n")
    assert normalize(form, name) in edits.apply(text, inserted)


@pytest.mark.parametrize(
    ("text", "word", "spelt"),
    [
        pytest.param("Viê\u0323t tiê\u0323c", "Hiệp", "Hiê\u0323p", id="a Vietnamese keyboard of Windows"),
        pytest.param("sí allí así aqui\u0301", "Noemí Ángel", "Noemí Ángel", id="one pasted word"),
        pytest.param(
            "رَب\u0651\u064e", "حَن\u064e\u0651ة", "حَن\u0651\u064eة", id="a doubling sign before its vowel"
        ),
        pytest.param("\u095bरा", "ली\u091c\u093cा", "ली\u095bा", id="a Hindi letter with its dot"),
        pytest.param("\u091c\u093cरा", "ली\u091c\u093cा", "ली\u091c\u093cा", id="and with its dot apart"),
        pytest.param(
            "q\u0323\u0301 x\u0301\u0323 z\u0301\u0323", "q\u0323\u0301", "q\u0323\u0301", id="its own order"
        ),
        pytest.param("q\u0302\u0301", "q\u0301\u0302", "q\u0301\u0302", id="accents that stack otherwise"),
    ],
)
def test_a_file_that_is_in_no_normal_form_is_followed_letter_by_letter(text, word, spelt):
    assert spelt_as_in(text, word) == spelt


def test_a_source_in_parts_names_the_same(onoma, write):
    table = "version: 1\nconcepts:\n  naomi: {source: [Noémi], rendering: Noemí, reject: [Nohemí]}\n"
    root = write({"es.po": nfd(po("es", ("Voilà Noémi.", "Ahí está Nohemí."))), "names.yaml": table})
    [finding] = json.loads(onoma("check", "--format", "json").stdout)["findings"]
    assert (finding["found"], finding["expected"]) == (nfd("Nohemí"), nfd("Noemí"))
    onoma("check", "--fix")
    assert (root / "es.po").read_text("utf-8") == nfd(po("es", ("Voilà Noémi.", "Ahí está Noemí.")))


def test_a_whole_book_is_checked_and_reviewed_alike(onoma, write):
    inflect, written = LANGUAGES["suffixes"]
    draft = verses("ACT", inflect)
    change(draft, "ACT 13:2", "Barnabas", "Barnebas")
    change(draft, "ACT 13:7", "Barnabas", "Barnebas")
    head, body = usfm(draft, written).split("\\c 1", 1)
    text = head + "\\c 1" + body.replace("a", "ǟ").replace("e", "é").replace("B", "Ḅ")

    def outcome(form):
        folder = write({f"{form}/acts.usfm": normalize(form, text)}) / form
        found = json.loads(onoma("check", form, "--format", "json").stdout)["findings"]
        onoma("review", form, "--yes")
        after = (folder / "acts.usfm").read_text("utf-8")
        assert normalize(form, after) == after != normalize(form, text)
        return [(f["ref"], f["probability"], nfd(f["expected"] or "")) for f in found], nfd(after)

    assert outcome("NFC") == outcome("NFD")
