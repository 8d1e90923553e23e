"""Small projects, for the tests of the project layer and the commands."""

import json

from onoma.table import loading
from onoma.workspace.store import Store
from onoma.workspace.tables import table_file

RUTH_TABLE = """\
version: 1
concepts:
  H458: {rendering: Elimelec, reject: [Elimelek]}
  H5281: {rendering: Noemí, reject: [Naomi]}
  H1162: {rendering: Booz}
"""
PETER_TABLE = """\
version: 1
concepts:
  peter: {source: [Peter], rendering: Pedro, reject: [Piedro]}
  john: {source: [John], rendering: Juan}
"""
FAITHFUL = "Murió Elimelec, el marido de Noemí."
LACKING = "Murió el marido de Noemí."


def file_at(path):
    return table_file(path, Store())


def read_layer(path, *languages):
    return loading.read_layer(file_at(path), *languages)


def ruth(verse=FAITHFUL):
    """The book of Ruth with only 1:3, which names Elimelech and Naomi."""
    return f"\\id RUT\n\\c 1\n\\p\n\\v 3 {verse}\n"


def po(language, *messages):
    header = f'msgid ""\nmsgstr "Language: {language}\\n"\n' if language else ""
    return header + "".join(f'\nmsgid "{source}"\nmsgstr "{target}"\n' for source, target in messages)


def findings(result, *fields):
    """Chosen fields of the warnings and errors that `check --format json` printed, by place."""
    loud = [row for row in json.loads(result.stdout)["findings"] if row["severity"] in ("warning", "error")]
    loud.sort(key=lambda row: (row["path"], row["line"], row["column"]))
    return [tuple(row[field] for field in fields) for row in loud]
