"""USX: the XML form of USFM, read to the same verses."""

import re

from onoma.formats import xml
from onoma.formats.books import SINGLE_CHAPTER, UNKNOWN_BOOK, book_in_name
from onoma.formats.builder import with_lines
from onoma.formats.chapter import VERSE_NUMBER, Chapter, number_of
from onoma.formats.markers import Kind, kind_of
from onoma.formats.xml import Type
from onoma.scripture.books import NUMBERS, PERIPHERAL
from onoma.segments import Document, Format

_ASIDES = ("note", "figure", "sidebar", "book")


def read_usx(name: str, text: str) -> Document:
    mistakes = xml.mistakes(text)
    book = book_in_name(name)
    chapter = _first_chapter(book)
    chapters = [(book, chapter)]
    # The depth of the note or other aside that is open.
    aside = None
    for event in xml.events(text):
        if aside is not None:
            aside = None if event.depth == aside else aside
        elif event.type is Type.START:
            attributes = event.attributes()
            kind = kind_of(attributes.get("style", ""))
            if event.name == "book" or (event.name == "chapter" and "number" in attributes):
                chapter.end_verse(event.start)
                if event.name == "book":
                    code = attributes.get("code", "").upper()
                    book = code if code in NUMBERS else book_in_name(name)
                    chapter = _first_chapter(book)
                else:
                    digits = re.search(r"\d+", attributes["number"])
                    chapter = Chapter(Format.USX, book or "", number_of(digits[0]) if digits else None)
                chapters.append((book, chapter))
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
    chapter.end_verse(len(text))

    readings = [chapter.reading for book, chapter in chapters if book and book not in PERIPHERAL]
    problems = [problem for reading in readings for problem in reading.problems]
    if any(chapter.reading.segments for book, chapter in chapters if book is None):
        problems.append((0, UNKNOWN_BOOK))
    return Document(
        Format.USX,
        tuple(segment for reading in readings for segment in reading.segments),
        mistakes + with_lines(text, problems),
        with_lines(text, (notice for reading in readings for notice in reading.notices)),
        next((book for book, chapter in chapters if chapter.reading.segments), book),
    )


def _first_chapter(book: str | None) -> Chapter:
    return Chapter(Format.USX, book or "", 1 if book in SINGLE_CHAPTER else None)
