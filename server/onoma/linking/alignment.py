"""The model: how likely is this word to render this name here?

A word's odds are the chance that the name is written this way, over the chance of meeting the
word in this segment anyway. The first chance comes from the name's other segments and, for a form
not seen there, from its spelling. Names and words then compete for each other, the counts are
taken again from the result, and after a few rounds they settle.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Prefix
from rapidfuzz.process import cpdist

from onoma.linking.arrays import Flags, Floats, Ints, firsts, logistic, look_up, pick, ranges, ranks, total
from onoma.linking.corpus import Names, Words
from onoma.linking.resemblance import Speller
from onoma.linking.sounds import romanise
from onoma.linking.tokens import CAPITAL, LOWER, letters_of

_ROUNDS = 5
# A word that is this many times commoner than a name, and is not capitalised, is no rendering of it.
_COMMONER = 12
# The odds that a name has no word of its own: a required one, and any other.
_UNRENDERED = 0.05
_UNRENDERED_OPTIONAL = 1.0
# How many segments' worth of belief goes to forms that the name has not had yet.
_NEW_FORMS = 1.0
_RELATIVES_WEIGHT = 0.3
# Uses that every word is taken to have as an ordinary word.
_UNSEEN_USES = 0.5
# A word's uses as another name count only so much against its being this one too.
_OTHER_NAMES_WEIGHT = 0.3
# The evidence from spelling at which a word seen once is as likely to be the name as not.
_EVEN_EVIDENCE = 1.0
# Resemblance to a known form: the cost of each letter lost from it, and of each letter gained.
_LOST_LETTER, _GAINED_LETTER = 2.5, 0.7
_KIN_DOUBT = 5.0
# Scores for spelling that differ by less than this are as good as equal.
_SLACK = 4.0


class Alignment(NamedTuple):
    """The links between occurrences of names and places in the translation."""

    name: Ints
    place: Ints
    # The natural logarithm of the link's odds, and of the part that spelling gives.
    odds: Floats
    spelled: Floats
    speller: Speller


def align(names: Names, words: Words, bonus: Floats, step: Callable[[float], None]) -> Alignment:
    """Link names to words. `bonus` is what each form's letters alone say of its being a name."""
    rows = _Rows(names, words)
    step(0.3)
    forms, word = np.unique(rows.form, return_inverse=True)
    romans = [romanise(sample) for sample in pick(words.samples, forms)]
    speller = Speller(names)
    near = speller.near(rows.concept, romans, word)
    support = rows.overlap - 0.02 * np.log(words.uses[rows.form]) - 2 * names.is_title[rows.concept]
    examples = speller.learn(rows.concept, romans, word, near, support)
    spelled = speller.score(rows.concept, romans, word, near)
    looks = bonus + _case_evidence(words, rows.form[examples])
    evidence = spelled + looks[rows.form]
    step(0.5)
    belief = np.minimum(rows.overlap[rows.pair], 1) ** 2
    model = _Model(names, words, rows, np.flatnonzero((evidence > -4) | (rows.overlap > 0.1)))
    belief = belief[model.rows]
    for round_ in range(_ROUNDS):
        if round_ == 2:
            counts = total(rows.pair[model.rows], belief, len(evidence))
            settled = total(
                rows.name[model.rows], belief * (counts[rows.pair[model.rows]] > 2), len(names.concept)
            )
            unsettled = np.unique(rows.pair[settled[rows.name] < 0.9])
            kinship = _kinship(names, words, rows, counts, unsettled) + looks[rows.form]
            evidence = np.logaddexp(evidence, kinship)
            evidence -= _claimed_by_others(names, rows, counts, spelled)
            known = np.zeros(len(rows.pair))
            known[model.rows] = belief
            model = _Model(names, words, rows, np.flatnonzero((evidence > -4) | (counts > 0.5)))
            belief = known[model.rows]
        odds = model.odds(belief, evidence)
        belief = model.compete(odds * model.is_credible(belief, evidence) if round_ > 2 else odds)
        step(0.6 + 0.4 * round_ / _ROUNDS)
    chosen = model.decide(odds * model.is_credible(belief, evidence), belief)
    row = model.rows[chosen]
    return Alignment(rows.name[row], rows.place[row], np.log(odds[chosen]), spelled[rows.pair[row]], speller)


