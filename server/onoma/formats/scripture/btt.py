"""BTT Writer's projects: a folder for each chapter, and in it a file of USFM for each chunk of verses."""

from functools import lru_cache
from pathlib import PurePath

from onoma.core.problems import Problem
from onoma.core.segments import Document, Segment
from onoma.formats import json_nodes
from onoma.formats.builder import with_lines
from onoma.formats.file import File
from onoma.formats.scripture import usfm
from onoma.formats.scripture.parts import Parts
from onoma.scripture.books import NUMBERS
from onoma.scripture.references import format_reference

WRITER = usfm.WRITER

_NO_BOOK = "Onoma reads BTT Writer's books of Scripture, and by manifest.json this project is something else."


def read(file: File) -> Document:
    path, text = PurePath(file.name), file.text
    book, language, kind = _manifest(file.companion or "")
    if book not in NUMBERS or kind not in ("text", ""):
        return Document("btt", problems=(Problem(_NO_BOOK),))
    if not (path.stem.isdigit() and path.parent.name.isdigit() and int(path.stem)):
        return Document("btt", book=book, language=language)
    segments, problems, notices = usfm.scan(text, book, int(path.parent.name), "btt")
    if text.strip() and not segments and not problems:
        notices.append((0, "This chunk has no verse markers yet, so it is not checked."))
    return Document(
        "btt", _bridged(segments), with_lines(text, problems), with_lines(text, notices), book, language
    )


def parts(file: File) -> list[Segment]:
    found = Parts("btt", "", is_front=False)
    if not PurePath(file.name).stem.isdigit():
        found.open("mt", 0)
    if found.target:
        found.target.add_words(file.text.partition("\\")[0], 0)
    return usfm.scan_parts(file.text, found)


@lru_cache(maxsize=128)
def _manifest(text: str) -> tuple[str, str | None, str]:
    """The book, the language, and whether this is Scripture ("text") or notes on it."""
    root = json_nodes.parse(text)
    book, language, kind = (
        json_nodes.value(text, root.get(key, "id")) for key in ("project", "target_language", "type")
    )
    return (book or json_nodes.value(text, root.get("project_id"))).upper(), language or None, kind


def _bridged(segments: list[Segment]) -> tuple[Segment, ...]:
    """Until a chunk is reviewed, all its markers stand at its start and share the text after them."""
    bridged: list[Segment] = []
    for segment in segments:
        while segment.text and segment.verses and bridged and not bridged[-1].text and bridged[-1].verses:
            verses = segment.verses._replace(first=min(bridged[-1].verses.first, segment.verses.first))
            segment = segment._replace(ref=format_reference(verses), verses=verses)
            bridged.pop()
        bridged.append(segment)
    return tuple(bridged)
