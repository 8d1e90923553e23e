import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from drafts import LACKING, PETER_TABLE, RUTH_TABLE, findings, po, ruth
from onoma.cli import check

JSON = ("--format", "json")
SWAPPED = "Murió Booz, el marido de Noemí."


@pytest.fixture
def project(write):
    return lambda verse, name="RUT.usfm": write({"names.yaml": RUTH_TABLE, name: ruth(verse)})


def test_the_example_shows_each_finding(onoma, examples):
    assert findings(onoma("check", examples / "ruth", *JSON), "ref", "code", "found", "expected") == [
        ("RUT 1:3", "wrong-name", "Boaz", "Elimelech"),
        ("RUT 1:12", "inserted-name", "Boaz", None),
        ("RUT 1:14", "missing-name", None, "Orpah"),
        ("RUT 2:4", "rejected-rendering", "Jehovah", "Yahweh"),
        ("RUT 2:8", "misspelled-name", "Baoz", "Boaz"),
    ]
    assert findings(onoma("check", examples / "ruth-from-english", *JSON), "ref", "code", "expected") == [
        ("RUT 1:16", "untranslated-name", "Rut"),
        ("RUT 1:19", "wrong-name", "Noemí"),
    ]


def test_json(project, onoma, write):
    project("")
    write({"RUT.usfm": ruth(f"😀 {SWAPPED}").replace("\n", "\r") + "\\v 4\r"})
    result = onoma("check", "RUT.usfm", *JSON)
    report = json.loads(result.stdout)
    [finding] = report.pop("findings")
    assert "Elimelech" in finding.pop("message")
    assert 0.5 <= finding.pop("probability") <= 1
    assert finding == {
        "path": "RUT.usfm",
        "line": 4,
        "column": 14,
        "end_line": 4,
        "end_column": 18,
        "ref": "RUT 1:3",
        "bearer": None,
        "code": "wrong-name",
        "severity": "warning",
        "concept": "H458",
        "found": "Booz",
        "expected": "Elimelec",
        "safe": False,
    }
    assert report == {"version": 1, "summary": {"segments": 1, "undrafted": 1}}
    assert result.exit_code == 1


def test_text_shows_the_verse_with_the_word_marked(project, onoma):
    project(SWAPPED)
    lines = onoma("check").stdout.splitlines()
    assert lines[:2] == [
        "RUT.usfm:4:12: warning wrong-name (RUT 1:3)",
        "  | Murió [[Booz]], el marido de Noemí.",
    ]
    assert lines[-1] == "1 warning in 1 segment of 1 file."


def test_lesser_findings_are_counted_until_strict(project, onoma):
    project("Murió Elimelec, sí, Elimelec, el marido de Noemí.")
    result = onoma("check")
    assert (result.exit_code, "[[" in result.stdout) == (0, False)
    assert "Not listed: 1 hint" in result.stdout
    assert "[[Elimelec]]" in onoma("check", "--show", "hint").stdout
    assert onoma("check", "--strict").exit_code == 1


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
def test_a_files_text_cannot_steer_the_terminal(write, onoma, form):
    nasty = "\\033]0;title\\007 \x9b31m \u202e\\n::error::forged"
    write({"names.yaml": PETER_TABLE, "es.po": po("es", (f"Ask Peter {nasty}", f"Pregunta {nasty}"))})
    result = onoma("check", "--format", form)
    assert result.exit_code == 1
    assert not set("\x1b\x07\x9b\u202e") & set(result.output)
    assert not any(line.lstrip().startswith("::error") for line in result.output.splitlines())


def test_sarif(project, onoma):
    project(SWAPPED, "08 RUT#é.usfm")
    log = json.loads(onoma("check", "--format", "sarif").stdout)
    [run] = log["runs"]
    [result] = run["results"]
    assert (log["version"], run["columnKind"], result["level"]) == ("2.1.0", "unicodeCodePoints", "warning")
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "wrong-name"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "08%20RUT%23%C3%A9.usfm"},
        "region": {"startLine": 4, "startColumn": 12, "endLine": 4, "endColumn": 16},
    }


def test_a_language_that_leaves_nothing_is_named_as_the_cause(onoma, examples):
    result = onoma("check", examples / "po", "--language", "fr")
    assert (result.exit_code, "in de, which --language leaves out" in result.stderr) == (2, True)


