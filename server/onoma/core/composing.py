"""The checks get a text's letters whole (é for e and an accent), and without what only lays them out.

Other text keeps its own order of marks, which normalising would change in Arabic and Hebrew.
"""

import re
from bisect import bisect_left
from collections import Counter
from functools import cache, lru_cache
from itertools import accumulate, permutations
from typing import NamedTuple
from unicodedata import combining, decomposition, normalize

from onoma.core.memo import Memo

# Where Unicode has letters that are made of two. The few beyond 16 bits would slow each search fourfold.
_POINTS = range(0xC0, 0x3100)
# It makes these syllables by rule.
_HANGUL_FIRST, _HANGUL_SECOND = "\u1100-\u1175가-힣", "\u1161-\u1175\u11a8-\u11c2"
# So many characters show how a file spells.
_SAMPLE = 200_000
# The soft hyphen, the stroke that stretches an Arabic word, and the marks of direction.
_LAYOUT = "\xad\u0640\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_ANY_LAYOUT = re.compile(f"[{_LAYOUT}]*")
_PARTS = Memo[str, int](lambda letter: 0 if letter in _LAYOUT else len(normalize("NFD", letter)))


class _Unicode(NamedTuple):
    second_part: re.Pattern[str]
    letter_with_marks: re.Pattern[str]
    # Marks that stand together, or the two parts of a letter that normalising takes apart, as Hindi ज़.
    spelled_in_several_ways: re.Pattern[str]
    taken_apart: dict[str, str]


def composed(text: str) -> str:
    if text.isascii():
        return text
    for sign in filter(text.__contains__, _LAYOUT):
        text = text.replace(sign, "")
    return normalize("NFC", text) if _has_letters_in_parts(text) else text


def is_composed(text: str) -> bool:
    return not (any(map(text.__contains__, _LAYOUT)) or _has_letters_in_parts(text))


def _has_letters_in_parts(text: str) -> bool:
    """Far quicker than to normalise, in a script of India."""
    return not text.isascii() and _unicode().second_part.search(text) is not None


def past_layout(text: str, offset: int) -> int:
    found = _ANY_LAYOUT.match(text, offset)
    return found.end() if found else offset


def same_place(text: str, offset: int, other: str) -> int:
    """In another spelling of the same letters. Inside a letter, and amid layout, it is the letter's end."""
    return bisect_left(_parts_before(other), _parts_before(text)[min(offset, len(text))])


# A long segment may be asked about each of its words.
@lru_cache(maxsize=4)
def _parts_before(text: str) -> list[int]:
    return list(accumulate(map(_PARTS.__getitem__, text), initial=0))


def spelt_as_in(text: str, words: str) -> str:
    """With each letter whole or in parts, and its marks in such an order, as a file mostly has it."""
    if words.isascii():
        return words
    letters, marks = _ways(text)
    if letters is not None:
        words = _unicode().letter_with_marks.sub(lambda found: letters[found[0]], words)
    usual = _unicode().spelled_in_several_ways.sub(lambda found: marks[found[0]], words)
    # A word may have an order of its own.
    return usual if usual == words or text.count(usual) >= text.count(words) else words


@lru_cache(maxsize=2)
def _ways(text: str) -> tuple[Memo[str, str] | None, Memo[str, str]]:
    sample = text[:_SAMPLE]
    marks = Memo[str, str](lambda each: max(_equivalents(each), key=sample.count))
    return _ways_of_letters(sample) if _has_letters_in_parts(sample) else None, marks


def _ways_of_letters(sample: str) -> Memo[str, str]:
    uses = Counter(_unicode().letter_with_marks.findall(sample))
    usual = {composed(each): each for each, _ in reversed(uses.most_common())}
    is_mostly_in_parts = 2 * len(sample) > len(normalize("NFC", sample)) + len(normalize("NFD", sample))
    return Memo(lambda each: usual.get(each) or (normalize("NFD", each) if is_mostly_in_parts else each))


def _equivalents(typed: str) -> list[str]:
    """Itself first."""
    if letter := _unicode().taken_apart.get(typed):
        return [typed, letter]
    orders = map("".join, permutations(typed))
    return [each for each in orders if normalize("NFD", each) == normalize("NFD", typed)]


@cache
def _unicode() -> _Unicode:
    letters = list(map(chr, _POINTS))
    codes = ((each, decomposition(each)) for each in filter(decomposition, letters))
    canonical = ((letter, code.split()) for letter, code in codes if " " in code and code[0] != "<")
    by_parts = {"".join([chr(int(each, 16)) for each in code]): letter for letter, code in canonical}
    apart = {pair: letter for pair, letter in by_parts.items() if normalize("NFC", pair) == pair}
    firsts, seconds = zip(*(by_parts.keys() - apart.keys()), strict=True)
    first, second = "".join(set(firsts)) + _HANGUL_FIRST, "".join(set(seconds)) + _HANGUL_SECOND
    marks = "".join(filter(combining, letters))
    return _Unicode(
        # An accent joins its letter across another mark too.
        re.compile(f"[{second}](?<=[{first}{marks}].)"),
        re.compile(f".[{second}{marks}]*"),
        re.compile("|".join([*apart, f"[{marks}]{{2,4}}"])),
        apart,
    )
