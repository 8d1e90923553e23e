"""Edits to files, in the form that the editor understands."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from rapidfuzz.distance import Postfix, Prefix

from onoma.core.encoding import TextFile
from onoma.core.problems import InputError
from onoma.core.segments import Span
from onoma.formats.edits import Edit, for_editor
from onoma.lsp.state.documents import OpenDocument
from onoma.lsp.state.view import View
from onoma.lsp.transport.client import Client
from onoma.lsp.transport.lines import Lines
from onoma.messages.language import tr


class FileEdit(NamedTuple):
    uri: str
    # With a version, the editor refuses the edit if the text has changed meanwhile.
    version: int | None
    edits: list[types.TextEdit]
    creates: bool = False


def in_document(document: OpenDocument, edits: Sequence[Edit]) -> FileEdit:
    edits = for_editor(document.path.name, document.lines.text, edits)
    return FileEdit(document.uri, document.version, text_edits(document.lines, edits))


def in_view(view: View, edits: Sequence[Edit]) -> FileEdit:
    if view.document:
        return in_document(view.document, edits)
    snapshot = view.translation.snapshot
    file = snapshot.store.file(view.path, snapshot.documents.encoding(view.path))
    return in_closed_file(view.path, file, view.lines, edits)


def in_closed_file(path: Path, file: TextFile, lines: Lines, edits: Sequence[Edit]) -> FileEdit:
    # An editor that opens the file unseen takes it for UTF-8, and would save every other letter spoilt.
    if file.encoding != "utf-8" and not file.bom:
        reason = tr(
            "This file is saved as {encoding}. Open it in that encoding first, so that no letter is spoilt.",
            encoding=file.encoding,
        )
        raise InputError(reason, path)
    return FileEdit(path.as_uri(), None, text_edits(lines, edits))


def text_edits(lines: Lines, edits: Sequence[Edit]) -> list[types.TextEdit]:
    return [types.TextEdit(lines.range(span), text) for span, text in edits]


def workspace_edit(client: Client, files: Sequence[FileEdit]) -> types.WorkspaceEdit:
    if not client.capability("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={file.uri: file.edits for file in files})
    changes: list[types.TextDocumentEdit | types.CreateFile] = []
    for uri, version, edits, creates in files:
        if creates:
            changes.append(types.CreateFile(uri, options=types.CreateFileOptions(ignore_if_exists=True)))
        document = types.OptionalVersionedTextDocumentIdentifier(uri, version)
        changes.append(types.TextDocumentEdit(document, edits))
    return types.WorkspaceEdit(document_changes=changes)


def difference(old: str, new: str) -> Edit:
    """One edit that turns a text into another. It leaves whole lines at both ends alone."""
    start = old.rfind("\n", 0, Prefix.similarity(old, new)) + 1
    same = old[len(old) - Postfix.similarity(old[start:], new[start:]) :]
    kept = len(same.partition("\n")[2])
    return Edit(Span(start, len(old) - kept), new[start : len(new) - kept])
