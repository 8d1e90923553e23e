"""How this draft spells borrowed names, learned from the names that are beyond doubt."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from onoma.learn.arrays import Floats, Ints, ints, steady
from onoma.learn.side_by_side import advance, batches
from onoma.lexicon.forms.sounds import SOUND_GROUPS, sound_groups

LONGEST = 24
_LETTERS = len(ascii_lowercase)
_DROPPED = _LETTERS
_BEFORE, _WITHIN, _AFTER = range(3)
# How many examples the general expectations below are worth beside the draft's own.
_PRIOR_WEIGHT = 6.0
_ADDED_PER_NAME = (0.1, 0.5, 0.6)
_MOST_ADDED = 7
_BATCH = 4096

Codes = NDArray[np.uint8]


def encode(romans: Sequence[str]) -> tuple[Codes, Ints]:
    """A row of letter numbers for each romanised word, and its length."""
    padded = np.array(romans, f"S{LONGEST}").view(np.uint8).reshape(-1, LONGEST)
    codes = np.maximum(padded, ord("a")) - np.uint8(ord("a"))
    return codes, np.minimum(ints(list(map(len, romans))), LONGEST)


def letter_numbers(romans: Sequence[str]) -> Codes:
    """Those of the words end to end."""
    return np.frombuffer("".join(romans).encode(), np.uint8) - np.uint8(ord("a"))


def _expected_changes() -> Floats:
    """What becomes of each letter in a language of which nothing is known yet."""
    chances = np.full((_LETTERS, _LETTERS + 1), 0.003)
    for group in SOUND_GROUPS:
        members = [ascii_lowercase.index(letter) for letter in group]
        chances[np.ix_(members, members)] = 0.3 / len(members)
    chances[np.arange(_LETTERS), np.arange(_LETTERS)] = 0.6
    chances[:, _DROPPED] = [0.25 if letter in "aeiouyhw" else 0.05 for letter in ascii_lowercase]
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


class Transliteration:
    """Scores a word as the log of how much likelier it is as a name's spelling than by chance."""

    def __init__(self, examples: Sequence[tuple[str, str]], vocabulary: Sequence[str]) -> None:
        """Learn from pairs of a name and its rendering, all romanised."""
        usual = np.bincount(letter_numbers(vocabulary), minlength=_LETTERS) + 20.0
        usual = steady(usual / usual.sum())
        changed, added = _count_changes(examples)
        changed += _PRIOR_WEIGHT * _expected_changes()
        added += _PRIOR_WEIGHT * np.outer(_ADDED_PER_NAME, usual)
        names = len(examples) + _PRIOR_WEIGHT
        steps = np.array([names, changed.sum(), names]) + added.sum(axis=1)
        adding = added / steps[:, None]
        changing = changed / changed.sum(axis=1, keepdims=True) * (1 - adding[_WITHIN].sum())
        self._drop = np.log(changing[:, _DROPPED]).astype(np.float32)
        self._add = np.minimum(np.log(adding / usual), -0.1).astype(np.float32)
        # What it gains to change a letter into another, and not to drop the one and add the other.
        change = np.log(changing[:, :_LETTERS] / usual).astype(np.float32)
        self._gain = change - self._drop[:, None] - self._add[_WITHIN]

    def score(
        self, names: Codes, name_lengths: Ints, words: Codes, word_lengths: Ints, affixes: bool
    ) -> Floats:
        """Score each pair; with `affixes`, allowing for those that the language adds."""
        scores = np.zeros(len(names))
        for batch in batches(name_lengths, word_lengths, _BATCH):
            lengths = word_lengths[batch]
            letters = _columns(words, batch, lengths.max())
            best = self._align(_columns(names, batch, name_lengths[batch[0]]), letters, affixes)
            if affixes:
                best = _extend(best, self._add[_AFTER].take(letters))
            scores[batch] = best[lengths, np.arange(len(batch))]
        return scores

    def score_beginnings(self, names: Codes, name_lengths: Ints, texts: Codes) -> Floats:
        """For each pair, the score of the text's first 0, 1, 2... letters as the whole name."""
        scores = np.full((len(names), texts.shape[1] + 1), -np.inf)
        for batch in batches(name_lengths, name_lengths, _BATCH):
            length = name_lengths[batch[0]]
            best = self._align(_columns(names, batch, length), _columns(texts, batch, length + _MOST_ADDED))
            scores[batch, : len(best)] = best.T
        return scores

    def _align(self, name: Codes, word: Codes, prefixes: bool = False) -> NDArray[np.float32]:
        """The last row of the table of best alignments, for many pairs side by side."""
        columns = word.astype(np.intp)
        added = _running_total(self._add[_WITHIN].take(columns))
        best = np.zeros(added.shape, np.float32)
        if prefixes:
            best += _running_total(self._add[_BEFORE].take(columns)) - added
        for letter in name.astype(np.intp) * _LETTERS:
            advance(best, self._gain.take(letter + columns))
        best += added
        best += self._drop.take(name).sum(axis=0)
        return best


def _running_total(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """From a first row of 0. Row by row is several times quicker than `cumsum`."""
    totals = np.zeros((len(rows) + 1, rows.shape[1]), np.float32)
    for (before, total), row in zip(pairwise(totals), rows, strict=True):
        np.add(before, row, out=total)
    return totals


def _columns(words: Codes, batch: Ints, length: int) -> Codes:
    """A column for each word of the batch, laid out so that work on a row of letters is quick."""
    return np.ascontiguousarray(words.take(batch, axis=0)[:, :length].T)


def _extend(best: NDArray[np.float32], added: NDArray[np.float32]) -> NDArray[np.float32]:
    """Let each alignment go on with letters that the name does not have."""
    for (before, row), cost in zip(pairwise(best), added, strict=True):
        np.maximum(row, before + cost, out=row)
    return best


def _count_changes(examples: Sequence[tuple[str, str]]) -> tuple[Floats, Floats]:
    """How often each letter becomes each other one or is dropped, and how often each is added where."""
    old, new = list[str](), list[str]()
    extra: list[list[str]] = [[], [], []]
    for name, word in examples:
        steps = Levenshtein.opcodes(sound_groups(name), sound_groups(word))
        for action, start, end, word_start, word_end in steps.as_list():
            if action == "insert":
                place = _BEFORE if start == 0 else _AFTER if start == len(name) else _WITHIN
                extra[place].append(word[word_start:word_end])
            else:
                old.append(name[start:end])
                new.append(word[word_start:word_end] or chr(ord("a") + _DROPPED) * (end - start))
    changed = np.zeros((_LETTERS, _LETTERS + 1))
    np.add.at(changed, (letter_numbers(old), letter_numbers(new)), 1)
    return changed, np.array([np.bincount(letter_numbers(its), minlength=_LETTERS) for its in extra], float)
