"""Learning a lexicon from a draft."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from onoma.core.model import Catalogue, Passage
from onoma.learn.alignment import align
from onoma.learn.arrays import ints, pick
from onoma.learn.corpus import Names, spaced_words
from onoma.learn.divine_name import told_from_its_title
from onoma.learn.material import Material, material_of
from onoma.learn.phrases import find_phrases
from onoma.learn.resemblance import Speller
from onoma.learn.summary import summarise
from onoma.learn.unplaced import find_unplaced
from onoma.learn.unspaced import with_unspaced_words
from onoma.lexicon.lexicon import Lexicon

__all__ = ["Material", "learn", "learn_from", "material_of"]


def learn(passages: Sequence[Passage], catalogue: Catalogue) -> Lexicon:
    """Learn how the passages render each name."""
    return learn_from([material_of(passages)], catalogue, lambda _: None)


def learn_from(files: Sequence[Material], catalogue: Catalogue, step: Callable[[float], None]) -> Lexicon:
    """`step` gets the share done, and may raise to cancel."""
    if not files:
        return Lexicon()
    # Scripture goes in the order of its source, so that the names of files make no difference.
    order = np.argsort(ints([verse for file in files for verse in file.verses]), kind="stable")
    names = Names(files, order, catalogue)
    if not names.concepts:
        return Lexicon()
    runs, speller = pick([each for file in files for each in file.runs], order), Speller(names.spellings)
    words = with_unspaced_words(spaced_words(files, order), runs, names, speller)
    if not words.keys:
        return Lexicon()
    step(0.25)
    links = align(names, words, speller, lambda done: step(0.25 + 0.6 * done))
    links = told_from_its_title(names, words, links)
    lexicon = summarise(names, words, links, find_phrases(names, words, links, speller))
    unplaced = find_unplaced(names, words, links, lexicon.forms, speller, catalogue)
    step(1)
    return replace(lexicon, unplaced=unplaced, ordinary=lexicon.ordinary.difference(unplaced))
