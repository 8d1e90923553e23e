"""Plain text: a segment a line, perhaps with a verse reference before it or in a vref.txt."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from onoma.core.limits import MAX_SEGMENT_LENGTH
from onoma.core.problems import Problem
from onoma.core.segments import Document, Segment, Verses
from onoma.formats.builder import TOO_LONG, Remark, with_lines
from onoma.formats.file import File
from onoma.formats.placeholders import masked
from onoma.formats.writing import Writer
from onoma.scripture.references import format_reference, parse_reference

WRITER = Writer

# Only these end a line. str.splitlines knows more, which editors do not.
_LINE = re.compile(r"(?!\Z)([^\r\n]*+)(?:\r\n?|\n|\Z)")
# A spreadsheet may have put it in quotes, and a comma or semicolon after it.
_REFERENCE = re.compile(
    r'"?(?P<reference>.{2,30}?\d ?[:.] ?\d[\da-z\u200e\u200f]*+'
    r"(?:[-‐‑–—][\da-z\u200e\u200f]++|,\d++(?=\s))?+)"
    r'"?(?:[|;,]\s*+|:?(?:\s++|\Z))'
)
# In the eBible form, a verse whose words are on the line before.
_RANGE = "<range>"
_LINES_SAMPLED = 200


def read(file: File) -> Document:
    _, text, vref = file
    problems: list[Remark] = []
    notices: list[Remark] = []
    lines = list(_lines(text, problems))
    if _begin_with_references(lines):
        verses = _with_own_references(lines, problems, notices)
    elif vref is not None:
        references = _listed_references(vref)
        if len(lines) < len(references) or any(line.text for line in lines[len(references) :]):
            message = f"This file has {len(lines)} lines, but vref.txt has {len(references)}."
            return Document("lines", problems=(Problem(message, line=min(len(lines), len(references)) or 1),))
        verses = _with_listed_references(lines, references, problems)
    else:
        return Document("lines", tuple(map(masked, lines)), with_lines(text, problems))
    segments = _bridged(verses)
    book = next((segment.verses.book for segment in segments if segment.verses and segment.text), None)
    return Document("lines", segments, with_lines(text, problems), with_lines(text, notices), book)


def _lines(text: str, problems: list[Remark]) -> Iterator[Segment]:
    for number, line in enumerate(_LINE.finditer(text, text.startswith("\ufeff")), 1):
        start, end = line.span(1)
        if end - start > MAX_SEGMENT_LENGTH:
            problems.append((start, TOO_LONG))
            yield Segment(str(number), "", start, end)
            continue
        words = line[1].strip()
        indent = line[1].index(words)
        offsets = (0, indent, indent + len(words)) if indent else ()
        yield Segment(str(number), words, start, end, None, None, offsets)


def _begin_with_references(lines: list[Segment]) -> bool:
    """Most lines must, for prose too may begin with "John 3:16"."""
    sample = list(islice((line.text for line in lines if line.text), _LINES_SAMPLED))
    found = [m[0] for m in map(_REFERENCE.match, sample) if m and parse_reference(m["reference"])]
    if len(found) == 1:
        return len(sample) <= 2 and (found[0].lstrip('"')[:3].isupper() or "\t" in found[0])
    return 2 * len(found) > len(sample)


def _with_own_references(
    lines: list[Segment], problems: list[Remark], notices: list[Remark]
) -> Iterator[Segment]:
    for line in lines:
        match = _REFERENCE.match(line.text)
        if match and (verses := parse_reference(match["reference"])):
            indent = line.offsets[1] if line.offsets else 0
            yield line._replace(
                ref=format_reference(verses),
                text=line.text[match.end() :],
                verses=verses,
                offsets=(0, indent + match.end(), indent + len(line.text)),
                marker=indent + match.end("reference"),
            )
        elif match:
            problems.append((line.start, f'"{match["reference"][:40]}" is not a reference like GEN 1:1.'))
        elif line.text:
            notices.append((line.start, "This line begins with no reference, so it is not checked."))


@lru_cache(maxsize=1)
def _listed_references(vref: str) -> tuple[Verses | None, ...]:
    return tuple(parse_reference(line[1][:80]) for line in _LINE.finditer(vref.rstrip()))


def _with_listed_references(
    lines: list[Segment], references: tuple[Verses | None, ...], problems: list[Remark]
) -> Iterator[Segment]:
    for line, verses in zip(lines, references, strict=False):
        if verses:
            yield Segment(
                format_reference(verses), line.text, line.start, line.end, verses, None, line.offsets
            )
        elif line.text:
            problems.append((line.start, f"Line {line.ref} of vref.txt is not a reference like GEN 1:1."))


def _bridged(verses: Iterator[Segment]) -> tuple[Segment, ...]:
    segments: list[Segment] = []
    for segment in verses:
        if segment.text != _RANGE:
            segments.append(segment)
        elif (
            segments and (before := segments[-1].verses) and (own := segment.verses) and before[:2] == own[:2]
        ):
            bridge = before._replace(last=max(before.last, own.last))
            segments[-1] = segments[-1]._replace(ref=format_reference(bridge), verses=bridge)
    return tuple(segments)
