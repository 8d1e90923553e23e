"""Key terms: any content word of the Hebrew and Greek, or a phrase of them, with its verses.

A word's id is its Strong's number, and a phrase's is those of its words: `G5207+G444`. Nothing here is
loaded until a table lists a term.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from onoma_tables import FOLDER

from onoma.core.model import Concept, Role, SourceName
from onoma.scripture.books import NUMBERS
from onoma.scripture.index import source_verse

_USE = re.compile(r"(\d+)@(\d+)(s?)(\??)")


class Word(NamedTuple):
    id: str
    # In English, the usual one first.
    glosses: Sequence[str]
    part: str
    lemmas: Sequence[str]
    transliteration: str
    uses: int


class Run(NamedTuple):
    """Content words that stand together in a verse."""

    verse: int
    # Of the first, among the verse's content words.
    rank: int
    ids: tuple[str, ...]
    plurals: tuple[bool, ...]
    # English versions leave their usual word here.
    is_apart: bool


@cache
def words() -> Mapping[str, Word]:
    """Every content word by its Strong's number, the names among them."""
    rows = (line.split("\t") for line in (FOLDER / "terms.tsv").read_text("utf-8").splitlines()[1:])
    return {
        id: Word(id, glosses.split(","), part, lemmas.split(","), transliteration, int(uses))
        for id, glosses, part, lemmas, transliteration, uses in rows
    }


def concept(id: str) -> Concept | None:
    """None unless some verse has the term."""
    if not all(part in words() for part in id.split("+")) or not _occurrences(id):
        return None
    parts = [words()[part] for part in id.split("+")]
    spelled = ((word.glosses[0], word.lemmas[0], word.transliteration) for word in parts)
    name, lemma, transliteration = map(" ".join, zip(*spelled, strict=True))
    return Concept(id, name, "term", lemma, transliteration)


def is_aramaic(id: str) -> bool:
    """Whether a word stands only in Ezra and Daniel."""
    return all(use.verse // 1_000_000 in (NUMBERS["EZR"], NUMBERS["DAN"]) for use in _uses(id))


class Concordance:
    """Where some key terms stand."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._by_verse: dict[int, list[tuple[str, int, Role]]] = {}
        for id in ids:
            for verse, rank, role in _occurrences(id):
                self._by_verse.setdefault(verse, []).append((id, rank, role))

    def names(self, original: Sequence[int]) -> list[SourceName]:
        """The terms in these verses, which one segment translates. A phrase takes in its words."""
        names = []
        for index, number in enumerate(original):
            if (found := self._by_verse.get(number)) and (verse := source_verse(number)):
                inside = {rank + n for id, rank, _ in found if "+" in id for n in range(id.count("+") + 1)}
                for id, rank, role in found:
                    if "+" in id or rank not in inside:
                        within = (rank + 0.5) / max(verse.content_words, rank + 1)
                        names.append(SourceName(id, (index + within) / len(original), role))
        return names


def runs(choices: Sequence[Iterable[str]]) -> list[Run]:
    """Wherever one id of each choice follows the last, with at most small words between."""
    first, *others = ({use[:2]: use for id in ids for use in _uses(id)} for ids in choices)
    found = []
    for (verse, rank), run in first.items():
        for step, uses in enumerate(others, 1):
            if (use := uses.get((verse, rank + step))) is None:
                break
            run = Run(verse, rank, run.ids + use.ids, run.plurals + use.plurals, is_apart=False)
        else:
            found.append(run)
    return found


@lru_cache(maxsize=4096)
def _occurrences(id: str) -> list[tuple[int, int, Role]]:
    if "+" not in id:
        return [(use.verse, use.rank, Role.OPTIONAL if use.is_apart else Role.REQUIRED) for use in _uses(id)]
    choices = [[part] for part in id.split("+")]
    straight = runs(choices)
    # "Sons of men" is not the Son of Man, nor "the God of peace" the peace of God. Yet either may be.
    usual = max(counts := Counter(run.plurals for run in straight), key=counts.__getitem__, default=())
    turned = runs(choices[::-1]) if straight and choices != choices[::-1] else []
    return [
        *(
            (run.verse, run.rank, Role.REQUIRED if run.plurals == usual else Role.OPTIONAL)
            for run in straight
        ),
        *((run.verse, run.rank, Role.OPTIONAL) for run in turned),
    ]


@lru_cache(maxsize=512)
def _uses(id: str) -> list[Run]:
    uses, verse = [], 0
    for step, rank, plural, apart in _USE.findall(_verse_lists().get(id, "")):
        verse += int(step)
        uses.append(Run(verse, int(rank), (id,), (bool(plural),), bool(apart)))
    return uses


@cache
def _verse_lists() -> dict[str, str]:
    return dict(line.split("\t") for line in (FOLDER / "term_verses.tsv").read_text("ascii").splitlines())
