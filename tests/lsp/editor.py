"""An editor for tests: it holds buffers, applies edits as real ones do, and talks to a real server."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.protocol import default_converter
from pygls.uris import to_fs_path
from pytest_lsp import LanguageClient

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_PATIENCE = 60

CAPABLE = {
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {
            "documentChanges": True,
            "resourceOperations": ["create"],
            "changeAnnotationSupport": {},
        },
        "configuration": True,
        "didChangeWatchedFiles": {"dynamicRegistration": True},
    },
    "textDocument": {
        "publishDiagnostics": {"versionSupport": True, "relatedInformation": True},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}},
            "isPreferredSupport": True,
        },
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True},
    },
    "window": {"workDoneProgress": True},
    "experimental": {"onoma": True},
}


def _converter():
    """lsprotocol takes a code action that has a command for a bare command."""
    converter = default_converter()
    converter.register_structure_hook(
        types.Command | types.CodeAction,
        lambda data, _: converter.structure(data, types.CodeAction if "kind" in data else types.Command),
    )
    return converter


@asynccontextmanager
async def started(capabilities=CAPABLE, encoding="utf-16", folders=(), options=None, cwd=None, locale=None):
    editor = Editor(encoding)
    await editor.client.start_io(sys.executable, "-P", "-m", "onoma", "serve", "--stdio", cwd=cwd)
    params = {
        "processId": None,
        "locale": locale,
        "capabilities": {**capabilities, "general": {"positionEncodings": [encoding]}},
        "workspaceFolders": [{"uri": folder.as_uri(), "name": folder.name} for folder in folders],
        "initializationOptions": options,
    }
    try:
        result = await editor.client.initialize_session(
            _converter().structure(params, types.InitializeParams)
        )
        assert result.capabilities.position_encoding == encoding
        yield editor
    finally:
        await editor.client.shutdown_session()
        await editor.client.stop()


def path_of(uri):
    return Path(to_fs_path(uri))


@dataclass
class Buffer:
    editor: "Editor"
    uri: str
    text: str
    version: int = 1

    @property
    def id(self):
        return types.TextDocumentIdentifier(self.uri)

    def position(self, offset):
        lines = re.split(r"\r\n|\r|\n", self.text[:offset])
        codec, unit = _CODECS[self.editor.encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // unit)

    def offset(self, position):
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", self.text))][position.line]
        codec, unit = _CODECS[self.editor.encoding]
        return start + len(self.text[start:].encode(codec)[: position.character * unit].decode(codec))

    def find(self, pattern):
        """The range of `[…]` in a piece of the text, or the cursor at `|`, or else the whole piece."""
        plain = re.sub(r"[\[\]|]", "", pattern)
        at = self.text.index(plain)
        marks = [mark.start() - index for index, mark in enumerate(re.finditer(r"[\[\]|]", pattern))]
        start, end = (marks or [0, len(plain)])[0], (marks or [len(plain)])[-1]
        return types.Range(self.position(at + start), self.position(at + end))

    def under(self, place):
        return self.text[self.offset(place.start) : self.offset(place.end)]

    def splice(self, start, end, new):
        place = types.Range(self.position(start), self.position(end))
        self.text = self.text[:start] + new + self.text[end:]
        self.version += 1
        self.editor.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri),
                [types.TextDocumentContentChangePartial(place, new)],
            )
        )

    def type(self, pattern, new):
        place = self.find(pattern)
        self.splice(self.offset(place.start), self.offset(place.end), new)

    def apply(self, edits):
        spans = [
            (self.offset(edit.range.start), self.offset(edit.range.end), edit.new_text) for edit in edits
        ]
        for start, end, new in sorted(spans, reverse=True):
            self.splice(start, end, new)

    def save(self):
        path_of(self.uri).write_bytes(self.text.encode())
        self.editor.client.text_document_did_save(types.DidSaveTextDocumentParams(self.id))

    def close(self):
        del self.editor.buffers[self.uri]
        self.editor.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    async def diagnostics(self, until=lambda diagnostics: True):
        """Those of the present version, once they are as wanted."""

        def latest():
            return next((each for each in reversed(self.editor.published) if each.uri == self.uri), None)

        await self.editor.wait(
            lambda: latest() and latest().version == self.version and until(latest().diagnostics)
        )
        return list(latest().diagnostics)

    async def marks(self, until=lambda marks: True):
        """Each warning and error as its code and the text that it underlines."""

        def marks(diagnostics):
            return [(each.code, self.under(each.range)) for each in diagnostics if each.severity <= 2]

        return marks(await self.diagnostics(lambda diagnostics: until(marks(diagnostics))))

    async def actions(self, pattern, only=None):
        place = self.find(pattern) if isinstance(pattern, str) else pattern
        params = types.CodeActionParams(self.id, place, types.CodeActionContext([], only))
        return list(await self.editor.client.text_document_code_action_async(params))

    async def action(self, pattern, title):
        actions = await self.actions(pattern)
        matching = [action for action in actions if action.title.startswith(title)]
        assert matching, [action.title for action in actions]
        return matching[0]

    async def choose(self, pattern, title):
        await self.editor.perform(await self.action(pattern, title))

    async def hover(self, pattern):
        params = types.HoverParams(self.id, self.find(pattern).start)
        hover = await self.editor.client.text_document_hover_async(params)
        return hover and getattr(hover.contents, "value", hover.contents)

    async def rename(self, pattern, name):
        params = types.RenameParams(self.id, self.find(pattern).start, name)
        edit = await self.editor.client.text_document_rename_async(params)
        assert self.editor.apply(edit)
        return edit


class Editor:
    def __init__(self, encoding):
        self.encoding = encoding
        self.buffers = {}
        self.settings = {}
        # The labels of the edits that it was told to show before making them.
        self.previews = []
        self.client = LanguageClient(converter_factory=_converter)
        self.published = self._collect(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        self.messages = self._collect(types.WINDOW_SHOW_MESSAGE)
        self.log = self._collect(types.WINDOW_LOG_MESSAGE)
        self.progress = self._collect(types.PROGRESS)
        self.registrations = self._collect(types.CLIENT_REGISTER_CAPABILITY)
        self.refreshes = self._collect("onoma/refresh")
        self.saves = self._collect("onoma/save")
        self._collect(types.WINDOW_WORK_DONE_PROGRESS_CREATE)
        self.client.feature(types.WORKSPACE_CONFIGURATION)(lambda params: [self.settings])
        self.client.feature(types.WORKSPACE_APPLY_EDIT)(
            lambda params: types.ApplyWorkspaceEditResult(self.apply(params.edit))
        )

    def _collect(self, method):
        received = []
        self.client.feature(method)(lambda params: received.append(params))
        return received

    def open(self, file, text=None, language="usfm"):
        uri = file if isinstance(file, str) else file.as_uri()
        text = path_of(uri).read_bytes().decode("utf-8-sig") if text is None else text
        self.published[:] = [each for each in self.published if each.uri != uri]
        self.buffers[uri] = Buffer(self, uri, text)
        item = types.TextDocumentItem(uri, language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self.buffers[uri]

    def configure(self, **settings):
        self.settings = settings
        self.client.workspace_did_change_configuration(
            types.DidChangeConfigurationParams({"onoma": settings})
        )

    def apply(self, edit):
        """Like VS Code, it opens the files that an edit touches, and refuses an edit to an old version."""
        notes = (edit.change_annotations or {}).values()
        self.previews += [note.label for note in notes if note.needs_confirmation]
        changes = [(uri, None, edits) for uri, edits in (edit.changes or {}).items()]
        for change in edit.document_changes or ():
            if isinstance(change, types.CreateFile):
                path_of(change.uri).touch()
            else:
                changes.append((change.text_document.uri, change.text_document.version, change.edits))
        if any(
            version not in (None, (self.buffers.get(uri) or self.open(uri)).version)
            for uri, version, _ in changes
        ):
            return False
        for uri, _, edits in changes:
            self.buffers[uri].apply(edits)
        return True

    async def perform(self, action):
        if getattr(action, "edit", None):
            assert self.apply(action.edit)
        if command := action if isinstance(action, types.Command) else action.command:
            await self.execute(command.command, *command.arguments)

    async def execute(self, command, *arguments):
        return await self.client.workspace_execute_command_async(
            types.ExecuteCommandParams(command, arguments)
        )

    async def ask(self, method, params):
        return await asyncio.wait_for(self.client.protocol.send_request_async(method, params), _PATIENCE)

    async def catch_up(self):
        """Let the server finish what it does at once, for a test of what it does not send."""
        for _ in range(len(self.buffers) + 3):
            await self.ask("onoma/score", {"uri": "untitled:none"})

    async def wait(self, condition):
        for _ in range(_PATIENCE * 200):
            if condition():
                return
            await asyncio.sleep(0.005)
        raise AssertionError(f"It never happened. Last published: {self.published[-1:]}; log: {self.log}")

    def closed_diagnostics(self, path):
        return next(
            (list(each.diagnostics) for each in reversed(self.published) if each.uri == path.as_uri()), []
        )
