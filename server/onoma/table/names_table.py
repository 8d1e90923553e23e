"""Reading names.yaml."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from onoma.core.limits import MAX_FORM_LENGTH, MAX_FORM_WILDCARDS, MAX_TABLE_BYTES
from onoma.core.problems import InputError, Problem
from onoma.core.text import fold
from onoma.table.places import Places
from onoma.table.table import KINDS, Decision, Layer, tidy
from onoma.table.yaml_nodes import Node, read_yaml, unknown

VERSION = 1
# In the order in which they are written.
KEYS = (
    "kind", "of", "bearer", "verses", "source", "rendering", "accept", "reject", "other_words",
    "strict", "ignore", "dismiss", "note",
)  # fmt: skip
LIST_KEYS = frozenset(("verses", "source", "accept", "reject", "other_words", "dismiss"))
FLAG_KEYS = ("strict", "ignore")
_FORM_KEYS = ("source", "rendering", "accept", "reject", "other_words")
_MAX_MISTAKES = 100
_STRONGS = re.compile(r"([HGhg])0*([0-9]{1,5})([a-zA-Z]?)")
_PHRASE = re.compile(rf"{_STRONGS.pattern}(?:[ +]+{_STRONGS.pattern}){{0,4}}")
_NO_REFERENCE = "is not a reference, such as GEN 4:26 or GEN 4:1-26"
_LIKE_A_REFERENCE = re.compile(r"\S{2,20} ?\d+[:.]\d[-\d:., ]*")


def parse_table(text: str, path: Path | None = None) -> Layer:
    """The decisions of a names table, with all of its mistakes. Never raises."""
    try:
        return read_table(text.removeprefix("\ufeff"), path)[1]
    except InputError as error:
        return Layer(mistakes=(error.problem,))


# A decision reads what it has written, to be sure of it. The next check and the next decision read the same.
@lru_cache(maxsize=1)
def read_table(text: str, path: Path | None) -> tuple[Node, Layer]:
    if len(text) > MAX_TABLE_BYTES:
        raise InputError(f"is larger than the limit of {MAX_TABLE_BYTES // 2**20} MB", path)
    root, reader = read_yaml(text, path), _Reader(path)
    decisions = tuple(reader.table(root))
    return root, Layer(decisions, tuple(sorted(reader.mistakes, key=lambda mistake: mistake.line or 0)))


def strongs_number(text: str) -> str | None:
    """The bundled id that `h0458` or `H458` stands for, or a phrase's for `G5207 G444`."""
    if not _PHRASE.fullmatch(text):
        return None
    return "+".join(
        f"{testament.upper()}{number}{sense}" for testament, number, sense in _STRONGS.findall(text)
    )


def canonical_id(text: str) -> str:
    return strongs_number(text) or tidy(text)


def canonical_kind(text: str) -> str:
    return fold(text).rstrip(".").replace("organization", "organisation")


def form_fault(form: str) -> str | None:
    """Why a form or a pattern cannot be used, if it cannot."""
    if len(form) > MAX_FORM_LENGTH:
        return f'"{form[:30]}…" is longer than the limit of {MAX_FORM_LENGTH} characters'
    if "*" not in form:
        return None
    if not form.strip("* "):
        return f'"{form}" has only wildcards, so it would match any word'
    if form.replace("**", "*").count("*") > MAX_FORM_WILDCARDS:
        return f'"{form}" has more than the limit of {MAX_FORM_WILDCARDS} wildcards'
    return None


def entry_faults(decision: Decision) -> Iterator[tuple[str, str]]:
    """Each key whose value does not go with the rest of its entry, and why."""
    if decision.of and not decision.is_placed:
        yield "of", f'"{decision.id}" needs "verses" or a "bearer", for which it takes over {decision.of}'
    if decision.bearer and (fault := _bearer_fault(decision)):
        yield "bearer", fault
    if decision.of and not strongs_number(decision.of):
        yield "of", f'"of" takes a bundled id, such as G2455, not "{decision.of}"'
    if decision.verses:
        for reference in Places(decision.verses).unread:
            yield "verses", f'"{reference}" {_NO_REFERENCE}'
    # With source forms, a dismissal may be any sentence.
    if decision.dismiss and not decision.source and (decision.of or strongs_number(decision.id)):
        for reference in filter(_LIKE_A_REFERENCE.fullmatch, Places(decision.dismiss).unread):
            yield "dismiss", f'"{reference}" {_NO_REFERENCE}'
    if decision.reject:
        for form in sorted(set(decision.forms).intersection(decision.reject)):
            yield "reject", f'"{form}" is both a right form of "{decision.id}" and rejected'


