"""XLIFF 1.2 and 2.x: a segment for each sentence, or else each unit, with its source."""

import re
from collections import Counter
from collections.abc import Iterator

from onoma.core.languages import primary_language
from onoma.core.segments import Document, Segment
from onoma.formats import xml
from onoma.formats.builder import Remark
from onoma.formats.elements import DELETION, Element, content, element, find
from onoma.formats.file import File
from onoma.formats.keyed import keys
from onoma.formats.messages import catalogue
from onoma.formats.placeholders import PROTECTED
from onoma.formats.xml import Event, Type

WRITER = xml.XmlWriter
# For a file whose sources are keys.
pair = keys.pair
LANGUAGE = r"target-language|trgLang|target\s[^<>]*?xml:lang"

_SIDES = ("source", "seg-source", "target")
_UNTOUCHED = ("new", "needs-translation", "initial")
_SENTENCE = re.compile(r"""mtype=["']seg["']""")
# What an element hands down to those inside it.
_INHERITED = ("translate", "original", "target-language", "trgLang", "source-language", "srcLang")


def read(file: File) -> Document:
    text = file.text
    mistakes = xml.mistakes(text)
    segments: list[Segment] = []
    language = source_language = None
    other_languages: dict[str, int] = {}
    for unit, sides in _units(text):
        own = unit.get("target-language") or unit.get("trgLang")
        language = language or own
        source_language = source_language or unit.get("source-language") or unit.get("srcLang")
        if "source" not in sides or unit.get("translate") == "no":
            continue
        if own and language and primary_language(own) != primary_language(language):
            other_languages.setdefault(own, sides["source"][0].start)
            continue
        ref, context = unit.get("id", str(len(segments) + 1)), unit.get("original", "")
        for source, target in _pairs(text, sides):
            # Some tools fill a new target with its source.
            if unit.get("state") in _UNTOUCHED and target.text == source.text:
                target = target._replace(text="", offsets=(), hidden=())
            segments.append(target._replace(ref=ref, source=source._replace(ref=ref), context=context))
    if len({segment.context for segment in segments}) == 1 and segments[0].context:
        segments = [segment._replace(context="") for segment in segments]
    problems: list[Remark] = [
        (offset, f'Only "{language}" is checked here. Put "{other}" in a file of its own.')
        for other, offset in other_languages.items()
    ]
    document = catalogue("xliff", text, segments, problems, mistakes)
    return document._replace(language=language, source_language=source_language)


def _units(text: str) -> Iterator[tuple[dict[str, str], dict[str, Element]]]:
    """The attributes in force for each unit and file, and the sides that are a unit's own."""
    events = xml.events(text)
    around: list[tuple[str, dict[str, str], dict[str, Element]]] = [("", {}, {})]
    for event in events:
        parent, inherited, sides = around[-1]
        if event.type is Type.END:
            around.pop()
            if sides or event.name in ("file", "xliff"):
                yield inherited, sides
        elif event.type is not Type.START:
            continue
        elif event.name in _SIDES and parent in ("trans-unit", "segment"):
            sides[event.name] = element(event, events)
            if event.name == "target" and event.raw:
                own = event.attributes()
                inherited.setdefault("state", own.get("state", ""))
                inherited.setdefault("target-language", own.get("xml:lang", ""))
        else:
            attributes = {
                name: inherited[name] for name in _INHERITED if name in inherited
            } | event.attributes()
            if event.name == "file":
                attributes.setdefault("original", attributes.get("id", ""))
            elif event.name == "segment" and "id" in inherited:
                attributes["id"] = inherited["id"]
            around.append((event.name, attributes, {}))


def _pairs(text: str, sides: dict[str, Element]) -> Iterator[tuple[Segment, Segment]]:
    """A unit's sources and targets: its sentences where both sides mark the same ones, and its sub-flows."""
    source, target = sides["source"], sides.get("target")
    if target is None:
        yield content(text, source, "xliff"), Segment("", "", source[-1].end, source[-1].end, format="xliff")
        return
    pairs = [(source, target)]
    if len(target) > 3 and (ours := _sentences(target)):
        theirs = _sentences(sides.get("seg-source", source))
        if theirs.keys() >= ours.keys():
            pairs = [(theirs[mid], sentence) for mid, sentence in ours.items()]
        elif not all(content(text, sentence, "xliff").text for sentence in ours.values()):
            # With no sentences to pair, half a translation would lack the names of the other half.
            pairs = [(source, [target[0], target[-1]])]
    for source, target in pairs:
        if not PROTECTED.match(text, target[0].start, target[0].end):
            yield content(text, source, "xliff"), content(text, target, "xliff")
        if len(target) > 3 and (ours := _sub_flows(text, target)):
            theirs = _sub_flows(text, source)
            for key in (key for key in ours if key in theirs):
                yield content(text, theirs[key], "xliff"), content(text, ours[key], "xliff")


def _sentences(side: Element) -> dict[str, Element]:
    marks = find(side, lambda event: event.name == "mrk" and _SENTENCE.search(event.raw))
    return {mark[0].attributes().get("mid", str(number)): mark for number, mark in enumerate(marks)}


def _sub_flows(text: str, side: Element) -> dict[str, Element]:
    """Text inside a code, such as an image's description, by the code's id and its place there."""

    def is_closed(event: Event) -> object:
        return DELETION.search(event.raw) or PROTECTED.match(text, event.start, event.end)

    flows: dict[str, Element] = {}
    seen: Counter[str] = Counter()
    for code in find(side, lambda event: event.name in ("ph", "bpt", "ept", "it") or is_closed(event)):
        for sub in () if is_closed(code[0]) else find(code, lambda event: event.name == "sub"):
            key = code[0].name + code[0].attributes().get("id", "")
            seen[key] += 1
            flows[f"{key} {seen[key]}"] = sub
    return flows
