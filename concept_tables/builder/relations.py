"""Which ids a translation may rightly render with the same word."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, product

from builder import corrections
from builder.names import id_order, plain
from builder.strongs import Entry
from onoma.core.model import Concept

Pair = tuple[str, str]

_ID = re.compile(r"\b[GH]\d+\b")
_OTHER_LANGUAGE = re.compile(r"Hebrew origin|corresponding to")


def relate(
    concepts: dict[str, Concept], entries: dict[str, Entry], variants: Iterable[Pair]
) -> dict[str, Concept]:
    """Fill in `related`. Relations are direct: a chain of likenesses would join half of the names."""
    names = {id: c for id, c in concepts.items() if c.kind != "title" and id not in corrections.DIVINE_NAMES}
    cited = list(_cited(names, entries))
    pairs = [
        *cited,
        *_written_alike(names),
        *_peoples(names, entries, cited),
        *_short_forms(names, cited),
        *variants,
        *_titles(),
        *(pair for group in corrections.SAME_BEARER for pair in combinations(group, 2)),
    ]
    related = _neighbours(pair for pair in pairs if pair[0] in concepts and pair[1] in concepts)
    return {id: c._replace(related=tuple(sorted(related[id], key=id_order))) for id, c in concepts.items()}


def _neighbours(pairs: Iterable[Pair]) -> dict[str, set[str]]:
    neighbours: dict[str, set[str]] = defaultdict(set)
    for one, other in pairs:
        if one != other:
            neighbours[one].add(other)
            neighbours[other].add(one)
    return neighbours


def _titles() -> Iterator[Pair]:
    yield from combinations((*corrections.DIVINE_NAMES, *corrections.LORDS), 2)
    # After Adonai the divine name is read as Elohim, and written "GOD".
    yield from combinations(("H3069", *corrections.GODS), 2)


def _written_alike(names: dict[str, Concept]) -> Iterator[Pair]:
    """Ids with the same lemma, or with an English spelling in common."""
    sharing = defaultdict(set)
    for concept in names.values():
        for spelling in (concept.lemma, concept.name, *concept.spellings):
            sharing[plain(spelling)].add(concept.id)
    for ids in sharing.values():
        yield from combinations(ids, 2)


def _cited(names: dict[str, Concept], entries: dict[str, Entry]) -> Iterator[Pair]:
    """Each name with those that Strong derives it from, or compares it with."""
    for id, concept in names.items():
        entry = entries[id]
        for other in _ID.findall(f"{entry.renderings} {entry.definition}"):
            if other in names:
                yield id, other
        for clause in re.sub(r"\([^GH]*?\)", "", entry.derivation).split(";"):
            is_compound = re.search(r"\d\b.*\band\b.*\b[GH]\d", clause)
            for other in _ID.findall(clause):
                if other in names and (not is_compound or _is_short_for(names[other], concept)):
                    yield id, other


def _is_short_for(part: Concept, whole: Concept) -> bool:
    """Whether a place is also known by this part of its name, as Kadesh-barnea is."""
    return part.kind != "deity" and plain(part.name) in whole.name.lower().split("-")


def _peoples(names: dict[str, Concept], entries: dict[str, Entry], cited: list[Pair]) -> Iterator[Pair]:
    """A people with its land or ancestor, in whichever language each is written."""
    languages = _neighbours(
        (id, other)
        for id, other in cited
        if _OTHER_LANGUAGE.search(entries[id].derivation) or plain(names[id].name) == plain(names[other].name)
    )
    for id, other in cited:
        if names[id].kind == "group":
            yield from product({id, *languages[id]}, {other, *languages[other]})
    by_name = defaultdict(list)
    for concept in names.values():
        by_name[plain(concept.name)].append(concept.id)
    for concept in names.values():
        if concept.kind == "group":
            for spelling in (concept.name, *concept.spellings):
                stem = re.sub(r"(itess|ite|ian|an|n)$", "", plain(spelling))
                yield from product([concept.id], by_name.get(stem, ()))


def _short_forms(names: dict[str, Concept], cited: list[Pair]) -> Iterator[Pair]:
    """Short forms of one full name, such as Joshua's, when they begin alike."""
    for forms in _neighbours(cited).values():
        for one, other in combinations(forms, 2):
            if _consonants(names[one].name) == _consonants(names[other].name):
                yield one, other


def _consonants(name: str) -> str:
    return re.sub(r"[aeiouyh]|s$", "", plain(name))
