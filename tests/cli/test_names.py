import json

import pytest

from drafts import po
from onoma.analysis.learning import learn
from onoma.analysis.results.names import count_in_file
from onoma.analysis.translation import translation_of
from onoma.workspace.snapshot import Snapshot


@pytest.fixture
def ruth(write, examples):
    text = (examples / "ruth/08RUT.usfm").read_text("utf-8").replace("But Naomi said", "But Noami said")
    return write({"RUT.usfm": text, "names.yaml": (examples / "ruth/names.yaml").read_bytes()})


def rows(result):
    return {row["id"]: row for row in json.loads(result.stdout)["names"]}


def test_each_name_has_its_renderings_counts_and_state(ruth, onoma):
    names = rows(onoma("names", "--format", "json"))
    assert (names["H1162"]["state"], names["H1162"]["findings"]) == ("decided", 2)
    naomi = names["H5281"]
    assert (naomi["state"], naomi["rendering"]) == ("guessed", "Naomi")
    assert naomi["forms"] == [
        {"text": "Naomi", "count": 10, "rival": False},
        {"text": "Noami", "count": 1, "rival": True},
    ]


def test_rivals_are_listed_with_the_way_to_choose(ruth, onoma):
    text = onoma("names", "--rivals").stdout
    assert "Naomi (10)  rivals: Noami (1)" in text
    assert '--name "H5281=Naomi"' in text
    assert "Moab" not in text


@pytest.mark.parametrize("wanted", ["h5281", "noami", "נעמי"])
def test_one_name_can_be_looked_up(ruth, onoma, wanted):
    assert list(rows(onoma("names", "--name", wanted, "--format", "json"))) == ["H5281"]


def test_an_empty_list_says_why(write, onoma):
    write({"RUT.usfm": "\\id RUT\n\\c 3\n\\v 1 Naomi spoke to her.\n"})
    assert onoma("names", "--rivals").stdout == "No name has rival spellings.\n"
    assert onoma("names", "--name", "Paul").stdout == "No such name.\n"


def test_a_file_lists_only_its_own_names(ruth, write, onoma):
    write({"more.usfm": "\\id RUT\n\\c 3\n\\v 1 Naomi spoke to her.\n"})
    assert list(rows(onoma("names", "more.usfm", "--format", "json"))) == ["H5281"]


def test_a_broken_table_ends_the_command(ruth, write, onoma):
    write({"names.yaml": "concept: {}"})
    result = onoma("names")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("names.yaml:1:")


def test_names_are_counted_with_guessing_off(ruth, write, onoma):
    write({"onoma.yaml": "learn: false"})
    boaz = rows(onoma("names", "--format", "json"))["H1162"]
    assert (boaz["rendered"], boaz["expected"]) == (5, 6)
    assert [tuple(form.values()) for form in boaz["forms"]] == [("Boaz", 5, False), ("Baoz", 1, True)]


def test_a_name_that_the_text_gets_wrong_is_not_counted_as_rendered(write, onoma):
    table = "concepts:\n  oslo: {source: [Oslo], rendering: Oslo}\n  rome: {source: [Rome], rendering: Rom}\n"
    write(
        {
            "de.po": po("de", ("Fly to Oslo.", "Nach Rom fliegen."), ("See Rome.", "Rom sehen.")),
            "names.yaml": table,
        }
    )
    counts = {
        id_: (row["rendered"], row["expected"])
        for id_, row in rows(onoma("names", "--format", "json")).items()
    }
    assert counts == {"oslo": (0, 1), "rome": (1, 1)}


def test_a_name_has_one_state_and_count_wherever_it_is_shown(ruth, write, onoma):
    write({"names.yaml": "concepts:\n  H4124: {ignore: true}\n"})
    names = rows(onoma("names", "--format", "json"))
    assert (names["H4124"]["state"], names["H5281"]["sure"]) == ("ignored", False)
    translation = learn(translation_of(Snapshot(ruth), ruth / "RUT.usfm"))
    for id_, row in names.items():
        assert count_in_file(translation, ruth / "RUT.usfm", id_) == (row["rendered"], row["expected"])
