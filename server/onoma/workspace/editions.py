"""Telling apart two translations of the same text that lie in one project, in one language."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from onoma.formats.books import book_in_name


def editions(
    paths: Sequence[Path],
    book_of: Callable[[Path], str | None],
    subject_of: Callable[[Path, str | None], object],
    parts_of: Callable[[Path], tuple[str, ...]],
) -> dict[Path, str]:
    """Files with one subject, such as a book or a source file, are split by folder, and else by name."""
    # Names can mislead, but they spare the opening of any file where no two of them agree.
    if len({subject_of(path, book_in_name(path.name)) for path in paths}) == len(paths):
        return {}
    books = {path: book_of(path) for path in paths}
    rivals = defaultdict(set)
    for path, book in books.items():
        rivals[subject_of(path, book)].add((path.parent, _name_pattern(path, book)))
    by_folder = any(len({folder for folder, _ in places}) > 1 for places in rivals.values())
    by_name = any(len({folder for folder, _ in places}) < len(places) for places in rivals.values())
    return {
        path: "/".join((*(parts_of(path)[:-1] if by_folder else ()), _name_pattern(path, book) * by_name))
        for path, book in books.items()
    }


def _name_pattern(path: Path, book: str | None) -> str:
    """What the books of one Bible share in their names: 08RUTabc.SFM and 41MATabc.SFM have abc.SFM."""
    if book is None or book not in path.name:
        return path.suffix
    return re.sub(r"\d", "", path.name.replace(book, "", 1))
