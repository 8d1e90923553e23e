"""A draft as arrays: where each source name and each word stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from onoma.core.model import Catalogue, Concept, Passage, Role
from onoma.core.tokens import LOWER, TOKENS_IN
from onoma.learn.arrays import (
    Flags,
    Floats,
    Ints,
    distinct,
    firsts,
    grouped,
    ints,
    offsets,
    pick,
    ranges,
    stretches,
)
from onoma.learn.vocabulary import keys_of, plain_words
from onoma.lexicon.sounds import spellings_of

# So many segments are dealt with at once, which keeps the peak of memory low.
_BATCH = 1 << 10


class Names:
    """Every occurrence of a name in the source, in the order of the segments."""

    def __init__(self, passages: Sequence[Passage], catalogue: Catalogue) -> None:
        names = [name for passage in passages for name in passage.names]
        ids = sorted({name.concept for name in names})
        numbers = {id_: number for number, id_ in enumerate(ids)}
        self.segments = len(passages)
        self.concepts = [catalogue.get(id_) or Concept(id_, id_) for id_ in ids]
        self.spellings = [spellings_of(concept) or ("",) for concept in self.concepts]
        self.is_title = np.array([concept.kind == "title" for concept in self.concepts], bool)
        self.is_proper = np.array([c.kind in ("person", "place", "deity") for c in self.concepts], bool)
        related = [[numbers[id_] for id_ in c.related if id_ in numbers] for c in self.concepts]
        self._related = ints(list(chain.from_iterable(related)))
        self._related_counts = ints([len(others) for others in related])

        self.concept = ints([numbers[name.concept] for name in names])
        self.segment = np.repeat(np.arange(len(passages)), ints([len(p.names) for p in passages]))
        self.position: Floats = np.array([name.position for name in names], float)
        self.required: Flags = ints([name.role for name in names]) == Role.REQUIRED
        self.grammar = [name.grammar for name in names]
        self.variant = [name.spelling for name in names]
        self.bearer = [name.bearer for name in names]
        self.verses = [passage.original[:1] for passage in passages]
        # A visit is a concept in a segment, however often it stands there.
        self.visits, self.visit = grouped(self.concept * self.segments + self.segment)
        self.repeats = np.bincount(self.visit)[self.visit]
        self.occurrences = np.bincount(self.concept)
        self.segment_counts = np.bincount(self.visits // self.segments, minlength=len(ids))

    def relatives(self, concepts: Ints) -> tuple[Ints, Ints]:
        """Each relative of each of these concepts, and the index of the one that it is related to."""
        index, owner = stretches(self._related_counts, concepts)
        return self._related[index], owner


class Places(NamedTuple):
    """Stretches of the translation that could be names. They may overlap."""

    # An index into `Words.spellings`.
    spelling: Ints
    segment: Ints
    # How far into its segment it stands, from 0 to 1.
    position: Floats
    # In words or, in a script without spaces, letters, counted through the whole draft.
    start: Ints
    end: Ints


@dataclass
class Words:
    """The translation's side. A form is all the spellings that share a key."""

    spellings: list[str]
    spelling_keys: list[str]
    places: Places
    # For each word in turn, its spelling, and whether only a space parts it from the next.
    sequence: Ints
    runs_on: Flags
    marks_words: bool = False

    def __post_init__(self) -> None:
        self.keys = list(dict.fromkeys(self.spelling_keys))
        numbers = dict(zip(self.keys, count(), strict=False))
        self.form_of_spelling = ints(list(map(numbers.__getitem__, self.spelling_keys)))
        self.form = self.form_of_spelling[self.places.spelling]
        self.uses = np.bincount(self.form, minlength=len(self.keys))
        self.has_capital: Flags = np.array([key[0] != LOWER for key in self.keys], bool)
        # Where no word has a capital, the lack of one says nothing.
        self.is_small: Flags = ~self.has_capital & (self.has_capital.mean() > 0.02 if self.keys else False)
        # In a script without spaces, what a form's letters alone say of its being a name.
        self.letter_evidence = np.zeros(len(self.keys))
        # And whether they are so common that the form may arise inside other words.
        self.is_by_chance = np.zeros(len(self.keys), bool)
        self.length = int(self.places.end.max(initial=0) - self.places.start.min(initial=0))
        # One way in which each form is written.
        self.samples = pick(self.spellings, distinct(firsts(self.form_of_spelling)))

    def joined(self, spellings: list[str], keys: list[str], places: Places) -> "Words":
        """These words together with others, which are numbered on from them."""
        moved = places._replace(
            spelling=places.spelling + len(self.spellings),
            start=places.start + len(self.sequence),
            end=places.end + len(self.sequence),
        )
        order = np.argsort(np.concatenate([self.places.segment, places.segment]), kind="stable")
        both = Places._make(np.concatenate(pair)[order] for pair in zip(self.places, moved, strict=True))
        return Words(self.spellings + spellings, self.spelling_keys + keys, both, self.sequence, self.runs_on)


