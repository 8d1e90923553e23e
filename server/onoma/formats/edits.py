"""Changes to a segment's text, as the least edits to its file that leave the file valid.

In every function `text` is the text of the whole file. Spans and offsets that come with a segment
are in `segment.text`, and those of an Edit are in the file.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from onoma.core.segments import PLACEHOLDER, Piece, Segment, Span
from onoma.formats import format_of, seams, spacing, writer
from onoma.formats.writing import Writer

_WORD = re.compile(rf"[^\s{PLACEHOLDER}]+")
_BLANK = re.compile(r"\s+")


class Edit(NamedTuple):
    span: Span
    text: str


def combine(fixes: Iterable[list[Edit]]) -> list[Edit]:
    """The edits of several fixes to one file, in order. A fix that touches an earlier one is left out."""
    taken: list[Edit] = []

    def touches(edit: Edit) -> bool:
        index = bisect_left(taken, edit)
        neighbours = taken[max(index - 1, 0) : index + 1]
        return any(_collide(edit.span, other.span) for other in neighbours)

    for edits in fixes:
        if not any(map(touches, edits)):
            for edit in edits:
                taken.insert(bisect_left(taken, edit), edit)
    return taken


def apply(text: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    done = 0
    for (start, end), new in sorted(edits):
        if start < done:
            raise ValueError("edits overlap")
        parts += text[done:start], new
        done = end
    return "".join(parts) + text[done:]


def for_editor(name: str, text: str, edits: Sequence[Edit]) -> Sequence[Edit]:
    """The same edits, for an editor to make."""
    respelt = format_of(name, text).code.WRITER.for_editor
    return [Edit(span, respelt(text, spelt)) for span, spelt in edits]


def insert(text: str, segment: Segment, offset: int, words: str) -> list[Edit]:
    """Add words to a drafted segment: between words, outside their markup, with the spaces they need."""
    file = writer(text, segment)
    if not segment.text or not words or not file.admits(words):
        return []
    # A message must begin and end with a line end if its source does.
    offset = min(
        max(offset, len(segment.text) - len(segment.text.lstrip("\n"))), len(segment.text.rstrip("\n"))
    )
    offset = spacing.word_boundary(segment.text, offset)
    before, after = segment.text[:offset], segment.text[offset:]
    if after and (not before or before[-1].isspace()):
        place = file.before_accelerator(segment.locate(Span(offset, offset + 1)).start)
        while (opener := file.opener_before(place)) and not file.is_speech(opener):
            place = opener.span.start
    else:
        place = segment.locate(Span(offset, offset)).end
        while markup := file.closer_after(place) or file.note_after(place):
            if file.is_speech(markup):
                break
            place = markup.span.end
    added = spacing.spaced(before, words, after)
    start = offset + added.index(words)
    words = seams.fitted(before + added.replace(words, "", 1) + after, Span(start, start), words)
    added = file.escaped(spacing.spaced(before, words, after), place)
    return _mended(file, [Edit(Span(place, place), added)])


def replace(text: str, segment: Segment, span: Span, words: str) -> list[Edit]:
    """Write other words in the place of a span, keeping any markup and line breaks inside it."""
    file = writer(text, segment)
    if not file.admits(words):
        return []
    runs, words = _runs(segment, span), seams.fitted(segment.text, span, words)
    is_whole = [run.text for run in runs] == [span] and not file.is_structure(*runs[0].file)
    if is_whole and not re.search(r"[\r\n]", text[slice(*runs[0].file)]):
        return _changes(file, [Edit(runs[0].file, words)])
    old = [Span(*word.span()) for word in _WORD.finditer(segment.text, *span)]
    new = _WORD.findall(words)
    if not old or not new:
        return remove(text, segment, span) if old else insert(text, segment, span.start, words)
    # Word for word from the end, where a name's head mostly is: "the \nd LORD\nd*".
    paired = min(len(old), len(new))
    new[: len(new) - paired + 1] = [" ".join(new[: len(new) - paired + 1])]
    edits = [
        edit
        for word, spelling in zip(old[-paired:], new, strict=True)
        for edit in _respell(segment, word, spelling)
    ]
    surplus = _deletions(file, Span(old[0].start, old[-paired].start))
    return _changes(file, edits + [Edit(deletion, "") for deletion in surplus])


def remove(text: str, segment: Segment, span: Span) -> list[Edit]:
    """Delete a span, a space that it leaves over, and markup that it leaves empty. Punctuation stays."""
    file = writer(text, segment)
    before, after = segment.text[: span.start], segment.text[span.end :]
    options = []
    if after[:1] == " " and (not before or before[-1].isspace() or spacing.ends_in_opening(before)):
        options.append(Span(span.start, span.end + 1))
    if after[:1] in spacing.JOINTS and (not before or before[-1] in (" ", after[0])):
        options.append(Span(span.start, span.end + 1))
    if before[-1:] == " " and (not after or after[0].isspace() or spacing.starts_with_closing(after)):
        options.append(Span(span.start - 1, span.end))

    def merit(deletions: list[Span]) -> tuple[int, bool, int]:
        """Take a space if one may go. Of two, keep a line end, and leave no markup between deletions."""
        deleted = "".join(text[start:end] for start, end in deletions).replace("\r\n", "\n")
        return len(deleted), not re.search(r"[\r\n]", deleted), -len(deletions)

    deletions = max((_deletions(file, option) for option in options or [span]), key=merit)
    return _mended(file, [Edit(deletion, "") for deletion in deletions])


def _mended(file: Writer, edits: list[Edit]) -> list[Edit]:
    """The edits, or one for the whole segment where they alone would leave the file invalid."""
    start, end = file.segment.start, file.segment.end
    within = [Edit(Span(span.start - start, span.end - start), words) for span, words in edits]
    raw = apply(file.text[start:end], within)
    return [Edit(Span(start, end), mended)] if edits and (mended := file.mended(raw)) != raw else edits


def _collide(one: Span, other: Span) -> bool:
    # Two insertions at one place, or one beside a change, would each be spaced for the old text.
    if one.start == one.end or other.start == other.end:
        return one.start <= other.end and other.start <= one.end
    return one.start < other.end and other.start < one.end


def _runs(segment: Segment, span: Span) -> list[Piece]:
    """The stretches of the span that no markup or placeholder interrupts."""
    runs: list[Piece] = []
    for piece in segment.pieces(span):
        if segment.text[piece.text.start] == PLACEHOLDER and piece.text.end - piece.text.start == 1:
            continue
        if runs and runs[-1].file.end == piece.file.start:
            text, file = runs.pop()
            piece = Piece(Span(text.start, piece.text.end), Span(file.start, piece.file.end))
        runs.append(piece)
    return runs


def _respell(segment: Segment, word: Span, new: str) -> list[Edit]:
    """Share a new word out among the runs of the old one. Letters that they have in common stay put."""
    old = segment.text[word.start : word.end]
    suffix = max(n for n in range(len(new) + 1) if old.endswith(new[len(new) - n :]))
    edits = []
    done = 0
    for run in _runs(segment, word):
        rest = word.end - run.text.end
        cut = max(done, len(new) - rest if rest <= suffix else min(len(old) - rest, len(new) - suffix))
        while cut < len(new) and unicodedata.category(new[cut])[0] == "M":
            cut += 1
        edits.append(Edit(run.file, new[done:cut]))
        done = cut
    return edits


def _changes(file: Writer, edits: list[Edit]) -> list[Edit]:
    """The edits escaped, less those that change nothing, and with markup that they empty removed."""
    written = [Edit(span, file.escaped(words, span.start)) for span, words in edits if words]
    emptied = _without_husks(file, [span for span, words in edits if not words])
    changed = [edit for edit in written if edit.text != file.text[edit.span.start : edit.span.end]]
    return _mended(file, sorted(changed + [Edit(span, "") for span in emptied]))


def _deletions(file: Writer, span: Span) -> list[Span]:
    """What to delete from the file for a span of the text to go."""
    segment, text = file.segment, file.text
    deletions, line_ends = [], []
    for part, (start, end) in segment.pieces(span):
        words = segment.text[part.start : part.end]
        if words == PLACEHOLDER or (words == " " and (start == end or file.is_structure(start, end))):
            continue
        if words == " " and re.search(r"[\r\n]", text[start:end]):
            line_ends.append(Span(start, end))
        else:
            deletions.append(Span(start if words == " " else file.before_accelerator(start), end))
    deletions = _without_husks(file, deletions)
    # A line end goes only with the words that start the next line: a marker there needs it.
    starts = {deletion.start for deletion in deletions}
    return _without_husks(file, deletions + [line_end for line_end in line_ends if line_end.end in starts])


def _without_husks(file: Writer, deletions: list[Span]) -> list[Span]:
    """Join deletions that touch, and widen them over markup that they leave empty, where that may go."""
    joined: list[Span] = []
    for start, end in sorted(deletions):
        while True:
            if joined and joined[-1].end >= start:
                last = joined.pop()
                start, end = min(last.start, start), max(last.end, end)
                continue
            if not file.sheds_markup:
                break
            blank = _BLANK.match(file.text, end)
            opener, closer = file.opener_before(start), file.closer_after(blank.end() if blank else end)
            if not (opener and closer and opener.name == closer.name):
                break
            if blank:
                # It may be all that parts the words on either side.
                joined.append(Span(opener.span.start, end))
                start, end = closer.span
            else:
                start, end = opener.span.start, closer.span.end
        joined.append(Span(start, end))
    return joined
