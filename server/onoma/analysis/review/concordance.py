"""The words of a whole translation: where each is used, and which are alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from onoma.core.model import Passage
from onoma.core.segments import Span
from onoma.core.steps import Steps
from onoma.core.text import beginning_with
from onoma.core.tokens import CAPITAL, LOWER, TOKENS_IN, UPPER, letters_of, tokens_of

_CASES = CAPITAL, UPPER, LOWER
# In passages. With more, it is quicker to begin anew.
_MOST_EDITED = 1000

_Passages = Sequence[tuple[Path, Passage]]


class Concordance:
    def __init__(self, passages: _Passages, uses: dict[str, list[int]], alike: "_Alike") -> None:
        """See `concordance_of`."""
        # A key that an edit has taken away stays, with no uses.
        self._passages, self._uses, self._alike = passages, uses, alike

    def edited(self, passages: _Passages) -> "Steps[Concordance]":
        """That of these passages, which is quick to make if they are the same but for a few words."""
        if len(passages) != len(self._passages):
            return (yield from concordance_of(passages))
        texts = ([each.segment.text for _, each in its] for its in (self._passages, passages))
        changed = [(at, pair) for at, pair in enumerate(zip(*texts, strict=True)) if pair[0] != pair[1]]
        if len(changed) > _MOST_EDITED:
            return (yield from concordance_of(passages))
        uses = self._uses.copy()
        for at, pair in changed:
            was, now = (Counter(token.key for token in tokens_of(text)) for text in pair)
            for key in (was - now) + (now - was):
                uses[key] = [each for each in uses.get(key, ()) if each != at] + [at] * now[key]
            yield
        return Concordance(passages, uses, _Alike(uses) if len(uses) > len(self._uses) else self._alike)

    @cached_property
    def keys(self) -> list[str]:
        return list(compress(self._uses, self._uses.values()))

    def count(self, key: str) -> int:
        return len(self._uses.get(key, ()))

    def places(self, key: str) -> Iterator[tuple[Path, Passage, Span]]:
        for path, passage in map(self._passages.__getitem__, sorted(set(self._uses.get(key, ())))):
            tokens = (token for token in tokens_of(passage.segment.text) if token.key == key)
            yield from ((path, passage, Span(token.start, token.end)) for token in tokens)

    def one_slip_from(self, key: str) -> list[str]:
        """The keys that have its letters, then those that are one change away."""
        found = (case + letters for letters in self._alike.one_slip_from(letters_of(key)) for case in _CASES)
        return list(filter(self.count, found))


def concordance_of(passages: _Passages) -> Steps[Concordance]:
    # Each distinct stretch between spaces is taken apart only once.
    by_chunk = defaultdict(list)
    for at, (_, passage) in enumerate(passages):
        for chunk in passage.segment.text.split():
            by_chunk[chunk].append(at)
        yield
    uses: dict[str, list[int]] = {}
    for chunk, its in by_chunk.items():
        for token in TOKENS_IN[chunk]:
            uses.setdefault(token.key, []).extend(its)
        yield
    return Concordance(passages, uses, _Alike(uses))


class _Alike:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = keys

    def one_slip_from(self, letters: str) -> list[str]:
        forwards, backwards = self._in_order
        # Even a swap of two letters leaves one of these halves as it was.
        head, tail = letters[: len(letters) // 2], letters[len(letters) // 2 + 1 :]
        found = {
            (changes, each[::way])
            for in_order, half, way in ((forwards, head, 1), (backwards, tail, -1))
            for each, changes, _ in process.extract(
                letters[::way],
                beginning_with(in_order, half[::way]),
                scorer=OSA.distance,
                score_cutoff=1,
                limit=None,
            )
        }
        return [each for _, each in sorted(found)]

    @cached_property
    def _in_order(self) -> tuple[list[str], list[str]]:
        """The letters of the keys, as they are and reversed."""
        letters = list(map(letters_of, self._keys))
        return sorted(letters), sorted([each[::-1] for each in letters])
