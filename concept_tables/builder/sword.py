"""The Bibles that Debian packages as SWORD zText modules."""

import re
import struct
import zlib
from collections.abc import Iterator

from builder.texts import OSIS_BOOKS, Ref

NOTE = re.compile(r"<note\b.*?</note>")
_CHAPTER = re.compile(r'<chapter [^>]*osisID="(\w+)\.(\d+)"')
_TITLE = re.compile(r'<title canonical="true" type="psalm">(.*?)</title>')
_HEADING = re.compile(r"<title\b.*?</title>")


def verses(files: dict[str, bytes], module: str) -> Iterator[tuple[Ref, str]]:
    """Each verse's OSIS markup. A Psalm's title is its verse 0."""
    for testament in ("ot", "nt"):
        ref = None
        for entry in _entries(files, f"./usr/share/sword/modules/texts/ztext/{module}/{testament}"):
            if heading := _CHAPTER.search(entry):
                ref = Ref(OSIS_BOOKS.get(heading[1], heading[1]), int(heading[2]), 0)
            elif ref is not None:
                if ref.verse == 0 and ref.book == "PSA" and (title := _TITLE.search(entry)):
                    yield ref, title[1]
                ref = ref._replace(verse=ref.verse + 1)
                yield ref, _HEADING.sub(" ", entry) if testament == "ot" else entry
                if "<chapter eID" in entry:
                    ref = None


def _entries(files: dict[str, bytes], stem: str) -> Iterator[str]:
    """A heading for each book and chapter, then its verses."""
    packed = files[f"{stem}.bzz"]
    blocks = [
        zlib.decompress(packed[start : start + size])
        for start, size, _ in struct.iter_unpack("<III", files[f"{stem}.bzs"])
    ]
    for block, start, size in struct.iter_unpack("<IIH", files[f"{stem}.bzv"]):
        yield blocks[block][start : start + size].decode()
