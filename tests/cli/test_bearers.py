"""People, not Strong's numbers: findings, rows and choices for names with several ids or bearers."""

import json
import shutil
from pathlib import Path

import pytest

from drafts import findings, read_layer

VERSION_1 = Path(__file__).parents[1] / "table" / "fixtures" / "version-1.yaml"
MATTHEW = """\\id MAT
\\c 1
\\v 1 Here is the descent of Jesus Christ, heir of Dauda, heir of Abraham.
\\v 2 From Abraham came Isaac, from Isaac came Jacob, from Jacob came Judah with the other sons.
\\v 3 From Judah and Tamar came Perez and Zerah, from Perez came Hezron, from Hezron came Ram.
\\v 6 From Jesse came Dauda the king. From Dauda and the widow of Uriah came Solomon.
\\c 10
\\v 4 Simon the Zealot too, and Judas Iscariot, who handed him over.
\\c 26
\\v 14 Judas Iscariot, of the twelve, sought out the leading priests.
\\v 25 Judas, who would hand him over, asked if he was meant.
\\v 47 He was still talking when Judas came up with an armed crowd.
\\c 27
\\v 3 Judas regretted it, and brought the silver back.
"""
RUTH = """\\id RUT
\\c 4
\\v 17 A boy for Naomi, said the neighbours, and called him Obed, father of Jesse, father of Dawid.
\\v 22 From Obed came Jesse, and from Jesse came Dawid.
"""
ISCARIOT, JUDAH = "Judas@MAT.10.4", "Judah@GEN.29.35"


@pytest.fixture(autouse=True)
def project(tmp_path):
    (tmp_path / "MAT.usfm").write_text(MATTHEW)
    (tmp_path / "RUT.usfm").write_text(RUTH)


def mistype(old, new):
    Path("MAT.usfm").write_text(MATTHEW.replace(old, new))


def about(onoma, concept, *fields):
    rows = findings(onoma("check", "--format", "json"), "concept", *fields)
    return [row[1:] for row in rows if row[0].startswith(concept)]


def row(onoma, name):
    [found] = [
        each
        for each in json.loads(onoma("names", "--format", "json").stdout)["names"]
        if each["name"] == name
    ]
    return found


def entries():
    return {
        (each.of or each.id, each.bearer): each.rendering for each in read_layer(Path("names.yaml")).decisions
    }


def test_two_bearers_spelled_apart_are_neither_findings_nor_rivals(onoma):
    assert about(onoma, "G2455", "found") == []
    judas = row(onoma, "Judas")
    assert not any(form["rival"] for form in judas["forms"])
    assert {each["id"]: each["spelling"] for each in judas["bearers"]} == {ISCARIOT: "Judas", JUDAH: "Judah"}
    assert f"{JUDAH}  son of Jacob" in onoma("names", "--bearers", "--name", "Judas").stdout


def test_one_bearers_spelling_in_anothers_place_is_a_wrong_name_and_is_not_counted(onoma):
    before = row(onoma, "Judas")["rendered"]
    mistype("when Judas", "when Judah")
    found = about(onoma, "G2455", "ref", "code", "found", "expected", "bearer")
    assert found == [("MAT 26:47", "wrong-name", "Judah", "Judas", ISCARIOT)]
    assert row(onoma, "Judas")["rendered"] == before - 1


@pytest.mark.parametrize(
    ("written", "warned"), [("Judas", []), ("Judah", [("MAT 27:5", "wrong-name", "Judas", ISCARIOT)])]
)
def test_a_supplied_name_is_held_against_the_bearer_who_is_meant(onoma, written, warned):
    Path("MAT.usfm").write_text(f"{MATTHEW}\\v 5 Then {written} flung the coins down and went off.\n")
    assert about(onoma, "G2455", "ref", "code", "expected", "bearer") == warned


def test_a_form_that_the_team_accepts_is_right_for_every_bearer(onoma):
    mistype("when Judas", "when Judah")
    Path("names.yaml").write_text("concepts:\n  G2455: {accept: [Judah]}\n")
    assert about(onoma, "G2455", "found") == []


def test_a_missing_name_is_offered_in_its_bearers_spelling(onoma):
    mistype("came Judah with", "came one with")
    Path("GEN.usfm").write_text(
        "\\id GEN\n\\c 38\n\\v 1 Judah left for Hirah of Adullam.\n\\v 2 Judah met Shua.\n"
    )
    rows = json.loads(onoma("check", "--format", "json").stdout)["findings"]
    assert [each["expected"] for each in rows if each["concept"] == "G2455"] == ["Judah"]


