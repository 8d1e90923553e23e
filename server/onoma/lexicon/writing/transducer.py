"""Spelling a romanised word in another script and orthography, as learned from pairs of the two.

Each letter gives a group of letters, perhaps none, according to the letters around it and to what has been
written so far. Rarer contexts lean on commoner ones (Witten-Bell).
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import sqrt
from operator import itemgetter

from rapidfuzz.distance import Levenshtein

from onoma.core.text import ROMAN
from onoma.lexicon.forms.sounds import sound_groups

_BEAM = 12
# Below this likeness a rendering is a translation, or a wrong link.
_ALIKE = 0.45
# How much a context that has had many outcomes leaves to the commoner one.
_LEANING = 2.0

Context = tuple[str, ...]


class Transducer:
    def __init__(self, pairs: Iterable[tuple[str, str, str]]) -> None:
        """Each pair is a kind of word, the word from a to z, and how it is written."""
        self._seen: defaultdict[Context, dict[str, int]] = defaultdict(dict)
        self.examples = 0
        for kind, word, written in pairs:
            if groups := _aligned(word, written):
                self.examples += 1
                so_far = ""
                for at, group in enumerate(groups):
                    one, other = _contexts(kind, word, at, so_far, groups[at - 1] if at else "")
                    for context in one + other[1:]:
                        seen = self._seen[context]
                        seen[group] = seen.get(group, 0) + 1
                    so_far += group

    def spellings(self, kind: str, word: str) -> dict[str, float]:
        """The likeliest ways to write a word, with their shares. None if it has a letter never seen."""
        beam = {("", ""): 1.0}
        for at in range(len(word)):
            longer: defaultdict[tuple[str, str], float] = defaultdict(float)
            for (so_far, last), chance in beam.items():
                one, other = map(self._chances, _contexts(kind, word, at, so_far, last))
                for group, share in one.items():
                    longer[so_far + group, group] += chance * sqrt(share * other[group])
            beam = dict(nlargest(_BEAM, longer.items(), key=itemgetter(1)))
        found: defaultdict[str, float] = defaultdict(float)
        for (written, _), chance in beam.items():
            found[written] += chance / sum(beam.values())
        return found

    def _chances(self, chain: Sequence[Context]) -> dict[str, float]:
        chances: dict[str, float] = {}
        for context in chain:
            if (seen := self._seen.get(context)) is None:
                break
            rest = _LEANING * len(seen) if chances else 0
            total = sum(seen.values()) + rest
            chances = {
                group: (seen.get(group, 0) + rest * chances.get(group, 0)) / total
                for group in chances or seen
            }
        return chances


def _contexts(kind: str, word: str, at: int, so_far: str, last: str) -> tuple[list[Context], list[Context]]:
    """Two chains, each from the commonest context to the rarest: of the word, and of what is written."""
    a, b, letter, c, d = tuple(f"<<{word}>>"[at : at + 5])
    return (
        [
            (letter,),
            (letter + c,),
            (b + letter + c,),
            (b + letter + c, kind),
            (b + letter + c + d, kind),
            (a + b + letter + c + d, kind),
        ],
        [
            (letter,),
            (letter, b, last),
            (letter + c, b, last),
            (letter + c + d, b, so_far[-2:], last),
            (letter + c + d, a + b, so_far[-3:], last),
        ],
    )


def _aligned(word: str, written: str) -> list[str] | None:
    """What is written for each letter of the word, going by the sounds of both."""
    sounds = [letter.translate(ROMAN) for letter in written]
    ours, theirs = sound_groups(word), sound_groups("".join(sounds))
    if not word or Levenshtein.normalized_similarity(ours, theirs) < _ALIKE:
        return None
    # For each letter of `theirs`, the letter of ours that gives it.
    owners: list[int] = []
    for step in Levenshtein.opcodes(ours, theirs):
        start, size = step.src_start, step.dest_end - step.dest_start
        owners += [max(start - 1, 0)] * size if step.tag == "insert" else range(start, start + size)
    groups, at, owner = [""] * len(word), 0, 0
    for letter, sound in zip(written, sounds, strict=True):
        owner = owners[at] if sound else owner
        groups[owner] += letter
        at += len(sound)
    return groups
