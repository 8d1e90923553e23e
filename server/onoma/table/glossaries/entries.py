"""A glossary's entries, whatever its format, and the decisions that they amount to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from onoma import scripture
from onoma.core.model import Catalogue
from onoma.core.problems import Problem
from onoma.table.glossaries.cells import alternatives, says_not_translated, without_markup
from onoma.table.layers import free_id, source_key
from onoma.table.names_table import (
    KEYS,
    LIST_KEYS,
    canonical_id,
    canonical_kind,
    entry_faults,
    form_fault,
    strongs_number,
)
from onoma.table.table import KINDS, Decision, Layer, key_term, tidy
from onoma.table.yaml_nodes import UNPRINTABLE

# An exported bundled name has this as its source too, for people and for other programs.
BUNDLED_NAME = "bundled name"
# What a glossary may say beside: that the term is not to be translated, and what kind of word it is.
KEEP, PART_OF_SPEECH = "keep", "part of speech"
_COMMON_WORD = re.compile(r"(?i)(?:n|noun|v|verb|adj|adjective|adv|adverb)\.?")
_FLAGS = {
    "true": True,
    "yes": True,
    "1": True,
    "x": True,
    "y": True,
    "n": False,
    "false": False,
    "no": False,
    "0": False,
}
_RULED_OUT = ("deprecated", "superseded", "notrecommended", "forbidden", "obsolete", "rejected", "donotuse")


class Entry(NamedTuple):
    """The values of one row or term entry, under the keys of a names table, `id` and BUNDLED_NAME."""

    values: dict[str, list[str]]
    line: int | None = None
    # Onoma exported it, so every value is as it was in the table.
    is_literal: bool = False


def is_ruled_out(status: str) -> bool:
    """Whether a term's status, as term bases word it, forbids its use."""
    return "".join(filter(str.isalpha, status.lower())).startswith(_RULED_OUT)


def keeps_source(field: str, value: str) -> bool:
    """Whether a field, as term bases name it, says that a term stays as it is."""
    name, flag = "".join(filter(str.isalpha, field.lower())), _FLAGS.get(value.strip().lower())
    if name in ("translationneeded", "translatable", "translate"):
        return flag is False
    is_mark = says_not_translated(field) or name in ("donottranslate", "readonly")
    return (is_mark and bool(flag)) or ("status" in name and says_not_translated(value))


def layer_of(entries: Iterable[Entry | Problem], path: Path) -> Layer:
    """Join the entries that have one source. One that cannot be used becomes a notice."""
    groups: dict[tuple[str, str], list[Decision]] = {}
    notices = []
    for entry in entries:
        if isinstance(entry, Problem):
            notices.append(entry)
            continue
        decision = _decision(entry, path)
        if fault := next(_faults(decision), None):
            notices.append(Problem(fault, path, entry.line))
        elif decision.id and (strongs_number(decision.id) or decision.is_placed or not decision.source):
            groups.setdefault(("id", decision.id), []).append(decision)
        else:
            # Two entries for one source word give it two right renderings, whatever their ids.
            groups.setdefault(("source", source_key(decision.source[0])), []).append(decision)
    taken = {key for kind, key in groups if kind == "id"}
    decisions = []
    for (kind, key), group in groups.items():
        decision = _joined(group) if group[1:] else group[0]
        if kind == "source" and (not decision.id or decision.id in taken):
            decision = replace(decision, id=free_id("-".join(key.split()), taken))
        taken.add(decision.id)
        if doubled := set(decision.forms).intersection(decision.reject):
            message = f'"{min(doubled)}" is both right and ruled out, so it is not rejected'
            notices.append(Problem(message, path, decision.line))
            decision = replace(
                decision, reject=tuple(form for form in decision.reject if form not in doubled)
            )
        decisions.append(decision)
    return Layer(tuple(decisions), notices=tuple(notices))


