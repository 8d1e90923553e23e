"""Files as the user sees them: the unsaved text where there is some, else what is on disk."""

import codecs
import hashlib
import os
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from pathlib import Path
from typing import NamedTuple

from onoma.core.encoding import TextFile, decode
from onoma.core.limits import MAX_FILE_BYTES
from onoma.core.problems import InputError, Problem
from onoma.workspace.files import read_bytes, read_start

_HEAD_BYTES = 1 << 13
_LONG_TEXT = 1 << 20


class Listing(NamedTuple):
    """The names in a folder, sorted. A link to a folder is in neither list, so no walk can loop."""

    files: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()


class Store:
    """Reads each file once, so that its digest and its text always agree. A change gives a new store."""

    def __init__(self, overlays: Mapping[Path, str] | None = None) -> None:
        self.overlays = dict(overlays or {})
        # The folders that it was not allowed to list, and the files that it could not look into.
        self.forbidden: dict[Path, Problem] = {}
        # Shared with the stores that follow, so that the latest notices a change to what any has read.
        self._stamps: dict[Path, tuple[int, ...] | None] = {}
        # Also shared. A file that was refused is not waited for again, and counts as changed once it opens.
        self._refused: dict[Path, Problem] = {}
        self._listings: dict[Path, Listing] = {}
        self._data: dict[Path, bytes] = {}
        self._digests: dict[Path, str] = {}
        self._decoded: dict[Path, tuple[str | None, TextFile]] = {}

    def with_text(self, path: Path, text: str | None) -> "Store":
        store = self._without([path])
        store.overlays = {each: old for each, old in self.overlays.items() if each != path}
        if text is not None:
            store.overlays[path] = text
            if path in self.overlays and len(text) > _LONG_TEXT:
                # Nothing was made from this text before, and hashing it would be a fifth of the keystroke.
                store._digests[path] = os.urandom(32).hex()
        return store

    def text(self, path: Path, encoding: str | None = None) -> str:
        return self.overlays[path] if path in self.overlays else self.file(path, encoding).text

    def data(self, path: Path) -> bytes:
        text = self.overlays.get(path)
        return self._bytes(path) if text is None else text.encode(errors="surrogatepass")

    def file(self, path: Path, encoding: str | None = None) -> TextFile:
        """What is on disk, with the encoding that writing it back needs."""
        if path not in self._decoded or self._decoded[path][0] != encoding:
            self._decoded[path] = encoding, decode(self._bytes(path), path, encoding)
        return self._decoded[path][1]

    def head(self, path: Path) -> str:
        """The first lines, from which to tell what a file is. Empty if it cannot be read."""
        if path in self.overlays:
            return self.overlays[path][:_HEAD_BYTES]
        self._watch(path)
        return self._load_head(path)

    def digest(self, path: Path) -> str:
        """Equal only for equal content. A file that cannot be read has the reason for its digest."""
        if path not in self._digests:
            try:
                # A byte order mark is no part of a file's text, but it may be of an editor's.
                mark = b"" if path in self.overlays else codecs.BOM_UTF8
                self._digests[path] = hashlib.sha256(self.data(path).removeprefix(mark)).hexdigest()
            except InputError as error:
                return error.problem.message
        return self._digests[path]

    def size(self, path: Path) -> int:
        """Roughly how much text a file has, without reading it."""
        return len(self.overlays.get(path, "")) or (stamp[2] if (stamp := _stamp(path)) else 0)

    def line_count(self, path: Path, most_bytes: int = MAX_FILE_BYTES) -> int | None:
        """Roughly, without decoding. None for a file that is larger, or unreadable."""
        if path in self.overlays:
            data = self.overlays[path].encode(errors="replace")
        elif (stamp := _stamp(path)) and stamp[2] > most_bytes:
            return None
        else:
            try:
                data = self._bytes(path)
            except InputError:
                return None
        return max(data.count(b"\n"), data.count(b"\r")) + (not data.endswith((b"\n", b"\r")))

    def listing(self, folder: Path) -> Listing:
        if folder not in self._listings:
            self._watch(folder)
            self._listings[folder] = self._list(folder)
        saved = self._listings[folder]
        unsaved = {path.name for path in self.overlays if path.parent == folder}.difference(saved.files)
        return saved._replace(files=tuple(sorted((*saved.files, *unsaved)))) if unsaved else saved

    def find(self, folder: Path, name: str) -> Path | None:
        """The folder's file of this name in any letter case, as it would be found on Windows."""
        files, wanted = self.listing(folder).files, name.lower()
        found = name if name in files else next((file for file in files if file.lower() == wanted), None)
        return folder / found if found else None

    def is_file(self, path: Path) -> bool:
        self._watch(path)
        return path in self.overlays or os.path.isfile(path)  # noqa: PTH113 (never raises)

    def is_folder(self, path: Path) -> bool:
        self._watch(path)
        return os.path.isdir(path)  # noqa: PTH112 (never raises)

    def refreshed(self, matters: Callable[[str], bool]) -> tuple["Store", set[Path]]:
        """With what has changed on disk, which it names. Of a folder's files only some matter."""
        stamps = {path: new for path, old in self._stamps.items() if (new := _stamp(path)) != old}
        for path in [path for path in self._refused if not _is_refused(path)]:
            del self._refused[path]
            self.forbidden.pop(path, None)
            stamps[path] = _stamp(path)
        self._stamps.update(stamps)
        store = self._without(stamps)

        def is_alike(folder: Path) -> bool:
            if (old := self._listings.get(folder)) is None:
                return False
            new = store._listings[folder] = self._list(folder)
            return old.folders == new.folders and not any(map(matters, set(old.files) ^ set(new.files)))

        return store, {path for path in stamps if not is_alike(path)}

    def _bytes(self, path: Path) -> bytes:
        if path not in self._data:
            self._watch(path)
            self._data[path] = self._load(path)
        return self._data[path]

    def _load(self, path: Path) -> bytes:
        if path in self._refused:
            raise InputError(*self._refused[path])
        try:
            return read_bytes(path)
        except InputError as error:
            if _is_refused(path):
                self._refused[path] = error.problem
            raise

    def _load_head(self, path: Path) -> str:
        try:
            if path.is_file() and path not in self._refused:
                return head_text(read_start(path, _HEAD_BYTES))
        except PermissionError as error:
            self.forbidden[path] = self._refused[path] = Problem(f"cannot be read: {error.strerror}", path)
        except OSError:
            pass
        return ""

    def _list(self, folder: Path) -> Listing:
        files, folders = [], []
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.name)
                    elif not (entry.is_symlink() and os.path.isdir(entry)):  # noqa: PTH112 (never raises)
                        files.append(entry.name)
        except PermissionError as error:
            self.forbidden[folder] = Problem(f"cannot be read: {error.strerror}", folder)
            return Listing()
        except OSError:
            return Listing()
        return Listing(tuple(sorted(files)), tuple(sorted(folders)))

    def _watch(self, path: Path) -> None:
        # The stamp is taken before the read, so a write in between is noticed later.
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)

    def _without(self, paths: Iterable[Path]) -> "Store":
        """A copy that will read these again."""
        store = copy(self)
        memories = self._listings.copy(), self._data.copy(), self._digests.copy(), self._decoded.copy()
        store._listings, store._data, store._digests, store._decoded = memories
        for path in paths:
            for memory in memories:
                memory.pop(path, None)
        return store


def head_text(data: bytes) -> str:
    """Enough of a reading to recognise markup: that is ASCII, in UTF-16 with zero bytes between."""
    return data[:_HEAD_BYTES].replace(b"\0", b"").decode("utf-8-sig", "ignore")


def _is_refused(path: Path) -> bool:
    try:
        if path.is_file():
            path.open("rb").close()
    except (OSError, ValueError) as error:
        return isinstance(error, PermissionError)
    return False


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
