"""The fitted model: small decision trees that turn a finding's clues into a probability.

`python -m evaluation fit` writes a file in weights/ for each question, and
docs/method.md says from what.
"""

import json
from functools import cache
from math import exp
from pathlib import Path
from typing import Any, NamedTuple

WEIGHTS = Path(__file__).with_name("weights")


def probability(clues: NamedTuple) -> float:
    """The kind of the clues says which question is asked."""
    odds = 0.0
    for node in trees_for(type(clues)):
        while type(node) is tuple:
            clue, limit, low, high = node
            node = low if clues[clue] <= limit else high
        odds += node
    return 1 / (1 + exp(-odds))


@cache
def trees_for(kind: type[NamedTuple]) -> list[Any]:
    """A tree is its log odds, or a clue with a limit and the trees for either side of it."""

    def numbered(node: Any) -> Any:
        if not isinstance(node, list):
            return node
        clue, limit, low, high = node
        return kind._fields.index(clue), limit, numbered(low), numbered(high)

    return list(map(numbered, json.loads((WEIGHTS / f"{kind.__name__}.json").read_bytes())))
