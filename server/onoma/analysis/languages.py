"""Sharing a project of many languages between cores. The cache keeps what each makes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from onoma.analysis.learning import is_learned, learn
from onoma.analysis.parallel import Progress, may_share, shared
from onoma.analysis.translation import Translation
from onoma.workspace.cache import Stage, trim

# What a command will ask of each file.
Wanted = Callable[[Translation, Path], Stage[Any]]

_MANY = 4
# A language takes as long as so many more bytes of text would.
_OVERHEAD = 30_000


def share_out(files: Mapping[Translation, Sequence[Path]], wanted: Wanted | None, progress: Progress) -> None:
    """Learn the translations, and make what is wanted of these files. It may do only a part, or none."""
    due = [each for each in files.items() if not _is_done(*each, wanted)] if len(files) >= _MANY else []
    size = sum(_OVERHEAD + sum(map(each.snapshot.store.size, each.files)) for each, _ in due)
    if len(due) >= _MANY and may_share(size):
        # By number, so that the snapshot is sent to a process once.
        job = partial(_make, due, wanted)
        for done, (number, is_made) in enumerate(shared(job, range(len(due)), size)):
            progress(done / len(due))
            if not is_made:
                job(number)
        trim()


def _is_done(translation: Translation, files: Sequence[Path], wanted: Wanted | None) -> bool:
    find = translation.snapshot.cache.find
    return is_learned(translation) and None not in map(find, _stages(translation, files, wanted))


def _make(due: Sequence[tuple[Translation, Sequence[Path]]], wanted: Wanted | None, number: int) -> bool:
    translation, files = due[number]
    for stage in _stages(translation, files, wanted):
        translation.snapshot.cache.get(stage, save=True)
    return True


def _stages(translation: Translation, files: Sequence[Path], wanted: Wanted | None) -> list[Stage[Any]]:
    learned = learn(translation)
    return [wanted(learned, path) for path in files] if wanted else []
