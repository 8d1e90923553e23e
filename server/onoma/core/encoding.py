"""Bytes as text, in the encoding that they were saved in, or a refusal. Never a misreading."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from onoma.core.problems import InputError

_BOM = "\ufeff"
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_UTF_16 = ("utf-16-le", "utf-16-be")
_GUESSABLE = ("cp874", "cp932", "cp949", "gb18030", "big5hkscs", *(f"cp{n}" for n in range(1250, 1259)))
_SUPPORTED = re.compile(
    r"utf-8|ascii|iso8859-\d+|cp(?:125\d|437|85[02]|866|874|93[26]|949|950)|tis-620|koi8-[ru]|mac-\w+"
    r"|euc_(?:jp|kr)|gb\w+|big5\w*"
)
# Some codecs for Shift JIS read a backslash as a yen sign, which would undo PO's escapes.
_ALIASES = {"shift_jis": "cp932", "cp65001": "utf-8"}
# In an XML declaration, in USFM's \ide, and in the header of a PO file, whose lines may break anywhere.
_DECLARATION = re.compile(
    r"""\A\s*<\?xml[^<>]*?encoding\s*=\s*["']([\w-]+)|(?<![^\r\n])\\ide[ \t]+([\w-]+)"""
    r"""|(?<![^\r\n])msgid\s+""\s+msgstr(?:\s*"(?:[^"\\\r\n]|\\.)*")*?"""
    r"""\s*"[^\r\n]*?charset=(?:"\s+")?([\w-]+)"""
)
# Another code page is a rival reading from this share of the likeliest one's confidence.
_RIVAL = 0.8
_CONFLICT = re.compile(r"(?<![^\r\n\ufeff])(?:<{7}|>{7})(?!\S)")


class NotText(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__("is a binary file, not text", path)


class TextFile(NamedTuple):
    """A file's text, and what it takes to write it back as it was. Line ends are untouched."""

    text: str
    encoding: str = "utf-8"
    bom: bool = False
    # The encoding is a code page that nothing declared.
    guessed: bool = False

    def objection(self, addition: str) -> str | None:
        """Why these characters must not be written into the file, if there is a reason."""
        if self.guessed and not addition.isascii():
            reason = f"the file's code page ({self.encoding}) was only guessed"
        elif addition.encode(self.encoding, "replace").decode(self.encoding) != addition:
            reason = f"the file's encoding ({self.encoding}) has no room for it"
        else:
            return None
        return f'"{addition}" was not written, because {reason}. Save the file as UTF-8.'

    def encode(self) -> bytes:
        return (_BOM + self.text if self.bom else self.text).encode(self.encoding)


def codec(name: str) -> str | None:
    """Python's name for `Windows-1252`, `CP-1252` or `1252`, if that is UTF-8 or a code page."""
    try:
        found = codecs.lookup(re.sub(r"(?i)^(?:cp|windows)?[-_ ]?(?=\d+$)", "cp", name)).name
    except (LookupError, ValueError):
        return None
    found = _ALIASES.get(found, found)
    return found if _SUPPORTED.fullmatch(found) else None


def declared_encoding(text: str) -> str | None:
    """The codec that a file itself names."""
    match = (
        _DECLARATION.search(text) if any(word in text for word in ("<?xml", "\\ide", "charset=")) else None
    )
    return match and codec(match[match.lastindex or 0])


def decode(data: bytes, path: Path, stated: str | None = None) -> TextFile:
    """Read a text file. `stated` is the codec that its project gives for files that name none."""
    known = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if not known and _is_binary(data.count(0), len(data)):
        known = _likeliest(data, path, _UTF_16)
    known = known or _unmarked(data, stated)
    encoding = known or _likeliest(data, path, (*_UTF_16, *_GUESSABLE))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(re.findall("\r\n?|\n", data[: error.start].decode(encoding))) + 1
        byte = f"0x{data[error.start]:02X}"
        message = f"has a byte ({byte}) that is not {encoding.upper()} text. Type that character again."
        raise InputError(message, path, line) from None
    if _is_binary(text.count("\0"), len(text)):
        raise NotText(path)
    refuse_conflict(text, path)
    guessed = not known and encoding not in _UTF_16
    return TextFile(text.removeprefix(_BOM), encoding, text.startswith(_BOM), guessed)


def may_hold_conflict(text: str) -> bool:
    return "<" * 7 in text or ">" * 7 in text


def refuse_conflict(text: str, path: Path | None) -> None:
    """A merge that is not finished holds two texts, so neither checking nor fixing it makes sense."""
    if may_hold_conflict(text) and (marker := _CONFLICT.search(text)):
        message = "has git's conflict markers. Finish the merge: until then it is neither read nor changed."
        raise InputError(message, path, text.count("\n", 0, marker.start()) + 1)


def _is_binary(zeros: int, length: int) -> bool:
    # Real drafts have a stray NUL or two.
    return zeros > 2 + length // 100


def _unmarked(data: bytes, stated: str | None) -> str | None:
    """UTF-8 if the bytes are that, even with a few stray ones, else what is declared."""
    text = data.decode(errors="ignore")
    stray = len(data) - len(text.encode())
    if not stray and not text.isascii():
        return "utf-8"
    # XML and PO that declare nothing are read elsewhere as UTF-8, and must not gain letters in a code page.
    if not stray and (text.startswith("<") or "\nmsgstr" in text):
        stated = None
    declared = declared_encoding(text) or stated
    if not stray:
        return declared or "utf-8"
    # A code page makes some valid sequences by chance, but hardly ever as many as invalid bytes.
    valid = len(text) - len(text.encode("ascii", "ignore"))
    return "utf-8" if valid >= stray * (10 if declared else 1) else declared


def _likeliest(data: bytes, path: Path, among: tuple[str, ...]) -> str:
    import chardet

    found = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=among, no_match_encoding=among[0], compat_names=False
    )
    if not (best := found[0]["encoding"]):
        raise NotText(path)
    close = (
        each["encoding"] or best for each in found if each["confidence"] >= _RIVAL * found[0]["confidence"]
    )
    readings = {data.decode(name, "replace"): name for name in reversed(list(close))}
    if len(readings) > 1:
        names = sorted(readings.values())
        setting = f", or state its code page in onoma.yaml, such as `encoding: {names[0]}`"
        advice = "Save it as UTF-8" + ("" if path.suffix.lower() in (".yaml", ".yml") else setting)
        raise InputError(f"is not UTF-8, and its encoding could be {' or '.join(names)}. {advice}.", path)
    return best
