import os
import shutil
import sys
from dataclasses import replace

import pytest

from onoma import formats
from onoma.analysis import learning, parallel
from onoma.analysis.learning import learn
from onoma.analysis.results import outcomes
from onoma.analysis.stages.pairing import Pairer
from onoma.analysis.translation import Translation, translation_of, translations_of
from onoma.link.linker import Linker
from onoma.workspace import cache
from onoma.workspace.cache import Cache, Stage
from onoma.workspace.snapshot import Snapshot


@pytest.fixture
def check(onoma, examples, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path, dirs_exist_ok=True)
    return lambda *options: onoma("check", "--format", "json", *options).output


def forbid(monkeypatch, owner, method):
    monkeypatch.setattr(owner, method, lambda *arguments: pytest.fail(f"{method} ran again"))


def test_a_warm_check_neither_learns_nor_checks(check, monkeypatch):
    cold = check()
    forbid(monkeypatch, learning, "_learned")
    forbid(monkeypatch, Translation, "check")
    assert check() == cold


@pytest.mark.parametrize("command", ["names --format json", "score --by chapter"])
@pytest.mark.parametrize("example", ["ruth", "po"])
def test_a_command_that_is_repeated_links_nothing(onoma, examples, monkeypatch, example, command):
    arguments = *command.split(), examples / example
    cold = onoma(*arguments).output
    forbid(monkeypatch, Linker, "link")
    assert onoma(*arguments).output == cold


@pytest.mark.parametrize("command", ["names --format json", "score --by chapter", "report -o -"])
def test_stored_counts_follow_an_edit_and_a_decision(check, onoma, tmp_path, cache_dir, monkeypatch, command):
    outputs = [onoma(*command.split()).output]
    for name, old, new in ("08RUT.usfm", "Naomi said", "Ruth said"), ("names.yaml", ": Boaz", ": Booz"):
        (tmp_path / name).write_text((tmp_path / name).read_text("utf-8").replace(old, new), "utf-8")
        outputs.append(onoma(*command.split()).output)
        with monkeypatch.context() as patch:
            patch.setenv("ONOMA_CACHE_DIR", str(cache_dir / name))
            assert onoma(*command.split()).output == outputs[-1] != outputs[-2]


def test_a_decision_costs_no_learning(check, tmp_path, monkeypatch):
    assert "Baoz" in check()
    forbid(monkeypatch, learning, "_learned")
    table = tmp_path / "names.yaml"
    table.write_text(table.read_text().replace("rendering: Boaz", "rendering: Boaz\n    accept: [Baoz]"))
    assert "Baoz" not in check()


def test_a_book_that_was_checked_opens_without_pairing_until_it_is_edited(check, tmp_path, monkeypatch):
    check()
    snapshot, book = Snapshot(tmp_path), tmp_path / "08RUT.usfm"
    translation = learn(translation_of(snapshot, book))
    with monkeypatch.context() as patch:
        forbid(patch, Pairer, "draft")
        assert "Baoz" in [finding.found for finding in translation.check(book).findings]
    snapshot = snapshot.with_text(book, snapshot.text(book).replace("Baoz", "Boaz"))
    translation = replace(translation, snapshot=snapshot)
    assert "Baoz" not in [finding.found for finding in translation.check(book).findings]


@pytest.mark.parametrize("example", ["ruth", "ruth-from-english", "usx", "vref"])
def test_a_stored_draft_equals_a_fresh_one(examples, example, monkeypatch):
    [first] = translations_of(Snapshot(examples / example))
    first = learn(first)
    [second] = translations_of(Snapshot(examples / example))
    second = learn(second)
    forbid(monkeypatch, Pairer, "draft")
    stored = second.drafts()
    assert repr(stored) == repr([draft._replace(numbering=None) for draft in first.drafts()])


def test_options_are_part_of_the_key(check, tmp_path):
    book = tmp_path / "08RUT.usfm"
    book.write_bytes(book.read_bytes().replace(b"arrival in Bethlehem", b"arrival"))
    assert '"hint"' in check()
    assert '"hint"' not in check("--strict")


def test_an_edit_is_seen_though_size_and_time_are_unchanged(check, tmp_path):
    check()
    book = tmp_path / "08RUT.usfm"
    status = book.stat()
    book.write_bytes(book.read_bytes().replace(b"Baoz", b"Boaz"))
    os.utime(book, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "Baoz" not in check()


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"Boaz", b"Booz")],
)
def test_a_damaged_cache_changes_nothing(check, cache_dir, damage):
    cold = check()
    entries = list(cache_dir.iterdir())
    assert len(entries) >= 3
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert check() == cold


