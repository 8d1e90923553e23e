"""What `names` and `report` keep between runs gives what a first run would."""

import shutil

import pytest

from onoma.analysis.translation import Translation

COMMANDS = [("report", "-o", "-"), ("names", "--format", "json")]


@pytest.fixture
def ruth(examples, tmp_path):
    return shutil.copytree(examples / "ruth", tmp_path / "ruth")


@pytest.mark.parametrize("command", COMMANDS)
def test_an_edit_and_a_decision_show(onoma, ruth, cache_dir, command):
    book, seen = ruth / "08RUT.usfm", [onoma(*command, ruth).stdout]
    for change in (
        lambda: book.write_bytes(book.read_bytes().replace(b"Orpah", b"Opah", 1)),
        lambda: onoma("decide", "Orpah", ruth, "--ignore"),
    ):
        change()
        warm = onoma(*command, ruth).stdout
        shutil.rmtree(cache_dir)
        assert warm == onoma(*command, ruth).stdout and warm not in seen
        seen.append(warm)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_second_run_checks_nothing(onoma, ruth, monkeypatch, command):
    first = onoma(*command, ruth).stdout
    monkeypatch.delattr(Translation, "link")
    assert onoma(*command, ruth).stdout == first
