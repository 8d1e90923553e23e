"""Fitting the model, and testing it on each language without that language."""

from pathlib import Path

import click

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("fit")
@click.argument("planted", type=_FOLDER, required=False)
@click.option("--parallel", type=_FOLDER, help="Fit the guessed names from the .tsv files of this folder.")
@click.option("--without", multiple=True, metavar="NAME", help="Leave out the Bible in this folder.")
@click.option("--validate", is_flag=True, help="Also fit without each language in turn, and test on it.")
def fit_command(
    planted: Path | None, parallel: Path | None, without: tuple[str, ...], validate: bool
) -> None:
    """Rewrite Onoma's weights from the Bibles that `plant` wrote into the folders of PLANTED."""
    # Only fitting needs LightGBM.
    from evaluation.fitting.free_text import fit_free_text
    from evaluation.fitting.scripture import fit_scripture

    if not (planted or parallel):
        raise click.UsageError("Give PLANTED, or --parallel, or both.")
    if planted:
        fit_scripture(planted, without, validate)
    if parallel:
        fit_free_text(parallel, validate)
