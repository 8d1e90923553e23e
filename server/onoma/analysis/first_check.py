"""The first check of a file in short steps, so that a server can do other things between them."""

from collections.abc import Iterator
from pathlib import Path

from onoma.analysis import carrying
from onoma.analysis.translation import Translation
from onoma.link import kept_links, relinked


def is_long(translation: Translation, path: Path) -> bool:
    """A book may come from the cache unread, and messages take long to pair."""
    if translation.identity.scripture:
        return len(translation.draft(path).passages) >= carrying.LONG
    return len(translation.snapshot.documents.read(path).document.segments) >= carrying.LONG


def is_due(translation: Translation, path: Path) -> bool:
    """Whether a file is long, and has no earlier results to start from."""
    return not carrying.has_results(translation, path) and is_long(translation, path)


def in_steps(translation: Translation, path: Path) -> Iterator[float]:
    """Yields the share done. `Translation.check` then starts from its results, whatever was edited since."""
    # Stored findings are published sooner without it.
    from onoma.rules.checker import Checked, findings_at, kept_findings

    cache, slot = translation.snapshot.cache, ("link", path)
    before, names = cache.last(slot), translation.source_names
    for passage in () if translation.identity.scripture else translation.unnamed(path):
        list(map(names.of_text, passage.source))
        yield 0
    passages, threshold, links = translation.draft(path).passages, translation.threshold, []
    linked, due = kept_links(translation.linker, passages, before)
    for index in due:
        links.append(translation.linker.link(passages[index]))
        yield len(links) / len(due) / 2
    linked = relinked(linked, due, links)
    by_passage, due = kept_findings(linked, threshold, cache.last(("check", path)))
    for done, index in enumerate(due):
        by_passage[index] = findings_at(linked, index, threshold, translation.usage)
        yield (1 + done / len(due)) / 2
    if cache.last(slot) is before:
        cache.put(slot, None, linked)
        cache.put(("check", path), None, Checked(passages, by_passage, linked.marks, threshold))
