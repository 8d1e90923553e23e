"""Writing decisions into the names table, so that neither they nor the user's unsaved edits are lost."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from lsprotocol import types

from onoma.analysis.translation import Translation
from onoma.core.encoding import TextFile
from onoma.core.problems import InputError
from onoma.lsp.state.documents import OpenDocument
from onoma.lsp.state.edits import FileEdit, difference, in_closed_file, in_document, workspace_edit
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import Client
from onoma.lsp.transport.lines import Lines
from onoma.messages.language import tr
from onoma.table.editing.editor import Editor
from onoma.workspace.files import read_text, update_text

Change = Callable[[Editor], object]
Preparation = Callable[[], Awaitable[None]]

# An editor refuses an edit when the user types in the table at that moment.
_ATTEMPTS = 3
# Seconds to wait for an editor to report the edit that it says it has made.
_ECHO_WAIT = 2.0


class _Stage(Enum):
    WAITING = auto()
    # In the editor's copy of the table, as its only unsaved edit or among the user's own.
    ALONE = auto()
    AMONG_EDITS = auto()
    # On disk only, where saving the editor's copy would overwrite it.
    ON_DISK = auto()


@dataclass(eq=False)
class _Debt:
    """A decision that may not have reached the disk for good."""

    path: Path
    root: Path
    rewrite: Callable[[str], str]
    stage: _Stage = _Stage.WAITING


class Decisions:
    """A closed table is written on disk. An open one is edited in the editor, and watched until saved."""

    def __init__(self, workspace: Workspace, client: Client) -> None:
        self._workspace = workspace
        self._client = client
        self._turn = asyncio.Lock()
        self._echo = asyncio.Event()
        self._debts: list[_Debt] = []
        # The last text of an open table that differed from the disk by decisions alone.
        self._decided_text: str | None = None

    async def record(
        self, translation: Translation, change: Change, prepare: Preparation | None = None
    ) -> None:
        """`prepare` does gradually what `change` would do at once. The decision is owed from before it."""
        debt = _Debt(translation.table_path, translation.snapshot.root, self._rewriter(translation, change))
        self._debts.append(debt)
        # The user has decided, so cancelling the request must not stop the writing.
        await asyncio.shield(self._deliver(debt, prepare))

    def as_edit(self, translation: Translation, change: Change) -> FileEdit | None:
        """The decision as a part of a larger edit, which the editor will make or not.

        None if that needs a new file and the editor cannot create one: its undo would not reach the disk.
        """
        path, rewrite = translation.table_path, self._rewriter(translation, change)
        if document := self._workspace.document_at(path):
            return in_document(document, [difference(document.lines.text, rewrite(document.lines.text))])
        operations = self._client.capability("workspace.workspace_edit.resource_operations") or ()
        creates = types.ResourceOperationKind.Create in operations and not path.exists()
        creates = creates and self._client.capability("workspace.workspace_edit.document_changes")
        if not creates and not path.exists():
            return None
        file = TextFile("") if creates else read_text(path)
        edit = difference(file.text, rewrite(file.text))
        lines = Lines(file.text, self._client.encoding)
        return in_closed_file(path, file, lines, [edit])._replace(creates=bool(creates))

    def notice_change(self) -> None:
        self._echo.set()

    def saved(self, document: OpenDocument) -> None:
        """Write again the decisions that saving has overwritten."""
        for debt in [debt for debt in self._debts if debt.path == document.path]:
            if debt.stage is _Stage.ON_DISK:
                self._pay(debt)
            elif debt.stage is not _Stage.WAITING and document.is_saved():
                self._write_off(debt)

    def closing(self, document: OpenDocument | None = None) -> None:
        """Write the decisions that would go with a document, or with the whole session."""
        for debt in list(self._debts):
            if document is None or (debt.path == document.path and debt.stage is not _Stage.WAITING):
                if not self._was_undone(debt):
                    self._pay(debt)
                self._write_off(debt)

    def _rewriter(self, translation: Translation, change: Change) -> Callable[[str], str]:
        if translation.snapshot.root == self._workspace.nowhere:
            raise InputError(tr("Save this file first, so that there is a folder to keep the decision in."))
        catalogue, path = translation.decidable, translation.table_path

        def rewrite(text: str) -> str:
            editor = Editor(text, catalogue, path)
            change(editor)
            return editor.text()

        return rewrite

    async def _deliver(self, debt: _Debt, prepare: Preparation | None) -> None:
        async with self._turn:
            try:
                if prepare:
                    await prepare()
                if not await self._edit_in_editor(debt):
                    await asyncio.to_thread(update_text, debt.path, debt.rewrite, debt.root)
                    self._after_writing(debt)
            except InputError as error:
                self._write_off(debt)
                raise InputError(tr("The decision was not recorded. {reason}", reason=error)) from None
            finally:
                self._workspace.sync()
                self._workspace.refresh()

    def _after_writing(self, debt: _Debt) -> None:
        document = self._workspace.document_at(debt.path)
        debt.stage = _Stage.ON_DISK
        if document is None:
            self._write_off(debt)
        elif document.unsaved:
            self._client.tell(
                tr("The decision takes effect when you save or close {file}.", file=debt.path.name)
            )

    async def _edit_in_editor(self, debt: _Debt) -> bool:
        for _ in range(_ATTEMPTS):
            document = self._workspace.document_at(debt.path)
            if document is None or _is_behind_the_disk(document):
                break
            old, version = document.lines.text, document.version
            new, is_alone = debt.rewrite(old), old == self._decided_text or document.is_saved()
            edit = workspace_edit(self._client, [in_document(document, [difference(old, new)])])
            if new == old or await self._client.apply(tr("Decide on a name"), edit):
                debt.stage = _Stage.ALONE if is_alone else _Stage.AMONG_EDITS
                if new != old:
                    await self._wait_for_change(document, version)
                if is_alone:
                    self._decided_text = new
                    self._client.notify("onoma/save", {"uri": document.uri})
                return True
            if document.version == version:
                break
        return False

    async def _wait_for_change(self, document: OpenDocument, version: int) -> None:
        """The next decision must be made on the text that has this one."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_ECHO_WAIT):
                while document.version == version:
                    self._echo.clear()
                    await self._echo.wait()

    def _pay(self, debt: _Debt) -> None:
        with self._client.reporting():
            update_text(debt.path, debt.rewrite, debt.root)

    def _was_undone(self, debt: _Debt) -> bool:
        """Whether the user took it out again, as opposed to discarding it along with their own edits."""
        document = self._workspace.document_at(debt.path)
        if document is None or debt.stage in (_Stage.WAITING, _Stage.ON_DISK):
            return False
        if debt.stage is _Stage.AMONG_EDITS and document.is_saved():
            return False
        with suppress(InputError):
            return debt.rewrite(document.lines.text) != document.lines.text
        return False

    def _write_off(self, debt: _Debt) -> None:
        with suppress(ValueError):
            self._debts.remove(debt)


def _is_behind_the_disk(document: OpenDocument) -> bool:
    """Saving such a copy would undo what another program wrote."""
    return not (document.unsaved or document.is_saved())
