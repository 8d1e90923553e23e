"""Taking one layer of escapes or markup off a segment's text, while its offsets still lead to the file."""

import re
from collections.abc import Callable, Iterable

from onoma.core.segments import PLACEHOLDER, Segment, Span
from onoma.formats.builder import TextBuilder

# A stretch of the text, and what stands in its place: PLACEHOLDER, one character, or nothing.
Cut = tuple[int, int, str]

BACKSLASHED = r"\\(?:u[Dd][89ABab][0-9A-Fa-f]{2}\\u[Dd][C-Fc-f][0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|[\s\S])"
_CONTROLS = dict(zip("bfnrt", "\b\f\n\r\t", strict=True))


def verbatim(text: str, start: int, end: int, format: str, quotes: int = 0) -> Segment:
    """A stretch of a file as a segment. Its text is what lies between so many quotes at each end."""
    words = text[start + quotes : end - quotes]
    offsets = (0, quotes, quotes + len(words)) if quotes else ()
    return Segment("", words, start, end, None, None, offsets, 0, format)


def rewritten(segment: Segment, cuts: Iterable[Cut]) -> Segment:
    """The cuts are in order. A text of nothing but white space becomes empty."""
    text, codes = segment.text, iter(segment.hidden)
    built = TextBuilder(segment.start)
    hidden: list[str] = []
    has_codes = PLACEHOLDER in text
    # Most texts stand in the file letter by letter, which spares a search for each piece.
    _, first, last, *more = segment.offsets or (0, 0, len(text))
    shift = segment.start + first if not more and last - first == len(text) else None
    done = 0
    for start, end, stand_in in [*cuts, (len(text), len(text), "")]:
        if shift is None:
            for part, file in segment.pieces(Span(done, start)):
                built.add(text[part.start : part.end], *file)
        elif done < start:
            built.add(text[done:start], done + shift, start + shift)
        code = text[start:end]
        if has_codes:
            hidden += [next(codes, PLACEHOLDER) for _ in range(text.count(PLACEHOLDER, done, start))]
            code = re.sub(PLACEHOLDER, lambda _: next(codes, PLACEHOLDER), code)
        if stand_in:
            place = segment.locate(Span(start, end)) if shift is None else (start + shift, end + shift)
            built.add(stand_in, *place)
        if stand_in == PLACEHOLDER:
            hidden.append(code)
        done = end
    words = built.text if built.text.strip() else ""
    return segment._replace(text=words, offsets=tuple(built.offsets) if words else (), hidden=tuple(hidden))


def substituted(
    segment: Segment, pattern: re.Pattern[str], stand_in: Callable[[re.Match[str]], str | None]
) -> Segment:
    """A match whose stand-in is None stays as it is."""
    matches = pattern.finditer(segment.text)
    cuts = [(*match.span(), new) for match in matches if (new := stand_in(match)) is not None]
    return rewritten(segment, cuts) if cuts or segment.text.isspace() else segment


def unescaped(escape: re.Match[str]) -> str:
    """The character that a match of BACKSLASHED stands for."""
    if len(escape[0]) == 2:
        return _CONTROLS.get(escape[0][1], escape[0][1])
    return bytes.fromhex(escape[0].replace("\\u", "")).decode("utf-16-be", "replace")


def in_ascii(words: str) -> str:
    """With \\uXXXX for every other character."""
    return re.sub(
        r"[^\0-\x7f]+", lambda run: "\\u" + run[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u"), words
    )
