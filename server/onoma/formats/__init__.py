"""Translation files: text in, segments and problems out, and edits that leave a file valid."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import chain, filterfalse
from pathlib import Path, PurePath

from onoma.core.composing import is_composed
from onoma.core.languages import is_language
from onoma.core.problems import InputError
from onoma.core.segments import Document, Segment
from onoma.formats.file import File
from onoma.formats.registry import FORMATS, Format, Pairing
from onoma.formats.writing import Writer

__all__ = ["FORMATS", "Format", "Pairing"]

BY_NAME = {format.name: format for format in FORMATS}
SUFFIXES = {suffix: format for format in FORMATS for suffix in format.suffixes.split()}
SHARED_SUFFIXES = {suffix: format for format in FORMATS for suffix in format.shared.split()}
TITLES = f"{', '.join(format.title for format in FORMATS[:-1])} and {FORMATS[-1].title}"
_MARKUP = r'\W{0,9}?(?:<\?xml|<!DOCTYPE|<html|<osis|\{\\rtf|\{\s*")'


def format_of(name: str, text: str = "", companion: str | None = None) -> Format:
    """The format that a file's suffix or companion names, else the first that claims its text."""
    suffix = PurePath(name).suffix.lower()
    beginning = text[:4096].lstrip("\ufeff \t\r\n")

    def is_accompanied(format: Format) -> object:
        return companion and format.companion and re.search(format.companion.mark, companion)

    def claims(format: Format) -> object:
        return re.match(format.beginning, beginning) if format.beginning else suffix in format.shared.split()

    return SUFFIXES.get(suffix) or next(chain(filter(is_accompanied, FORMATS), filter(claims, FORMATS)))


def companion_of(path: Path, head: Callable[[Path], str]) -> Path | None:
    """The file that makes this one a part of a drafting tool's project. `head` gives a file's beginning."""
    for of, relative, mark in filter(None, (format.companion for format in FORMATS)):
        if re.search(rf"{of}\Z", path.as_posix()):
            found = Path(os.path.normpath(path.parent / relative))
            if re.search(mark, head(found)):
                return found
    return None


def holds_companion(names: Collection[str], head: Callable[[str], str]) -> bool:
    """Whether a folder with these files is a drafting tool's project."""
    marks = {PurePath(each.companion.path).name: each.companion.mark for each in FORMATS if each.companion}
    return any(name in names and re.search(mark, head(name)) for name, mark in marks.items())


def unread(name: str, text: str) -> str | None:
    """What to say of a file that was taken for plain text, if it is more likely something else."""
    suffix = PurePath(name).suffix.lower()
    is_plain = suffix in ("", ".txt", ".text") or is_language(suffix[1:]) or suffix[1:].isdigit()
    if format_of(name, text).pairing is not Pairing.LINE or (is_plain and not re.match(_MARKUP, text)):
        return None
    return f"is in a format that Onoma does not read. It reads {TITLES}."


def read(name: str, text: str, companion: str | None = None) -> Document:
    """Read the text of the file called `name`. It never raises: see the document's problems."""
    document = _as_typed(name, text, companion)
    return document._replace(segments=_with_whole_letters(document.segments))


def _as_typed(name: str, text: str, companion: str | None = None) -> Document:
    format = format_of(name, text, companion)
    try:
        return format.code.read(File(name, text, companion))
    except InputError as refusal:
        return Document(format.name, problems=(refusal.problem,))


def _with_whole_letters(segments: Sequence[Segment]) -> Sequence[Segment]:
    texts = [each.text for each in segments] + [each.source.text for each in segments if each.source]
    # Most files need nothing, which one search tells sooner.
    if is_composed(" ".join(filterfalse(str.isascii, texts))):
        return segments
    return tuple(each.with_whole_letters() for each in segments)


def read_head(name: str, head: str, whole: Callable[[], str], companion: str | None = None) -> Document:
    """Read no more of a file than tells its format, its book and its languages. `whole` gives all of it."""
    document = _as_typed(name, head, companion)
    format = BY_NAME[document.format]
    if format.pairing is Pairing.INLINE and not (document.language and document.segments):
        with suppress(InputError):
            if found := re.search(format.code.LANGUAGE, text := whole()):
                return _as_typed(name, text[: found.end() + len(head)])
    return document


def read_parts(name: str, text: str, document: Document) -> tuple[Segment, ...]:
    """The titles, headings, notes and the like of a book whose verses are `document`, in the file's order.

    A note lies within the extent of its verse or heading, and is no part of their text.
    """
    format = BY_NAME[document.format]
    if format.pairing is Pairing.VERSE:
        from onoma.formats.scripture.parts import placed

        with suppress(InputError):
            return placed(_with_whole_letters(format.code.parts(File(name, text))), document)
    return ()


def writer(text: str, segment: Segment) -> Writer:
    """What knows the markup and the escapes of a segment, in the text of its file."""
    return BY_NAME[segment.format].code.WRITER(text, segment)
