"""Laying tables and glossaries over one another. A later layer wins."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from onoma import scripture
from onoma.core.model import Catalogue
from onoma.core.problems import Problem
from onoma.core.text import fold
from onoma.table.names_table import strongs_number
from onoma.table.table import Decision, Layer, Table, key_term


def merge(layers: Iterable[Layer], bundled: Catalogue | None = None) -> Table:
    """The decisions in force.

    Give `bundled` when the source is the Hebrew and Greek: an entry whose source form is a bundled
    name then decides that name.
    """
    decisions: dict[str, Decision] = {}
    spellings: dict[str, str] = {}
    for layer in layers:
        spellings.update(layer.spellings)
        entries = for_scripture(layer.decisions, bundled) if bundled else layer.decisions
        for decision in same_ids(decisions.values(), entries):
            decision = _with_plain_rendering(decision)
            earlier = decisions.get(decision.id)
            decisions[decision.id] = overlay(earlier, decision) if earlier else decision
    return Table({concept: _with_source(decision) for concept, decision in decisions.items()}, spellings)


def with_bundled_sources(table: Table) -> Table:
    """For text without verses, where a bundled id can only be found by its English name or its lemma."""

    def sourced(decision: Decision) -> Decision:
        concept = None if decision.source else scripture.catalogue().get(decision.id)
        if concept is None:
            return decision
        return replace(decision, source=(concept.name, concept.lemma), kind=decision.kind or concept.kind)

    return Table({concept: sourced(decision) for concept, decision in table.decisions.items()})


def overlay(earlier: Decision, later: Decision) -> Decision:
    """Both decisions on one name. Where they disagree, the later holds."""
    rejected, right = {*later.reject, *later.other_words}, set(later.forms)
    rendering = later.rendering or (None if earlier.rendering in rejected else earlier.rendering)
    accept = earlier.accept
    if earlier.rendering and rendering != earlier.rendering:
        # A pattern that was there to inflect the old rendering goes with it.
        old, new = earlier.rendering, rendering or ""
        accept = tuple(form for form in accept if not _covers(form, old) or _covers(form, new))
    return Decision(
        id=earlier.id,
        rendering=rendering,
        accept=tuple(
            form for form in _union(accept, later.accept) if form not in rejected and form != rendering
        ),
        reject=tuple(
            form for form in _union(earlier.reject, later.reject) if form not in (*right, *later.other_words)
        ),
        other_words=tuple(
            form
            for form in _union(earlier.other_words, later.other_words)
            if form not in (*right, *later.reject)
        ),
        note=later.note or earlier.note,
        dismiss=_union(earlier.dismiss, later.dismiss),
        of=later.of or earlier.of,
        verses=later.verses or (() if later.bearer else earlier.verses),
        bearer=later.bearer or (None if later.verses else earlier.bearer),
        kind=later.kind or earlier.kind,
        source=_union(earlier.source, later.source),
        strict=earlier.strict if later.strict is None else later.strict,
        ignore=earlier.ignore or later.ignore,
        path=later.path,
        line=later.line,
    )


def conflicts(earlier: Decision, later: Decision) -> str:
    """What the earlier decision says that the later would overturn. Empty if they agree."""
    clashes = [
        f'its {key} is "{old}", not "{new}"'
        for key in ("rendering", "kind", "of", "bearer", "strict")
        for old, new in ((getattr(earlier, key), getattr(later, key)),)
        if None not in (old, new) and old != new
    ]
    if earlier.verses and later.verses and set(earlier.verses) != set(later.verses):
        clashes.append("it has other verses")
    clashes += (f'it rejects "{form}"' for form in later.forms if form in earlier.reject)
    clashes += (f'it accepts "{form}"' for form in later.reject if form in earlier.forms)
    return " and ".join(clashes)


def same_ids(earlier: Iterable[Decision], later: Sequence[Decision]) -> Sequence[Decision]:
    """Give each later entry the id that its source form has among the earlier ones."""
    known = {decision.id: decision for decision in earlier}
    if not known:
        return later
    named = {decision.id for decision in later if _is_same(known.get(decision.id), decision)}
    taken = set(known).union(decision.id for decision in later)
    by_source: dict[str, str] = {}
    for decision in known.values():
        if decision.id not in named and not decision.of:
            for form in _with_source(decision).source:
                by_source.setdefault(source_key(form), decision.id)
    renamed = []
    for decision in later:
        concept = decision.id
        if concept not in named and decision.source and not (decision.of or strongs_number(concept)):
            concept = by_source.get(source_key(decision.source[0]), "")
            if not concept or concept in named:
                concept = free_id(decision.id, taken) if decision.id in known else decision.id
            named.add(concept)
        renamed.append(decision if concept == decision.id else replace(decision, id=concept))
    return renamed


def source_key(form: str) -> str:
    """The name Job and the term job are two concepts."""
    return fold(form) + ("" if form.islower() else "\n")


def free_id(wanted: str, taken: set[str]) -> str:
    """An id like the wanted one that is not yet taken. It is taken from then on."""
    concept, number = wanted, 1
    while concept in taken:
        number += 1
        concept = f"{wanted}-{number}"
    taken.add(concept)
    return concept


def idle_entries(decisions: Iterable[Decision], bundled: Catalogue, has_source_text: bool) -> list[Problem]:
    """Notices for the entries that nothing in the source of Scripture can match."""
    notices = []
    for entry in decisions:
        number = entry.of or (not entry.source and not entry.verses and strongs_number(entry.id))
        if number and number not in bundled and not key_term(number, entry):
            cause = f"no verse of the Hebrew or Greek has {number}"
        elif not (has_source_text or entry.is_placed or strongs_number(entry.id)):
            cause = f'"{(*entry.source, entry.id)[0]}" is no Hebrew or Greek name, lemma or gloss'
        else:
            continue
        notices.append(Problem(f"{cause}, so this entry has no effect", entry.path, entry.line))
    return notices


def _is_same(earlier: Decision | None, later: Decision) -> bool:
    """Ids that glossaries made up can be equal by chance."""
    if earlier is None:
        return False
    if not (earlier.source and later.source) or strongs_number(later.id) or later.of:
        return True
    return not set(map(source_key, earlier.source)).isdisjoint(map(source_key, later.source))


def for_scripture(entries: Sequence[Decision], bundled: Catalogue) -> list[Decision]:
    """Move each entry whose source form is a bundled name or a key term to the ids that it stands for."""
    named = _as_names(entries, bundled)
    decisions = {entry.id: entry for entry in named}
    for entry in named:
        if entry.is_placed or entry.id in bundled or (not entry.source and strongs_number(entry.id)):
            continue
        from onoma.scripture.lemmas import find

        forms = entry.source or (entry.id,)
        numbers = [number] if (number := strongs_number(entry.id) or strongs_number(forms[0])) else []
        for concept in numbers or dict.fromkeys(concept for form in forms for concept in find(form)):
            # A phrase has no name but the team's.
            source = forms[:1] if "+" in concept and not strongs_number(forms[0]) else ()
            kind = "term" if concept in bundled and bundled[concept].kind == "title" else entry.kind
            decisions.pop(entry.id, None)
            term, first = replace(entry, id=concept, source=source, kind=kind), decisions.get(concept)
            decisions[concept] = overlay(term, first) if first else term
    return list(decisions.values())


def _as_names(entries: Sequence[Decision], bundled: Catalogue) -> list[Decision]:
    own = {
        entry.id: [
            fold(form) for form in entry.source or (entry.id,) if not (entry.source and form.islower())
        ]
        for entry in entries
        if not (entry.is_placed or strongs_number(entry.id) or entry.kind == "term")
    }
    if not own:
        return list(entries)
    names, spellings = _bundled_names(bundled)
    decisions = {entry.id: entry for entry in entries if entry.id in bundled}
    # Judas and Jude share an id. The entry under the id, else under its name, gives the rendering.
    placed: set[str] = set()
    for index in (names, spellings):
        for entry in entries:
            concepts = [] if entry.id in placed else _find(index, own.get(entry.id, ()))
            for concept in concepts:
                placed.add(entry.id)
                decision = replace(entry, id=concept, source=())
                if first := decisions.get(concept):
                    if first.rendering and index is spellings:
                        decision = replace(decision, rendering=None, accept=decision.forms)
                    decision = overlay(decision, first)
                decisions[concept] = decision
    others = (entry for entry in entries if entry.id not in placed and entry.id not in bundled)
    return [*decisions.values(), *others]


def _bundled_names(bundled: Catalogue) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    names: dict[str, list[str]] = {}
    spellings: dict[str, list[str]] = {}
    for concept in bundled.values():
        for form in (concept.name, concept.lemma):
            names.setdefault(fold(form), []).append(concept.id)
        for form in (concept.transliteration, *concept.spellings):
            spellings.setdefault(fold(form), []).append(concept.id)
    return names, spellings


def _find(index: dict[str, list[str]], forms: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(concept for form in forms for concept in index.get(form, ())))


def _with_source(decision: Decision) -> Decision:
    """An id of one's own stands for its source form, if it has no other."""
    if decision.source or decision.is_placed or strongs_number(decision.id):
        return decision
    return replace(decision, source=(decision.id,))


def _with_plain_rendering(decision: Decision) -> Decision:
    """A fix must not write a wildcard."""
    if "*" not in (decision.rendering or ""):
        return decision
    return replace(decision, rendering=plainest(decision.forms), accept=decision.forms)


def plainest(patterns: Iterable[str]) -> str | None:
    """The first of these forms that is a whole name once the wildcards around its words are gone."""
    bare = (" ".join(filter(None, (word.strip("*") for word in form.split()))) for form in patterns)
    return next((form for form in bare if form and "*" not in form), None)


def _covers(pattern: str, form: str) -> bool:
    return "*" in pattern and fnmatchcase(fold(form), re.sub(r" \*+ ", "*", fold(pattern)))


def _union(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(first + second))
