"""Showing the changes to a file as a unified diff."""

import re
from difflib import unified_diff
from pathlib import Path

import click

from onoma.cli.console import printable, say, shown

_LINE_END = re.compile(r"\r\n?|\n")
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


def print_diff(path: Path, old: str, new: str) -> None:
    """A line is a verse or a message, so it needs no others for context."""
    name = shown(path)
    for line in unified_diff(_LINE_END.split(old), _LINE_END.split(new), name, name, n=0, lineterm=""):
        say(click.style(printable(line), fg=_COLOURS[line[0]]))
