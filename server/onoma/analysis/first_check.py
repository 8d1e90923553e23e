"""The first check of a file in short steps, so that a server can do other things between them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from onoma.analysis import carrying
from onoma.analysis.translation import Translation
from onoma.core.model import Finding
from onoma.link import Linked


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
    from onoma.rules.checker import Checked, findings_at

    cache, slot = translation.snapshot.cache, ("link", path)
    before, names = cache.last(slot), translation.source_names
    for passage in () if translation.identity.scripture else translation.unnamed(path):
        list(map(names.of_text, passage.source))
        yield 0
    passages, links = translation.draft(path).passages, []
    for passage in passages:
        links.append(translation.linker.link(passage))
        yield len(links) / len(passages) / 2
    linked = Linked(translation.linker, passages, links, [object() for _ in links])
    by_passage: list[Sequence[Finding]] = []
    for index in range(len(passages)):
        by_passage.append(findings_at(linked, index, translation.threshold, translation.usage))
        yield (1 + index / len(passages)) / 2
    if cache.last(slot) is before:
        cache.put(slot, None, linked)
        cache.put(("check", path), None, Checked(passages, by_passage, linked.marks, translation.threshold))
