"""The keys of nested messages, and pairing messages by their keys."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from onoma.core.languages import is_language
from onoma.core.segments import Segment
from onoma.formats.file import Match, Side
from onoma.formats.nodes import Node

# Makes a segment of a node, unless that is no string.
Reader = Callable[[Node], Segment | None]

# An entry of Chrome's, FormatJS's, Transifex's or go-i18n's has its message under one of these.
_MESSAGE = frozenset(("message", "defaultMessage", "string", "translation"))
_ABOUT = frozenset(("id", "description", "placeholders", "context", "developer_comment", "character_limit"))
_PLURAL = re.compile(r"(?<=[._])(?:zero|one|two|few|many)\Z")
_INDEX = re.compile(r"\.\d+\Z")


def nested(root: Node, read: Reader) -> tuple[Iterator[Segment], str | None]:
    """Each string with the keys that lead to it for a `ref`, and the language if the file states one."""
    language = None
    if isinstance(root.children, dict):
        stated = (read(root.children[key]) for key in ("@@locale", "locale") if key in root.children)
        language = next((each.text for each in stated if each and is_language(each.text)), None)
        [(first, inner), *others] = list(root.children.items()) or [("", root)]
        # Rails puts everything under the language.
        if not others and inner.children is not None and is_language(first):
            root, language = inner, first
    entries = [node for _, node in _children(root, read)]
    if entries and all(map(_is_entry, entries)):
        root = root._replace(children={key: _message(node) for key, node in _children(root, read)})
    return _strings(root, "", read), language


def _strings(node: Node, ref: str, read: Reader) -> Iterator[Segment]:
    if node.children is None and ref and (segment := read(node)):
        yield segment._replace(ref=ref)
    for key, child in _children(node, read):
        yield from _strings(child, f"{ref}.{key}" if ref else key, read)


def _children(node: Node, read: Reader) -> Iterator[tuple[str, Node]]:
    if isinstance(node.children, dict):
        # ARB keeps what it has to say about a message under @ and its key.
        yield from (each for each in node.children.items() if not each[0].startswith(("@", "$schema")))
    for index, item in enumerate(node.items()):
        own = read(item.get("id")) if item.get("id").end else None
        yield own.text if own else str(index), item


def _is_entry(node: Node) -> bool:
    keys = node.children.keys() - _ABOUT if isinstance(node.children, dict) else set()
    return len(keys) == 1 and keys <= _MESSAGE


def _message(entry: Node) -> Node:
    return max(map(entry.get, _MESSAGE), key=lambda node: node.end)


def pair(ours: Side, theirs: Side) -> Iterator[Match]:
    """By key. A plural form that the source's language lacks translates its form `other`."""
    sources: dict[tuple[str, str], list[Segment]] = {}
    for segment in theirs.segments:
        sources.setdefault((segment.context, segment.ref), []).append(segment)
    our_lists, their_lists = (
        Counter(_INDEX.sub("", s.ref) for s in side.segments) for side in (ours, theirs)
    )
    seen: Counter[tuple[str, str]] = Counter()
    for segment in ours.segments:
        key = segment.context, segment.ref
        found = sources.get(key) or sources.get((segment.context, _PLURAL.sub("other", segment.ref)))
        # In lists of unequal length there is no telling which item is which.
        stem = _INDEX.sub("", segment.ref)
        is_item = stem != segment.ref and (segment.context, f"{stem}.0") in sources
        if found and not (is_item and our_lists[stem] != their_lists[stem]):
            # The plural forms of a PO entry share its key.
            yield Match(segment, (found[min(seen[key], len(found) - 1)],))
            seen[key] += 1
