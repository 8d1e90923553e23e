"""The files that are open in the editor, and the paths that their URIs stand for."""

import codecs
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lsprotocol import types
from pygls.uris import to_fs_path

from onoma import formats
from onoma.core.problems import InputError
from onoma.core.segments import Span
from onoma.lsp.state.project import Project
from onoma.lsp.transport.lines import Lines
from onoma.workspace.discovery import absolute
from onoma.workspace.files import read_bytes
from onoma.workspace.snapshot import Kind

if TYPE_CHECKING:
    from onoma.measures.tally import NameCounts

# Two URIs can spell one file (C: and c:, %C3 and %c3), so a file is known by its path.
Key = Path | str

_NO_LINES = sys.maxsize, -1


class Stroke(NamedTuple):
    """What one edit replaced, and with what."""

    span: Span
    text: str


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
    # The last edit. None if it came with others that lie elsewhere, as those of a rename do.
    stroke: Stroke | None = None
    # The names of each segment, by its reference, as the score last counted them.
    scored: "Sequence[tuple[str, NameCounts]]" = ()
    _edited_lines: tuple[int, int] = _NO_LINES

    @property
    def kind(self) -> Kind | None:
        return self.project.snapshot.kind(self.path)

    def change(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        strokes = []
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                span = self.lines.span(change.range)
            else:
                span = self.lines.whole
            before, self.lines = self.lines, self.lines.replace(span, change.text)
            first, last = map(before.number, span)
            last = last if len(before) == len(self.lines) else sys.maxsize
            self._edited_lines = min(first, self._edited_lines[0]), max(last, self._edited_lines[1])
            strokes.append(Stroke(span, change.text))
        is_one_run = all(
            new.span.start <= old.span.start + len(old.text) <= new.span.end for old, new in pairwise(strokes)
        )
        self.stroke = strokes[-1] if strokes and is_one_run else None
        self.version = version
        self.edited = self.unsaved = True

    def take_edited_lines(self) -> tuple[int, int]:
        """The first and the last line that may have changed or moved since this was last asked."""
        edited, self._edited_lines = self._edited_lines, _NO_LINES
        return edited

    def true_encoding(self) -> str | None:
        """The code page of the file, if the editor has taken it for UTF-8 and lost its letters."""
        if self.lines.may_be_garbled and "\ufffd" in self.lines.text:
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
