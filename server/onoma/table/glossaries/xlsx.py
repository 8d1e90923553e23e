"""Excel workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import openpyxl

from onoma.core.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_TABLE_BYTES
from onoma.core.problems import InputError, Problem
from onoma.table.file import File
from onoma.table.glossaries import columns
from onoma.table.glossaries.columns import Row
from onoma.table.glossaries.entries import Entry, layer_of
from onoma.table.glossaries.languages import Languages
from onoma.table.table import Layer

# Stands for a cell that the spreadsheet turned into a date, so that what was typed is lost.
_DATE = "\uffff"
_STRICT = b"http://purl.oclc.org/ooxml/"


def read(file: File, wanted: Languages) -> Layer:
    """The entries of every visible sheet that has headings."""
    entries: list[Entry | Problem] = []
    failures = []
    path = file.path
    sheets = _sheets(io.BytesIO(file.data), path)
    for rows in sheets:
        try:
            headings = columns.find_headings(rows, wanted)
            if headings is None:
                raise InputError(columns.NO_HEADINGS, path)
            # A note beside the table is in no column, and has shifted no cell.
            width = len(rows[headings.position].cells)
            table = [Row(line, cells[:width]) for line, cells in rows[headings.position :]]
            entries += (_dateless(entry, path) for entry in columns.entries(table, wanted, path))
        except InputError as error:
            # It may be a cover sheet, or the sheet of another language.
            failures.append(error)
    filled = list(filter(None, sheets))
    if len(filled) == 1 and not columns.find_headings(filled[0], wanted):
        return layer_of((_dateless(entry, path) for entry in columns.without_headings(filled[0], path)), path)
    if len(failures) == len(sheets):
        raise max(failures, key=lambda error: error.problem.line or 0, default=InputError("is empty", path))
    return layer_of(entries, path)


def write(entries: Sequence[Entry]) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Names"
    sheet.freeze_panes = "A2"
    for number, row in enumerate(columns.rows_of(entries), 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, text or None)
            # Text, also after someone edits the cell: never a formula, a number or a date.
            cell.data_type, cell.number_format = "s", "@"
            if number == 1:
                sheet.column_dimensions[cell.column_letter].width = 24
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _sheets(data: io.BytesIO, path: Path) -> list[list[Row]]:
    try:
        _check_parts(archive := zipfile.ZipFile(data), path)
        if _STRICT in archive.read("_rels/.rels"):
            data = _transitional(archive)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(data, read_only=True, data_only=True, keep_links=False)
            return [list(_rows(sheet, path)) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except InputError:
        raise
    # openpyxl lets through whatever error a damaged part happens to cause.
    except Exception as error:
        message = "is not an xlsx workbook, or is damaged or has a password. Save it again as .xlsx or .csv."
        raise InputError(message, path) from error


def _check_parts(archive: zipfile.ZipFile, path: Path) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_TABLE_BYTES:
        raise InputError(f"unpacks to more than the limit of {MAX_TABLE_BYTES // 2**20} MB", path)
    if any(b"<!ENTITY" in archive.read(part).replace(b"\0", b"") for part in archive.infolist()):
        raise InputError("declares an XML entity, which is not allowed", path)


def _transitional(archive: zipfile.ZipFile) -> io.BytesIO:
    """Strict Open XML has other namespaces, which openpyxl does not know."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as copy:
        for name in archive.namelist():
            part = re.sub(
                _STRICT + rb"(\w+)/", rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name)
            )
            copy.writestr(name, part.replace(b' conformance="strict"', b""))
    return data


def _rows(sheet: Any, path: Path) -> Iterator[Row]:
    # Many programs save a wrong size.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        texts = [_text(cell) for cell in cells[:MAX_SHEET_COLUMNS]]
        if not any(texts):
            # Formatting alone can make a sheet reach the last row that Excel has.
            if number > 2**20:
                return
        elif number > MAX_SHEET_ROWS:
            raise InputError(f"is past the limit of {MAX_SHEET_ROWS:,} rows", path, number)
        else:
            yield Row(number, texts)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return _DATE
    if isinstance(value, float):
        # 1.10 is stored as 1.1, and shown as it was typed by its format.
        whole, _, places = cell.number_format.partition(".")
        return f"{value:.{len(places)}f}" if whole == "0" and set(places) == {"0"} else f"{value:.15g}"
    return str(value).replace("_x000D_", "")


def _dateless(entry: Entry | Problem, path: Path) -> Entry | Problem:
    if isinstance(entry, Entry) and any(_DATE in texts for texts in entry.values.values()):
        return Problem("a cell was saved as a date. Format it as text and type it again.", path, entry.line)
    return entry
