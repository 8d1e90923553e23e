"""What the server has its worker do. Nothing here loads pygls."""

from pathlib import Path

from onoma.analysis.project import Lesson
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Learned
from onoma.core.files import write_bytes
from onoma.lsp.worker import Progress
from onoma.measures.function_words import FunctionWords


def study(lesson: Lesson, progress: Progress) -> tuple[Learned, FunctionWords]:
    """All that takes the whole translation to find out."""
    translation = lesson.translation()
    translation.learn(progress)
    return translation.learned, translation.function_words


def write_report(lesson: Lesson, output: Path, progress: Progress) -> None:
    from onoma.report.page import render_report

    translation = lesson.translation()
    translation.learn(lambda fraction: progress(fraction / 2))
    whole = Selection(translation, translation.files, lesson.root)
    write_bytes(output, render_report([whole], lambda fraction: progress((1 + fraction) / 2)).encode())
