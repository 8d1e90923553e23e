"""The `measure` command: how well Onoma does on planted errors and on real corrections."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from evaluation.folders import bibles_in, copy_bible
from evaluation.mistakes import PLANTED, REAL, Mistake, read_mistakes, write_mistakes
from evaluation.planting import DEFAULT_SHARE, plant, seed_option, share_option
from evaluation.program import ONOMA, Result, check, program_option
from evaluation.scoring import Outcome, caught, noise, planted_outcomes, real_outcomes, repaired
from evaluation.tables import Cell, markdown

_COLUMNS = ("Errors", "Caught, %", "Repaired, %")


class Measurement(NamedTuple):
    untouched: Result
    spoiled: Result
    planted: list[Outcome]
    real: list[Outcome]

    @property
    def noise(self) -> tuple[float, float]:
        return noise(self.untouched, (outcome.mistake for outcome in self.real))


def measure(
    bible: Path, seed: int = 1, share: float = DEFAULT_SHARE, program: Sequence[str] = ONOMA
) -> Measurement:
    """Check copies of a Bible, as it is and with errors, away from any table or settings."""
    with TemporaryDirectory() as as_it_is, TemporaryDirectory() as with_errors:
        copy_bible(bible, Path(as_it_is))
        untouched = check(Path(as_it_is), program)
        mistakes = plant(bible, Path(with_errors), seed, share) if share else []
        spoiled = check(Path(with_errors), program) if mistakes else untouched
    real = real_outcomes(read_mistakes(bible / REAL), untouched)
    return Measurement(untouched, spoiled, planted_outcomes(mistakes, untouched, spoiled), real)


@click.command("measure")
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@seed_option
@share_option
@program_option
@click.option(
    "--misses", type=click.Path(dir_okay=False, path_type=Path), help="List what was not caught here."
)
def measure_command(
    folders: tuple[Path, ...], seed: int, share: float, program: Sequence[str], misses: Path | None
) -> None:
    """Report what is caught, what is repaired, and the noise. Each of FOLDERS is a Bible or holds some."""
    bibles = [bible for folder in folders for bible in bibles_in(folder)]
    if spoiled := [bible for bible in bibles if (bible / PLANTED).exists()]:
        raise click.UsageError(
            f"{spoiled[0]} has planted errors already. Give the Bible that it was made from."
        )
    results = []
    for bible in bibles:
        click.echo(f"Measuring {bible}", err=True)
        results.append((bible.resolve().name, measure(bible, seed, share, program)))
    click.echo("\n".join(_tables(results)), nl=False)
    if misses:
        write_mistakes(misses, _misses(results))


def _tables(results: list[tuple[str, Measurement]]) -> Iterator[str]:
    figures = [(*_figures(each.planted), *each.noise) for _, each in results]
    rows: list[Sequence[Cell]] = [(name, *row) for (name, _), row in zip(results, figures, strict=True)]
    if len(rows) > 1:
        rows.append(("mean", None, *map(_mean, list(zip(*figures, strict=True))[1:])))
    yield markdown(("Planted in", *_COLUMNS, "Noise", "Divine"), rows)
    if planted := [outcome for _, each in results for outcome in each.planted]:
        yield markdown(("Planted kind", *_COLUMNS), _by_kind(planted))
    if real := [outcome for _, each in results for outcome in each.real]:
        drafts = [(name, *_figures(each.real)) for name, each in results if each.real]
        yield markdown(("Corrected in", *_COLUMNS), [*drafts, ("all", *_figures(real))])
        yield markdown(("Corrected kind", *_COLUMNS), _by_kind(real))


def _figures(outcomes: Sequence[Outcome]) -> tuple[int, float | None, float | None]:
    return len(outcomes), caught(outcomes), repaired(outcomes)


def _by_kind(outcomes: Iterable[Outcome]) -> list[Sequence[Cell]]:
    kinds = defaultdict(list)
    for outcome in outcomes:
        kinds[outcome.mistake.kind].append(outcome)
    return [(kind, *_figures(kinds[kind])) for kind in sorted(kinds)]


def _mean(column: Iterable[float | None]) -> float | None:
    known = [figure for figure in column if figure is not None]
    return fmean(known) if known else None


def _misses(results: list[tuple[str, Measurement]]) -> Iterator[Mistake]:
    for name, each in results:
        for mistake, is_caught, _ in (*each.real, *each.planted):
            if not is_caught:
                yield mistake._replace(file=f"{name}/{mistake.file}")
