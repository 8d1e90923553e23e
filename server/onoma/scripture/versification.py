"""Versifications: how many verses a chapter has, and which verses of the Original each one translates."""

import re
from functools import cache, lru_cache
from pathlib import Path

from onoma_tables import FOLDER

from onoma.core.limits import MAX_MAPPED_VERSES
from onoma.core.problems import InputError
from onoma.scripture import books
from onoma.scripture.references import verse_id

# In the order of Paratext's numbers, from 1.
SCHEMES = {
    "org": "Original",
    "lxx": "Septuagint",
    "vul": "Vulgate",
    "eng": "English",
    "rsc": "Russian Protestant",
    "rso": "Russian Orthodox",
}
DEFAULT = "eng"

# For each verse of a chapter, from 0, the verses of the Original that it translates.
Layout = tuple[tuple[int, ...], ...]

_RANGE = r"(\w{3}) +(\d{1,3}):(\d{1,3})[A-Z]?(?: ?- ?(\d{1,3})[A-Z]?)?"
_MAPPING = re.compile(rf"&? ?{_RANGE} ?= ?{_RANGE}")
_EXCLUSION = re.compile(rf"- ?{_RANGE}")
_CHAPTERS = re.compile(r"(\w{3})((?: \d{1,3}:\d{1,3})+)( END)?")


class Versification:
    """The rules of one .vrs file, laid over those of another if it has a base."""

    def __init__(self, name: str, text: str, base: "Versification | None" = None, path: Path | None = None):
        self.name = name
        self._base = base
        self._path = path
        self._last_verses: dict[str, dict[int, int]] = {}
        self._last_chapters: dict[str, int] = {}
        self._mappings: dict[tuple[str, int], dict[int, tuple[int, ...]]] = {}
        self._mapped = 0
        self._layouts: dict[tuple[str, int], Layout] = {}
        # A book's lines are read when it is first asked for, since most runs need few of them.
        self._unread: dict[str, list[tuple[int, str]]] = {}
        for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
            # "#!" hides a rule from old readers. "*" names the parts of a verse, which count as one.
            rule = " ".join(line.strip().removeprefix("#!").partition("#")[0].upper().split())
            if rule and not rule.startswith("*"):
                self._unread.setdefault(rule.lstrip("&- ")[:3], []).append((number, rule))
        if base is not None:
            for book in list(self._unread):
                self._read(book)

    def layout(self, book: str, chapter: int) -> Layout:
        """Empty if there is no such chapter."""
        if (layout := self._layouts.get((book, chapter))) is None:
            start = verse_id(book, chapter, 0)
            last = self.last_verse(book, chapter)
            verses: list[tuple[int, ...]] = list(zip(range(start, start + last + 1))) if last else []
            for verse, originals in self.mapping(book, chapter).items():
                if verse < len(verses):
                    verses[verse] = originals
            layout = self._layouts[book, chapter] = tuple(verses)
        return layout

    def last_verse(self, book: str, chapter: int) -> int:
        """0 if there is no such chapter."""
        self._read(book)
        if chapter > self._last_chapters.get(book, chapter):
            return 0
        inherited = self._base.last_verse(book, chapter) if self._base else 0
        return self._last_verses.get(book, {}).get(chapter, inherited)

    def mapping(self, book: str, chapter: int) -> dict[int, tuple[int, ...]]:
        """The verses of a chapter that the Original numbers otherwise."""
        self._read(book)
        own = self._mappings.get((book, chapter), {})
        return self._base.mapping(book, chapter) | own if self._base else own

    def is_customised(self, book: str, chapter: int) -> bool:
        """Whether the team has mapped verses of this chapter itself."""
        return self._base is not None and (book, chapter) in self._mappings

    def _read(self, book: str) -> None:
        for number, rule in self._unread.get(book, ()):
            try:
                self._apply(rule)
            except ValueError as error:
                raise InputError(str(error), self._path, number) from None
        self._unread.pop(book, None)

    def _apply(self, rule: str) -> None:
        if match := _CHAPTERS.fullmatch(rule):
            book = _known(match[1])
            pairs = (item.split(":") for item in match[2].split())
            chapters = {int(chapter): int(verse) for chapter, verse in pairs}
            self._last_verses.setdefault(book, {}).update(chapters)
            if match[3]:
                self._last_chapters[book] = max(chapters)
        elif match := _MAPPING.fullmatch(rule):
            self._map(*_range(*match.groups()[:4]), *_range(*match.groups()[4:]))
        elif match := _EXCLUSION.fullmatch(rule):
            # A verse that is left out needs no rule: nothing is checked where nothing is written.
            _range(*match.groups())
        else:
            raise ValueError(
                "This is no versification rule. Write `GEN 1:31` for the last verse of a chapter, "
                "`GEN 31:55 = GEN 32:1` for a mapping, or `-MAT 17:21` for a verse left out."
            )

    def _map(self, book: str, chapter: int, verses: range, to_book: str, to_chapter: int, to: range) -> None:
        self._mapped += max(len(verses), len(to))
        if self._mapped > MAX_MAPPED_VERSES:
            raise ValueError(f"The file maps more than {MAX_MAPPED_VERSES:,} verses.")
        start = verse_id(to_book, to_chapter, 0)
        # Paratext's own files have runs of unequal length. One may merely start at a Psalm's title.
        if len(verses) == len(to) + 1 > 2 and verses[0] == 0:
            verses = verses[1:]
        steps = range(max(len(verses), len(to)))
        pairs = ((verses[min(step, len(verses) - 1)], to[min(step, len(to) - 1)]) for step in steps)
        mapping = self._mappings.setdefault((book, chapter), {})
        for verse, original in pairs:
            if start + original not in mapping.get(verse, ()):
                mapping[verse] = (*mapping.get(verse, ()), start + original)


def _known(book: str) -> str:
    if book not in books.NUMBERS:
        raise ValueError(f"{book} is not the code of a book.")
    return book


def _range(book: str, chapter: str, first: str, last: str | None) -> tuple[str, int, range]:
    # Paratext takes a range that runs backwards for its first verse, and its vul.vrs has one.
    return _known(book), int(chapter), range(int(first), max(int(first), int(last or first)) + 1)


@cache
def standard(code: str) -> Versification:
    return Versification(SCHEMES[code], (FOLDER / f"versifications/{code}.vrs").read_text(encoding="utf-8"))


@lru_cache(maxsize=16)
def load_versification(scheme: str | int | None, custom: str = "", path: Path | None = None) -> Versification:
    """A scheme by its code, name or Paratext number (English if None), under the text of a custom.vrs."""
    wanted = str(scheme or DEFAULT).strip().lower()
    for number, (code, name) in enumerate(SCHEMES.items(), 1):
        if wanted in (str(number), code, name.lower()):
            return Versification(name, custom, standard(code), path) if custom else standard(code)
    raise InputError(
        f"There is no versification called “{scheme}”. Choose from {', '.join(SCHEMES.values())}."
    )
