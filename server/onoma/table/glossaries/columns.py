"""A spreadsheet's rows as glossary entries: finding the headings, and what each column holds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from onoma.core.problems import InputError, Problem
from onoma.core.text import fold
from onoma.table.glossaries import languages
from onoma.table.glossaries.cells import says_not_translated
from onoma.table.glossaries.entries import (
    BUNDLED_NAME,
    KEEP,
    PART_OF_SPEECH,
    Entry,
    is_ruled_out,
    keeps_source,
)
from onoma.table.glossaries.languages import Languages
from onoma.table.names_table import KEYS

# Titles and export details may stand above the headings.
HEADING_ROWS = 50
NO_HEADINGS = (
    'has no row of headings. Head two columns "source" and "target", or with languages such as "en" and "es".'
)

_ROWS_OF_DETAILS = 4
_OMEGAT = (".txt", ".tab", ".utf8")
_WRITTEN = ("id", "source", "rendering", "accept", "reject")
_EXTRA = (*(key for key in KEYS if key not in _WRITTEN), BUNDLED_NAME)
_HEADINGS = {key: key for key in ("id", "status", BUNDLED_NAME, *KEYS)} | {
    heading: key
    for key, headings in {
        "id": "concept,concept id,strong,strongs,strong's,strong's number",
        "source": "src,original",
        "rendering": "target,tgt,translation,translated",
        "accept": "accepted,variant,variants,synonym,synonyms,alternative,alternatives",
        "reject": "rejected,deprecated,forbidden,do not use",
        "other_words": "other words",
        "status": "term status,usage status",
        PART_OF_SPEECH: "part of speech,partofspeech,pos",
    }.items()
    for heading in headings.split(",")
}
# `Source term (en)` and `target_text` say the same as `source` and `target`.
_TRIMMINGS = re.compile(r"(?: (?:terms?|text|names?|words?|forms?))?(?: ?[(\[].*[)\]])?[:*]?$")
_TERM = ("term", "terms", "name", "names", "word")
# Also codes of languages, but more often not.
_DOUBTFUL = ("id", "no", "no.", "cat")
# A comma or a line break can be part of a term or a sentence, so only some columns are split at them.
_SEPARATORS = {"accept": "|;,\n", "reject": "|;,\n", "verses": "|\n", "dismiss": "|\n"}


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


class Headings(NamedTuple):
    # How surely the row is one of headings, from 1 to 3.
    confidence: int
    position: int


def find_headings(rows: Sequence[Row], wanted: Languages) -> Headings | None:
    """The first of the likeliest rows."""
    rated = (Headings(_confidence(row.cells, wanted), n) for n, row in enumerate(rows[:HEADING_ROWS]))
    best = max(rated, key=lambda headings: headings.confidence, default=None)
    if not best or not best.confidence:
        return None
    # A glossary without headings may have the entry "English, Inglés" among its others.
    above = sum(sum(map(bool, map(str.strip, row.cells))) > 1 for row in rows[: best.position])
    return best if best.confidence == 3 or above <= _ROWS_OF_DETAILS * (best.confidence - 1) else None


def without_headings(rows: Sequence[Row], path: Path) -> Iterator[Entry | Problem]:
    """Source, target and a comment, as OmegaT has them. One column lists what is not to be translated."""
    rows = [Row(line, [*cells, ""]) for line, cells in rows if "".join(cells).strip()[:1] not in ("", "#")]
    widths = Counter(max(n for n, cell in enumerate(cells, 1) if cell.strip()) for _, cells in rows)
    is_list = set(widths) == {1}
    is_omegat = path.suffix.lower() in _OMEGAT
    fitting = sum(count for width, count in widths.items() if width > 1 and (is_omegat or width <= 3))
    # Some headings are there, so the columns may be any. Yet "name" and "target" are terms too.
    headings = sum(bool(_key(cell)) or fold(cell) in _TERM for _, cells in rows[:1] for cell in cells)
    if not is_list and (2 * fitting <= len(rows) or headings > is_omegat):
        raise InputError(NO_HEADINGS, path)
    if is_list:
        first = rows[0].cells[0].strip()
        is_heading = (
            _key(first) or fold(first) in _TERM or languages.is_known(first) or says_not_translated(first)
        )
        yield Problem("has one column, so it is read as a list of terms that are not to be translated", path)
        yield from (
            Entry({"source": [cells[0]], KEEP: ["yes"]}, line) for line, cells in rows[bool(is_heading) :]
        )
        return
    if not is_omegat:
        yield Problem("has no headings, so its first two columns are read as source and target", path)
    for line, (source, target, *_) in rows:
        yield Entry({"source": _split(source, "|"), "rendering": _split(target, "|")}, line)


def entries(rows: Sequence[Row], wanted: Languages, path: Path) -> Iterator[Entry | Problem]:
    """The entries under the headings, which are the first row."""
    headings = rows[0].cells
    keys, notices = _keys(rows[0], wanted, path)
    yield from notices
    is_export = tuple(keys[: len(_WRITTEN)]) == _WRITTEN
    for line, cells in rows[1:]:
        values: dict[str, list[str]] = {}
        for key, cell in zip(keys, cells, strict=False):
            if key and cell.strip():
                values.setdefault(key, []).extend(_split(cell, _SEPARATORS.get(key, "|")))
        if not values or cells == headings:
            continue
        # A row number would mean nothing in a table.
        if not is_export and "source" in values and values.get("id", [""])[0].strip().isdigit():
            del values["id"]
        terms = "".join((*values.get("source", ()), *values.get("rendering", ())))
        if any(map(str.strip, cells[len(headings) :])):
            yield Problem("the row has more cells than there are headings. Check its quotes.", path, line)
        elif "\n" in terms and re.search("[,;\t]", terms):
            yield Problem("a cell runs on over the next rows. Check its quotes.", path, line)
        else:
            if any(map(keeps_source, headings, cells)):
                values[KEEP] = ["yes"]
            if any(map(is_ruled_out, values.pop("status", ()))):
                values.setdefault("reject", []).extend(values.pop("rendering", ()))
            yield Entry(values, line, is_export)


def rows_of(exported: Sequence[Entry]) -> list[list[str]]:
    """Headings and rows that `entries` reads back. The rarer columns are there only if they are used."""
    keys = [*_WRITTEN, *(key for key in _EXTRA if any(entry.values.get(key) for entry in exported))]
    rows = [
        [_join(entry.values.get(key, ()), _SEPARATORS.get(key, "|")) for key in keys] for entry in exported
    ]
    return [["target" if key == "rendering" else key for key in keys], *rows]


def _key(heading: str) -> str | None:
    words = " ".join(fold(heading).replace("_", " ").split())
    return _HEADINGS.get(words) or _HEADINGS.get(_TRIMMINGS.sub("", words)) if len(words) < 60 else None


def _named_keys(cells: Sequence[str]) -> list[str | None]:
    """What the headings say outright. Beside a target and no source, `Term` or `Name` is the source."""
    keys = [_key(cell) for cell in cells]
    unnamed = (cell for cell in cells if fold(cell.strip()) not in _DOUBTFUL)
    if "rendering" in keys and "source" not in keys and not any(map(languages.is_known, unnamed)):
        return [
            "source" if fold(cell.strip()) in _TERM else key for cell, key in zip(cells, keys, strict=True)
        ]
    return keys


def _confidence(cells: Sequence[str], wanted: Languages) -> int:
    filled = [cell for cell in cells if cell.strip()]
    keys = set(_named_keys(filled))
    if "rendering" in keys and "source" in keys:
        return 3
    labels = _labels(filled, wanted)
    sure = len({languages.matching(labels, label) for label in labels if languages.is_known(label)})
    if sure >= 2 or ("rendering" in keys and "id" in keys):
        return 2
    return int(len(labels) + len(keys & {"source", "rendering", "id"}) >= 2 and len(labels) >= 1)


def _labels(cells: Sequence[str], wanted: Languages) -> list[str]:
    """The headings that name languages."""
    headings = list(dict.fromkeys(cell.strip() for cell in cells if 0 < len(cell.strip()) < 60))
    asked = [languages.matching(headings, language) for language in wanted]
    doubtful = [heading for heading in headings if fold(heading) in _DOUBTFUL and heading not in asked]
    others = [
        heading for heading in headings if heading not in doubtful and (heading in asked or not _key(heading))
    ]
    labels = [heading for heading in others if heading in asked or languages.is_known(heading)]
    if len(labels) == 1 and not {"source", "rendering"}.intersection(map(_key, headings)):
        # The other language has no well-known name: it is a code, or the one column that is left.
        left = [heading for heading in others if heading not in labels]
        codes = [heading for heading in left if re.fullmatch(r"[a-z]{2,3}(?:[-_]\w+)*", heading)]
        left = codes or left or [heading for heading in doubtful if headings.index(heading) > 0]
        if len(left) == 1:
            return [heading for heading in headings if heading in (*labels, *left)]
    return labels


def _keys(row: Row, wanted: Languages, path: Path) -> tuple[list[str | None], list[Problem]]:
    keys = _named_keys(row.cells)
    if "source" in keys and "rendering" in keys:
        # `Target (de)` and `Target (fr)` are two translations, not two forms of one.
        targets = {
            match[1]: column
            for column, cell in enumerate(row.cells)
            if keys[column] == "rendering" and (match := re.search(r"[(\[](.+)[)\]]", cell))
        }
        if len(targets) > 1 and all(map(languages.is_known, targets)):
            _, target, _ = languages.choose(
                ["source", *targets], wanted._replace(source="source"), path, row.line
            )
            keys = [
                None if n in targets.values() and n != targets[target] else key for n, key in enumerate(keys)
            ]
        return keys, []
    labels = _labels(row.cells, wanted)
    cells = [cell.strip() for cell in row.cells]
    # A column headed source, target or id is one side, and a language is the other.
    if "rendering" in keys:
        if not labels:
            return keys, []
        labels.append(target := cells[keys.index("rendering")])
        wanted = wanted._replace(target=target)
    elif "source" in keys or len(labels) == 1:
        labels.insert(0, source := cells[keys.index("source" if "source" in keys else "id")])
        wanted = wanted._replace(source=source)
    source, target, notices = languages.choose(labels, wanted, path, row.line)
    sides = {source: "source", target: "rendering"}
    return [sides.get(cell, key) for cell, key in zip(cells, keys, strict=True)], notices


def _split(cell: str, separators: str) -> list[str]:
    parts = re.findall(rf"(?:\\[\\|;,]|[^{separators}])+", cell)
    return [re.sub(r"\\([\\|;,])", r"\1", part) for part in parts] if "\\" in cell else parts


def _join(texts: Iterable[str], separators: str) -> str:
    return " | ".join(re.sub(rf"[{separators}]|\\(?=[\\|;,])", r"\\\g<0>", text) for text in texts)
