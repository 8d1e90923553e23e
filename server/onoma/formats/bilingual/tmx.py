"""TMX translation memories: a segment for each unit, with its source."""

from onoma.core.languages import primary_language
from onoma.core.segments import Document
from onoma.formats import xml
from onoma.formats.builder import with_lines
from onoma.formats.elements import Element, content, named
from onoma.formats.file import File
from onoma.formats.messages import catalogue

WRITER = xml.XmlWriter
LANGUAGE = r"</tuv>\s*+<tuv"


def read(file: File) -> Document:
    text = file.text
    mistakes = xml.mistakes(text)
    segments = []
    source_language = language = ""
    others: dict[str, int] = {}
    number = 0
    for unit in named(xml.events(text), "header", "tu"):
        attributes = unit[0].attributes()
        if unit[0].name == "header":
            source_language = attributes.get("srclang", "").replace("*all*", "")
            continue
        number += 1
        variants = {_language(tuv): seg for tuv in named(unit, "tuv") for seg in named(tuv, "seg")}
        source_language = source_language or next(iter(variants), "")
        source = _take(variants, source_language)
        language = language or next(iter(variants), "")
        if (target := _take(variants, language)) and source:
            ref = attributes.get("tuid") or str(number)
            theirs = content(text, source, "tmx")._replace(ref=ref)
            segments.append(content(text, target, "tmx")._replace(ref=ref, source=theirs))
        for other, seg in variants.items():
            others.setdefault(other, seg[0].start)
    notices = [(at, f'Only "{language}" is checked here, and not "{other}".') for other, at in others.items()]
    return catalogue("tmx", text, segments, [], mistakes)._replace(
        notices=with_lines(text, notices), language=language or None, source_language=source_language or None
    )


def _language(variant: Element) -> str:
    attributes = variant[0].attributes()
    return attributes.get("xml:lang") or attributes.get("lang", "")


def _take(variants: dict[str, Element], language: str) -> Element | None:
    """The variant with this very code, or else one in the same language."""
    akin = [code for code in variants if primary_language(code) == primary_language(language)]
    return variants.pop(min(akin, key=lambda code: code.lower() != language.lower())) if akin else None
