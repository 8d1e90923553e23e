"""Sharing a project of many languages between two cores. The cache keeps what each makes."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from onoma.analysis.learning import is_learned, learn
from onoma.analysis.outcomes import outcomes
from onoma.analysis.parallel import Progress, beside
from onoma.analysis.translation import Translation

_MANY = 4
# A language takes as long as so many more bytes of text would.
_OVERHEAD = 30_000


def share_out(files: Mapping[Translation, Sequence[Path]], will_check: bool, progress: Progress) -> None:
    """Learn the translations, and perhaps check these files. It may be done in part, or not at all."""
    due = [each for each in files if not is_learned(each)] if len(files) >= _MANY else []

    def steps(translations: Sequence[Translation]) -> Iterator[float]:
        for done, translation in enumerate(translations, 1):
            outcomes(learn(translation), files[translation] if will_check else (), lambda fraction: None)
            yield done / len(translations)

    if len(due) >= _MANY:
        size = sum(each.snapshot.store.size(path) for each in due for path in each.files)
        beside(lambda: list(steps(due[::2])), _OVERHEAD * len(due) + size, map(progress, steps(due[1::2])))
