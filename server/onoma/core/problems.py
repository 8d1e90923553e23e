"""What Onoma has to say about a file, as opposed to a name in it."""

from pathlib import Path
from typing import NamedTuple


class Problem(NamedTuple):
    """A notice or a mistake, with the file and the line (from 1) where they are known."""

    message: str
    path: Path | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        return f"{place}: {self.message}" if place else self.message


class InputError(Exception):
    """Input that cannot be used. The user sees its message and never a traceback."""

    def __init__(self, message: str, path: Path | None = None, line: int | None = None) -> None:
        self.problem = Problem(message, path, line)
        super().__init__(str(self.problem))
