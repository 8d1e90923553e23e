"""USFM: verses with exact offsets, from text that may be half typed."""

import re
from collections.abc import Iterator
from functools import lru_cache

from onoma.core.limits import MAX_CHAPTER_LENGTH
from onoma.core.segments import Document, Segment
from onoma.formats.books import UNKNOWN_BOOK, book_called, book_in_name, opening_chapter
from onoma.formats.builder import Remark, with_lines
from onoma.formats.file import File
from onoma.formats.scripture.chapter import Chapter, Reading, chapter_at, number_of
from onoma.formats.scripture.markers import Kind, kind_of
from onoma.formats.scripture.parts import OPENERS, Parts
from onoma.formats.scripture.usfm_text import LEADING, LINE_END, TOKEN, add_token
from onoma.formats.writing import Markup, Writer

_DIVISION = re.compile(
    rf"\\(?<![^\\]\\\\)(?:c(?![a-z*]){LEADING}[^\\\w]*+(\d*)|id(?![a-z*])\s*+(\w{{0,3}})|vid\s*+\|([^\\]*+))"
)
# The caller of a note, and in USFM 2 the five fields before a figure's caption.
_CALLER = re.compile(rf"{LEADING}\s*+(?:[^\s\\]{{1,3}}(?![^\s\\]))?")
_OLD_FIGURE = re.compile(r"(?:[^\\|]*+\|){5}")
_PART = re.compile(rf"\\(?<![^\\]\\\\)\+?(?:{'|'.join(OPENERS)})\d*+(?![a-z_-])")
# The chapters of the books in hand are remembered, so that a keystroke costs one chapter.
_REMEMBERED_CHAPTERS, _REMEMBERED_LENGTH = 320, 200_000

_ASIDES = (Kind.NOTE, Kind.LABEL)
_WITHIN_NOTES = (Kind.CHARACTER, *_ASIDES, Kind.CELL)
_kind_of = lru_cache(maxsize=512)(kind_of)


def read(file: File) -> Document:
    name, text, _ = file
    segments: list[Segment] = []
    problems: list[Remark] = []
    notices: list[Remark] = []
    first_book = None
    for book, chapter, start, end in _chapters(name, text):
        first_book = first_book or book
        if end - start > MAX_CHAPTER_LENGTH:
            problems.append(
                (start, f"This chapter is longer than the limit of {MAX_CHAPTER_LENGTH:,} characters.")
            )
            continue
        scanner = _scan_remembered if end - start <= _REMEMBERED_LENGTH else scan
        reading = scanner(text[start:end], book or "", chapter)
        if book is None and reading.segments and not problems:
            problems.append((start, UNKNOWN_BOOK))
        if book is None:
            continue
        segments += [segment.moved(start) for segment in reading.segments]
        problems += [(start + offset, message) for offset, message in reading.problems]
        notices += [(start + offset, message) for offset, message in reading.notices]
    return Document(
        "usfm", tuple(segments), with_lines(text, problems), with_lines(text, notices), first_book
    )


def parts(file: File) -> list[Segment]:
    found = []
    for book, _, start, end in _chapters(file.name, file.text):
        scanner = _parts_remembered if end - start <= _REMEMBERED_LENGTH else _parts
        for part in scanner(file.text[start:end], book or "") if end - start <= MAX_CHAPTER_LENGTH else ():
            found.append(part.moved(start))
    return found


def _chapters(name: str, text: str) -> Iterator[tuple[str | None, int | None, int, int]]:
    """Each stretch from one \\id, \\c or \\vid to the next, with its book and chapter."""
    book, start = book_in_name(name), 0
    chapter = opening_chapter(book)
    for division in _DIVISION.finditer(text):
        digits, code, reference = division.groups()
        stated = reference and chapter_at(reference)
        if reference is not None and (not stated or stated == (book, chapter)):
            continue
        # Verses that no \c precedes are in chapter 1 if chapter 2 comes next.
        if digits == "2" and not text.startswith("\\c", start):
            chapter = 1
        # What stands before the first \id is seldom more than a byte order mark.
        if start or code is None or "\\v" in text[: division.start()]:
            yield book, chapter, start, division.start()
        start = division.start()
        if stated:
            book, chapter = stated
        elif code is None:
            chapter = number_of(digits) if digits else None
        else:
            book = book_called(code, name)
            chapter = opening_chapter(book)
    yield book, chapter, start, len(text)


