"""A glossary's cell as people fill it: with alternatives, notes in brackets, and a web editor's markup."""

import html
import re
from collections.abc import Sequence

_BRACKETS = r"(?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*+\]|（[^（）]*+）)"
# Before or after a form. In the middle they are part of it: Cocos (Keeling) Islands.
_NOTE = re.compile(rf"^{_BRACKETS}\s+|(?:\s*{_BRACKETS})++(?=\s*(?:[;,/]|$))")
_MOST_WORDS = 4
_NUMBERING = re.compile(r"^\d[.)] ")
# The second half of Benutzer/in, Lehrer/-innen and usuario/a is an ending.
_ENDING = re.compile(r"(?<=\w{3})/(?:-\w+|in|innen|[aeors]{1,2})\b")
_NOT_TRANSLATED = re.compile(r"(?i)\W*(?:dnt|do(?: not|n'?t) translate|(?:un|non-?)translatable)\W*")
_ELEMENT = re.compile(r"<(\w++)(?:\s[^<>]*+)?>([^<>]*+)</\1>")
_ENTITY = re.compile(r"&#?\w++;")
_DEEPEST = 4


def without_markup(text: str) -> str:
    """A tag that is never closed may be the term itself."""
    for _ in range(_DEEPEST * ("</" in text)):
        text = _ELEMENT.sub(r"\2", text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def alternatives(sources: Sequence[str], targets: Sequence[str]) -> tuple[list[str], list[str]]:
    """The forms of both sides. A sign that both have, as in TCP/IP or "Input/Output", is part of the term."""
    sides = [[_NOTE.sub("", text).strip() or text for text in side] for side in (sources, targets)]
    source, target = map(" ".join, sides)
    # Names and sentences have commas of their own, and sentences have semicolons.
    is_short = all(len(part.split()) <= _MOST_WORDS for part in source.split(";"))
    signs = {
        " / ": True,
        "/": not ("/" in source and "/" in target),
        ";": is_short,
        ",": source.islower() and not ("," in source and "," in target),
    }
    pattern = "|".join(rf"\s*{sign}\s*" for sign, parts in signs.items() if parts)
    return _split(sides[0], pattern), _split(sides[1], pattern)


def says_not_translated(text: str) -> bool:
    return _NOT_TRANSLATED.fullmatch(text) is not None


def _split(texts: Sequence[str], pattern: str) -> list[str]:
    forms = []
    for text in texts:
        parts = re.split(pattern, _ENDING.sub("", text) if len(text) > 5 else text)
        # I/O, km/h, 1,000 and an address are one form each.
        is_list = all(len(part) > 1 or part > "\u2e80" for part in parts) and not re.search(
            r"\d[,/]\d|://|</", text
        )
        forms += [_NUMBERING.sub("", part) for part in parts] if is_list and parts != [text] else [text]
    return forms
