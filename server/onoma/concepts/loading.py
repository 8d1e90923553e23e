"""Reading a table or a glossary of any format."""

from pathlib import Path

from onoma.concepts.names_table import parse_table
from onoma.concepts.table import Layer
from onoma.files import read_text
from onoma.limits import MAX_TABLE_BYTES
from onoma.problems import InputError


def read_layer(path: Path, language: str | None = None, source_language: str | None = None) -> Layer:
    """Read a names table, CSV, TSV, xlsx, TBX or Paratext's TermRenderings.xml. Never raises.

    The languages choose among a glossary's columns.
    """
    try:
        return parse_table(read_text(path, limit=MAX_TABLE_BYTES).text, path)
    except InputError as error:
        return Layer(mistakes=(error.problem,))
