"""Lists of known mistakes: those that were planted, and those that translators later corrected."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

PLANTED = "mistakes.tsv"
REAL = "corrections.tsv"


class Mistake(NamedTuple):
    file: str
    ref: str
    kind: str
    # The wrong text, which is empty for a name that was left out.
    old: str
    # The right text, which is empty for a name that was put in.
    new: str


def read_mistakes(path: Path) -> list[Mistake]:
    """Empty if there is no such file."""
    rows = path.read_text(encoding="utf-8-sig").splitlines()[1:] if path.exists() else []
    return [Mistake(*row.split("\t")) for row in rows if row]


def write_mistakes(path: Path, mistakes: Iterable[Mistake]) -> None:
    rows = "".join("\t".join(row) + "\n" for row in (Mistake._fields, *mistakes))
    path.write_text(rows, encoding="utf-8", newline="\n")
