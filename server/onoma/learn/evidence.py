"""What the look of a word says of its being a name's rendering, in log odds for each pair."""

from collections import defaultdict

import numpy as np
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import cpdist

from onoma.core.tokens import CAPITAL, LOWER
from onoma.learn.arrays import Floats, Ints, grouped, ints, pick, ranges, ranks, steady
from onoma.learn.corpus import Names, Words
from onoma.learn.pairs import Pairs
from onoma.learn.resemblance import UNLIKE, Speller
from onoma.learn.side_by_side import LetterTable
from onoma.learn.vocabulary import recoded

# Resemblance to a known form: the cost of each letter lost from it, of each gained, and of the claim.
_LOST_LETTER, _GAINED_LETTER, _KIN_DOUBT = 2.5, 0.7, 5.0
_FORMS_AS_MODELS = 2
_WORDS_FOR_CLITIC = 4
# Scores for spelling that differ by less than this are as good as equal.
_SLACK = 4.0


def spelling(names: Names, words: Words, pairs: Pairs, speller: Speller) -> tuple[Floats, Ints]:
    """How much each form is spelled like its name, and the clear pairs that taught the speller."""
    # A title is translated, not spelled out, and a common word is no chance spelling of a name.
    rare = (words.uses[pairs.form] < 30) | words.has_capital[pairs.form] | (pairs.overlap > 0.005)
    asked = np.flatnonzero(rare & ~names.is_title[pairs.concept])
    concept, form = pairs.concept[asked], pairs.form[asked]
    forms, word = grouped(form)
    romans = pick(words.romans, forms)
    near = speller.near(concept, romans, word, words.is_small[form])
    support = pairs.overlap[asked] - 0.02 * np.log(words.uses[form])
    examples = speller.learn(concept, romans, word, near, support)
    scores = np.full(len(pairs), UNLIKE)
    scores[asked] = speller.score(concept, romans, word, near)
    return scores, asked[examples]


def case(words: Words, examples: Ints) -> Floats:
    """For each form, what its capital or the lack of one says, given some forms that are names."""
    capital = words.has_capital
    if not capital.any():
        return np.zeros(len(capital))
    # Names are taken to have capitals until the draft shows otherwise.
    among_names = (capital[examples].sum() + 3.8) / (len(examples) + 4)
    among_words = np.clip((capital.sum() - capital[examples].sum() + 1) / (len(capital) + 8), 0.1, 0.5)
    evidence = np.where(
        capital, np.log(among_names / among_words), np.log((1 - among_names) / (1 - among_words))
    )
    # A word that is also written small has its capital from the start of a sentence.
    uses = dict(zip(words.keys, words.uses.tolist(), strict=True))
    small = np.array([uses.get(LOWER + key[1:], 0) if key[0] == CAPITAL else 0 for key in words.keys])
    weights: Floats = np.maximum(steady(evidence), -6) - 3 * (10 * small > words.uses)
    return weights


def clitics(words: Words) -> Floats:
    """Against each form that is a word and a clitic, as "Uriah's" is, where "Sa'ul" is one word."""
    joined = [form for form, key in enumerate(words.keys) if "'" in key]
    spellings = np.flatnonzero(np.bincount(words.sequence)) if joined else ints([])
    whole, by_ending = set(pick(words.spelling_keys, spellings)), defaultdict(list)
    for form in joined:
        word, _, ending = words.keys[form].rpartition("'")
        by_ending[ending].append((form, word in whole))
    evidence = np.zeros(len(words.keys))
    for forms in by_ending.values():
        if sum(stands_alone for _, stands_alone in forms) >= max(_WORDS_FOR_CLITIC, len(forms) / 3):
            evidence[[form for form, _ in forms]] = UNLIKE
    return evidence


def kinship(names: Names, words: Words, pairs: Pairs, linked: Floats, asked: Ints) -> Floats:
    """How much the asked pairs' forms resemble those that their concepts, or relatives, already have."""
    texts, counts = recoded(words.keys)
    table, letters = LetterTable(texts), np.array(texts, object)
    lengths = table.lengths
    shares = counts / lengths.sum()
    letter_information = 0.8 * max(round(-(shares * np.log(shares)).sum(), 1), 2.5)

    established = np.flatnonzero(linked > 0.7)
    own = established[ranks(pairs.concept[established], linked[established]) < _FORMS_AS_MODELS]
    relative, owner = names.relatives(pairs.concept[own])
    borrowed = ranks(relative, linked[own][owner]) < _FORMS_AS_MODELS
    model_concept = np.concatenate([pairs.concept[own], relative[borrowed]])
    model_form = np.concatenate([pairs.form[own], pairs.form[own][owner][borrowed]])

    bounds = np.searchsorted(pairs.concept[asked], np.arange(len(names.concepts) + 1))
    index, model = ranges(bounds[model_concept], np.diff(bounds)[model_concept])
    form, known = pairs.form[asked[index]], model_form[model]
    common = table.in_common(known, table, form)
    # A form is no evidence for itself.
    alike = np.flatnonzero(
        (common > 1) & (3 * common > lengths[known]) & ((form != known) | (model >= len(own)))
    )
    pair, form, known, common = asked[index[alike]], form[alike], known[alike], common[alike]

    def score(common: Ints, lost: Floats | Ints, gained: Ints) -> Floats:
        return letter_information * (common - lost / 2) - _LOST_LETTER * lost - _GAINED_LETTER * gained

    # Even a short name has few strings that are one slip away.
    is_slip = common >= np.maximum(lengths[form], lengths[known]) - 1
    is_slip[is_slip] = cpdist(letters[form[is_slip]], letters[known[is_slip]], scorer=OSA.distance) == 1
    anywhere = score(common, lengths[known] - common, lengths[form] - common)
    # A word that begins like the form may end otherwise, and go on at any length.
    common = cpdist(letters[form], letters[known], scorer=Prefix.similarity, dtype=np.int64)
    lost = lengths[known] - common
    at_start = score(common, np.minimum(lost, 0.7 + lost / 4), np.minimum(lengths[form] - common, 5))
    slipped = np.where(is_slip, letter_information * (lengths[known] - 1), -np.inf)
    best = np.full(len(pairs), -np.inf)
    np.maximum.at(best, pair, np.maximum.reduce([anywhere, at_start, slipped]) - _KIN_DOUBT)
    return best


def claimed_by_others(words: Words, pairs: Pairs, linked: Floats, spelled: Floats) -> Floats:
    """How much it counts against a pair that its form is another name, and far more like that one."""
    established = np.flatnonzero((linked > 0.5) & (spelled > _SLACK))
    best = np.full(len(words.keys), -np.inf)
    np.maximum.at(best, pairs.form[established], spelled[established])
    against: Floats = np.maximum(best[pairs.form] - spelled - _SLACK, 0)
    against[pairs.with_relatives(established)[0]] = 0
    return against
