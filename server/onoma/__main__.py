"""The program: `onoma`, or `python -m onoma`."""

import gc
import os
import signal
import sys


def run() -> None:
    # Starting a thread for each core costs more than the small matrices here could gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A command keeps nearly all that it builds, so collecting finds nothing. The server turns it on again.
    gc.disable()
    # Unwind when told to end, so that no scratch file or copy of the process is left.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    from onoma.cli import main

    try:
        main(prog_name="onoma")
    finally:
        # This spares the interpreter a last collection on its way out.
        gc.freeze()


if __name__ == "__main__":
    run()
