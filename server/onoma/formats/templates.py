"""The syntaxes in which programs fill in a message, and how each spells the characters that it reserves."""

import re
from functools import lru_cache

JAVA = "java"
PRINTF = "printf"
BRACES = "braces"
TILDE = "tilde"

_SPELLINGS = {
    JAVA: {"'": "''", "{": "'{'", "}": "'}'"},
    PRINTF: {"%": "%%"},
    BRACES: {"{": "{{", "}": "}}"},
    TILDE: {"~": "~~"},
}
# By gettext's flags, such as c-format.
_BY_FLAG = {
    flag: syntax
    for syntax, flags in {
        JAVA: "java",
        PRINTF: "c objc python java-printf javascript perl php awk tcl lua ruby go d elisp librep"
        " gcc-internal gfc-internal object-pascal boost smalltalk ycp",
        BRACES: "python-brace csharp c++ rust",
        TILDE: "lisp scheme",
    }.items()
    for flag in flags.split()
}


@lru_cache(maxsize=64)
def flagged(comments: str) -> str:
    """The syntaxes that the flags of a PO entry name, with spaces between."""
    flags = re.findall(r"(?<=[\s,])(?:possible-)?([\w+-]+)-format\b", comments)
    return " ".join(sorted({_BY_FLAG[flag] for flag in flags if flag in _BY_FLAG}))


def literal(words: str, syntax: str) -> str:
    """The words as a message must spell them for its program to show them."""
    spellings = {mark: spelt for each in syntax.split() for mark, spelt in _SPELLINGS[each].items()}
    # In Java, two quoted braces in a row would have an apostrophe between them.
    return words.translate(str.maketrans(spellings)).replace("{''}", "{}")


def unspelt(code: str, syntax: str) -> str:
    """The one character that this stands for in a message, if it does."""
    return next(
        (mark for each in syntax.split() for mark, its in _SPELLINGS[each].items() if its == code), ""
    )
