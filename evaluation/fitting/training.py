"""Fitting small trees to examples, in the form that Onoma reads."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray

from onoma.core import trees

Floats = NDArray[np.float64]


class Shape(NamedTuple):
    trees: int
    leaves: int
    # The clues that can only raise the probability as they grow, and those that can only lower it.
    rising: str
    falling: str
    # How much the trees may learn in all. Questions with many examples can bear more.
    reach: float = 15


def train(
    shape: Shape, names: Sequence[str], clues: Floats, truth: Floats, weights: Floats
) -> lightgbm.Booster:
    """`truth` is from 0 to 1. The same examples always give the same trees."""
    rising, falling = shape.rising.split(), shape.falling.split()
    if unknown := {*rising, *falling}.difference(names):
        raise ValueError(f"There are no such clues: {sorted(unknown)}")
    settings = {
        "objective": "cross_entropy",
        "num_leaves": shape.leaves,
        "max_depth": max(5, shape.leaves // 3),
        "learning_rate": shape.reach / shape.trees,
        "min_data_in_leaf": 30,
        "lambda_l2": 10,
        "max_delta_step": 2,
        "feature_fraction": 0.6,
        "max_bin": 48,
        "monotone_constraints": [(name in rising) - (name in falling) for name in names],
        "monotone_constraints_method": "advanced",
        "use_missing": False,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    examples = lightgbm.Dataset(clues, truth, weight=weights, feature_name=list(names), params=settings)
    return lightgbm.train(settings, examples, shape.trees)


def save(question: str, model: lightgbm.Booster) -> None:
    """Write the trees where Onoma reads them, one to a line, and use them from now on."""
    names = model.feature_name()

    def tree(node: dict[str, Any]) -> Any:
        if "leaf_value" in node:
            return round(node["leaf_value"], 3)
        limit = round(node["threshold"], 4)
        return [names[node["split_feature"]], limit, tree(node["left_child"]), tree(node["right_child"])]

    roots = (tree(each["tree_structure"]) for each in model.dump_model()["tree_info"])
    lines = ",\n".join(json.dumps(root, separators=(",", ":")) for root in roots)
    (trees.WEIGHTS / f"{question}.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
    trees.trees_for.cache_clear()
