"""Which book a file holds."""

import re
from functools import lru_cache
from pathlib import PurePath

from onoma.scripture.books import BY_NAME, CODES, NUMBERS, ONE_CHAPTER

UNKNOWN_BOOK = "The book is not known: give its code, such as GEN, in the file or in the file's name."

# Paratext's file names skip the number 40.
_BY_NUMBER = {f"{number + (number >= 40):02}": code for code, number in NUMBERS.items() if number <= 66}


def book_called(code: str, name: str) -> str | None:
    """The book whose code a file gives, or if that is no code, the book in the file's name."""
    return code.upper() if code.upper() in NUMBERS else book_in_name(name)


def opening_chapter(book: str | None) -> int | None:
    """The chapter before any chapter marker. A book of one chapter often has no marker."""
    return 1 if book in ONE_CHAPTER else None


@lru_cache(maxsize=128)
def book_in_name(name: str) -> str | None:
    """The book of a file called 08-RUT.usfm, 091SAabc.SFM, abc_rut.usx, Ruth.usfm or 08abc.SFM."""
    stem = PurePath(name).stem
    words = re.findall(r"[A-Z0-9]+", stem.upper())
    joined = "".join(words)
    # Where a book's number and code agree, nothing else in the name can mislead: 51COL is not 1CO.
    # Some projects number Matthew 40.
    for number, code in enumerate(CODES[:66], 1):
        if any(f"{each:02}{code}" in joined for each in (number, number + (number >= 40))):
            return code
    for first, second in zip(["", *words], words, strict=False):
        for word in (first + second, second, second[2:] if second[:2].isdigit() else ""):
            if book := word if word in NUMBERS else BY_NAME.get(word):
                return book
    # Run together with other letters a code must be in capitals, or "test" would be Esther.
    for match in re.finditer(r"(?<![A-Z])(?=([A-Z0-9]{3}))", re.sub(r"^\d\d", "", stem)):
        if match[1] in NUMBERS:
            return match[1]
    numbers = re.findall(r"\d+", stem)
    return _BY_NUMBER.get(numbers[0]) if len(numbers) == 1 else None
