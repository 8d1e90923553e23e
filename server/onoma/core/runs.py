"""Stretches of a script that puts no spaces between words, and where a name may begin or end in them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import regex

from onoma.core.memo import Memo
from onoma.core.text import FOLDED_WORDS, LEADING_VOWELS, NAME_DOTS, UNSPACED_WORD, UNSPACED_WORDS
from onoma.core.tokens import LOWER, Token

WORD_BREAK = "\u200b"
# What may stand inside a name, and is no part of its key.
JOINERS = regex.compile(rf"[\p{{Cf}}\p{{Variation_Selector}}{NAME_DOTS}]+")
_UNSPACED_WORD = regex.compile(rf"(?V1){UNSPACED_WORD}")
_RUN = regex.compile(rf"(?V1){UNSPACED_WORDS}(?:{JOINERS.pattern}{UNSPACED_WORDS})*")
# A quick test that spares most texts the slow one.
_PERHAPS_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u2e80-\uabff\uf900-\U0010ffff]")
# Most Chinese is plain characters and punctuation, and may be cut anywhere.
_HAN = re.compile("[\u4e00-\u9fff]+")
_PLAIN_HAN = re.compile("[\u4e00-\u9fff ，。、：；！？「」『』（）“”‘’—…]*")


class Cut(IntEnum):
    """What the script says of the place before a letter."""

    # Inside a syllable.
    NEVER = 0
    # Before a case ending that Tibetan writes into the name's last syllable.
    ENDING = 1
    # Inside a word in katakana, or inside one between zero-width spaces.
    INSIDE = 2
    OPEN = 3


# The letters that are not simply a letter ("o") or a mark ("m"), by the kind that `cut_in` knows them as.
_LETTERS_OF_KIND = {
    # Vowels that are written after their consonant, and the sign of repetition.
    "m": "ะาำๅະາຳຽ々",
    # The Burmese prefix a- is as little the end of a name as those vowels are.
    "l": LEADING_VOWELS + "အ",
    # Marks that need a consonant after them.
    "n": "\u0e31\u0e37\u0eb1\u0ebb\u17d0\u17d2",
    # Marks that make their consonant the end of the syllable before. The Burmese virama does both.
    "f": "\u0e4c\u0ecc\u103a\u17cb\u17cd",
    "s": "\u1039",
    # Small katakana and the sign of length. Any other katakana is "k".
    "K": "ァィゥェォッャュョーｧｨｩｪｫｯｬｭｮｰﾞﾟ",
    # The letters that begin Tibetan case endings. Any other Tibetan letter is "t".
    "a": "འ",
    "r": "སར",
    "|": WORD_BREAK + NAME_DOTS,
}
_LISTED = {letter: kind for kind, letters in _LETTERS_OF_KIND.items() for letter in letters}
_KIND = regex.compile(
    r"(?P<m>\p{M})|(?=\p{L})(?:(?P<k>\p{Katakana})|(?P<t>\p{Tibetan})|(?P<o>.))|(?P<x>\p{Cf})"
)
KINDS = Memo[int, str](
    lambda point: _LISTED.get(chr(point)) or ((kind := _KIND.match(chr(point))) and kind.lastgroup) or "|"
)
# How many letters before a place, and from it on, tell what it is.
BEFORE, AFTER = 2, 3
_CUTS = (
    (re.compile(r".\||..\|"), Cut.OPEN),
    (re.compile(r"..[mnfsK]|.[lns]|nm|...m?[fs]"), Cut.NEVER),
    (re.compile(r"..(?:a[mt]?|r)\|"), Cut.ENDING),
    (re.compile(r"..[tar]"), Cut.NEVER),
    (re.compile(r".[kK]k|[kK]mk"), Cut.INSIDE),
)


def cut_in(kinds: str, marks_words: bool) -> Cut:
    """The cut amid letters of these kinds. `marks_words` says that their run has zero-width spaces."""
    otherwise = Cut.INSIDE if marks_words else Cut.OPEN
    return next((cut for pattern, cut in _CUTS if pattern.match(kinds)), otherwise)


_CUT_AMID = Memo[tuple[str, bool], Cut](lambda around: cut_in(around[0].translate(KINDS), around[1]))


class Run(NamedTuple):
    """A stretch of a script without spaces, folded."""

    letters: str
    # For each folded letter, where it starts and ends in the text.
    starts: Sequence[int]
    ends: Sequence[int]
    # With a margin of spaces at each end. Empty if it may be cut anywhere.
    written: str
    marks_words: bool

    def cut(self, index: int) -> Cut:
        if index == len(self.letters) or not self.written:
            return Cut.OPEN
        if index and self.starts[index] == self.starts[index - 1]:
            return Cut.NEVER
        at = self.starts[index] - self.starts[0]
        return _CUT_AMID[self.written[at : at + BEFORE + AFTER], self.marks_words]

    def token(self, start: int, end: int) -> Token | None:
        """None if that would cut a syllable. A token that is only part of a word is not free."""
        first, last = self.cut(start), self.cut(end)
        if first <= Cut.ENDING or last is Cut.NEVER:
            return None
        key = LOWER + self.letters[start:end]
        # The constructor would take twice as long.
        return tuple.__new__(
            Token, (self.starts[start], self.ends[end - 1], key, Cut.INSIDE not in (first, last))
        )


@lru_cache(maxsize=1 << 12)
def however_spaced(letters: str) -> re.Pattern[str]:
    """Where spaces do not part words, typists put one wherever a line should break, even inside a name."""
    return re.compile(" ?".join(letters))


def unspaced_runs(text: str) -> Iterable[regex.Match[str] | re.Match[str]]:
    if not _PERHAPS_UNSPACED.search(text):
        return ()
    return (_HAN if _PLAIN_HAN.fullmatch(text) else _RUN).finditer(text)


def runs_of(text: str) -> Iterator[Run]:
    for match in unspaced_runs(text):
        (start, end), written = match.span(), match[0]
        if match.re is _HAN:
            yield Run(written, range(start, end), range(start + 1, end + 1), "", False)
            continue
        padded = " " * BEFORE + written + " " * AFTER
        if not JOINERS.search(written) and unicodedata.is_normalized("NFKC", written):
            yield Run(written, range(start, end), range(start + 1, end + 1), padded, False)
            continue
        letters: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        for letter in _UNSPACED_WORD.finditer(text, start, end):
            letters.append(folded := FOLDED_WORDS[letter[0]])
            starts += [letter.start()] * len(folded)
            ends += [letter.end()] * len(folded)
        yield Run("".join(letters), starts, ends, padded, WORD_BREAK in written)
