"""The first check of a file in short steps, so that a server can do other things between them."""

from collections.abc import Generator
from pathlib import Path

from onoma.analysis import carrying
from onoma.analysis.translation import Translation
from onoma.core.steps import Steps
from onoma.link import Linked, kept_links, relinked


def is_long(translation: Translation, path: Path) -> bool:
    """A book may come from the cache unread, and messages take long to pair."""
    if translation.identity.scripture:
        return len(translation.draft(path).passages) >= carrying.LONG
    return len(translation.snapshot.documents.read(path).document.segments) >= carrying.LONG


def is_due(translation: Translation, path: Path) -> bool:
    """Whether a file is long, and has no earlier results to start from."""
    return not carrying.has_results(translation, path) and is_long(translation, path)


def in_steps(translation: Translation, path: Path) -> Generator[float, None, None]:
    """Yields the share done. `Translation.check` then starts from its results, whatever was edited since."""
    # Stored findings are published sooner without it.
    from onoma.rules.checker import Checked, findings_at, kept_findings

    cache, slot, threshold = translation.snapshot.cache, ("link", path), translation.threshold
    before = cache.last(slot)
    linked = yield from _linking(translation, path)
    by_passage, due = kept_findings(linked, threshold, cache.last(("check", path)))
    for done, index in enumerate(due):
        by_passage[index] = findings_at(linked, index, threshold, translation.usage)
        yield (1 + done / len(due)) / 2
    if cache.last(slot) is before:
        cache.put(slot, None, linked)
        cache.put(("check", path), None, Checked(linked.passages, by_passage, linked.marks, threshold))


def links_in_steps(translation: Translation, path: Path) -> Steps[None]:
    """The same for `Translation.link`."""
    cache, slot = translation.snapshot.cache, ("link", path)
    if not carrying.has_results(translation, path):
        before = cache.last(slot)
        linked = yield from _linking(translation, path)
        if cache.last(slot) is before:
            cache.put(slot, None, linked)


def _linking(translation: Translation, path: Path) -> Generator[float, None, Linked]:
    """The first half of a check."""
    before, names = translation.snapshot.cache.last(("link", path)), translation.source_names
    for passage in () if translation.identity.scripture else translation.unnamed(path):
        list(map(names.of_text, passage.source))
        yield 0
    passages, links = translation.draft(path).passages, []
    linked, due = kept_links(translation.linker, passages, before)
    for index in due:
        links.append(translation.linker.link(passages[index]))
        yield len(links) / len(due) / 2
    return relinked(linked, due, links)
