"""Choosing the versification of each chapter by fit. Real Bibles mix schemes, even within a book."""

from collections.abc import Sequence
from functools import lru_cache

from onoma.scripture import evidence
from onoma.scripture.chapters import Chapter, lay, source_length
from onoma.scripture.index import source_book
from onoma.scripture.versification import Layout, Versification, standard

# What it costs to suppose each scheme for a book, in the units of `evidence`.
_PRIORS = {"eng": 0.0, "org": 2.5, "rsc": 3.0, "rso": 3.5, "vul": 4.0, "lxx": 5.0}
_SWITCH = 4.0
# For each chapter that departs from the project's own setting.
_DEPARTURE = 5.5
_TOO_LONG = 7.0
_TOO_SHORT = 2.5
_STRAY_TITLE = 2.0
# Fewer verses than this say nothing by their lengths, and more need no help from their names.
_FEW, _MANY = 4, 10


def choose(chapters: Sequence[Chapter], given: Versification | None) -> list[Versification]:
    """The likeliest scheme for each chapter of one book."""
    schemes = (*([given] if given else []), *map(standard, _PRIORS))
    costs = [_costs(chapter, schemes) for chapter in chapters]
    if given:
        return [
            given if given.is_customised(chapter.book, chapter.number) or own <= min(others) + _DEPARTURE
            else schemes[1 + others.index(min(others))]
            for chapter, (own, *others) in zip(chapters, costs, strict=True)
        ]  # fmt: skip
    paths: list[tuple[float, tuple[int, ...]]] = [(prior, ()) for prior in _PRIORS.values()]
    for chapter_costs in costs:
        least, way = min(paths)
        switched = (least + _SWITCH, way)
        paths = [min(path, switched) for path in paths]
        paths = [(total + chapter_costs[n], (*way, n)) for n, (total, way) in enumerate(paths)]
    return [schemes[n] for n in min(paths)[1]]


@lru_cache(maxsize=256)
def _costs(chapter: Chapter, schemes: tuple[Versification, ...]) -> tuple[float, ...]:
    book, number, _ = chapter
    rules = [(scheme.last_verse(book, number), scheme.mapping(book, number)) for scheme in schemes]
    if rules.count(rules[0]) == len(rules):
        return (0.0,) * len(schemes)
    layouts = [scheme.layout(book, number) for scheme in schemes]
    counts = [_count_cost(chapter, layout) for layout in layouts]
    # Schemes that differ only beyond the chapter's last verse read its text alike.
    readings = [layout[: chapter.highest + 1] for layout in layouts]
    distinct = [reading for n, reading in enumerate(readings) if reading not in readings[:n]]
    if len(distinct) == 1:
        return tuple(counts)
    sounds = [evidence.Sound(text) for _, text in chapter.verses if text] if _is_sparse(chapter) else []
    texts = [_text_cost(chapter, reading, sounds) for reading in distinct]
    return tuple(count + texts[distinct.index(r)] for count, r in zip(counts, readings, strict=True))


def _is_sparse(chapter: Chapter) -> bool:
    return sum(bool(text) for _, text in chapter.verses) < _MANY


def _count_cost(chapter: Chapter, layout: Layout) -> float:
    excess = chapter.highest - (len(layout) - 1)
    if excess > 0:
        return _TOO_LONG + min(excess, 5)
    # A few verses here and there do not show where the chapter ends.
    is_whole = 2 * len(chapter.verses) > chapter.highest >= _FEW
    return _TOO_SHORT if excess and is_whole else 0.0


def _text_cost(chapter: Chapter, layout: Layout, sounds: list[evidence.Sound]) -> float:
    source = source_book(chapter.book)
    links = lay(chapter, layout, source)
    cost = _STRAY_TITLE if links and links[0].verses.last == 0 and not links[0].original else 0.0
    if len(links) >= _FEW:
        lengths = [(len(link.text), source_length(link.original, source)) for link in links]
        ratio = evidence.length_ratio(lengths)
        cost += sum([evidence.length_cost(length, expected, ratio) for length, expected in lengths])
    for link, sound in zip(links, sounds, strict=False):
        cost -= evidence.NAME_HEARD * sound.hears(evidence.required_names([source[n] for n in link.original]))
    return cost
