"""The files that are open in the editor, and the paths that their URIs stand for."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from onoma import formats
from onoma.core.files import read_bytes
from onoma.core.problems import InputError
from onoma.lsp.state.project import Project
from onoma.lsp.transport.lines import Lines
from onoma.workspace.discovery import absolute
from onoma.workspace.snapshot import Kind

# Two URIs can spell one file (C: and c:, %C3 and %c3), so a file is known by its path.
Key = Path | str


@dataclass(eq=False)
class OpenDocument:
    # As the editor spells it.
    uri: str
    language: str
    version: int
    lines: Lines
    # For a new file that was never saved, the path is made up.
    path: Path
    project: Project
    # It has been edited since it was opened or last saved.
    edited: bool = False
    # It may hold text that the disk lacks: it was edited, or came so from an earlier session.
    unsaved: bool = True

    @property
    def kind(self) -> Kind | None:
        return self.project.snapshot.kind(self.path)

    def change(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                span = self.lines.span(change.range)
            else:
                span = self.lines.whole
            self.lines = self.lines.replace(span, change.text)
        self.version = version
        self.edited = self.unsaved = True

    def true_encoding(self) -> str | None:
        """The code page of the file, if the editor has taken it for UTF-8 and lost its letters."""
        if "\ufffd" in self.lines.text:
            with suppress(InputError):
                snapshot = self.project.snapshot
                file = snapshot.store.file(self.path, snapshot.documents.encoding(self.path))
                return None if file.encoding.startswith("utf") else file.encoding
        return None

    def is_saved(self) -> bool:
        """Whether the disk is known to hold the same text."""
        try:
            saved = read_bytes(self.path).removeprefix(codecs.BOM_UTF8)
        except InputError:
            return False
        return saved == self.lines.text.removeprefix("\ufeff").encode(errors="surrogatepass")


def made_up_name(uri: str, language: str, text: str) -> str:
    """A file name for unsaved text. With no sign of a translation's format, it is one that is not checked."""
    name = re.sub(r"\W+", "-", uri)[-100:]
    format = formats.format_of(f"{name}.{language}", text)
    return name + format.suffixes.partition(" ")[0]


def path_of(uri: str) -> Path | None:
    """None for a URI that names no file, as that of a new, unsaved document does."""
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return absolute(Path(path)) if path and path != "/" and "\0" not in path else None


def key_of(uri: str) -> Key:
    return path_of(uri) or uri
