"""XLIFF 1.2 and 2.x: a segment for each trans-unit or segment, with its source."""

import re
from collections.abc import Iterator
from operator import attrgetter

from onoma.core.languages import primary_language
from onoma.core.limits import MAX_SEGMENT_LENGTH
from onoma.core.segments import PLACEHOLDER, Document, Segment
from onoma.formats import xml
from onoma.formats.builder import TOO_LONG, Remark, TextBuilder, with_lines
from onoma.formats.placeholders import PROTECTED, masked
from onoma.formats.registry import File
from onoma.formats.xml import Event, Type

WRITER = xml.XmlWriter
LANGUAGE = r"target-language|trgLang|target\s[^<>]*?xml:lang"

# Inline elements that hold the original's code, not text.
_CODES = ("ph", "bpt", "ept", "it", "ut")
_UNTOUCHED = ("new", "needs-translation", "initial")
# A unit that a tool has cut into sentences is drafted once they all are.
_EMPTY_SENTENCE = re.compile(r"""<mrk\s[^<>]*?mtype=["']seg["'][^<>]*?(?:/>|>\s*+</mrk>)""")
_DELETION = re.compile(r"""mtype=["'](?:x-sdl-(?:feedback-)?deleted|x-deleted)|\btctype=["']del""")
# What an element hands down to those inside it.
_INHERITED = ("translate", "original", "target-language", "trgLang", "source-language", "srcLang")


def read(file: File) -> Document:
    text = file.text
    mistakes = xml.mistakes(text)
    segments: list[Segment] = []
    problems: list[Remark] = []
    language = source_language = None
    other_languages: dict[str, int] = {}
    for unit, sides in _units(text, problems):
        own = unit.get("target-language") or unit.get("trgLang")
        language = language or own
        source_language = source_language or unit.get("source-language") or unit.get("srcLang")
        if "source" not in sides or unit.get("translate") == "no":
            continue
        ref, context = unit.get("id", str(len(segments) + 1)), unit.get("original", "")
        source = sides["source"]._replace(ref=ref)
        target = sides.get("target", Segment(ref, "", source.end, source.end, format="xliff"))
        # Some tools fill a new target with its source.
        is_untouched = unit.get("state") in _UNTOUCHED and target.text == source.text
        if is_untouched or _EMPTY_SENTENCE.search(text, target.start, target.end):
            target = target._replace(text="", offsets=(), hidden=())
        if own and language and primary_language(own) != primary_language(language):
            other_languages.setdefault(own, source.start)
        else:
            segments.append(target._replace(ref=ref, source=source, context=context))
    if len({segment.context for segment in segments}) == 1 and segments[0].context:
        segments = [segment._replace(context="") for segment in segments]
    for other, offset in other_languages.items():
        problems.append((offset, f'Only "{language}" is checked here. Put "{other}" in a file of its own.'))
    return Document(
        "xliff",
        tuple(sorted(segments, key=attrgetter("start"))),
        mistakes + with_lines(text, problems),
        language=language,
        source_language=source_language,
    )


def _units(text: str, problems: list[Remark]) -> Iterator[tuple[dict[str, str], dict[str, Segment]]]:
    """The attributes in force for each unit and file, and the sides that are a unit's own."""
    events = xml.events(text)
    around: list[tuple[str, dict[str, str], dict[str, Segment]]] = [("", {}, {})]
    for event in events:
        parent, inherited, sides = around[-1]
        if event.type is Type.END:
            around.pop()
            if sides or event.name in ("file", "xliff"):
                yield inherited, sides
        elif event.type is not Type.START:
            continue
        elif event.name in ("source", "target") and parent in ("trans-unit", "segment"):
            sides[event.name] = _content(text, event, events, problems)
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


def _is_deletion(event: Event) -> bool:
    """Tools keep the words that a tracked change has struck out."""
    return bool(_DELETION.search(event.raw))


def _end_of(opening: Event, events: Iterator[Event], depth: int) -> Event:
    """Read on to where a span ends: at its own end tag, or at the <em> that answers its <sm>."""
    id = opening.attributes().get("id")
    for event in events:
        if event.depth == depth:
            return event
        if opening.name != "sm" and event.depth == opening.depth:
            return event
        if opening.name == "sm" and event.name == "em" and event.attributes().get("startRef") == id:
            return event
    return opening


def _content(text: str, opening: Event, events: Iterator[Event], problems: list[Remark]) -> Segment:
    """Read on to the end of a <source> or <target>."""
    built = TextBuilder(opening.start)
    hidden: list[str] = []
    event = opening
    for event in events:
        if event.depth == opening.depth:
            break
        if event.type in (Type.TEXT, Type.CDATA):
            xml.add_text(built, event)
            hidden += PLACEHOLDER * event.raw.count(PLACEHOLDER)
        elif event.end > event.start:
            end = event.end
            start, is_deletion = event.start, _is_deletion(event)
            if event.type is Type.START and (
                event.name in _CODES or is_deletion or PROTECTED.match(text, start, end)
            ):
                event = _end_of(event, events, opening.depth)
                end = event.start if event.depth == opening.depth else event.end
            if not is_deletion:
                built.add(PLACEHOLDER, start, end)
                hidden.append(text[start:end])
            if event.depth == opening.depth:
                break
    if built.length > MAX_SEGMENT_LENGTH:
        problems.append((opening.start, TOO_LONG))
        return Segment("", "", opening.start, event.end, format="xliff")
    offsets = tuple(built.offsets)
    return masked(
        Segment("", built.text, opening.start, event.end, None, None, offsets, 0, "xliff", tuple(hidden))
    )
