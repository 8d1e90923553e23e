"""Words in any script, and the folding under which two spellings count as the same."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

import regex

from onoma.core.memo import Memo
from onoma.core.segments import Span

APOSTROPHES = "'’‘ʼʻʹ`´′ꞌ"
HYPHENS = "-‐‑־"
# What parts the pieces of a name in Japanese and Chinese, and the syllables of any word in Tibetan.
NAME_DOTS = "・･·‧•\u0f0b\u0f0c"
# Thai and Lao write these before the consonant that they follow.
LEADING_VOWELS = "เแโใไເແໂໃໄ"

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\p{Yi}"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}{APOSTROPHES}]]"
_RUN = rf"{_LETTER}[{_LETTER}\p{{M}}]*"

SPACED_WORD = rf"{_RUN}(?:(?:[{APOSTROPHES}]|\p{{Cf}}+\p{{M}}*){_RUN})*"
_UNSPACED_BASE, _UNSPACED_MARK = rf"[[{_UNSPACED}]&&\p{{L}}]", r"[\p{M}\uff9e\uff9f]"
UNSPACED_WORD = rf"{_UNSPACED_BASE}{_UNSPACED_MARK}*"
UNSPACED_WORDS = rf"{_UNSPACED_BASE}[{_UNSPACED_BASE}{_UNSPACED_MARK}]*"

# A word runs on over apostrophes and invisible characters, but not over hyphens. In a script
# without spaces each letter, with its marks, is a word.
WORD = regex.compile(rf"(?V1){SPACED_WORD}|{UNSPACED_WORD}")
UNSPACED_LETTER = regex.compile(rf"(?V1){_UNSPACED_BASE}")

# Marks that writers put in or leave out at will: Hebrew points, Arabic and Syriac vowels, Greek
# accents, stress marks in Cyrillic, and the dot that Turkish İ leaves behind.
_OPTIONAL_MARK = regex.compile(
    rf"(?V1)[{NAME_DOTS}"
    r"\p{Cf}\p{Variation_Selector}\u034f\u0640\u064b-\u065f\u0670"
    r"[\p{M}&&[\p{Hebrew}\p{Arabic}\p{Syriac}]]]"
)
_OPTIONAL_ACCENT = regex.compile(
    r"(?<=\p{Greek})[\u0300-\u036f]+|(?<=\p{Cyrillic})[\u0300\u0301]|(?<=i)\u0307"
)
# A quick test that spares Latin letters the slow one.
_ACCENT = re.compile("[\u0300-\u036f](?<![\0-\u02ff][^\u0307])")
_SAME_LETTER = dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-") | {"ı": "i", "ٱ": "ا"}


def _fold_letter(point: int) -> str:
    letter = chr(point)
    letters = unicodedata.normalize("NFKD", _SAME_LETTER.get(letter, letter)).casefold()
    return _OPTIONAL_MARK.sub("", letters)


def _romanise_letter(point: int) -> str:
    # Most runs read a cached result, and need not load it.
    from anyascii import anyascii

    roman = "".join(filter(str.isalpha, anyascii(chr(point)))).lower()
    # A letter with no sound of its own carries a vowel: alef, ayin, အ.
    return roman or "a" * (unicodedata.category(chr(point)) == "Lo")


# Tables for `str.translate`. The second leaves only small letters from a to z.
FOLDED, ROMAN = Memo(_fold_letter), Memo(_romanise_letter)


def fold(text: str) -> str:
    """Drop what makes no difference to a name: case, normalisation, optional marks, invisibles."""
    if text.isascii():
        return text.lower().replace("`", "'")
    return recompose(text.translate(FOLDED))


# For words and letters that come again and again.
FOLDED_WORDS = Memo(fold)


def recompose(letters: str) -> str:
    """The part of folding that depends on a letter's neighbours."""
    if _ACCENT.search(letters):
        letters = _OPTIONAL_ACCENT.sub("", letters)
    return unicodedata.normalize("NFC", letters)


def words(text: str) -> list[str]:
    return WORD.findall(text)


def word_spans(text: str, start: int = 0) -> Iterator[Span]:
    return (Span(*match.span()) for match in WORD.finditer(text, start))


def beginning_with(in_order: Sequence[str], start: str) -> Sequence[str]:
    """Those among sorted words."""
    return in_order[bisect_left(in_order, start) : bisect_left(in_order, start + "\U0010ffff")]


def line_starts(text: str) -> list[int]:
    """Only CR and LF end a line, as in an editor."""
    lines = text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
    return [0, *accumulate([len(line) + 1 for line in lines[:-1]])]


def count_line_ends(text: str, start: int, end: int) -> int:
    return text.count("\n", start, end) + text.count("\r", start, end) - text.count("\r\n", start, end)


def is_hangul(letter: str) -> bool:
    """Whether it is a Hangul syllable, which holds two or three letters."""
    return "가" <= letter <= "힣"


def is_unspaced(text: str) -> bool:
    """Whether the text begins with a letter of a script that puts no spaces between words."""
    return not text.isascii() and UNSPACED_LETTER.match(text) is not None
