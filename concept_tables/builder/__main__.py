"""Build onoma_tables: `python -m builder [DOWNLOADS]`, from the folder concept_tables."""

import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from builder import (
    bearers,
    deuterocanon,
    english,
    kjv,
    labels,
    mending,
    names,
    occurrences,
    packages,
    relations,
    spellings,
    strongs,
    terms,
    texts,
    versifications,
)
from builder.occurrences import Occurrence
from builder.texts import Ref, Text, Word
from onoma.core.model import Concept, Role
from onoma.core.text import fold
from onoma.scripture import books
from onoma.scripture.references import verse_id

OUTPUT = Path(__file__).parent.parent / "onoma_tables"
_MARKS = {Role.REQUIRED: "", Role.OPTIONAL: "?", Role.TITLE: "~"}
_COLUMNS = ("chapter", "verse", "title", "characters", "words", "content words", "names")
# Letters are usually a name if they are so this many times for each time that they are not.
_USUAL = 3


def build(downloads: Path) -> None:
    text = texts.hebrew(packages.contents(packages.MORPHHB, downloads))
    text |= texts.greek(packages.contents(packages.NESTLE, downloads))
    tagged = kjv.read(packages.contents(packages.KJV, downloads))
    entries = strongs.read(packages.contents(packages.STRONGS, downloads))

    usages = names.survey(text, tagged, entries)
    concepts = names.concepts(usages, entries, tagged)
    mending.split_titles(text, tagged)
    mending.mend_ids(text, concepts)
    indexer = occurrences.Indexer(tagged, concepts, usages)
    verses = indexer.index(text)
    used = {occurrence.concept for verse in verses.values() for occurrence in verse}
    concepts = {id: concept for id, concept in concepts.items() if id in used}

    concepts = relations.relate(concepts, entries, indexer.variants)
    spellings.mark_variants(verses.values(), concepts)

    web, asv = english.read(downloads)
    concepts = english.with_spellings(concepts, verses.values(), (web, asv))
    required = Counter(
        each.concept for verse in verses.values() for each in verse if each.role is Role.REQUIRED
    )
    later = deuterocanon.Indexer(web, concepts, required)
    _write_deuterocanon(deuterocanon.verses(web), later.index())

    _write_names(later.concepts.values())
    _write_forms(text, verses)
    words, uses = terms.tables(text, tagged, (web, asv), entries)
    _write("terms.tsv", words)
    _write("term_verses.tsv", uses)
    for book in books.HEBREW_BIBLE + books.NEW_TESTAMENT:
        _write_book(book, text, verses)
    bearers.stamp()
    for book in labels.labelled_books():
        labels.write(book)
    for name, scheme in versifications.schemes(packages.contents(packages.MACHINE, downloads)):
        _write(f"versifications/{name}.vrs", ([line] for line in scheme))


def _write(name: str, rows: Iterable[Sequence[object]]) -> None:
    lines = ("\t".join(map(str, row)) + "\n" for row in rows)
    (OUTPUT / name).write_text("".join(lines), encoding="utf-8", newline="\n")


def _write_names(concepts: Iterable[Concept]) -> None:
    rows = ((*concept[:5], ",".join(concept.related), ",".join(concept.spellings)) for concept in concepts)
    _write("names.tsv", [Concept._fields, *rows])


def _write_forms(text: Text, verses: dict[Ref, list[Occurrence]]) -> None:
    """Each way in which a name is written. For letters that are usually that name, where they are not."""
    named: dict[tuple[str, str], Counter[Ref]] = defaultdict(Counter)
    required = set()
    for ref, verse in verses.items():
        for occurrence in (occurrence for occurrence in verse if occurrence.words):
            form = _letters(*occurrence.words), occurrence.concept
            named[form][ref] += 1
            if occurrence.role is Role.REQUIRED:
                required.add(form)
    written: dict[str, Counter[Ref]] = defaultdict(Counter)
    for ref, words in text.items():
        for word in words:
            written[_letters(word)][ref] += 1
    rows = [("letters", "id", "usual", "exceptions")]
    for (letters, id), uses in sorted(named.items()):
        others = written[letters] - uses
        if (letters, id) in required and _USUAL * others.total() <= uses.total():
            rows.append((letters, id, "usual", ",".join(str(verse_id(*ref)) for ref in others)))
        else:
            rows.append((letters, id, "", ""))
    _write("forms.tsv", rows)


def _write_book(book: str, text: Text, verses: dict[Ref, list[Occurrence]]) -> None:
    rows: list[Sequence[object]] = [_COLUMNS]
    for ref in sorted(ref for ref in verses if ref.book == book):
        words = [word for word in text.get(ref, ()) if word.reading != "ketiv"]
        rows.append(
            (
                ref.chapter,
                ref.verse,
                "title" if words and words[0].kjv.verse == 0 else "",
                len(_letters(*words)),
                len(words),
                sum(word.content for word in words),
                " ".join(map(_item, verses[ref])),
            )
        )
    _write(f"verses/{book}.tsv", rows)


def _write_deuterocanon(text: english.Bible, verses: dict[Ref, list[Occurrence]]) -> None:
    for book in books.DEUTEROCANON:
        rows = (
            (ref.chapter, ref.verse, "", len(text[ref]), 0, 0, " ".join(map(_item, verses[ref])))
            for ref in sorted(ref for ref in verses if ref.book == book)
        )
        _write(f"verses/{book}.tsv", [_COLUMNS, *rows])


def _item(occurrence: Occurrence) -> str:
    item = f"{occurrence.concept}{_MARKS[occurrence.role]}@{int(100 * occurrence.position)}"
    return item + f":{occurrence.grammar}".rstrip(":") + f"={occurrence.spelling}".rstrip("=")


def _letters(*words: Word) -> str:
    """The words without points, accents or punctuation."""
    return " ".join(re.sub(r"\W", "", fold(word.text)) for word in words)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(sys.argv[1] if len(sys.argv) > 1 else scratch).resolve())
