"""Keeping a long file quick to check when the table or the lexicon changes, which touches all its keys.

Its last results are carried over, with only the passages redone that have a name whose entry changed.
They stand in the cache for the true ones until `catch_up` has been through all the others.
"""

from collections.abc import Callable, Iterator
from itertools import compress, count, islice
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from onoma.analysis.translation import Translation
from onoma.core.moved import unmoved
from onoma.link import Linked, relinked

if TYPE_CHECKING:
    from onoma.link.linker import Linker

# In passages. A shorter file is checked anew in a fraction of a second.
LONG = 3000
_AT_ONCE, _STEP = 500, 50
_CONCEPT = attrgetter("concept")


def has_results(translation: Translation, path: Path) -> bool:
    """Whether the file's last links are this linker's, or may be carried over to it."""
    cache, linker = translation.snapshot.cache, translation.linker
    old: Linked | None = cache.last(("link", path))
    if old is None or old.linker is linker:
        return old is not None
    if len(old.passages) < LONG or (
        linker.renderings.lexicon.forms and not old.linker.renderings.lexicon.forms
    ):
        return False
    was, basis = cache.last_key(("pair", path))[0], translation.pairing_basis(path)
    return (was.identity, was.setting) == (basis.identity, basis.setting)


def carry_over(translation: Translation, path: Path) -> bool:
    """Call it before a check. It tells whether that will give results which `catch_up` must confirm."""
    if not has_results(translation, path):
        return False
    cache, slot, linker = translation.snapshot.cache, ("pair", path), translation.linker
    old: Linked = cache.last(("link", path))
    if old.linker is linker:
        return bool(old.stale) or cache.last(slot).carried
    (was, digest), basis = cache.last_key(slot), translation.pairing_basis(path)
    if was != basis:
        cache.put(slot, (basis, digest), cache.last(slot)._replace(carried=True))
    stale = old._replace(linker=linker, stale=frozenset(old.marks))
    reached = list(_reached(old, linker))
    # A fix that needs nobody to look must never outlive the decision behind it.
    checked = cache.last(("check", path))
    pairs = zip(checked.marks, checked.by_passage, strict=True) if checked else ()
    with_safe_fixes = {mark for mark, findings in pairs if findings and any(each.safe for each in findings)}
    urgent = (index for index in reached[_AT_ONCE:] if old.marks[index] in with_safe_fixes)
    _put(translation, path, relinked(stale, (*reached[:_AT_ONCE], *urgent)))
    if parts := cache.last(("check parts", path)):
        cache.put(("check parts", path), None, parts.carried(translation.part_linker))
    return True


def catch_up(latest: Callable[[], Translation], path: Path) -> Iterator[None]:
    """In short steps, between which the file, the table and the lexicon may change."""
    searched: tuple[object, int] = None, 0
    while carry_over(translation := latest(), path):
        cache, draft = translation.snapshot.cache, translation.draft(path)
        if draft.carried:
            # Pairing is quick once the source's names have been found.
            names = translation.source_names
            done = searched[1] if searched[0] is names else 0
            searched = names, done + _STEP
            passages = () if translation.identity.scripture else draft.passages[done : searched[1]]
            for segment in (segment for passage in passages for segment in passage.source):
                names.of_text(segment)
            if not passages:
                cache.release(("pair", path))
                _put(translation, path, cache.last(("link", path)))
                translation.draft(path)
        else:
            linked = translation.link(path)
            due = list(islice(compress(count(), map(linked.stale.__contains__, linked.marks)), _STEP))
            _put(translation, path, relinked(linked, due) if due else linked._replace(stale=frozenset()))
            translation.stages(path)
        yield


def _reached(old: Linked, linker: "Linker") -> Iterator[int]:
    before, now = old.linker.table.decisions, linker.table.decisions
    ids = {id_ for id_ in before.keys() | now.keys() if before.get(id_) != now.get(id_)}
    ids |= {
        each for id_ in ids for each in (linker.renderings.bundled(id_), *linker.renderings.relatives(id_))
    }
    for index, (passage, links) in enumerate(
        zip(unmoved(old.passages), old.links, strict=True) if ids else ()
    ):
        if not ids.isdisjoint(map(_CONCEPT, passage.names + links.mentions)):
            yield index


def _put(translation: Translation, path: Path, linked: Linked) -> None:
    """With no key, each stage is run again, and starts from what its slot holds."""
    cache = translation.snapshot.cache
    cache.put(("link", path), None, linked)
    for slot in (("check", path), ("check parts", path)):
        cache.put(slot, None, cache.last(slot))
