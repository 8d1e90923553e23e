"""What a translation does to the spelling of many names, and so may do to one that occurs once."""

from collections import Counter
from collections.abc import Collection, Container, Iterator

from rapidfuzz.distance import Indel

from onoma.sources.capitals import Word

# A change is a habit if so many names show it, and this share of those that have its letters.
_NAMES, _SHARE = 3, 0.15
_SHORTEST_BASE = 3
_ENDINGS = range(2, 7)


def usual_changes(pairs: Collection[tuple[Word, Word]]) -> set[str]:
    """From names with their renderings: "th>t" where Ithream is Itream, and Jethro is Jetro."""
    made = Counter(change for pair in pairs for change in set(_changes(*pair)))
    names = " ".join(f"^{name.roman}$" for name, _ in pairs)
    return {
        change
        for change, times in made.items()
        if times >= _NAMES and times >= _SHARE * names.count(change.partition(">")[0])
    }


def is_adapted(name: Word, other: Word, usual: Container[str]) -> bool:
    changes = list(_changes(name, other))
    return bool(changes) and all(change in usual for change in changes)


def usual_endings(names: Collection[str]) -> set[str]:
    """Those that make one of a side's names from another, as "ites" does Moabites."""
    known = {base for name in names for base in (name, name[:-1]) if len(base) > _SHORTEST_BASE}
    endings = Counter(name[-size:] for name in names for size in _ENDINGS if name[:-size] in known)
    return {ending for ending, times in endings.items() if times >= _NAMES}


def is_derived(one: Word, other: Word, endings: Container[str]) -> bool:
    """Whether either is the other with a usual ending, which may replace its last letter."""
    base, word = sorted((one.roman, other.roman), key=len)
    return len(base) > _SHORTEST_BASE and any(
        word.startswith(stem) and word[len(stem) :] in endings for stem in (base, base[:-1])
    )


def _changes(name: Word, other: Word) -> Iterator[str]:
    """Letters that are only dropped or added go with the letter before them."""
    old, new = f"^{name.roman}$", f"^{other.roman}$"
    at = its = 0
    for tag, start, end, its_start, its_end in Indel.opcodes(old, new).as_list():
        if tag == "equal":
            if (at, its) != (start, its_start):
                before, after = at == start or its == its_start, start == len(old) - 1
                yield f"{old[at - before : start + after]}>{new[its - before : its_start + after]}"
            at, its = end, its_end
