"""How far a score could move on another sample of the same kind of text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from onoma.measures.scores import score_names
from onoma.measures.tally import NameCounts

RESAMPLES = 1000
SEED = 12345
_TAIL = 2.5


class Intervals(NamedTuple):
    """95% confidence intervals."""

    kobe: tuple[float, float]
    name_score: tuple[float, float]


def intervals(counts: Sequence[NameCounts]) -> Intervals | None:
    """Draw segments with replacement, and take percentiles. None where the source has no names."""
    if not any(each.source for each in counts):
        return None
    # Drawing so many of each kind of segment is the same as drawing segments, and far quicker.
    kinds, times = np.unique([each[:3] for each in counts], axis=0, return_counts=True)
    drawn = np.random.RandomState(SEED).multinomial(len(counts), times / len(counts), RESAMPLES) @ kinds
    scores = [score_names([NameCounts(*row)]) for row in drawn.tolist()]
    values = np.array([(each.kobe, each.name_score) for each in scores if each.source_names], float)
    low, high = np.percentile(values, [_TAIL, 100 - _TAIL], axis=0).tolist()
    return Intervals((low[0], high[0]), (low[1], high[1]))
