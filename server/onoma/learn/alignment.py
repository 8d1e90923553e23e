"""The model: how likely is this word to render this name here?

A word's odds are the chance that the name is written this way, over the chance of meeting the
word in this segment anyway. The first chance comes from the name's other segments and, for a form
not seen there, from its look. Names and words then compete for each other, the counts are taken
again from the result, and after a few rounds they settle.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from onoma.learn import evidence
from onoma.learn.arrays import Flags, Floats, Ints, firsts, grouped, logistic, ranges, ranks, steady, total
from onoma.learn.corpus import Names, Words
from onoma.learn.pairs import Pairs
from onoma.learn.resemblance import Speller

# The odds that a name has no word of its own: a required one, and any other.
_UNRENDERED, _UNRENDERED_OPTIONAL = 0.05, 1.0
# How many segments' worth of belief goes to forms that the name has not had, and to its relatives' forms.
_NEW_FORMS, _RELATIVES_FORMS = 1.0, 0.3
# The more often a name is written, the more inflections and slips it gets.
_NEW_FORMS_PER_USE = 0.05
# Uses that every word is taken to have as an ordinary word.
_UNSEEN_USES = 0.5
# A word's uses as another name count only so much against its being this one too.
_OTHER_NAMES_WEIGHT = 0.3
# The evidence at which a word seen once is as likely to be the name as not, and below which it is hopeless.
_EVEN, _HOPELESS = 1.0, -4.0
_WORDS_IN_A_SEGMENT = 25
# A short draft is taken to be this long, for it cannot show how rare its words are.
_FEWEST_WORDS = 20_000
# The share of a name's occurrences above which a form is a main one, and below which it is a stray.
_MAIN_SHARE, _STRAY_SHARE = 0.3, 0.1


class Alignment(NamedTuple):
    """The links between occurrences of names and places in the translation."""

    name: Ints
    place: Ints
    # Natural logarithms: the link's odds, and the evidence from spelling.
    odds: Floats
    spelled: Floats
    # For each concept that has no link, the unlinked form that looks most like it, and the evidence for that.
    hunches: dict[int, tuple[int, float]]


def align(names: Names, words: Words, speller: Speller, step: Callable[[float], None]) -> Alignment:
    pairs = Pairs(names, words)
    step(0.3)
    spelled, examples = evidence.spelling(names, words, pairs, speller)
    by_form = words.letter_evidence + evidence.case(words, pairs.form[examples]) + evidence.clitics(words)
    as_a_name = by_form[pairs.form]
    step(0.6)

    model = _Model(names, words, pairs, spelled + as_a_name, pairs.overlap > 0.1)
    belief = model.settle(np.minimum(pairs.overlap, 1)[pairs.row_pair[model.rows]] ** 2, rounds=2)
    step(0.7)

    # Now that the main forms are known, the names still without a word look for one like those.
    linked = total(pairs.row_pair[model.rows], belief, len(pairs))
    is_firm = linked[pairs.row_pair[model.rows]] > 2
    is_open = total(pairs.row_name[model.rows], belief * is_firm, len(names.concept)) < 0.9
    asked = np.flatnonzero(np.bincount(pairs.row_pair[is_open[pairs.row_name]]))
    by_row = np.zeros(len(pairs.row_pair), np.float32)
    by_row[model.rows] = belief
    del model, belief, is_firm
    looks = np.logaddexp(spelled, evidence.kinship(names, words, pairs, linked, asked)) + as_a_name
    looks -= evidence.claimed_by_others(words, pairs, linked, spelled)
    model = _Model(names, words, pairs, looks, linked > 0.5)
    step(0.9)
    belief = np.maximum(by_row[model.rows], model.head_start() * is_open[pairs.row_name[model.rows]])
    belief = model.settle(belief, rounds=1)
    belief = model.settle(belief, rounds=2, strictly=True)
    odds = model.odds(belief) * model.is_credible(belief)
    chosen = model.decide(odds, belief)
    row = model.rows[chosen]
    name, place = (each[row].astype(np.int64) for each in (pairs.row_name, pairs.row_place))
    pair = pairs.row_pair[row]
    return Alignment(name, place, np.log(odds[chosen]), spelled[pair], _hunches(pairs, looks, pair))


def _hunches(pairs: Pairs, looks: Floats, linked: Ints) -> dict[int, tuple[int, float]]:
    is_open = ~np.isin(pairs.concept, pairs.concept[linked], kind="table") & (looks > 2 * _HOPELESS)
    open_ = np.flatnonzero(is_open & ~np.isin(pairs.form, pairs.form[linked], kind="table"))
    best = open_[ranks(pairs.concept[open_], looks[open_]) == 0]
    return {int(pairs.concept[at]): (int(pairs.form[at]), float(looks[at])) for at in best}


class _Model:
    """The rows of the pairs that look like names or are `kept` anyway. Belief and odds are by row."""

    def __init__(self, names: Names, words: Words, pairs: Pairs, looks: Floats, kept: Flags) -> None:
        kept = kept | (looks > _HOPELESS)
        self.rows, own = np.flatnonzero(kept[pairs.row_pair]), np.flatnonzero(kept)
        self._size = len(own)

        # By pair.
        self._looks, self._concept, self._form = looks[own], pairs.concept[own], pairs.form[own]
        self._uses, self._occurrences = words.uses[self._form], names.occurrences[self._concept]
        self._is_small, self._is_proper = words.is_small[self._form], names.is_proper[self._concept]
        self._lacks_capital = ~words.has_capital[self._form]
        self._relative, self._owner = pairs.with_relatives(own, own)
        self._keeps_to_the_name = pairs.concentration(words, own) > 0.5
        length = steady(np.array(max(words.length, _FEWEST_WORDS), float))
        even = _EVEN + np.log(length / _WORDS_IN_A_SEGMENT / _UNRENDERED / _UNSEEN_USES)
        self._new_form = (_NEW_FORMS + _NEW_FORMS_PER_USE * self._occurrences) * logistic(self._looks - even)

        # By row.
        self._pair = (np.cumsum(kept) - 1)[pairs.row_pair[self.rows]]
        self._name, place = pairs.row_name[self.rows], pairs.row_place[self.rows]
        segment, self._repeats = names.segment[self._name], names.repeats[self._name]
        _, self._place = grouped(place)
        _, self._meeting = grouped(self._pair * names.segments + segment)
        self._uses_here = np.bincount(self._meeting)[self._meeting] / self._repeats
        self._elsewhere = self._occurrences[self._pair] - self._repeats
        self._trust = logistic(self._looks / 2 - 3)[self._pair]
        start, end = words.places.start[place], words.places.end[place]
        # Two parts of one word may be two names, but two strings that share a letter may not.
        self._cell = np.where(start >= len(words.sequence), start, end.max(initial=0) + self._place)
        self._cells = end - start

        distance = np.abs(names.position[self._name] - words.places.position[place])
        nearness = 0.25 + 2.5 * np.exp(-distance / 0.15)
        choices = np.maximum(np.diff(words.bounds(names.segments))[segment], 8)
        unrendered = np.where(names.required[self._name], _UNRENDERED, _UNRENDERED_OPTIONAL)
        self._weight = length / choices * nearness / unrendered / (self._elsewhere + _NEW_FORMS)

    def head_start(self) -> Floats:
        """A frequent form that looks right would else be taken for a common word, being so frequent."""
        start: Floats = 0.5 * (self._keeps_to_the_name & (self._looks > _EVEN))[self._pair]
        return start

    def settle(self, belief: Floats, rounds: int, strictly: bool = False) -> Floats:
        for _ in range(rounds):
            belief = self._compete(self.odds(belief) * (self.is_credible(belief) if strictly else 1))
        return belief

    def odds(self, belief: Floats) -> Floats:
        """What was believed of a segment is no evidence for that segment."""
        linked, as_family, as_any_name = self._counts(belief)
        linked_here = np.bincount(self._meeting, belief)[self._meeting]
        unexplained = self._uses - as_any_name + _OTHER_NAMES_WEIGHT * (as_any_name - as_family)
        ordinary = np.maximum(unexplained[self._pair] - (self._uses_here - linked_here), 0)
        borrowed = total(self._owner, (linked / (self._occurrences + 1))[self._relative], self._size)
        new = self._new_form + _RELATIVES_FORMS * np.minimum(borrowed, 1)
        seen = np.maximum(linked[self._pair] - linked_here, 0)
        # A form that does not look like the name, and is seldom used for it, may always have been wrong.
        steadiness = seen / np.maximum(self._elsewhere, 1) * seen / (seen + ordinary + 3)
        seen *= self._trust + (1 - self._trust) * steadiness
        odds: Floats = self._weight * (seen + new[self._pair]) / (ordinary + _UNSEEN_USES)
        return odds

    def is_credible(self, belief: Floats) -> Flags:
        """Which rows have a form that looks like the name, or else belongs to it.

        A word that only keeps a name company ("river", "son") must not stand in for it when it is gone.
        """
        linked, as_family, as_any_name = self._counts(belief)
        otherwise = np.log1p(np.maximum(self._uses - as_family - 1, 0))
        share = linked / self._occurrences
        is_main = share > _MAIN_SHARE
        is_spelled_otherwise = np.bincount(self._concept, share * (self._looks > _EVEN)) > _MAIN_SHARE
        # With no capital to go by, a common word is hardly a second spelling of a name that has one.
        is_second = is_spelled_otherwise[self._concept] & (share < _STRAY_SHARE) & self._lacks_capital
        looks_right = self._looks > _EVEN - 2 + np.where(
            self._keeps_to_the_name, np.minimum(otherwise, 2), otherwise * (1 + 2 * is_second)
        )
        spells_a_name = np.bincount(self._form, linked * (self._looks > _EVEN + 3)) > 0.5
        idle = total(
            self._pair, (1 - np.bincount(self._place, belief)[self._place]) / self._repeats, self._size
        )
        belongs = (
            (linked > np.maximum(1.2, idle / 2))
            & (as_any_name > self._uses * np.where(is_main, 0.05, 0.3))
            & ~(self._is_small & (self._is_proper | is_spelled_otherwise[self._concept]))
            & (is_main | ~spells_a_name[self._form] | (as_family > as_any_name / 2))
        )
        credible: Flags = (looks_right | belongs)[self._pair]
        return credible

    def decide(self, odds: Floats, belief: Floats) -> Ints:
        """The rows to link: the most believed first, while their name and their letters are free."""
        open_ = np.flatnonzero(odds > 1)
        open_ = open_[np.lexsort((-odds[open_], -np.round(belief[open_], 2)))]
        chosen = [open_[:0]]
        while len(open_):
            cell, owner = ranges(self._cell[open_], self._cells[open_])
            name = self._name[open_]
            is_beaten = np.bincount(owner, owner[firsts(cell)] != owner) > 0
            best = (firsts(name) == np.arange(len(name))) & ~is_beaten
            chosen.append(open_[best])
            is_blocked = np.bincount(owner, np.isin(cell, cell[best[owner]], kind="table")) > 0
            open_ = open_[~(is_blocked | np.isin(name, name[best], kind="table"))]
        return np.sort(np.concatenate(chosen))

    def _counts(self, belief: Floats) -> tuple[Floats, Floats, Floats]:
        """For each pair, its form's links to that concept, to its family, and to any name."""
        linked = total(self._pair, belief, self._size)
        as_family = linked + total(self._owner, linked[self._relative], self._size)
        return linked, as_family, total(self._form, linked, 0)[self._form]

    def _compete(self, odds: Floats) -> Floats:
        """Belief, given that a name takes one word and a word one name."""
        offered = odds
        for _ in range(3):
            claim = odds / (1 + np.maximum(total(self._name, offered, 0)[self._name] - offered, 0))
            offered = odds / (1 + np.maximum(total(self._place, claim, 0)[self._place] - claim, 0))
        belief: Floats = offered / (1 + total(self._name, offered, 0)[self._name])
        return belief
