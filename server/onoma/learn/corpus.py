"""A draft as arrays: where each source name and each word stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from onoma.core.model import Catalogue, Concept
from onoma.core.tokens import LOWER
from onoma.learn.arrays import (
    Flags,
    Floats,
    Ints,
    as_slices,
    distinct,
    firsts,
    grouped,
    ints,
    offsets,
    pick,
    rearranged,
    stretches,
)
from onoma.learn.columns import in_alphabet, merged, numbered
from onoma.learn.material import Material
from onoma.learn.vocabulary import keys_of, romanised, spellings_of


class Names:
    """Every occurrence of a name in the source, in the order of the segments."""

    def __init__(self, files: Sequence[Material], order: Ints, catalogue: Catalogue) -> None:
        """`order` is that of the segments."""
        counts = ints([count for file in files for count in file.name_counts])
        columns = [file.names for file in files]
        slices = as_slices(counts, order)
        ids, self.concept = in_alphabet(*merged([each.concept for each in columns], slices))
        numbers = {id_: number for number, id_ in enumerate(ids)}
        self.segments = len(order)
        self.verses = pick([verse for file in files for verse in file.verses], order)
        self.concepts = [catalogue.get(id_) or Concept(id_, id_) for id_ in ids]
        self.spellings = spellings_of(self.concepts)
        self.is_title = np.array([concept.kind == "title" for concept in self.concepts], bool)
        self.is_proper = np.array([concept.is_proper for concept in self.concepts], bool)
        related = [[numbers[id_] for id_ in c.related if id_ in numbers] for c in self.concepts]
        self._related = ints(list(chain.from_iterable(related)))
        self._related_counts = ints([len(others) for others in related])

        self.segment = np.repeat(np.arange(len(order)), counts[order])
        self.position: Floats = rearranged([np.frombuffer(each.position, float) for each in columns], slices)
        self.required: Flags = rearranged([np.frombuffer(each.required, bool) for each in columns], slices)
        # The distinct strings, and each occurrence's.
        self.grammar = merged([each.grammar for each in columns], slices)
        self.variant = merged([each.variant for each in columns], slices)
        self.bearer = merged([each.bearer for each in columns], slices)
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
        self.keys, forms = numbered(self.spelling_keys)
        self.form_of_spelling: Ints = forms.astype(np.int64)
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

    @cached_property
    def romans(self) -> list[str]:
        """By form."""
        return romanised(self.samples)

    def bounds(self, segments: int) -> Ints:
        """Where the places of each of so many segments begin, and the last ones end."""
        # With another type, NumPy would first convert all the places.
        return np.searchsorted(self.places.segment, np.arange(segments + 1, dtype=self.places.segment.dtype))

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


def spaced_words(files: Sequence[Material], order: Ints) -> Words:
    """The words of the files' segments, in this order."""
    sizes = ints([size for file in files for size in file.sizes])
    slices = as_slices(sizes, order)
    spellings, spelling = merged([file.spelling for file in files], slices)
    whole = rearranged([np.frombuffer(file.is_whole, bool) for file in files], slices)
    runs_on = rearranged([np.frombuffer(file.runs_on, bool) for file in files], slices)[whole]

    segment = np.repeat(np.arange(len(order), dtype=np.int32), sizes[order])
    word = np.cumsum(whole, dtype=np.int32) - 1
    lengths = np.bincount(segment[whole], minlength=len(order))
    position: Floats = word - (offsets(lengths) - 0.5)[segment]
    position /= lengths.astype(np.int32)[segment]
    places = Places(spelling, segment, position, word, word + 1)
    return Words(spellings, keys_of(spellings), places, spelling[whole], runs_on)
