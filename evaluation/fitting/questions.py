"""The questions that the model answers, and how each one's examples are weighed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import lightgbm
import numpy as np

from evaluation.fitting.examples import Draft, Example, count_examples, spelling_examples, swap_examples
from evaluation.fitting.training import Floats, Shape, train
from onoma.lexicon.slips import SpellingClues

# Whether a spelling in a text, at a verse and for a concept, is a slip or an inconsistency.
Labels = Mapping[tuple[str, str, str], bool]

# What a real correction is worth beside a planted mistake, and a book alone beside a whole Bible.
_REAL, _ALONE = 3.0, 0.5
# The wrong person for a pronoun is the gravest mistake, and the planter finds few places for it.
_PARTICIPANT = 35.0
# Published texts have slips too. What looks this much like one counts little unless it is labelled.
_SUSPECT, _LABELLED, _UNLABELLED = 0.04, 5.0, 0.1


class Question(NamedTuple):
    shape: Shape
    # Far more mistakes are planted than translators make, so each counts for only this much.
    prior: float


QUESTIONS = {
    "SpellingClues": Question(
        Shape(
            100,
            12,
            "rival_uses rival_support support_ratio spelled_worse sounds_worse "
            "transposed rival_here same_source rival_bearer rival_in_testament rival_own",
            "uses as_relative support derived names in_words loose",
        ),
        0.7,
    ),
    # Each further clue with a fixed direction makes these two fit worse, on languages left out too.
    "MissingClues": Question(
        Shape(200, 32, "hole", "lapse_share same_here relative_here bearer_here", 30), 1.4
    ),
    "InsertedClues": Question(
        Shape(200, 32, "", "company odd_uses by_chance meant meant_around same_here bracketed", 30), 0.6
    ),
    "SwapClues": Question(
        Shape(
            60,
            8,
            "missing inserted lost added alike source_near",
            "distance letters_away lapse_share stray_share supplied_share "
            "repeated_in_source repeated_here meant company",
        ),
        6.0,
    ),
}

# Each stage's clues depend on what the stages before it have fitted.
STAGES: tuple[Callable[[Draft], Iterator[Example]], ...] = (spelling_examples, count_examples, swap_examples)


def read_labels() -> Labels:
    """Model-labelled: spellings of published texts that look like slips, and whether they are."""
    rows = (
        line.split("\t")
        for line in Path(__file__).with_name("spellings.tsv").read_text("utf-8").splitlines()[1:]
    )
    return {(text, ref, concept): label == "slip" for text, ref, concept, label in rows}


def clues_of(examples: Sequence[Example]) -> Floats:
    return np.array([example.clues for example in examples], float)


def _worth(example: Example) -> float:
    is_participant = example.mistake is not None and example.mistake.kind == "participant"
    return _REAL if example.is_real else _PARTICIPANT if is_participant else 1


def is_unexplained(example: Example) -> bool:
    """Whether a spelling is a near miss of a commoner one, and no affix accounts for that."""
    clues = example.clues
    assert isinstance(clues, SpellingClues)
    return (
        clues.unexplained == 1
        and max(clues.removed, clues.added) <= 2
        and clues.support_ratio > 1
        and clues.rival_here > 0
    )


def fit(examples: Sequence[Example], labels: Labels) -> lightgbm.Booster:
    """The examples are all of one question."""
    kind = type(examples[0].clues)
    shape, prior = QUESTIONS[kind.__name__]
    clues = clues_of(examples)
    truth = np.array([example.mistake is not None for example in examples], float)
    weights = np.array(list(map(_worth, examples))) * np.where(truth, prior, 1)
    # A New Testament has as much to say about its language as a whole Bible has.
    planted = Counter(example.text for example in examples if example.mistake and example.is_whole)
    usual = np.median(list(planted.values()))
    weights *= [(usual / (planted[each.text] + 1)) ** 0.5 * (each.is_whole or _ALONE) for each in examples]
    model = train(shape, kind._fields, clues, truth, weights)
    if kind.__name__ != "SpellingClues":
        return model
    suspect = (truth == 0) & (
        (np.asarray(model.predict(clues)) > _SUSPECT) | [is_unexplained(each) for each in examples]
    )
    for index in np.flatnonzero(truth == 0).tolist():
        example = examples[index]
        label = labels.get((example.text, example.ref, example.concept)) if example.is_whole else None
        if label is not None:
            truth[index], weights[index] = label, _LABELLED
        elif suspect[index]:
            weights[index] *= _UNLABELLED
    return train(shape, kind._fields, clues, truth, weights)