@pytest.mark.parametrize("paths", [(), ("08RUT.usfm", "NT"), ("08RUT.usfm", "NT/41MAT.usfm")])
def test_what_may_not_be_read_is_named_and_the_rest_is_checked(project, write, onoma, monkeypatch, paths):
    """An administrator may read anything, so the refusal is acted."""

    def refusing(function):
        def call(path, *arguments, **named):
            if "NT" in Path(path).parts:
                raise PermissionError(13, "Permission denied")
            return function(path, *arguments, **named)

        return call

    project(SWAPPED, "08RUT.usfm")
    write({"NT/41MAT.usfm": "\\id MAT\n"})
    monkeypatch.setattr(os, "access", lambda path, mode: "NT" not in Path(path).parts)
    monkeypatch.setattr(os, "scandir", refusing(os.scandir))
    monkeypatch.setattr(Path, "open", refusing(Path.open))
    result = onoma("check", *paths)
    assert (result.exit_code, "wrong-name" in result.stdout) == (2, True)
    assert result.stderr.startswith("NT") and "cannot be read" in result.stderr


def test_github(project, onoma):
    project(SWAPPED, "a,b%.usfm")
    [line] = onoma("check", "--format", "github").stdout.splitlines()
    assert line.startswith(
        "::warning file=a%2Cb%25.usfm,line=4,endLine=4,col=12,endColumn=16,title=wrong-name (RUT 1%3A3)::"
    )


def test_one_file_still_learns_from_the_rest(write, onoma, examples):
    first, second = (examples / "ruth/08RUT.usfm").read_text("utf-8").split("\\c 2")
    verse = (
        "\\id RUT\n\\c 4\n\\v 14 The women told Naomi, “Bless him who has not left you alone in Israel.”\n"
    )
    write({"a.usfm": first, "b.usfm": "\\id RUT\n\\c 2" + second, "c.usfm": verse})
    assert findings(onoma("check", "c.usfm", *JSON), "path", "expected") == [("c.usfm", "Yahweh")]


def test_learning_can_be_turned_off(write, onoma, examples):
    text = (examples / "ruth/08RUT.usfm").read_text("utf-8").replace("But Naomi said", "But Noami said")
    write({"RUT.usfm": text})
    assert ("Noami",) in findings(onoma("check", *JSON), "found")
    write({"onoma.yaml": "learn: false"})
    assert ("Noami",) not in findings(onoma("check", *JSON), "found")


def test_a_folder_of_projects_checks_each_by_its_own_table(write, onoma):
    other = RUTH_TABLE.replace("rendering: Noemí, reject: [Naomi]", "rendering: Naomi, reject: [Noemí]")
    write({"a/names.yaml": RUTH_TABLE, "a/RUT.usfm": ruth(), "b/c/names.yaml": other, "b/c/RUT.usfm": ruth()})
    assert findings(onoma("check", ".", "b", *JSON), "path", "found") == [("b/c/RUT.usfm", "Noemí")]


def test_a_table_stands_for_the_files_that_use_it(project, onoma):
    project(LACKING)
    assert findings(onoma("check", "names.yaml", *JSON), "path") == [("RUT.usfm",)]


def test_the_language_option_chooses_among_a_folders_files(write, onoma):
    write(
        {"names.yaml": PETER_TABLE} | {f"{code}.po": po(code, ("Ask Peter", "Oye")) for code in ("es", "fr")}
    )
    assert findings(onoma("check", "--language", "es", *JSON), "path") == [("es.po",)]


def test_an_unreadable_file_does_not_hide_the_others(project, write, onoma):
    project(LACKING)
    write({"GEN.usfm": bytes(range(256)) * 9})
    result = onoma("check", *JSON)
    assert (result.exit_code, findings(result, "code")) == (2, [("missing-name",)])
    assert result.stderr.startswith("GEN.usfm: is a binary file")