class _Chunks(NamedTuple):
    """The tokens of each distinct stretch between spaces, end to end."""

    spellings: list[str]
    keys: list[str]
    # By chunk.
    token_counts: Ints
    # By token: its spelling, whether it is a word and no part of one, and whether it touches each end.
    spelling: Ints
    is_whole: Flags
    is_first: Flags
    is_last: Flags


def spaced_words(texts: Sequence[str]) -> Words:
    """Split the texts at white space, so that each distinct chunk is taken apart only once."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    batches = [_numbered(texts[first : first + _BATCH], numbers) for first in range(0, len(texts), _BATCH)]
    chunks = _take_apart(list(numbers))
    numbers.clear()
    firsts_of_chunks, tokens, sizes = offsets(chunks.token_counts), [], []
    for in_order, ends in batches or [(ints([]), [])]:
        counts = chunks.token_counts[in_order]
        tokens.append(ranges(firsts_of_chunks[in_order], counts)[0].astype(np.int32))
        sizes.append(np.diff(np.append(0, np.cumsum(counts))[[0, *ends]]))
    token = np.concatenate(tokens)
    segment = np.repeat(np.arange(len(texts), dtype=np.int32), np.concatenate(sizes))
    del batches, tokens

    whole = chunks.is_whole[token]
    word = np.cumsum(whole, dtype=np.int32) - 1
    lengths = np.bincount(segment[whole], minlength=len(texts))
    position: Floats = word - (offsets(lengths) - 0.5)[segment]
    position /= lengths.astype(np.int32)[segment]
    runs_on = chunks.is_last[token][whole]
    runs_on[:-1] &= chunks.is_first[token][whole][1:] & (np.diff(segment[whole]) == 0)
    runs_on[-1:] = False
    spelling = chunks.spelling[token]
    places = Places(spelling, segment, position, word, word + 1)
    return Words(chunks.spellings, chunks.keys, places, spelling[whole], runs_on)


def _numbered(texts: Sequence[str], numbers: defaultdict[str, int]) -> tuple[Ints, list[int]]:
    """The number of each chunk in turn, and where each text ends among them."""
    numbered: list[int] = []
    ends = []
    for text in texts:
        numbered += map(numbers.__getitem__, text.split())
        ends.append(len(numbered))
    return np.fromiter(numbered, np.int32, len(numbered)), ends


def _take_apart(chunks: Sequence[str]) -> _Chunks:
    """Most chunks are one plain word, and only the others need a closer look."""
    words = plain_words(chunks)
    lengths = ints(list(map(len, words)))
    others = np.flatnonzero(lengths == 0)
    counts: list[int] = []
    parts: list[str] = []
    edges: list[int] = []
    for chunk in pick(chunks, others):
        found = TOKENS_IN[chunk]
        counts.append(len(found))
        reached = 0
        for start, end, _, _ in found:
            parts.append(chunk[start:end])
            edges += (end > reached, start == 0, end == len(chunk))
            reached = max(end, reached)

    token_counts = np.ones(len(chunks), np.int64)
    token_counts[others] = counts
    at, _ = stretches(token_counts, others)
    written = np.repeat(np.array(words, object), token_counts)
    written[at] = parts
    flags = np.ones((3, len(written)), bool)
    flags[2] = np.repeat(lengths == ints(list(map(len, chunks))), token_counts)
    flags[:, at] = ints(edges).reshape(-1, 3).T
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    spelling = ints(list(map(numbers.__getitem__, written.tolist())))
    spellings = list(numbers)
    return _Chunks(spellings, keys_of(spellings), token_counts, spelling, *flags)
