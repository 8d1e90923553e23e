import json
import shutil

import pytest
from click.testing import CliRunner

from onoma.cli import main

PEOPLE = ["Amara", "Bertil", "Chidi", "Dagny", "Emeka", "Freya"]
TOWNS = ["Lagos", "Tromsø", "Quito", "Osaka"]
VISITS = [(person, town) for person in PEOPLE for town in TOWNS]
SOURCE = [f"Last week our friend {person} took the early train to {town}." for person, town in VISITS]
GOOD = [f"La semana pasada {person} tomó el primer tren a {town}." for person, town in VISITS]


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **texts):
        for name, lines in {"source": SOURCE, **texts}.items():
            (tmp_path / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        paths = [*(f"{name}.txt" for name in texts), "--source", "source.txt"] if texts else []
        return CliRunner().invoke(main, ["score", *paths, *arguments])

    return run


def parsed(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_rivals_are_ranked_and_a_copy_comes_last(score):
    careless = [line.replace("Amara", "ella").replace("a Quito", "allí") for line in GOOD]
    disguised = [line.replace("the", "el") for line in SOURCE]
    texts = parsed(score("--format", "json", copy=SOURCE, near=disguised, careless=careless, good=GOOD))[
        "texts"
    ]
    assert [(text["path"], text["rank"], text["matched"]) for text in texts] == [
        ("copy.txt", 3, 0),
        ("near.txt", 3, 0),
        ("careless.txt", 2, 38),
        ("good.txt", 1, 48),
    ]
    low, high = texts[2]["intervals"]["name_score"]
    assert low < texts[2]["name_score"] < high < 100
    assert {text["variety_words"] for text in texts} == {min(text["words"] for text in texts)}


def test_the_order_of_the_paths_changes_no_figure(score):
    other = [line.replace("Chidi", "Chiddi") for line in GOOD]
    first, second = (
        parsed(score("--format", "json", **texts))
        for texts in ({"a": GOOD, "b": other}, {"b": other, "a": GOOD})
    )
    assert (first["signature"], first["texts"]) == (second["signature"], second["texts"][::-1])


def test_text_output_says_how_it_counted(score):
    output = score(
        "--language", "es", "--by", "segment", good=["Nadie tomó el tren a Lagos.", "", *GOOD[2:]]
    ).stdout
    assert "1 missing" in output.splitlines()[2]
    assert "list of function words for “es”" in output
    assert "empty segments left out: 1" in output
    assert "Signature: onoma:" in output


def test_unequal_line_counts_are_refused(score):
    result = score(short=GOOD[1:])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "23" in result.stderr and "24" in result.stderr


def test_an_inserted_divine_name_lowers_the_name_score_but_not_kobe(score, tmp_path):
    (tmp_path / "names.yaml").write_text("version: 1\nconcepts:\n  H3068: {rendering: Yahweh}\n")
    book = "\\id GEN\n\\c 4\n\\p\n\\v 6 Yahweh asked Cain why.\n\\v 7 Do right{}.\n"
    texts = []
    for added in ("", " before Yahweh"):
        (tmp_path / "GEN.usfm").write_text(book.format(added))
        texts += parsed(score("GEN.usfm", "--by", "segment", "--format", "json"))["texts"]
    before, after = texts
    assert after["name_score"] < before["name_score"] == after["kobe"] == 100
    assert [(part["ref"], part["misses"]["inserted-name"]) for part in after["parts"]] == [
        ("GEN 4:6", 0),
        ("GEN 4:7", 1),
    ]


def test_chapters_add_up_and_the_signature_follows_the_table(score, examples, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path / "ruth")
    result = parsed(score("ruth", "--by", "chapter", "--format", "json"))
    (text,) = result["texts"]
    assert text["parts"][0]["ref"] == "RUT 1"
    for field in ("source_names", "matched", "inserted", "words"):
        assert sum(part[field] for part in text["parts"]) == text[field] > 0
    (tmp_path / "ruth/names.yaml").unlink()
    assert parsed(score("ruth", "--format", "json"))["signature"] != result["signature"]
