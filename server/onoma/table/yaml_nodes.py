"""YAML as a tree in which every value is text and knows its place, within stated limits."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from onoma.core.encoding import refuse_conflict
from onoma.core.limits import MAX_ALIASED_VALUES, MAX_TABLE_DEPTH
from onoma.core.problems import InputError
from onoma.core.yaml_errors import cause_and_line

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Control characters, and the halves of surrogate pairs that an editor's buffer can hold.
UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_TOO_DEEP = f"is nested more than {MAX_TABLE_DEPTH} levels deep"


@dataclass(slots=True)
class Node:
    kind: Literal["text", "list", "map", "empty"]
    # Offsets in the text, and the line from 1.
    start: int
    end: int
    line: int
    text: str = ""
    # A list's items, or a map's keys and values by turns.
    children: "Sequence[Node]" = ()
    # Written in brackets or braces.
    flow: bool = False
    # For an alias, the anchored node that it repeats. Its children lie there too.
    target: "Node | None" = None

    @property
    def pairs(self) -> "Iterator[tuple[Node, Node]]":
        return zip(self.children[::2], self.children[1::2], strict=True)

    @property
    def flag(self) -> bool | None:
        """The value as true or false, if it is one of them."""
        return _FLAGS.get(self.text.lower())

    def walk(self) -> "Iterator[Node]":
        """This node and all that is written inside it."""
        yield self
        if self.target is None:
            for child in self.children:
                yield from child.walk()


def read_yaml(text: str, path: Path | None = None) -> Node:
    """Parse one document. What is not YAML, or is past a limit, raises InputError with its line."""
    import yaml

    refuse_conflict(text, path)
    if odd := UNPRINTABLE.search(text):
        line = text.count("\n", 0, odd.start()) + 1
        raise InputError(f"the control character U+{ord(odd[0]):04X} is not allowed in YAML", path, line)
    # Not `compose`, which recurses without a limit and forgets where the aliases are.
    parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    try:
        return _Builder(text, path).build(iter(parser.get_event, None))
    except yaml.MarkedYAMLError as error:
        cause, line = cause_and_line(error, text)
        message = _TOO_DEEP if "nesting depth" in cause else f"not valid YAML: {cause}"
        raise InputError(message, path, line) from None


def unknown(what: str, word: str, known: Collection[str]) -> str:
    """A message for a word that is not among the known ones, with the likeliest of them."""
    from difflib import get_close_matches

    if close := get_close_matches(word[:50].lower(), known, n=1):
        return f'unknown {what} "{word[:50]}". Did you mean "{close[0]}"?'
    return f'unknown {what} "{word[:50]}". Use one of: {", ".join(known)}.'


class _Builder:
    def __init__(self, text: str, path: Path | None) -> None:
        self._text = text
        self._path = path
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._aliased = 0

    def build(self, events: Iterator[Any]) -> Node:
        documents: list[Node] = []
        siblings = documents
        # Each open collection, with its siblings, its anchor and the count of values before it.
        opened: list[tuple[Node, list[Node], str | None, int]] = []
        for written, event in enumerate(events):
            name = type(event).__name__
            start, end, line = event.start_mark.index, event.end_mark.index, event.start_mark.line + 1
            if name == "ScalarEvent":
                node = Node("text", start, end, line, event.value)
                if not event.style and event.value in ("", "~"):
                    node.kind, node.text = "empty", ""
                elif event.style in ("|", ">"):
                    node.end = start + len(self._text[start:end].rstrip())
                if event.anchor:
                    self._anchors[event.anchor] = (node, 1 + len(node.text) // 100)
                siblings.append(node)
            elif name in ("MappingStartEvent", "SequenceStartEvent"):
                if len(opened) == MAX_TABLE_DEPTH:
                    raise InputError(_TOO_DEEP, self._path, line)
                node = Node("map" if name[0] == "M" else "list", start, end, line, flow=event.flow_style)
                siblings.append(node)
                opened.append((node, siblings, event.anchor, written + self._aliased))
                node.children = siblings = []
            elif name in ("MappingEndEvent", "SequenceEndEvent"):
                node, siblings, anchor, before = opened.pop()
                node.end = end if node.flow else node.children[-1].end
                if anchor:
                    self._anchors[anchor] = (node, written + self._aliased - before)
            elif name == "AliasEvent":
                target = self._resolve(event.anchor, line)
                siblings.append(replace(target, start=start, end=end, line=line, target=target))
            elif name == "DocumentStartEvent" and documents:
                raise InputError("a second YAML document begins here. Remove the ---.", self._path, line)
        return documents[0] if documents else Node("empty", len(self._text), len(self._text), 1)

    def _resolve(self, anchor: str, line: int) -> Node:
        if anchor not in self._anchors:
            message = f'YAML reads *{anchor} as an alias. If it is a pattern, write "*{anchor}" in quotes.'
            raise InputError(message, self._path, line)
        target, size = self._anchors[anchor]
        self._aliased += size
        if self._aliased > MAX_ALIASED_VALUES:
            message = f"its aliases expand past the limit of {MAX_ALIASED_VALUES:,} values"
            raise InputError(message, self._path, line)
        return target
