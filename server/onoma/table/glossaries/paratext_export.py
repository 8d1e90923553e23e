"""Writing decisions as a TermRenderings.xml that Paratext can take in place of its own."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from onoma import scripture
from onoma.core.problems import Problem
from onoma.table.file import File
from onoma.table.glossaries.paratext import ROOT, Renderings
from onoma.table.layers import plainest
from onoma.table.places import Places
from onoma.table.table import Decision, Table
from onoma.table.xml_nodes import read_xml, write_xml


def write(table: Table, original: File | None) -> tuple[bytes, list[Problem]]:
    """The file, and what it has no place for. All else in the project's own file is kept, ids included."""
    root = read_xml(original) if original else Element(ROOT)
    renderings = Renderings(root, original) if original else None
    before = {decision.id: decision for decision in renderings.layer().decisions} if renderings else {}
    elements: dict[str, list[Element]] = {}
    for entry in renderings.entries if renderings else ():
        for concept in entry.concepts:
            elements.setdefault(concept, []).append(entry.element)
    catalogue = scripture.catalogue()
    notices = []
    # Several ids can be one term, which then has the renderings of all.
    written: dict[Element, dict[str, None]] = {}
    for decision in table.decisions.values():
        old = before.get(decision.id, Decision(decision.id))
        if decision == old:
            continue
        if decision.id not in catalogue:
            notices.append(_left_out(decision, "it is no Hebrew or Greek term"))
            continue
        if decision.reject or decision.ignore or decision.strict is not None:
            notices.append(_left_out(decision, 'Paratext has no "reject", "ignore" or "strict"'))
        if decision.forms == old.forms and decision.dismiss == old.dismiss:
            continue
        if decision.id not in elements:
            lemma = catalogue[decision.id].lemma
            same = [element for element in root if element.get("Id") == lemma]
            elements[decision.id] = same or [_new_element(root, lemma)]
        # The terms of namesakes with renderings of their own keep them.
        scoped = {entry.line for entry in before.values() if entry.of == decision.id}
        for element in elements[decision.id]:
            if decision.forms != old.forms and getattr(element, "line", 0) not in scoped:
                element.set("Guess", "false")
                patterns = written.setdefault(element, {})
                patterns.update(dict.fromkeys(_patterns(decision)))
                _child(element, "Renderings").text = "||".join(patterns)
            _deny(_child(element, "Denials"), [key for key in decision.dismiss if key not in old.dismiss])
    return write_xml(root), notices


def _left_out(decision: Decision, reason: str) -> Problem:
    return Problem(f'"{decision.id}" was not exported in full: {reason}', decision.path, decision.line)


def _new_element(root: Element, lemma: str) -> Element:
    element = SubElement(root, "TermRendering", Id=lemma, Guess="false")
    for tag in ("Renderings", "Glossary", "Changes", "Notes", "Denials"):
        SubElement(element, tag)
    return element


def _child(element: Element, tag: str) -> Element:
    child = element.find(tag)
    return SubElement(element, tag) if child is None else child


def _patterns(decision: Decision) -> Iterator[str]:
    # `Pietari*` says all that `Pietari||Pietari*` does.
    if decision.rendering and plainest(decision.accept[:1]) != decision.rendering:
        yield decision.rendering
    yield from decision.accept


def _deny(denials: Element, references: list[str]) -> None:
    for verse in Places(references).verses(scripture.load_versification(None)):
        SubElement(denials, "Denial").text = str(verse)
