"""Where two forms of a name differ, and how well this draft's grammar accounts for it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from onoma.core.memo import Memo, OwnMemo
from onoma.lexicon.forms.variation import NAMES_FOR_AFFIX, bare

# A slip changes no more letters than this, so longer affixes need no second opinion.
_SHORT_AFFIX = 2


class Difference(NamedTuple):
    """Of the changes that turn one form into another, the one that grammar explains least."""

    old: str
    new: str
    # How many letters of the first form stand before and after it.
    before: int
    after: int
    # Where it starts in the second form.
    at: int
    # On how many names the draft has the affixes that would explain it.
    names: int
    # How many of the changes are no affix of even a few names.
    unexplained: int


def difference(affixes: Mapping[str, int], known: str, word: str) -> Difference:
    """Compare bare letters that are not the same."""
    changes, head = _changes(known, word), _head(known, word)
    if head and affixes.get(f"{head}-", 0) >= NAMES_FOR_AFFIX:
        # A prefix may double the name's first letter, and then looks like a change after it.
        changes = [(0, max(len(known) - len(word), 0), 0, max(len(word) - len(known), 0))]
    # An ending explains every change after its start, and a prefix every one before its end.
    names = [0] * len(changes)
    best = 0
    for index, (start, _, at, _) in enumerate(changes):
        if 2 * start >= min(len(known), len(word), 6):
            best = max(best, _names_with(affixes, "-{}", known[start:], word[at:]))
        names[index] = best
    best = 0
    for index, (_, end, _, stop) in reversed(list(enumerate(changes))):
        if 2 * (len(known) - end) >= min(len(known), len(word), 6):
            best = max(best, _names_with(affixes, "{}-", known[:end], word[:stop]))
        names[index] = max(names[index], best)
    least = min(names)
    start, end, at, stop = changes[names.index(least)]
    unexplained = sum(count < NAMES_FOR_AFFIX for count in names)
    return Difference(known[start:end], word[at:stop], start, len(known) - end, at, least, unexplained)


def _head(one: str, other: str) -> str:
    """What the longer word has before the whole of the shorter one."""
    shorter, longer = sorted((one, other), key=len)
    return longer.removesuffix(shorter) if longer.endswith(shorter) else ""


def _names_with(affixes: Mapping[str, int], pattern: str, one: str, other: str) -> int:
    names = affixes.get(pattern.format(one or other), 0)
    return min(names, affixes.get(pattern.format(other), 0)) if names and one and other else names


def _changes(known: str, word: str) -> list[tuple[int, int, int, int]]:
    """Each changed stretch in both words. One shared letter does not part two of them."""
    changes: list[tuple[int, int, int, int]] = []
    for action, start, end, at, stop in Levenshtein.opcodes(known, word).as_list():
        if action == "equal":
            continue
        if changes and start - changes[-1][1] < 2:
            start, _, at, _ = changes.pop()
        changes.append((start, end, at, stop))
    return changes


class Alternations:
    """What the draft does at either end of its ordinary words. They show grammar that few names do."""

    def __init__(self, keys: Collection[str]) -> None:
        self._keys = keys
        self._shares = OwnMemo(self._count)

    def share(self, change: Difference) -> float:
        """Of the words that could show a change at their start or end, the share that do."""
        if (change.before and change.after) or max(len(change.old), len(change.new)) > _SHORT_AFFIX:
            return -1
        short, long = sorted((change.old, change.new), key=lambda affix: (len(affix), affix))
        return self._shares[short, long, change.before > 0]

    def _count(self, change: tuple[str, str, bool]) -> float:
        short, long, at_end = change
        ours, theirs = (self._stems["-" + each if at_end else each + "-"] for each in (long, short))
        return len(ours & theirs) / (len(ours) + 10)

    @cached_property
    def _stems(self) -> Memo[str, set[str]]:
        """By "x-" or "-x", the rest of the words that begin or end so. Short words pair up by chance."""
        words = {bare(key) for key in self._keys if len(key) > 4}
        by_letter = defaultdict(list)
        for word in filter(None, words):
            by_letter[word[0] + "-"].append(word)
            by_letter["-" + word[-1]].append(word)

        def rests(affix: str) -> set[str]:
            if affix == "-":
                return words
            if affix[0] == "-":
                end = affix[1:]
                return {word[: -len(end)] for word in by_letter["-" + end[-1]] if word.endswith(end)}
            start = affix[:-1]
            return {word[len(start) :] for word in by_letter[start[0] + "-"] if word.startswith(start)}

        return Memo(rests)
