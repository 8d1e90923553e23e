"""The fitted model: small decision trees that turn a finding's clues into a probability.

`python -m evaluation fit` writes a file in weights/ for each question, and
docs/method.md says from what.
"""

import json
from bisect import bisect_left
from collections import defaultdict
from functools import cache, reduce
from itertools import accumulate
from math import exp
from operator import and_, getitem, or_
from pathlib import Path
from typing import Any, NamedTuple

WEIGHTS = Path(__file__).with_name("weights")
# A file gives log odds to three decimals, so they can be added as whole numbers.
_UNIT = 1000


class _Forest(NamedTuple):
    """Each leaf is a bit of one number. The clues rule leaves out, until each tree has one left.

    That takes a step for each clue and none for each node, and is four times as quick as walking the trees.
    """

    # By clue: its limits in order, and the leaves that stay when its value is above so many of them.
    limits: list[list[float]]
    staying: list[list[int]]
    # The log odds if every tree gave the lowest of all leaves.
    lowest: int
    # For each binary digit, the leaves whose lead on that one has it. Counting bits then adds them up.
    digits: list[int]


def probability(clues: NamedTuple) -> float:
    """The kind of the clues says which question is asked."""
    limits, staying, lowest, digits = trees_for(type(clues))
    leaves = reduce(and_, map(getitem, staying, map(bisect_left, limits, clues)))
    odds = lowest + sum([(leaves & ones).bit_count() << digit for digit, ones in enumerate(digits)])
    return 1 / (1 + exp(-odds / _UNIT))


@cache
def trees_for(kind: type[NamedTuple]) -> _Forest:
    """In the file, a tree is its log odds, or a clue with a limit and the trees for either side of it."""
    leaves: list[int] = []
    # By clue and limit, the leaves on the side up to the limit, and on the side above it.
    sides: dict[str, defaultdict[float, list[int]]] = {c: defaultdict(lambda: [0, 0]) for c in kind._fields}

    def bits(node: Any) -> int:
        if not isinstance(node, list):
            leaves.append(round(_UNIT * node))
            return 1 << len(leaves) - 1
        clue, limit, low, high = node
        low, high, both = bits(low), bits(high), sides[clue][limit]
        both[:] = both[0] | low, both[1] | high
        return int(low | high)

    trees = json.loads((WEIGHTS / f"{kind.__name__}.json").read_bytes())
    every = reduce(or_, map(bits, trees))
    limits = [sorted(each) for each in sides.values()]
    staying = []
    for its_sides, its_limits in zip(sides.values(), limits, strict=True):
        lows = accumulate((its_sides[limit][0] for limit in its_limits), or_, initial=0)
        highs = [*accumulate((its_sides[limit][1] for limit in reversed(its_limits)), or_, initial=0)]
        staying.append([every & ~(low | high) for low, high in zip(lows, reversed(highs), strict=True)])
    least = min(leaves)
    width = (max(leaves) - least).bit_length()
    leads = "".join([f"{leaf - least:0{width}b}" for leaf in reversed(leaves)])
    digits = [int(leads[at::width], 2) for at in reversed(range(width))]
    return _Forest(limits, staying, least * len(trees), digits)
