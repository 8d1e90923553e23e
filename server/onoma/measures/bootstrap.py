"""How far a score could move on another sample of the same kind of text, and which rivals differ."""

from collections.abc import Hashable, Mapping, Sequence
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


class Standing(NamedTuple):
    """One text among its rivals."""

    intervals: Intervals
    # For each text, how often chance alone would part their name scores as far. Two-sided.
    p_values: list[float | None]
    # The best and the worst rank that it may deserve.
    ranks: tuple[int, int]


def standings(texts: Sequence[Mapping[Hashable, NameCounts]]) -> list[Standing | None]:
    """A paired bootstrap: every text is scored on the same draws of segments, which its keys identify.

    None for a text whose source has no names.
    """
    segments = {key for text in texts for key in text}
    rows = [[n for text in texts for n in text.get(key, NameCounts())[:3]] for key in segments]
    scored = [any(counts.source for counts in text.values()) for text in texts]
    if not any(scored):
        return [None] * len(texts)
    # Drawing so many of each kind of segment is the same as drawing segments, and far quicker.
    kinds, times = np.unique(rows, axis=0, return_counts=True)
    drawn = np.random.RandomState(SEED).multinomial(len(rows), times / len(rows), RESAMPLES) @ kinds
    # By text, draw and score. A draw without names has no score.
    values = np.array([list(map(_scores, part.tolist())) for part in np.split(drawn, len(texts), 1)], float)

    def standing(own: int) -> Standing:
        low, high = np.nanpercentile(values[own], [_TAIL, 100 - _TAIL], axis=0).tolist()
        p_values: list[float | None] = []
        ahead = behind = 0
        for other, has_score in enumerate(scored):
            lead = values[own, :, 1] - values[other, :, 1]
            not_ahead, not_behind = int((lead <= 0).sum()), int((lead >= 0).sum())
            p_value = min(2 * (min(not_ahead, not_behind) + 1) / (int(np.isfinite(lead).sum()) + 1), 1)
            p_values.append(p_value if has_score and other != own else None)
            if p_value < 2 * _TAIL / 100:
                ahead, behind = ahead + (not_ahead < not_behind), behind + (not_behind < not_ahead)
        intervals = Intervals((low[0], high[0]), (low[1], high[1]))
        return Standing(intervals, p_values, (1 + behind, sum(scored) - ahead))

    return [standing(own) if has_score else None for own, has_score in enumerate(scored)]


def _scores(counts: list[int]) -> tuple[float | None, float | None]:
    scores = score_names([NameCounts(*counts)])
    return scores.kobe, scores.name_score
