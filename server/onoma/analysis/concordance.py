"""The words of a whole translation: where each is used, and which are alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from onoma.core.model import Passage
from onoma.core.segments import Span
from onoma.core.text import beginning_with
from onoma.core.tokens import TOKENS_IN, letters_of, tokens_of


class Concordance:
    def __init__(self, passages: Iterable[tuple[Path, Passage]]) -> None:
        self._passages = list(passages)
        # Each distinct stretch between spaces is taken apart only once.
        by_chunk = defaultdict(list)
        for at, (_, passage) in enumerate(self._passages):
            for chunk in passage.segment.text.split():
                by_chunk[chunk].append(at)
        self._uses: defaultdict[str, list[int]] = defaultdict(list)
        for chunk, uses in by_chunk.items():
            for token in TOKENS_IN[chunk]:
                self._uses[token.key] += uses
        # In the order of the text.
        self.keys = list(self._uses)

    def count(self, key: str) -> int:
        return len(self._uses.get(key, ()))

    def places(self, key: str) -> Iterator[tuple[Path, Passage, Span]]:
        for path, passage in map(self._passages.__getitem__, sorted(set(self._uses.get(key, ())))):
            tokens = (token for token in tokens_of(passage.segment.text) if token.key == key)
            yield from ((path, passage, Span(token.start, token.end)) for token in tokens)

    def one_slip_from(self, key: str) -> list[str]:
        """The keys that have its letters, then those that are one change away."""
        letters, (forwards, backwards) = letters_of(key), self._in_order
        # Even a swap of two letters leaves one of these halves as it was.
        head, tail = letters[: len(letters) // 2], letters[len(letters) // 2 + 1 :]
        near = {
            *beginning_with(forwards, head),
            *(each[::-1] for each in beginning_with(backwards, tail[::-1])),
        }
        found = process.extract(letters, list(near), scorer=OSA.distance, score_cutoff=1, limit=None)
        ranked = sorted((changes, at) for each, changes, _ in found for at in self._by_letters[each])
        return [self.keys[at] for _, at in ranked]

    @cached_property
    def _by_letters(self) -> dict[str, list[int]]:
        by_letters = defaultdict(list)
        for at, key in enumerate(self.keys):
            by_letters[letters_of(key)].append(at)
        return by_letters

    @cached_property
    def _in_order(self) -> tuple[list[str], list[str]]:
        """The letters of the keys, as they are and reversed."""
        return sorted(self._by_letters), sorted([letters[::-1] for letters in self._by_letters])
