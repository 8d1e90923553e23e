"""Brings the message catalogues in step with the source: new texts are added empty, and unused ones go."""

import ast
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import polib

from onoma.messages.language import LANGUAGES, LOCALES, Texts

PACKAGE = Path(__file__).resolve().parent.parent / "server" / "onoma"


def texts() -> list[str]:
    """Every text that the source gives to `tr` or holds in `Texts`."""
    return list(dict.fromkeys(text for path in sorted(PACKAGE.rglob("*.py")) for text in _texts_in(path)))


def _texts_in(path: Path) -> Iterator[str]:
    source = path.read_text(encoding="utf-8")
    if "messages.language import" not in source:
        return
    module = import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    for value in vars(module).values():
        if isinstance(value, Texts):
            yield from value.english.values()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "tr":
            yield ast.literal_eval(node.args[0])


def update(path: Path, wanted: list[str]) -> None:
    entries = polib.pofile(str(path), wrapwidth=0)
    known = {entry.msgid: entry for entry in entries}
    entries[:] = [known.get(text) or polib.POEntry(msgid=text) for text in sorted(wanted)]
    for entry in entries:
        if "{" in entry.msgid and "python-brace-format" not in entry.flags:
            entry.flags.append("python-brace-format")
    entries.save(newline="\n")
    for entry in entries.untranslated_entries():
        print(f"{path}: not translated: {entry.msgid}")


if __name__ == "__main__":
    for code in LANGUAGES:
        update(LOCALES / code / "messages.po", texts())