class _Rows:
    """A row is an occurrence of a name and a place in its segment; a pair, a concept and a form."""

    def __init__(self, names: Names, words: Words) -> None:
        concepts = np.arange(len(names.concepts))
        occurrences = np.bincount(names.concept, minlength=len(concepts))
        relative, owner = names.relatives(concepts)
        in_family = occurrences + total(owner, occurrences[relative], len(concepts))
        commonness = np.where(words.has_capital, words.uses / 50, words.uses)[words.form]

        bounds = np.searchsorted(words.places.segment, np.arange(names.segments + 1))
        place, name = ranges(bounds[names.segment], np.diff(bounds)[names.segment])
        kept = commonness[place] <= (_COMMONER * (in_family + 3))[names.concept][name]
        self.name, self.place = name[kept], place[kept]
        self.forms = len(words.keys)
        codes = names.concept[self.name] * self.forms + words.form[self.place]
        self.codes, self.pair = np.unique(codes, return_inverse=True)
        self.concept, self.form = np.divmod(self.codes, self.forms)
        repeats = np.bincount(names.visit)[names.visit]
        together = total(self.pair, 1 / repeats[self.name], len(self.codes))
        expected = occurrences[self.concept]
        # Dice's coefficient, less one meeting, which any word of the segment has.
        self.overlap: Floats = 2 * (np.minimum(together, expected) - 0.9) / (expected + words.uses[self.form])


