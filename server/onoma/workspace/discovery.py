"""Where a project begins, and which files lie in it."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from onoma import formats
from onoma.core.limits import MAX_PROJECT_ENTRIES
from onoma.core.problems import InputError
from onoma.workspace.store import Store

SETTINGS = "onoma.yaml"
PARATEXT_SETTINGS = "Settings.xml"
TABLE = "names.yaml"
# names.yaml, or names.<language>.yaml.
TABLE_NAME = re.compile(r"names(?:\.([a-z]{2,3}(?:[-_@][a-z0-9]+)*))?\.yaml", re.IGNORECASE)

# Other programs have files of these names too.
_LIKE_A_TABLE = re.compile(r"""(?m)^[\s{]*["']?concepts\b|^version:\s*\d+\s*$|\A(?:\s|#.*+)*+\Z""")
_LIKE_PARATEXT = "<ScriptureText"
_TOOL_FOLDERS = frozenset(
    ("node_modules", "__pycache__", "site-packages", "venv", "build", "dist", "PrintDraft", "ptxprint")
)


def absolute(path: Path) -> Path:
    """Without `..`, and with links left as they are, since that is how editors name a file.

    A drive's letter is a capital, so that a file has one URI and one slot in the cache, whoever names it.
    """
    text = os.path.abspath(path)  # noqa: PTH100
    return Path(text[0].upper() + text[1:])


def find_root(path: Path, store: Store | None = None) -> Path:
    """The nearest folder upward with settings or a names table, else a drafting tool's or its own."""
    path = absolute(path)
    own = path if os.path.isdir(path) else path.parent  # noqa: PTH112 (never raises)
    store = store or Store()
    for folder in (own, *own.parents):
        if is_common_ground(folder):
            break
        if is_marked(folder, store):
            return folder
    return next((folder for folder in (own, own.parent) if is_drafting_project(folder, store)), own)


def is_drafting_project(folder: Path, store: Store) -> bool:
    """Such a folder holds one book. It is a project unless one above it holds several of them."""
    return formats.holds_companion(store.listing(folder).files, lambda name: store.head(folder / name))


def is_common_ground(folder: Path) -> bool:
    """Whether the folder holds everything, so that a table left in it must not claim what lies below."""
    places = (os.path.expanduser("~"), os.environ.get("TMPDIR"), os.environ.get("TEMP"), "/tmp")  # noqa: PTH111
    return folder == folder.parent or folder in {Path(place) for place in places if place}


def is_marked(folder: Path, store: Store) -> bool:
    """Whether a folder says that it is a project."""
    return any(
        name.lower() == SETTINGS
        or is_paratext_settings(folder / name, store)
        or is_table(folder / name, store)
        for name in store.listing(folder).files
        if name.lower().endswith((".yaml", ".xml"))
    )


def is_paratext_settings(path: Path, store: Store) -> bool:
    return path.name.lower() == PARATEXT_SETTINGS.lower() and _LIKE_PARATEXT in store.head(path)


def is_table(path: Path, store: Store) -> bool:
    return bool(TABLE_NAME.fullmatch(path.name) and _LIKE_A_TABLE.search(store.head(path)))


def walk(top: Path, store: Store, enter: Callable[[Path], bool]) -> Iterator[tuple[Path, Sequence[str]]]:
    """Each folder that may be entered, with its files, less the hidden ones and those of tools."""
    seen = 0
    pending = [top]
    while pending:
        folder = pending.pop()
        files, folders = store.listing(folder)
        seen += len(files) + len(folders)
        if seen > MAX_PROJECT_ENTRIES:
            raise InputError(
                f"holds more than {MAX_PROJECT_ENTRIES:,} files and folders. "
                f"Name a folder inside it, or list the others under `exclude` in {SETTINGS}.",
                top,
            )
        yield folder, [name for name in files if not is_hidden(name)]
        inner = (folder / name for name in folders)
        pending += reversed([path for path in inner if not is_passed_by(path) and enter(path)])


def is_passed_by(folder: Path) -> bool:
    is_environment = os.path.lexists(folder / "pyvenv.cfg")
    return is_environment or is_hidden(folder.name) or folder.name in _TOOL_FOLDERS


def is_hidden(name: str) -> bool:
    """Also the lock files that editors and word processors leave beside an open file."""
    return name.startswith((".", "~$", "__MACOSX"))
