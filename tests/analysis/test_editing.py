"""A project that stays open while its files change, as in the server."""

import pickle
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drafts import FAITHFUL, LACKING, PETER_TABLE, RUTH_TABLE, po, ruth
from onoma.analysis.outcomes import outcome_of, outcomes
from onoma.analysis.project import Kind, Project


def codes(project, path):
    return [finding.code for finding in project.translation(path).check(path).findings]


@pytest.fixture
def book(write):
    return write({"names.yaml": RUTH_TABLE, "RUT.usfm": ruth()}) / "RUT.usfm"


def test_unsaved_text_is_checked_until_it_is_closed(book):
    project = Project(book.parent)
    assert codes(project, book) == []
    project.set_text(book, ruth(LACKING))
    assert codes(project, book) == ["missing-name"]
    project.set_text(book, None)
    assert codes(project, book) == []


def test_a_keystroke_keeps_the_linker(book):
    project = Project(book.parent)
    linker = project.translation(book).linker
    project.set_text(book, ruth(LACKING))
    project.set_text(book.with_name("README.txt"), "Hello")
    book.write_text(ruth(LACKING), encoding="utf-8")
    book.with_name(".RUT.usfm.swp").touch()
    assert project.refresh()
    assert project.translation(book).linker is linker


def test_a_file_that_was_never_saved(book):
    project, new = Project(book.parent), book.with_name("Untitled-1.usfm")
    project.set_text(new, ruth(LACKING))
    assert project.kind(new) is Kind.TRANSLATION
    assert codes(project, new) == ["missing-name"]
    project.set_text(new, None)
    assert project.files() == [book]


def test_the_last_good_table_stays_in_use(book):
    project, table = Project(book.parent), book.with_name("names.yaml")
    project.set_text(
        table, RUTH_TABLE.replace("Elimelec, reject: [Elimelek]", "Elimelek, reject: [Elimelec]")
    )
    assert codes(project, book) == ["rejected-rendering"]
    project.set_text(table, "concepts:\n  H458:\n    rendring: x\n")
    assert codes(project, book) == ["rejected-rendering"]
    assert [(problem.path, problem.line) for problem in project.problems] == [(table, 3)]
    assert project.translation(book).lesson().translation().table == project.translation(book).table
    project.set_text(table, None)
    assert (codes(project, book), project.problems) == ([], [])


def test_the_last_good_settings_stay_in_use(write):
    folder = write({"onoma.yaml": "strict: true"})
    project = Project(folder)
    project.set_text(folder / "onoma.yaml", "strict: [")
    assert project.settings.strict
    assert len(project.problems) == 1


def test_changes_on_disk_are_noticed(write):
    folder = write({"RUT.usfm": ruth()})
    project, book = Project(folder), folder / "RUT.usfm"
    project.translation(book).learn()
    assert not project.refresh()
    write({"names.yaml": "concepts:\n  H458: {rendering: Elimélec, reject: [Elimelec]}\n", "GEN.usfm": ""})
    assert project.refresh()
    assert "rejected-rendering" in codes(project, book)
    assert len(project.files()) == 2
    (folder / "GEN.usfm").unlink()
    assert project.refresh()
    assert project.files() == [book]


def test_a_change_to_the_source_changes_the_findings(write):
    folder = write({"p/onoma.yaml": "source: ../en.txt", "p/names.yaml": PETER_TABLE})
    write({"en.txt": "Then Peter came.\n", "p/draft.txt": "Entonces vino Pedro.\n"})
    project, draft, source = Project(folder / "p"), folder / "p/draft.txt", folder / "en.txt"
    assert codes(project, draft) == []
    project.set_text(source, "Then John came.\n")
    assert codes(project, draft) == ["wrong-name"]
    project.set_text(source, None)
    assert codes(project, draft) == []
    write({"en.txt": "Then he came.\n"})
    assert project.refresh()
    assert codes(project, draft) == ["inserted-name"]


