"""Choosing the versification of each chapter by fit. Real Bibles mix schemes, even within a book."""

from collections.abc import Sequence

from onoma.scripture import evidence
from onoma.scripture.chapters import Chapter, lay, length_ratio, memoised
from onoma.scripture.index import source_book
from onoma.scripture.versification import Layout, Versification, standard

# What it costs to suppose each scheme for a book, in the units of `evidence`.
_PRIORS = {"eng": 0.0, "org": 2.5, "rsc": 3.0, "rso": 3.5, "vul": 4.0, "lxx": 5.0}
_SWITCH = 6.0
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
        return [_unless_misfit(chapter, schemes, each) for chapter, each in zip(chapters, costs, strict=True)]
    paths: list[tuple[float, tuple[int, ...]]] = [(prior, ()) for prior in _PRIORS.values()]
    for chapter_costs in costs:
        least, way = min(paths)
        switched = (least + _SWITCH, way)
        paths = [min(path, switched) for path in paths]
        paths = [(total + chapter_costs[n], (*way, n)) for n, (total, way) in enumerate(paths)]
    return [schemes[n] for n in min(paths)[1]]


def _unless_misfit(
    chapter: Chapter, schemes: Sequence[Versification], costs: Sequence[float]
) -> Versification:
    """The project's own scheme, which comes first, unless another fits the chapter far better."""
    given = schemes[0]
    if given.is_customised(chapter.book, chapter.number) or costs[0] <= min(costs) + _DEPARTURE:
        return given
    return schemes[costs.index(min(costs))]


@memoised
def _costs(chapter: Chapter, schemes: tuple[Versification, ...]) -> tuple[float, ...]:
    book, number, verses = chapter
    lasts = [scheme.last_verse(book, number) for scheme in schemes]
    mappings = [scheme.mapping(book, number) for scheme in schemes]
    highest = verses[-1][0].last
    costs = [_count_cost(len(verses), highest, last) for last in lasts]
    # Schemes that differ only beyond the chapter's last verse read its text alike.
    readings = [(min(last, highest), mapping) for last, mapping in zip(lasts, mappings, strict=True)]
    firsts = [readings.index(reading) for reading in readings]
    if not any(firsts):
        return tuple(costs)
    texts = [text for _, text in verses if text]
    sounds = [evidence.Sound(text) for text in texts] if len(texts) < _MANY else []
    text_costs = {n: _text_cost(chapter, schemes[n].layout(book, number), sounds) for n in set(firsts)}
    return tuple(cost + text_costs[n] for cost, n in zip(costs, firsts, strict=True))


def _count_cost(count: int, highest: int, last: int) -> float:
    if highest > last:
        return _TOO_LONG + min(highest - last, 5)
    # A few verses here and there do not show where the chapter ends.
    return _TOO_SHORT if highest < last and 2 * count > highest >= _FEW else 0.0


def _text_cost(chapter: Chapter, layout: Layout, sounds: list[evidence.Sound]) -> float:
    source = source_book(chapter.book)
    links = [link for link in lay(chapter, layout, source) if link.text]
    cost = _STRAY_TITLE if links and links[0].verses.last == 0 and not links[0].original else 0.0
    if len(links) >= _FEW:
        ratio = length_ratio(links)
        cost += sum([evidence.length_cost(len(text), expected, ratio) for _, text, _, expected in links])
    for link, sound in zip(links, sounds, strict=False):
        cost -= evidence.NAME_HEARD * sound.hears(evidence.required_names([source[n] for n in link.original]))
    return cost
