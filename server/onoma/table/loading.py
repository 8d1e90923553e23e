"""Reading a table or a glossary of any format."""

import re

from onoma.core.limits import MAX_TABLE_BYTES
from onoma.core.problems import InputError, Problem
from onoma.table.file import File
from onoma.table.glossaries.languages import Languages
from onoma.table.names_table import parse_table
from onoma.table.table import Layer

# The files beside a TermRenderings.xml that its reading depends on.
PARATEXT_COMPANIONS = re.compile(r"settings\.xml|custom\.vrs|.*terms\w*\.xml", re.IGNORECASE)
_DELIMITED, _WORKBOOKS = (".csv", ".tsv", ".tab", ".txt", ".utf8"), (".xlsx", ".xlsm")


def read_layer(file: File, language: str | None = None, source_language: str | None = None) -> Layer:
    """Read a names table or a glossary for a check, with one notice for all that it leaves out.

    The languages choose among a glossary's columns. Never raises.
    """
    try:
        layer = read_glossary(file, Languages(language, source_language))
    except InputError as error:
        return Layer(mistakes=(error.problem,))
    if not (layer.decisions or layer.notices or layer.mistakes) and file.path.suffix.lower() in (
        *_DELIMITED,
        *_WORKBOOKS,
    ):
        return layer._replace(
            notices=(Problem("has no entries, so nothing is checked against it.", file.path),)
        )
    unplaced = [notice for notice in layer.notices if notice.line]
    if len(unplaced) < 2:
        return layer
    first = unplaced[0]
    more = f"{len(unplaced):,} entries are not used, and `onoma import --dry-run` lists them"
    summary = Problem(f"{first.message}. {more}.", first.path, first.line)
    return layer._replace(notices=(*(notice for notice in layer.notices if not notice.line), summary))


def read_glossary(file: File, languages: Languages) -> Layer:
    """Read a file in the format that its suffix names, with a notice for each entry that is left out."""
    if len(file.data) > MAX_TABLE_BYTES:
        raise InputError(f"is larger than the limit of {MAX_TABLE_BYTES // 2**20} MB", file.path)
    # Each format's code loads only when a project has such a file.
    match file.path.suffix.lower():
        case ".yaml" | ".yml" | ".json":
            return parse_table(file._replace(encoding=None).text(), file.path)
        case suffix if suffix in _DELIMITED:
            from onoma.table.glossaries import delimited

            return delimited.read(file, languages)
        case suffix if suffix in _WORKBOOKS:
            from onoma.table.glossaries import xlsx

            return xlsx.read(file, languages)
        case ".tbx" | ".xml":
            from onoma.table.glossaries import paratext, tbx
            from onoma.table.xml_nodes import read_xml

            root = read_xml(file)
            if root.tag == paratext.ROOT:
                return paratext.Renderings(root, file).layer()
            if root.tag == "SpellingStatus":
                return paratext.read_spellings(root)
            return tbx.read(root, file.path, languages)
    formats = ".yaml, .csv, .tsv, .xlsx, .tbx or Paratext's TermRenderings.xml"
    raise InputError(f"is not a table or a glossary. Save it as {formats}.", file.path)
