"""A project that stays open while its files change, as in the server."""

import pickle
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drafts import FAITHFUL, LACKING, PETER_TABLE, RUTH_TABLE, po, ruth
from onoma.analysis.learning import last_learned, learn
from onoma.analysis.results.outcomes import outcome_of, outcomes
from onoma.analysis.translation import translation_of
from onoma.workspace.snapshot import Kind, Snapshot


def codes(snapshot, path):
    return [finding.code for finding in translation_of(snapshot, path).check(path).findings]


@pytest.fixture
def book(write):
    return write({"names.yaml": RUTH_TABLE, "RUT.usfm": ruth()}) / "RUT.usfm"


def test_unsaved_text_is_checked_until_it_is_closed(book):
    snapshot = Snapshot(book.parent)
    assert codes(snapshot, book) == []
    snapshot = snapshot.with_text(book, ruth(LACKING))
    assert codes(snapshot, book) == ["missing-name"]
    snapshot = snapshot.with_text(book, None)
    assert codes(snapshot, book) == []


def test_a_keystroke_keeps_the_linker(book):
    snapshot = Snapshot(book.parent)
    linker = translation_of(snapshot, book).linker
    snapshot = snapshot.with_text(book, ruth(LACKING))
    snapshot = snapshot.with_text(book.with_name("README.txt"), "Hello")
    book.write_text(ruth(LACKING), encoding="utf-8")
    book.with_name(".RUT.usfm.swp").touch()
    snapshot = snapshot.refreshed()
    assert translation_of(snapshot, book).linker is linker


def test_a_file_that_was_never_saved(book):
    snapshot, new = Snapshot(book.parent), book.with_name("Untitled-1.usfm")
    snapshot = snapshot.with_text(new, ruth(LACKING))
    assert snapshot.kind(new) is Kind.TRANSLATION
    assert codes(snapshot, new) == ["missing-name"]
    snapshot = snapshot.with_text(new, None)
    assert snapshot.layout.files == [book]


def test_the_last_good_table_stays_in_use(book):
    snapshot, table = Snapshot(book.parent), book.with_name("names.yaml")
    snapshot = snapshot.with_text(
        table, RUTH_TABLE.replace("Elimelec, reject: [Elimelek]", "Elimelek, reject: [Elimelec]")
    )
    assert codes(snapshot, book) == ["rejected-rendering"]
    snapshot = snapshot.with_text(table, "concepts:\n  H458:\n    rendring: x\n")
    assert codes(snapshot, book) == ["rejected-rendering"]
    assert [(problem.path, problem.line) for problem in snapshot.problems] == [(table, 3)]
    translation = translation_of(snapshot, book)
    assert pickle.loads(pickle.dumps(translation)).table == translation.table
    snapshot = snapshot.with_text(table, None)
    assert (codes(snapshot, book), snapshot.problems) == ([], [])


def test_the_last_good_settings_stay_in_use(write):
    folder = write({"onoma.yaml": "strict: true"})
    snapshot = Snapshot(folder)
    snapshot = snapshot.with_text(folder / "onoma.yaml", "strict: [")
    assert snapshot.settings.strict
    assert len(snapshot.problems) == 1


def test_changes_on_disk_are_noticed(write):
    folder = write({"RUT.usfm": ruth()})
    snapshot, book = Snapshot(folder), folder / "RUT.usfm"
    assert snapshot.refreshed() is snapshot
    write({"names.yaml": "concepts:\n  H458: {rendering: Elimélec, reject: [Elimelec]}\n", "GEN.usfm": ""})
    snapshot = snapshot.refreshed()
    assert "rejected-rendering" in codes(snapshot, book)
    assert len(snapshot.layout.files) == 2
    (folder / "GEN.usfm").unlink()
    snapshot = snapshot.refreshed()
    assert snapshot.layout.files == [book]


def test_a_change_to_the_source_changes_the_findings(write):
    folder = write({"p/onoma.yaml": "source: ../en.txt", "p/names.yaml": PETER_TABLE})
    write({"en.txt": "Then Peter came.\n", "p/draft.txt": "Entonces vino Pedro.\n"})
    snapshot, draft, source = Snapshot(folder / "p"), folder / "p/draft.txt", folder / "en.txt"
    assert codes(snapshot, draft) == []
    snapshot = snapshot.with_text(source, "Then John came.\n")
    assert codes(snapshot, draft) == ["wrong-name"]
    snapshot = snapshot.with_text(source, None)
    assert codes(snapshot, draft) == []
    write({"en.txt": "Then he came.\n"})
    snapshot = snapshot.refreshed()
    assert codes(snapshot, draft) == ["inserted-name"]


