"""Java's .properties files: a segment for each value, under its key."""

import re
from collections.abc import Iterator

from onoma.core.segments import Document, Segment
from onoma.formats import templates
from onoma.formats.file import File
from onoma.formats.keyed import keys
from onoma.formats.messages import catalogue
from onoma.formats.rewriting import BACKSLASHED, in_ascii, substituted, unescaped, verbatim
from onoma.formats.writing import Writer

pair = keys.pair

_CONTINUED = r"\\(?:\r\n?|\n)[ \t\f]*+"
_BLANKS = rf"(?:[ \t\f]|{_CONTINUED})*+"
_LINE = re.compile(
    rf"[#!][^\r\n]*+|(?=[^\s\ufeff])(?P<key>(?:[^\s=:\\]|{_CONTINUED}|\\.?)*+){_BLANKS}[=:]?{_BLANKS}"
    rf"(?P<value>(?:[^\r\n\\]++|{_CONTINUED}|\\.?)*+)"
)
_SPELLING = re.compile(f"(?P<join>{_CONTINUED})|{BACKSLASHED}")
_MESSAGE_FORMAT = re.compile(r"\{\d+[,}]|''")


def read(file: File) -> Document:
    return catalogue("properties", file.text, _values(file.text), [])


def _values(text: str) -> Iterator[Segment]:
    for line in _LINE.finditer(text):
        if line["key"]:
            value = substituted(verbatim(text, *line.span("value"), "properties"), _SPELLING, _letter)
            syntax = templates.JAVA if _MESSAGE_FORMAT.search(value.text) else ""
            yield value._replace(ref=_SPELLING.sub(_letter, line["key"]), syntax=syntax)


def _letter(spelling: re.Match[str]) -> str:
    return "" if spelling["join"] else unescaped(spelling)


class PropertiesWriter(Writer):
    def spelt(self, words: str, offset: int) -> str:
        spelt = words.replace("\\", "\\\\")
        # Java reads these files as Latin-1 or as UTF-8, by its version, and the escapes in both.
        return in_ascii(spelt) if self.text.isascii() or "\\u" in self.text else spelt


WRITER = PropertiesWriter
