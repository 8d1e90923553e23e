"""Write each shared name's bearer from bearers.tsv into verses/*.tsv: `python -m builder.bearers`."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from onoma_tables import FOLDER

from builder.label_rows import verse_ranges
from onoma.scripture import books
from onoma.scripture.index import rows
from onoma.scripture.references import verse_id

_BOOKS = books.HEBREW_BIBLE + books.NEW_TESTAMENT + books.DEUTEROCANON
_EVERYWHERE = range(verse_id(books.CODES[-1], 0, 0))
_CONCEPT = re.compile(r"[^?~@]+")


class Claim(NamedTuple):
    """Occurrences of one id that are one bearer's. Where several claims hold, the narrowest wins."""

    bearer: str
    verses: range
    # Which of the id's occurrences in the verse, from 1; or 0 for all.
    nth: int

    @property
    def breadth(self) -> int:
        return 0 if self.nth else len(self.verses)


def claims() -> dict[str, list[Claim]]:
    """By Strong's number."""
    found: dict[str, list[Claim]] = defaultdict(list)
    for bearer, _, where in rows("bearers.tsv"):
        for ids, *places in map(str.split, where.split("; ")):
            for id in ids.split(","):
                found[id] += [Claim(bearer, *place) for place in _places(places)]
    return found


def _places(words: list[str]) -> Iterator[tuple[range, int]]:
    """Read `GEN EXO 3 6:14#2,20`: a book without verses is all of it, and no book is everywhere."""
    if not words:
        yield _EVERYWHERE, 0
    book = ""
    for word, following in zip(words, [*words[1:], _BOOKS[0]], strict=False):
        if word in _BOOKS:
            book = word
            if following in _BOOKS:
                yield range(verse_id(book, 0, 0), verse_id(book, 1000, 0)), 0
        else:
            ranges = verse_ranges(book, re.sub(r"#\d", "", word))
            yield from zip(
                ranges, (int(part.partition("#")[2] or 0) for part in word.split(",")), strict=True
            )


def stamped() -> Iterator[tuple[str, str]]:
    """Each book's file, with a bearer after every occurrence whose id alone does not tell."""
    shared = {id: own for id, own in claims().items() if len(own) > 1 or own[0].verses != _EVERYWHERE}
    for book in _BOOKS:
        name = f"verses/{book}.tsv"
        lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()[:1]
        for *cells, names in rows(name):
            number = verse_id(book, int(cells[0]), int(cells[1]))
            lines.append("\t".join((*cells, " ".join(_items(names, number, shared)))))
        yield name, "\n".join(lines) + "\n"


def _items(names: str, verse: int, shared: dict[str, list[Claim]]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for item in (item.partition(">")[0] for item in names.split()):
        id = _CONCEPT.findall(item)[0]
        seen[id] += 1
        holding = [
            claim for claim in shared.get(id, ()) if verse in claim.verses and claim.nth in (0, seen[id])
        ]
        least = min((claim.breadth for claim in holding), default=math.inf)
        bearers = sorted({claim.bearer for claim in holding if claim.breadth == least})
        if len(bearers) > 1:
            raise ValueError(f"bearers.tsv gives {id} in verse {verse} to {' and '.join(bearers)}")
        yield ">".join((item, *bearers))


def stamp() -> None:
    for name, text in list(stamped()):
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    stamp()
