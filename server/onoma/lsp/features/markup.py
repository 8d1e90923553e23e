"""Text for hovers, as Markdown or plain. Whatever a file says stays text: no link, image or tag."""

import re
from collections.abc import Sequence

from lsprotocol import types

# Only what Markdown would act on, because some editors show the backslashes.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )", re.IGNORECASE)
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class Markup:
    """Blocks of text, added one after another."""

    def __init__(self, markdown: bool) -> None:
        self._markdown = markdown
        self._blocks: list[str] = []

    def paragraph(self, text: str = "", *, lead: str = "", link: tuple[str, str] | None = None) -> None:
        """Add a paragraph that begins with `lead` in bold. Markdown also gets a link: a label and a URI."""
        lead = self._escape(lead)
        if lead and self._markdown:
            lead = f"**{lead}**"
        end = f"[{self._escape(link[0])}]({link[1]})" if link and self._markdown else ""
        self._blocks.append(f"{lead} {self._escape(text)} {end}".strip())

    def quote(self, text: str) -> None:
        self._blocks.append(f"> {self._escape(text)}")

    def figures(self, rows: Sequence[Sequence[str]]) -> None:
        """Add a table of our own words and numbers. It is padded by hand, since few editors draw tables."""
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = ["  ".join([title.ljust(first), *map(str.rjust, cells, widths)]) for title, *cells in rows]
        self._blocks.append("\n".join(["```text", *lines, "```"] if self._markdown else lines))

    def rule(self) -> None:
        if self._blocks:
            self._blocks.append("---")

    def content(self) -> types.MarkupContent:
        kind = types.MarkupKind.Markdown if self._markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(self._blocks))

    def _escape(self, text: str) -> str:
        text = _BREAKS.sub(" ", text).strip()
        return _ACTIVE.sub(r"\\\g<0>", text) if self._markdown else text