def test_a_new_header_moves_a_file_to_another_language(write):
    folder = write(
        {"onoma.yaml": "", "names.es.yaml": PETER_TABLE, "a.po": po("es", ("Ask Peter", "Pregunta"))}
    )
    project, path = Project(folder), folder / "a.po"
    assert codes(project, path) == ["missing-name"]
    project.set_text(path, po("fr", ("Ask me", "Demande")))
    assert project.translation(path).language == "fr"


def test_empty_verses_know_their_source(write):
    book = write({"RUT.usfm": ruth() + "\\v 4\n\\v 5\n"}) / "RUT.usfm"
    passages = Project(book.parent).translation(book).undrafted(book)
    assert [(each.segment.ref, each.segment.text) for each in passages] == [("RUT 1:4", ""), ("RUT 1:5", "")]
    assert [name.concept for name in passages[1].names] == ["H4248", "H3630"]


def test_a_lesson_is_a_snapshot_that_runs_elsewhere(examples):
    project, book = Project(examples / "ruth"), examples / "ruth/08RUT.usfm"
    translation = project.translation(book)
    project.set_text(book, project.text(book).replace("Naomi", "Noomi"))
    lesson = pickle.loads(pickle.dumps(translation.lesson()))
    project.set_text(book, None)
    copy = lesson.translation()
    copy.learn()
    assert translation.use(copy.learned)
    assert translation.linker.profile("H5281").rendering == "Noomi"
    assert not translation.use(copy.learned)


def test_cancelled_learning_leaves_what_was_known(examples):
    def cancel(fraction):
        if fraction > 0.4:
            raise TimeoutError

    project, book = Project(examples / "ruth"), examples / "ruth/08RUT.usfm"
    translation = project.translation(book)
    translation.learn()
    project.set_text(book, ruth(FAITHFUL))
    with pytest.raises(TimeoutError):
        translation.learn(cancel)
    assert translation.linker.profile("H5281").rendering == "Naomi"


def test_a_warm_open_reads_no_other_book(examples, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path, dirs_exist_ok=True)
    book, other = tmp_path / "08RUT.usfm", tmp_path / "01GEN.usfm"
    other.write_text("\\id GEN\n\\c 1\n\\v 1 First God made sky and earth.\n")
    assert not Project(tmp_path).translation(book).recall()
    Project(tmp_path).translation(book).learn()
    other.write_text("\\id GEN\n")
    project = Project(tmp_path)
    assert project.translation(book).recall()
    assert project.translation(book).linker.profile("H5281").rendering == "Naomi"
    assert "wrong-name" in codes(project, book)
    other.write_text("\\id GEN was never looked at\n")
    assert not project.refresh()


PIECES = ["Naomi", " Boaz ", "Ruht", "\\v 9 ", "\\c 3\n", "\\f + ", "\n", " ", "", "Yahweh", "reject: [Ruth]"]
EDITS = st.tuples(
    st.sampled_from(["08RUT.usfm"] * 4 + ["names.yaml"]),
    st.integers(0, 997),
    st.integers(0, 40),
    st.sampled_from(PIECES),
    st.booleans(),
)


@settings(max_examples=12)
@given(edits=st.lists(EDITS, min_size=1, max_size=4))
def test_incremental_and_cached_results_equal_cold_ones(examples, edits):
    def checked(project, cache):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ONOMA_CACHE_DIR", str(scratch / cache))
            translation = project.translation(book)
            translation.learn()
            [stored] = outcomes(translation, [book], lambda fraction: None)
            return outcome_of(translation.check(book)), stored

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        root = shutil.copytree(examples / "ruth", scratch / "ruth")
        book, live = root / "08RUT.usfm", Project(root)
        checked(live, "warm")
        for step, (file, place, length, piece, is_typed) in enumerate(edits):
            text = live.text(root / file)
            start = len(text) * place // 997
            text = text[:start] + piece + text[start + length :]
            (root / file).write_bytes(text.encode())
            live.set_text(root / file, text if is_typed else None)
            if not is_typed:
                live.refresh()
            live.translation(book).check(book)
            fresh = Project(root)
            assert live.problems == fresh.problems
            if fresh.problems:
                break
            cold, _ = checked(fresh, f"cold{step}")
            assert checked(live, "warm") == checked(Project(root), "warm") == (cold, cold)
