import json
from math import exp
from random import Random

import pytest

from onoma.core import trees
from onoma.lexicon.slips import SpellingClues
from onoma.rules.missing_name import MissingClues


@pytest.mark.parametrize("kind", [SpellingClues, MissingClues])
def test_the_probability_is_that_of_walking_each_tree(kind):
    forest = json.loads((trees.WEIGHTS / f"{kind.__name__}.json").read_bytes())
    limits, chance = trees.trees_for(kind).limits, Random(1)

    def walk(node, clues):
        if not isinstance(node, list):
            return node
        clue, limit, low, high = node
        return walk(low if getattr(clues, clue) <= limit else high, clues)

    for _ in range(200):
        clues = kind(*(chance.choice(each or [0]) + chance.choice([-1e-6, 0, 1e-6]) for each in limits))
        odds = sum(walk(tree, clues) for tree in forest)
        assert trees.probability(clues) == pytest.approx(1 / (1 + exp(-odds)))
