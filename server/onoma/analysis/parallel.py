"""Sharing work between cores where that pays: a job for each of many items, or one job beside others."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from onoma.workspace.cache import Cache, Stage, trim
from onoma.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.context import BaseContext
    from multiprocessing.synchronize import Semaphore

T = TypeVar("T")
Item = TypeVar("Item")
Progress = Callable[[float], None]

# A fork starts with all that is in memory. A spawned process must load it again.
_BYTES_WORTH_A_POOL = {"fork": 1 << 20, "spawn": 3 << 20}
# Each process soon has its own copy of much of the memory.
_MOST_PROCESSES = 4
# The limit of macOS.
_MOST_TICKETS = 32_767
# In seconds. A worker stands idle until a thread here has read its result, which takes several turns.
_SWITCH_INTERVAL = 0.0002
# What a system raises if it cannot start or keep a pool.
_NO_POOL = (OSError, RuntimeError, ImportError)

_job_in_worker: Callable[..., Any]
# Those that this process has, or works in.
_pools = 0


def for_each_file(
    stage_of: Callable[[Path], Stage[T]], files: Sequence[Path], snapshot: Snapshot, progress: Progress
) -> list[T]:
    """Each file's result, which is saved for later runs and so comes back. `stage_of` must pickle."""
    cache, stages = snapshot.cache, {path: stage_of(path) for path in files}
    pending = [path for path in files if cache.find(stages[path]) is None]
    size = sum(snapshot.store.size(path) for path in pending if stages[path].kind)
    for done, (path, _) in enumerate(shared(partial(_save, stage_of), pending, size)):
        progress(done / len(pending))
        cache.get(stages[path], save=True)
    if pending:
        trim()
    return [cache.get(stages[path], save=True) for path in files]


def shared(job: Callable[[Item], T], items: Sequence[Item], size: int) -> Iterator[tuple[Item, T | None]]:
    """Each item, with the job's result if another process has done it. With None it is the caller's to do.

    `size` is that of their text. The job, the items and the results must pickle.
    """
    workers = min(_free_cores(), len(items), _MOST_PROCESSES) - 1
    waiting: deque[tuple[Item, Future[T]]] = deque()
    with ExitStack() as stack:
        if workers > 0 and is_much(size):
            with suppress(*_NO_POOL):
                # An item takes a ticket. Handed out in advance, the last ones would keep a process waiting.
                tickets = _context().Semaphore(min(len(items), _MOST_TICKETS))
                # A fork has the items, and needs only their numbers.
                has_items = _start_method() == "fork"
                its_job = partial(_with_a_ticket, (lambda at: job(items[at])) if has_items else job, tickets)
                pool = stack.enter_context(_pool(its_job, workers))
                sent = range(len(items)) if has_items else items
                waiting += zip(items, [pool.submit(_work, each) for each in sent], strict=True)
        if not waiting:
            yield from ((item, None) for item in reversed(items))
        # The pool works from the first item on, and this process from the last one back. Neighbours
        # share their names, so few names are judged in both.
        while waiting:
            if waiting[0][1].done():
                yield _with_result(*waiting.popleft())
            elif tickets.acquire(False):
                yield waiting.pop()[0], None
            else:
                break
    # Wait for the pool's end, and never for a result: under Wine its thread may sleep until then.
    yield from starmap(_with_result, waiting)


def _with_result(item: Item, future: "Future[T]") -> tuple[Item, T | None]:
    """What has failed there is done again here, where its error can be told."""
    return item, None if future.cancelled() or future.exception() else future.result()


def beside(job: Callable[[], T], size: int, steps: Iterable[object], needs_fork: bool = True) -> T | None:
    """Do a job on so much text elsewhere, and the steps here until it ends. None if it was not done."""
    if (needs_fork and _start_method() != "fork") or not may_share(size):
        return None
    with suppress(*_NO_POOL), _pool(job, 1) as pool:
        running: Future[T] = pool.submit(_work)
        for _ in steps:
            if running.done():
                break
        return running.result()
    return None


def may_share(size: int) -> bool:
    return _free_cores() > 1 and is_much(size)


def is_much(size: int) -> bool:
    """Whether the work on so many bytes of text is worth another process."""
    return size >= _BYTES_WORTH_A_POOL[_start_method()]


def _free_cores() -> int:
    """Work that is already shared is not shared again."""
    return 1 if _pools else _cores()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _pool(job: Callable[..., Any], workers: int) -> Iterator["Executor"]:
    from concurrent.futures import ProcessPoolExecutor

    global _pools
    pool = ProcessPoolExecutor(workers, _context(), _start_worker, (job,))
    _pools, interval = _pools + 1, sys.getswitchinterval()
    # Windows cannot wait for less than a millisecond, and would spin.
    sys.setswitchinterval(_SWITCH_INTERVAL if sys.platform == "linux" else interval)
    try:
        yield pool
    finally:
        _pools -= 1
        sys.setswitchinterval(interval)
        pool.shutdown(cancel_futures=True)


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

    global _job_in_worker, _pools
    _job_in_worker, _pools = job, 1
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_the_parent, daemon=True).start()


def _work(*arguments: object) -> Any:
    return _job_in_worker(*arguments)


def _with_a_ticket(job: Callable[[Any], T], tickets: "Semaphore", item: object) -> T | None:
    return job(item) if tickets.acquire(False) else None


def _save(stage_of: Callable[[Path], Stage[Any]], path: Path) -> None:
    Cache().get(stage_of(path), save=True)