class _Model:
    """The rows of the pairs that are still in question."""

    def __init__(self, names: Names, words: Words, rows: _Rows, pairs: Ints) -> None:
        numbers = np.full(len(rows.codes), -1)
        numbers[pairs] = np.arange(len(pairs))
        self.rows = np.flatnonzero(numbers[rows.pair] >= 0)
        self._pairs, self._pair = pairs, numbers[rows.pair[self.rows]]
        self._name, place = rows.name[self.rows], rows.place[self.rows]
        self._place = np.unique(place, return_inverse=True)[1]
        self._start, self._end = words.places.start[place], words.places.end[place]
        # Two parts of one word may be two names, but two strings that share a letter may not.
        self._is_string = self._start >= len(words.sequence)
        self._form, self._uses = rows.form[pairs], words.uses[rows.form[pairs]]
        concept, segment = rows.concept[pairs], names.segment[self._name]
        _, self._meeting = np.unique(self._pair * names.segments + segment, return_inverse=True)
        repeats = np.bincount(names.visit)[names.visit][self._name]
        self._uses_here = np.bincount(self._meeting)[self._meeting] / repeats

        occurrences = np.bincount(names.concept)
        self._needs_a_capital = names.is_proper[concept]
        self._concept, self._is_small = concept, words.is_small[self._form]
        self._occurrences, self._repeats = occurrences[concept], repeats
        relative, owner = names.relatives(concept)
        index, found = look_up(rows.codes[pairs], relative * rows.forms + self._form[owner])
        self._relative, self._owner = index[found], owner[found]
        self._relative_share = 1 / (occurrences[relative[found]] + 1)

        distance = np.abs(names.position[self._name] - words.places.position[place])
        nearness = 0.25 + 2.5 * np.exp(-distance / 0.15)
        places = np.bincount(words.places.segment, minlength=names.segments)
        size = len(words.sequence) + words.places.end.max(initial=0) - words.places.start.min(initial=0)
        unrendered = np.where(names.required[self._name], _UNRENDERED, _UNRENDERED_OPTIONAL)
        self._size = max(float(size) / 2, 2e4)
        elsewhere = occurrences[names.concept[self._name]] - repeats
        lengths = np.maximum(places[segment], 8)
        self._weight = self._size / lengths * nearness / unrendered / (elsewhere + _NEW_FORMS)
        self._segments = np.maximum(elsewhere, 1)

    def odds(self, belief: Floats, evidence: Floats) -> Floats:
        """Each row's odds. What was believed of a segment is no evidence for that segment."""
        size = len(self._pairs)
        linked = total(self._pair, belief, size)
        linked_here = np.bincount(self._meeting, belief)[self._meeting]
        as_relative = total(self._owner, linked[self._relative], size)
        relatives_share = total(self._owner, linked[self._relative] * self._relative_share, size)
        as_any_name = np.bincount(self._form, linked)[self._form]
        as_other = as_any_name - linked - as_relative
        unexplained = self._uses - as_any_name + _OTHER_NAMES_WEIGHT * as_other
        ordinary = np.maximum(unexplained[self._pair] - (self._uses_here - linked_here), 0)

        even = _EVEN_EVIDENCE + np.log(self._size / 25 / _UNRENDERED / _UNSEEN_USES)
        new = logistic(evidence[self._pairs] - even) + _RELATIVES_WEIGHT * np.minimum(relatives_share, 1)
        seen = np.maximum(linked[self._pair] - linked_here, 0)
        # A form that the name has had just once or twice may have been linked in error each time.
        trust = logistic(evidence[self._pairs] / 2 - 3)[self._pair]
        seen = seen * (trust + (1 - trust) * (seen / self._segments) * seen / (seen + ordinary + 3))
        return self._weight * (seen + _NEW_FORMS * new[self._pair]) / (ordinary + _UNSEEN_USES) + 1e-12

    def is_credible(self, belief: Floats, evidence: Floats) -> Flags:
        """Which rows have a form that looks like the name, or else belongs to it.

        A word that only keeps a name company ("river", "son") must not stand in for it when it is gone.
        """
        linked = total(self._pair, belief, len(self._pairs))
        as_any_name = np.bincount(self._form, linked)[self._form]
        as_family = linked + total(self._owner, linked[self._relative], len(linked))
        evidence = evidence[self._pairs]
        spelled_as_a_name = np.bincount(self._form, linked * (evidence > _EVEN_EVIDENCE + 3))[self._form]
        share = linked / self._occurrences
        spelled_share = np.bincount(self._concept, share * (evidence > _EVEN_EVIDENCE))[self._concept]
        free = total(
            self._pair, (1 - np.bincount(self._place, belief)[self._place]) / self._repeats, len(linked)
        )
        belongs = (
            (linked > 1.2)
            & (linked > free / 2)
            & ~(self._is_small & ((spelled_share > 0.3) | self._needs_a_capital))
            & (as_any_name > self._uses * np.where(share > 0.3, 0.05, 0.3))
            & ((spelled_as_a_name < 0.5) | (share > 0.3) | (as_family > as_any_name / 2))
        )
        looks_right = evidence > _EVEN_EVIDENCE + np.log1p(np.maximum(self._uses - as_family - 1, 0)) - 2
        credible: Flags = (belongs | looks_right)[self._pair]
        return credible

    def compete(self, odds: Floats) -> Floats:
        """Belief in each row, given that a name takes one word and a word one name."""
        free = np.ones(len(odds))
        for _ in range(4):
            offered = odds * free
            claim = odds / (1 + np.maximum(np.bincount(self._name, offered)[self._name] - offered, 0))
            free = 1 / (1 + np.maximum(np.bincount(self._place, claim)[self._place] - claim, 0))
        offered = odds * free
        belief: Floats = offered / (1 + np.bincount(self._name, offered)[self._name])
        return belief

    def decide(self, odds: Floats, belief: Floats) -> Ints:
        """The rows that are linked, the most believed first."""
        open_ = np.flatnonzero(odds > 1)
        open_ = open_[np.lexsort((-odds[open_], -np.round(belief[open_], 2)))]
        chosen = [open_[:0]]
        beyond = self._end.max(initial=0)
        while len(open_):
            start = np.where(self._is_string[open_], self._start[open_], beyond + self._place[open_])
            cell, owner = ranges(start, self._end[open_] - self._start[open_])
            name = self._name[open_]
            best = (firsts(name) == np.arange(len(name))) & ~np.bincount(
                owner, owner[firsts(cell)] != owner
            ).astype(bool)
            chosen.append(open_[best])
            blocked = np.bincount(owner, np.isin(cell, cell[best[owner]])).astype(bool)
            open_ = open_[~(blocked | np.isin(name, name[best]))]
        return np.sort(np.concatenate(chosen))


