import errno
import os
import shutil
import subprocess
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest

from onoma.core.encoding import TextFile, decode
from onoma.core.problems import InputError
from onoma.workspace import files
from onoma.workspace.files import read_text, update_text, write_bytes, write_text
from onoma.workspace.store import Store

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes or modes")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_an_edit_changes_no_other_byte(path, encoding, bom):
    text = unicodedata.normalize("NFD", "Then Boaz met Noemí.\r\nThey talked.\rThey left.\n")
    path.write_bytes((bom + text).encode(encoding))
    file = read_text(path)
    assert file == TextFile(text, encoding, bool(bom), guessed=False)
    write_text(path, file, text.replace("Boaz", "Böaz"))
    assert path.read_bytes() == (bom + text.replace("Boaz", "Böaz")).encode(encoding)
    assert os.listdir(path.parent) == [path.name]  # noqa: PTH208


@pytest.mark.parametrize("stray", ["\x0c\x1a", "\0", "é\0"])
def test_a_stray_control_character_does_not_make_a_book_binary(path, stray):
    text = "Then Peter came.\n" * 20 + stray
    path.write_bytes(text.encode())
    assert read_text(path).text == text


def test_a_declared_code_page_is_no_guess(path):
    path.write_bytes("Mozė".encode("cp1257"))
    assert decode(path.read_bytes(), path, "cp1257") == TextFile("Mozė", "cp1257")


def test_plain_ascii_stays_in_its_declared_code_page(path):
    path.write_bytes(b"Noemi")
    write_text(path, decode(path.read_bytes(), path, "cp1252"), "Noemí")
    assert path.read_bytes() == b"Noem\xed"
    with pytest.raises(InputError, match="no room"):
        write_text(path, decode(path.read_bytes(), path, "cp1252"), "Ноеминь")


def test_only_ascii_is_added_to_a_guessed_code_page(path):
    path.write_bytes("Murió el marido de Noemí.".encode("cp1252"))
    file = read_text(path)
    assert file.objection("Booz") is None
    with pytest.raises(InputError, match="only guessed"):
        write_text(path, file, file.text + " José")
    write_text(path, file, file.text + " Booz")
    assert path.read_bytes() == "Murió el marido de Noemí. Booz".encode("cp1252")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", bytes(range(256)) * 4, "é\0\0\0".encode()])
def test_binary_is_refused(path, data):
    path.write_bytes(data)
    with pytest.raises(InputError, match="binary"):
        read_text(path)


def test_oversized_and_absent_files_are_refused(path, monkeypatch):
    with pytest.raises(InputError, match=r"book\.txt: cannot be read"):
        read_text(path)
    path.write_bytes(b"x" * (2**20 + 1))
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_text(path)


@posix_only
def test_a_pipe_and_a_loop_of_links_are_refused(path):
    os.mkfifo(path)
    loop = path.with_name("loop")
    loop.symlink_to(loop)
    for special in (path, loop):
        with pytest.raises(InputError):
            read_text(special)
        with pytest.raises(InputError):
            write_bytes(special, b"x")


@posix_only
def test_permissions_are_kept_and_heeded(path, monkeypatch):
    path.write_text("old")
    path.chmod(0o640)
    update_text(path, lambda text: "new")
    assert path.stat().st_mode & 0o777 == 0o640
    # The tests may run as an administrator, who can write any file.
    monkeypatch.setattr(files.os, "access", lambda *_: False)
    with pytest.raises(InputError, match="read-only"):
        update_text(path, lambda text: "newer")


@posix_only
def test_a_link_is_followed_only_within_the_project(tmp_path):
    root = tmp_path / "project"
    root.mkdir()
    (root / "inside").symlink_to(root / "real")
    (root / "outside").symlink_to(tmp_path / "other")
    (root / "folder").symlink_to(tmp_path)
    (root / ".onoma.tmp").symlink_to(tmp_path / "other")
    update_text(root / "inside", lambda text: "new", root)
    assert (root / "inside").is_symlink() and (root / "real").read_text() == "new"
    for way_out in (root / "outside", root / "folder" / "other"):
        with pytest.raises(InputError, match="out of the project"):
            update_text(way_out, lambda text: "new", root)
    assert not (tmp_path / "other").exists()


def test_a_file_that_changed_meanwhile_is_left_alone(path):
    path.write_text("old")
    file = read_text(path)
    path.write_text("saved in an editor")
    with pytest.raises(InputError, match="has changed"):
        write_text(path, file, "fixed")
    assert path.read_text() == "saved in an editor"


