"""The King James Version with Strong's numbers: a witness to the Received Text, and to what is a name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from builder import sword
from builder.texts import Ref, strongs_id

_ALTERNATIVE = re.compile(r"</reference>([^:<…]*)…?: (?:or|also called|called also),? ([^:<]*)")
_PIECE = re.compile(r'<w lemma="([^"]*)"[^>]*>(.*?)</w>|<[^>]*>|([^<]+)')
_WORD = re.compile(r"[^\W\d_]+(?:[-–][^\W\d_]+)*")


class Token(NamedTuple):
    text: str
    ids: tuple[str, ...]
    # It has a capital, and the translation never writes it without one.
    is_name: bool
    # What the margin offers in its place, as in "Bether: or, of division".
    alternative: tuple[str, ...]


def read(files: dict[str, bytes]) -> dict[Ref, list[Token]]:
    """Every verse. A Psalm's title is its verse 0, and a letter's subscription ends its last verse."""
    verses = {
        ref: (list(_words(markup)), _margin(markup)) for ref, markup in sword.verses(files, "engKJV2006eb")
    }
    vocabulary = {text for words, _ in verses.values() for text, _ in words}
    return {
        ref: [
            Token(text, ids, text[0].isupper() and text.lower() not in vocabulary, margin.get(text, ()))
            for text, ids in words
        ]
        for ref, (words, margin) in verses.items()
    }


def _margin(markup: str) -> dict[str, tuple[str, ...]]:
    return {
        word: tuple(_WORD.findall(alternative))
        for head, alternative in _ALTERNATIVE.findall(markup.replace("–", "-"))
        for word in _WORD.findall(head)[-1:]
    }


def _words(markup: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    for lemma, tagged, plain in _PIECE.findall(sword.NOTE.sub(" ", markup)):
        ids = tuple(strongs_id(*number) for number in re.findall(r"([GH])(\d+)", lemma))
        text = re.sub(r"<[^>]*>|’s?", "", tagged or plain).replace("æ", "e").replace("Æ", "Ae")
        for word in _WORD.findall(text):
            yield word.replace("–", "-"), ids
