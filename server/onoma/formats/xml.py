"""XML as a stream of tags and text with exact offsets.

A parser stops at the first mistake, and a file that is being typed has one most of the time. So a
tolerant scanner reads the file, and expat only says whether it is well formed.
"""

import html
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple
from xml.parsers import expat

from onoma.core.encoding import declared_encoding
from onoma.core.limits import MAX_NESTING
from onoma.core.problems import InputError, Problem
from onoma.formats.builder import TextBuilder, refusal
from onoma.formats.writing import Writer

_TOKEN = re.compile(
    r"""<(/?)(?:[\w.-]++:)?([\w.-]++)((?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+)>"""
    r"|<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<![^<>]*+>?|([^<]++|<+(?=<)|<)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w:.-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_ENTITY = re.compile(r"&(?:\w{1,30}|#[0-9]{1,9}|#x[0-9A-Fa-f]{1,8});")


class Type(Enum):
    START = auto()
    END = auto()
    TEXT = auto()
    CDATA = auto()


class Event(NamedTuple):
    type: Type
    start: int
    end: int
    # How many elements are around it.
    depth: int
    # Without its namespace prefix.
    name: str = ""
    # The attributes of a start tag, or text, as the file has them.
    raw: str = ""

    def attributes(self) -> dict[str, str]:
        return {
            name: _ENTITY.sub(lambda entity: html.unescape(entity[0]), double or single)
            for name, double, single in _ATTRIBUTE.findall(self.raw)
        }


def mistakes(text: str) -> tuple[Problem, ...]:
    """Where the text stops being well formed, if it does. A declared entity is refused outright."""
    parser = expat.ParserCreate("utf-8")

    def refuse(*_: object) -> None:
        message = "This file declares an XML entity, and Onoma expands none. Write out its text."
        raise InputError(message, line=parser.CurrentLineNumber)

    parser.EntityDeclHandler = refuse
    try:
        parser.Parse(text.encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        message = f"This is not valid XML: {expat.ErrorString(error.code)}, in column {error.offset + 1}."
        return (Problem(message, line=error.lineno),)
    return ()


def events(text: str) -> Iterator[Event]:
    """Every START has its END: one that the file lacks is supplied, with no length."""
    open_names: list[str] = []
    for token in _TOKEN.finditer(text):
        closes, name, attributes, cdata, plain = token.groups()
        start, end = token.span()
        if plain:
            yield Event(Type.TEXT, start, end, len(open_names), "", plain)
        elif cdata:
            yield Event(Type.CDATA, *token.span(4), len(open_names), "", cdata)
        elif name and not closes:
            if len(open_names) >= MAX_NESTING:
                raise refusal(text, start, f"Elements are nested past the limit of {MAX_NESTING} levels.")
            yield Event(Type.START, start, end, len(open_names), name, attributes)
            if attributes.endswith("/"):
                yield Event(Type.END, end, end, len(open_names), name)
            else:
                open_names.append(name)
        elif name in open_names:
            while (inner := open_names.pop()) != name:
                yield Event(Type.END, start, start, len(open_names), inner)
            yield Event(Type.END, start, end, len(open_names), name)
    while open_names:
        yield Event(Type.END, len(text), len(text), len(open_names) - 1, open_names.pop())


def add_text(built: TextBuilder, event: Event) -> None:
    """Add a TEXT or CDATA event, with character references resolved."""
    if event.type is Type.TEXT and "&" in event.raw:
        built.add_escaped(event.raw, event.start, _ENTITY, lambda entity: html.unescape(entity[0]))
    else:
        built.add_words(event.raw, event.start)


class XmlWriter(Writer):
    def spelt(self, words: str, offset: int) -> str:
        encoding = "utf-8" if declared_encoding(self.text) in (None, "utf-8") else "ascii"
        as_xml = html.escape(words, quote=False).encode(encoding, "xmlcharrefreplace").decode()
        opened, closed = (self.text.rfind(edge, self.segment.start, offset) for edge in ("<![CDATA[", "]]>"))
        if opened <= closed:
            return as_xml
        fits = "]" not in words and ">" not in words and "&#" not in as_xml
        return words if fits else f"]]>{as_xml}<![CDATA["
