"""The program: `onoma`, or `python -m onoma`."""

import atexit
import gc
import os
import signal
import sys
from contextlib import suppress


def run() -> None:
    # Starting a thread for each core costs more than the small matrices here could gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A command keeps nearly all that it builds, so collecting finds nothing. The server turns it on again.
    gc.disable()
    # Unwind when told to end, so that no scratch file or copy of the process is left.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    ends: list[SystemExit] = []
    # Registered first, so that it runs last.
    atexit.register(_leave, ends)
    from onoma.cli import main

    try:
        main(prog_name="onoma")
    except SystemExit as end:
        # Its traceback keeps what the command built from being freed. That of click's `Exit` is dropped.
        ends.append(end)
        raise


def _leave(ends: list[SystemExit]) -> None:
    """This spares the interpreter freeing each object on its way out."""
    if ends and isinstance(code := ends[0].code, int):
        with suppress(OSError, ValueError):
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(code)


if __name__ == "__main__":
    run()
