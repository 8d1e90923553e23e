"""Working through a project's files by way of the cache, on several cores where that pays."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from onoma.workspace import cache
from onoma.workspace.store import Store

T = TypeVar("T")

_BYTES_WORTH_SHARING = 1 << 20
# Each process soon has its own copy of much of the memory.
_MOST_PROCESSES = 4


def for_each_file(
    files: Sequence[Path],
    store: Store,
    stored: Callable[[Path], T | None],
    made: Callable[[Path], T],
    progress: Callable[[float], None],
) -> list[T]:
    """Each file's value: `stored` reads it from the cache, and `made` computes it and saves it there."""
    values = {path: stored(path) for path in files}
    sizes = {path: store.size(path) for path in files if values[path] is None}
    # The largest first, so that the shares come out even.
    pending = sorted(sizes, key=sizes.__getitem__, reverse=True)
    processes = min(_cores(), len(pending)) if sum(sizes.values()) >= _BYTES_WORTH_SHARING else 1
    with _copies([pending[share::processes] for share in range(1, processes)], made):
        own = pending[::processes]
        for done, path in enumerate(own):
            progress(done / len(own))
            values[path] = made(path)
    # A copy may have failed, or the cache may be read-only.
    results = [values[path] or stored(path) or made(path) for path in files]
    if pending:
        cache.trim()
    return results


def _cores() -> int:
    """Only a fork starts with all that is in memory. It is safe on Linux, in a process with one thread."""
    if sys.platform == "linux" and threading.active_count() == 1:
        return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)
    return 1


@contextmanager
def _copies(shares: Sequence[Sequence[Path]], work: Callable[[Path], object]) -> Iterator[None]:
    """Let a copy of this process work on each share meanwhile, and wait for them."""
    copies = []
    try:
        for share in shares:
            if copy := _fork(share, work):
                copies.append(copy)
        yield
    except BaseException:
        for copy in copies:
            with suppress(ProcessLookupError):
                os.kill(copy, signal.SIGTERM)
        raise
    finally:
        for copy in copies:
            # Under a parent that ignores SIGCHLD, this waits and then finds no child.
            with suppress(ChildProcessError):
                os.waitpid(copy, 0)


def _fork(share: Sequence[Path], work: Callable[[Path], object]) -> int | None:
    try:
        copy = os.fork()
    except OSError:
        return None
    if not copy:
        try:
            for path in share:
                work(path)
        finally:
            os._exit(0)
    return copy
