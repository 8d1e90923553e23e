"""SubRip and WebVTT: a segment for each cue, however its lines are broken."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from onoma.core.segments import PLACEHOLDER, Document, Segment
from onoma.formats.builder import Remark
from onoma.formats.file import File, Match, Side
from onoma.formats.messages import catalogue
from onoma.formats.rewriting import substituted, verbatim
from onoma.formats.writing import Writer

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[,.:]\d{1,3})?"
_BREAK = r"(?>\r\n?|\n)"
# A cue ends at an empty line, or where that is lacking, at the next one's number or times.
_NEXT = rf"(?:\d++[ \t]*+{_BREAK}[ \t]*+)?{_TIME}[ \t]*+-"
_LINE = rf"[ \t]*+(?!{_NEXT})\S[^\r\n]*+"
_CUE = re.compile(
    rf"(?<![^\r\n\ufeff])[ \t]*+(?P<start>{_TIME})[ \t]*+--?>[ \t]*+(?P<end>{_TIME})[^\r\n]*+"
    rf"(?:{_BREAK}(?P<text>{_LINE}(?:{_BREAK}{_LINE})*+))?|(?P<stray>-->)"
)
_MARKUP = re.compile(
    r"\A[ \t]++|(?<![ \t])[ \t]++\Z|(?P<fold>(?<![ \t])[ \t]*+[\r\n]\s*+)|(?P<voice><v[ .][^<>]*+>)"
    r"|<rt>[^<>]*+</rt>|</?(?:c|v|lang|ruby|[biu](?=\.))(?:[ .][^<>]*+)?>|<\d[\d:.]++>|\{\\[^{}]*+\}"
)
# Cues that start within so many milliseconds start together.
_TOGETHER = 100


def read(file: File) -> Document:
    text = file.text
    cues: list[Segment] = []
    problems: list[Remark] = []
    for cue in _CUE.finditer(text):
        if cue["stray"]:
            problems.append((cue.start(), "These are no times like 00:00:01,000 --> 00:00:03,500."))
            continue
        raw = verbatim(text, *(cue.span("text") if cue["text"] else (cue.end(), cue.end())), "subtitles")
        cues.append(substituted(raw, _MARKUP, _stand_in)._replace(ref=str(len(cues) + 1)))
    if not cues and not problems and text.strip("\ufeff \r\n") and "WEBVTT" not in text[:16]:
        problems.append((0, "This file has no cue with times like 00:00:01,000 --> 00:00:03,500."))
    return catalogue("subtitles", text, cues, problems)


def _stand_in(markup: re.Match[str]) -> str:
    return " " if markup["fold"] else PLACEHOLDER if markup["voice"] else ""


def pair(ours: Side, theirs: Side) -> Iterator[Match]:
    """By time, or in order where the same number of cues was merely retimed."""
    own, other = _times(ours.text), _times(theirs.text)
    if len(own) == len(other):
        starts = {start // _TOGETHER for start, _ in other}
        if own == other or 2 * sum(start // _TOGETHER in starts for start, _ in own) <= len(own):
            yield from (
                Match(cue, (source,)) for cue, source in zip(ours.segments, theirs.segments, strict=True)
            )
            return
    order = sorted(range(len(other)), key=other.__getitem__)
    latest_ends = list(accumulate((other[index][1] for index in order), max))
    overlaps = []
    for start, end in own:
        found = []
        for place in range(bisect_right(latest_ends, start), len(order)):
            their_start, their_end = other[order[place]]
            if their_start >= end:
                break
            if 3 * (min(end, their_end) - max(start, their_start)) > min(
                end - start, their_end - their_start
            ):
                found.append(order[place])
        overlaps.append(found)
    uses = Counter(index for found in overlaps for index in found)
    for cue, found in zip(ours.segments, overlaps, strict=True):
        if found:
            shared = frozenset(place for place, index in enumerate(found) if uses[index] > 1)
            yield Match(cue, tuple(theirs.segments[index] for index in found), shared)


def _times(text: str) -> list[tuple[int, int]]:
    return [
        (_milliseconds(cue["start"]), _milliseconds(cue["end"])) for cue in _CUE.finditer(text) if cue["end"]
    ]


def _milliseconds(time: str) -> int:
    numbers = re.split("[:,.]", time)
    fraction = numbers.pop() if len(numbers) == 4 or re.search("[,.]", time) else ""
    seconds = sum(int(number) * 60**power for power, number in enumerate(reversed(numbers)))
    return 1000 * seconds + int(fraction.ljust(3, "0"))


class SubtitleWriter(Writer):
    def spelt(self, words: str, offset: int) -> str:
        if "WEBVTT" not in self.text[:16]:
            return words
        return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def admits(self, words: str) -> bool:
        return "-->" not in words

    def mended(self, raw: str) -> str:
        """An empty line would end the cue."""
        return re.sub(rf"(?<![^\r\n])(?!(?<=\r)\n)[ \t]*+{_BREAK}", "", raw)


WRITER = SubtitleWriter
