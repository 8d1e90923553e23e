"""References as people write them (`MAT 1:2-3`) and as numbers (BBBCCCVVV)."""

import re
import unicodedata

from onoma.core.segments import Verses
from onoma.scripture import books

_REFERENCE = re.compile(
    r"(?P<book>.{2,30}?)[ .]?(?P<chapter>\d{1,3}) ?[:.] ?(?P<first>\d{1,3})[a-z]?"
    r"(?: ?[-‐‑–—] ?(?P<last>\d{1,3})[a-z]?)?"
)


def parse_reference(text: str) -> Verses | None:
    """Read a verse or a bridge whose book is a USFM code or an English name, in any case."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    match = _REFERENCE.fullmatch(" ".join(visible.split()))
    if match is None or (book := books.book_named(match["book"])) is None:
        return None
    first, last = int(match["first"]), int(match["last"] or match["first"])
    return Verses(book, int(match["chapter"]), first, last) if first <= last else None


def format_reference(verses: Verses) -> str:
    start = f"{verses.book} {verses.chapter}:{verses.first}"
    return start if verses.first == verses.last else f"{start}-{verses.last}"


def verse_id(book: str, chapter: int, verse: int) -> int:
    """The verse as BBBCCCVVV."""
    return books.NUMBERS[book] * 1_000_000 + chapter * 1000 + verse


def from_verse_id(number: int) -> Verses | None:
    """The verse that BBBCCCVVV stands for, unless there is no such book."""
    book, rest = divmod(number, 1_000_000)
    chapter, verse = divmod(rest, 1000)
    return Verses(books.CODES[book - 1], chapter, verse, verse) if 1 <= book <= len(books.CODES) else None
