"""What the commands print. Text from users' files passes through `printable` first."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import TextIOWrapper
from pathlib import Path
from time import monotonic
from typing import TextIO

import click

from onoma.core.problems import Problem

FINDINGS = 1
FAILED = 2

# Control characters, line separators, directional overrides, and bytes of a name that were no text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_SECONDS_BEFORE_PROGRESS = 0.3


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def shown(path: Path) -> str:
    """A path as the user would type it here."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(text: str = "") -> None:
    """Print results. Colours are dropped unless the output is a terminal."""
    _write(text, sys.stdout)


def tell(notice: Problem | str) -> None:
    """Print a notice or a mistake on standard error."""
    if isinstance(notice, Problem) and notice.path is not None:
        notice = notice._replace(path=Path(shown(notice.path)))
    _write(printable(str(notice)), sys.stderr)


def print_json(value: object) -> None:
    """JSON is UTF-8 whatever the console's encoding is."""
    text = json.dumps(value, ensure_ascii=False)
    click.echo(_UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode())


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the fraction done. A bar appears on a terminal if the work is long."""
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    with ExitStack() as stack:
        due = monotonic() + _SECONDS_BEFORE_PROGRESS
        move: Callable[[float], None] | None = None

        def report(fraction: float) -> None:
            nonlocal move
            if move is None and monotonic() >= due:
                move = stack.enter_context(_bar(label))
            if move is not None:
                move(fraction)

        yield report


@contextmanager
def _bar(label: str) -> Iterator[Callable[[float], None]]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # With a thread to redraw it, this process could not be forked.
    with Progress(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(escape(printable(label)), total=1)
        yield lambda fraction: bar.update(task, completed=fraction, refresh=True)


def _write(text: str, stream: TextIO) -> None:
    # Windows gives a pipe or a file the system's code page, which has no room for most names.
    if isinstance(stream, TextIOWrapper) and stream.encoding != "utf-8" and not stream.isatty():
        stream.reconfigure(encoding="utf-8")
    encoding = stream.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), stream)
