"""Copies of a Bible with errors planted in its names."""

import shutil
from collections import Counter
from pathlib import Path

import click

from evaluation.bible import books_in, read_bible
from evaluation.folders import copy_bible
from evaluation.mistakes import PLANTED, REAL, Mistake, read_mistakes, write_mistakes
from evaluation.planting.planter import Planter

DEFAULT_SHARE = 0.05

seed_option = click.option(
    "--seed", default=1, show_default=True, help="The same seed plants the same errors."
)
share_option = click.option(
    "--share",
    type=click.FloatRange(0, 1),
    default=DEFAULT_SHARE,
    show_default=True,
    help="The share of the verses that get an error.",
)


def plant(source: Path, target: Path, seed: int = 1, share: float = DEFAULT_SHARE) -> list[Mistake]:
    """Write a spoiled copy of `source`, and the list of its errors. Corrected verses are left alone."""
    bible = read_bible(source)
    corrected = {mistake.ref for mistake in read_mistakes(source / REAL)}
    edits = Planter(bible, seed, corrected).choose(round(share * len(bible.verses)))
    files = dict(bible.files)
    for start, end, text, mistake in reversed(edits):
        files[mistake.file] = files[mistake.file][:start] + text + files[mistake.file][end:]
    copy_bible(source, target)
    for file, text in files.items():
        (target / file).write_bytes(text.encode())
    if corrected:
        shutil.copyfile(source / REAL, target / REAL)
    mistakes = [edit.mistake for edit in edits]
    write_mistakes(target / PLANTED, mistakes)
    return mistakes


@click.command("plant")
@click.argument("bible", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@seed_option
@share_option
def plant_command(bible: Path, out: Path, seed: int, share: float) -> None:
    """Copy the USFM files of BIBLE to OUT with errors in them, and list those in OUT/mistakes.tsv."""
    if out.exists() and any(out.iterdir()):
        raise click.UsageError(f"{out} is not empty.")
    if not books_in(bible):
        raise click.UsageError(f"{bible} has no USFM files.")
    kinds = Counter(mistake.kind for mistake in plant(bible, out, seed, share))
    click.echo(f"{kinds.total()} errors: " + ", ".join(f"{n} {kind}" for kind, n in sorted(kinds.items())))
