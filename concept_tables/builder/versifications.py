"""Paratext's six versifications, for the books that have a source here, with their faults mended."""

from collections.abc import Iterator

from onoma.scripture import books
from onoma.scripture.versification import SCHEMES

# Rules to leave out, by how they begin.
_WRONG = {
    "rsc": ("PSA 89:0", "PSA 89:2"),
    "rso": ("PSA 89:0", "PSA 89:2", "PSA 86:", "PSA 114:", "PSA 115:", "ISA 3:"),
}
_RUSSIAN = ("PSA 89:1 = PSA 90:0", "PSA 89:2-6 = PSA 90:1-5", "PSA 89:6 = PSA 90:6")
# Mostly the verses that hold two of the Original, which Paratext's files leave out.
_MISSING = {
    "eng": (
        "NUM 26:1 = NUM 25:19",
        "NUM 26:1 = NUM 26:1",
        "1SA 20:42 = 1SA 20:42",
        "1KI 22:43 = 1KI 22:43",
        "1CH 12:4 = 1CH 12:4",
        "ISA 64:1 = ISA 63:19",
    ),
    "rsc": _RUSSIAN,
    "rso": (
        *_RUSSIAN,
        "PSA 86:1 = PSA 87:1",
        "PSA 86:2-7 = PSA 87:2-7",
        "PSA 114:1-9 = PSA 116:1-9",
        "PSA 115:1-10 = PSA 116:10-19",
        "DAN 5:31 = DAN 6:1",
        "DAN 6:1-28 = DAN 6:2-29",
    ),
}


def schemes(files: dict[str, bytes]) -> Iterator[tuple[str, list[str]]]:
    for name in SCHEMES:
        text = files[f"machine/scripture/{name}.vrs.txt"].decode("utf-8-sig")
        rules = (line.removeprefix("#!").partition("#")[0].strip() for line in text.splitlines())
        kept = [
            rule
            for rule in rules
            if rule.lstrip("&")[:3] in books.ENGLISH_NAMES
            and not ("=" in rule and rule.startswith(_WRONG.get(name, ())))
        ]
        yield name, [*kept, *_MISSING.get(name, ())]
