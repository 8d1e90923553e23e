"""Long work, done in a process of its own: on a thread it would hold the GIL against typing.

The job goes down one pipe, and reports of progress and then the outcome come up another.
"""

import asyncio
import gc
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from onoma.core.problems import InputError, Problem

T = TypeVar("T")
Progress = Callable[[float], None]

_LENGTH_BYTES = 8


async def run_apart(job: Callable[[Progress], T], progress: Progress) -> T:
    """Run a job that can be pickled. Cancelling the caller ends the process."""
    # Either flag keeps the working folder, which may be a stranger's project, off the module path.
    flag = "-I" if sys.flags.isolated else "-P"
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, flag, "-m", __name__, stdin=pipe, stdout=pipe
    )
    assert child.stdin and child.stdout
    try:
        child.stdin.write(pickle.dumps(job))
        child.stdin.close()
        while True:
            length = int.from_bytes(await child.stdout.readexactly(_LENGTH_BYTES))
            message: float | Problem | list[T] = pickle.loads(await child.stdout.readexactly(length))
            if isinstance(message, Problem):
                raise InputError(*message)
            if isinstance(message, list):
                return message[0]
            progress(message)
    except asyncio.IncompleteReadError:
        raise InputError("Onoma's background process ended early. Its log may say why.") from None
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


def _work() -> None:
    # A job keeps nearly all that it builds, so collecting finds nothing.
    gc.disable()
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(message: Any) -> None:
        data = pickle.dumps(message)
        pipe.write(len(data).to_bytes(_LENGTH_BYTES) + data)
        pipe.flush()

    # If the server has gone, the next report ends the work.
    with suppress(BrokenPipeError):
        try:
            send([pickle.load(sys.stdin.buffer)(send)])
        except InputError as error:
            send(error.problem)


if __name__ == "__main__":
    _work()
