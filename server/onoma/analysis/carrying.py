"""Keeping a file quick to check when the table or the lexicon changes, which touches all its keys.

Its last results are carried over, with only the passages redone that have a name whose entry changed.
They stand in the cache for the true ones until `catch_up` has redone all the others in reach.
"""

from collections.abc import Callable, Iterator
from itertools import compress, count, islice
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from onoma.analysis.translation import Translation
from onoma.core.moved import unmoved
from onoma.core.steps import Steps
from onoma.link import Linked, relinked

if TYPE_CHECKING:
    from onoma.link.linker import Linker
    from onoma.link.reach import Reach

# In passages. A shorter file is checked anew in a fraction of a second.
LONG = 3000
# A new lexicon has yet to judge every word, and comes unasked while someone types.
_LONG_FOR_A_LEXICON = 500
_AT_ONCE, _STEP, _LOOKED_AT = 500, 50, 1000
_CONCEPT = attrgetter("concept")


def has_results(translation: Translation, path: Path) -> bool:
    """Whether the file's last links are this linker's, or may be carried over to it."""
    cache, linker = translation.snapshot.cache, translation.linker
    old: Linked | None = cache.last(("link", path))
    if old is None or old.linker is linker:
        return old is not None
    now, then = linker.renderings.lexicon, old.linker.renderings.lexicon
    is_relearned = now is not then and path in translation.snapshot.store.overlays
    if len(old.passages) < (_LONG_FOR_A_LEXICON if is_relearned else LONG) or (now.forms and not then.forms):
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
    parts = cache.last(("check parts", path))
    is_of_one = not old.stale and not (parts and parts.book and parts.book.linker.linker is not old.linker)
    stale = old._replace(
        linker=linker, stale=frozenset(old.marks), stale_from=old.linker if is_of_one else None
    )
    reached = list(_with_changed_names(old, linker))
    # A fix that needs nobody to look must never outlive the decision behind it.
    checked = cache.last(("check", path))
    pairs = zip(checked.marks, checked.by_passage, strict=True) if checked else ()
    with_safe_fixes = {mark for mark, findings in pairs if findings and any(each.safe for each in findings)}
    urgent = (index for index in reached[_AT_ONCE:] if old.marks[index] in with_safe_fixes)
    _put(translation, path, relinked(stale, (*reached[:_AT_ONCE], *urgent)))
    if parts:
        cache.put(("check parts", path), None, parts.carried(translation.part_linker, _reach(stale)))
    return True


def catch_up(latest: Callable[[], Translation], path: Path) -> Steps[None]:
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
            _put(translation, path, linked := _less_stale(translation.link(path)))
            if not linked.stale and (parts := cache.last(("check parts", path))):
                cache.put(("check parts", path), None, parts.caught_up())
            translation.stages(path)
        yield


def _less_stale(linked: Linked) -> Linked:
    reach, passages = _reach(linked), unmoved(linked.passages)
    waiting = compress(count(), map(linked.stale.__contains__, linked.marks))
    due, seen = [], []
    for index in islice(waiting, _LOOKED_AT):
        seen.append(linked.marks[index])
        if reach is None or reach.takes_in(passages[index], linked.links[index]):
            due.append(index)
        if len(due) == _STEP:
            break
    if seen and (stale := linked.stale.difference(seen)):
        return relinked(linked._replace(stale=stale), due)
    return relinked(linked._replace(stale=frozenset(), stale_from=None), due)


def _reach(linked: Linked) -> "Reach | None":
    return linked.linker.reach(linked.stale_from) if linked.stale_from else None


def _with_changed_names(old: Linked, linker: "Linker") -> Iterator[int]:
    ids = linker.table.differences(old.linker.table)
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
