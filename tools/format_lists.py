"""Writes the registry's lists of files into the VS Code client and the pre-commit hook.

Run `python tools/format_lists.py` after a change to the registry. A test fails until you do.
"""

import json
import re
from pathlib import Path

from onoma.formats import SHARED_SUFFIXES, SUFFIXES, Pairing

ROOT = Path(__file__).resolve().parent.parent
# Plain text, the settings, names tables, glossaries and Paratext's files.
OTHER_INPUT = ["txt", "yaml", "csv", "tsv", "xlsx", "tbx", "xml", "vrs"]


def current() -> dict[Path, str]:
    """What each file should hold."""
    scripture = [suffix[1:] for suffix, format in SUFFIXES.items() if format.pairing is Pairing.VERSE]
    others = [suffix[1:] for suffix in SUFFIXES | SHARED_SUFFIXES if suffix[1:] not in scripture]
    client = (
        "// Written by tools/format_lists.py from the server's registry of formats.\n"
        "/** Formats that other programs use too, and that count only inside a project. */\n"
        f"// prettier-ignore\nexport const PROJECT_FILES = {json.dumps([*others, 'txt'])};\n"
        f"// prettier-ignore\nexport const SCRIPTURE_FILES = {json.dumps(scripture)};\n"
    )
    in_both_cases = ",".join(f"{suffix},{suffix.upper()}" for suffix in scripture)
    every = "|".join(dict.fromkeys([*scripture, *others, *OTHER_INPUT]))
    return {
        ROOT / "client-vscode/src/formats.ts": client,
        **_with("client-vscode/package.json", r"(?<=workspaceContains:\*\.\{)[^}]*", in_both_cases),
        **_with(".pre-commit-hooks.yaml", "(?<=files: ).*", rf"(?i)\.({every})$"),
    }


def _with(name: str, place: str, value: str) -> dict[Path, str]:
    before, after = re.split(place, (ROOT / name).read_text("utf-8"))
    return {ROOT / name: before + value + after}


if __name__ == "__main__":
    for path, text in current().items():
        path.write_text(text, "utf-8", newline="\n")
