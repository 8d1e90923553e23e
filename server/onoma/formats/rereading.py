"""Reading a file again after an edit, in a time that hardly depends on its length.

The format's own reader is given an excerpt: the file's beginning, the segments around the edit, and its
end. If the excerpt of the old text reads as the file did, and the new one differs from it only in the
words that the edit touched, the rest of the file can only have moved. Otherwise all of it is read.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from onoma import formats
from onoma.core.moved import Change, Moved
from onoma.core.segments import Document, Segment, Span
from onoma.core.text import count_line_ends

_START, _END = attrgetter("start"), attrgetter("end")
_FIRST_STEP = 1 << 16


class Excerpt(NamedTuple):
    old: str
    new: str
    # In the old file: what the edit replaced, and the segments around that.
    edit: Span
    window: Span
    # How much further into the file than into the excerpt the window lies.
    offset: int

    @property
    def keeps_lines(self) -> bool:
        return count_line_ends(self.old, 0, len(self.old)) == count_line_ends(self.new, 0, len(self.new))

    def grafted(
        self, segments: Sequence[Segment], old: Sequence[Segment], new: Sequence[Segment]
    ) -> tuple[Moved[Segment], Change] | None:
        """The file's segments after the edit, given those of both excerpts. None if they do not tell."""
        if list(map(_labels, old)) != list(map(_labels, new)):
            return None
        growth, (start, end), inside = len(self.new) - len(self.old), self.edit, []
        for before, after in zip(old, new, strict=True):
            before, after = before.moved(self.offset), after.moved(self.offset)
            is_touched = before.start <= end and start <= before.end
            if not is_touched and after != before.moved(growth if before.start > start else 0):
                return None
            if self.window.start <= before.start < self.window.end:
                inside.append((before, after))
        first, stop = (bisect_left(segments, at, key=_START) for at in self.window)
        known = segments[first:stop]
        if len(known) != len(inside):
            return None
        if any(_labelled(before, own) != own for (before, _), own in zip(inside, known, strict=True)):
            return None
        middle = [_labelled(after, own) for (_, after), own in zip(inside, known, strict=True)]
        change = Change(first, stop, growth)
        return Moved(segments, change, middle), change


class Reread(NamedTuple):
    """How a document came from an earlier one."""

    earlier: Document
    change: Change
    excerpt: Excerpt

    def parts(self, name: str, parts: Sequence[Segment]) -> tuple[Moved[Segment], Change] | None:
        """What `read_parts` gives now, from what it gave for the earlier document."""
        texts = self.excerpt.old, self.excerpt.new
        old, new = (formats.read_parts(name, text, formats.read(name, text)) for text in texts)
        return self.excerpt.grafted(parts, old, new)


def reread(name: str, text: str, old_text: str, earlier: Document) -> tuple[Document, Reread] | None:
    """What `read` gives for `text`, from what it gave for `old_text`. None if only `read` can tell."""
    format = formats.BY_NAME[earlier.format]
    # What was itself reread has no such markup.
    is_far = format.far is not None and not isinstance(earlier.segments, Moved) and format.far in old_text
    if earlier.problems or is_far:
        return None
    excerpt = _excerpt(text, old_text, earlier.segments, format.pairing is formats.Pairing.VERSE)
    # A notice has its line, and a new line in a paragraph may begin any block.
    if excerpt is None or ((earlier.notices or earlier.segments[0].block) and not excerpt.keeps_lines):
        return None
    if format.far and format.far in excerpt.new:
        return None
    old, new = formats.read(name, excerpt.old), formats.read(name, excerpt.new)
    if old.format != earlier.format or old.problems or old._replace(segments=new.segments) != new:
        return None
    if grafted := excerpt.grafted(earlier.segments, old.segments, new.segments):
        return earlier._replace(segments=grafted[0]), Reread(earlier, grafted[1], excerpt)
    return None


def _excerpt(text: str, old: str, segments: Sequence[Segment], may_be_between: bool) -> Excerpt | None:
    """Between the segments of most formats stands markup that governs others, further on."""
    shorter, growth = min(len(text), len(old)), len(text) - len(old)
    start = _run(shorter, lambda a, b: text.startswith(old[a:b], a))
    size = len(old)
    end = size - _run(shorter - start, lambda a, b: text.endswith(old[size - b : size - a], 0, len(text) - a))
    # The first segment that the edit touches, and the first one after it.
    first, after = bisect_left(segments, start, key=_END), bisect_right(segments, end, key=_START)
    is_inside = after == first + 1 and segments[first].start <= start and end <= segments[first].end
    if not first or not (is_inside or may_be_between):
        return None
    # A segment more on each side shows that the edit does not reach the next.
    head, last = segments[0].end, segments[-1].end
    window = Span(segments[max(first - 2, 0)].end, segments[after].end if after < len(segments) else size)
    if not head <= window.start <= start <= end <= window.end:
        return None
    tail = old[max(last, window.end) :]
    before = old[:head] + old[window.start : window.end] + tail
    now = old[:head] + text[window.start : window.end + growth] + tail
    return Excerpt(before, now, Span(start, end), window, window.start - head)


def _run(most: int, agree: Callable[[int, int], bool]) -> int:
    """How far two texts agree, in steps that are halved where they part."""
    at, step = 0, _FIRST_STEP
    while step:
        if at + step <= most and agree(at, at + step):
            at += step
        else:
            step //= 2
    return at


def _labels(segment: Segment) -> object:
    """What depends on a segment's place in the file, and so may be otherwise in an excerpt."""
    return segment.ref, segment.verses, segment.context, segment.parent, segment.part


def _labelled(segment: Segment, like: Segment) -> Segment:
    source = segment.source and like.source and _labelled(segment.source, like.source)
    return segment._replace(
        ref=like.ref, verses=like.verses, context=like.context, parent=like.parent, source=source
    )
