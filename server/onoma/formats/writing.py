"""The markup that touches a place in a file, and how text is written there so that it stays text."""

import re
from typing import NamedTuple

from onoma.core.composing import spelt_as_in
from onoma.core.segments import Segment, Span
from onoma.formats import templates

# Tags of HTML and XLIFF that format words without parting them, as in <b>P</b>eter.
FORMATTING = "a|b|i|u|s|em|strong|span|font|mark|small|big|link|g|pc|hi|[0-9]+"
_ACCELERATORS = ("&amp;", "&", "_", "~")
_CONTROLS = r"[\x00-\x1f\x7f\ud800-\udfff\ufffc\ufffe\uffff]+"


class Markup(NamedTuple):
    name: str
    span: Span


class Writer:
    """A segment in its file, whose offsets these are. Each format overrides what differs from plain text."""

    # Patterns for the start and the end of character markup, and for a note. Each has the group `name`.
    opener = rf"<(?P<name>{FORMATTING})(?:\s[^<>]*+)?(?<!/)>"
    closer = rf"</(?P<name>{FORMATTING})\s*+>"
    note = "(?!)"
    # The start of markup around whole speeches. A word added at its edge belongs inside.
    speech = "(?!)"
    # Whether markup that a removal leaves empty goes too. A message's tags must match those of its source.
    sheds_markup = False

    def __init__(self, text: str, segment: Segment) -> None:
        self.text, self.segment = text, segment

    def spelt(self, words: str, offset: int) -> str:
        """Words in the file's own escapes."""
        return words

    def admits(self, words: str) -> bool:
        """Whether the file has a way to spell these words."""
        return True

    @staticmethod
    def for_editor(text: str, spelt: str) -> str:
        """The same words for an editor to write, which may not heed the encoding that the file declares."""
        return spelt

    def mended(self, raw: str) -> str:
        """The segment's whole extent after a change, with whatever else that takes to keep the file valid."""
        return raw

    def is_structure(self, start: int, end: int) -> bool:
        """Whether this stretch of a segment's text holds markup that reads as a space, and must stay."""
        return False

    def opener_start(self, offset: int) -> int:
        """Where an opener that ends at this place would start. Negative if nowhere."""
        return self.text.rfind("<", self.segment.start, offset)

    def escaped(self, words: str, offset: int) -> str:
        """What to write at this place for the file to say these words."""
        words = spelt_as_in(self.text, re.sub(_CONTROLS, " ", words))
        return self.spelt(templates.literal(words, self.segment.syntax), offset)

    def opener_before(self, offset: int) -> Markup | None:
        start = self.opener_start(offset)
        return (
            self._markup(re.compile(self.opener).fullmatch(self.text, start, offset)) if start >= 0 else None
        )

    def closer_after(self, offset: int) -> Markup | None:
        return self._markup(re.compile(self.closer).match(self.text, offset, self.segment.end))

    def note_after(self, offset: int) -> Markup | None:
        return self._markup(re.compile(self.note, re.DOTALL).match(self.text, offset, self.segment.end))

    def is_speech(self, markup: Markup) -> bool:
        return bool(re.compile(self.speech).match(self.text, markup.span.start))

    def before_accelerator(self, offset: int) -> int:
        """Where the accelerator mark of the letter at this place starts, or the place itself."""
        if self.segment.verses is None and self.segment.part is None:
            for mark in _ACCELERATORS:
                if self.text.endswith(mark, 0, offset) and self._is_textless(offset - len(mark), offset):
                    return offset - len(mark)
        return offset

    def _markup(self, match: re.Match[str] | None) -> Markup | None:
        return (
            Markup(match["name"], Span(*match.span())) if match and self._is_textless(*match.span()) else None
        )

    def _is_textless(self, start: int, end: int) -> bool:
        return self.segment.text_offset(start) == self.segment.text_offset(end)
