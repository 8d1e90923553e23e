"""Sharing work between cores where that pays: a stage for each file, or one job beside others."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from onoma.workspace.cache import Cache, Stage, trim
from onoma.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.context import BaseContext
    from multiprocessing.synchronize import Semaphore

T = TypeVar("T")
Progress = Callable[[float], None]

# A fork starts with all that is in memory. A spawned process must load it again.
_BYTES_WORTH_A_POOL = {"fork": 1 << 20, "spawn": 3 << 20}
# Each process soon has its own copy of much of the memory.
_MOST_PROCESSES = 4
# The limit of macOS.
_MOST_TICKETS = 32_767
# What a system raises if it cannot start or keep a pool.
_NO_POOL = (OSError, RuntimeError, ImportError)

_job_in_worker: Callable[..., Any]


def for_each_file(
    stage_of: Callable[[Path], Stage[T]], files: Sequence[Path], snapshot: Snapshot, progress: Progress
) -> list[T]:
    """Each file's result, which is saved for later runs and so comes back. `stage_of` must pickle."""
    cache, stages = snapshot.cache, {path: stage_of(path) for path in files}
    sizes = {path: snapshot.store.size(path) for path in files if cache.find(stages[path]) is None}
    pending = list(sizes)
    workers = min(_cores(), len(pending), _MOST_PROCESSES) - 1
    done: list[object] = []
    tickets = None
    with ExitStack() as stack:
        if workers > 0 and is_much(sum(sizes[path] for path in pending if stages[path].kind)):
            with suppress(*_NO_POOL):
                # A file takes a ticket. Handed out in advance, the last ones would keep a process waiting.
                tickets = _context().Semaphore(min(len(pending), _MOST_TICKETS))
                pool = _pool(partial(_save, stage_of, tickets), workers)
                stack.callback(pool.shutdown, cancel_futures=True)
                for path in pending:
                    pool.submit(_work, path).add_done_callback(done.append)
        # The pool works from the first file on, and this process from the last one back. Neighbours
        # share their names, so few names are judged in both.
        while pending and (tickets is None or tickets.acquire(False)):
            progress(min(len(done) / len(sizes), 1))
            done.append(cache.get(stages[pending.pop()], save=True))
    # If a worker has failed or the cache is read-only, its work is done again here.
    results = [cache.get(stages[path], save=True) for path in files]
    if sizes:
        trim()
    return results


def beside(job: Callable[[], T], size: int, steps: Iterable[object]) -> T | None:
    """Do a job on so much text in a fork, and the steps here until it ends. None if it was not done."""
    if _cores() < 2 or _start_method() != "fork" or not is_much(size):
        return None
    with suppress(*_NO_POOL), _pool(job, 1) as pool:
        running: Future[T] = pool.submit(_work)
        for _ in steps:
            if running.done():
                break
        return running.result()
    return None


def is_much(size: int) -> bool:
    """Whether the work on so many bytes of text is worth another process."""
    return size >= _BYTES_WORTH_A_POOL[_start_method()]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _pool(job: Callable[..., Any], workers: int) -> "Executor":
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(workers, _context(), _start_worker, (job,))


def _context() -> "BaseContext":
    from multiprocessing import get_context

    # The working folder may be a stranger's project, and must not supply a worker's modules.
    os.environ["PYTHONSAFEPATH"] = "1"
    return get_context(_start_method())


def _start_method() -> str:
    """A fork is safe only on Linux, in a process with one thread."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _start_worker(job: Callable[..., Any]) -> None:
    from multiprocessing import parent_process

    global _job_in_worker
    _job_in_worker = job
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_the_parent, daemon=True).start()


def _work(*arguments: object) -> Any:
    return _job_in_worker(*arguments)


def _save(stage_of: Callable[[Path], Stage[Any]], tickets: "Semaphore", path: Path) -> None:
    if tickets.acquire(False):
        Cache().get(stage_of(path), save=True)
