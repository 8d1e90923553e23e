"""One reader for each format of translation file: text in, segments and problems out."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath

from onoma.core.problems import InputError
from onoma.core.segments import Document, Format
from onoma.formats.charset import declared_code_page

SUFFIXES = {
    ".usfm": Format.USFM,
    ".sfm": Format.USFM,
    ".ptx": Format.USFM,
    ".usx": Format.USX,
    ".po": Format.PO,
    ".xlf": Format.XLIFF,
    ".xliff": Format.XLIFF,
    ".sdlxliff": Format.XLIFF,
    ".mqxliff": Format.XLIFF,
    ".mxliff": Format.XLIFF,
}


_PROLOGUE = r"(?:<[?!][^<>]*+>\s*+)*+"
_BEGINNINGS = {
    Format.USFM: r"\\(?:id|usfm|c|v)\s",
    Format.USX: rf"{_PROLOGUE}<usx\b",
    Format.XLIFF: rf"{_PROLOGUE}<xliff\b",
    Format.PO: r'(?:#[^\r\n]*+\s*+)*+msg(?:id|ctxt)\s*+"',
}
_DECLARATIONS = {
    Format.XLIFF: r"target-language|trgLang|target\s[^<>]*?xml:lang",
    Format.PO: r'Language: *+(?![\\"])',
}


def format_of(name: str, text: str = "") -> Format:
    """The format that a file's suffix names, else the one that its text begins like, else lines."""
    if named := SUFFIXES.get(PurePath(name).suffix.lower()):
        return named
    beginning = text[:4096].lstrip("\ufeff \t\r\n")
    return next((format for format, start in _BEGINNINGS.items() if re.match(start, beginning)), Format.LINES)


def read(name: str, text: str, vref: str | None = None) -> Document:
    """Read the text of the file called `name`. It never raises: see the document's problems.

    `vref` is the text of the vref.txt beside a file of plain lines, if there is one.
    """
    format = format_of(name, text)
    try:
        return _read_as(format, name, text, vref)
    except InputError as refusal:
        return Document(format, problems=(refusal.problem,))


def read_head(name: str, head: str, whole: Callable[[str | None], str]) -> Document:
    """Read no more of a file than tells its format, its book and its languages.

    `whole` gives all of its text, in a code page if one is declared.
    """
    document = read(name, head)
    declaration = _DECLARATIONS.get(document.format)
    if declaration and not (document.language and document.segments):
        with suppress(InputError):
            if found := re.search(declaration, text := whole(declared_code_page(head))):
                return read(name, text[: found.end() + len(head)])
    return document


def _read_as(format: Format, name: str, text: str, vref: str | None) -> Document:
    # A reader is loaded when it is needed, because compiling its patterns delays the start.
    match format:
        case Format.USFM:
            from onoma.formats.usfm import read_usfm

            return read_usfm(name, text)
        case Format.USX:
            from onoma.formats.usx import read_usx

            return read_usx(name, text)
        case Format.LINES:
            from onoma.formats.lines import read_lines

            return read_lines(text, vref)
        case Format.PO:
            from onoma.formats.po import read_po

            return read_po(text)
        case Format.XLIFF:
            from onoma.formats.xliff import read_xliff

            return read_xliff(text)
