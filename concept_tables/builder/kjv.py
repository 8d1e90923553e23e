"""The King James Version with Strong's numbers: a witness to the Received Text, and to what is a name."""

import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from builder.texts import OSIS_BOOKS, Ref, strongs_id

_MODULE = "./usr/share/sword/modules/texts/ztext/engKJV2006eb/"
_CHAPTER = re.compile(r'<chapter [^>]*osisID="(\w+)\.(\d+)"')
_TITLE = re.compile(r'<title canonical="true" type="psalm">(.*?)</title>')
_HEADING = re.compile(r"<title\b.*?</title>")
_NOTE = re.compile(r"<note\b.*?</note>")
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
    verses = {ref: (list(_words(markup)), _margin(markup)) for ref, markup in _verses(files)}
    vocabulary = {text for words, _ in verses.values() for text, _ in words}
    return {
        ref: [
            Token(text, ids, text[0].isupper() and text.lower() not in vocabulary, margin.get(text, ()))
            for text, ids in words
        ]
        for ref, (words, margin) in verses.items()
    }


def _entries(files: dict[str, bytes], testament: str) -> Iterator[str]:
    """The entries of a SWORD zText module: a heading for each book and chapter, then its verses."""
    packed = files[f"{_MODULE}{testament}.bzz"]
    blocks = [
        zlib.decompress(packed[start : start + size])
        for start, size, _ in struct.iter_unpack("<III", files[f"{_MODULE}{testament}.bzs"])
    ]
    for block, start, size in struct.iter_unpack("<IIH", files[f"{_MODULE}{testament}.bzv"]):
        yield blocks[block][start : start + size].decode()


def _verses(files: dict[str, bytes]) -> Iterator[tuple[Ref, str]]:
    for testament in ("ot", "nt"):
        ref = None
        for entry in _entries(files, testament):
            if heading := _CHAPTER.search(entry):
                ref = Ref(OSIS_BOOKS[heading[1]], int(heading[2]), 0)
            elif ref is not None:
                if ref.verse == 0 and ref.book == "PSA" and (title := _TITLE.search(entry)):
                    yield ref, title[1]
                ref = ref._replace(verse=ref.verse + 1)
                yield ref, _HEADING.sub(" ", entry) if testament == "ot" else entry
                if "<chapter eID" in entry:
                    ref = None


def _margin(markup: str) -> dict[str, tuple[str, ...]]:
    return {
        word: tuple(_WORD.findall(alternative))
        for head, alternative in _ALTERNATIVE.findall(markup.replace("–", "-"))
        for word in _WORD.findall(head)[-1:]
    }


def _words(markup: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    for lemma, tagged, plain in _PIECE.findall(_NOTE.sub(" ", markup)):
        ids = tuple(strongs_id(*number) for number in re.findall(r"([GH])(\d+)", lemma))
        text = re.sub(r"<[^>]*>|’s?", "", tagged or plain).replace("æ", "e").replace("Æ", "Ae")
        for word in _WORD.findall(text):
            yield word.replace("–", "-"), ids
