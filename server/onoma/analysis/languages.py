"""Sharing a project of many languages between two cores. The cache keeps what each makes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from onoma.analysis.learning import is_learned, learn
from onoma.analysis.parallel import Progress, beside
from onoma.analysis.translation import Translation
from onoma.workspace.cache import Stage, trim

# What a command will ask of each file.
Wanted = Callable[[Translation, Path], Stage[Any]]

_MANY = 4
# A language takes as long as so many more bytes of text would.
_OVERHEAD = 30_000


def share_out(files: Mapping[Translation, Sequence[Path]], wanted: Wanted | None, progress: Progress) -> None:
    """Learn the translations, and make what is wanted of these files. It may do only a part, or none."""

    def stages(translation: Translation) -> list[Stage[Any]]:
        learned = learn(translation)
        return [wanted(learned, path) for path in files[translation]] if wanted else []

    def is_done(translation: Translation) -> bool:
        find = translation.snapshot.cache.find
        return is_learned(translation) and all(find(stage) is not None for stage in stages(translation))

    def steps(translations: Sequence[Translation]) -> Iterator[float]:
        for done, translation in enumerate(translations, 1):
            for stage in stages(translation):
                translation.snapshot.cache.get(stage, save=True)
            yield done / len(translations)

    due = [each for each in files if not is_done(each)] if len(files) >= _MANY else []
    if len(due) >= _MANY:
        size = sum(each.snapshot.store.size(path) for each in due for path in each.files)
        beside(lambda: list(steps(due[::2])), _OVERHEAD * len(due) + size, map(progress, steps(due[1::2])))
        trim()
