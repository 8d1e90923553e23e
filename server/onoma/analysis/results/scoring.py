"""Counting the segments of whole texts, for `onoma score` and the report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

from onoma import __version__
from onoma.analysis.results.unreached import results_of, sparing
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Translation
from onoma.core.model import Passage
from onoma.core.problems import InputError
from onoma.lexicon.links import Links
from onoma.link.rivals import outvote
from onoma.measures.tally import NameCounts, Tally, tally
from onoma.scripture.books import NUMBERS
from onoma.workspace.cache import Stage

# A file without chapters is cut into at most this many runs, of a multiple of this many segments.
_RUNS, _RUN_LENGTH = 100, 50


class Row(NamedTuple):
    """One drafted segment of a text."""

    path: Path
    # The book's code and the chapter's number; without verses, the file and a run such as "51–100".
    book: str
    chapter: str
    passage: Passage
    tally: Tally


class _Place(NamedTuple):
    path: Path
    book: str
    chapter: str
    passage: Passage
    # Among the passages of its file.
    number: int

    def row(self, counted: Tally) -> Row:
        return Row(self.path, self.book, self.chapter, self.passage, counted)


def count_texts(
    selections: Sequence[Selection], progress: Callable[[float], None] = lambda fraction: None
) -> list[list[Row]]:
    """The rows of each selection, with Scripture in the order of its books. Rivals outvote each other."""
    places = [_places(selection) for selection in selections]
    if len({selection.translation for selection in selections}) < len(selections):
        return _of_rivals(selections, places, progress)
    texts = []
    for (translation, files, _), own in zip(selections, places, strict=True):
        counted = results_of(partial(tallying, translation), files, translation, progress)
        tallies = dict(zip(files, counted, strict=True))
        texts.append([place.row(tallies[place.path][place.number]) for place in own])
    return texts


def tallying(translation: Translation, path: Path) -> Stage[list[Tally]]:
    """One for each of a file's passages."""
    function_words = translation.function_words

    def make() -> list[Tally]:
        pairs = zip(translation.draft(path).passages, translation.link(path).links, strict=True)
        return [tally(passage, links, function_words) for passage, links in pairs]

    key = *translation.result_key(path), function_words.signature
    return sparing(translation, path, Stage(("tally", path), key, make, list[Tally]))


def _of_rivals(
    selections: Sequence[Selection], places: Sequence[Sequence[_Place]], progress: Callable[[float], None]
) -> list[list[Row]]:
    # The same segment in each rival: by its place in the source, since their files have other names.
    fields: dict[object, list[tuple[int, int]]] = defaultdict(list)
    for text, selection in enumerate(selections):
        for index, passage in enumerate(place.passage for place in places[text]):
            fields[selection.translation, passage.segment.ref, passage.names].append((text, index))

    links: dict[tuple[int, int], Links] = {}
    for done, field in enumerate(fields.values()):
        progress(done / len(fields))
        translation = selections[field[0][0]].translation
        found = [translation.linker.link(places[text][index].passage) for text, index in field]
        are_rivals = len({text for text, _ in field}) == len(field)
        links.update(zip(field, outvote(found, translation.table) if are_rivals else found, strict=True))
    return [
        [
            place.row(tally(place.passage, links[text, index], selection.translation.function_words))
            for index, place in enumerate(places[text])
        ]
        for text, selection in enumerate(selections)
    ]


def by_segment(texts: Iterable[Iterable[Row]]) -> list[dict[Hashable, NameCounts]]:
    """The counts of each text, under keys that are the same for the same segment of a rival."""

    def keyed(rows: Iterable[Row]) -> Iterator[tuple[Hashable, NameCounts]]:
        seen = Counter[Hashable]()
        for row in rows:
            key = row.passage.segment.ref, *(part.text for part in row.passage.source)
            seen[key] += 1
            yield (key, seen[key]), row.tally.names

    return [dict(keyed(rows)) for rows in texts]


def grouped(rows: Iterable[Row], key: Callable[[Row], str]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def signature(selections: Iterable[Selection]) -> str:
    """All that a figure depends on, besides the texts."""
    translations = {selection.translation for selection in selections}
    fields = {
        "onoma": {__version__},
        "table": {each.table.digest for each in translations},
        "guessed": {
            each.learned.key[:16] if each.snapshot.settings.learn else "off" for each in translations
        },
        "content": {each.function_words.signature for each in translations},
    }
    return "|".join(f"{name}:{','.join(sorted(values))}" for name, values in fields.items())


def _places(selection: Selection) -> list[_Place]:
    places = []
    root = selection.translation.snapshot.root
    for draft in map(selection.translation.draft, selection.files):
        if draft.out_of_step:
            raise InputError(*draft.problems[-1])
        name = draft.path.relative_to(root).as_posix() if draft.path.is_relative_to(root) else draft.path.name
        numbers = {segment.start: number for number, segment in enumerate(draft.document.segments)}
        run = _RUN_LENGTH * ceil(len(numbers) / _RUN_LENGTH / _RUNS)
        for number, passage in enumerate(draft.passages):
            if verses := passage.segment.verses:
                book, chapter = verses.book, str(verses.chapter)
            else:
                before = numbers[passage.segment.start] // run * run
                book, chapter = name, f"{before + 1}–{min(before + run, len(numbers))}"
            places.append(_Place(draft.path, book, chapter, passage, number))
    return sorted(places, key=lambda place: NUMBERS.get(place.book, len(NUMBERS) + 1))
