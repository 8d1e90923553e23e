"""Adding up clues. Each weight is in log odds, so a sum above zero means "more likely than not".

The weights were fitted by logistic regression to published translations with and without planted
errors, and rounded. docs/method.md says how.
"""

from collections.abc import Mapping


def weigh(weights: Mapping[str, float], **clues: float) -> float:
    return weights["start"] + sum(weights[clue] * value for clue, value in clues.items())
