"""The text of an XML element that holds a message, with a placeholder for each tag inside it."""

import re
from collections.abc import Callable, Iterator

from onoma.core.segments import PLACEHOLDER, Segment
from onoma.formats import xml
from onoma.formats.builder import TextBuilder
from onoma.formats.placeholders import PROTECTED
from onoma.formats.xml import Event, Type

# An element's events, from its start tag to its end tag.
Element = list[Event]

# Inline elements of XLIFF and TMX that hold the original's code, not text.
CODES = ("ph", "bpt", "ept", "it", "ut")
# Tools keep the words that a tracked change has struck out.
DELETION = re.compile(r"""mtype=["'](?:x-sdl-(?:feedback-)?deleted|x-deleted)|\btctype=["']del""")


def element(opening: Event, events: Iterator[Event]) -> Element:
    """Read on to the end of the element that has just opened."""
    found = [opening]
    for event in events:
        found.append(event)
        if event.depth == opening.depth:
            break
    return found


def find(events: Element | Iterator[Event], is_wanted: Callable[[Event], object]) -> Iterator[Element]:
    """The outermost elements that are wanted: among a file's events, or inside an element."""
    rest = iter(events[1:]) if isinstance(events, list) else events
    return (element(event, rest) for event in rest if event.type is Type.START and is_wanted(event))


def named(events: Element | Iterator[Event], *names: str) -> Iterator[Element]:
    return find(events, lambda event: event.name in names)


def content(text: str, whole: Element, format: str, codes: tuple[str, ...] = CODES) -> Segment:
    built = TextBuilder(whole[0].start)
    hidden: list[str] = []
    events = iter(whole[1:-1])
    for event in events:
        _, start, end, *_ = event
        if event.type in (Type.TEXT, Type.CDATA):
            xml.add_text(built, event)
            hidden += PLACEHOLDER * event.raw.count(PLACEHOLDER)
        elif event.type is Type.START and DELETION.search(event.raw):
            element(event, events)
        elif end > start:
            if event.type is Type.START and (event.name in codes or PROTECTED.match(text, start, end)):
                end = _end_of_span(event, events) or whole[-1].start
            built.add(PLACEHOLDER, start, end)
            hidden.append(text[start:end])
    offsets = tuple(built.offsets)
    return Segment("", built.text, built.origin, whole[-1].end, None, None, offsets, 0, format, tuple(hidden))


def _end_of_span(opening: Event, events: Iterator[Event]) -> int | None:
    """At its own end tag, or in XLIFF 2 at the <em> that answers its <sm>."""
    if opening.name != "sm":
        return element(opening, events)[-1].end
    id = opening.attributes().get("id")
    return next((e.end for e in events if e.name == "em" and e.attributes().get("startRef") == id), None)
