import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from drafts import read_layer
from made_up import caseless, usfm, verses
from onoma.cli import main

RUTH = """\\id RUT
\\c 2
\\v 1 Noemi had a relative on the side of Elimelek, a rich man called Booz.
\\v 2 Rut of Moab asked Noemi to let her glean.
\\v 3 She came to the field of Booz, kin to Elimelek.
\\v 5 Booz asked who she was.
\\v 8 Booz told Rut to stay in his field.
\\v 11 Booz said that he had heard of her kindness.
\\v 14 At the meal Boaz gave her bread.
\\v 15 Boaz told his men to let her glean.
\\v 19 She said that she had worked with Booz.
\\v 22 Noemi told Rut to keep near the women.
\\v 23 So she stayed by the women of Booz.
\\c 3
\\v 1 Noemi wished her a home.
\\v 9 She said that she was Rut.
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("08RUT.usfm").write_text(RUTH)


def onoma(*arguments, code=0):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == code, result.output
    return result


def renderings():
    return {decision.id: decision.rendering for decision in read_layer(Path("names.yaml")).decisions}


def test_sure_guesses_are_approved_but_no_rival_spelling_is():
    assert "Naomi (H5281): Noemi" in onoma("approve", "--dry-run").stdout
    assert not Path("names.yaml").exists()
    assert "Boaz (H1162): Booz (7), Boaz (2)" in onoma("approve", ".").stderr
    assert renderings().items() >= {"H5281": "Noemi", "H7327": "Rut"}.items()
    onoma("approve", "--all")
    assert "H1162" not in renderings()
    assert "Approved 0 names" in onoma("approve", "--all").stdout


def test_a_second_rendering_is_accepted_only_on_request():
    more = """\\c 4
