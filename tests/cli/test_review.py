import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from drafts import findings, read_layer
from onoma.cli import main

RUTH = """\\id RUT
\\c 2
\\s Boaz and Rut
\\p
\\v 1 Noemi had a relative on the side of Elimelek, a rich man called Booz.
\\v 2 Rut of Moab asked Noemi to let her glean.
\\v 3 She came to the field of Booz, kin to Elimelek.
\\v 5 Booz asked who she was.
\\v 8 Booz told Rut to stay in his field.
\\v 11 Bhooz said that he had heard of her kindness.
\\v 14 At the meal Boaz gave her bread.
\\v 15 Boaz told his men to let her glean.
\\v 19 She said that she had worked with Booz.
\\v 22 Noemi told Rut to keep near the women.
\\v 23 So she stayed by the women of Booz.
"""
SETTLED = RUTH.replace("Boaz", "Booz").replace("Bhooz", "Booz")


@pytest.fixture(autouse=True)
def book(write, onoma):
    return write({"ruth.usfm": RUTH}) / "ruth.usfm"


def review(*answers):
    lines = "".join(f"{answer}\n" for answer in answers)
    return CliRunner().invoke(main, ["review"], input=lines, catch_exceptions=False)


def boaz():
    return next(each for each in read_layer(Path("names.yaml").absolute()).decisions if each.id == "H1162")


def test_the_questions_are_listed_with_counts_and_samples(onoma, book):
    listed = json.loads(onoma("review", "--format", "json").stdout)
    (question,) = listed["questions"]
    rows = [(row["text"], row["uses"], row["becomes"]) for row in question["spellings"]]
    assert rows == [("Booz", 6, None), ("Boaz", 2, "Booz"), ("Bhooz", 1, "Booz")]
    assert [sample["ref"] for sample in question["spellings"][1]["samples"]] == ["RUT 2:14", "RUT 2:15"]
    assert [(each["label"], each["questions"]) for each in listed["books"]] == [("RUT", 1)]


def test_accepting_the_proposal_corrects_every_place(onoma, book):
    assert "Books settled: 1 of 1" in onoma("review", "--yes").stdout
    assert book.read_text() == SETTLED
    assert (boaz().rendering, boaz().accept, boaz().reject) == ("Booz", (), ("Boaz",))
    assert findings(onoma("check", "--format", "json"), "code") == []


def test_another_spelling_can_be_picked_with_a_note(book):
    assert "RUT is now settled" in review("2", "n As in English.", "", "").stdout
    assert book.read_text() == SETTLED.replace("Booz", "Boaz")
    assert (boaz().rendering, boaz().note) == ("Boaz", "As in English.")


def test_marked_spellings_stay_and_are_not_asked_about_again(book):
    review("r 2", "w 3", "", "")
    assert book.read_text() == RUTH
    assert (boaz().accept, boaz().other_words) == (("Boaz",), ("Bhooz",))
    assert "Names left to review: 0" in review().stdout


def test_a_dismissed_verse_is_left_as_it_is(onoma, book):
    onoma("decide", "Boaz", "--dismiss", "RUT 2:15")
    onoma("review", "--yes")
    assert book.read_text() == SETTLED.replace("Booz told his", "Boaz told his")


@pytest.mark.parametrize("answers", [(), ("s",), ("",), ("", "n", "q"), ("9", "r 0", "t *", "what")])
def test_nothing_is_written_without_a_yes(book, answers):
    assert "Names left to review: 1" in review(*answers).stdout
    assert book.read_text() == RUTH
    assert not Path("names.yaml").exists()


def test_a_dry_run_shows_the_changes(onoma, book):
    assert "[Bhooz → Booz] said" in onoma("review", "--dry-run").stdout
    assert book.read_text() == RUTH