def entry_of(decision: Decision, bundled: Catalogue) -> Entry:
    """The inverse, for export."""
    values = {"id": [decision.id]}
    for key in KEYS:
        value = getattr(decision, key)
        if isinstance(value, bool):
            value = str(value).lower() if value or key == "strict" else None
        values[key] = [value] if isinstance(value, str) else list(value or ())
    number = decision.of or decision.id
    if not decision.source and (concept := bundled.get(number) or key_term(number, decision)):
        values["source"] = values[BUNDLED_NAME] = [concept.name]
    return Entry({key: [UNPRINTABLE.sub("", text) for text in texts] for key, texts in values.items()})


def _decision(entry: Entry, path: Path) -> Decision:
    def texts(*keys: str) -> tuple[str, ...]:
        if not any(map(entry.values.get, keys)):
            return ()
        cells = (text for key in keys for text in entry.values.get(key, ()))
        values = cells if entry.is_literal else map(without_markup, cells)
        return tuple(dict.fromkeys(filter(None, (tidy(text.replace("\0", "")) for text in values))))

    def text(key: str) -> str:
        return next(iter(texts(key)), "")

    source = () if texts("source") == texts(BUNDLED_NAME) else texts("source")
    concept = canonical_id(text("id"))
    # A term base's own G12 is no Strong's number.
    if source and strongs_number(concept) and "+" not in concept and concept not in scripture.catalogue():
        concept = ""
    if len(source) == 1 and (number := strongs_number(source[0])) and number in scripture.catalogue():
        # G7 and H2 are as likely to be terms.
        concept, source = number, source if len(source[0]) < 4 else ()
    chosen, others = texts("rendering"), texts("accept")
    if text(KEEP) or any(map(says_not_translated, chosen)):
        chosen = source
    if not entry.is_literal:
        source, chosen = (tuple(dict.fromkeys(side)) for side in alternatives(source, chosen))
    rendering = chosen[0] if chosen else ""
    kind = canonical_kind(text("kind"))
    # A brand is often filed as a noun, and Windows is not every window.
    if not kind and _COMMON_WORD.fullmatch(text(PART_OF_SPEECH)) and not (*source, "a")[0].islower():
        kind = "" if rendering in source else "term"
    return Decision(
        id=concept,
        rendering=rendering or None,
        accept=tuple(dict.fromkeys((*chosen, *others)))[bool(rendering) :],
        reject=texts("reject"),
        other_words=texts("other_words"),
        note=text("note") or None,
        dismiss=texts("dismiss"),
        of=canonical_id(text("of")) or None,
        verses=texts("verses"),
        bearer=(text("of") and text("bearer")) or None,
        kind=kind if kind in KINDS else None,
        source=source,
        strict=_FLAGS.get(text("strict").lower()),
        ignore=_FLAGS.get(text("ignore").lower(), False),
        path=path,
        line=entry.line,
    )


def _joined(group: Sequence[Decision]) -> Decision:
    """The first entry to give a value has its way, and the later renderings are accepted."""
    values: dict[str, Any] = {}
    for key in KEYS:
        given = [getattr(decision, "forms" if key == "accept" else key) for decision in group]
        if key in LIST_KEYS:
            values[key] = tuple(dict.fromkeys(text for texts in given for text in texts))
        else:
            values[key] = next((value for value in given if value is not None), None)
    values["accept"] = tuple(form for form in values["accept"] if form != values["rendering"])
    return replace(group[0], **values)


def _faults(decision: Decision) -> Iterator[str]:
    forms = (*decision.source, *decision.forms, *decision.reject)
    if not decision.id and not decision.source:
        yield f'"{forms[0][:50]}" has no source term' if forms else "the entry has no terms"
    elif decision == Decision(decision.id, source=decision.source):
        yield f'"{(*decision.source, decision.id)[0][:50]}" has no translation'
    for form in (decision.id, *forms):
        if odd := UNPRINTABLE.search(form):
            yield f"a term holds the control character U+{ord(odd[0]):04X}"
        if fault := form_fault(form):
            yield fault
    yield from (fault for _, fault in entry_faults(decision))
