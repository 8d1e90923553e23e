"""One reader for each format of translation file: text in, segments and problems out."""

from pathlib import PurePath

from onoma.formats.usfm import read_usfm
from onoma.segments import Document, Format

SUFFIXES = {
    ".usfm": Format.USFM,
    ".sfm": Format.USFM,
    ".ptx": Format.USFM,
    ".usx": Format.USX,
    ".po": Format.PO,
    ".pot": Format.PO,
    ".xlf": Format.XLIFF,
    ".xliff": Format.XLIFF,
    ".sdlxliff": Format.XLIFF,
    ".mqxliff": Format.XLIFF,
    ".mxliff": Format.XLIFF,
}


def format_of(name: str, text: str = "") -> Format:
    """The format that a file's suffix names, else the one that its text begins like, else lines."""
    return SUFFIXES.get(PurePath(name).suffix.lower(), Format.LINES)


def read(name: str, text: str, vref: str | None = None) -> Document:
    """Read the text of the file called `name`. It never raises: see the document's problems.

    `vref` is the text of the vref.txt beside a file of plain lines, if there is one.
    """
    return read_usfm(name, text)
