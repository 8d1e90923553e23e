"""The stage that learns a translation: first the names of its source, then how it renders them."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from onoma import scripture
from onoma.analysis.parallel import Progress, beside, for_each_file, is_much
from onoma.analysis.translation import Learned, Translation
from onoma.core.model import Catalogue, Passage
from onoma.core.problems import InputError
from onoma.workspace import cache
from onoma.workspace.cache import Stage
from onoma.workspace.documents import Documents, Reading
from onoma.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from onoma.learn import Material

# Gets a translation whose source's names are known, does work in short steps, and yields the share done.
Meanwhile = Callable[[Translation], Iterable[float]]

# Shares of the time, for the progress bar.
_SOURCE, _READING = 0.4, 0.3
# So many segments show what kind of languages a pair has.
_GLANCE = 200


def learn(
    translation: Translation, progress: Progress = lambda fraction: None, meanwhile: Meanwhile | None = None
) -> Translation:
    """The translation with what its files teach. `progress` gets the share done, and may raise to cancel.

    `meanwhile` is for a core that would be idle. It may be done in part, or not at all.
    """
    stage = _learning(translation, progress, meanwhile)
    return replace(translation, learned=translation.snapshot.cache.get(stage, save=True))


def is_learned(translation: Translation) -> bool:
    return translation.snapshot.cache.find(_learning(translation, lambda fraction: None, None)) is not None


def _learning(translation: Translation, progress: Progress, meanwhile: Meanwhile | None) -> Stage[Learned]:
    make = partial(_learned, translation, progress, meanwhile)
    return Stage(_slot(translation), _key(translation), make, Learned)


def _key(translation: Translation) -> str:
    snapshot = translation.snapshot
    files = map(snapshot.documents.digest, translation.files)
    return cache.digest(snapshot.settings.learn, translation.tables.naming_key, *files)


def last_learned(translation: Translation) -> Learned | None:
    """From an earlier run. The files may have changed since."""
    return cache.load(_slot(translation), Learned)


def _slot(translation: Translation) -> Hashable:
    snapshot = translation.snapshot
    return "learn", snapshot.root, snapshot.settings.source, translation.identity, translation.pooled


def _learned(translation: Translation, progress: Progress, meanwhile: Meanwhile | None) -> Learned:
    snapshot, files = translation.snapshot, translation.files
    by_reference = translation.identity.scripture and not any(map(snapshot.layout.paired_by_line, files))
    source = Learned()
    if by_reference and snapshot.layout.source:
        source = Learned(source_lexicon=_source_lexicon(snapshot, _part(progress, 0, _SOURCE)))
        progress = _part(progress, _SOURCE, 1)
    if not snapshot.settings.learn:
        return source
    if by_reference:
        return replace(source, lexicon=_of_books(replace(translation, learned=source), progress, meanwhile))
    return _of_messages(translation, progress)


def _of_messages(translation: Translation, progress: Progress) -> Learned:
    """Or of lines. While a spare core counts the usage, the source's capitals are taken to show its names."""

    @lru_cache
    def with_lexicon(guesses: bytes) -> Learned:
        named = replace(translation, learned=Learned(guesses=guesses or _guesses(translation)))
        passages = _passages(named, _part(progress, 0, _READING))
        return replace(named.learned, lexicon=_lexicon([_material(passages)], named.catalogue, progress))

    snapshot, files = translation.snapshot, [*translation.files, *_source_files(translation)]
    size = sum(map(snapshot.store.size, translation.files))
    if len(files) > 1 and is_much(size):
        # Or both cores would read them all.
        for_each_file(partial(_reading, snapshot), files, snapshot, lambda fraction: progress(0))
    job = partial(_usage_if_unchanged, translation, _key(translation))
    counted = beside(job, size, map(with_lexicon, [b""]), needs_fork=False) or _usage(translation)
    return replace(with_lexicon(counted.guesses), usage=counted.usage)


def _of_books(translation: Translation, progress: Progress, meanwhile: Meanwhile | None) -> bytes:
    snapshot, files, catalogue = translation.snapshot, translation.files, translation.catalogue

    def learned(books: "list[Material] | None", progress: Progress) -> bytes:
        return _lexicon(books or _gathered(translation, progress), catalogue, progress)

    if not meanwhile:
        return learned(None, progress)
    size = snapshot.store.size
    edited = [path for path in files if not cache.is_saved(("gather", path), translation.pairing(path).key)]
    # Many books need both cores now. A few are left to the fork that learns.
    books = _gathered(translation, progress) if is_much(sum(map(size, edited))) else None
    # The fork finds these saved by the time that it has loaded NumPy and the other books.
    drafts = (snapshot.cache.get(translation.pairing(path), save=True) for path in (() if books else edited))
    steps = chain(drafts, map(_part(progress, _READING, 1), meanwhile(translation)))
    forked = beside(partial(learned, books, lambda fraction: None), sum(map(size, files)), steps)
    return forked or learned(books, progress)


