"""A project's files as they were at a git revision.

A stranger's repository must not get to run anything. So no command that applies a filter is used,
and git may use no transport.
"""

import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from onoma.core.limits import MAX_FILE_BYTES
from onoma.core.problems import InputError
from onoma.workspace.files import read_bytes
from onoma.workspace.store import Listing, Store, head_text

_SAFE_ENVIRONMENT = {
    # A partial clone fetches missing objects with a command of its own choosing.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
# Git sets these for its hooks, relative to another folder than the one that it is run in here.
_HOOK_ENVIRONMENT = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
_SAFE_OPTIONS = ("--no-pager", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never")
_LINK = b"120000"
_RENAMED = 0.5
# What git holds is the text itself, and no cipher or archive, if it has this share of today's lines.
_LEGIBLE = 0.1
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\noid sha256:([0-9a-f]{64})\n")
_INDEX_ENTRY = re.compile(rb"\d+ (\w+) .*\smtime: (\d+):(\d+)\s.*\ssize: (\d+)", re.DOTALL)


class _Blob(NamedTuple):
    # A folder of the repository or submodule that has it.
    repository: Path
    name: str
    size: int


class RevisionStore(Store):
    """What lies under `root` comes from the revision, and the rest from the disk.

    So do the `inputs` (a source or a glossary) that the revision lacks, since they may not be kept in git.
    Any of `files` that has been moved or renamed since is found under its present name.
    """

    def __init__(self, root: Path, revision: str, inputs: Sequence[Path], files: Sequence[Path]) -> None:
        super().__init__()
        self._root = root
        # Git could not give a file that the revision has, so a comparison would be wrong.
        self.failure: InputError | None = None
        commit = _commit_meant(root, revision)
        # A link has no object, and leads to what is on disk now.
        self._blobs: dict[Path, _Blob | None] = {}
        self._folders: dict[Path, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
        prefix = tuple(os.fsdecode(_git(root, "rev-parse", "--show-prefix")).split("/")[:-1])
        # If a link led into the repository, the folders above the root are not the repository's.
        sees_top = bool(prefix) and root.parts[-len(prefix) :] == prefix
        self._top = root.parents[len(prefix) - 1] if sees_top else root
        if commit:
            self._add_tree(self._top, commit, [*inputs, *files])
        self._untracked: list[Path] = []
        self._follow_renames([path for path in files if path not in self._blobs])
        for path in self._blobs:
            self._enter(path)
        self._untracked = [path for path in inputs if not self._blobs.get(path) and path not in self._folders]

    def is_file(self, path: Path) -> bool:
        return path in self._blobs if self._is_tracked(path) else super().is_file(path)

    def is_folder(self, path: Path) -> bool:
        return path in self._folders if self._is_tracked(path) else super().is_folder(path)

    def _add_tree(self, folder: Path, commit: str, wanted: Sequence[Path]) -> None:
        for row in _git(folder, "ls-tree", "-r", "-l", "-z", commit).split(b"\0")[:-1]:
            details, name = row.split(b"\t", 1)
            mode, kind, held, size = details.split()
            path = folder / os.fsdecode(name)
            if kind == b"blob":
                blob = _Blob(folder, held.decode(), int(size) if size.isdigit() else 0)
                self._blobs[path] = None if mode == _LINK else blob
            elif (path / ".git").exists() and any(each.is_relative_to(path) for each in wanted):
                # A submodule, at the commit that the revision names.
                self._add_tree(path, _commit(path, held.decode()) or "", wanted)

    def _follow_renames(self, new: Sequence[Path]) -> None:
        """As git tells a rename: a file has gone, and a new one has most of its lines."""
        suffixes = {path.suffix.lower() for path in new}
        alike = (path for path, content in self._blobs.items() if content and path.suffix.lower() in suffixes)
        gone = {path: _lines(self._load, path) for path in alike if not os.path.lexists(path)}
        pairs = [
            (share, path, old)
            for path in (new if gone else ())
            for lines in [_lines(read_bytes, path)]
            for old in gone
            if (share := _share(lines, gone[old])) >= _RENAMED
        ]
        for _, path, old in sorted(pairs, reverse=True):
            if old in self._blobs and path not in self._blobs:
                self._blobs[path] = self._blobs.pop(old)

    def _enter(self, path: Path) -> None:
        self._folders[path.parent][0].add(path.name)
        folder = path.parent
        while folder != self._top and folder.name not in self._folders[folder.parent][1]:
            self._folders[folder.parent][1].add(folder.name)
            folder = folder.parent

    def _is_tracked(self, path: Path) -> bool:
        if not path.is_relative_to(self._top) or any(map(path.is_relative_to, self._untracked)):
            return False
        return self._blobs.get(path, True) is not None

    def _load(self, path: Path) -> bytes:
        if not self._is_tracked(path):
            return super()._load(path)
        if (blob := self._blobs.get(path)) is None:
            raise InputError("did not exist at that revision", path)
        if blob.size > MAX_FILE_BYTES:
            raise InputError(f"was larger than the limit of {MAX_FILE_BYTES // 2**20} MB", path)
        try:
            return _unfiltered(path, blob)
        except InputError as error:
            self.failure = error
            raise

    def _load_head(self, path: Path) -> str:
        try:
            return head_text(self._bytes(path))
        except InputError:
            return ""

    def _list(self, folder: Path) -> Listing:
        if not self._is_tracked(folder):
            return super()._list(folder)
        files, folders = self._folders.get(folder, ((), ()))
        return Listing(tuple(sorted(files)), tuple(sorted(folders)))


def _unfiltered(path: Path, blob: _Blob) -> bytes:
    """The file as it was checked out. Behind a filter, git holds something else."""
    held = _git(blob.repository, "cat-file", "blob", blob.name)
    now = read_bytes(path) if path.is_file() else None
    if pointer := _LFS_POINTER.match(held):
        digest = pointer[1].decode()
        if now is not None and sha256(now).hexdigest() == digest:
            return now
        folder = os.fsdecode(_git(blob.repository, "rev-parse", "--git-common-dir")).rstrip("\n")
        stored = blob.repository / folder / "lfs/objects" / digest[:2] / digest[2:4] / digest
        if stored.is_file():
            return read_bytes(stored)
        raise InputError("--since needs its earlier version from Git LFS. Run `git lfs fetch --all`.", path)
    if now is None or now == held or _share(set(held.splitlines()), set(now.splitlines())) >= _LEGIBLE:
        return held
    driver = _git(blob.repository, "check-attr", "-z", "filter", "--", str(path)).split(b"\0")[2]
    if driver in (b"unspecified", b"unset"):
        return held
    if _is_untouched(path, blob):
        return now
    raise InputError(
        f'--since cannot read its earlier version, which is behind the git filter "{os.fsdecode(driver)}". '
        "Onoma runs no filter. Check without --since.",
        path,
    )


def _is_untouched(path: Path, blob: _Blob) -> bool:
    """As git tells it: the index has this object, with the file's time and size."""
    listed = _git(blob.repository, "--literal-pathspecs", "ls-files", "--stage", "--debug", "--", str(path))
    if (entry := _INDEX_ENTRY.match(listed)) is None:
        return False
    status, (seconds, nanoseconds, size) = path.stat(), map(int, entry.groups()[1:])
    whole, fraction = divmod(status.st_mtime_ns, 10**9)
    return (entry[1].decode(), seconds, size) == (blob.name, whole, status.st_size) and nanoseconds in (
        0,
        fraction,
    )


def _lines(read: Callable[[Path], bytes], path: Path) -> set[bytes]:
    try:
        return set(read(path).splitlines())
    except InputError:
        return set()


def _share(first: set[bytes], second: set[bytes]) -> float:
    """How much of the longer text the two have in common."""
    return sum(map(len, first & second)) / max(sum(map(len, first)), sum(map(len, second)), 1)


def _commit_meant(root: Path, revision: str) -> str | None:
    """From outside a submodule, a revision is the outer repository's, which names the submodule's commit."""
    folders = os.fsdecode(_git(root, "rev-parse", "--show-toplevel", "--show-superproject-working-tree"))
    top, *outer = map(Path, folders.splitlines())
    here = Path.cwd().resolve()
    if not outer or here.is_relative_to(top) or not here.is_relative_to(outer[0]):
        return _commit(root, revision)
    commit = _commit_meant(outer[0], revision)
    entry = _git(outer[0], "--literal-pathspecs", "ls-tree", commit, "--", str(top)).split() if commit else []
    return _commit(root, entry[2].decode()) if entry[1:2] == [b"commit"] else None


def _commit(root: Path, revision: str) -> str | None:
    """None for the HEAD of a repository without commits, which a hook meets at the first one."""
    try:
        return (
            _git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").decode().strip()
        )
    except InputError:
        if revision == "HEAD":
            return None
        message = f'git knows no revision "{revision}" here. A shallow clone may need `git fetch` first.'
        raise InputError(message, root) from None


def _git(folder: Path, *arguments: str) -> bytes:
    inherited = {name: value for name, value in os.environ.items() if name not in _HOOK_ENVIRONMENT}
    run = subprocess.run(
        [_program(), *_SAFE_OPTIONS, "-C", str(folder), *arguments],
        env=inherited | _SAFE_ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if run.returncode:
        reason = run.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise InputError(f"--since cannot use git here: {reason}", folder)
    return run.stdout


def _program() -> Path:
    """Not `shutil.which`, which on Windows would take a git.exe in the working directory first."""
    name = "git.exe" if sys.platform == "win32" else "git"
    for folder in map(Path, os.get_exec_path()):
        if folder.is_absolute() and os.access(folder / name, os.X_OK):
            return folder / name
    raise InputError("--since needs git, which is not on the PATH")
