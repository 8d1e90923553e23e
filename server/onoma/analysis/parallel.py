"""Running a stage on each file, on several cores where that pays. Results come back by way of the cache."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from onoma.workspace.cache import Cache, Stage, trim
from onoma.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
Progress = Callable[[float], None]

# A fork starts with all that is in memory. A spawned process must load it again.
_BYTES_WORTH_A_POOL = {"fork": 1 << 20, "spawn": 3 << 20}
# Each process soon has its own copy of much of the memory.
_MOST_PROCESSES = 4

_stage_in_worker: Callable[[Path], Stage[Any]]


def for_each_file(
    stage_of: Callable[[Path], Stage[T]], files: Sequence[Path], snapshot: Snapshot, progress: Progress
) -> list[T]:
    """Each file's result, which is saved for later runs. `stage_of` must pickle."""
    cache, stages = snapshot.cache, {path: stage_of(path) for path in files}
    sizes = {path: snapshot.store.size(path) for path in files if cache.find(stages[path]) is None}
    pending = sorted(sizes, key=sizes.__getitem__, reverse=True)
    shared = {path: sizes[path] for path in pending if stages[path].kind}
    with _in_a_pool(stage_of, shared) as futures:
        while pending:
            progress(1 - len(pending) / len(sizes))
            # The pool works down from the largest file, and this process up from the smallest.
            is_free = pending[-1] not in futures or futures[pending[-1]].cancel()
            path = pending.pop(-1 if is_free else 0)
            if not is_free and path in futures:
                # If the worker has failed or the cache is read-only, the work is done again here.
                futures[path].exception()
            cache.get(stages[path], save=True)
    if sizes:
        trim()
    return [cache.get(stages[path]) for path in files]


@contextmanager
def _in_a_pool(
    stage_of: Callable[[Path], Stage[Any]], sizes: dict[Path, int]
) -> Iterator["dict[Path, Future[None]]"]:
    method = _start_method()
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    workers = min(cores, len(sizes), _MOST_PROCESSES) - 1
    futures = {}
    with ExitStack() as stack:
        if workers > 0 and sum(sizes.values()) >= _BYTES_WORTH_A_POOL[method]:
            from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
            from multiprocessing import get_context

            # The working folder may be a stranger's project, and must not supply a worker's modules.
            os.environ["PYTHONSAFEPATH"] = "1"
            with suppress(OSError, NotImplementedError, BrokenExecutor):
                pool = ProcessPoolExecutor(workers, get_context(method), _start_worker, (stage_of,))
                stack.callback(pool.shutdown, cancel_futures=True)
                futures = {path: pool.submit(_work, path) for path in sizes}
        yield futures


def _start_method() -> str:
    """A fork is safe only on Linux, in a process with one thread."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _start_worker(stage_of: Callable[[Path], Stage[Any]]) -> None:
    from multiprocessing import parent_process

    global _stage_in_worker
    _stage_in_worker = stage_of
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_the_parent, daemon=True).start()


def _work(path: Path) -> None:
    Cache().get(_stage_in_worker(path), save=True)
