"""Stretches of Scripture as people type them: `GEN 4:26`, `Gen 4.1-5:3`, `Genesis 4:1, 3; 5`, `JUD`."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from onoma.core.segments import Verses
from onoma.scripture import Versification, books
from onoma.scripture.references import verse_id

_LAST = 999
_PLACE = re.compile(
    r"(?P<book>\d?[^\W\d]{2,}|PS[23]|S3Y)?\.?"
    r"(?:(?P<a>\d{1,3})(?:[:.](?P<b>\d{1,3}))?[A-F]?"
    r"(?:[-‐‑–—](?P<c>\d{1,3})(?:[:.](?P<d>\d{1,3}))?[A-F]?)?)?"
)
_LEANING = re.compile(r"\d++(?! ?[^\W\d]{2})([:.]\d)?")


class Places:
    """The verses that a list of references covers.

    A reference may lean on the one before it, because YAML splits `[GEN 4:1, 3]` at the comma.
    """

    def __init__(self, references: Iterable[str]) -> None:
        self.unread: list[str] = []
        # Each reference, with the book and the chapter that it takes from the one before.
        self.in_full: dict[str, str] = {}
        self._book: str | None = None
        self._chapter: int | None = None
        ranges: list[tuple[int, int]] = []
        for reference in references:
            book, chapter = self._book, self._chapter
            if found := self._read(reference):
                ranges += found
                first = _LEANING.match(reference)
                lead = f"{book} {chapter}:" if first and chapter and not first[1] else f"{book} "
                self.in_full[reference] = lead + reference if first else reference
            else:
                self.unread.append(reference)
                self._book = None
        ranges.sort()
        self._ranges = ranges
        self._starts = [start for start, _ in ranges]
        self._reach = list(accumulate((end for _, end in ranges), max))

    def overlaps(self, verses: Verses) -> bool:
        if not self._starts or verses.book not in books.NUMBERS:
            return False
        index = bisect_right(self._starts, verse_id(verses.book, verses.chapter, verses.last))
        return index > 0 and self._reach[index - 1] >= verse_id(verses.book, verses.chapter, verses.first)

    def verses(self, versification: Versification) -> list[int]:
        """Each verse as BBBCCCVVV. The versification tells where whole chapters end."""
        found: set[int] = set()
        for start, end in self._ranges:
            book = books.CODES[start // 1_000_000 - 1]
            for base in range(start - start % 1000, end + 1, 1000):
                last = versification.last_verse(book, base // 1000 % 1000)
                stop = end if end - base < _LAST else base + last
                found.update(range(start if start > base or start == end else base + 1, stop + 1))
        return sorted(found)

    def _read(self, reference: str) -> list[tuple[int, int]]:
        letters = unicodedata.normalize("NFKC", reference).upper()
        bare = "".join(letter for letter in letters if letter.isprintable() and letter != " ").rstrip(".,;")
        ranges = []
        for separator, part in re.findall(r"(^|[,;،؛、])([^,;،؛、]*)", bare):
            if separator in (";", "؛"):
                self._chapter = None
            found = self._read_part(part)
            if found is None or found[0] > found[1]:
                return []
            ranges.append(found)
        return ranges

    def _read_part(self, part: str) -> tuple[int, int] | None:
        match = _PLACE.fullmatch(part) if part else None
        if match is None:
            return None
        if match["book"]:
            self._book, self._chapter = books.book_named(match["book"]), None
        if (book := self._book) is None:
            return None
        a, b, c, d = (None if number is None else int(number) for number in match.group("a", "b", "c", "d"))
        if a is None:
            return verse_id(book, 0, 0), verse_id(book, _LAST, _LAST)
        if b is None and (chapter := self._chapter or (book in books.ONE_CHAPTER and 1)):
            a, b = chapter, a
        if c is None:
            end = (a, _LAST if b is None else b)
        elif d is None:
            end = (c, _LAST) if b is None else (a, c)
        else:
            end = (c, d)
        self._chapter = None if b is None and d is None else end[0]
        return verse_id(book, a, b or 0), verse_id(book, *end)
