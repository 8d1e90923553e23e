"""A glossary's entries, whatever its format, and the decisions that they amount to."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from onoma import scripture
from onoma.concepts.layers import free_id, overlay, source_key
from onoma.concepts.names_table import (
    KEYS,
    canonical_id,
    canonical_kind,
    entry_faults,
    form_fault,
    strongs_number,
)
from onoma.concepts.table import KINDS, Decision, Layer, tidy
from onoma.concepts.yaml_nodes import UNPRINTABLE
from onoma.model import Catalogue
from onoma.problems import Problem
from onoma.text import fold

# An exported bundled name has this as its source too, for people and for other programs.
BUNDLED_NAME = "bundled name"
_FLAGS = {"true": True, "yes": True, "1": True, "x": True, "false": False, "no": False, "0": False}
_RULED_OUT = ("deprecated", "superseded", "notrecommended", "forbidden", "obsolete", "rejected", "donotuse")


class Entry(NamedTuple):
    """The values of one row or term entry, under the keys of a names table, `id` and BUNDLED_NAME."""

    values: dict[str, list[str]]
    line: int | None = None


def is_ruled_out(status: str) -> bool:
    """Whether a term's status, as term bases word it, forbids its use."""
    return "".join(filter(str.isalpha, status.lower())).startswith(_RULED_OUT)


def layer_of(entries: Iterable[Entry | Problem], path: Path) -> Layer:
    """Join the entries that have one source. One that cannot be used becomes a notice."""
    decisions: dict[str, Decision] = {}
    notices = []
    ids: dict[str, str] = {}
    taken: set[str] = set()
    for entry in entries:
        if isinstance(entry, Problem):
            notices.append(entry)
            continue
        decision = _decision(entry, path)
        if fault := next(_faults(decision), None):
            notices.append(Problem(fault, path, entry.line))
            continue
        is_own = decision.source and not (strongs_number(decision.id) or decision.verses)
        # Two entries for one source word give it two right renderings, whatever their ids.
        key = source_key(decision.source[0]) if is_own or not decision.id else f"#{decision.id}"
        if concept := ids.get(key):
            first = decisions[concept]
            second = replace(decision, id=concept, rendering=None, accept=decision.forms)
            joined = overlay(second, first) if first.rendering else overlay(first, decision)
            accept = sorted(joined.accept, key=lambda form: form not in first.accept)
            source = tuple(dict.fromkeys(first.source + decision.source))
            decisions[concept] = replace(joined, accept=tuple(accept), source=source)
        else:
            concept = ids[key] = free_id(decision.id or "-".join(fold(decision.source[0]).split()), taken)
            decisions[concept] = replace(decision, id=concept)
    return Layer(tuple(decisions.values()), notices=tuple(notices))


def entry_of(decision: Decision, bundled: Catalogue) -> Entry:
    """The inverse, for export."""
    values = {"id": [decision.id]}
    for key in KEYS:
        value = getattr(decision, key)
        if isinstance(value, bool):
            value = str(value).lower() if value or key == "strict" else None
        values[key] = [value] if isinstance(value, str) else list(value or ())
    if not decision.source and (concept := bundled.get(decision.of or decision.id)):
        values["source"] = values[BUNDLED_NAME] = [concept.name]
    return Entry({key: [UNPRINTABLE.sub("", text) for text in texts] for key, texts in values.items()})


def _decision(entry: Entry, path: Path) -> Decision:
    def texts(*keys: str) -> tuple[str, ...]:
        values = (tidy(text) for key in keys for text in entry.values.get(key, ()))
        return tuple(dict.fromkeys(filter(None, values)))

    def text(key: str) -> str:
        return next(iter(texts(key)), "")

    source = () if texts("source") == texts(BUNDLED_NAME) else texts("source")
    concept = canonical_id(text("id"))
    # A term base's own G12 is no Strong's number.
    if source and strongs_number(concept) and concept not in scripture.catalogue():
        concept = ""
    if len(source) == 1 and (number := strongs_number(source[0])) and number in scripture.catalogue():
        # G7 and H2 are as likely to be terms.
        concept, source = number, source if len(source[0]) < 4 else ()
    rendering = text("rendering")
    kind = canonical_kind(text("kind"))
    return Decision(
        id=concept,
        rendering=rendering or None,
        accept=texts("rendering", "accept")[bool(rendering) :],
        reject=texts("reject"),
        dismiss=texts("dismiss"),
        of=canonical_id(text("of")) or None,
        verses=texts("verses"),
        kind=kind if kind in KINDS else None,
        source=source,
        strict=_FLAGS.get(text("strict").lower()),
        ignore=_FLAGS.get(text("ignore").lower(), False),
        path=path,
        line=entry.line,
    )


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