def _gathered(translation: Translation, progress: Progress) -> "list[Material]":
    snapshot, files = translation.snapshot, translation.files
    books = for_each_file(partial(_gathering, translation), files, snapshot, _part(progress, 0, _READING))
    snapshot.cache.release(*(("gather", path) for path in files))
    return books


def _gathering(translation: Translation, path: Path) -> "Stage[Material]":
    from onoma.learn import Material

    pairing = translation.pairing(path)

    def make() -> Material:
        return _material(translation.snapshot.cache.get(pairing, save=True).passages)

    return Stage(("gather", path), pairing.key, make, Material)


def _passages(translation: Translation, progress: Progress) -> list[Passage]:
    drafts = for_each_file(translation.pairing, translation.files, translation.snapshot, progress)
    return [passage for draft in drafts for passage in draft.passages]


def _usage_if_unchanged(translation: Translation, key: str) -> Learned | None:
    """A spawned process reads the files again."""
    return _usage(translation) if _key(translation) == key else None


def _usage(translation: Translation) -> Learned:
    """How both sides use their words, and the source's names if the translation shows them better."""
    from onoma.sources.counting import count_usage
    from onoma.sources.entries import capitalised_terms
    from onoma.sources.from_translation import guess_from_translation, tells_more

    source, passages = Learned(), translation.unnamed(*translation.files)
    pairs = [(" ".join(part.text for part in each.source), each.segment.text) for each in passages]
    # Rivals are scored and not checked, so only their source's names may need all this.
    if translation.pooled and not tells_more(count_usage(pairs[:: len(pairs) // _GLANCE + 1])):
        return source
    usage = count_usage(pairs)
    if tells_more(usage):
        terms = capitalised_terms(translation.table, [text for text, _ in pairs])
        source = replace(source, guesses=json.dumps(guess_from_translation(pairs, usage) | terms).encode())
    return replace(source, usage=usage.dumps())


def _guesses(translation: Translation) -> bytes:
    """From the files that the translation pairs with, and its own source sides."""
    from onoma.sources.entries import capitalised_terms
    from onoma.sources.guessing import guess_names

    read = translation.snapshot.documents.read
    lines = [line for path in _source_files(translation) for line in read(path).document.segments]
    sides = [each.source for path in translation.files for each in read(path).document.segments]
    texts = [segment.text for segment in (*lines, *sides) if segment]
    return json.dumps(guess_names(texts) | capitalised_terms(translation.table, texts)).encode()


def _source_files(translation: Translation) -> list[Path]:
    """Those that its files pair with by key or by line, each once."""
    layout = translation.snapshot.layout
    twins = (twin.path for twin in map(layout.twin, translation.files) if twin)
    return list(dict.fromkeys((*twins, *filter(None, map(layout.paired_by_line, translation.files)))))


def _reading(snapshot: Snapshot, path: Path) -> Stage[Reading]:
    return snapshot.documents.reading(path)


def _source_lexicon(snapshot: Snapshot, progress: Progress) -> bytes:
    """A source that is itself a translation of Scripture is learned against the bundled index."""
    layout, documents = snapshot.layout, snapshot.documents

    def make() -> bytes:
        files, passages = list(filter(layout.is_scripture, layout.source_files)), []
        for done, path in enumerate(files):
            progress(_READING * done / len(files))
            passages += _source_passages(path, documents)
        return _lexicon([_material(passages)], scripture.catalogue(), progress)

    stage = Stage(("learn source", layout.source), documents.source_digest, make, bytes)
    return snapshot.cache.get(stage, save=True)


def _source_passages(path: Path, documents: Documents) -> list[Passage]:
    from onoma.sources.original import is_original

    segments = documents.read(path).document.segments
    if is_original(segments):
        return []
    try:
        return scripture.pair(segments, scripture.fit(segments, documents.versification(path))).passages
    except InputError:
        return []  # The check of each file that needs this source reports it.


def _material(passages: Sequence[Passage]) -> "Material":
    from onoma.learn import material_of

    return material_of(passages)


def _lexicon(files: "Sequence[Material]", catalogue: Catalogue, progress: Progress) -> bytes:
    from onoma.learn import learn_from

    return learn_from(files, catalogue, _part(progress, _READING, 1)).dumps()


def _part(progress: Progress, start: float, end: float) -> Progress:
    return lambda fraction: progress(start + (end - start) * fraction)
