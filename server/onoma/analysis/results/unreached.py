"""Sparing the files that a decision leaves as an earlier run found them.

It is for a stage whose slot begins with its name, and whose key begins with that of the table.
"""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from onoma.analysis.parallel import Progress, for_each_file
from onoma.analysis.translation import Translation
from onoma.table.table import Table
from onoma.workspace.cache import Stage, is_saved, load

if TYPE_CHECKING:
    from onoma.link.reach import Reach

T = TypeVar("T")


class _Last(NamedTuple):
    key: str
    table: Table


def results_of(
    stage_of: Callable[[Path], Stage[T]], files: Sequence[Path], translation: Translation, progress: Progress
) -> list[T]:
    """As `for_each_file`, and such that a later run can spare them."""
    results = for_each_file(stage_of, files, translation.snapshot, progress)
    if files:
        keep_table(translation, stage_of(files[0]))
    return results


def keep_table(translation: Translation, stage: Stage[Any]) -> None:
    """In place of the last one. Each stage has its own, since a command brings only some up to date."""
    slot, key = _slot(translation, stage), translation.tables.key
    if not is_saved(slot, key):
        last = _Last(key, translation.table)
        translation.snapshot.cache.get(Stage(slot, key, lambda: last, _Last), save=True)


def sparing(translation: Translation, path: Path, stage: Stage[T]) -> Stage[T]:
    """It takes an earlier run's result if only the table has changed, in nothing that bears on the file."""

    def make() -> T:
        is_linked = translation.snapshot.cache.last(("link", path)) is not None
        earlier = None if is_linked else _still_true(translation, path, stage)
        return stage.make() if earlier is None else earlier

    return stage._replace(make=make)


def _still_true(translation: Translation, path: Path, stage: Stage[T]) -> T | None:
    cache, slot = translation.snapshot.cache, _slot(translation, stage)
    # In lists, since the cache takes None for no result.
    (last,) = cache.get(Stage(("read", slot), translation.tables.key, lambda: [load(slot, _Last)]))
    if last is None or stage.kind is None:
        return None
    key = last.key, *cast(tuple[object, ...], stage.key)[1:]
    if not is_saved(stage.slot, key):
        return None
    (reach,) = cache.get(Stage(("reach", last.key), translation.linker, lambda: [_reach(translation, last)]))
    if reach is None or reach.may_take_in(translation.draft(path).passages):
        return None
    if translation.identity.scripture and reach.may_take_in_parts(translation.parts(path, save=True)):
        return None
    return load(stage.slot, stage.kind, key)


def _reach(translation: Translation, last: _Last) -> "Reach | None":
    from onoma.link.linker import Linker

    now = translation.linker
    return now.reach(Linker(now.renderings.lexicon, last.table, translation.catalogue_under(last.table)))


def _slot(translation: Translation, stage: Stage[Any]) -> Hashable:
    name = cast(tuple[object, ...], stage.slot)[0]
    return "last table", name, translation.snapshot.root, translation.identity