def test_a_full_disk_leaves_the_old_file(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(files.os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        update_text(path, lambda text: "new")
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [(path.name, "old")]


def run(path, code):
    start = "import os, sys, pathlib; from onoma.workspace.files import update_text\n"
    start += "path = pathlib.Path(sys.argv[1])\n"
    return subprocess.Popen([sys.executable, "-c", start + code, str(path)])


def test_a_killed_writer_leaves_the_old_file_and_no_lock(path):
    path.write_text("old")
    assert run(path, "os.fsync = lambda _: os._exit(9); update_text(path, lambda text: 'new')").wait() == 9
    assert path.read_text() == "old"
    update_text(path, lambda text: text + "er")
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [(path.name, "older")]


def test_writers_at_once_lose_nothing(path):
    writers = [run(path, f"for _ in range(30): update_text(path, lambda text: text + '{n}')") for n in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert sorted(path.read_text()) == sorted("abc" * 30)


@pytest.mark.parametrize(("declared", "written"), [("iso8859-1", b"Jos\xe9"), ("ascii", b"Pepe")])
def test_a_file_of_plain_letters_keeps_to_the_encoding_that_it_declares(path, declared, written):
    path.write_bytes(b"Pepe")
    with suppress(InputError):
        write_text(path, decode(path.read_bytes(), path, declared), "José")
    assert path.read_bytes() == written


@pytest.fixture
def hold(monkeypatch):
    """Opens a file as another program would. Other systems are made to refuse it as Windows does."""
    held = []

    def refusing(method):
        def call(*arguments, **options):
            if not held[0].closed and Path(held[0].name) in arguments:
                raise PermissionError(errno.EACCES, "Permission denied")
            return method(*arguments, **options)

        return call

    def hold(path, even_from_readers=False):
        if sys.platform == "win32" and even_from_readers:
            import _winapi
            import msvcrt

            handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
            held.append(os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY)))
        else:
            held.append(path.open("r+"))
        if sys.platform != "win32":
            name = "open" if even_from_readers else "replace"
            monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
            monkeypatch.setattr(files, "_OPEN_FILES_ARE_REFUSED", True)
        return held[0]

    yield hold
    held[0].close()


@pytest.mark.parametrize("even_from_readers", [False, True])
def test_a_file_that_is_held_for_a_moment_is_waited_for(path, hold, monkeypatch, even_from_readers):
    path.write_text("old")
    other = hold(path, even_from_readers)
    monkeypatch.setattr(files.time, "sleep", lambda _: other.close())
    update_text(path, lambda text: text + "er")
    assert other.closed and path.read_text() == "older"


@pytest.mark.parametrize(("even_from_readers", "verb"), [(False, "written"), (True, "read")])
def test_a_file_that_stays_held_is_named(path, hold, monkeypatch, even_from_readers, verb):
    path.write_text("old")
    monkeypatch.setattr(files, "MAX_HELD_FILE_SECONDS", 0.1)
    refusal = rf"book\.txt: cannot be {verb}: another program has it open"
    with hold(path, even_from_readers), pytest.raises(InputError, match=refusal):
        update_text(path, lambda text: "new")
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [(path.name, "old")]


def test_what_the_holder_saves_during_the_wait_is_kept(path, hold, monkeypatch):
    path.write_text("old")
    other = hold(path)
    monkeypatch.setattr(files.time, "sleep", lambda _: (other.write("theirs"), other.close()))
    with pytest.raises(InputError, match="has changed"):
        update_text(path, lambda text: "ours")
    assert path.read_text() == "theirs"


def test_a_held_book_is_read_once_it_is_let_go(path, hold, monkeypatch):
    path.write_text("old")
    monkeypatch.setattr(files, "MAX_HELD_FILE_SECONDS", 0.1)
    store = Store()
    with hold(path, even_from_readers=True):
        with pytest.raises(InputError, match="another program"):
            store.text(path)
        assert store.refreshed(bool)[1] == set()
    store, changed = store.refreshed(bool)
    assert (changed, store.text(path)) == ({path}, "old")


@pytest.mark.parametrize("name", ["08RUT.usfm", "names.yaml"])
def test_a_check_names_the_file_that_is_held(onoma, examples, tmp_path, hold, monkeypatch, name):
    shutil.copytree(examples / "ruth", tmp_path / "ruth")
    monkeypatch.setattr(files, "MAX_HELD_FILE_SECONDS", 0.1)
    with hold(tmp_path / "ruth" / name, even_from_readers=True):
        result = onoma("check", "ruth")
    assert result.exit_code == 2
    assert result.output.count(f"{name}: cannot be read: another program has it open") == 1
