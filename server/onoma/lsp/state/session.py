"""One editor's session: its settings, its notifications, and the parts that act on them."""

import asyncio
import time

from lsprotocol import types

from onoma import formats
from onoma.lsp.state.decisions import Decisions
from onoma.lsp.state.documents import path_of
from onoma.lsp.state.options import Options
from onoma.lsp.state.publisher import Publisher
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import Client
from onoma.messages.language import follow_editor

# Not every editor watches files, and none watches those outside its workspace. So the server also looks:
# after these seconds, or after so many times as long as the last look took.
_POLL = 1.0
_POLL_PER_COST = 100
_WATCHED_SUFFIXES = (
    *formats.SUFFIXES,
    *formats.SHARED_SUFFIXES,
    ".txt",
    ".vrs",
    ".csv",
    ".tsv",
    ".xlsx",
    ".tbx",
)


class Session:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.workspace = Workspace(client, lambda: self.publisher.schedule())
        self.publisher: Publisher = Publisher(self.workspace, client)
        self.decisions = Decisions(self.workspace, client)
        self._poll: asyncio.Task[None] | None = None
        # An automatic save says nothing of whether the verse is finished.
        self._saves_by_itself = False

    @property
    def options(self) -> Options:
        return self.publisher.options

    def initialize(self, params: types.InitializeParams) -> None:
        follow_editor(params.locale)
        uris = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
        self.workspace.folders = list(filter(None, map(path_of, uris)))
        self._configure(params.initialization_options)
        self._poll = self.client.start(self._watch_the_disk())

    def initialized(self, _: types.InitializedParams) -> None:
        self.client.start(self._fetch_settings())
        if self.client.capability("workspace.did_change_watched_files.dynamic_registration"):
            suffixes = [each[1:] for suffix in _WATCHED_SUFFIXES for each in (suffix, suffix.upper())]
            watcher = types.FileSystemWatcher(f"**/*.{{{','.join(suffixes)}}}")
            options = types.DidChangeWatchedFilesRegistrationOptions([watcher])
            self._register(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        if self.client.capability("workspace.did_change_configuration.dynamic_registration"):
            self._register(types.WORKSPACE_DID_CHANGE_CONFIGURATION)

    def shutdown(self, _: None = None) -> None:
        self.decisions.closing()
        self.publisher.stop()
        self.workspace.stop()
        if self._poll:
            self._poll.cancel()

    def did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        if reopened := self.workspace.document(params.text_document.uri):
            self.publisher.forget(reopened)
        self.workspace.open(params.text_document)

    def did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        self.workspace.change(params)
        self.decisions.notice_change()
        document = self.workspace.document(params.text_document.uri)
        if document and self.options.check_on == "type":
            self.publisher.typist.typed(document, document.stroke)
            self.publisher.schedule()

    def will_save(self, params: types.WillSaveTextDocumentParams) -> None:
        self._saves_by_itself = params.reason == types.TextDocumentSaveReason.AfterDelay

    def did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        if document := self.workspace.document(params.text_document.uri):
            if not self._saves_by_itself:
                self.publisher.typist.leave()
            self._saves_by_itself = False
            self.decisions.saved(document)
            self.workspace.save(document)
            self.publisher.repeat(document)

    def did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        if document := self.workspace.document(params.text_document.uri):
            self.decisions.closing(document)
            self.publisher.forget(document)
            self.workspace.close(document.uri)
            self.workspace.refresh()

    def did_change_files(self, _: types.DidChangeWatchedFilesParams) -> None:
        self.workspace.refresh()

    def did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        for folder in filter(None, (path_of(each.uri) for each in params.event.removed)):
            self.workspace.remove_folder(folder)
        self.workspace.folders += filter(None, (path_of(each.uri) for each in params.event.added))
        self.workspace.touch()

    def did_change_settings(self, params: types.DidChangeConfigurationParams) -> None:
        self._configure(params.settings)
        self.client.start(self._fetch_settings())

    def _register(self, method: str, options: object = None) -> None:
        params = types.RegistrationParams([types.Registration(method, method, options)])
        self.client.start(self.client.ask(types.CLIENT_REGISTER_CAPABILITY, params))

    async def _fetch_settings(self) -> None:
        if self.client.capability("workspace.configuration"):
            params = types.ConfigurationParams([types.ConfigurationItem(section="onoma")])
            for settings in await self.client.ask(types.WORKSPACE_CONFIGURATION, params) or ():
                self._configure(settings)

    def _configure(self, settings: object) -> None:
        old = self.options
        with self.client.reporting():
            self.publisher.options = old.updated(settings)
        if self.options != old and self.workspace.documents:
            self.workspace.touch()
            self.client.refresh_inlay_hints()

    async def _watch_the_disk(self) -> None:
        cost = 0.0
        while True:
            await asyncio.sleep(max(_POLL, _POLL_PER_COST * cost))
            started = time.monotonic()
            with self.client.reporting():
                cost = 0.0 if self.workspace.refresh() else time.monotonic() - started
