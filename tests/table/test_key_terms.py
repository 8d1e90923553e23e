import json

import pytest

from onoma.core.model import Role
from onoma.scripture import lemmas, terms

MARK = """\\id MRK
\\c 2
\\p
\\v 10 So that you see that the Son of Man may forgive,
\\v 23 One Sabbath he crossed a field.
\\v 24 The Pharisees said: not on the Sabath!
\\v 28 He rules the Sabbath too.
\\c 3
\\p
\\v 28 People will be forgiven anything.
\\c 16
\\p
\\v 2 Early on Sunday they went to the tomb.
"""


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("covenant", {"H1285", "G1242"}),
        ("Sabbaths", {"H7676", "G4521"}),
        ("high priest", {"G749"}),
        ("faith", {"G4102"}),
        ("agape", {"G26"}),
        ("διαθηκη", {"G1242"}),
        ("ברית", {"H1285"}),
        ("Son of Man", {"H1121+H120", "G5207+G444"}),
        ("Holy Spirit", {"G4151+G40"}),
        ("βασιλεία τοῦ θεοῦ", {"G932+G2316"}),
        ("אֹהֶל מוֹעֵד", {"H168+H4150"}),
        ("telephone", set()),
        ("Sabbath of camels", set()),
    ],
)
def test_a_term_is_found_by_gloss_or_lemma(text, ids):
    assert set(lemmas.find(text)) == ids


def test_a_phrase_takes_in_its_words():
    names = terms.Concordance(["G5207", "G5207+G444", "G4521"]).names([41002028])
    assert {(name.concept, name.role) for name in names} == {
        ("G5207+G444", Role.REQUIRED),
        ("G4521", Role.REQUIRED),
    }


@pytest.mark.parametrize(
    "entries",
    [
        "G4521: {rendering: Sabbath}\n  G5207 G444: {rendering: Son of Man}",
        "sabbath: {rendering: Sabbath}\n  Son of Man: {rendering: Son of Man}",
        "a: {source: σάββατον, rendering: Sabbath}\n  b: {source: υἱὸς τοῦ ἀνθρώπου, rendering: Son of Man}",
    ],
)
def test_a_listed_term_is_checked_but_not_in_its_other_senses(write, onoma, entries):
    write({"MRK.usfm": MARK})
    assert "G4521" not in onoma("names").stdout
    write({"names.yaml": f"concepts:\n  {entries}\n"})
    findings = json.loads(onoma("check", "--format", "json").stdout)["findings"]
    found = [(each["ref"], each["concept"], each["expected"]) for each in findings if each["expected"]]
    assert sorted(found) == [
        ("MRK 2:24", "G4521", "Sabbath"),
        ("MRK 2:28", "G5207+G444", "Son of Man"),
    ]


def test_an_entry_that_can_match_nothing_gets_a_message(write, onoma):
    entries = "G9999: {rendering: a}\n  telephone: {rendering: b}\n  G4521 G2574: {rendering: c}"
    write({"MRK.usfm": MARK, "names.yaml": f"concepts:\n  {entries}\n"})
    lines = [line for line in onoma("check").stderr.splitlines() if "no effect" in line]
    assert sorted(line[:12] for line in lines) == ["names.yaml:2", "names.yaml:3", "names.yaml:4"]


def test_a_title_is_checked_once_it_is_listed_as_a_term(write, onoma):
    write({"MRK.usfm": "\\id MRK\n\\c 2\n\\p\n\\v 7 Who else can forgive sins?\n"})
    for kind, code in (("", 0), ("kind: term, ", 1)):
        write({"names.yaml": f"concepts:\n  G2316: {{{kind}rendering: God}}\n"})
        assert onoma("check").exit_code == code


@pytest.mark.parametrize("suffix", ["csv", "tbx"])
def test_terms_survive_export_and_import(write, onoma, suffix):
    table = "concepts:\n  G4521: {rendering: sábado}\n  G5207+G444: {source: Son of Man, rendering: Hijo}\n"
    folder = write({"a/MRK.usfm": MARK, "b/MRK.usfm": MARK, "a/names.yaml": table})
    onoma("export", f"out.{suffix}", "a")
    onoma("import", f"out.{suffix}", "b")
    text = (folder / "b/names.yaml").read_text("utf-8")
    assert "G4521:" in text and "G5207+G444:" in text and "H1121" not in text and "H7676" not in text
