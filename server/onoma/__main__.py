"""The program: `onoma`, or `python -m onoma`."""

import gc
import os
import sys


def run() -> None:
    # Starting a thread for each core costs more than the small matrices here could gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:2] != ["serve"]:
        # A command builds millions of objects and keeps them to its end, so collecting finds nothing.
        gc.disable()
    from onoma.cli import main

    try:
        main(prog_name="onoma")
    finally:
        # This spares the interpreter a last collection on its way out.
        gc.freeze()


if __name__ == "__main__":
    run()
