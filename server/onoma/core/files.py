"""Reading users' files in the encoding they were saved in, and writing them without ever losing one."""

import codecs
import os
import stat
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from onoma.core.limits import MAX_FILE_BYTES, MAX_LOCK_WAIT_SECONDS
from onoma.core.problems import InputError

_BOM = "\ufeff"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_CODE_PAGES = ("cp874", "cp932", "cp949", "gb18030", "big5hkscs", *(f"cp{n}" for n in range(1250, 1259)))
# One name for each folder, used under its lock, so the next write clears what a killed one left.
_SCRATCH = ".onoma.tmp"


class TextFile(NamedTuple):
    """A file's text, and what it takes to write it back as it was. Line ends are untouched."""

    text: str
    encoding: str = "utf-8"
    bom: bool = False
    # The encoding is a code page that nothing declared.
    guessed: bool = False

    def objection(self, addition: str) -> str | None:
        """Why these characters must not be written into the file, if there is a reason."""
        if self.guessed and not addition.isascii():
            reason = f"the file's code page ({self.encoding}) was only guessed"
        elif addition.encode(self.encoding, "replace").decode(self.encoding) != addition:
            reason = f"the file's encoding ({self.encoding}) has no room for it"
        else:
            return None
        return f'"{addition}" was not written, because {reason}. Save the file as UTF-8.'

    def encode(self) -> bytes:
        return (_BOM + self.text if self.bom else self.text).encode(self.encoding)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with _reporting("read", path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("is not an ordinary file", path)
        if status.st_size > limit:
            raise InputError(f"is larger than the limit of {limit // 2**20} MB", path)
        return path.read_bytes()


def read_text(path: Path, encoding: str | None = None, limit: int = MAX_FILE_BYTES) -> TextFile:
    """Read a text file. `encoding` is the codec that its project declares, for a file that is not Unicode."""
    return decode(read_bytes(path, limit), path, encoding)


def decode(data: bytes, path: Path, declared: str | None = None) -> TextFile:
    import chardet

    code_page = None if declared in _UNICODE else declared
    encoding = chardet.detect(
        data,
        include_encodings=(*_UNICODE, *((code_page,) if code_page else _CODE_PAGES)),
        no_match_encoding="utf-8",
        compat_names=False,
        max_bytes=len(data) + 1,
    )["encoding"]
    if encoding is None:
        raise InputError("is a binary file, not text", path)
    # These codecs keep the mark and the byte order, which writing back needs.
    encoding = {
        "ascii": "ascii" if declared == "ascii" else code_page or "utf-8",
        "utf-8-sig": "utf-8",
        "utf-16": "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le",
    }.get(encoding, encoding)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"has bytes that are not {code_page or encoding} text", path, line) from None
    # Real drafts have a stray NUL or two.
    if text.count("\0") > 2 + len(text) // 100:
        raise InputError("is a binary file, not text", path)
    guessed = encoding not in _UNICODE and not code_page
    return TextFile(text.removeprefix(_BOM), encoding, text.startswith(_BOM), guessed)


def write_text(path: Path, file: TextFile, new_text: str, root: Path | None = None) -> None:
    """Replace the text that was read as `file`, unless the file has changed since.

    Every write is refused if a link leads it out of `root`, which is by default the file's folder.
    """
    with _writing(path, root) as target:
        if read_bytes(target) != file.encode():
            raise InputError("has changed since it was read, so it was left as it is", path)
        _replace(target, _encode_edit(path, file, new_text))


def update_text(path: Path, change: Callable[[str], str], root: Path | None = None) -> bool:
    """Read, change and write a file under a lock, and say whether it changed. An absent file is empty."""
    with _writing(path, root) as target:
        file = read_text(path) if target.exists() else TextFile("")
        new_text = change(file.text)
        if new_text != file.text:
            _replace(target, _encode_edit(path, file, new_text))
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
        try:
            return os.open(folder / ".onoma.lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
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


def _replace(target: Path, data: bytes) -> None:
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
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    # Memory sticks have no modes, and only an administrator may give a file away.
    with suppress(PermissionError):
        path.chmod(stat.S_IMODE(old.st_mode))
        if sys.platform != "win32":
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)
