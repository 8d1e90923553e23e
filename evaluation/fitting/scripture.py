"""Fitting the questions that are asked of Scripture."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import click
import numpy as np

from evaluation.fitting import questions, training
from evaluation.fitting.examples import Example, drafts_in
from evaluation.folders import bibles_in
from onoma.core.model import THRESHOLD


def fit_scripture(planted: Path, without: Collection[str], validate: bool) -> None:
    folders = [folder for folder in bibles_in(planted) if folder.stem not in without]
    drafts = [draft for folder in folders for draft in drafts_in(folder)]
    labels = questions.read_labels()
    for stage in questions.STAGES:
        by_question = defaultdict(list)
        for example in (example for draft in drafts for example in stage(draft)):
            by_question[type(example.clues).__name__].append(example)
        for question, examples in by_question.items():
            training.save(question, questions.fit(examples, labels))
            mistakes = sum(example.mistake is not None for example in examples)
            click.echo(f"{question}: {len(examples):,} examples, {mistakes:,} of them known mistakes")
            if validate:
                _validate(examples, labels)


def _validate(examples: Sequence[Example], labels: questions.Labels) -> None:
    """A folder's language is its name up to the first hyphen."""
    for language in sorted({_language(example) for example in examples}):
        model = questions.fit([each for each in examples if _language(each) != language], labels)
        held_out = [each for each in examples if _language(each) == language and each.is_whole]
        warns = np.asarray(model.predict(questions.clues_of(held_out))) >= THRESHOLD
        known = np.array([each.mistake is not None for each in held_out])
        click.echo(
            f"  without {language}: warns of {warns[known].sum()} of its {known.sum()} known mistakes, "
            f"and of {warns[~known].sum()} of its {(~known).sum()} other candidates"
        )


def _language(example: Example) -> str:
    return example.text.partition("-")[0]
