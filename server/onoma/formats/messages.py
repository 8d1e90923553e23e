"""What the formats of messages share."""

from collections.abc import Iterable
from operator import attrgetter

from onoma.core.limits import MAX_SEGMENT_LENGTH
from onoma.core.problems import Problem
from onoma.core.segments import Document, Segment
from onoma.formats.builder import TOO_LONG, Remark, with_lines
from onoma.formats.placeholders import masked


def catalogue(
    format: str,
    text: str,
    messages: Iterable[Segment],
    problems: list[Remark],
    mistakes: tuple[Problem, ...] = (),
) -> Document:
    """The messages in the order of the file, with their placeholders set aside on both sides."""

    def finished(side: Segment) -> Segment:
        if len(side.text) <= MAX_SEGMENT_LENGTH:
            return masked(side)
        problems.append((side.start, TOO_LONG))
        return side._replace(text="", offsets=(), hidden=())

    segments = [
        finished(each._replace(source=finished(each.source)) if each.source else each) for each in messages
    ]
    segments.sort(key=attrgetter("start"))
    return Document(format, tuple(segments), mistakes + with_lines(text, problems))
