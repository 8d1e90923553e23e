"""Small changes to YAML text that leave its comments, order, style and line ends as they are."""

import json
import re
from collections.abc import Mapping, Sequence

import regex

from onoma.table.table import tidy
from onoma.table.yaml_nodes import UNPRINTABLE, Node

Value = str | bool | int | tuple[str, ...] | Mapping[str, "Value"]

_BREAKS = "\r\n\x85\u2028\u2029"
_REST_OF_LINE = re.compile(f"[^{_BREAKS}]*")
_COMMA = re.compile(f"(?:\\s|#[^{_BREAKS}]*+)*+(, *)")
_PLAIN = regex.compile(r"\p{L}(?:[\p{L}\p{M}\p{N} '’*._+-]|:(?=\d))*")
# Onoma reads these as text, but other programs that open the table do not.
_KEYWORDS = frozenset(("y", "n", "yes", "no", "on", "off", "true", "false", "null"))


def inline(value: Value) -> str:
    """A value on one line."""
    if isinstance(value, str):
        if _PLAIN.fullmatch(value) and value.lower() not in _KEYWORDS and value[-1] != " ":
            return value
        quoted = json.dumps(value, ensure_ascii=False)
        return UNPRINTABLE.sub(lambda odd: f"\\u{ord(odd[0]):04x}", quoted)
    if isinstance(value, tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inline(key)}: {inline(inner)}" for key, inner in value.items()) + "}"
    return str(value).lower()


def _end_of(key: Node, value: Node) -> int:
    return max(key.end, value.end)


