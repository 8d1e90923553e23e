"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from onoma.core.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS
from onoma.core.problems import InputError
from onoma.table.file import File
from onoma.table.glossaries import columns
from onoma.table.glossaries.columns import Row
from onoma.table.glossaries.entries import Entry, layer_of
from onoma.table.glossaries.languages import Languages
from onoma.table.table import Layer

# A spreadsheet runs a cell that begins so, unless an apostrophe stands before it.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
# Follows the last row, unless an unclosed quote swallows it.
_OMEGAT = "# Glossary in tab-separated format"
_QUOTED = re.compile(r'(?<![^\t])"([^"\t]*)"(?![^\t])')
_END = "\uffff"


def read(file: File, wanted: Languages) -> Layer:
    path, text = file.path, file.text()
    # The separator is the one under which some row reads best as headings.
    found = {
        separator: headings
        for separator in "\t;,|"
        if (headings := columns.find_headings(_first_rows(text, separator), wanted))
    }
    if not found or text.startswith(_OMEGAT):
        return layer_of(columns.without_headings(_bare_rows(text, path), path), path)
    separator = max(found, key=lambda key: (found[key].confidence, -found[key].position))
    rows = _all_rows(text, separator, path)
    return layer_of(columns.entries(rows[found[separator].position :], wanted, path), path)


def write(entries: Sequence[Entry], separator: str) -> bytes:
    stream = io.StringIO()
    rows = (
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in columns.rows_of(entries)
    )
    csv.writer(stream, delimiter=separator).writerows(rows)
    # Without the mark, Excel reads the file in the computer's code page.
    return stream.getvalue().encode("utf-8-sig")


def _bare_rows(text: str, path: Path) -> list[Row]:
    if "\t" in text:
        # OmegaT takes a quote for a letter, unless a spreadsheet has put it round the whole cell.
        lines = (_QUOTED.sub(r"\1", line) for line in text.splitlines())
        return [Row(n, line.split("\t")) for n, line in enumerate(lines, 1)]
    shares = {each: sum(len(row.cells) > 1 for row in _first_rows(text, each)) for each in ";,"}
    separator = max(shares, key=shares.__getitem__)
    # A name in a list may have a comma.
    is_parted = 2 * shares[separator] > sum(bool(row.cells) for row in _first_rows(text, separator))
    return _all_rows(text, separator if is_parted else "\t", path)


def _first_rows(text: str, separator: str) -> list[Row]:
    try:
        return list(islice(_rows(text[:100_000], separator), columns.HEADING_ROWS))
    except csv.Error:
        return []


def _all_rows(text: str, separator: str, path: Path) -> list[Row]:
    rows: list[Row] = []
    try:
        for row in _rows(f"{text}\n{_END}", separator):
            if len(rows) > MAX_SHEET_ROWS or any(row.cells[MAX_SHEET_COLUMNS:]):
                limits = f"{MAX_SHEET_ROWS:,} rows and {MAX_SHEET_COLUMNS} columns"
                raise InputError(f"is past the limit of {limits}", path, row.line)
            rows.append(row)
    except csv.Error:
        line = rows[-1].line + 1 if rows else 1
        raise InputError("a cell is far too long. Check that its quotes are closed.", path, line) from None
    if rows[-1].cells != [_END]:
        raise InputError("a quote is opened here and never closed", path, rows[-1].line)
    return rows[:-1]


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield Row(line, [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells])
        line = reader.line_num + 1
