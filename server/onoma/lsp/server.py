"""Puts the server together, and runs it on standard input and output."""

import asyncio
import gc
import inspect
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, cast

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from onoma import __version__
from onoma.core.problems import InputError
from onoma.lsp import features
from onoma.lsp.state.session import Session
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import Client
from onoma.lsp.transport.protocol import Protocol

Handler = Callable[[Session, Any], Any]

# A feature's module is imported when it is first asked, so that it does not delay the first diagnostics.
REQUESTS = {
    types.TEXT_DOCUMENT_CODE_ACTION: "actions:code_actions",
    types.TEXT_DOCUMENT_HOVER: "hover:hover",
    types.TEXT_DOCUMENT_COMPLETION: "completion:complete",
    types.TEXT_DOCUMENT_DEFINITION: "navigation:definition",
    types.TEXT_DOCUMENT_REFERENCES: "navigation:references",
    types.TEXT_DOCUMENT_PREPARE_RENAME: "navigation:prepare_rename",
    types.TEXT_DOCUMENT_RENAME: "navigation:rename",
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: "outline:symbols",
    types.TEXT_DOCUMENT_INLAY_HINT: "outline:inlay_hints",
    "onoma/score": "overview:score",
    "onoma/names": "overview:names",
    "onoma/verses": "overview:verses",
    "onoma/decisions": "overview:decisions",
    "onoma/review": "review:next_question",
    "onoma/proposal": "review:proposal",
}
COMMANDS = {
    features.APPLY_FIX: "commands:apply_fix",
    features.FIX_EVERYWHERE: "commands:fix_everywhere",
    features.DECIDE: "commands:decide",
    features.TAKE_BACK: "commands:undo",
    "onoma.settle": "review:settle",
    "onoma.approveGuesses": "commands:approve_guesses",
    "onoma.checkFiles": "commands:check_files",
    "onoma.writeReport": "commands:write_report",
}

# Checking makes many small objects and few cycles, and each collection would delay a keystroke.
# So they are seldom, and all but the rare full ones go through few objects.
_COLLECTION_THRESHOLDS = 25_000, 0, 120


def serve() -> int:
    """Serve one editor, and give the exit code that the protocol asks for."""
    # Copies of the streams: a stray print must not reach the editor, nor the reading thread hold sys.stdin.
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    sys.stdout = sys.stderr
    # Failures reach the editor as answers and messages. pygls would also log each one.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = _Server("onoma", __version__, protocol_cls=Protocol)
    session = Session(Client(server))
    _register(server, session)
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.enable()

    async def run() -> bool:
        try:
            return await cast(Protocol, server.protocol).serve(reader, writer)
        finally:
            with suppress(BrokenPipeError):
                session.shutdown()

    return 0 if asyncio.run(run()) else 1


class _Server(LanguageServer):
    def report_server_error(self, error: Exception, source: object) -> None:
        """The guards around the handlers have reported it."""


def _register(server: LanguageServer, session: Session) -> None:
    notifications: dict[str, Handler] = {
        types.INITIALIZE: Session.initialize,
        types.INITIALIZED: Session.initialized,
        types.SHUTDOWN: Session.shutdown,
        types.TEXT_DOCUMENT_DID_OPEN: Session.did_open,
        types.TEXT_DOCUMENT_DID_CHANGE: Session.did_change,
        types.TEXT_DOCUMENT_WILL_SAVE: Session.will_save,
        types.TEXT_DOCUMENT_DID_SAVE: Session.did_save,
        types.TEXT_DOCUMENT_DID_CLOSE: Session.did_close,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: Session.did_change_files,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: Session.did_change_folders,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: Session.did_change_settings,
    }
    options = {
        types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions([features.QUICK_FIX, features.FIX_ALL])
    }
    for method, handler in notifications.items():
        server.feature(method)(_listening(session, handler))
    for method, name in REQUESTS.items():
        server.feature(method, options.get(method))(_answering(session, name))
    for command, name in COMMANDS.items():
        server.command(command)(_answering(session, name))


def feature(name: str) -> Handler:
    module, function = name.split(":")
    return cast(Handler, getattr(import_module(f"{features.__name__}.{module}"), function))


def _listening(session: Session, handler: Handler) -> Callable[[Any], None]:
    def listen(params: Any) -> None:
        with session.client.reporting():
            handler(session, params)

    return listen


def _answering(session: Session, name: str) -> Callable[[Any], Any]:
    async def answer(params: Any) -> Any:
        with _failing_plainly(session.client):
            if text_document := getattr(params, "text_document", None):
                await _first_check(session.workspace, text_document.uri)
            result = feature(name)(session, params)
            return await result if inspect.isawaitable(result) else result

    return answer


async def _first_check(workspace: Workspace, uri: str) -> None:
    """A request on a long file waits for that. After an edit, its positions would mean other words."""
    document = workspace.document(uri)
    if document and (translation := workspace.translation(document)):
        version = document.version
        await workspace.checked(translation, document.path)
        if workspace.document(uri) is not document or document.version != version:
            raise JsonRpcException("The file has changed.", types.LSPErrorCodes.ContentModified.value)


@contextmanager
def _failing_plainly(client: Client) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from None
    except JsonRpcException:
        raise
    except Exception as error:
        client.report(error)
        raise