def test_a_mistake_in_the_table_has_file_line_and_cause(project, write, onoma):
    project(LACKING)
    write({"names.yaml": "concepts:\n  H458:\n    rendring: Elimelec\n"})
    result = onoma("check")
    assert result.exit_code == 2
    assert result.stderr.startswith('names.yaml:3: unknown key "rendring"')


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, [], "nothing to check"),
        ({"README.txt": "Hello"}, [], "nothing to check"),
        ({}, ["gone.usfm"], "gone.usfm: cannot be read"),
        ({"a.usfm": ruth()}, ["--table", "gone.csv"], "gone.csv: cannot be read"),
        ({"a.usfm": ruth()}, ["--source", "gone"], "gone: cannot be read"),
        ({"a.usfm": ruth("")}, [], "no segment is drafted yet"),
        ({"a.usfm": "\\id ENO\n\\c 1\n\\v 1 Enoch.\n"}, [], "ENO is not checked"),
        ({"a.txt": "Hola\n"}, ["a.txt"], "has no source"),
        ({"a.txt": "Hola\n", "onoma.yaml": "source: gone.txt"}, [], "onoma.yaml:1:"),
    ],
)
def test_nothing_to_check_is_a_failure_with_a_cause(write, onoma, files, arguments, cause):
    write(files)
    result = onoma("check", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_bug_is_a_message_and_not_a_traceback(onoma, monkeypatch):
    monkeypatch.delenv("ONOMA_DEBUG")
    monkeypatch.setattr(check, "select", lambda *arguments: 1 / 0)
    result = onoma("check")
    assert result.exit_code == 2
    assert "This is a bug" in result.stderr


def run(*arguments, **environment):
    command = [sys.executable, "-m", "onoma", *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True)


def test_any_console_encoding_will_do(examples):
    text = run("check", examples / "ruth", PYTHONIOENCODING="cp437")
    assert (text.returncode, text.stderr) == (1, b"")
    assert b"[[Baoz]]" in text.stdout
    assert "אֱ" in run("check", examples / "ruth", *JSON, PYTHONIOENCODING="cp437").stdout.decode()


def test_the_output_does_not_depend_on_the_hash_seed(examples, tmp_path):
    one, two = (
        run("check", examples, *JSON, PYTHONHASHSEED=seed, ONOMA_CACHE_DIR=str(tmp_path / seed))
        for seed in "12"
    )
    assert one.returncode == 1
    assert one.stdout == two.stdout


@pytest.mark.parametrize("settings", ["", "learn: false"])
def test_a_source_with_no_known_name_is_not_reported_clean(write, onoma, settings):
    write({"onoma.yaml": f"source: zh.txt\n{settings}", "zh.txt": "彼得来了。\n", "en.txt": "John came.\n"})
    result = onoma("check")
    assert result.exit_code == 2
    for command in (["check"], ["names"], ["score"], ["report", "-o", "-"]):
        assert "en.txt: Nothing was checked" in onoma(*command).stderr


def test_the_most_probable_findings_come_first_unless_sorted_by_place(onoma, examples):
    def listed(field, *options):
        report = json.loads(onoma("check", examples / "ruth", *JSON, *options).stdout)
        return [finding[field] for finding in report["findings"]]

    assert listed("probability") == sorted(listed("probability", "--sort", "place"), reverse=True)
    assert listed("line", "--sort", "place") == sorted(listed("line")) != listed("line")
    [run] = json.loads(onoma("check", examples / "ruth", "--format", "sarif").stdout)["runs"]
    assert [each["rank"] / 100 for each in run["results"]] == pytest.approx(listed("probability"))


@pytest.mark.parametrize(
    ("settings", "options", "status"),
    [
        ("", [], 1),
        ("threshold: 1", [], 0),
        ("threshold: 1", ["--threshold", "0.1"], 1),
        ("threshold: 1", ["--strict"], 1),
        ("strict: true", ["--threshold", "1"], 0),
        ("threshold: 70", [], 2),
        ("", ["--threshold", "nan"], 2),
    ],
)
def test_the_threshold_decides_what_is_a_warning(project, write, onoma, settings, options, status):
    project(SWAPPED)
    write({"onoma.yaml": settings})
    assert onoma("check", *options).exit_code == status


def test_many_languages_are_each_checked_with_their_own_names(write, onoma, monkeypatch):
    monkeypatch.setattr("onoma.analysis.languages._OVERHEAD", 1 << 20)
    names = {"es": "Pedro", "it": "Pietro", "fr": "Pierre", "pl": "Piotr", "fi": "Pekka"}
    files = {}
    for code, name in names.items():
        pairs = [(f"Now ask Peter about {n}.", f"Nu {name} dom {n}.") for n in range(9)]
        files[f"{code}.po"] = po(code, *pairs, ("Now ask Peter again.", "Nu dom."))
    folder = write(files | {"names.yaml": "version: 1\n"})
    found = json.loads(onoma("check", folder, *JSON).stdout)["findings"]
    assert {Path(each["path"]).stem: each["expected"] for each in found} == names
    listed = json.loads(onoma("names", folder, *JSON).stdout)["names"]
    assert {each["language"]: each["rendering"] for each in listed if each["findings"] == 1} == names
    scores = json.loads(onoma("score", folder, *JSON).stdout)["texts"]
    assert [(each["matched"], each["source_names"]) for each in scores] == [(9, 10)] * len(names)
