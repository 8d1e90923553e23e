"""What the server has its worker do. Nothing here loads pygls."""

from pathlib import Path

from onoma.analysis import learning
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Learned, Translation
from onoma.lsp.state.worker import Progress
from onoma.measures.function_words import FunctionWords
from onoma.workspace.files import write_bytes


def learn(translation: Translation, progress: Progress) -> tuple[Learned, FunctionWords]:
    """All that takes the whole translation to find out."""
    return learning.learn(translation, progress).learned, translation.function_words


def write_report(translation: Translation, output: Path, progress: Progress) -> None:
    from onoma.report.page import render_report

    translation = learning.learn(translation, lambda fraction: progress(fraction / 2))
    whole = Selection(translation, translation.files, translation.snapshot.root)
    write_bytes(output, render_report([whole], lambda fraction: progress((1 + fraction) / 2)).encode())
