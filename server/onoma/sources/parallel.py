"""Sources that pair one to one: a file of lines, or a message's own source side."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from onoma.core.model import Passage, SourceName
from onoma.core.segments import Segment

Names = Callable[[Segment], tuple[SourceName, ...]]

# Added to both lengths, so that short lines say little about whether two lines match.
_SLACK = 10


def pair_one_to_one(pairs: Iterable[tuple[Segment, Segment | None]], names: Names) -> list[Passage]:
    return [
        Passage(segment, names(source), (source,)) for segment, source in pairs if segment.text and source
    ]


def parting(lines: Sequence[Segment], source: Sequence[Segment]) -> int:
    """The index at which two files of unequal length most likely go out of step.

    Before it a line is as long as its own source line; after it, as long as the one that is as far
    from the end.
    """
    shared = min(len(lines), len(source))
    drafted = [(line, twin) for line, twin in zip(lines, source, strict=False) if line.text]
    ratio = (1 + sum(len(line.text) for line, _ in drafted)) / (
        1 + sum(len(twin.text) for _, twin in drafted)
    )

    def mismatch(line: Segment, twin: Segment) -> float:
        return abs(math.log((len(line.text) + _SLACK) / (ratio * len(twin.text) + _SLACK)))

    from_start = map(mismatch, lines, source)
    from_end = map(mismatch, lines[len(lines) - shared :], source[len(source) - shared :])
    costs = list(accumulate((a - b for a, b in zip(from_start, from_end, strict=True)), initial=0.0))
    return min(range(shared + 1), key=lambda index: (costs[index], -index))
