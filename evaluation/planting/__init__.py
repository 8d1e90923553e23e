"""Copies of a Bible with errors planted in its names."""

import shutil
from collections import Counter
from pathlib import Path

import click

from evaluation.bible import books_in, read_bible
from evaluation.mistakes import PLANTED, REAL, Mistake, read_mistakes, write_mistakes
from evaluation.planting.planter import Planter

DEFAULT_SHARE = 0.05
_COMPANIONS = (REAL, "custom.vrs", "Settings.xml")


def plant(source: Path, target: Path, seed: int = 1, share: float = DEFAULT_SHARE) -> list[Mistake]:
    """Write a spoiled copy of `source`, and the list of its errors. Corrected verses are left alone."""
    bible = read_bible(source)
    corrected = {mistake.ref for mistake in read_mistakes(source / REAL)}
    edits = Planter(bible, seed, corrected).choose(round(share * len(bible.verses)))
    files = dict(bible.files)
    for start, end, text, mistake in reversed(edits):
        files[mistake.file] = files[mistake.file][:start] + text + files[mistake.file][end:]
    for file, text in files.items():
        (target / file).parent.mkdir(parents=True, exist_ok=True)
        (target / file).write_bytes(text.encode())
    for companion in _COMPANIONS:
        if (source / companion).exists():
            shutil.copyfile(source / companion, target / companion)
    mistakes = [edit.mistake for edit in edits]
    write_mistakes(target / PLANTED, mistakes)
    return mistakes


@click.command("plant")
@click.argument("bible", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=1, show_default=True, help="The same seed plants the same errors.")
@click.option(
    "--share",
    type=click.FloatRange(0, 1),
    default=DEFAULT_SHARE,
    show_default=True,
    help="The share of the verses that get an error.",
)
def plant_command(bible: Path, out: Path, seed: int, share: float) -> None:
    """Copy the USFM files of BIBLE to OUT with errors in them, and list those in OUT/mistakes.tsv."""
    if out.exists() and any(out.iterdir()):
        raise click.UsageError(f"{out} is not empty.")
    if out.resolve().is_relative_to(bible.resolve()):
        raise click.UsageError(f"{out} lies inside {bible}, where it would be read as a part of that Bible.")
    if not books_in(bible):
        raise click.UsageError(f"{bible} has no USFM files.")
    kinds = Counter(mistake.kind for mistake in plant(bible, out, seed, share))
    click.echo(f"{kinds.total()} errors: " + ", ".join(f"{n} {kind}" for kind, n in sorted(kinds.items())))