def scan(text: str, book: str, number: int | None, format: str = "usfm") -> Reading:
    """The verses of one chapter."""
    chapter = Chapter(format, book, number)
    # Up to these places a backslash is in an attribute, and a verse is only quoted.
    attributes_end = quotation_end = 0
    # The note or label that is open, and where. In a sidebar nothing counts.
    aside, aside_start, in_sidebar = "", 0, False
    # Looking up a member of an enum is slow, and this loop runs for every marker of a Bible.
    verse_kind, character, sidebar, cell = Kind.VERSE, Kind.CHARACTER, Kind.SIDEBAR, Kind.CELL
    for token in TOKEN.finditer(text):
        verse, label, marker, closes, escaped, _, body = token.groups()
        kind = verse_kind if verse else _kind_of(marker) if marker else character
        if aside:
            if closes and (marker == aside or kind is _kind_of(aside) is Kind.NOTE):
                aside = ""
            elif closes or kind in _WITHIN_NOTES:
                continue
            else:
                chapter.notices.append(_unclosed(aside, aside_start))
                aside = ""
        if kind is character or closes:
            if not marker and chapter.target and (escaped or token.start() < attributes_end):
                attributes_end = add_token(chapter.target, token, attributes_end)
                continue
        elif verse:
            if quotation_end and token.start() < quotation_end:
                continue
            in_sidebar = False
            chapter.verse(label or "", token.start(), token.end(2 if label else 1))
        elif kind in _ASIDES:
            aside, aside_start = marker, token.start()
            continue
        elif kind is sidebar:
            in_sidebar = marker == "esb"
            # One that is never closed ends at the next verse.
            ending = text.find("\\esb", token.end(3))
            quotation_end = ending if in_sidebar and text.startswith("\\esbe", ending) else 0
            chapter.paragraph(Kind.HEADING if in_sidebar else Kind.PARAGRAPH, *token.span(3))
        elif kind is cell:
            if chapter.target:
                chapter.target.add_space(token.start(), token.start())
        elif not in_sidebar:
            if marker == "s5" and _divides(token):
                kind = Kind.PARAGRAPH
            remark = LINE_END.search(text, max(token.start(), quotation_end)) if marker == "rem" else None
            quotation_end = remark.start() if remark else 0
            chapter.paragraph(kind, token.start(), token.end(3))
        if body and (target := chapter.target):
            if "|" in body or "~" in body or "//" in body:
                attributes_end = add_token(target, token, attributes_end)
            else:
                target.add_words(body, token.start(7))
    if aside and chapter.target:
        chapter.notices.append(_unclosed(aside, aside_start))
    return chapter.finish(len(text))


def _parts(text: str, book: str) -> list[Segment]:
    return scan_parts(text, Parts("usfm", book, is_front=not text.startswith(("\\c", "\\vid"))))


def scan_parts(text: str, found: Parts) -> list[Segment]:
    """What one chapter holds besides its verses."""
    skipped = at = 0
    # Most of a chapter is verses, which are passed over.
    while (start := _PART.search(text, at) if found.is_idle else TOKEN.search(text, at)) and (
        token := TOKEN.match(text, start.start())
    ):
        marker, at = token[1] or token[3], token.end()
        if token[4]:
            found.close(marker, token.start(7))
        elif marker:
            found.open("p" if marker == "s5" and _divides(token) else marker, token.start())
            opening = _OLD_FIGURE if marker == "fig" else _CALLER if _kind_of(marker) is Kind.NOTE else None
            if opening and (label := opening.match(text, *token.span(7))):
                skipped = label.end()
        if found.target:
            skipped = add_token(found.target, token, skipped)
    return found.finish(len(text))


_scan_remembered = lru_cache(maxsize=_REMEMBERED_CHAPTERS)(scan)
_parts_remembered = lru_cache(maxsize=_REMEMBERED_CHAPTERS)(_parts)


def _unclosed(marker: str, offset: int) -> Remark:
    return offset, f"\\{marker} has no \\{marker}*, so the rest of its paragraph is not checked."


def _divides(token: re.Match[str]) -> bool:
    """An \\s5 with nothing on its line divides a text into chunks, and heads nothing."""
    return not {"\r", "\n"}.isdisjoint(token.string[token.start() : token.start(7)])


class UsfmWriter(Writer):
    opener = r"\\\+?(?P<name>[a-z]++)(?:-s[^\\]*+\\\*|\s*+\|[^\\|]*+\||\s++)"
    closer = r"(?:\|[^\\]*+)?\\\+?(?P<name>[a-z]++)(?:-e[^\\]*+\\)?\*"
    note = r"\\(?P<name>f|fe|ef|efe|x|ex)\s.*?\\(?P=name)\*"
    speech = r"\\\+?(?:wj|qt)\b"
    sheds_markup = True

    def spelt(self, words: str, offset: int) -> str:
        return re.sub(r"[\\|~]|/(?=/)|(?<=/)/", r"\\\g<0>", words)

    def opener_start(self, offset: int) -> int:
        return self.text.rfind("\\", self.segment.start, offset - 2 * self.text.endswith("\\*", 0, offset))

    def opener_before(self, offset: int) -> Markup | None:
        markup = super().opener_before(offset)
        return markup if markup and kind_of(markup.name) is Kind.CHARACTER else None


WRITER = UsfmWriter
