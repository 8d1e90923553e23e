"""Checking on several cores where the results must be in this process: a long file, or a review's books."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.parallel import Progress, may_share, shared
from onoma.analysis.translation import Translation
from onoma.core.model import Finding, Passage
from onoma.lexicon.links import Links
from onoma.link import Linked, link

# In passages.
_LENGTH = 500


class _Stretch(NamedTuple):
    path: Path
    start: int
    # With a margin of those that bear on them, in which `own` finds them.
    passages: Sequence[Passage]
    own: slice


class _Done(NamedTuple):
    links: Sequence[Links]
    findings: Sequence[Sequence[Finding]]


def check_ahead(translation: Translation, files: Sequence[Path], progress: Progress = lambda _: None) -> None:
    """Leave in the cache what `Translation.check` gives. It does nothing where sharing would not pay."""
    due = [path for path in files if _is_all_due(translation, path)]
    size = sum(map(translation.snapshot.store.size, due))
    if not may_share(size):
        return
    stretches = [each for path in due for each in _stretches(translation, path)]
    wanted, done = Counter(each.path for each in stretches), defaultdict[Path, dict[int, _Done]](dict)
    job = partial(_if_alike, translation, translation.tables.key)
    for number, (stretch, result) in enumerate(shared(job, stretches, size)):
        progress(number / len(stretches))
        ours = done[stretch.path]
        ours[stretch.start] = result or _check(translation, stretch)
        if len(ours) == wanted[stretch.path]:
            _put_together(translation, stretch.path, [ours[start] for start in sorted(ours)])


def _is_all_due(translation: Translation, path: Path) -> bool:
    old: Linked | None = translation.snapshot.cache.last(("link", path))
    return old is None or (old.linker is not translation.linker and not translation.linker.reach(old.linker))


def _stretches(translation: Translation, path: Path) -> Iterator[_Stretch]:
    # A check with nothing changed starts sooner without the rules.
    from onoma.rules.surroundings import REACH

    passages = translation.draft(path).passages
    for start in range(0, len(passages), _LENGTH):
        margin = min(start, REACH)
        around = passages[start - margin : start + _LENGTH + REACH]
        yield _Stretch(path, start, around, slice(margin, margin + _LENGTH))


def _if_alike(translation: Translation, tables_key: str, stretch: _Stretch) -> _Done | None:
    """A spawned process reads the tables again, and they may have changed."""
    return _check(translation, stretch) if translation.tables.key == tables_key else None


def _check(translation: Translation, stretch: _Stretch) -> _Done:
    from onoma.rules.checker import findings_at

    linked, own = link(translation.linker, stretch.passages), range(len(stretch.passages))[stretch.own]
    findings = [findings_at(linked, at, translation.threshold, translation.usage) for at in own]
    return _Done(linked.links[stretch.own], findings)


def _put_together(translation: Translation, path: Path, done: Sequence[_Done]) -> None:
    from onoma.rules.checker import Checked

    cache, passages = translation.snapshot.cache, translation.draft(path).passages
    links = [each for stretch in done for each in stretch.links]
    findings = [each for stretch in done for each in stretch.findings]
    linked = Linked(translation.linker, passages, links, [object() for _ in passages])
    cache.put(("link", path), translation.result_key(path), linked)
    cache.put(("check", path), None, Checked(passages, findings, linked.marks, translation.threshold))
    # Its headings and notes, while the other processes are still at work.
    translation.stages(path)
