"""Who or what bears a name. One Strong's number may have many bearers, and one bearer many numbers."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from onoma.core.model import SourceName
from onoma.scripture.index import catalogue, rows

_CONCEPT = re.compile(r"\b[GH]\d+\b")


class Bearer(NamedTuple):
    """A person, place or people. A concept whose bearers are not listed stands for them all."""

    # The English name and the first verse that has it, as in "Mary@MAT.1.16"; or else the concept's id.
    id: str
    name: str
    # "sister of Martha". Empty if it is not listed.
    description: str
    # The ids that name it somewhere, that of `name` first.
    concepts: tuple[str, ...]


@cache
def listed_bearers() -> Mapping[str, Bearer]:
    return {
        id: Bearer(id, id.partition("@")[0], description, tuple(dict.fromkeys(_CONCEPT.findall(where))))
        for id, description, where in rows("bearers.tsv")
    }


@cache
def _by_concept() -> Mapping[str, Sequence[Bearer]]:
    found: dict[str, list[Bearer]] = {}
    for bearer in listed_bearers().values():
        for concept in bearer.concepts:
            found.setdefault(concept, []).append(bearer)
    return found


@cache
def _usual() -> Mapping[str, Bearer]:
    """For each concept, the bearer whose claim to it lists no verses, and so has all that are left."""
    return {
        concept: listed_bearers()[id]
        for id, _, where in rows("bearers.tsv")
        for claim in where.split("; ")
        if " " not in claim
        for concept in claim.split(",")
    }


def bearers_of(concept: str) -> Sequence[Bearer]:
    """The listed bearers of a Strong's number. A rare name may have others too."""
    return _by_concept().get(concept, ())


def bearer_of(name: SourceName) -> Bearer:
    """Whom an occurrence names."""
    return listed_bearers().get(name.bearer) or any_bearer(name.concept)


def known_bearer(id: str) -> Bearer:
    return listed_bearers().get(id) or any_bearer(id)


@cache
def any_bearer(concept: str) -> Bearer:
    """A concept's only bearer, or else one that stands for whoever has that name."""
    known = catalogue().get(concept)
    sole = _usual().get(concept) if len(bearers_of(concept)) == 1 else None
    return sole or Bearer(concept, known.name if known else concept, "", (concept,))


@cache
def _same_names() -> Mapping[str, tuple[str, ...]]:
    groups = (tuple(ids.split()) for _, ids in rows("same_names.tsv"))
    return {id: group for group in groups for id in group}


def same_name(concept: str) -> tuple[str, ...]:
    """The ids of one name in Hebrew, Aramaic and Greek, this one among them. The first stands for all."""
    return _same_names().get(concept, (concept,))


def called(bearer: Bearer, concept: str) -> str:
    """What English calls a bearer under one of its ids: Jude under Judas's, Peter Simon under Simon's."""
    return bearer.name if concept in same_name(bearer.concepts[0]) else catalogue()[concept].name


@cache
def one_name(concept: str) -> tuple[str, ...]:
    """The ids that one choice settles. Those of Joshua and Jesus are two names to nearly every reader."""
    ids, known, usual = same_name(concept), catalogue(), _usual()

    def are_one(one: str, other: str) -> bool:
        return known[one].name == known[other].name or len({usual.get(one), usual.get(other)} - {None}) < 2

    found = [concept]
    for each in found:
        found += [other for other in ids if other not in found and are_one(each, other)]
    return tuple(each for each in ids if each in found)


def usual_bearer(concept: str) -> Bearer:
    """Whom an id names wherever nobody else is listed for it."""
    return _usual().get(concept) or any_bearer(concept)


def namesakes(concept: str) -> Sequence[Bearer]:
    """The listed bearers of a name, under any of its ids."""
    return tuple(dict.fromkeys(bearer for each in same_name(concept) for bearer in bearers_of(each)))


def introduced(bearer: Bearer) -> str:
    """As in "Mary, sister of Martha"."""
    return f"{bearer.name}, {bearer.description}" if bearer.description else bearer.name
