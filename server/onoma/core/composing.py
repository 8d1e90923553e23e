"""Letters that a file spells in parts, as e and an accent for é. The checks get them whole.

Other text keeps its own order of marks, which normalising would change in Arabic and Hebrew.
"""

import re
from bisect import bisect_left
from collections import Counter
from functools import cache, lru_cache
from itertools import accumulate, chain
from unicodedata import combining, decomposition, normalize

from onoma.core.memo import Memo

# Where Unicode has letters that are made of two. It makes Hangul syllables by rule.
_BLOCKS = range(0xC0, 0x3100), range(0x11000, 0x11A00)
_HANGUL_FIRST, _HANGUL_SECOND = "\u1100-\u1175가-힣", "\u1161-\u1175\u11a8-\u11c2"
# So many characters show how a file spells.
_SAMPLE = 200_000
_PARTS = Memo[str, int](lambda letter: len(normalize("NFD", letter)))


def composed(text: str) -> str:
    return normalize("NFC", text) if has_letters_in_parts(text) else text


def has_letters_in_parts(text: str) -> bool:
    """Far quicker than to normalise, in a script of India."""
    return not text.isascii() and _patterns()[0].search(text) is not None


def same_place(text: str, offset: int, other: str) -> int:
    """In another spelling of the same letters. Inside a letter, it is that one's end."""
    ends = list(accumulate(map(_PARTS.__getitem__, other), initial=0))
    return bisect_left(ends, sum(map(_PARTS.__getitem__, text[:offset])))


def spelt_as_in(text: str, words: str) -> str:
    """With each letter whole or in parts, as a file mostly has it."""
    if words.isascii() or (ways := _ways(text)) is None:
        return words
    return _patterns()[1].sub(lambda letter: ways[letter[0]], words)


@lru_cache(maxsize=2)
def _ways(text: str) -> Memo[str, str] | None:
    """By a letter with its marks. None for a file that has none in parts."""
    if not has_letters_in_parts(sample := text[:_SAMPLE]):
        return None
    uses = Counter(_patterns()[1].findall(sample))
    usual = {composed(each): each for each, _ in reversed(uses.most_common())}
    is_mostly_in_parts = len(sample) - len(composed(sample)) > len(normalize("NFD", sample)) - len(sample)
    return Memo(lambda each: usual.get(each) or (normalize("NFD", each) if is_mostly_in_parts else each))


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For the second part of a letter, and for a letter with its marks."""
    letters = list(map(chr, chain(*_BLOCKS)))
    codes = ((each, decomposition(each)) for each in filter(decomposition, letters))
    canonical = ((letter, code.split()) for letter, code in codes if " " in code and code[0] != "<")
    pairs = ((letter, "".join([chr(int(each, 16)) for each in code])) for letter, code in canonical)
    firsts, seconds = zip(*(pair for letter, pair in pairs if normalize("NFC", pair) == letter), strict=True)
    first, second = "".join(set(firsts)) + _HANGUL_FIRST, "".join(set(seconds)) + _HANGUL_SECOND
    # An accent joins its letter across another mark too.
    marks = "".join(filter(combining, letters))
    return re.compile(f"[{second}](?<=[{first}{marks}].)"), re.compile(f".[{second}{marks}]*")
