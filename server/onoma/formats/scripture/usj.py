"""USJ: the JSON form of USFM, which has the elements of USX."""

import html
import re
from collections.abc import Iterator

from onoma.core.problems import Problem
from onoma.core.segments import Document, Segment
from onoma.formats import json_nodes
from onoma.formats.builder import TextBuilder
from onoma.formats.file import File
from onoma.formats.nodes import Node
from onoma.formats.rewriting import BACKSLASHED, unescaped
from onoma.formats.scripture import tree
from onoma.formats.xml import Event, Type

WRITER = json_nodes.JsonWriter

_ATTRIBUTES = {"marker": "style"} | {name: name for name in ("code", "number", "eid", "vid", "ref")}
# These markers say what they are, whatever the `type`.
_ELEMENTS = {"id": "book", "c": "chapter", "v": "verse", "p": "para"}
_ESCAPE = re.compile(BACKSLASHED)


def read(file: File) -> Document:
    root = json_nodes.parse(file.text)
    mistakes = json_nodes.mistakes(file.text)
    if not mistakes and root.end and root.get("content").children is None:
        mistakes = (Problem('This is JSON, but not USJ: it has no "content".', line=1),)
    return tree.verses("usj", file, _events(file.text, root, 0), _add_text, mistakes)


def parts(file: File) -> list[Segment]:
    return tree.parts("usj", file, _events(file.text, json_nodes.parse(file.text), 0), _add_text)


def _events(text: str, node: Node, depth: int) -> Iterator[Event]:
    if json_nodes.is_string(text, node):
        yield Event(Type.TEXT, node.start + 1, node.end - 1, depth, "", text[node.start + 1 : node.end - 1])
    elif isinstance(node.children, dict):
        name = _ELEMENTS.get(json_nodes.value(text, node.get("marker")))
        name = name or json_nodes.value(text, node.get("type")).removeprefix("table:")
        attributes = "".join(
            f' {_ATTRIBUTES[key]}="{html.escape(json_nodes.value(text, child))}"'
            for key, child in node.children.items()
            if key in _ATTRIBUTES
        )
        content = node.get("content").items()
        yield Event(
            Type.START, node.start, content[0].start if content else node.end, depth, name, attributes
        )
        for child in content:
            yield from _events(text, child, depth + 1)
        yield Event(Type.END, node.end, node.end, depth, name)


def _add_text(built: TextBuilder, event: Event) -> None:
    built.add_escaped(event.raw, event.start, _ESCAPE, unescaped)
