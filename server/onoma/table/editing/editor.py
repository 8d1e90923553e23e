"""Writing decisions into the text of a names table."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from string import ascii_letters
from typing import Any, Self

from onoma.core.model import Catalogue
from onoma.core.problems import InputError
from onoma.core.text import fold
from onoma.scripture import terms
from onoma.scripture.bearers import introduced
from onoma.table.editing.yaml_patches import Patcher, Value, inline
from onoma.table.layers import overlay
from onoma.table.names_table import (
    KEYS,
    VERSION,
    canonical_id,
    form_fault,
    read_table,
    strongs_number,
)
from onoma.table.places import Places
from onoma.table.table import Decision, tidy
from onoma.table.yaml_nodes import Node

_BLANK = Decision("")
_COMMENT = re.compile(r"\s# ?([^\r\n]*)")


class Editor:
    """Text in, text out: `Editor(text, catalogue).choose("H458", "Elimelec").text()`.

    Any number of changes cost one pass, and making one twice changes nothing. Empty text is a new
    table. A table with a mistake, or of a newer version, raises InputError.
    """

    def __init__(self, text: str, catalogue: Catalogue, path: Path | None = None) -> None:
        self._bom = "\ufeff" if text.startswith("\ufeff") else ""
        self._text = text.removeprefix(self._bom)
        self._catalogue = catalogue
        self._path = path
        self._root, self._written = self._read(self._text)
        # The table's own entries, with the changes made so far.
        self.decisions = dict(self._written)

    def choose(self, concept: str, form: str) -> Self:
        """Make a form the chosen rendering. The one it replaces is no longer right."""
        return self.add(Decision(concept, rendering=form))

    def accept(self, concept: str, form: str) -> Self:
        return self.add(Decision(concept, accept=(form,)))

    def rename(self, concept: str, old: str, new: str) -> Self:
        """Respell a right form, and the accepted forms and patterns that are built on it."""
        old, new = tidy(old), tidy(new)
        before = self.decisions.get(concept, _BLANK)
        chosen = before.rendering == old or (before.rendering is None and old not in before.accept)
        built_on = [form for form in before.accept if old in form and not (old in new and new in form)]
        if built_on:
            self.decisions[concept] = replace(before, accept=_without(before.accept, built_on))
        accept = tuple(form.replace(old, new, 1) for form in built_on)
        if chosen:
            return self.add(Decision(concept, rendering=new, accept=accept))
        return self.add(Decision(concept, accept=(*accept, new)))

    def add(self, decision: Decision) -> Self:
        """Add a concept, or lay this decision over the entry that it has."""
        decision = _tidied(decision)
        for form in (decision.id, *decision.source, *decision.forms, *decision.reject):
            if fault := form_fault(form):
                raise InputError(fault, self._path)
        before = self.decisions.get(decision.id) or self._new_entry(decision)
        self.decisions[decision.id] = overlay(before, decision)
        return self

    def retract(self, decision: Decision) -> Self:
        """Take out of an entry what this decision would put in. An entry with nothing left goes."""
        decision = _tidied(decision)
        if (before := self.decisions.get(decision.id)) is None:
            return self
        values: dict[str, Any] = {}
        for key in KEYS:
            old, gone = getattr(before, key), getattr(decision, key)
            if key == "dismiss" and gone:
                values[key] = _without_references(old, gone)
            elif isinstance(old, tuple):
                values[key] = _without(old, list(gone))
            elif old == gone:
                values[key] = getattr(_BLANK, key)
        self.decisions[decision.id] = replace(before, **values)
        if before.rendering and before.rendering == decision.rendering:
            # With the choice go the entries that only kept a bearer out of it, or in it.
            for entry in list(self.decisions.values()):
                is_bare = entry == Decision(entry.id, of=entry.of, bearer=entry.bearer)
                if entry.bearer and is_bare and decision.id in (entry.id, entry.of):
                    self.decisions[entry.id] = Decision(entry.id)
        return self

    def text(self) -> str:
        changed = {key: new for key, new in self.decisions.items() if new != self._written.get(key)}
        if not changed:
            return self._bom + self._text
        text = self._patch(*self._unshare(changed), changed)
        # YAML has many forms. Never hand back a text that says something else than was asked.
        _, layer = read_table(text, self._path)
        if layer.mistakes:
            raise InputError(f"the decision was not written: {layer.mistakes[0].message}", self._path)
        written, wanted = (
            _unordered(entry for entry in each if entry != Decision(entry.id))
            for each in _unlike({each.id: each for each in layer.decisions}, self.decisions)
        )
        if written != wanted:
            raise InputError("the decision could not be written in this layout. Add it by hand.", self._path)
        return self._bom + text

    def _read(self, text: str) -> tuple[Node, dict[str, Decision]]:
        root, layer = read_table(text, self._path)
        if layer.mistakes:
            raise InputError(*layer.mistakes[0])
        return root, {decision.id: decision for decision in layer.decisions}

    def _new_entry(self, decision: Decision) -> Decision:
        """An entry for a guessed name, or one from a glossary, says what its source form is."""
        concept = self._catalogue.get(decision.id)
        if concept is None or concept.lemma or decision.source or decision.is_placed or concept.name == "":
            return Decision(decision.id)
        return Decision(decision.id, source=(tidy(concept.name),))

    def _unshare(self, changed: Mapping[str, Decision]) -> tuple[str, Node]:
        """Write out the aliases through which a change to one entry would reach another."""
        aliases = [node for node in self._root.walk() if node.target] if "*" in self._text else []
        if not aliases:
            return self._text, self._root
        _, concepts = _lookup(self._root, "concepts")
        entries = [entry for key, entry in concepts.pairs if canonical_id(key.text) in changed]
        touched = {id(node) for entry in entries for node in entry.walk()}
        patcher = Patcher(self._text)
        for alias in aliases:
            if id(alias) in touched or id(alias.target) in touched:
                patcher.replace(alias, inline(_value(alias)))
        text = patcher.result()
        return text, read_table(text, self._path)[0]

    def _has_a_comment(self, text: str, id_node: Node, entry: Node) -> bool:
        """Other than the one that says whose entry it is, which was written with it."""
        written = self._written[canonical_id(id_node.text)]
        end = max(entry.end, id_node.end)
        lines = text[id_node.start : end] + text[end:].partition("\n")[0]
        for node in entry.walk():
            lines = lines.replace(text[node.start : node.end], "") if "#" in node.text else lines
        return not {*_COMMENT.findall(lines)} <= {self._title(written)}

    def _title(self, entry: Decision) -> str | None:
        if bearer := entry.whom:
            return introduced(bearer)
        concept = (
            (self._catalogue.get(entry.id) or terms.concept(entry.id)) if strongs_number(entry.id) else None
        )
        return concept.name if concept and not entry.source else None

    def _patch(self, text: str, root: Node, changed: Mapping[str, Decision]) -> str:
        added = sorted((entry for entry in changed.values() if entry.id not in self._written), key=_order)
        new = {entry.id: _changes(_BLANK, entry) for entry in added}
        patcher = Patcher(text, {entry.id: title for entry in added if (title := self._title(entry))})
        heading, concepts = _lookup(root, "concepts")
        if heading is None:
            version = {} if root.children else {"version": VERSION}
            patcher.add(root, {**version, "concepts": new}, None, in_braces=False)
            return patcher.result()
        emptied = []
        for id_node, entry in concepts.pairs:
            if (concept := canonical_id(id_node.text)) not in changed:
                continue
            values, kept = (
                _changes(self._written[concept], changed[concept]),
                _changes(_BLANK, changed[concept]),
            )
            if not kept and not self._has_a_comment(text, id_node, entry):
                emptied.append(id_node)
                continue
            dropped = [key for key, _ in entry.pairs if key.text in values and key.text not in kept]
            if entry.flow and dropped and 2 * len(dropped) == len(entry.children):
                patcher.replace(entry, inline(kept))
                continue
            patcher.drop(entry, dropped)
            for key, node in entry.pairs:
                if key in dropped:
                    del values[key.text]
                elif isinstance(value := values.pop(key.text, None), tuple):
                    patcher.set_list(key, node, value)
                elif value is not None:
                    patcher.set(key, node, value)
            patcher.add(entry, values, id_node, concepts.flow)
        patcher.drop(concepts, emptied)
        if concepts.flow or not concepts.children:
            patcher.add(concepts, new, heading, root.flow)
            return patcher.result()
        # Two people who each added at the end would always be in conflict. In order, they seldom meet.
        orders = [_order(entry) for entry in self._written.values()]
        standing = sorted(zip(orders, range(len(orders)), strict=True))
        groups: dict[int, dict[str, Value]] = {}
        for decision in added:
            before = bisect_right(standing, (_order(decision), len(orders)))
            groups.setdefault(standing[before - 1][1] + 1 if before else 0, {})[decision.id] = new[
                decision.id
            ]
        for position, values in groups.items():
            patcher.insert(concepts, values, heading, position)
        return patcher.result()


def _lookup(node: Node, name: str) -> tuple[Node | None, Node]:
    return next((pair for pair in node.pairs if pair[0].text == name), (None, Node("empty", 0, 0, 1)))


def _changes(old: Decision, new: Decision) -> dict[str, Value]:
    values = {key: getattr(new, key) for key in KEYS if getattr(new, key) != getattr(old, key)}
    return {key: "" if value is None else value for key, value in values.items()}


def _value(node: Node) -> Any:
    if node.kind == "map":
        return {key.text: _value(value) for key, value in node.pairs if value.kind != "empty"}
    return tuple(map(_value, node.children)) if node.kind == "list" else tidy(node.text)


def _without(forms: Iterable[str], unwanted: list[str]) -> tuple[str, ...]:
    return tuple(form for form in forms if form not in unwanted)


def _without_references(listed: tuple[str, ...], gone: tuple[str, ...]) -> tuple[str, ...]:
    """One that leaned on a reference that goes, as in [GEN 4:1, 3], is written out."""
    in_full = Places(listed).in_full
    kept = [key for key in listed if in_full.get(key, key) not in gone]
    now = Places(kept).in_full
    return tuple(key if now.get(key) == in_full.get(key) else in_full.get(key, key) for key in kept)


def _tidied(decision: Decision) -> Decision:
    values: dict[str, Any] = {}
    for key in KEYS:
        if isinstance(value := getattr(decision, key), str):
            values[key] = tidy(value) or None
        elif isinstance(value, tuple) and value:
            values[key] = tuple(filter(None, map(tidy, value)))
    return replace(decision, id=canonical_id(decision.id), **values)


def _unlike(one: Mapping[str, Decision], other: Mapping[str, Decision]) -> list[list[Decision]]:
    """The entries of each that the other does not have just so."""
    return [[each for id_, each in a.items() if b.get(id_) != each] for a, b in ((one, other), (other, one))]


def _unordered(decisions: Iterable[Decision]) -> dict[str, list[object]]:
    rows = {decision.id: [getattr(decision, key) for key in KEYS] for decision in decisions}
    return {
        key: [set(each) if isinstance(each, tuple) else each for each in row] for key, row in rows.items()
    }


def _order(decision: Decision) -> tuple[str, int, str]:
    """H99 before H100. Namesakes follow their name in the order given, since the later wins a verse."""
    if number := strongs_number(decision.of or decision.id):
        return number[0], int(number[1:].partition("+")[0].rstrip(ascii_letters)), ""
    return "id", 0, fold(decision.id)
