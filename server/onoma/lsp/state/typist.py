"""Where someone is typing, and which findings must wait until they have got further."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

import regex

from onoma.core.model import SEGMENT_START, Code, Finding, Passage
from onoma.core.moved import first_from
from onoma.core.segments import Span
from onoma.core.text import fold, word_spans
from onoma.lsp.state.documents import OpenDocument, Stroke
from onoma.lsp.state.view import Verse, View
from onoma.scripture import source_verse

# Seconds without a key, after which the word at the cursor counts as written.
PAUSE = 4.0
# In code points: one key may write a letter with its marks, or a pair of quotes.
_KEY = 3
# A verse with this share of the length that its source suggests may be complete.
_FULL = 0.8
# In segments either side: those that show how long the draft runs against its source.
_SAMPLE = 20
_CLOSED = regex.compile(r"[\p{Terminal_Punctuation}…][^\p{L}\p{N}]*$")
_GOES_ON = regex.compile(r"[\p{L}\p{N}\p{Terminal_Punctuation}]")


@dataclass
class _Place:
    document: OpenDocument
    cursor: int
    # Keys are still being pressed, as against a paste or a pause.
    is_live: bool


class Typist:
    """An editor tells of edits, and not of its cursor. So the last edit stands for it."""

    def __init__(self, changed: Callable[[OpenDocument], None]) -> None:
        """`changed` is called when findings that waited are due."""
        self._changed = changed
        self._place: _Place | None = None
        self._timer: asyncio.TimerHandle | None = None

    def typed(self, document: OpenDocument, stroke: Stroke | None) -> None:
        earlier = self._place
        self.stop()
        if earlier and earlier.document is not document:
            self._changed(earlier.document)
        if stroke is None or "\n" in stroke.text:
            return
        (start, end), text = stroke
        # A completion takes the place of the letters that were just typed.
        goes_on = bool(earlier and earlier.document is document and earlier.is_live and earlier.cursor == end)
        is_live = goes_on or max(end - start, len(text)) <= _KEY
        if is_live or start == end:
            self._place = _Place(document, start + len(text), is_live)
        if is_live:
            self._timer = asyncio.get_running_loop().call_later(PAUSE, self._pause)

    def moved(self, view: View, place: Span) -> None:
        """Editors ask for quick fixes wherever the cursor comes to rest."""
        if self._place and (self._place.document is not view.document or not self._is_in_verse(view, place)):
            self.leave()

    def leave(self) -> None:
        place = self._place
        self.stop()
        if place:
            self._changed(place.document)

    def stop(self) -> None:
        self._place = None
        if self._timer:
            self._timer.cancel()

    def verse(self, view: View) -> Verse | None:
        """The one that is being written."""
        place = self._place
        verse = view.verse_at(place.cursor) if place and place.document is view.document else None
        return verse if place and verse and (place.is_live or _is_unfinished(view, verse, place)) else None

    def waiting(self, view: View) -> set[int]:
        """The indexes of the findings on the word at the cursor and on names still to come."""
        place, verse, findings = self._place, self.verse(view), view.findings
        if place is None or verse is None:
            return set()
        segment, is_unfinished = verse.segment, _is_unfinished(view, verse, place)
        at = segment.text_offset(place.cursor)

        def is_at_cursor(span: Span) -> bool:
            start, end = segment.locate(span)
            return start <= place.cursor <= end

        begun = fold(
            segment.text[next(filter(is_at_cursor, word_spans(segment.text)), Span(at, at)).start : at]
        )

        def waits(finding: Finding) -> bool:
            if is_unfinished and finding.name in verse.links.absent:
                return True
            if finding.code is Code.MISSING:
                return bool(begun) and any(fold(form).startswith(begun) for form in finding.suggestions)
            return is_at_cursor(finding.span)

        first, stop = (
            find(findings, segment.start, key=SEGMENT_START) for find in (bisect_left, bisect_right)
        )
        return {index for index in range(first, stop) if waits(findings[index])}

    def _is_in_verse(self, view: View, place: Span) -> bool:
        segment_at = view.result.draft.document.segment_at
        return self._place is not None and segment_at(place.start) == segment_at(self._place.cursor)

    def _pause(self) -> None:
        if self._place:
            self._place.is_live = False
            self._changed(self._place.document)


def _is_unfinished(view: View, verse: Verse, place: _Place) -> bool:
    """Languages order names in their own ways, so only the verse's length and its end tell."""
    text = verse.segment.text
    if _GOES_ON.search(text, verse.segment.text_offset(place.cursor)):
        return False
    is_closed = _CLOSED.search(text[-_SAMPLE:]) is not None
    if place.is_live:
        return not (is_closed and _is_full(view, verse.passage))
    return not (is_closed or _is_full(view, verse.passage))


def _is_full(view: View, passage: Passage) -> bool:
    passages = view.result.draft.passages
    index = first_from(passages, passage.segment.start, SEGMENT_START)
    around = (each for each in passages[max(index - _SAMPLE, 0) : index + _SAMPLE] if each != passage)
    ratios = [len(each.segment.text) / length for each in around if (length := _source_length(each))]
    return len(passage.segment.text) >= _FULL * median(ratios or [1]) * _source_length(passage)


def _source_length(passage: Passage) -> int:
    given = sum(len(part.text) for part in passage.source)
    return given or sum(verse.characters for verse in map(source_verse, passage.original) if verse)