def _case_evidence(words: Words, examples: Ints) -> Floats:
    """What its capital, or the lack of one, says of each form in this draft."""
    capitalised = words.has_capital
    if not capitalised.any():
        return np.zeros(len(capitalised))
    among_names = (capitalised[examples].sum() + 3.8) / (len(examples) + 4)
    among_words = min((capitalised.sum() - capitalised[examples].sum() + 1) / (len(capitalised) + 8), 0.5)
    evidence = np.where(
        capitalised,
        np.log(among_names / max(among_words, 0.1)),
        np.log((1 - among_names) / (1 - among_words)),
    )
    # A word that is also written small has its capital from the start of a sentence.
    keys = set(words.keys)
    also_small = np.array([key[0] == CAPITAL and LOWER + key[1:] in keys for key in words.keys], bool)
    return np.maximum(evidence, -6) - 3 * also_small


def _claimed_by_others(names: Names, rows: _Rows, counts: Floats, spelled: Floats) -> Floats:
    """How much it counts against each pair that its form is another name, and far more like that one."""
    linked = np.flatnonzero(counts > 0.5)
    best = np.full(rows.forms, -np.inf)
    np.maximum.at(best, rows.form[linked], spelled[linked])
    relative, owner = names.relatives(rows.concept[linked])
    index, found = look_up(rows.codes, relative * rows.forms + rows.form[linked][owner])
    against = np.clip(best[rows.form] - spelled - _SLACK, 0, None) * (best[rows.form] > _SLACK)
    against[index[found]] = 0
    return against


def _kinship(names: Names, words: Words, rows: _Rows, counts: Floats, pairs: Ints) -> Floats:
    """How much each pair's form resembles the forms that its concept and its relatives have."""
    letters = np.array([letters_of(key) for key in words.keys], object)
    lengths = np.array([len(key) - 1 for key in words.keys])
    _, frequencies = np.unique(np.frombuffer("".join(letters).encode("utf-32-le"), "<u4"), return_counts=True)
    shares = frequencies / frequencies.sum()
    letter_information = 0.8 * max(-(shares * np.log(shares)).sum(), 2.5)

    established = np.flatnonzero(counts > 0.7)
    relative, owner = names.relatives(rows.concept[established])
    own = established[ranks(rows.concept[established], counts[established]) < 2]
    borrowed = ranks(relative, counts[established][owner]) < 2
    model_concept = np.concatenate([rows.concept[own], relative[borrowed]])
    model_form = np.concatenate([rows.form[own], rows.form[established][owner][borrowed]])
    is_own = np.arange(len(model_form)) < len(own)

    bounds = np.searchsorted(rows.concept[pairs], np.arange(len(names.concepts) + 1))
    pair, model = ranges(bounds[model_concept], np.diff(bounds)[model_concept])
    pair = pairs[pair]
    form, known = rows.form[pair], model_form[model]
    words_, knowns = letters[form], letters[known]
    scores = np.full(len(pair), -np.inf)
    # A word that begins like the form may go on at any length, as compounds do.
    for scorer, most_gained in ((LCSseq, np.inf), (Prefix, 5)):
        common = cpdist(words_, knowns, scorer=scorer.similarity, dtype=np.int64)
        lost, gained = lengths[known] - common, np.minimum(lengths[form] - common, most_gained)
        if scorer is Prefix:
            lost = np.minimum(lost, 0.7 + 0.25 * lost)
        score = letter_information * (common - lost / 2) - _LOST_LETTER * lost - _GAINED_LETTER * gained
        scores = np.maximum(scores, score - _KIN_DOUBT)
    scores[(form == known) & is_own[model]] = -np.inf
    best = np.full(len(rows.codes), -np.inf)
    np.maximum.at(best, pair, scores)
    return best