class Patcher:
    """Collects changes to the nodes of one text, inner ones first, and makes them all in one pass."""

    def __init__(self, text: str, comments: Mapping[str, str] | None = None) -> None:
        """`comments` are written beside the new keys that they belong to."""
        self._text = text
        self._comments = comments or {}
        self._patches: list[tuple[int, int, str]] = []
        first_break = re.search(r"\r\n?|\n", text)
        self._newline = first_break[0] if first_break else "\n"
        first_indent = re.search(r"(?:^|[\r\n])( +)[^\s#]", text)
        self._step = first_indent[1] if first_indent else "  "

    def result(self) -> str:
        parts: list[str] = []
        done = 0
        for start, end, text in sorted(self._patches, key=lambda patch: patch[:2]):
            parts += (self._text[done:start], text)
            done = max(done, end)
        return "".join(parts) + self._text[done:]

    def replace(self, node: Node, text: str) -> None:
        self._patches.append((node.start, node.end, text))

    def set(self, key: Node, node: Node, value: Value) -> None:
        """Give a key that is there a new value."""
        if node.start == node.end:
            # No value is written, and in braces there may be no colon either.
            colon = re.compile(r" *: ?(?![ #])| *:|").match(self._text, key.end)
            self._patches.append((key.end, colon.end() if colon else key.end, f": {inline(value)}"))
        else:
            self.replace(node, inline(value))

    def set_list(self, key: Node, node: Node, values: tuple[str, ...]) -> None:
        """Make a list hold these values. The items that it keeps stay where they are."""
        if node.kind != "list" or not node.children:
            self.set(key, node, values)
            return
        wanted, present = set(values), {tidy(item.text) for item in node.children}
        added = [value for value in values if value not in present]
        dropped = [item for item in node.children if item.text and tidy(item.text) not in wanted]
        for item, value in zip(dropped, added, strict=False):
            self.replace(item, inline(value))
        dropped, added = dropped[len(added) :], added[len(dropped) :]
        if node.flow:
            self._drop_in_brackets(node.children, dropped)
            self._append_in_brackets(node, list(map(inline, added)))
            return
        for item in dropped:
            self._drop_line(item)
        dash = " " * self._indent(self._text.rfind("-", node.start, node.children[0].start)) + "- "
        self._append_lines(node.end, [dash + inline(value) for value in added])

    def drop(self, node: Node, keys: Sequence[Node]) -> None:
        """Take keys and their values out of a map. A comment on a line of its own stays."""
        pairs = [(key, value) for key, value in node.pairs if any(key is each for each in keys)]
        if not (node.flow and pairs):
            for key, value in pairs:
                end = self._line_end(_end_of(key, value))
                if self._text[self._line_start(key.start) : key.start].strip(" ?"):
                    # After the colon of a long key. What follows keeps its indentation.
                    self._patches.append((key.start, end, ""))
                else:
                    self._drop_lines(key.start, end)
            return
        # In braces, a key with its value is as an item in brackets.
        items = {
            key.start: Node("text", key.start, _end_of(key, value), key.line) for key, value in node.pairs
        }
        self._drop_in_brackets(list(items.values()), [items[key.start] for key, _ in pairs])

    def add(self, node: Node, values: Mapping[str, Value], key: Node | None, in_braces: bool) -> None:
        """Add keys to a map, which may be empty. It is the value of `key`, or else the whole document."""
        if not values:
            return
        if node.flow and (node.children or in_braces):
            self._append_in_brackets(node, [inline({name: value})[1:-1] for name, value in values.items()])
        elif node.children:
            self.insert(node, values, key or node, len(node.children) // 2)
        elif key and in_braces:
            self.set(key, node, values)
        elif key:
            self._patches.append((len(self._text[: node.start].rstrip(" ")), node.end, ""))
            indent = " " * self._indent(key.start) + self._step
            self._append_lines(node.end, self._block(values, indent))
        else:
            before = self._text[: node.start]
            lead = self._newline if before and before[-1] not in _BREAKS else ""
            self.replace(node, lead + self._newline.join([*self._block(values, ""), ""]))

    def insert(self, node: Node, values: Mapping[str, Value], key: Node, position: int) -> None:
        """Add keys after so many of a map's own. The map is the value of `key`, and not in braces."""
        indent = " " * self._indent(node.children[0].start)
        neighbour = node.children[max(2 * position - 1, 1)]
        one_line = neighbour.kind == "map" and neighbour.flow and bool(neighbour.children)
        after = self._past_comments(neighbour.end, indent) if position else key.end
        self._append_lines(after, self._block(values, indent, one_line))

    def _block(self, values: Mapping[str, Value], indent: str, one_line: bool = False) -> list[str]:
        lines = []
        for name, value in values.items():
            comment = f"  # {self._comments[name]}" if name in self._comments else ""
            if isinstance(value, Mapping) and value and not one_line:
                lines += [f"{indent}{inline(name)}:{comment}", *self._block(value, indent + self._step)]
            else:
                lines.append(f"{indent}{inline(name)}: {inline(value)}{comment}")
        return lines

    def _append_lines(self, after: int, lines: Sequence[str]) -> None:
        end = self._line_end(after)
        self._patches.append((end, end, "".join(self._newline + line for line in lines)))

    def _append_in_brackets(self, node: Node, items: Sequence[str]) -> None:
        if not node.children:
            self._patches.append((node.end - 1, node.end - 1, ", ".join(items)))
        elif items:
            end = node.children[-1].end
            self._patches.append((end, end, "".join(f", {item}" for item in items)))

    def _drop_in_brackets(self, items: Sequence[Node], dropped: Sequence[Node]) -> None:
        gone = {item.start for item in dropped}
        kept = [item for item in items if item.start not in gone]
        for item in dropped:
            self.replace(item, "")
        # An item goes with the comma after it, and the last one with the comma before it.
        for item in [*dropped, *(kept[-1:] if items[-1].start in gone else ())]:
            if comma := _COMMA.match(self._text, item.end):
                self._patches.append((*comma.span(1), ""))

    def _drop_line(self, item: Node) -> None:
        dash = self._text.rfind("-", 0, item.start)
        end = self._line_end(item.end)
        rest = self._text[item.end : end].lstrip()
        if rest:
            self._patches.append((dash, end - len(rest), ""))
        else:
            self._drop_lines(dash, end)

    def _drop_lines(self, within_first: int, end: int) -> None:
        start = self._line_start(within_first)
        self._patches.append((start - (2 if self._text.endswith("\r\n", 0, start) else 1), end, ""))

    def _past_comments(self, offset: int, indent: str) -> int:
        """Comments that are indented further than a key belong to its value."""
        end = self._line_end(offset)
        deeper = re.compile(f"(?:(?:\r\n?|\n){indent} +#[^{_BREAKS}]*)*").match(self._text, end)
        return deeper.end() if deeper else end

    def _line_end(self, offset: int) -> int:
        rest = _REST_OF_LINE.match(self._text, offset)
        return rest.end() if rest else offset

    def _line_start(self, offset: int) -> int:
        while offset and self._text[offset - 1] not in _BREAKS:
            offset -= 1
        return offset

    def _indent(self, offset: int) -> int:
        """The column of a key or a dash. A long key is written after `? `."""
        return len(self._text[self._line_start(offset) : offset].removesuffix("? "))
