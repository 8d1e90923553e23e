"""USX: the XML form of USFM, read to the same verses."""

import re

from onoma.core.segments import Document
from onoma.formats import xml
from onoma.formats.books import UNKNOWN_BOOK, book_called, book_in_name, opening_chapter
from onoma.formats.builder import with_lines
from onoma.formats.registry import File
from onoma.formats.scripture.chapter import VERSE_NUMBER, Chapter, Reading, number_of
from onoma.formats.scripture.markers import Kind, kind_of
from onoma.formats.xml import Type

_ASIDES = ("note", "figure", "sidebar", "book")


def read(file: File) -> Document:
    name, text, _ = file
    mistakes = xml.mistakes(text)
    book = book_in_name(name)
    chapter = _first_chapter(book)
    chapters: list[tuple[str | None, Reading]] = []
    # The depth of the note or other aside that is open.
    aside = None
    for event in xml.events(text):
        if aside is not None:
            aside = None if event.depth == aside else aside
        elif event.type is Type.START:
            attributes = event.attributes()
            kind = kind_of(attributes.get("style", ""))
            if event.name == "book" or (event.name == "chapter" and "number" in attributes):
                chapters.append((book, chapter.finish(event.start)))
                if event.name == "book":
                    book = book_called(attributes.get("code", ""), name)
                    chapter = _first_chapter(book)
                else:
                    digits = re.search(r"\d+", attributes["number"])
                    chapter = Chapter("usx", book or "", number_of(digits[0]) if digits else None)
            if event.name in _ASIDES or (event.name == "char" and kind is Kind.LABEL):
                aside = event.depth
            elif event.name == "verse" and "eid" not in attributes:
                label = VERSE_NUMBER.match(attributes.get("number", "").strip())
                chapter.verse(label[0] if label else "", event.start, event.end)
            elif event.name in ("para", "row"):
                chapter.paragraph(kind, event.start, event.end)
            elif event.name in ("cell", "optbreak") and chapter.target:
                chapter.target.add_space(event.start, event.start)
        elif event.type is not Type.END and chapter.target:
            xml.add_text(chapter.target, event)
    chapters.append((book, chapter.finish(len(text))))

    readings = [reading for book, reading in chapters if book]
    problems = [problem for reading in readings for problem in reading.problems]
    if any(reading.segments for book, reading in chapters if book is None):
        problems.append((0, UNKNOWN_BOOK))
    return Document(
        "usx",
        tuple(segment for reading in readings for segment in reading.segments),
        mistakes + with_lines(text, problems),
        with_lines(text, (notice for reading in readings for notice in reading.notices)),
        next((book for book, reading in chapters if reading.segments), book),
    )


def _first_chapter(book: str | None) -> Chapter:
    return Chapter("usx", book or "", opening_chapter(book))


class UsxWriter(xml.XmlWriter):
    opener = r"<(?P<name>char|ref)(?:\s[^<>]*+)?(?<!/)>"
    closer = r"</(?P<name>char|ref)\s*+>"
    note = r"<(?P<name>note)\s[^<>]*+(?<!/)>.*?</note>"
    speech = r"""<char style=["'](?:wj|qt)["']"""
    sheds_markup = True


WRITER = UsxWriter
