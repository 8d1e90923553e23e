"""JSON and ARB: a segment for each string, under the keys that lead to it."""

from onoma.core.segments import Document, Segment
from onoma.formats import json_nodes
from onoma.formats.file import File
from onoma.formats.keyed import keys
from onoma.formats.messages import catalogue
from onoma.formats.nodes import Node

WRITER = json_nodes.JsonWriter
pair = keys.pair


def read(file: File) -> Document:
    text = file.text

    def string(node: Node) -> Segment | None:
        return json_nodes.string(text, node, "json") if json_nodes.is_string(text, node) else None

    messages, language = keys.nested(json_nodes.parse(text), string)
    return catalogue("json", text, messages, [], json_nodes.mistakes(text))._replace(language=language)
