"""Keeping what is learned from one translation up to date, without making the editor wait."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from onoma.analysis.learning import last_learned
from onoma.analysis.translation import Learned, Translation
from onoma.core.problems import InputError, Problem
from onoma.lsp.state import jobs
from onoma.lsp.state.worker import run_apart
from onoma.lsp.transport.client import Client, in_turns
from onoma.measures.function_words import FunctionWords, choose_function_words
from onoma.messages.language import Texts, tr

# This much text is learned in less time than a process takes to start.
_SMALL_BYTES = 50_000
# Unsaved text is learned after a pause in typing: these seconds, or so many times what learning takes.
_PAUSE = 1.5
_PAUSE_PER_COST = 10
# Seconds for which a step of a review keeps the lexicon as it is.
_HOLD = 60.0
# Seconds until it tries again by itself: after a first failure, and after many or a cancellation.
_FIRST_RETRY, _LAST_RETRY = 2.0, 120.0
_UNCHECKED = Texts(
    {
        "cancelled": "Nothing was checked, because learning the names was cancelled. Onoma will try again.",
        "failed": "Nothing was checked, because learning the names failed. Onoma will try again.",
    }
)


class Learner:
    def __init__(
        self, latest: Callable[[], Translation], client: Client, changed: Callable[[], None]
    ) -> None:
        """`latest` gives the files as they are now. `changed` is called when there is news to publish."""
        self._latest = latest
        self._client = client
        self._changed = changed
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_stale = self._is_stopped = False
        self._cost, self._retry = 0.0, _FIRST_RETRY
        self._held_until = 0.0
        self._ended = asyncio.Event()
        # Why nothing is checked, if no learning has come to its end.
        self.failure: Problem | None = None
        self._function_words: FunctionWords | None = None
        self._learned = last_learned(latest())
        if self.is_ready and not self._is_small():
            # What was recalled will do for the first keystrokes, which then have the processor to themselves.
            self.learn_after_a_pause()
        else:
            self.learn()

    @property
    def is_ready(self) -> bool:
        """Until something is learned, every name would seem to be missing."""
        return self._learned is not None

    @property
    def translation(self) -> Translation:
        """The files as they are now, with what was learned last."""
        return replace(self._latest(), learned=self._learned or Learned())

    async def function_words(self) -> FunctionWords:
        """They come with the learning. Before that, an estimate needs every file read here, one at a time."""
        translation = self.translation
        if self._function_words is None:
            snapshot = translation.snapshot
            listed = choose_function_words(snapshot.settings.function_words, translation.language, tuple)
            is_due = listed.method == "frequency" and not snapshot.cache.find(
                translation.choosing_function_words()
            )
            async for path in in_turns(translation.files if is_due else ()):
                snapshot.documents.read(path)
            self._function_words = translation.function_words
        return self._function_words

    def learn(self) -> None:
        """Learn from the text as it is now. Calls that come while it learns make one more round."""
        self._stop_timer()
        self._is_stale = True
        if self._task is not None:
            return
        if self._is_small():
            self._is_stale = False
            with self._trying():
                self._use(*jobs.learn(self._latest(), lambda _: None))
        elif self.is_ready and (rest := self._held_until - time.monotonic()) > 0:
            self.learn_after_a_pause(rest)
        else:
            self._task = self._client.start(self._learn_apart())

    def hold(self, is_held: bool) -> None:
        """Put learning off, or take it up. A review would check every book again for each new lexicon."""
        self._held_until = time.monotonic() + _HOLD * is_held
        if self._is_stale and not is_held:
            self.learn()

    def learn_after_a_pause(self, pause: float = _PAUSE) -> None:
        self._stop_timer()
        pause = max(pause, _PAUSE_PER_COST * self._cost)
        self._timer = asyncio.get_running_loop().call_later(pause, self.learn)

    async def settle(self) -> None:
        """Wait until there is something to check with. After a failure, that takes another try."""
        if not self.is_ready and self._task is None:
            self.learn()
        if not self.is_ready and self._task:
            self._ended.clear()
            await self._ended.wait()
        if not self.is_ready:
            raise InputError(*self.failure or _unchecked("cancelled"))

    def stop(self) -> None:
        self._is_stopped = True
        self._stop_timer()
        self._ended.set()
        if self._task:
            self._task.cancel()

    async def _learn_apart(self) -> None:
        with self._trying():
            while self._is_stale:
                self._is_stale = False
                started = time.monotonic()
                with self._client.progress(tr("Learning names")) as progress:
                    self._use(*await run_apart(partial(jobs.learn, self._latest()), progress))
                self._cost = time.monotonic() - started
                if self._is_stale:
                    # An editor that saves every few seconds must not keep a processor busy.
                    await asyncio.sleep(self._cost)
        self._task = None

    def _use(self, learned: Learned, function_words: FunctionWords) -> None:
        self._learned, self._function_words = learned, function_words
        self.failure, self._retry = None, _FIRST_RETRY
        self._ended.set()
        self._changed()

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except asyncio.CancelledError:
            if self._is_stopped:
                raise
            self._try_again("cancelled", _LAST_RETRY)
        except Exception as error:
            self._client.report(error)
            self._try_again("failed", self._retry)
            self._retry = min(2 * self._retry, _LAST_RETRY)

    def _try_again(self, outcome: str, pause: float) -> None:
        self.learn_after_a_pause(pause)
        if not self.is_ready:
            if self.failure is None:
                self._client.tell(_unchecked(outcome).message)
            self.failure = _unchecked(outcome)
            self._ended.set()
            self._changed()

    def _is_small(self) -> bool:
        translation = self._latest()
        files = *translation.files, *translation.snapshot.layout.source_files
        return sum(map(translation.snapshot.store.size, files)) <= _SMALL_BYTES

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()


def _unchecked(outcome: str) -> Problem:
    return Problem(_UNCHECKED[outcome])
