"""The encoding that a PO or XML file says it has."""

import codecs
import re

_DECLARATION = re.compile(
    r"""\A\ufeff?<\?xml[^<>]*?encoding\s*=\s*["']([\w-]+)"""
    r"""|(?:^|(?<=\\n)|(?<=msgstr\ ))"?Content-Type:[^"\r\n]{0,40}charset=([\w-]+)""",
    re.MULTILINE,
)
_CODE_PAGE = re.compile(
    r"ascii|iso8859-\d+|cp(?:125\d|850|874|866|932|949)|tis-620|koi8-[ru]|euc_(?:jp|kr)|gb\w+|big5\w*"
)


def declared_code_page(head: str) -> str | None:
    """The codec that the beginning of a file names, unless that is Unicode or unknown."""
    match = _DECLARATION.search(head, 0, 16_384)
    try:
        name = codecs.lookup(match[1] or match[2]).name if match else ""
    except LookupError:
        return None
    # Some codecs for Shift JIS read a backslash as a yen sign, which would undo PO's escapes.
    name = name.replace("shift_jis", "cp932")
    return name if _CODE_PAGE.fullmatch(name) else None