def test_one_man_spelled_two_ways_is_one_row_and_one_choice(onoma):
    david = row(onoma, "David")
    assert (david["id"], david["ids"], david["sure"]) == ("H1732", ["H1732", "G1138"], False)
    assert [(form["text"], form["rival"]) for form in david["forms"]] == [("Dauda", False), ("Dawid", True)]
    onoma("approve", "--all")
    assert not {("H1732", None), ("G1138", None)} & set(entries())
    Path("names.yaml").unlink()
    shown = onoma("approve", "--name", "David=Dauda").stdout
    assert entries() == {("H1732", None): "Dauda", ("G1138", None): "Dauda"}
    assert all(text in shown for text in ("H1732", "G1138", "Approved 1 name "))
    assert about(onoma, "H1732", "found", "expected") == [("Dawid", "Dauda")] * 2


def test_a_choice_leaves_a_bearer_who_is_spelled_apart(onoma):
    assert "Judah, son of Jacob" in onoma("approve", "--name", "Judas=Yudas").stdout
    assert entries() == {("G2455", None): "Yudas", ("G2455", JUDAH): None}
    assert set(about(onoma, "G2455", "found", "expected")) == {("Judas", "Yudas")}


def test_jesus_does_not_settle_joshua(onoma):
    onoma("approve", "--name", "Jesus=Yesu")
    assert entries() == {("G2424", None): "Yesu"}


@pytest.mark.parametrize("whom", ["iscariot", "MAT 26:25", ISCARIOT, "Judas@MAT.27.3"])
def test_a_choice_is_narrowed_to_a_bearer_without_verses(onoma, whom):
    onoma("approve", "--name", "Judas=Yudas", "--bearer", whom)
    assert entries() == {("G2455", ISCARIOT): "Yudas"}
    assert about(onoma, "G2455", "found", "bearer") == [("Judas", ISCARIOT)] * 5


def test_an_unclear_bearer_is_asked_for_and_nothing_is_written(onoma):
    result = onoma("approve", "--name", "Mary=Maria", "--bearer", "mother")
    assert result.exit_code == 2
    assert "Mary@MAT.1.16" in result.output
    assert not Path("names.yaml").exists()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("bearer: Jude@JUD.1.1", 'needs "of" with an id of Jude: G2455'),
        ("of: G3137, bearer: Jude@JUD.1.1", 'needs "of" with an id of Jude: G2455'),
        ("of: G2455, bearer: Jude", "is no listed bearer"),
        ("of: G2455, bearer: Jude@XYZ.1.1", "is no listed bearer"),
        ("of: G2455, bearer: Jude@JUD.1.1, verses: JUD", "not both"),
    ],
)
def test_a_mistaken_bearer_is_a_mistake_in_the_table(tmp_path, entry, cause):
    (tmp_path / "names.yaml").write_text(f"concepts:\n  jude: {{{entry}, rendering: Jude}}\n")
    [mistake] = read_layer(tmp_path / "names.yaml").mistakes
    assert cause in mistake.message


@pytest.mark.parametrize("suffix", ["csv", "tbx", "xlsx"])
def test_bearer_entries_survive_export_and_import(onoma, suffix):
    onoma("approve", "--name", "Judas=Yudas")
    written = entries()
    onoma("export", f"terms.{suffix}")
    Path("names.yaml").unlink()
    onoma("import", f"terms.{suffix}")
    assert entries() == written


def test_a_stored_entry_governs_only_its_own_id(onoma):
    shutil.copy(VERSION_1, "names.yaml")
    with Path("names.yaml").open("a") as table:
        table.write("  H1732: {rendering: Dawid, reject: [Dauda]}\n")
    Path("JUD.usfm").write_text(
        "\\id JUD\n\\c 1\n\\v 1 From Jude, who serves Jesus Christ, brother of James.\n"
    )
    assert ("rejected-rendering",) not in about(onoma, "G1138", "code")
    rows = json.loads(onoma("names", "--format", "json").stdout)["names"]
    [jude] = [each for each in rows if each["id"] == "jude"]
    assert (jude["state"], jude["rendered"]) == ("decided", 1)
    assert [each["state"] for each in rows if each["name"] == "David"] == ["guessed"]


def test_jerusalem_is_chosen_once_and_its_people_are_not(onoma):
    Path("MRK.usfm").write_text(
        "\\id MRK\n\\c 1\n\\v 5 All Judea and the Jerusalemites came to be washed in the Jordan.\n"
        "\\c 11\n\\v 1 They neared Jerusalem, by Bethphage and Bethany.\n"
        "\\v 11 He entered Jerusalem, then Bethany.\n"
    )
    onoma("approve", "--name", "Jerusalem=Yerusalem")
    assert entries() == {(id_, None): "Yerusalem" for id_ in ("H3389", "H3390", "G2414", "G2419")}
