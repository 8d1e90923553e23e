"""Who speaks in a verse, and whom it refers to without naming them."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from onoma_tables import FOLDER

from onoma.scripture import books
from onoma.scripture.bearers import Bearer, known_bearer


class Referents(NamedTuple):
    # One who quotes comes before the one who is quoted. A speaker without a name is left out.
    speakers: tuple[Bearer, ...]
    # By a pronoun, a verb's ending, a title or a description, or as the one addressed.
    unnamed: tuple[Bearer, ...]
    named: tuple[Bearer, ...]

    @property
    def everyone(self) -> tuple[Bearer, ...]:
        return tuple(dict.fromkeys((*self.unnamed, *self.speakers, *self.named)))


@lru_cache(maxsize=64)
def referents(*verses: int) -> Referents | None:
    """Of verses BBBCCCVVV taken together, as in `Passage.original`. None if one of them is not labelled."""
    if not (rows := _rows_of(verses)):
        return None
    columns = zip(*(row.split("\t") for row in rows), strict=True)
    return Referents(*(tuple(map(known_bearer, dict.fromkeys(" ".join(ids).split()))) for ids in columns))


def meant_concepts(verses: tuple[int, ...]) -> frozenset[str] | None:
    """Every id of everyone whom the verses name or refer to."""
    rows = _rows_of(verses)
    return _concepts(" ".join(rows)) if rows else None


@lru_cache(maxsize=1 << 12)
def _concepts(bearers: str) -> frozenset[str]:
    return frozenset(chain.from_iterable(known_bearer(id_).concepts for id_ in bearers.split()))


def _rows_of(verses: tuple[int, ...]) -> list[str]:
    """Empty unless every verse is labelled."""
    rows = [_book_rows(verse // 1_000_000).get(str(verse % 1_000_000), "") for verse in verses]
    return rows if all(rows) else []


@cache
def _book_rows(book: int) -> Mapping[str, str]:
    path = FOLDER / f"meant/{books.CODES[book - 1]}.tsv"
    lines = path.read_text(encoding="utf-8").splitlines()[1:] if path.is_file() else ()
    return dict([line.split("\t", 1) for line in lines])
