"""Finding Bibles in folders, and copying them."""

import shutil
from pathlib import Path

import click

from evaluation.bible import books_in

# The files that say how the verses are numbered.
_NUMBERING = ("custom.vrs", "Settings.xml")


def bibles_in(folder: Path) -> list[Path]:
    """The folder itself if it has books, or else each folder below it that has."""
    folders = sorted({book.parent for book in books_in(folder)})
    if not folders:
        raise click.UsageError(f"There are no USFM files in {folder}.")
    return [folder] if folder in folders else folders


def copy_bible(source: Path, target: Path) -> None:
    """The text alone, without a names table or Onoma's settings."""
    for path in (*books_in(source), *(source / name for name in _NUMBERING)):
        if path.exists():
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
