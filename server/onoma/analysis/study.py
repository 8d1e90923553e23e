"""Learning a translation: first the names of its source, then how it renders them."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from onoma import scripture
from onoma.analysis.translation import Learned, Progress, Translation
from onoma.core.model import Passage
from onoma.core.problems import InputError
from onoma.learn.learning import learn
from onoma.sources.guessing import guess_names
from onoma.sources.original import is_original
from onoma.workspace import cache
from onoma.workspace.documents import Documents
from onoma.workspace.layout import Layout

# Shares of the time, for the progress bar.
_SOURCE, _READING = 0.4, 0.3


def study(translation: Translation, progress: Progress) -> Learned:
    """The translation is left using what is known of its source, and no renderings."""
    project = translation.project
    layout, documents, files = project.layout, project.documents, translation.files
    by_reference = translation.identity.scripture and not any(map(layout.paired_by_line, files))
    learned = Learned()
    if by_reference and layout.source:
        learned = Learned(source_lexicon=_source_lexicon(layout, documents, _stage(progress, 0, _SOURCE)))
        progress = _stage(progress, _SOURCE, 1)
    elif not by_reference and project.settings.learn:
        learned = Learned(guesses=json.dumps(guess_names(_source_texts(files, layout, documents))).encode())
    if not project.settings.learn:
        return learned
    translation.use(learned)
    if by_reference:
        passages = translation.stored_passages(_stage(progress, 0, _READING))
    else:
        passages = [each for path in _counting(files, progress) for each in translation.draft(path).passages]
    lexicon = learn(passages, translation.catalogue, _stage(progress, _READING, 1))
    return learned._replace(lexicon=lexicon.dumps())


def _source_texts(files: Sequence[Path], layout: Layout, documents: Documents) -> list[str]:
    """The files of lines that these files pair with, each once, and their own source sides."""
    sources = dict.fromkeys(filter(None, map(layout.paired_by_line, files)))
    lines = [line for path in sources for line in documents.read(path).document.segments]
    sides = [each.source for path in files for each in documents.read(path).document.segments if each.source]
    return [segment.text for segment in (*lines, *sides)]


def _source_lexicon(layout: Layout, documents: Documents, progress: Progress) -> bytes:
    """A source that is itself a translation of Scripture is learned against the bundled index."""
    slot, key = ("source", layout.source), documents.source_digest
    if (data := cache.load(slot, key)) is None:
        files = _counting(list(filter(layout.is_scripture, layout.source_files)), progress)
        passages = [passage for path in files for passage in _source_passages(path, documents)]
        data = learn(passages, scripture.catalogue(), _stage(progress, _READING, 1)).dumps()
        cache.save(slot, key, data)
    return data


def _source_passages(path: Path, documents: Documents) -> list[Passage]:
    segments = documents.read(path).document.segments
    if is_original(segments):
        return []
    try:
        return scripture.pair(segments, scripture.fit(segments, documents.versification(path))).passages
    except InputError:
        return []  # The check of each file that needs this source reports it.


def _counting(files: Sequence[Path], progress: Progress) -> Iterator[Path]:
    for done, path in enumerate(files):
        progress(_READING * done / len(files))
        yield path


def _stage(progress: Progress, start: float, end: float) -> Progress:
    return lambda fraction: progress(start + (end - start) * fraction)
