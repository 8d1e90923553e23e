"""Onoma as its users see it: a command, and the JSON that it prints."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

ONOMA = (sys.executable, "-m", "onoma")

program_option = click.option(
    "--onoma",
    "program",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    callback=lambda context, parameter, path: (path,) if path else ONOMA,
    help="Another build's executable, to compare with.",
)


class Finding(NamedTuple):
    ref: str
    code: str
    severity: str
    concept: str
    found: str
    expected: str
    probability: float | None = None

    @property
    def is_warning(self) -> bool:
        return self.severity in ("warning", "error")


class Result(NamedTuple):
    # In the verses themselves, not in headings or notes.
    findings: list[Finding]
    verses: int


def environment(cache: Path) -> dict[str, str]:
    return os.environ | {"ONOMA_CACHE_DIR": str(cache)}


def check_command(program: Sequence[str]) -> list[str]:
    """To be run in the Bible's folder. It exits with 1 if there are warnings, and with 2 if it failed."""
    return [*program, "check", ".", "--format", "json"]


def check(folder: Path, program: Sequence[str] = ONOMA) -> Result:
    """Check a Bible with an empty cache."""
    with TemporaryDirectory() as cache:
        run = subprocess.run(
            check_command(program), cwd=folder, env=environment(Path(cache)), capture_output=True, check=False
        )
    if run.returncode not in (0, 1) or not run.stdout:
        raise click.ClickException(f"Onoma could not check {folder}:\n{run.stderr.decode(errors='replace')}")
    output = json.loads(run.stdout)
    findings = [
        Finding(
            each["ref"],
            each["code"],
            each["severity"],
            each["concept"] or "",
            each["found"] or "",
            each["expected"] or "",
            each.get("probability"),
        )
        for each in output["findings"]
        if each.get("part") in (None, "body")
    ]
    return Result(findings, output["summary"]["segments"])