def test_a_new_header_moves_a_file_to_another_language(write):
    folder = write(
        {"onoma.yaml": "", "names.es.yaml": PETER_TABLE, "a.po": po("es", ("Ask Peter", "Pregunta"))}
    )
    snapshot, path = Snapshot(folder), folder / "a.po"
    assert codes(snapshot, path) == ["missing-name"]
    snapshot = snapshot.with_text(path, po("fr", ("Ask me", "Demande")))
    assert translation_of(snapshot, path).language == "fr"


def test_empty_verses_know_their_source(write):
    book = write({"RUT.usfm": ruth() + "\\v 4\n\\v 5\n"}) / "RUT.usfm"
    passages = translation_of(Snapshot(book.parent), book).undrafted(book)
    assert [(each.segment.ref, each.segment.text) for each in passages] == [("RUT 1:4", ""), ("RUT 1:5", "")]
    assert [name.concept for name in passages[1].names] == ["H4248", "H3630"]


def test_a_snapshot_keeps_its_text_and_takes_it_to_another_process(examples):
    book = examples / "ruth/08RUT.usfm"
    saved = Snapshot(book.parent)
    edited = saved.with_text(book, saved.text(book).replace("Naomi", "Noomi"))
    copy = pickle.loads(pickle.dumps(translation_of(edited, book)))
    assert learn(copy).linker.profile("H5281").rendering == "Noomi"
    assert learn(translation_of(saved, book)).linker.profile("H5281").rendering == "Naomi"


def test_a_decision_keeps_the_pairing(book):
    snapshot = Snapshot(book.parent)
    draft = translation_of(snapshot, book).draft(book)
    snapshot = snapshot.with_text(book.with_name("names.yaml"), RUTH_TABLE.replace("Elimelek", "Elimelex"))
    assert translation_of(snapshot, book).draft(book) is draft


@pytest.mark.parametrize(("encoding", "is_same"), [("65001", True), ("1252", False)])
def test_opening_a_file_in_utf_8_keeps_what_was_made_from_it(book, encoding, is_same):
    book.with_name("Settings.xml").write_text(
        f"<ScriptureText><Encoding>{encoding}</Encoding></ScriptureText>"
    )
    saved = Snapshot(book.parent)
    opened = saved.with_text(book, book.read_bytes().decode())
    assert (opened.documents.digest(book) == saved.documents.digest(book)) is is_same


def test_a_byte_order_mark_in_an_editors_text_moves_the_offsets(book):
    def start(snapshot):
        return translation_of(snapshot, book).draft(book).passages[0].segment.start

    saved = Snapshot(book.parent)
    assert start(saved) + 1 == start(saved.with_text(book, "\ufeff" + ruth()))


def test_cancelled_learning_leaves_what_was_known(examples):
    def cancel(fraction):
        if fraction > 0.4:
            raise TimeoutError

    snapshot, book = Snapshot(examples / "ruth"), examples / "ruth/08RUT.usfm"
    translation = learn(translation_of(snapshot, book))
    with pytest.raises(TimeoutError):
        learn(translation_of(snapshot.with_text(book, ruth(FAITHFUL)), book), cancel)
    assert last_learned(translation) == translation.learned


def test_a_warm_open_reads_no_other_book(examples, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path, dirs_exist_ok=True)
    book, other = tmp_path / "08RUT.usfm", tmp_path / "01GEN.usfm"
    other.write_text("\\id GEN\n\\c 1\n\\v 1 First God made sky and earth.\n")
    assert last_learned(translation_of(Snapshot(tmp_path), book)) is None
    learn(translation_of(Snapshot(tmp_path), book))
    other.write_text("\\id GEN\n")
    translation = translation_of(Snapshot(tmp_path), book)
    translation = replace(translation, learned=last_learned(translation))
    assert translation.linker.profile("H5281").rendering == "Naomi"
    assert "wrong-name" in [finding.code for finding in translation.check(book).findings]
    other.write_text("\\id GEN was never looked at\n")
    assert translation.snapshot.refreshed() is translation.snapshot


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
    def checked(snapshot, cache):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ONOMA_CACHE_DIR", str(scratch / cache))
            translation = translation_of(snapshot, book)
            translation = learn(translation)
            [stored] = outcomes(translation, [book], lambda fraction: None)
            return outcome_of(translation, translation.check(book)), stored

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        root = shutil.copytree(examples / "ruth", scratch / "ruth")
        book, live = root / "08RUT.usfm", Snapshot(root)
        checked(live, "warm")
        for step, (file, place, length, piece, is_typed) in enumerate(edits):
            text = live.text(root / file)
            start = len(text) * place // 997
            text = text[:start] + piece + text[start + length :]
            (root / file).write_bytes(text.encode())
            live = live.with_text(root / file, text if is_typed else None)
            if not is_typed:
                live = live.refreshed()
            translation_of(live, book).check(book)
            fresh = Snapshot(root)
            assert live.problems == fresh.problems
            if fresh.problems:
                break
            cold, _ = checked(fresh, f"cold{step}")
            assert checked(live, "warm") == checked(Snapshot(root), "warm") == (cold, cold)
