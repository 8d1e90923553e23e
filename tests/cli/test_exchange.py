import csv
import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from drafts import read_layer
from onoma.cli import main

EVERY_KEY = Path(__file__).parents[1] / "table" / "fixtures" / "version-1.yaml"
AWKWARD = r"""  sum:
    source: ["=SUM(A1)", "a|b", 'C:\']
    rendering: "+1"
    accept: ["'=x", "Simon, son of John; elder", "<b>&", '\|']
    reject: ["@home"]
  "7":
    source: ["007"]
    accept: ["-x"]
  G4074:
    source: [Peter]
    rendering: "1.10"
    other_words: [Petra, "rock, stone"]
    note: "Agreed, in May."
"""
RUTH = "\\id RUT\n\\c 1\n\\p\n\\v 3 Murió el marido de Noemí.\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")


def decisions(name):
    return set(read_layer(Path(name)).decisions)


def read(name):
    return Path(name).read_text("utf-8")


def onoma(*arguments, code=0):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == code, result.output
    return result


def test_import_keeps_decisions_and_lists_what_it_left_out():
    table = "version: 1\nconcepts:\n  simon:  # ours\n    source: [Peter]\n    rendering: Pedro\n"
    write("names.yaml", table)
    write("new.csv", "source,target\nPeter,Pietro\nJohn,Juan\nJames,\n")
    assert "1 new" in onoma("import", "new.csv", "--dry-run").stdout
    assert read("names.yaml") == table
    assert onoma("import", "new.csv").stderr.splitlines() == [
        'new.csv:4: "James" has no translation',
        'new.csv:2: "simon" was kept as it is: its rendering is "Pedro", not "Pietro"',
    ]
    table = table.replace("  simon", "  john:\n    source: [John]\n    rendering: Juan\n  simon")
    assert read("names.yaml") == table
    assert '"simon" was overwritten' in onoma("import", "new.csv", "--overwrite").stderr
    assert read("names.yaml") == table.replace("Pedro", "Pietro")


def test_a_check_says_that_a_glossary_has_only_headings():
    write("08RUT.usfm", RUTH)
    write("new.csv", "source,target\n")
    result = CliRunner().invoke(main, ["check", "--table", "new.csv"])
    assert "new.csv: has no entries" in result.stderr


def test_in_scripture_a_row_decides_the_bundled_name():
    write("08RUT.usfm", RUTH)
    write("tables/new.csv", "source;target\nElimelech;Elimélek\nH5281;Noemí\nZorro;Zorro\n")
    findings = json.loads(
        onoma("check", "08RUT.usfm", "--table", "tables/new.csv", "--format", "json", code=1).stdout
    )
    assert [(each["concept"], each["expected"]) for each in findings["findings"]] == [("H458", "Elimélek")]
    assert 'new.csv:4: "Zorro" is no Hebrew or Greek name' in onoma("import", "tables/new.csv").stderr
    assert "  H458:  # Elimelech\n    rendering: Elimélek\n" in read("names.yaml")


def test_each_language_has_its_own_table():
    for language in ("de", "es"):
        write(f"{language}.po", f'msgid ""\nmsgstr "Language: {language}\\n"\n\nmsgid "Peter"\nmsgstr "x"\n')
    write("new.csv", "en,de,es\nPeter,Petrus,Pedro\n")
    assert "--language" in onoma("import", "new.csv", code=2).stderr
    assert "only in de, es" in onoma("import", "new.csv", "--language", "fr", code=2).stderr
    onoma("import", "new.csv", "--language", "es")
    assert "rendering: Pedro" in read("names.es.yaml")


def test_a_newer_table_is_never_rewritten():
    write("names.yaml", "version: 2\n")
    write("new.csv", "source,target\nPeter,Pedro\n")
    assert "names.yaml:1: this table is version 2" in onoma("import", "new.csv", code=2).stderr
    assert read("names.yaml") == "version: 2\n"


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "tbx", "yaml"])
def test_a_round_trip_loses_nothing(suffix):
    write("one/names.yaml", read(EVERY_KEY) + AWKWARD)
    Path("two").mkdir()
    onoma("export", f"out.{suffix}", "one")
    assert onoma("import", f"out.{suffix}", "two").stderr == ""
    assert decisions("two/names.yaml") == decisions("one/names.yaml")


def test_no_cell_becomes_a_formula():
    write("names.yaml", "concepts:\n" + AWKWARD)
    onoma("export", "out.csv")
    onoma("export", "out.xlsx")
    assert not [
        cell
        for row in csv.reader(read("out.csv").splitlines())
        for cell in row
        if cell.startswith(tuple("=+-@"))
    ]
    cells = [cell for row in openpyxl.load_workbook("out.xlsx").active for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert "+1" in [cell.value for cell in cells]


def test_export_replaces_a_file_only_when_told_to():
    assert "nothing is decided" in onoma("export", "out.csv", code=2).stderr
    shutil.copy(EVERY_KEY, "names.yaml")
    write("out.csv", "precious")
    assert "--overwrite" in onoma("export", "out.csv", code=2).stderr
    assert read("out.csv") == "precious"
    onoma("export", "out.csv", "--overwrite")
    assert "Yahweh" in read("out.csv")
    onoma("export", "names.yaml", "--overwrite", code=2)
    assert read("names.yaml") == read(EVERY_KEY)


def test_paratexts_files_are_used_and_never_changed(examples):
    shutil.copytree(examples / "glossaries" / "paratext", "project")
    before = read("project/TermRenderings.xml")
    findings = json.loads(onoma("check", "project", "--format", "json", code=1).stdout)["findings"]
    assert [(each["ref"], each["expected"]) for each in findings] == [("ACT 4:19", "Juan")]
    onoma("import", "project", "project")
    assert "dismiss: [ACT 3:1]" in read("project/names.yaml")
    assert (
        "never changes"
        in onoma("export", "project/TermRenderings.xml", "project", "--overwrite", code=2).stderr
    )
    onoma("export", "TermRenderings.xml", "project")
    assert decisions("TermRenderings.xml") == decisions("project/names.yaml")
    assert read("project/TermRenderings.xml") == before


@pytest.mark.parametrize("name", ["names.csv", "names.tsv", "names.tbx"])
def test_the_example_glossaries_agree(examples, name):
    folder = examples / "glossaries"
    arguments = (
        folder / "es.txt",
        "--source",
        folder / "en.txt",
        "--table",
        folder / name,
        "--language",
        "es",
    )
    findings = json.loads(onoma("check", *map(str, arguments), "--format", "json", code=1).stdout)["findings"]
    assert [(each["code"], each["expected"]) for each in findings] == [
        ("rejected-rendering", "Ginebra"),
        ("untranslated-name", "Londres"),
    ]
