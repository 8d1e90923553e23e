"""The words of a whole translation: where each is used, and which are alike."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from rapidfuzz.distance import OSA

from onoma.core.model import Passage
from onoma.core.segments import Span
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
        near = {*_beginning(forwards, head), *_beginning(backwards, tail[::-1])}
        changes = sorted((OSA.distance(letters, letters_of(self.keys[at])), at) for at in near)
        return [self.keys[at] for distance, at in changes if distance <= 1]

    @cached_property
    def _in_order(self) -> list[list[tuple[str, int]]]:
        """Each key's letters and index, as they are and reversed."""
        return [sorted((letters_of(key)[::way], at) for at, key in enumerate(self.keys)) for way in (1, -1)]


def _beginning(words: Sequence[tuple[str, int]], start: str) -> Iterator[int]:
    first, stop = (bisect_left(words, (each,)) for each in (start, start + "\U0010ffff"))
    return (at for _, at in words[first:stop])
