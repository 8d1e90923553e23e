"""The arguments that several commands share."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from onoma.analysis.languages import Wanted, share_out
from onoma.analysis.learning import learn
from onoma.analysis.results.outcomes import head_start, reporting
from onoma.analysis.selection import Selection, rivals, select
from onoma.cli.console import progress, tell
from onoma.core.problems import InputError
from onoma.workspace.settings import Options

# A file that cannot be read is reported where it is read, so that the others are still checked.
PATH = click.Path(path_type=Path, readable=False)
paths_argument = click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=PATH, callback=lambda _, __, paths: paths or (Path(),)
)


def project_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --source, --table and --language, and hand them to the command as `options`."""

    @click.option("--source", type=PATH, help="The file or folder that was translated.")
    @click.option("--table", "tables", type=PATH, multiple=True, help="A glossary to use too. Repeatable.")
    @click.option("--language", metavar="CODE", help="The language of the translation.")
    @wraps(command)
    def run(source: Path | None, tables: tuple[Path, ...], language: str | None, **rest: Any) -> None:
        command(options=Options(source, tables, language), **rest)

    return run


def learned(paths: Sequence[Path], options: Options, wanted: Wanted | None = None) -> list[Selection]:
    """The translations that the paths name, with their renderings learned."""
    return _learn(select(paths, options), wanted)


def learned_rivals(paths: Sequence[Path], options: Options, wanted: Wanted | None = None) -> list[Selection]:
    """A selection for each path. Translations of one source are learned together."""
    return _learn(rivals(paths, options), wanted)


def _learn(selections: list[Selection], wanted: Wanted | None) -> list[Selection]:
    """A mistake in a table or the settings would make every figure wrong, so it ends the command."""
    if mistakes := list(
        dict.fromkeys(mistake for each in selections for mistake in each.translation.mistakes)
    ):
        for mistake in mistakes[:-1]:
            tell(mistake)
        raise InputError(*mistakes[-1])
    return with_learning(selections, wanted)


def with_learning(selections: Sequence[Selection], wanted: Wanted | None = None) -> list[Selection]:
    taught, files_of = {}, {each.translation: each.files for each in selections}
    with progress("Learning names") as report:
        share_out(files_of, wanted, report)
    for translation, files in files_of.items():
        with progress("Learning names") as report:
            taught[translation] = learn(
                translation, report, partial(head_start, files) if wanted is reporting else None
            )
    return [selection._replace(translation=taught[selection.translation]) for selection in selections]
