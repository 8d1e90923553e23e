"""The findings on the sample books, kept as text so that any change of behaviour shows in a diff."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from evaluation.measuring import Measurement, measure
from evaluation.program import Finding
from evaluation.samples import SAMPLES, write_sample
from evaluation.scoring import caught, repaired
from evaluation.tables import markdown

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "evaluation" / "snapshots"
# Twice the usual share, so that a few books have enough errors of each kind.
_SHARE = 0.1


def measure_sample(name: str) -> Measurement:
    with TemporaryDirectory() as folder:
        write_sample(name, Path(folder))
        return measure(Path(folder), share=_SHARE)


def snapshot(measurement: Measurement) -> str:
    return "".join(f"{line}\n" for line in _lines(measurement))


def _lines(measurement: Measurement) -> Iterator[str]:
    """Warnings are listed. Notes and hints, which are many, are counted by book."""
    before, after = measurement.untouched.findings, measurement.spoiled.findings
    yield "# Warnings on the untouched text"
    yield from _sorted(finding for finding in before if finding.is_warning)
    yield "# Its notes and hints"
    lesser = Counter(
        (each.ref.split()[0], each.severity, each.code) for each in before if not each.is_warning
    )
    yield from (f"{' '.join(key)} {count}" for key, count in sorted(lesser.items()))
    yield "# Findings that the planted errors bring"
    known = {finding._replace(probability=None) for finding in before}
    spoiled = {outcome.mistake.ref for outcome in measurement.planted}
    yield from _sorted(
        finding
        for finding in after
        if finding._replace(probability=None) not in known and (finding.is_warning or finding.ref in spoiled)
    )


def _sorted(findings: Iterable[Finding]) -> list[str]:
    """In the order of the verses, whatever order the command lists them in."""
    return sorted(map(_line, findings), key=lambda line: re.sub(r"\d+", lambda n: n[0].zfill(3), line))


def _line(finding: Finding) -> str:
    ref, code, severity, concept, found, expected, probability = finding
    chance = "" if probability is None else f" {probability:.2f}"
    return f"{ref} {severity[0].upper()} {code.removesuffix('-name')} {concept} {found}>{expected}{chance}"


@click.command("snapshots")
def snapshots_command() -> None:
    """Rewrite the snapshots that the tests compare with, and print the figures that have floors."""
    rows = []
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in SAMPLES:
        result = measure_sample(name)
        (FOLDER / f"{name}.txt").write_text(snapshot(result), encoding="utf-8", newline="\n")
        rows.append(
            (name, len(result.planted), caught(result.planted), repaired(result.planted), *result.noise)
        )
    click.echo(markdown(("Sample", "Errors", "Caught, %", "Repaired, %", "Noise", "Divine"), rows), nl=False)
