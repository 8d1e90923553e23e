"""Which books a decision leaves as an earlier run found them."""

from collections.abc import Hashable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from onoma.analysis.translation import Translation
from onoma.table.table import Table
from onoma.workspace.cache import Stage, digest, is_saved, load

if TYPE_CHECKING:
    from onoma.link.reach import Reach


class Origin(NamedTuple):
    """What a book's result was made from: the key of the table, and that of all else."""

    table: str
    rest: str


def origin_of(translation: Translation, path: Path) -> Origin:
    return Origin(translation.tables.key, digest(translation.key_without_table(path)))


def keep_table(translation: Translation) -> None:
    """So that a later run can tell what has changed in it. It takes the place of the last one."""
    slot, key = _slot(translation), translation.tables.key
    if translation.identity.scripture and not is_saved(slot, key):
        translation.snapshot.cache.get(Stage(slot, key, lambda: translation.table, Table), save=True)


def is_unreached(translation: Translation, path: Path, earlier: Origin) -> bool:
    """Whether only the table has changed since, and in nothing that bears on this book."""
    if earlier.rest != origin_of(translation, path).rest:
        return False
    # In a list, since the cache takes None for no result.
    stage = Stage(("reach", earlier.table), translation.linker, lambda: [_reach(translation, earlier.table)])
    (reach,) = translation.snapshot.cache.get(stage)
    return reach is not None and not (
        reach.may_take_in(translation.draft(path).passages)
        or reach.may_take_in_parts(translation.parts(path, save=True))
    )


def _reach(translation: Translation, key: str) -> "Reach | None":
    from onoma.link.linker import Linker

    now, table = translation.linker, load(_slot(translation), Table, key)
    if table is None:
        return None
    return now.reach(Linker(now.renderings.lexicon, table, translation.catalogue_under(table)))


def _slot(translation: Translation) -> Hashable:
    return "last table", translation.snapshot.root, translation.identity
