"""Text for hovers, as Markdown or plain. Whatever a file says stays text: no link, image or tag."""

import re
from collections.abc import Sequence

from lsprotocol import types

# Only what Markdown would act on, because some editors show the backslashes.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )", re.IGNORECASE)
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class Markup:
    """Blocks of text, added one after another. Every argument is escaped."""

    def __init__(self, markdown: bool) -> None:
        self._markdown = markdown
        self._blocks: list[str] = []

    def paragraph(self, text: str = "", *, lead: str = "") -> None:
        """Add a paragraph that begins with `lead` in bold."""
        lead = self._escape(lead)
        if lead and self._markdown:
            lead = f"**{lead}**"
        self._blocks.append(f"{lead} {self._escape(text)}".strip())

    def quote(self, text: str) -> None:
        self._blocks.append(f"> {self._escape(text)}")

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        """Add a table with a header. It is padded, for editors that show Markdown as it is written."""
        cells = [[self._escape(cell) for cell in row] for row in rows]
        widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
        if self._markdown:
            cells.insert(1, ["-" * width for width in widths])
        padded = ([cell.ljust(width) for cell, width in zip(row, widths, strict=True)] for row in cells)
        lines = (f"| {' | '.join(row)} |" if self._markdown else "  ".join(row).rstrip() for row in padded)
        self._blocks.append("\n".join(lines))

    def rule(self) -> None:
        if self._blocks:
            self._blocks.append("---")

    def content(self) -> types.MarkupContent:
        kind = types.MarkupKind.Markdown if self._markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(self._blocks))

    def _escape(self, text: str) -> str:
        text = _BREAKS.sub(" ", text).strip()
        return _ACTIVE.sub(r"\\\g<0>", text) if self._markdown else text
