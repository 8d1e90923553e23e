"""pygls's protocol, mended so that every request is answered and queued edits can be coalesced."""

import asyncio
import json
import threading
from contextlib import suppress
from enum import Enum, EnumType
from typing import Any, BinaryIO

import msgspec
from lsprotocol import types
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol, lsp_method

Json = dict[str, Any]

_END = object()


class Protocol(LanguageServerProtocol):
    """Reads on a thread of its own, and handles the messages in order on the event loop.

    pygls reads a message only once the one before it is handled, so it never sees a queue.
    """

    _loop: asyncio.AbstractEventLoop
    _inbox: asyncio.Queue[object]
    _output: io_.StdoutWriter
    _is_initialized = _is_shut_down = False

    def __init__(self, server: LanguageServer, converter: Any) -> None:
        super().__init__(server, converter)
        # LSP asks that a value from a later version be ignored, and sent back as it came.
        for kind in vars(types).values():
            if isinstance(kind, EnumType):
                converter.register_structure_hook(kind, _member_or_value)
                converter.register_unstructure_hook(kind, lambda each: getattr(each, "value", each))

    async def serve(self, reader: BinaryIO, writer: BinaryIO) -> bool:
        """Run until the client exits or hangs up. Tell whether it asked for a shutdown first."""
        self._loop, self._inbox = asyncio.get_running_loop(), asyncio.Queue()
        self._output = io_.StdoutWriter(writer)
        self.set_writer(self._output)
        threading.Thread(target=self._read, args=(reader,), daemon=True).start()
        while (message := await self._inbox.get()) is not _END:
            if not isinstance(message, dict):
                self._refuse(
                    None, message if isinstance(message, JsonRpcException) else JsonRpcInvalidRequest()
                )
            elif message.get("method") == types.EXIT:
                break
            else:
                self._handle(message)
                # A request starts before the next edit is taken in. A run of edits is taken in at once.
                if "id" in message:
                    await asyncio.sleep(0)
        return self._is_shut_down

    def notify_plainly(self, method: str, params: Json) -> None:
        """Send parameters that are JSON already, which is several times quicker than converting them."""
        self._send({"method": method, "params": params})

    def structure_message(self, data: Json) -> Json:
        """Leave JSON as it is: `_handle` converts it, where a failure can be answered."""
        return data

    def handle_message(self, message: Any) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, message)

    def _read(self, reader: BinaryIO) -> None:
        def unreadable(error: Exception, _: object) -> None:
            self.handle_message(JsonRpcParseError.of(error))

        try:
            io_.run(threading.Event(), reader, self, error_handler=unreadable)
        finally:
            self.handle_message(_END)

    def _handle(self, data: Json) -> None:
        try:
            super().handle_message(self._structure(data))
            self._is_initialized |= data.get("method") == types.INITIALIZE
            self._is_shut_down |= data.get("method") == types.SHUTDOWN
        except JsonRpcException as error:
            if "method" in data and "id" in data:
                self._refuse(data["id"], error)
            elif isinstance(data.get("id"), str):
                # Whoever waits for a malformed answer must not wait for ever.
                refusal: Any = types.ResponseErrorMessage(data["id"], error.to_response_error())
                super().handle_message(refusal)

    def _structure(self, data: Json) -> Any:
        method = data.get("method", "")
        if data.get("jsonrpc") != self.VERSION or not isinstance(method, str):
            raise JsonRpcInvalidRequest()
        if not isinstance(data.get("id", 0), int | str):
            raise JsonRpcInvalidRequest()
        if method:
            if self._is_shut_down:
                raise JsonRpcInvalidRequest("The server has been shut down.")
            if not self._is_initialized and method != types.INITIALIZE:
                raise JsonRpcServerNotInitialized()
        if method and "id" in data:
            if method not in self.fm.features and method not in self.fm.builtin_features:
                raise JsonRpcMethodNotFound.of(method)
            if self.get_message_type(method) is None:
                return JsonRPCRequestMessage(data["id"], method, self.VERSION, data.get("params") or {})
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            raise JsonRpcInvalidParams() from error

    def _refuse(self, request: object, error: JsonRpcException) -> None:
        self._send({"id": request, "error": {"code": error.code, "message": error.message}})

    def _send(self, message: Json) -> None:
        message = {"jsonrpc": self.VERSION, **message}
        try:
            body = msgspec.json.encode(message)
        except UnicodeEncodeError:  # An editor's text may hold half of a surrogate pair.
            body = json.dumps(message).encode()
        self._output.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> Any:  # type: ignore[override]
        """pygls's own runs the command in a task that a cancellation does not reach."""
        if params.command not in self.fm.commands:
            raise JsonRpcInvalidParams(f"There is no command {params.command}.")
        return await self.fm.commands[params.command](params.arguments[0] if params.arguments else {})

    # pygls would keep copies of the documents, and corrupt them: only our handlers see these.

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_OPEN](params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_CLOSE](params)


def _member_or_value(value: object, kind: type[Enum]) -> object:
    try:
        return kind(value)
    except ValueError:
        if isinstance(value, int | str):
            return value
        raise


def argument(params: object, name: str) -> str:
    """A string among the parameters of a command, or of a request of our own."""
    value = optional_argument(params, name)
    if value is None:
        raise JsonRpcInvalidParams(f"`{name}` is missing.")
    return value


def optional_argument(params: object, name: str) -> str | None:
    if not isinstance(params, dict):
        raise JsonRpcInvalidParams("The parameters must be an object.")
    if isinstance(value := params.get(name), str | None):
        return value
    raise JsonRpcInvalidParams(f"`{name}` must be a string.")
