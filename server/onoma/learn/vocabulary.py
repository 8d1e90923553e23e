"""What `tokens` and `sounds` do to one word, done to a whole vocabulary at once, which is far quicker.

No word may have a line break.
"""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np

from onoma.core import tokens
from onoma.core.model import Concept
from onoma.core.text import FOLDED, ROMAN, recompose
from onoma.learn.arrays import Ints, grouped, in_stretches, ints
from onoma.lexicon.forms import sounds
from onoma.lexicon.forms.variation import bare_lines

# So many words stay in the processor's cache.
_BLOCK = 4096


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<i4")


def plain_words(chunks: Sequence[str]) -> list[str]:
    """Each chunk's word if it is one plain word, and else an empty string."""
    words = [chunk.rstrip(tokens.CLOSING_MARKS) for chunk in chunks]
    others = _lines(_translated(words, tokens.NO_PLAIN_LETTERS), words)
    return [word if tokens.is_plain(word, other) else "" for word, other in zip(words, others, strict=True)]


def keys_of(words: Sequence[str]) -> list[str]:
    keys = list(map(tokens.keyed, words, _lines(recompose(_translated(words, FOLDED)), words)))
    # A check follows, and asks for the same words.
    tokens.KEYS.update(zip(words, keys, strict=True))
    return keys


def romanised(words: Sequence[str]) -> list[str]:
    spoken = _lines(sounds.as_spoken("\n".join(words)), words)
    return _lines(sounds.undoubled(_translated(spoken, ROMAN)), words)


def spellings_of(concepts: Sequence[Concept]) -> list[tuple[str, ...]]:
    """A concept with none has the empty one."""
    written = list(map(sounds.written_forms, concepts))
    romans = iter(romanised([word.replace("\n", " ") for words in written for word in words]))
    return [tuple(dict.fromkeys(filter(None, islice(romans, len(words))))) or ("",) for words in written]


def outlines(romans: Sequence[str]) -> list[str]:
    return _lines(sounds.outline("\n".join(romans)), romans)


def recoded(keys: Sequence[str]) -> tuple[list[str], Ints]:
    """Their bare letters in low code points, which are compared far sooner, and each one's uses."""
    points, letter = grouped(code_points(bare_lines("\n".join([key[1:] for key in keys]))))
    is_break = points == ord("\n")
    codes = np.where(is_break, 0, np.arange(1, len(points) + 1))
    return text_of(codes[letter]).split("\0"), np.bincount(letter)[~is_break]


def _translated(words: Sequence[str], table: Mapping[int, str]) -> str:
    """As `str.translate` would give them, a word on each line."""
    blocks = (words[start : start + _BLOCK] for start in range(0, len(words), _BLOCK))
    return "\n".join(_translated_block("\n".join(block), table) for block in blocks)


def _translated_block(text: str, table: Mapping[int, str]) -> str:
    points, letter = grouped(code_points(text))
    pieces = ["\n" if point == ord("\n") else table[point] for point in points.tolist()]
    at = in_stretches(ints(list(map(len, pieces))), letter)
    return text_of(code_points("".join(pieces))[at])


def text_of(points: Ints) -> str:
    return points.astype("<i4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def _lines(text: str, words: Sequence[str]) -> list[str]:
    return text.split("\n") if words else []
