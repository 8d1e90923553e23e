"""The tokens of USFM, and the text in them: what is left without attributes and optional breaks."""

import re

from onoma.formats.builder import TextBuilder
from onoma.formats.scripture.chapter import VERSE_NUMBER
from onoma.formats.scripture.markers import DEFAULT_ATTRIBUTE

# Since USFM 3.2, attributes may stand between bars at the start of any marker's content.
LEADING = r"(?:\|[^\\|\r\n]*+\|)?"
# A marker, or an escaped character, and the text up to the next one. White space after an opening
# marker is a part of the marker.
TOKEN = re.compile(
    rf"\\(?:(v)(?![a-z*])\s*+{LEADING}\s*+({VERSE_NUMBER.pattern})?[ \t\r\n]*+"
    r"|\+?([a-zA-Z][a-z0-9_-]*+)(?:(\*)|[ \t\r\n]*+)|([\\|~/])|(\*)|)([^\\]*+)"
)
LINE_END = re.compile(r"[\r\n]|\Z")
_NAMED_ATTRIBUTE = re.compile(r'\|\s*+[\w-]++\s*+=\s*+"')
_ATTRIBUTES = re.compile(r'\|(?:\s*+[\w-]++\s*+=\s*+"(?:[^"\\]++|\\["\\|~/])*+")++\s*+(\|)?')
_OPTIONAL_BREAK = re.compile(r"(?<!:)//")


def add_token(target: TextBuilder, token: re.Match[str], skipped: int) -> int:
    """Add a token's text from `skipped` on. Return where attributes end, which may be in a later token."""
    text, (start, end) = token.string, token.span(7)
    if token[5] and token.start() >= skipped:
        target.add(token[5], token.start(), start)
    start = max(start, skipped)
    marker = "" if token[4] else token[3] or ""
    stretches = [(start, end)]
    if (bar := text.find("|", start, end)) >= 0:
        closer = TOKEN.match(text, end)
        closed = closer is not None and bool(closer[4] or closer[6])
        if (not closed or text.count("|", bar, end) > 1) and (attributes := _ATTRIBUTES.match(text, bar)):
            if marker and bar == token.start(7) and attributes[1]:
                return add_token(target, token, attributes.end())
            skipped = attributes.end()
        takes_default = marker in DEFAULT_ATTRIBUTE or marker.endswith(("-s", "-e"))
        # Elsewhere a bar is text: it is often typed for the full stop of Indic scripts.
        if closer and closed and (takes_default or closer[6] or closer[3] in DEFAULT_ATTRIBUTE):
            stretches = [(start, bar)]
        elif named := _NAMED_ATTRIBUTE.search(text, bar, end):
            stretches = [(start, named.start())]
        elif takes_default:
            stretches = [(start, bar)]
        if stretches[0][1] < end and not closed and (line_end := LINE_END.search(text, bar, end)):
            stretches.append((max(line_end.start(), stretches[0][1], skipped), end))
    for start, end in stretches:
        for words in _OPTIONAL_BREAK.split(text[start:end].replace("~", "\xa0")):
            target.add_words(words, start)
            start += len(words) + len("//")
    return skipped
