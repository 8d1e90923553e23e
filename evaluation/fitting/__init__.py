"""Fitting the model, and testing it on each language without that language."""

from pathlib import Path

import click


@click.command("fit")
@click.argument("planted", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--without", multiple=True, metavar="NAME", help="Leave out the Bible in this folder.")
@click.option("--validate", is_flag=True, help="Also fit without each language in turn, and test on it.")
def fit_command(planted: Path, without: tuple[str, ...], validate: bool) -> None:
    """Rewrite Onoma's weights from the Bibles that `plant` wrote into the folders of PLANTED."""
    # Only fitting needs LightGBM.
    from evaluation.fitting.scripture import fit_scripture

    fit_scripture(planted, without, validate)
