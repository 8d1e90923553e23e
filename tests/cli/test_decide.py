import pytest

from drafts import LACKING, PETER_TABLE, RUTH_TABLE, findings, po, ruth


@pytest.fixture
def table(write):
    return write({"names.yaml": RUTH_TABLE, "ruth.usfm": ruth(LACKING)}) / "names.yaml"


def codes(onoma):
    return findings(onoma("check", "--format", "json"), "code")


@pytest.mark.parametrize("said", [("--dismiss", "RUT 1:3"), ("--dismiss", "ruth.usfm:4"), ("--ignore",)])
def test_a_decision_settles_a_finding_until_it_is_taken_back(onoma, table, said):
    assert onoma("decide", "Elimelech", *said).exit_code == 0
    assert codes(onoma) == []
    assert onoma("decide", "Elimelech", "--undo", *said).exit_code == 0
    assert codes(onoma) == [("missing-name",)]
    assert table.read_text(encoding="utf-8") == RUTH_TABLE


def test_a_choice_is_taken_back_with_what_it_ruled_out(onoma, table):
    onoma("decide", "Elimelech", "--undo")
    assert table.read_text(encoding="utf-8") == RUTH_TABLE.replace(
        "  H458: {rendering: Elimelec, reject: [Elimelek]}\n", ""
    )


def test_a_verse_takes_back_the_range_that_covers_it(onoma, table):
    onoma("decide", "Elimelech", "--dismiss", "RUT 1:1-5", "--note", "A pronoun reads better.")
    assert "Note on Elimelech: A pronoun reads better." in onoma("decide", "Elimelech").stdout
    assert "RUT 1:1-5" in onoma("decide", "Elimelech", "--undo", "--dismiss", "RUT 1:3", "--note", "").stdout
    assert table.read_text(encoding="utf-8") == RUTH_TABLE


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("Elimelech", "--dismiss", "RUT 9:9"), "has no verse"),
        (("Elimelech", "--undo", "--accept", "Eli"), "no such decision"),
        (("Nobody", "--ignore"), "No name is called"),
    ],
)
def test_a_mistake_writes_nothing(onoma, table, arguments, cause):
    result = onoma("decide", *arguments)
    assert (result.exit_code, table.read_text(encoding="utf-8")) == (2, RUTH_TABLE)
    assert cause in result.stderr


def test_a_glossarys_decision_is_changed_there(onoma, write):
    write({"names.yaml": PETER_TABLE, "es.po": po("es", ("Ask Mary", "Pregunta a María"))})
    write({"terms.csv": "source,target\nMary,María\n"})
    assert "comes from terms.csv" in onoma("decide", "Mary", "--undo", "--table", "terms.csv").stderr
