"""Translation files: text in, segments and problems out, and edits that leave a file valid."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath

from onoma.core.problems import InputError
from onoma.core.segments import Document, Segment
from onoma.formats.registry import FORMATS, File, Format, Pairing
from onoma.formats.writing import Writer

__all__ = ["FORMATS", "Format", "Pairing"]

BY_NAME = {format.name: format for format in FORMATS}
SUFFIXES = {suffix: format for format in FORMATS for suffix in format.suffixes.split()}


def format_of(name: str, text: str = "") -> Format:
    """The format that a file's suffix names, else the first that its text begins like."""
    beginning = text[:4096].lstrip("\ufeff \t\r\n")
    named = SUFFIXES.get(PurePath(name).suffix.lower())
    return named or next(format for format in FORMATS if re.match(format.beginning, beginning))


def read(name: str, text: str, companion: str | None = None) -> Document:
    """Read the text of the file called `name`. It never raises: see the document's problems."""
    format = format_of(name, text)
    try:
        return format.code.read(File(name, text, companion))
    except InputError as refusal:
        return Document(format.name, problems=(refusal.problem,))


def read_head(name: str, head: str, whole: Callable[[], str]) -> Document:
    """Read no more of a file than tells its format, its book and its languages. `whole` gives all of it."""
    document = read(name, head)
    format = BY_NAME[document.format]
    if format.pairing is Pairing.INLINE and not (document.language and document.segments):
        with suppress(InputError):
            if found := re.search(format.code.LANGUAGE, text := whole()):
                return read(name, text[: found.end() + len(head)])
    return document


def read_parts(name: str, text: str, document: Document, companion: str | None = None) -> tuple[Segment, ...]:
    """The titles, headings, notes and the like of a book whose verses are `document`, in the file's order.

    A note lies within the extent of its verse or heading, and is no part of their text.
    """
    format = BY_NAME[document.format]
    if format.pairing is Pairing.VERSE:
        from onoma.formats.scripture.parts import placed

        with suppress(InputError):
            return placed(format.code.parts(File(name, text, companion)), document)
    return ()


def writer(text: str, segment: Segment) -> Writer:
    """What knows the markup and the escapes of a segment, in the text of its file."""
    return BY_NAME[segment.format].code.WRITER(text, segment)
