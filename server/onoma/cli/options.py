"""The arguments that several commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from onoma.cli.console import progress
from onoma.project.selection import Selection, select
from onoma.project.settings import Options

PATH = click.Path(path_type=Path)


def project_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --source, --table and --language, and hand them to the command as `options`."""

    @click.option("--source", type=PATH, help="The file or folder that was translated.")
    @click.option("--table", "tables", type=PATH, multiple=True, help="A glossary to use too. Repeatable.")
    @click.option("--language", metavar="CODE", help="The language of the translation.")
    @wraps(command)
    def run(source: Path | None, tables: tuple[Path, ...], language: str | None, **rest: Any) -> None:
        command(options=Options(source, tables, language), **rest)

    return run


def learned(paths: Sequence[Path], options: Options) -> list[Selection]:
    """The translations that the paths name, with their renderings learned."""
    selections = select(paths, options)
    for selection in selections:
        with progress("Learning names") as report:
            selection.translation.learn(report)
    return selections
