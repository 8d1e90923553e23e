"""Paratext's six versifications, for the books that have a source here, with their faults mended."""

from collections.abc import Iterator

from onoma.scripture import books
from onoma.scripture.versification import SCHEMES

# Rules to leave out, by how they begin.
_WRONG = {"rso": ("PSA 89:0", "PSA 89:2", "PSA 114:", "PSA 115:", "ISA 3:20")}
_MISSING = {
    # Verses that hold two of the Original, or half of one.
    "eng": (
        "NUM 26:1 = NUM 25:19",
        "NUM 26:1 = NUM 26:1",
        "1SA 20:42 = 1SA 20:42",
        "1KI 22:43 = 1KI 22:43",
        "1CH 12:4 = 1CH 12:4",
        "ISA 64:1 = ISA 63:19",
        "2CO 13:13-14 = 2CO 13:12-13",
    ),
    # As the Russian Protestant scheme has them.
    "rso": (
        "PSA 89:1 = PSA 90:0",
        "PSA 89:2-6 = PSA 90:1-5",
        "PSA 89:6 = PSA 90:6",
        "PSA 114:9",
        "PSA 114:1-9 = PSA 116:1-9",
        "PSA 115:1-10 = PSA 116:10-19",
        "ISA 3:20-25 = ISA 3:21-26",
        "DAN 5:31 = DAN 6:1",
        "DAN 6:1-28 = DAN 6:2-29",
    ),
}


def _is_for_deuterocanon(rule: str, scheme: str) -> bool:
    """Its index has the English numbering, which is the Original's in the books that are mapped here."""
    book = rule[:3]
    if "=" in rule:
        return book in ("WIS", "1MA", "2MA") and f"= {book}" in rule
    # Jerome's Tobit, Judith and Sirach are other texts, which no rule maps.
    return book in books.DEUTEROCANON and not (scheme == "vul" and book in ("TOB", "JDT", "SIR"))


def schemes(files: dict[str, bytes]) -> Iterator[tuple[str, list[str]]]:
    for name in SCHEMES:
        text = files[f"machine/scripture/{name}.vrs.txt"].decode("utf-8-sig")
        rules = (line.removeprefix("#!").partition("#")[0].strip() for line in text.splitlines())
        kept = [
            rule
            for rule in rules
            if (rule.lstrip("&")[:3] in books.ENGLISH_NAMES or _is_for_deuterocanon(rule, name))
            and not ("=" in rule and rule.startswith(_WRONG.get(name, ())))
        ]
        yield name, [*kept, *_MISSING.get(name, ())]
