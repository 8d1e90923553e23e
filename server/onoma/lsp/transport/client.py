"""The editor as the server sees it: what it can do, and the ways of telling it things."""

import asyncio
import traceback
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar, cast
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from onoma.core.problems import InputError
from onoma.core.steps import Steps
from onoma.lsp.transport.protocol import Json, Protocol

T = TypeVar("T")

# Seconds for which long work may go on before the editor has a turn.
_TURN = 0.005
# An edit takes several rounds of the loop to become diagnostics. A timed sleep would leave it idle.
_ROUNDS = 8


class Client:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._protocol = cast(Protocol, server.protocol)
        self._tasks: set[asyncio.Task[None]] = set()
        self._last_failure = ""

    @property
    def encoding(self) -> str:
        """The units in which the editor counts columns."""
        return types.PositionEncodingKind(self._server.workspace.position_encoding).value

    def capability(self, name: str) -> Any:
        """A client capability by its dotted name, or None if the editor does not declare it."""
        value: Any = self._server.client_capabilities
        for part in name.split("."):
            value = getattr(value, part, None)
        return value

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self._server.window_show_message(types.ShowMessageParams(kind, message))

    def log(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self._server.window_log_message(types.LogMessageParams(kind, message))

    def report(self, error: BaseException) -> None:
        """Tell the user of a failure, but not at every keystroke."""
        message = str(error)
        if not isinstance(error, InputError):
            message = f"Onoma failed: {error!r}. This is a bug, and the server's log says where."
        if message != self._last_failure:
            self._last_failure = message
            self.tell(message, types.MessageType.Error)
            self.log("".join(traceback.format_exception(error)), types.MessageType.Error)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Report a failure, and carry on."""
        try:
            yield
        except Exception as error:
            self.report(error)

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
        """Run work in the background, and report its failure."""

        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.remove(task)
            if not task.cancelled() and (error := task.exception()):
                self.report(error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finish)
        return task

    def publish(self, uri: str, diagnostics: list[Json], version: int | None = None) -> None:
        params: Json = {"uri": uri, "diagnostics": diagnostics}
        if version is not None:
            params["version"] = version
        self._protocol.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    @property
    def is_extended(self) -> bool:
        """Whether the editor knows Onoma's own notifications."""
        experimental = self.capability("experimental")
        return isinstance(experimental, dict) and experimental.get("onoma") is True

    def notify(self, method: str, params: Json) -> None:
        if self.is_extended:
            self._protocol.notify_plainly(method, params)

    def refresh_inlay_hints(self) -> None:
        if self.capability("workspace.inlay_hint.refresh_support"):
            self.start(self.ask(types.WORKSPACE_INLAY_HINT_REFRESH))

    async def ask(self, method: str, params: object = None) -> Any:
        """The editor's answer to a request, or None if it fails."""
        with suppress(JsonRpcException):
            return await self._protocol.send_request_async(method, params)
        return None

    async def apply(self, label: str, edit: types.WorkspaceEdit) -> bool:
        """Ask the editor to make an edit, and say whether it did."""
        if not self.capability("workspace.apply_edit"):
            return False
        answer = await self.ask(types.WORKSPACE_APPLY_EDIT, types.ApplyWorkspaceEditParams(edit, label))
        return bool(answer and answer.applied)

    @contextmanager
    def progress(self, title: str) -> Iterator[Callable[[float], None]]:
        """Show a progress bar from the first report on. Its button cancels the current task."""
        bar = _Bar(self._server, title)
        try:
            yield bar.report if self.capability("window.work_done_progress") else lambda _: None
        finally:
            bar.end()


class _Bar:
    """Never waits for the editor: reports are dropped until it has made room for the bar."""

    def __init__(self, server: LanguageServer, title: str) -> None:
        self._server = server
        self._progress = server.work_done_progress
        self._title = title
        self._token = str(uuid4())
        self._task = asyncio.current_task()
        self._percentage: int | None = None
        self._begun = self._ended = False

    def report(self, fraction: float) -> None:
        percentage = min(max(int(100 * fraction), 0), 100)
        if self._percentage is None:
            params = types.WorkDoneProgressCreateParams(self._token)
            self._server.window_work_done_progress_create(params).add_done_callback(self._begin)
        elif self._begun and percentage > self._percentage:
            self._progress.report(self._token, types.WorkDoneProgressReport(percentage=percentage))
        self._percentage = max(percentage, self._percentage or 0)

    def end(self) -> None:
        self._ended = True
        if self._begun:
            self._progress.end(self._token, types.WorkDoneProgressEnd())

    def _begin(self, creation: Any) -> None:
        if creation.cancelled() or creation.exception():
            return
        self._begun = True
        begin = types.WorkDoneProgressBegin(self._title, cancellable=True, percentage=self._percentage)
        self._progress.begin(self._token, begin)
        if self._ended:
            self.end()
        elif task := self._task:
            self._progress.tokens[self._token].add_done_callback(lambda _: task.cancel())


async def in_turns(items: Iterable[T]) -> AsyncIterator[T]:
    """The steps of long work, between which the editor's waiting messages are dealt with."""
    due = 0.0
    for item in items:
        if monotonic() >= due:
            for _ in range(_ROUNDS):
                await asyncio.sleep(0)
            due = monotonic() + _TURN
        yield item


async def by_turns(steps: Steps[T]) -> T:
    """The result of such steps."""
    results = []

    def keeping() -> Steps[None]:
        results.append((yield from steps))

    async for _ in in_turns(keeping()):
        pass
    return results[0]
