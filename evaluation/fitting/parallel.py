"""Examples of right and wrong names in ordinary parallel text: from post-edits, or planted."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from onoma.core.text import fold
from onoma.sources.capitals import ALIKE, Word, likeness, read
from onoma.sources.counterparts import LostClues, compare
from onoma.sources.counting import count_usage
from onoma.sources.usage import Usage

# The share of the segments with a name in which one is spoiled.
_PLANTED = 0.2
# The share of those that gain a name instead.
_INSERTED = 0.15
# The share of the segments that are not yet edited, in a text that is nearly done.
_UNEDITED = 0.3
# A short text tells less of its words, so each is also read in pieces of so many segments.
_PIECES = (10, 150)
# The share of it that is read so.
_IN_PIECES = 0.35
# A corrected name is that of the source if they are this alike.
_SAME_NAME = 0.55


class Row(NamedTuple):
    source: str
    target: str
    # The keys of the words that are wrong, on either side.
    lost: frozenset[str] = frozenset()
    added: frozenset[str] = frozenset()
    # A name was corrected here, though perhaps none that can be told.
    corrected: bool = False


class Example(NamedTuple):
    text: str
    # One of `_versions`.
    version: str
    line: int
    clues: LostClues
    wrong: bool
    corrected: bool
    is_whole: bool


def read_table(path: Path) -> list[list[str]]:
    """Columns: source and translation; or source, machine translation, post-edit and corrected names."""
    return [line.split("\t") for line in path.read_text("utf-8").split("\n")[1:] if line]


def examples_in(path: Path) -> Iterator[Example]:
    for version, rows in _versions(read_table(path), Random(path.stem)).items():
        pieces = [(at, size) for size in _PIECES for at in range(0, int(_IN_PIECES * len(rows)), size)]
        for at, size in ((0, len(rows)), *(pieces if version != "edited" else ())):
            piece = rows[at : at + size]
            usage = count_usage((row.source, row.target) for row in piece)
            for line, row in enumerate(piece, at):
                facing = compare(row.source, row.target, usage)
                for side, wrong in ((facing, row.lost), (facing.turned, row.added)):
                    for doubt in side.doubts():
                        facts = _is_among(doubt.place.word, wrong), row.corrected, size == len(rows)
                        yield Example(path.stem, version, line, doubt.clues, *facts)


def _versions(table: list[list[str]], random: Random) -> dict[str, list[Row]]:
    if len(table[0]) == 2:
        return {"planted": _planted([(source, target) for source, target in table], random)}
    usage = count_usage((source, edited) for source, _, edited, _ in table)
    machine = [_corrected(usage, *row) for row in table]
    edited = [Row(source, edited) for source, _, edited, _ in table]
    mixed = [rows[random.random() > _UNEDITED] for rows in zip(machine, edited, strict=True)]
    return {"machine": machine, "mixed": mixed, "edited": edited}


def _is_among(word: Word, keys: frozenset[str]) -> bool:
    """Of a name without spaces, any pair of letters may be the one in doubt."""
    return word.key in keys or not (word.roman or set(word.key).isdisjoint("".join(keys)))


def _corrected(usage: Usage, source: str, machine: str, edited: str, names: str) -> Row:
    if not names:
        return Row(source, machine)
    given, before, after, corrected = (read(text)[0] for text in (source, machine, edited, names))
    kept = {word.key for word in after}
    capitals = [word for word in given if word.capital or word.stems[0] in usage.source.named]
    likest = (
        max(((likeness(name, word), word.key) for word in capitals), default=(0, "")) for name in corrected
    )
    lost = frozenset(key for alike, key in likest if alike >= _SAME_NAME)
    stems = {name.stems[0] for name in corrected}
    lost |= {
        word.key for word in capitals if next(iter(usage.source.partners.get(word.stems[0], "")), "") in stems
    }
    return Row(source, machine, lost, frozenset(word.key for word in before) - kept, True)


def _planted(pairs: Sequence[tuple[str, str]], random: Random) -> list[Row]:
    usage = count_usage(pairs)
    named = [list(_names(usage, *pair)) for pair in pairs]
    stock = sorted({written for names in named for _, written in names})
    common = [word for _, target in pairs[:200] for word in target.split() if word.islower()] or [""]
    rows = []
    for (source, target), names in zip(pairs, named, strict=True):
        if not names or random.random() > _PLANTED:
            rows.append(Row(source, target))
            continue
        name, written = random.choice(names)
        if random.random() < _INSERTED and (other := random.choice(stock)) not in target:
            parts = target.split(" ")
            parts.insert(random.randint(1, len(parts)), other)
            rows.append(Row(source, " ".join(parts), frozenset(), frozenset({fold(other)}), True))
            continue
        wrong = _spoiled(written, random.choice(stock), random.choice(common), random)
        if wrong.casefold() in target.casefold() and wrong[:1].isupper():
            wrong = ""
        added = frozenset(word.key for word in read(wrong)[0])
        rows.append(Row(source, target.replace(written, wrong), frozenset({name}), added, True))
    return rows


def _names(usage: Usage, source: str, target: str) -> Iterator[tuple[str, str]]:
    """The names beyond doubt: the key of each in the source, and how the translation writes it."""
    given, written = read(source)[0], read(target)[0]
    sides = [(given, written, usage.source, usage.target), (written, given, usage.target, usage.source)]
    # The side whose capitals say more.
    is_turned = not usage.source.cased or usage.source.nouns_have_capitals
    own, others, side, other = sides[is_turned]
    for word in own:
        stem = word.stems[0]
        if not (word.capital and side.telling.get(word.key)) or word.key in side.lower or word.text.isupper():
            continue
        best, times = next(iter(side.partners.get(stem, {}).items()), ("", 0))
        is_steady = times > 3 and times > 0.4 * (side.stems[stem] + other.stems[best])
        for each in (each for each in others if each.capital or not other.cased):
            if likeness(word, each) >= ALIKE or (is_steady and best in each.stems):
                yield (fold(_part(each, best)), word.text) if is_turned else (word.key, _part(each, best))
                break


def _part(word: Word, stem: str) -> str:
    return word.text if word.roman else stem


def _spoiled(name: str, other: str, common: str, random: Random) -> str:
    """As people and machines get names wrong: a slip, a garbled half, another name, a common word, none."""
    at = random.randrange(1, max(len(name) - 2, 2))
    slips = name[:at] + name[at + 1 : at + 2] + name[at : at + 1] + name[at + 2 :], name[:at] + name[at + 1 :]
    garbled = name[: min(at + 1, len(name) // 2)] + (common or other)[-4:].lower()
    spoiled = random.choice([random.choice(slips), garbled, garbled, other, other, common, "", ""])
    return "" if spoiled == name else spoiled