\\v 14 The women blessed Amma that day.
\\v 16 Then Amma took the child.
\\v 17 A son is born to Amma, they said.
"""
    Path("08RUT.usfm").write_text(RUTH + more)

    def naomi():
        findings = json.loads(CliRunner().invoke(main, ["check", ".", "--format", "json"]).stdout)["findings"]
        return [each["ref"] for each in findings if each["concept"] == "H5281" and each["severity"] != "hint"]

    assert naomi() == []
    assert "Naomi (H5281): Noemi (4), Amma (3)" in onoma("approve", "--all").stderr
    assert "H5281" not in renderings()
    assert "will be findings: Amma (3)" in onoma("approve", "--name", "H5281", "--dry-run").stderr
    Path("names.yaml").unlink()
    onoma("approve", "--name", "H5281", "--accept", "Amma")
    assert set(read_layer(Path("names.yaml")).decisions[0].forms) == {"Noemi", "Amma"}
    assert naomi() == []


def test_what_is_decided_or_set_aside_stays():
    table = "concepts:\n  H5281: # ours\n    rendering: Naomi\n  H7327:\n    ignore: true\n"
    Path("names.yaml").write_text(table)
    onoma("approve", "--all")
    assert "already decided" in onoma("approve", "--name", "Naomi=Noemi", code=2).stderr
    assert Path("names.yaml").read_text().endswith(table.removeprefix("concepts:\n"))
    assert (renderings()["H5281"], renderings()["H7327"]) == ("Naomi", None)


def test_a_name_with_rivals_needs_a_choice():
    assert "Booz (7), Boaz (2)" in onoma("approve", "--name", "Boaz", code=2).stderr
    assert "No name is called" in onoma("approve", "--name", "Nobody", code=2).stderr
    assert not Path("names.yaml").exists()


@pytest.mark.parametrize(("pick", "chosen", "other"), [("boaz", "Booz", "Boaz"), ("H1162", "Boaz", "Booz")])
def test_a_chosen_spelling_fixes_the_rest(pick, chosen, other):
    onoma("approve", "--name", f"{pick}={chosen}")
    assert renderings() == {"H1162": chosen, "G1003": chosen}
    CliRunner().invoke(main, ["check", ".", "--fix"])
    assert Path("08RUT.usfm").read_text() == RUTH.replace(other, chosen)


def test_a_name_guessed_in_a_source_text_is_written_with_its_source_form():
    Path("08RUT.usfm").unlink()
    Path("onoma.yaml").write_text("source: en.txt\n")
    lines = [
        ("They met in Geneva.", "Se vieron en Ginebra."),
        ("She left Geneva early.", "Salió pronto de Ginebra."),
        ("The lake of Geneva froze.", "El lago de Ginebra se heló."),
        ("We like Geneva too.", "Nos gusta también Ginebra."),
        ("It was cold.", "Hacía frío."),
        ("Nobody came.", "No vino nadie."),
    ]
    for name, side in zip(("en.txt", "es.txt"), zip(*lines, strict=True), strict=True):
        Path(name).write_text("\n".join(side), "utf-8")
    onoma("approve", "--all")
    decisions = read_layer(Path("names.yaml")).decisions
    assert [(decision.source, decision.rendering) for decision in decisions] == [(("Geneva",), "Ginebra")]
    assert json.loads(onoma("check", ".", "--format", "json").stdout)["findings"] == []


@pytest.mark.parametrize("spelling", ["*", "Nao*", "..."])
def test_a_pattern_or_punctuation_cannot_be_chosen(onoma, examples, tmp_path, spelling):
    shutil.copy(examples / "ruth/08RUT.usfm", tmp_path)
    result = onoma("approve", "--name", f"Naomi={spelling}")
    assert (result.exit_code, "cannot be the rendering" in result.stderr) == (2, True)
    assert not (tmp_path / "names.yaml").exists()


def test_a_rival_that_was_passed_over_is_never_accepted():
    Path("08RUT.usfm").write_text(RUTH.replace("Boaz", "Bouss"))
    assert "rivals: Bouss" in onoma("names").stdout
    onoma("approve", "--name", "Boaz=Booz")
    assert read_layer(Path("names.yaml")).decisions[0].forms == ("Booz",)


def test_a_rival_that_is_too_unlike_to_reject_is_replaced_and_not_missing():
    Path("08RUT.usfm").write_text(RUTH.replace("kin to Elimelek", "kin to Alamelik"))
    onoma("approve", "--name", "Elimelech=Elimelekh")
    found = json.loads(onoma("check", "--format", "json", code=1).stdout)["findings"]
    assert [(f["found"], f["expected"]) for f in found if f["ref"] == "RUT 2:3"] == [
        ("Alamelik", "Elimelekh")
    ]


def test_a_form_that_is_cut_short_is_not_approved_over_the_usual_one():
    Path("08RUT.usfm").write_text(RUTH.replace("Noemi wished", "Noem wished"))
    onoma("approve", "--all")
    assert "Noem" not in renderings().values()


@pytest.mark.parametrize(
    ("name", "ids"), [("Samson", {"H8123", "G4546"}), ("covenant", {"H1285", "G1242"}), ("G4521", {"G4521"})]
)
def test_what_is_not_drafted_yet_can_be_decided(tmp_path, onoma, name, ids):
    (tmp_path / "08RUT.usfm").write_text(RUTH, "utf-8")
    assert onoma("approve", "--name", f"{name}=Ours").exit_code == 0
    decisions = read_layer(Path("names.yaml")).decisions
    assert {each.id: each.rendering for each in decisions} == dict.fromkeys(ids, "Ours")


def test_a_name_is_left_open_if_a_common_word_often_renders_it():
    draft = verses("JHN")
    for ref in [ref for ref, words in draft.items() if "Pilate" in words][::3]:
        draft[ref] = ["prefect" if word == "Pilate" else word for word in draft[ref]]
    for ref in list(draft)[:600:40]:
        draft[ref].append("prefect")
    Path("08RUT.usfm").unlink()
    Path("44JHN.usfm").write_text(usfm(draft, caseless), encoding="utf-8")
    onoma("approve")
    assert "G4074" in renderings()
    assert "G4091" not in renderings()
