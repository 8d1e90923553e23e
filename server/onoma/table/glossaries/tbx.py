"""TermBase eXchange, versions 2 and 3."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from onoma.core.problems import InputError
from onoma.table.glossaries import languages
from onoma.table.glossaries.entries import (
    BUNDLED_NAME,
    KEEP,
    PART_OF_SPEECH,
    Entry,
    is_ruled_out,
    keeps_source,
    layer_of,
)
from onoma.table.glossaries.languages import Languages
from onoma.table.table import Layer
from onoma.table.xml_nodes import line_of, write_xml

_LANGUAGE = "xml:lang"
_STATUSES = ("administrativestatus", "normativeauthorization", "usagestatus", "status", "termstatus")
# What TBX has no place for goes into notes, which every dialect allows.
_NOTED = (
    "id",
    "kind",
    "of",
    "bearer",
    "verses",
    "strict",
    "ignore",
    "dismiss",
    "other_words",
    "note",
    BUNDLED_NAME,
)
_NOTE = re.compile(rf"onoma ({'|'.join(_NOTED)}): (.*)", re.DOTALL)
_ADMITTED, _DEPRECATED, _PREFERRED = (
    f"{word}Term-admn-sts" for word in ("admitted", "deprecated", "preferred")
)
_UNDETERMINED = "und"


def read(root: Element, path: Path, wanted: Languages) -> Layer:
    if root.tag not in ("martif", "tbx"):
        raise InputError(
            f"begins with <{root.tag}>, so it is neither TBX nor Paratext's renderings", path, line_of(root)
        )
    concepts = list(_within(root, "termEntry", "conceptEntry"))
    labels = list(dict.fromkeys(_language(part) for part in _within(root, "langSet", "langSec")))
    if not labels:
        return Layer()
    # The document's own language is its source, unless it is the translation's or the project knows better.
    if not languages.matching(labels, wanted.source):
        own = languages.matching(labels, _language(root))
        wanted = wanted._replace(source=None if own == languages.matching(labels, wanted.target) else own)
    if len(labels) == 1 and (kept := [concept for concept in concepts if _is_kept(concept, *labels)]):
        return layer_of((_entry(concept, labels[0], "") for concept in kept), path)
    source, target, notices = languages.choose(labels, wanted, path, None)
    return layer_of([*notices, *(_entry(concept, source, target) for concept in concepts)], path)


def write(entries: Sequence[Entry], wanted: Languages) -> bytes:
    """TBX-Basic in version 2, which more programs open than version 3."""
    source = wanted.source or ("mul" if languages.matching(["en"], wanted.target) else "en")
    root = Element("martif", {"type": "TBX-Basic", _LANGUAGE: source.replace("_", "-")})
    description = SubElement(SubElement(SubElement(root, "martifHeader"), "fileDesc"), "sourceDesc")
    SubElement(description, "p").text = "Exported by Onoma"
    body = SubElement(SubElement(root, "text"), "body")
    for number, (values, *_) in enumerate(entries, 1):
        concept = SubElement(body, "termEntry", id=f"c{number}")
        for key in _NOTED:
            for text in values.get(key, ()):
                SubElement(concept, "note").text = f"onoma {key}: {text}"
        statuses = {"rendering": _PREFERRED, "accept": _ADMITTED, "reject": _DEPRECATED}
        _write_terms(concept, source, [(text, "") for text in values["source"]])
        terms = [(text, status) for key, status in statuses.items() for text in values[key]]
        _write_terms(concept, wanted.target or _UNDETERMINED, terms)
    return write_xml(root)


def _write_terms(concept: Element, language: str, terms: Sequence[tuple[str, str]]) -> None:
    if not terms:
        return
    part = SubElement(concept, "langSet", {_LANGUAGE: language.replace("_", "-")})
    for text, status in terms:
        group = SubElement(part, "tig")
        SubElement(group, "term").text = text
        if status:
            SubElement(group, "termNote", type="administrativeStatus").text = status


def _entry(concept: Element, source: str, target: str) -> Entry:
    values: dict[str, list[str]] = {}
    for note in concept.findall("note"):
        if match := _NOTE.fullmatch(note.text or ""):
            values.setdefault(match[1], []).append(match[2])
    is_ours = "id" in values
    terms: dict[str, list[tuple[str, str]]] = {source: [], target: []}
    for part in _within(concept, "langSet", "langSec"):
        terms.get(_language(part), []).extend(map(_term, _within(part, "tig", "ntig", "termSec")))
    # A source term that is ruled out may still stand in a source text.
    values["source"] = [text for text, status in sorted(terms[source], key=lambda term: _rank(term[1]))]
    for text, status in sorted(terms[target], key=lambda term: _rank(term[1])):
        key = (
            "reject" if is_ruled_out(status) else "accept" if is_ours and status == _ADMITTED else "rendering"
        )
        values.setdefault(key, []).append(text)
    values.setdefault("id", [concept.get("id", "")])
    if _is_kept(concept, source, target):
        values[KEEP] = ["yes"]
    fields = _fields(concept, source)
    values[PART_OF_SPEECH] = [value for name, value in fields if name.lower() == "partofspeech"]
    return Entry(values, line_of(concept), is_ours)


def _is_kept(concept: Element, *languages: str) -> bool:
    return any(keeps_source(*field) or field[1] == "read-only" for field in _fields(concept, *languages))


def _fields(element: Element, *languages: str) -> Iterator[tuple[str, str]]:
    """What is said of an entry, and of its terms in these languages, in an attribute or in a tag."""
    if element.tag not in ("langSet", "langSec") or _language(element) in languages:
        yield from element.attrib.items()
        yield element.get("type", element.tag), (element.text or "").strip()
        for inner in element:
            yield from _fields(inner, *languages)


def _term(group: Element) -> tuple[str, str]:
    """A term and its status, which is in an attribute's style or in a tag's."""
    text = "".join(next(group.iter("term"), Element("term")).itertext())
    for note in group.iter():
        kind, value = note.get("type", note.tag).lower(), (note.text or "").strip()
        if kind in _STATUSES:
            return text, value
        if kind in ("forbidden", "preferred") and value.lower() == "true":
            return text, kind
    return text, ""


def _rank(status: str) -> int:
    return 0 if status.lower().startswith("preferred") else 2 if status else 1


def _language(element: Element) -> str:
    return element.get(_LANGUAGE, element.get("lang", _UNDETERMINED)).strip().lower().replace("_", "-")


def _within(element: Element, *tags: str) -> Iterator[Element]:
    return (inner for inner in element.iter() if inner.tag in tags)
