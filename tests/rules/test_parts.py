import json
from dataclasses import replace

import pytest

from made_up import usfm, verses
from onoma.analysis.learning import learn
from onoma.analysis.translation import translation_of
from onoma.workspace.snapshot import Snapshot

TABLE = """version: 1
concepts:
  H5281: {rendering: Naomi, reject: [Noomi]}
  H458: {rendering: Elimelech}
  H1162: {rendering: Boaz}
  H7327: {rendering: Ruth}
"""
VERSES = r"""\p
\v 2 The man was Elimelech, his wife Naomi, his sons Mahlon and Chilion, Ephrathites from Bethlehem in Judah.
They came to Moab.NOTE
\v 3 Then Elimelech, who had married Naomi, died.
"""


def book(heading="A famine", note="", front=""):
    note = note and rf"\f + \fr 1:2 \ft {note}\f*"
    return f"\\id RUT\n{front}\n\\c 1\n\\s1 {heading}\n{VERSES.replace('NOTE', note)}"


@pytest.fixture
def found(write, onoma):
    def check(text, table=TABLE, **others):
        write({"RUT.usfm": text, "names.yaml": table, **others})
        findings = json.loads(onoma("check", "--format", "json").stdout)["findings"]
        return [
            (f["part"], f["code"], f["severity"], f["found"], f["expected"])
            for f in findings
            if f.get("part")
        ]

    return check


def test_a_letter_may_be_called_after_the_people_of_a_decided_place(found):
    letter = usfm(verses("COL")).replace("Colosse", "Colossae")
    titled = letter.replace("\\c 1", "\\mt1 Colossians\n\\mt2 Colassae\n\\c 1", 1)
    table = "version: 1\nconcepts: {G2857: {rendering: Colossae}}\n"
    acts = usfm(verses("ACT", lambda name, turn: name + {3: "e", 4: "ns"}.get(turn, "")))
    titles = found(book(), table, **{"COL.usfm": titled, "ACT.usfm": acts})
    assert {each[3]: each[2] for each in titles} == {"Colossians": "information", "Colassae": "warning"}


def test_a_rejected_form_is_found_in_every_part(found):
    text = book("Noomi leaves", "Noomi is from Judah.", "\\mt1 Noomi\n\\ip Of Noomi.")
    text += '\\fig Noomi|src="Noomi.png"\\fig*'
    findings = found(text, **{"GLO.usfm": "\\id GLO\n\\p \\k Noomi\\k* A widow.\n"})
    parts = ["caption", "glossary", "heading", "introduction", "note", "title"]
    assert sorted(findings) == [(part, "rejected-rendering", "error", "Noomi", "Naomi") for part in parts]


def test_fix_leaves_what_may_be_cited(write, onoma):
    text = book("Noomi leaves", "Some write Noomi.", "\\ip Naomi is also called Noomi.")
    root = write({"RUT.usfm": text, "names.yaml": TABLE})
    onoma("check", "--fix")
    assert (root / "RUT.usfm").read_text() == text.replace("Noomi leaves", "Naomi leaves")


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("heading", book("Elimalech leaves")),
        ("note", book(note="Elimalech was from Judah.")),
        ("introduction", book(front="\\ip It begins with Elimalech.")),
    ],
)
def test_a_slip_that_no_verse_has(found, part, text):
    assert found(text) == [(part, "misspelled-name", "warning", "Elimalech", "Elimelech")]


def test_a_note_may_tell_of_a_variant(found):
    [(_, _, severity, *_)] = found(book(note="Elimalech is a variant of Elimelech."))
    assert severity == "information"


def test_a_word_in_a_note_may_only_resemble_a_rare_name_of_another_verse(found):
    text = book() + "\\v 4 They married Orpah and Ruth.\\f + \\ft The Targum has Elimalech.\\f*\n"
    assert found(text) == [("note", "misspelled-name", "information", "Elimalech", "Elimelech")]


def test_a_heading_names_a_stranger(found):
    assert found(book("Boaz dies")) == [("heading", "inserted-name", "warning", "Boaz", "Elimelech")]


def test_a_heading_may_look_ahead_in_its_chapter(found):
    assert [severity for _, _, severity, *_ in found(book("Before Ruth came"))] == ["information"]


@pytest.mark.parametrize("heading", ["Naomi and Elimelech", "A famine (Ruth 4:1)"])
def test_a_right_heading(found, heading):
    assert found(book(heading)) == []


def test_a_heading_may_name_whom_a_pronoun_means(found):
    text = "\\id RUT\n\\c 1\n\\s1 Naomi sets out\n\\p\n\\v 7 She left that place for Judah.\n"
    assert found(text) == []


def test_a_heading_is_dismissed_apart_from_its_verse(found):
    table = TABLE.replace("Boaz", "Boaz, dismiss: [PLACE]")
    assert found(book("Boaz dies"), table.replace("PLACE", "RUT 1:2 heading")) == []
    assert len(found(book("Boaz dies"), table.replace("PLACE", "RUT 1:2"))) == 1


def test_parts_do_not_count_in_the_scores(write, onoma):
    def score(text):
        write({"RUT.usfm": text, "names.yaml": TABLE})
        return onoma("score", "--format", "json").stdout

    assert score(book("Noomi and Boaz", "Elimalech")) == score(book())


def test_a_recheck_equals_a_first_check(write):
    root = write({"RUT.usfm": book("Boaz dies", "Noomi"), "names.yaml": TABLE})
    path = root / "RUT.usfm"
    translation = learn(translation_of(Snapshot(root), path))
    text, before = translation.snapshot.text(path), translation.check(path).findings
    for old, new in (("\\c 1", "\\ip More.\n\\c 1"), ("Then Elimelech", "Then Boaz"), ("Noomi", "Naomi")):
        text = text.replace(old, new)
        translation = replace(translation, snapshot=translation.snapshot.with_text(path, text))
        fresh = replace(translation, snapshot=Snapshot(root).with_text(path, text))
        assert translation.check(path).findings == fresh.check(path).findings != before


@pytest.mark.parametrize("slip", ["Gideo", "Gideom", "Gideonn"])
def test_a_slip_in_the_last_letter_of_a_name(write, onoma, slip):
    text = usfm(verses("JDG")).replace("\\c 7\n", f"\\c 7\n\\s1 The army of {slip}\n")
    write({"JDG.usfm": text})
    findings = json.loads(onoma("check", "--format", "json").stdout)["findings"]
    assert [(f["severity"], f["found"], f["expected"]) for f in findings if f.get("part")] == [
        ("warning", slip, "Gideon")
    ]


def test_the_letter_over_a_stanza_is_no_slip_in_a_name(write, onoma):
    psalms = usfm({ref: words for ref, words in verses("PSA").items() if ref.startswith("PSA 119:")})
    psalms = psalms.replace("\\v 89 ", "\\s Lamedh\n\\q\n\\v 89 ").replace(
        "\\v 97 ", "\\s qo Lamedh wu\n\\q\n\\v 97 "
    )
    write({"gen.usfm": usfm(verses("GEN")), "1ch.usfm": usfm(verses("1CH")), "psa.usfm": psalms})
    found = json.loads(onoma("check", "--format", "json").stdout)["findings"]
    assert [each["ref"] for each in found if each["found"] == "Lamedh"] == ["PSA 119:97"]
