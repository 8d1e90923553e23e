"""Words that spell a name for which the draft has no rendering, away from any place that asks for it."""

from collections.abc import Container

import numpy as np
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import cdist

from onoma.core.model import Catalogue
from onoma.core.tokens import tokens_of
from onoma.learn.alignment import Alignment
from onoma.learn.arrays import Flags, pick, ranks
from onoma.learn.corpus import Names, Words
from onoma.learn.resemblance import Speller
from onoma.learn.vocabulary import outlines, spellings_of
from onoma.lexicon.forms.sounds import romanise
from onoma.lexicon.lexicon import Unplaced

_MOST_USES = 4
# In percent.
_ALIKE, _ALIKE_WITHOUT_CAPITAL = 70, 75
# Of the rare words that render nothing, this share of those with a capital may be names, and of the others.
_WITH_CAPITAL, _WITHOUT = 0.15, 0.0005
# Words that translations borrow, often with a capital. Rabbi is no spelling of Rahab.
_BORROWED = """
    abba amen cherub corban hallelujah hosanna manna pascha pentecost psalm rabbi rabboni rhabbi sabbath
    sanhedrin selah seraph shekel synagogue torah
"""


def find_unplaced(
    names: Names,
    words: Words,
    links: Alignment,
    linked: Container[str],
    speller: Speller,
    catalogue: Catalogue,
) -> dict[str, Unplaced]:
    """By key, and only in Scripture. `linked` has the keys of the forms that render a name."""
    if not any(names.verses):
        return {}
    rendered = {names.concepts[number].id for number in set(names.concept[links.name].tolist())}
    testaments = {concept.id[0] for concept in names.concepts}
    concepts = [
        concept
        for concept in catalogue.values()
        if concept.is_proper and concept.id[0] in testaments
        if concept.id not in rendered
    ]
    small = {key[1:] for key in pick(words.keys, np.flatnonzero(words.is_small))}
    rare = np.flatnonzero((words.uses <= _MOST_USES) & ~words.is_small).tolist()
    # The capital of "milik-Ku" is a pronoun's.
    forms = [form for form in rare if words.keys[form][1:].partition("-")[0] not in small]
    if not concepts or not forms:
        return {}
    romans = [words.romans[form] for form in forms]
    spellings = spellings_of(concepts) + [(romanise(word),) for word in _BORROWED.split()]
    usual = outlines([each[0] for each in spellings])
    alike = cdist(usual, outlines(romans), scorer=ratio, score_cutoff=_ALIKE, dtype=np.uint8, workers=-1)
    concept, word = np.divmod(np.flatnonzero(alike > 0), len(romans))
    owns_its_capital = _owns_its_capital(words)[forms]
    kept = owns_its_capital[word] | (alike[concept, word] >= _ALIKE_WITHOUT_CAPITAL)
    concept, word = concept[kept], word[kept]
    spelled = Speller(spellings, speller.model).score(concept, romans, word)
    # The more pairs are tried, the better the best of them is by chance.
    tried = len(concepts) / np.where(owns_its_capital, _WITH_CAPITAL, _WITHOUT)[word]
    good = np.flatnonzero(spelled > np.log(tried))
    best = good[(ranks(word[good], spelled[good]) == 0) & (concept[good] < len(concepts))]
    return {
        words.keys[forms[word[at]]]: Unplaced(concepts[concept[at]].id, round(spelled[at]))
        for at in best.tolist()
        # A word that holds a known name, as "Barnabas-mik" does, is no new one.
        if not any(each.key in linked for each in tokens_of(words.samples[forms[word[at]]]))
    }


def _owns_its_capital(words: Words) -> Flags:
    """By form. One that only ever begins a clause, as "May" does, is no likelier a name for that."""
    capitals = words.has_capital[words.form]
    follows_a_word = words.runs_on[words.places.start[capitals] - 1]
    return np.bincount(words.form[capitals], follows_a_word, len(words.keys)) > 0
