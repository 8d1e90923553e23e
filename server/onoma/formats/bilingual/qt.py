"""Qt Linguist's .ts files: a segment for each translation or plural form, with its source."""

from collections.abc import Iterator

from onoma.core.segments import Document, Segment
from onoma.formats import xml
from onoma.formats.elements import Element, content, named
from onoma.formats.file import File
from onoma.formats.messages import catalogue

WRITER = xml.XmlWriter
LANGUAGE = r"<TS\s[^<>]*?\blanguage"


def read(file: File) -> Document:
    text = file.text
    mistakes = xml.mistakes(text)
    events = xml.events(text)
    root = next((event.attributes() for event in events if event.name == "TS"), {})
    document = catalogue("qt", text, _messages(text, named(events, "name", "message")), [], mistakes)
    return document._replace(
        language=root.get("language") or None, source_language=root.get("sourcelanguage") or None
    )


def _messages(text: str, elements: Iterator[Element]) -> Iterator[Segment]:
    context = ""
    for message in elements:
        if message[0].name == "name":
            context = content(text, message, "qt").text
        sides = {side[0].name: side for side in named(message, "source", "translation")}
        if len(sides) < 2 or sides["translation"][0].attributes().get("type") in ("obsolete", "vanished"):
            continue
        source, translation = content(text, sides["source"], "qt"), sides["translation"]
        ref = message[0].attributes().get("id") or source.shown()
        for form in list(named(translation, "numerusform")) or [translation]:
            for variant in list(named(form, "lengthvariant"))[:1] or [form]:
                yield content(text, variant, "qt")._replace(
                    ref=ref, source=source._replace(ref=ref), context=context
                )