def _bearer_fault(decision: Decision) -> str | None:
    bearer = decision.whom
    if bearer is None or not bearer.description:
        return (
            f'"{decision.bearer}" is no listed bearer. Give an English name and a verse that has it, '
            "such as Mary@LUK.10.39. `onoma names --bearers` lists them"
        )
    if decision.of not in bearer.concepts:
        return f'"{decision.id}" needs "of" with an id of {bearer.name}: {" or ".join(bearer.concepts)}'
    return f'"{decision.id}" takes "bearer" or "verses", not both' if decision.verses else None


class _Reader:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.mistakes: list[Problem] = []

    def table(self, root: Node) -> Iterator[Decision]:
        if root.kind == "map" and not all(self._readable_version(*pair) for pair in root.pairs):
            return
        for name, key, value in self._pairs(root, 'a names table has the keys "version" and "concepts"'):
            if name == "concepts":
                shape = '"concepts" holds ids, each on a line of its own with a colon, such as "H3068:"'
                for concept, id_node, entry in self._pairs(value, shape):
                    yield self._decision(concept, id_node, entry)
            elif name != "version":
                misplaced = f'"{name}" must be indented under "concepts:"'
                is_entry = value.kind == "map" and any(inner.text in KEYS for inner, _ in value.pairs)
                self._note(key, misplaced if is_entry else unknown("key", name, ("version", "concepts")))

    def _readable_version(self, key: Node, value: Node) -> bool:
        if key.text != "version" or value.text in (f"{VERSION}", f"{VERSION}.0"):
            return True
        if re.fullmatch(r"[1-9][0-9.]{0,8}", value.text):
            newer = f"this table is version {value.text}, and this Onoma reads version {VERSION}"
            self._note(key, f"{newer}. Update Onoma.")
        else:
            self._note(key, f'"version" must be {VERSION}')
        return False

    def _pairs(self, node: Node, shape: str) -> Iterator[tuple[str, Node, Node]]:
        if node.kind != "map":
            if node.kind != "empty":
                self._note(node, shape)
            return
        lines: dict[str, int] = {}
        for key, value in node.pairs:
            if len(self.mistakes) >= _MAX_MISTAKES:
                return
            name = key.text if key.text in KEYS else canonical_id(key.text)
            if not name:
                self._note(key, shape)
            elif name in lines:
                self._note(key, f'"{name}" is already on line {lines[name]}. Join the two.')
            else:
                lines[name] = key.line
                yield name, key, value

    def _decision(self, concept: str, id_node: Node, entry: Node) -> Decision:
        values: dict[str, Any] = {}
        if concept in KEYS and entry.kind in ("text", "list"):
            self._note(id_node, f'"{concept}" must be indented further than its id')
            return Decision(concept)
        shape = f'"{concept}" needs keys under it, each with a colon and a space, such as "rendering: …"'
        for name, key, value in self._pairs(entry, shape):
            if name == "<<":
                self._note(key, f'a table has no merge keys (<<). Write out the keys of "{concept}".')
            elif name not in KEYS:
                deep = f'"{name}" is indented as part of "{concept}". Line it up with the other ids.'
                self._note(key, deep if value.kind == "map" else unknown("key", name, KEYS))
            elif value.kind != "empty" and (read := self._value(name, value)) not in (None, ""):
                values[name] = read
        decision = Decision(concept, **values, path=self._path, line=id_node.line)
        for name, fault in entry_faults(decision):
            self._note(next((key for key, _ in entry.pairs if key.text == name), id_node), fault)
        return decision

    def _value(self, name: str, node: Node) -> str | bool | tuple[str, ...] | None:
        if name in LIST_KEYS:
            items = node.children if node.kind == "list" else (node,)
            return tuple(dict.fromkeys(text for item in items if (text := self._text(name, item))))
        if name in FLAG_KEYS:
            if node.flag is None:
                self._note(node, f'"{name}" must be true or false')
            return node.flag
        text = self._text(name, node)
        if name == "kind" and text:
            text = canonical_kind(text)
            if text not in KINDS:
                self._note(node, unknown("kind", text, KINDS))
        return canonical_id(text) if name == "of" else text

    def _text(self, name: str, node: Node) -> str:
        if node.kind == "list" and name == "rendering":
            self._note(node, '"rendering" takes one form. List the others under "accept".')
        elif node.kind in ("list", "map"):
            self._note(node, f'"{name}" takes text. Put it in quotes if it has a colon or brackets.')
        text = tidy(node.text)
        if name in _FORM_KEYS and (fault := form_fault(text)):
            self._note(node, fault)
        return text

    def _note(self, node: Node, message: str) -> None:
        if len(self.mistakes) < _MAX_MISTAKES:
            self.mistakes.append(Problem(message, self._path, node.line))
