"""The program: `onoma`, or `python -m onoma`."""

import gc
import os


def run() -> None:
    # Starting a thread for each core costs more than the small matrices here could gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A command keeps nearly all that it builds, so collecting finds nothing. The server turns it on again.
    gc.disable()
    from onoma.cli import main

    try:
        main(prog_name="onoma")
    finally:
        # This spares the interpreter a last collection on its way out.
        gc.freeze()


if __name__ == "__main__":
    run()
