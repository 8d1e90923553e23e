"""Results as Markdown, ready for the docs."""

from collections.abc import Iterable, Sequence

Cell = str | int | float | None


def markdown(heading: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    lines = [_line(heading), "|---" * len(heading) + "|", *map(_line, rows)]
    return "\n".join(lines) + "\n"


def _line(cells: Sequence[Cell]) -> str:
    texts = (
        "" if cell is None else f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells
    )
    return f"| {' | '.join(texts)} |"
