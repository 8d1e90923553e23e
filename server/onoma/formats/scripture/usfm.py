"""USFM: verses with exact offsets, from text that may be half typed."""

import re
from collections.abc import Iterator
from functools import lru_cache

from onoma.core.limits import MAX_CHAPTER_LENGTH
from onoma.core.segments import Document, Segment
from onoma.formats.books import UNKNOWN_BOOK, book_called, book_in_name, opening_chapter
from onoma.formats.builder import Remark, TextBuilder, with_lines
from onoma.formats.registry import File
from onoma.formats.scripture.chapter import VERSE_NUMBER, Chapter, Reading, number_of
from onoma.formats.scripture.markers import DEFAULT_ATTRIBUTE, Kind, kind_of
from onoma.formats.writing import Markup, Writer

_DIVISION = re.compile(r"\\(?<![^\\]\\\\)(?:c(?![a-z*])[^\\\w]*+(\d*)|id(?![a-z*])\s*+(\w{0,3}))")
# A marker, or an escaped character, and the text up to the next one. White space after an opening
# marker is a part of the marker.
_TOKEN = re.compile(
    rf"\\(?:(v)(?![a-z*])\s*+({VERSE_NUMBER.pattern})?[ \t\r\n]*+"
    r"|\+?([a-zA-Z][a-z0-9_-]*+)(?:(\*)|[ \t\r\n]*+)|([\\|~/])|(\*)|)([^\\]*+)"
)
_NAMED_ATTRIBUTE = re.compile(r'\|\s*+[\w-]++\s*+=\s*+"')
_OPTIONAL_BREAK = re.compile(r"(?<!:)//")
_LINE_END = re.compile(r"[\r\n]|\Z")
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
        scan = _scan_remembered if end - start <= _REMEMBERED_LENGTH else _scan
        reading = scan(text[start:end], book or "", chapter)
        if book is None and reading.segments and not problems:
            problems.append((start, UNKNOWN_BOOK))
        if book is None:
            continue
        # Plain tuple construction: this loop is most of the cost of a keystroke.
        segments += [
            tuple.__new__(Segment, (s[0], s[1], s[2] + start, s[3] + start) + s[4:])  # noqa: RUF005
            for s in reading.segments
        ]
        problems += [(start + offset, message) for offset, message in reading.problems]
        notices += [(start + offset, message) for offset, message in reading.notices]
    return Document(
        "usfm", tuple(segments), with_lines(text, problems), with_lines(text, notices), first_book
    )


def _chapters(name: str, text: str) -> Iterator[tuple[str | None, int | None, int, int]]:
    """Each stretch from one \\id or \\c to the next, with its book and chapter."""
    book, start = book_in_name(name), 0
    chapter = opening_chapter(book)
    for division in _DIVISION.finditer(text):
        digits, code = division.groups()
        # Verses that no \c precedes are in chapter 1 if chapter 2 comes next.
        if digits == "2" and not text.startswith("\\c", start):
            chapter = 1
        # What stands before the first \id is seldom more than a byte order mark.
        if start or code is None or "\\v" in text[: division.start()]:
            yield book, chapter, start, division.start()
        start = division.start()
        if code is None:
            chapter = number_of(digits) if digits else None
        else:
            book = book_called(code, name)
            chapter = opening_chapter(book)
    yield book, chapter, start, len(text)


def _scan(text: str, book: str, number: int | None) -> Reading:
    chapter = Chapter("usfm", book, number)
    # The note or label that is open, and where. In a sidebar nothing counts.
    aside, aside_start, in_sidebar = "", 0, False
    # Looking up a member of an enum is slow, and this loop runs for every marker of a Bible.
    verse_kind, character, sidebar, cell = Kind.VERSE, Kind.CHARACTER, Kind.SIDEBAR, Kind.CELL
    for token in _TOKEN.finditer(text):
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
            if escaped and chapter.target:
                chapter.target.add(escaped, token.start(), token.start(7))
        elif verse:
            in_sidebar = False
            chapter.verse(label or "", token.start(), token.end(2 if label else 1))
        elif kind in _ASIDES:
            aside, aside_start = marker, token.start()
            continue
        elif kind is sidebar:
            in_sidebar = marker == "esb"
            chapter.paragraph(Kind.HEADING if in_sidebar else Kind.PARAGRAPH, *token.span(3))
        elif kind is cell:
            if chapter.target:
                chapter.target.add_space(token.start(), token.start())
        elif not in_sidebar:
            # \s5 with nothing on its line divides a text into chunks, and heads nothing.
            divides = marker == "s5" and _LINE_END.search(text, token.start(), token.start(7) + 1)
            if divides and divides[0]:
                kind = Kind.PARAGRAPH
            chapter.paragraph(kind, token.start(), token.end(3))
        if body and (target := chapter.target):
            if "|" in body or "~" in body or "//" in body:
                _add_special(target, token, text)
            else:
                target.add_words(body, token.start(7))
    if aside and chapter.target:
        chapter.notices.append(_unclosed(aside, aside_start))
    return chapter.finish(len(text))


_scan_remembered = lru_cache(maxsize=_REMEMBERED_CHAPTERS)(_scan)


def _unclosed(marker: str, offset: int) -> Remark:
    return offset, f"\\{marker} has no \\{marker}*, so the rest of its paragraph is not checked."


def _add_special(target: TextBuilder, token: re.Match[str], text: str) -> None:
    """Add text that may hold attributes, no-break spaces (~) or optional breaks (//)."""
    start, end = token.span(7)
    marker = "" if token[4] else token[3] or ""
    bar = text.find("|", start, end)
    stretches = [(start, end)]
    if bar >= 0:
        closer = _TOKEN.match(text, end)
        closed = closer is not None and bool(closer[4] or closer[6])
        takes_default = marker in DEFAULT_ATTRIBUTE or marker.endswith(("-s", "-e"))
        # Elsewhere a bar is text: it is often typed for the full stop of Indic scripts.
        if closer and closed and (takes_default or closer[6] or closer[3] in DEFAULT_ATTRIBUTE):
            stretches = [(start, bar)]
        elif named := _NAMED_ATTRIBUTE.search(text, bar, end):
            stretches = [(start, named.start())]
        elif takes_default:
            stretches = [(start, bar)]
        if stretches[0][1] < end and not closed and (line_end := _LINE_END.search(text, bar, end)):
            stretches.append((max(line_end.start(), stretches[0][1]), end))
    for start, end in stretches:
        words = _OPTIONAL_BREAK.sub("  ", text[start:end]).replace("~", "\xa0")
        target.add_words(words, start)


class UsfmWriter(Writer):
    opener = r"\\\+?(?P<name>[a-z]++)(?:-s[^\\]*+\\\*|\s++)"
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
