"""Fitting the questions that are asked of names that no table lists."""

from collections.abc import Sequence
from pathlib import Path

import click
import lightgbm
import numpy as np

from evaluation.fitting import training
from evaluation.fitting.parallel import Example, examples_in, read_table
from evaluation.fitting.training import Floats, Shape
from onoma.core.model import THRESHOLD
from onoma.sources.counterparts import AddedClues, LostClues

_RISING = "prose lapses telling capital_share copied_share rendered rendered_share kept echoed"
_FALLING = "lower lower_stem partner inside start own_nouns acronym"
_SHAPES = {LostClues: Shape(120, 14, _RISING, _FALLING), AddedClues: Shape(50, 8, _RISING, _FALLING)}
# What an example is worth beside one from real machine translation.
_WORTH = {"machine": 1.0, "mixed": 0.04, "planted": 0.15}
_IN_A_PIECE = 0.35
# A word that was left alone, where another name was corrected, may well be wrong too.
_UNSURE = 0.3
# A miss costs so many false alarms.
_PRIOR = {LostClues: 1.9, AddedClues: 0.4}
# Machines get far more rare names wrong than are planted in a translation by people.
_PLANTED_PRIOR = 2.0
# And people who translate a program far fewer.
_IN_A_CATALOGUE = 12
_FOLDS = 4


def fit_free_text(folder: Path, validate: bool) -> None:
    paths = sorted(folder.glob("*.tsv"))
    examples = [example for path in paths for example in examples_in(path)]
    for kind in _SHAPES:
        own = _of(kind, examples)
        training.save(kind.__name__, _fit(own))
        click.echo(f"{kind.__name__}: {len(own):,} examples, {sum(e.wrong for e in own):,} of them mistakes")
    if validate:
        _validate(examples, {path.stem: read_table(path) for path in paths})


def _clues(examples: Sequence[Example]) -> Floats:
    return np.array([example.clues for example in examples], float)


def _fit(examples: Sequence[Example]) -> lightgbm.Booster:
    # A text with no mistake at all would teach the trees to know that text, and to keep quiet on any like it.
    examples = [example for example in examples if example.version != "edited"]
    kind = type(examples[0].clues)

    def weight(example: Example) -> float:
        is_unsure = example.corrected and example.version != "planted"
        doubt = _PRIOR[kind] if example.wrong else _UNSURE if is_unsure else 1
        if not example.clues.prose:
            doubt *= 1 if example.wrong else _IN_A_CATALOGUE
        elif example.wrong and example.version == "planted":
            doubt *= _PLANTED_PRIOR
        return doubt * _WORTH[example.version] * (example.is_whole or _IN_A_PIECE)

    truth = np.array([example.wrong for example in examples], float)
    weights = np.array(list(map(weight, examples)))
    return training.train(_SHAPES[kind], kind._fields, _clues(examples), truth, weights)


def _validate(examples: Sequence[Example], tables: dict[str, list[list[str]]]) -> None:
    """Post-edits are tested a part at a time. Each text is also tested with no example of its own."""
    for text, table in tables.items():
        own = [each for each in examples if each.text == text and each.is_whole]
        trials = {"without it": _warned(own, [each for each in examples if each.text != text])}
        if len(table[0]) > 2:
            trials["cross-validated"] = {
                place
                for fold in range(_FOLDS)
                for place in _warned(
                    [each for each in own if each.line % _FOLDS == fold],
                    [each for each in examples if each.text != text or each.line % _FOLDS != fold],
                )
            }
        version = "machine" if len(table[0]) > 2 else "planted"
        wrong = {each.line for each in own if each.version == version and each.corrected}
        wrong |= {line for line, row in enumerate(table) if any(row[3:])}
        for trial, warned in trials.items():
            lines = {line for its, line in warned if its == version}
            edited = sum(its == "edited" for its, _ in warned) / len(table)
            click.echo(
                f"  {text}, {trial}: recall {len(lines & wrong) / max(len(wrong), 1):.1%}, "
                f"precision {len(lines & wrong) / max(len(lines), 1):.1%}, "
                f"other segments warned of {len(lines - wrong) / len(table):.1%}"
                + f", after editing {edited:.1%}"
                * (version == "machine")
            )


def _warned(held_out: Sequence[Example], others: Sequence[Example]) -> set[tuple[str, int]]:
    """The version and the line of each segment that gets a warning."""
    warned: set[tuple[str, int]] = set()
    for kind in _SHAPES:
        if asked := _of(kind, held_out):
            warns = np.asarray(_fit(_of(kind, others)).predict(_clues(asked))) >= THRESHOLD
            warned.update((each.version, each.line) for each, does in zip(asked, warns, strict=True) if does)
    return warned


def _of(kind: type[LostClues], examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if type(example.clues) is kind]
