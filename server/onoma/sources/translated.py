"""The source names of Scripture that was translated from a given text, such as another translation."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from onoma.core.model import Passage, Role, SourceName
from onoma.core.segments import Span
from onoma.lexicon.links import Links, Verdict
from onoma.scripture import Counterpart, catalogue
from onoma.sources.parallel import Names

_CAPITALISED = re.compile(r"\b[A-Z][a-z]{2,}\b")


def linked_names(passage: Passage, links: Links) -> tuple[SourceName, ...]:
    """The names of a verse of the source translation, from its links to the Hebrew and Greek.

    Only a sure link asks for a rendering. What the Hebrew or Greek has and the source seems to lack
    stays optional, since it may be there in a form that was not learned.
    """
    length = len(passage.segment.text)
    names = []
    for mention in links.mentions:
        is_firm = mention.name is not None and mention.sure and mention.verdict is Verdict.RIGHT
        role = mention.name.role if mention.name and is_firm else Role.OPTIONAL
        names.append(
            SourceName(mention.concept, mention.span.start / length, role, mention.text, mention.span)
        )
    rendered = [mention.name for mention in links.mentions]
    names += [
        name._replace(role=max(name.role, Role.OPTIONAL)) for name in passage.names if name not in rendered
    ]
    return _in_order([*names, *_supplied(passage.segment.text, links)])


def with_decided(learned: Sequence[SourceName], decided: Sequence[SourceName]) -> tuple[SourceName, ...]:
    """Add the names that the table finds in a verse. Each takes the place of what was learned there."""
    if not decided:
        return tuple(learned)
    taken = [name.span for name in decided if name.span]

    def is_open(name: SourceName) -> bool:
        if name.span is None:
            return all(name.concept != other.concept for other in decided)
        return not any(span.start < name.span.end and name.span.start < span.end for span in taken)

    return _in_order([*filter(is_open, learned), *decided])


def passage_of(counterpart: Counterpart, names: Names) -> Passage:
    """A verse with the names of all the source verses that it translates."""
    segment, original, source, loose, certain = counterpart
    if len(source) == 1 and not loose:
        return Passage(segment, names(source[0]), source, original)
    total = sum(len(part.text) for part in source)
    joined, offset = [], 0
    unclaimed = Counter(certain)
    for index, part in enumerate(source):
        for name in names(part):
            is_here = index not in loose or unclaimed[name.concept] > 0
            unclaimed[name.concept] -= 1
            role = name.role if is_here else max(name.role, Role.OPTIONAL)
            position = (offset + name.position * len(part.text)) / total
            joined.append(name._replace(position=position, role=role, part=index))
        offset += len(part.text)
    return Passage(segment, tuple(joined), source, original)


def _supplied(text: str, links: Links) -> Iterator[SourceName]:
    """Words spelled like a bundled name, which a short source has too little text to teach."""
    for word in _CAPITALISED.finditer(text):
        start, end = word.span()
        concepts = _ids_by_name().get(word[0], ())
        if concepts and not any(each.span.start < end and start < each.span.end for each in links.mentions):
            for concept in concepts:
                yield SourceName(concept, start / len(text), Role.TITLE, word[0], Span(start, end))


@cache
def _ids_by_name() -> dict[str, list[str]]:
    ids: dict[str, list[str]] = {}
    for concept in catalogue().values():
        if concept.kind != "title":
            ids.setdefault(concept.name, []).append(concept.id)
    return ids


def _in_order(names: Sequence[SourceName]) -> tuple[SourceName, ...]:
    return tuple(sorted(names, key=lambda name: name.position))
