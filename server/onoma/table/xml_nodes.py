"""XML as a tree whose elements know their lines, without entities and within stated limits."""

import re
from typing import NoReturn, cast
from xml.etree import ElementTree
from xml.parsers import expat

from onoma.core.limits import MAX_TABLE_DEPTH
from onoma.core.problems import InputError
from onoma.table.file import File


class _Element(ElementTree.Element):
    line = 1


def line_of(element: ElementTree.Element) -> int:
    return cast(_Element, element).line


def read_xml(file: File) -> ElementTree.Element:
    """The root element. Tags lose their namespace prefixes, and nothing outside the file is read."""
    builder = ElementTree.TreeBuilder(element_factory=_Element)
    parser = expat.ParserCreate()
    depth = 0

    def refuse(message: str) -> NoReturn:
        raise InputError(message, file.path, parser.CurrentLineNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_TABLE_DEPTH:
            refuse(f"is nested more than {MAX_TABLE_DEPTH} levels deep")
        cast(_Element, builder.start(tag.rpartition(":")[2], attributes)).line = parser.CurrentLineNumber

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = lambda name, *_: refuse(
        f"declares the XML entity {name}, which is not allowed"
    )
    parser.SkippedEntityHandler = lambda name, _: refuse(f"uses the unknown XML entity &{name};")
    # Without its declaration, a file may begin with blank lines.
    text = re.sub(r"\A(\s*)<\?xml [^>\n]*>", r"\1", file.text())
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(f"not valid XML: {expat.ErrorString(error.code)}", file.path, error.lineno) from None
    return builder.close()


def write_xml(root: ElementTree.Element) -> bytes:
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"
