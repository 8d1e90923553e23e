"""pygls's protocol, mended so that every request is answered and queued edits can be coalesced."""

import asyncio
import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO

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
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol, lsp_method

logger = logging.getLogger(__name__)

Json = dict[str, Any]


class Protocol(LanguageServerProtocol):
    """Reads on a thread of its own, and handles each message on the event loop.

    pygls reads a message only once the one before it is handled, so it never sees a queue.
    """

    _loop: asyncio.AbstractEventLoop
    _ended: asyncio.Event

    async def serve(self, reader: BinaryIO, writer: BinaryIO) -> bool:
        """Run until the client exits or hangs up. Tell whether it asked for a shutdown first."""
        self._loop = asyncio.get_running_loop()
        self._ended = asyncio.Event()
        self.set_writer(io_.StdoutWriter(writer))
        threading.Thread(target=self._read, args=(reader,), daemon=True).start()
        await self._ended.wait()
        return self._shutdown

    def notify_plainly(self, method: str, params: Json) -> None:
        """Send parameters that are JSON already, which is several times quicker than converting them."""
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def _read(self, reader: BinaryIO) -> None:
        try:
            io_.run(
                threading.Event(),
                reader,
                self,
                logger,
                lambda error, _: self._post(partial(self._refuse, None, JsonRpcParseError.of(error))),
            )
        finally:
            self._post(self._ended.set)

    def _post(self, action: Callable[[], object]) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(action)

    def structure_message(self, data: Json) -> Json:
        """Leave JSON as it is: `_handle` converts it, where a failure can be answered."""
        return data

    def handle_message(self, message: Any) -> None:
        self._post(partial(self._handle, message))

    def _handle(self, data: object) -> None:
        if not isinstance(data, dict):
            self._refuse(None, JsonRpcInvalidRequest())
            return
        try:
            super().handle_message(self._structure(data))
        except JsonRpcException as error:
            if "method" in data and "id" in data:
                self._refuse(data["id"], error)
            elif "id" in data:
                # Whoever waits for a malformed answer must not wait for ever.
                self._handle_response(data["id"], error=error.to_response_error())

    def _structure(self, data: Json) -> Any:
        method = data.get("method", "")
        if data.get("jsonrpc") != self.VERSION or not isinstance(method, str):
            raise JsonRpcInvalidRequest()
        if method and method != types.EXIT:
            if self._shutdown:
                raise JsonRpcInvalidRequest("The server has been shut down.")
            if self._workspace is None and method != types.INITIALIZE:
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
        refusal = {"code": error.code, "message": error.message}
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": refusal})

    @lsp_method(types.EXIT)
    def lsp_exit(self, *_: object) -> Any:
        self._ended.set()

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
