"""The elements of USX, which USJ has too, read to verses and parts."""

import re
from collections.abc import Callable, Iterable

from onoma.core.problems import Problem
from onoma.core.segments import Document, Segment
from onoma.formats.books import UNKNOWN_BOOK, book_called, book_in_name, opening_chapter
from onoma.formats.builder import TextBuilder, with_lines
from onoma.formats.file import File
from onoma.formats.scripture.chapter import VERSE_NUMBER, Chapter, Reading, chapter_at, number_of
from onoma.formats.scripture.markers import Kind, kind_of
from onoma.formats.scripture.parts import Parts
from onoma.formats.xml import Event, Type

AddText = Callable[[TextBuilder, Event], None]

_ASIDES = ("note", "figure", "sidebar", "book")
# For elements that lack a style.
_STYLES = {"note": "f", "figure": "fig", "sidebar": "esb", "verse": "v", "chapter": "c", "book": "id"}
_STYLES |= {"row": "tr", "cell": "tc", "ref": "ref"}


def verses(
    format: str, file: File, events: Iterable[Event], add_text: AddText, mistakes: tuple[Problem, ...]
) -> Document:
    book = book_in_name(file.name)
    place = book, opening_chapter(book)
    chapter = Chapter(format, book or "", place[1])
    chapters: list[tuple[str | None, Reading]] = []
    # The depth of the note or other aside that is open.
    aside = None
    is_between_verses = False
    for event in events:
        if aside is not None:
            aside = None if event.depth == aside else aside
        elif event.type is Type.START:
            attributes = event.attributes()
            style = attributes.get("style", "")
            kind = kind_of(style)
            if new := _new_place(event.name, attributes, place, file.name):
                chapters.append((place[0], chapter.finish(event.start)))
                place, is_between_verses = new, False
                chapter = Chapter(format, place[0] or "", place[1])
            if event.name in _ASIDES or style == "rem" or (event.name == "char" and kind is Kind.LABEL):
                aside = event.depth
            elif event.name == "verse":
                if is_between_verses := "eid" in attributes and "number" not in attributes:
                    chapter.target = None
                else:
                    label = VERSE_NUMBER.match(attributes.get("number", "").strip())
                    chapter.verse(label[0] if label else "", event.start, event.end)
            elif event.name in ("para", "row"):
                is_outside = is_between_verses and kind is not Kind.TITLE
                chapter.paragraph(Kind.HEADING if is_outside else kind, event.start, event.end)
            elif event.name == "cell" and chapter.target:
                chapter.target.add_space(event.start, event.start)
        elif event.type is not Type.END and chapter.target:
            add_text(chapter.target, event)
    chapters.append((place[0], chapter.finish(len(file.text))))

    readings = [reading for book, reading in chapters if book]
    problems = [problem for reading in readings for problem in reading.problems]
    if any(reading.segments for book, reading in chapters if book is None):
        problems.append((0, UNKNOWN_BOOK))
    return Document(
        format,
        tuple(segment for reading in readings for segment in reading.segments),
        mistakes + with_lines(file.text, problems),
        with_lines(file.text, (notice for reading in readings for notice in reading.notices)),
        next((book for book, reading in chapters if reading.segments), place[0]),
    )


def parts(format: str, file: File, events: Iterable[Event], add_text: AddText) -> list[Segment]:
    found = Parts(format, book_in_name(file.name) or "", is_front=True)
    styles: list[str] = []
    for event in events:
        if event.type is Type.START:
            attributes = event.attributes()
            styles.append(attributes.get("style") or _STYLES.get(event.name, ""))
            found.open(styles[-1], event.start)
            if event.name == "book":
                found.book, found.is_front = book_called(attributes.get("code", ""), file.name) or "", True
            elif event.name == "chapter":
                found.is_front = False
        elif event.type is Type.END:
            found.close(styles.pop(), event.end)
            if event.name == "sidebar":
                found.open("esbe", event.end)
        elif found.target:
            add_text(found.target, event)
    return found.finish(len(file.text))


def _new_place(
    element: str, attributes: dict[str, str], place: tuple[str | None, int | None], name: str
) -> tuple[str | None, int | None] | None:
    """The book and chapter that an element begins, if it does."""
    if element == "book":
        book = book_called(attributes.get("code", ""), name)
        return book, opening_chapter(book)
    if element == "chapter" and "number" in attributes:
        digits = re.search(r"\d+", attributes["number"])
        return place[0], number_of(digits[0]) if digits else None
    # Where a whole chapter is at hand, `vid` only repeats what is known.
    if attributes.get("style") == "vid" or place[1] is None:
        stated = chapter_at(attributes.get("vid") or attributes.get("ref", "") * (element == "ms"))
        return stated if stated != place else None
    return None
