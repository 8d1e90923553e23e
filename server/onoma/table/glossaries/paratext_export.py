"""Writing decisions as a TermRenderings.xml that Paratext can take in place of its own."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

from onoma import scripture
from onoma.core.model import SourceName
from onoma.core.problems import Problem
from onoma.core.text import fold
from onoma.scripture.references import from_verse_id
from onoma.table.file import File
from onoma.table.glossaries.paratext import ROOT, Renderings, spelled_out
from onoma.table.glossaries.paratext_terms import Term
from onoma.table.layers import merge, plainest
from onoma.table.places import Places
from onoma.table.table import Decision, Table
from onoma.table.xml_nodes import read_xml, write_xml

_UNLISTED = (
    "Terms that are in none of the project's lists, and have a plain lemma as their id: {:,}. "
    "Paratext numbers namesakes (Ἰησοῦς-1), and would not find those. "
    "Copy its BiblicalTerms.xml into the project to use its ids."
)


def write(table: Table, original: File) -> tuple[bytes, list[Problem]]:
    """The file, and what it has no place for. All else in the project's own file is kept, ids included."""
    root = read_xml(original) if original.data else Element(ROOT)
    project = Renderings(root, original)
    before = merge([project.layer()])
    changed = {id: each for id, each in table.decisions.items() if each != before.decisions.get(id)}
    slots: list[tuple[Element | None, Term, Sequence[str]]] = [
        *(
            (each.element, each.term, each.concepts or project.lemmas.join(each.term))
            for each in project.entries
        ),
        *((None, term, project.lemmas.join(term)) for term in project.unentered.values()),
    ]
    # What no list has goes under its lemma. Several ids can have one.
    listed = {concept for _, _, concepts in slots for concept in concepts}
    by_lemma: dict[str, list[str]] = {}
    for id, decision in changed.items():
        concept = scripture.catalogue().get(id) or table.key_terms.get(id)
        if concept and id not in listed and "+" not in id and (decision.forms or decision.dismiss):
            by_lemma.setdefault(concept.lemma, []).append(id)
    for lemma, ids in by_lemma.items():
        if same := [n for n, (_, term, _) in enumerate(slots) if term.id == lemma]:
            slots[same[0]] = (*slots[same[0]][:2], [*slots[same[0]][2], *ids])
        else:
            slots.append((None, Term(lemma, written=lemma), ids))

    placed = set()
    for element, term, concepts in slots:
        ids = [project.own_ids[element]] if element in project.own_ids else []
        ids += (_bearer(table, concept, term, project) for concept in concepts)
        if decisions := [changed[id] for id in ids if id in changed]:
            placed.update(ids)
            _enter(root, element, term, decisions, before, project)
    notices = [Problem(_UNLISTED.format(len(by_lemma)))] if by_lemma else []
    for id, decision in changed.items():
        if id not in placed and (decision.forms or decision.dismiss):
            notices.append(_left_out(decision, "no term of the project's lists stands for it"))
        elif decision.reject or decision.ignore or decision.strict is not None:
            notices.append(_left_out(decision, 'Paratext has no "reject", "ignore" or "strict"'))
    return write_xml(root), notices


def _bearer(table: Table, concept: str, term: Term, project: Renderings) -> str:
    """The namesake that has most of a term's verses, else the name itself."""
    if not term.verses or not any(each.of == concept for each in table.decisions.values()):
        return concept
    counts: Counter[str] = Counter()
    for number in term.verses:
        source = scripture.source_verse(number)
        names = [name for name in source.names if name.concept == concept] if source else []
        for verse in Places(project.references([number])).verses(project.versification):
            at = from_verse_id(verse)
            counts.update(table.namesake(name, at) for name in names or [SourceName(concept, 0)])
    return max(counts, key=counts.__getitem__, default=concept)


def _enter(
    root: Element,
    element: Element | None,
    term: Term,
    decisions: Sequence[Decision],
    before: Table,
    project: Renderings,
) -> None:
    olds = [before.decisions.get(each.id, Decision(each.id)) for each in decisions]
    pairs = list(zip(decisions, olds, strict=True))
    is_respelled = any(new.forms != old.forms for new, old in pairs)
    references = [key for new, old in pairs for key in new.dismiss if key not in old.dismiss]
    denied = Places(references).verses(project.versification)
    if not (is_respelled or denied):
        return
    if element is None:
        element = SubElement(root, "TermRendering", Id=term.written, Guess="false")
        for tag in ("Renderings", "Glossary", "Changes", "Notes", "Denials"):
            SubElement(element, tag)
    if is_respelled:
        own = spelled_out(element) if element.get("Guess", "").lower() != "true" else {}
        patterns = dict.fromkeys(pattern for pair in pairs for pattern in _patterns(*pair, list(own)))
        element.set("Guess", "false")
        _child(element, "Renderings").text = "||".join(own.get(pattern, pattern) for pattern in patterns)
    for verse in denied:
        SubElement(_child(element, "Denials"), "Denial").text = str(verse)


def _left_out(decision: Decision, reason: str) -> Problem:
    return Problem(f'"{decision.id}" was not exported in full: {reason}', decision.path, decision.line)


def _child(element: Element, tag: str) -> Element:
    child = element.find(tag)
    return SubElement(element, tag) if child is None else child


def _patterns(new: Decision, old: Decision, own: Sequence[str]) -> list[str]:
    """A term's patterns after a change. What only a namesake's term had does not spread to it."""
    accepted = [pattern for pattern in own if pattern in new.forms]
    is_apart = accepted and fold(plainest(own) or "") != fold(old.rendering or "")
    accepted += (pattern for pattern in new.accept if not own or pattern not in old.forms)
    # `Pietari*` says all that `Pietari||Pietari*` does.
    if new.rendering and not is_apart and plainest(accepted[:1]) != new.rendering:
        return [new.rendering, *accepted]
    return accepted
