"""The tree that JSON and YAML are read to, with exact offsets."""

from typing import NamedTuple

from onoma.core.limits import MAX_NESTING
from onoma.formats.builder import refusal


class Node(NamedTuple):
    start: int
    end: int
    # None for a string, a number or the like.
    children: "dict[str, Node] | list[Node] | None" = None

    def get(self, *keys: str) -> "Node":
        """What these keys lead to, or NOTHING."""
        node = self
        for key in keys:
            node = node.children.get(key, NOTHING) if isinstance(node.children, dict) else NOTHING
        return node

    def items(self) -> "list[Node]":
        """Those of an array."""
        return self.children if isinstance(self.children, list) else []


NOTHING = Node(0, 0)


class Tree:
    """Puts nodes together as a scanner meets them."""

    def __init__(self, text: str) -> None:
        self.key = ""
        self._text = text
        self._top: list[Node] = []
        self._open: list[tuple[str, int, dict[str, Node] | list[Node]]] = [("", 0, self._top)]

    def add(self, node: Node) -> None:
        siblings = self._open[-1][2]
        if isinstance(siblings, list):
            siblings.append(node)
        elif self.key:
            siblings[self.key] = node
        self.key = ""

    def open(self, start: int, children: dict[str, Node] | list[Node]) -> None:
        if len(self._open) > MAX_NESTING:
            raise refusal(self._text, start, f"This is nested past the limit of {MAX_NESTING} levels.")
        self._open.append((self.key, start, children))
        self.key = ""

    def close(self, end: int) -> None:
        if len(self._open) > 1:
            self.key, start, children = self._open.pop()
            self.add(Node(start, end, children))

    def finish(self) -> Node:
        while len(self._open) > 1:
            self.close(len(self._text))
        return self._top[0] if self._top else NOTHING
