"""What the server has its worker do. Nothing here loads pygls."""

from collections.abc import Iterator
from pathlib import Path

from onoma.analysis import learning
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Learned, Translation
from onoma.lsp.state.worker import Progress
from onoma.measures.function_words import FunctionWords
from onoma.workspace.files import write_bytes


def learn(translation: Translation, progress: Progress) -> tuple[Learned, FunctionWords]:
    """All that takes the whole translation to find out."""
    return learning.learn(translation, progress, _read_parts).learned, translation.function_words


def _read_parts(translation: Translation) -> Iterator[float]:
    """A search for references will want them."""
    for done, path in enumerate(translation.files):
        translation.parts(path, save=True)
        yield done / len(translation.files)


def write_report(translation: Translation, output: Path, progress: Progress) -> None:
    from onoma.report.page import render_report

    translation = learning.learn(translation, lambda fraction: progress(fraction / 2))
    whole = Selection(translation, translation.files, translation.snapshot.root)
    write_bytes(output, render_report([whole], lambda fraction: progress((1 + fraction) / 2)).encode())
