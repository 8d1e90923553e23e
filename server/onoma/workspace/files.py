"""Reading users' files, and writing them without ever losing one."""

import os
import stat
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from onoma.core.encoding import TextFile, decode
from onoma.core.limits import MAX_FILE_BYTES, MAX_HELD_FILE_SECONDS, MAX_LOCK_WAIT_SECONDS
from onoma.core.problems import InputError

T = TypeVar("T")

# Windows refuses a file that another program has open, just as it refuses one that is forbidden.
_OPEN_FILES_ARE_REFUSED = sys.platform == "win32"
# One name for each folder, used under its lock, so the next write clears what a killed one left.
_SCRATCH = ".onoma.tmp"


def read_bytes(path: Path) -> bytes:
    with _reporting("read", path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("is not an ordinary file", path)
        if status.st_size > MAX_FILE_BYTES:
            raise InputError(f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB", path)
        return _patiently(path.read_bytes)


def read_start(path: Path, size: int) -> bytes:
    with _patiently(lambda: path.open("rb")) as stream:
        return stream.read(size)


def read_text(path: Path) -> TextFile:
    return decode(read_bytes(path), path)


def write_text(path: Path, file: TextFile, new_text: str, root: Path | None = None) -> None:
    """Replace the text that was read as `file`, unless the file has changed since.

    Every write is refused if a link leads it out of `root`, which is by default the file's folder.
    """
    with _writing(path, root) as target:
        _replace(target, _encode_edit(path, file, new_text), file.encode())


def update_text(path: Path, change: Callable[[str], str], root: Path | None = None) -> bool:
    """Read, change and write a file under a lock, and say whether it changed. An absent file is empty."""
    with _writing(path, root) as target:
        data = read_bytes(path) if target.exists() else None
        file = TextFile("") if data is None else decode(data, path)
        new_text = change(file.text)
        if new_text != file.text:
            _replace(target, _encode_edit(path, file, new_text), data)
        return new_text != file.text


def write_bytes(path: Path, data: bytes, root: Path | None = None) -> None:
    """Create or replace a whole file."""
    with _writing(path, root) as target:
        _replace(target, data)


def _encode_edit(path: Path, file: TextFile, new_text: str) -> bytes:
    if not file.encoding.startswith("utf"):
        added = "".join(letter for letter in Counter(new_text) - Counter(file.text) if not letter.isascii())
        if objection := file.objection(added):
            raise InputError(objection, path)
    return file._replace(text=new_text).encode()


def _patiently(attempt: Callable[[], T]) -> T:
    """Outwait a virus scanner, an indexer or a backup, which hold a file for a moment."""
    deadline = time.monotonic() + MAX_HELD_FILE_SECONDS
    while True:
        try:
            return attempt()
        except PermissionError as error:
            if not _OPEN_FILES_ARE_REFUSED:
                raise
            if time.monotonic() > deadline:
                cause = "another program has it open, or you lack permission. Close it there, and try again"
                raise PermissionError(error.errno, cause) from None
            time.sleep(0.05)


@contextmanager
def _reporting(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot be {verb}: {getattr(error, 'strerror', None) or error}", path) from None


@contextmanager
def _writing(path: Path, root: Path | None) -> Iterator[Path]:
    """Give the real file behind `path`, and keep other writers out of its folder meanwhile."""
    with _reporting("written", path):
        target = Path(os.path.realpath(path))
        if not target.is_relative_to(os.path.realpath(root or path.parent)):
            raise InputError(f"was not written, because it leads out of the project, to {target}", path)
        deadline = time.monotonic() + MAX_LOCK_WAIT_SECONDS
        while (lock := _try_lock(target.parent)) is None:
            if time.monotonic() > deadline:
                raise InputError("was not written, because another program keeps its folder locked", path)
            time.sleep(0.01)
        try:
            yield target
        finally:
            os.close(lock)


if sys.platform == "win32":

    def _try_lock(folder: Path) -> int | None:
        # Windows deletes a temporary file when its process closes it or dies.
        flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY
        try:
            # The name is refused while the last writer's lock is being deleted.
            return _patiently(lambda: os.open(folder / ".onoma.lock", flags))
        except FileExistsError:
            return None

else:

    def _try_lock(folder: Path) -> int | None:
        import fcntl

        # A lock on the folder itself needs no file, and ends with its process.
        lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            return None
        except OSError:
            pass  # Some network drives have no locks. Each write is still atomic there.
        return lock


def _replace(target: Path, data: bytes, expected: bytes | None = None) -> None:
    def swap() -> None:
        # Asked at every attempt: the program that holds the file may be saving it.
        if expected is not None and read_bytes(target) != expected:
            raise InputError("has changed since it was read, so it was left as it is", target)
        scratch.replace(target)

    old = target.stat() if os.path.lexists(target) else None
    if old and not stat.S_ISREG(old.st_mode):
        raise InputError("is not an ordinary file", target)
    if old and not os.access(target, os.W_OK):
        raise InputError("cannot be written: it is read-only", target)
    scratch = target.with_name(_SCRATCH)
    scratch.unlink(missing_ok=True)
    try:
        with scratch.open("xb") as stream:
            if old:
                _copy_permissions(old, scratch)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _patiently(swap)
    finally:
        with suppress(OSError):
            scratch.unlink()


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    # Memory sticks have no modes, and only an administrator may give a file away.
    with suppress(PermissionError):
        path.chmod(stat.S_IMODE(old.st_mode))
        if sys.platform != "win32":
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)
