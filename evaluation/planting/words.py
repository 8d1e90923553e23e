"""The stretches of a verse that may be a name: words, or runs of letters where a script has no spaces."""

from collections.abc import Iterator

import regex

_UNSPACED = r"\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_LETTERS = (
    rf"[\p{{L}}--[{_UNSPACED}\p{{Hiragana}}]][[\p{{L}}\p{{M}}\u200c\u200d]--[{_UNSPACED}\p{{Hiragana}}]]*"
)
# Katakana sets a name apart in Japanese as spaces do elsewhere.
WORD = regex.compile(rf"{_LETTERS}(?:['’・-]{_LETTERS})*", regex.V1)
# The least that a name can begin or end with: a letter with its leading vowel, marks, stacked letters and
# closing consonant, or a whole Tibetan syllable.
_PIECE = regex.compile(
    r"[\p{Tibetan}&&[\p{L}\p{M}]]+"
    rf"|\p{{Logical_Order_Exception}}?[[{_UNSPACED}]&&\p{{L}}]"
    r"(?:[\u1039\u17d2]\p{L}|\p{M}|\p{L}\u1037?\u103a|[ะาำະາຳ])*",
    regex.V1,
)
_WITHIN_A_NAME = ("", "་")
_MOST_PIECES = 8
UNSPACED_LETTER = regex.compile(rf"[{_UNSPACED}\p{{Hiragana}}\p{{Katakana}}]")


def pieces(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _PIECE.finditer(text)]


def runs(text: str) -> Iterator[str]:
    """Every short run of whole pieces."""
    spans = pieces(text)
    for first, (start, reached) in enumerate(spans):
        yield text[start:reached]
        for begin, end in spans[first + 1 : first + _MOST_PIECES]:
            if text[reached:begin] not in _WITHIN_A_NAME:
                break
            reached = end
            yield text[start:end]
