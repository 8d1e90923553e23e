"""Where a word needs a space beside it."""

import unicodedata

from onoma.core.runs import WORD_BREAK, Cut, runs_of
from onoma.core.text import is_unspaced, word_spans

_TSHEG = "་"
# What parts words or syllables where spaces do not.
JOINTS = (_TSHEG, WORD_BREAK)
_QUOTES = "\"'"


def spaced(before: str, words: str, after: str) -> str:
    """Words with what must part them from the text on each side."""
    left, right = " " * _needs_space_after(before, words), " " * _needs_space_before(words, after)
    for joint in JOINTS if is_unspaced(words) else ():
        if _is_tibetan(words[0]) if joint == _TSHEG else joint in before + after:
            left += joint * is_unspaced(_last_letter(before))
            right += joint * is_unspaced(after)
            break
    return left + words + right


def _needs_space_after(text: str, word: str) -> bool:
    """Whether a space belongs between the end of the text and a word."""
    last = _last_letter(text)
    if not last or last.isspace() or _is_tight(last) or _is_tight(word[0]):
        return False
    return not ends_in_opening(text)


def _needs_space_before(word: str, text: str) -> bool:
    """Whether a space belongs between a word and the start of the text."""
    if not text or text[0].isspace() or _is_tight(text[0]) or _is_tight(_last_letter(word)):
        return False
    return not starts_with_closing(text)


def ends_in_opening(text: str) -> bool:
    """Whether the text ends in a bracket or quotation mark that opens. “ and » go either way."""
    rest = text
    while rest and _is_quote(rest[-1]) and len(text) - len(rest) < 8:
        rest = rest[:-1]
    if rest and (unicodedata.category(rest[-1]) == "Ps" or rest[-1] in "¿¡"):
        return True
    return rest != text and (not rest or rest[-1].isspace() or rest[-1] in ":—")


def starts_with_closing(text: str) -> bool:
    """Whether the text starts with punctuation that follows a word without a space."""
    if _is_quote(text[0]):
        return not text[1:2].isalnum()
    return unicodedata.category(text[0]) in ("Pe", "Po") and text[0] not in "¿¡&#%@*\\"


def word_boundary(text: str, offset: int) -> int:
    """The place itself, or the end of the word or syllable that it is inside."""
    for run in runs_of(text):
        if run.starts[0] < offset < run.ends[-1]:
            starts = (at for index, at in enumerate(run.starts) if run.cut(index) > Cut.ENDING)
            return next((at for at in starts if at >= offset), run.ends[-1])
    return next((end for start, end in word_spans(text) if start < offset < end), offset)


def _is_tibetan(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("TIBETAN")


def _is_quote(letter: str) -> bool:
    return letter in _QUOTES or unicodedata.category(letter) in ("Pi", "Pf")


def _is_tight(letter: str) -> bool:
    """Letters of scripts without spaces, their punctuation, and the long dash take no space."""
    wide_punctuation = unicodedata.east_asian_width(letter) in "WF" and unicodedata.category(letter)[0] == "P"
    return is_unspaced(letter) or wide_punctuation or letter in "—་"


def _last_letter(text: str) -> str:
    return next((letter for letter in reversed(text) if unicodedata.category(letter)[0] != "M"), text[-1:])