def test_a_cache_that_cannot_be_written_changes_nothing(check, cache_dir, monkeypatch):
    cold = check()
    (cache_dir / "file").touch()
    monkeypatch.setenv("ONOMA_CACHE_DIR", str(cache_dir / "file/below"))
    assert check() == cold


@pytest.mark.parametrize("method", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
@pytest.mark.parametrize("cache_name", ["writable", "file/unwritable"])
def test_sharing_the_work_between_processes_changes_nothing(
    check, onoma, tmp_path, cache_dir, monkeypatch, cache_name, method
):
    for book in ("GEN", "EXO", "LEV", "NUM"):
        (tmp_path / f"{book}.usfm").write_text(f"\\id {book}\n\\c 1\n\\v 1 Then Baoz came.\n")
    alone = check(), onoma("names").output, onoma("score").output
    (cache_dir / "file").touch()
    monkeypatch.setenv("ONOMA_CACHE_DIR", str(cache_dir / cache_name))
    monkeypatch.setattr(parallel, "_BYTES_WORTH_A_POOL", {method: 0})
    monkeypatch.setattr(parallel, "_start_method", lambda: method)
    assert (check(), onoma("names").output, onoma("score").output) == alone


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a fork.")
@pytest.mark.parametrize("addition", [" and", " Baoz Baoz"])
@pytest.mark.parametrize("is_much", [True, False], ids=["gathered first", "gathered in the fork"])
def test_what_is_checked_beside_learning_counts_only_if_the_lexicon_stays(
    check, tmp_path, cache_dir, monkeypatch, addition, is_much
):
    monkeypatch.setattr(learning, "is_much", lambda size: is_much)
    monkeypatch.setattr(parallel, "_BYTES_WORTH_A_POOL", {"fork": 0})
    monkeypatch.setattr(parallel, "_start_method", lambda: "fork")
    monkeypatch.setattr(parallel, "_cores", lambda: 2)
    monkeypatch.setattr(outcomes, "_SHARE_WORTH_A_TRY", 1)
    before = check()
    book = next(tmp_path.glob("*.usfm"))
    book.write_bytes(book.read_bytes().replace(b"Boaz", b"Boaz" + addition.encode()))
    edited = check()
    monkeypatch.setenv("ONOMA_CACHE_DIR", str(cache_dir / "empty"))
    monkeypatch.setattr(parallel, "_cores", lambda: 1)
    assert before != edited == check()


@pytest.mark.parametrize("example", ["android", "json", "markdown", "properties", "subtitles", "yaml"])
def test_large_files_of_messages_are_read_once(onoma, examples, cache_dir, monkeypatch, example):
    alone = onoma("check", examples / example, "--format", "json").output
    monkeypatch.setenv("ONOMA_CACHE_DIR", str(cache_dir / "shared"))
    monkeypatch.setattr(parallel, "_BYTES_WORTH_A_POOL", {"fork": 0, "spawn": 0})
    assert onoma("check", examples / example, "--format", "json").output == alone
    [translation] = translations_of(Snapshot(examples / example))
    [path] = translation.files
    document = formats.read(path.as_posix(), path.read_bytes().decode())
    forbid(monkeypatch, formats, "read")
    assert translation.snapshot.documents.read(path).document == document


def test_checking_writes_nothing_into_the_project(check, tmp_path):
    before = {path: path.read_bytes() for path in tmp_path.rglob("*")}
    check()
    assert {path: path.read_bytes() for path in tmp_path.rglob("*")} == before


def save(slot, key, data):
    Cache().get(Stage(slot, key, lambda: data, bytes), save=True)


def test_other_code_never_meets_an_entry(monkeypatch):
    save("slot", "key", b"data")
    assert cache.load("slot", bytes, "key") == b"data"
    monkeypatch.setattr(cache, "_code_version", lambda: "changed")
    assert cache.load("slot", bytes) is None


def test_a_new_result_replaces_the_old(cache_dir):
    for number in range(3):
        save("slot", number, b"data")
    assert len(list(cache_dir.iterdir())) == 1
    assert cache.load("slot", bytes, 0) is None


def test_trimming_drops_the_oldest_entries_and_nothing_foreign(cache_dir, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 250_000)
    (cache_dir / "thesis.txt").write_bytes(bytes(500_000))
    for slot in range(4):
        save(slot, "key", bytes(100_000))
        os.utime(cache._path(slot), (slot, slot))
    cache.trim()
    assert [slot for slot in range(4) if cache.load(slot, bytes)] == [2, 3]
    assert (cache_dir / "thesis.txt").exists()
