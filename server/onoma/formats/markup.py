"""The markup that touches a place in a file, and how text is written there so that it stays text."""

import html
import re
from typing import NamedTuple

from onoma.core.segments import Format, Segment, Span
from onoma.formats import templates
from onoma.formats.charset import declared_code_page
from onoma.formats.markers import Kind, kind_of

# Tags of HTML and XLIFF that format words without parting them, as in <b>P</b>eter.
FORMATTING = "a|b|i|u|s|em|strong|span|font|mark|small|big|link|g|pc|[0-9]+"
_USFM_OPENER = re.compile(r"\\\+?(?P<name>[a-z]++)(?:-s[^\\]*+\\\*|\s++)")
_USFM_CLOSER = re.compile(r"(?:\|[^\\]*+)?\\\+?(?P<name>[a-z]++)(?:-e[^\\]*+\\)?\*")
_USFM_NOTE = re.compile(r"\\(?P<name>f|fe|ef|efe|x|ex)\s.*?\\(?P=name)\*", re.DOTALL)
_TAG_OPENER = re.compile(rf"<(?P<name>char|ref|{FORMATTING})(?:\s[^<>]*+)?(?<!/)>")
_TAG_CLOSER = re.compile(rf"</(?P<name>char|ref|{FORMATTING})\s*+>")
_TAG_NOTE = re.compile(r"<(?P<name>note)\s[^<>]*+(?<!/)>.*?</note>", re.DOTALL)
_ACCELERATORS = ("&amp;", "&", "_", "~")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffc\ufffe\uffff]+")


class Markup(NamedTuple):
    name: str
    span: Span


class Surroundings(NamedTuple):
    """A segment in its file. Offsets are the file's."""

    text: str
    segment: Segment

    def opener_before(self, offset: int) -> Markup | None:
        """The start of character markup that ends at this place."""
        usfm = self.segment.format is Format.USFM
        last = offset - 2 if usfm and self.text.endswith("\\*", 0, offset) else offset
        start = self.text.rfind("\\" if usfm else "<", self.segment.start, last)
        match = (
            (_USFM_OPENER if usfm else _TAG_OPENER).fullmatch(self.text, start, offset)
            if start >= 0
            else None
        )
        return (
            None if match and usfm and kind_of(match["name"]) is not Kind.CHARACTER else self._markup(match)
        )

    def closer_after(self, offset: int) -> Markup | None:
        """The end of character markup, with any attributes, that starts at this place."""
        pattern = _USFM_CLOSER if self.segment.format is Format.USFM else _TAG_CLOSER
        return self._markup(pattern.match(self.text, offset, self.segment.end))

    def note_after(self, offset: int) -> Markup | None:
        pattern = _USFM_NOTE if self.segment.format is Format.USFM else _TAG_NOTE
        return self._markup(pattern.match(self.text, offset, self.segment.end))

    def before_accelerator(self, offset: int) -> int:
        """Where the accelerator mark of the letter at this place starts, or the place itself."""
        if self.segment.verses is None:
            for mark in _ACCELERATORS:
                if self.text.endswith(mark, 0, offset) and self._is_textless(offset - len(mark), offset):
                    return offset - len(mark)
        return offset

    def admits(self, words: str) -> bool:
        """Whether the charset that the file declares has a way to spell these words."""
        if words.isascii() or self.segment.format is not Format.PO:
            return True
        code_page = declared_code_page(self.text) or "utf-8"
        return words.encode(code_page, "replace").decode(code_page) == words

    def escaped(self, words: str, offset: int) -> str:
        """What to write at this place for the file to say these words."""
        words = templates.literal(_CONTROLS.sub(" ", words), self.segment.syntax)
        match self.segment.format:
            case Format.LINES:
                return words
            case Format.PO:
                return re.sub(r'["\\]', r"\\\g<0>", words)
            case Format.USFM:
                return re.sub(r"[\\|~]|/(?=/)|(?<=/)/", r"\\\g<0>", words)
            case Format.USX | Format.XLIFF:
                return self._as_xml(words, offset)

    def _as_xml(self, words: str, offset: int) -> str:
        encoding = "ascii" if declared_code_page(self.text) else "utf-8"
        as_xml = html.escape(words, quote=False).encode(encoding, "xmlcharrefreplace").decode()
        opened, closed = (self.text.rfind(edge, self.segment.start, offset) for edge in ("<![CDATA[", "]]>"))
        if opened <= closed:
            return as_xml
        fits = "]" not in words and ">" not in words and "&#" not in as_xml
        return words if fits else f"]]>{as_xml}<![CDATA["

    def _markup(self, match: re.Match[str] | None) -> Markup | None:
        return (
            Markup(match["name"], Span(*match.span())) if match and self._is_textless(*match.span()) else None
        )

    def _is_textless(self, start: int, end: int) -> bool:
        return self.segment.text_offset(start) == self.segment.text_offset(end)
