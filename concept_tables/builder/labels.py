"""Check referents/BOOK.tsv, and write meant/BOOK.tsv from it: `python -m builder.labels [BOOK...]`."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches

from onoma_tables import FOLDER

from builder.label_rows import DIVINE_TITLES, LABELS, Label, book_labels, label_rows, labels_of, verse_ranges
from onoma.core.model import DIVINE_NAME, Role
from onoma.scripture.bearers import Bearer, any_bearer, bearer_of
from onoma.scripture.index import source_book
from onoma.scripture.pins import candidates, spelled

_HEADER = "verses\twho\n"


def faults(book: str) -> Iterator[str]:
    """Verses that do not exist, names that mean nobody or several, and chapters without a row."""
    if not (LABELS / f"{book}.tsv").read_text(encoding="utf-8").startswith(_HEADER):
        yield f"The first line must be {_HEADER!r}"
    if wrong := [fault for row in label_rows(book) for fault in _wrong_verses(book, row[0])]:
        yield from wrong
        return
    labels = book_labels(book)
    reported = set()
    for verses, label in _labels(book):
        if label.text not in reported and labels.resolve(label) is None:
            reported.add(label.text)
            yield f"{verses}: {_why_unresolved(label.text)}"
    for chapter in sorted({verse // 1000 for verse in source_book(book)} - labels.chapters.keys()):
        yield f"Chapter {chapter % 1000} has no row. If it refers to nobody, give it a row of just its number"


def namesakes(book: str) -> Iterator[str]:
    """For each name that several bear, which one each run of rows was taken to mean."""
    runs: dict[str, list[tuple[Bearer, list[str]]]] = defaultdict(list)
    for verses, label in _labels(book):
        name = label.text.partition("@")[0]
        if bearer := book_labels(book).resolve(label):
            if not runs[name] or runs[name][-1][0] != bearer:
                runs[name].append((bearer, []))
            runs[name][-1][1].append(verses)
    for name, found in runs.items():
        if sum(bool(bearer.description) for bearer in candidates(name)) > 1:
            spans = (
                f"{'…'.join(dict.fromkeys((at[0], at[-1])))} {who.description or who.id}" for who, at in found
            )
            yield f"{name}: {' | '.join(spans)}"


def _labels(book: str) -> Iterator[tuple[str, Label]]:
    for verses, *who in label_rows(book):
        for label in labels_of(" ".join(who), verse_ranges(book, verses)[0].start):
            yield verses, label


def _wrong_verses(book: str, text: str) -> Iterator[str]:
    try:
        ranges = verse_ranges(book, text)
    except ValueError:
        yield f"{text!r}: a row is verses such as 3:16-18, a tab, and names"
        return
    known = source_book(book)
    for each in ranges:
        # A range of whole chapters runs from one verse 0 to the next.
        ends = (each.start, each.stop - 1) if ":" in text else (each.start + 1, each.stop - 999)
        if not each or not all(end in known for end in ends):
            yield f"{text}: the Original numbering has no such verses"


def _why_unresolved(text: str) -> str:
    name = text.partition("@")[0]
    if not candidates(name):
        close = ", ".join(each.capitalize() for each in get_close_matches(name.lower(), spelled(), 4, 0.7))
        return f"{name} is no known name. Like it: {close or 'none'}"
    cause = f"the verse of {text} does not name {name}" if "@" in text else f"this book never names {name}"
    return f"{cause}. Pin one of: {'; '.join(_pins(name))}"


def _pins(name: str) -> Iterator[str]:
    left = set(candidates(name))
    for path in sorted((FOLDER / "verses").iterdir()):
        for number, verse in source_book(path.stem).items():
            for bearer in (bearer_of(each) for each in verse.names if each.role is not Role.TITLE):
                if bearer in left:
                    left.remove(bearer)
                    place = f"{name}@{path.stem}.{number // 1000 % 1000}.{number % 1000}"
                    yield f"{bearer.id} ({bearer.description})" if bearer.description else place


def resolved(book: str) -> str:
    """The text of meant/BOOK.tsv, which spares each check the work of resolving names."""
    labels, lines = book_labels(book), ["verse\tspeakers\tunnamed\tnamed"]
    for number, verse in source_book(book).items():
        found = [(label.speaks, bearer) for label in labels.at(number) if (bearer := labels.resolve(label))]
        titled = [any_bearer(DIVINE_NAME) for name in verse.names if name.concept in DIVINE_TITLES]
        columns = (
            [bearer for speaks, bearer in found if speaks],
            [bearer for speaks, bearer in found if not speaks] + titled,
            [bearer_of(name) for name in verse.names if name.role is not Role.TITLE],
        )
        cells = (" ".join(dict.fromkeys(bearer.id for bearer in each)) for each in columns)
        lines.append("\t".join((str(number % 1_000_000), *cells)))
    return "\n".join(lines) + "\n"


def write(book: str) -> None:
    (FOLDER / f"meant/{book}.tsv").write_text(resolved(book), encoding="utf-8", newline="\n")


def labelled_books() -> list[str]:
    return sorted(path.stem for path in LABELS.iterdir())


if __name__ == "__main__":
    failed = False
    for code in sys.argv[1:] or labelled_books():
        errors = list(faults(code))
        failed |= bool(errors)
        if not errors:
            write(code)
        print(f"{code}: {len(errors)} faults", *(errors or namesakes(code)), sep="\n  ")
    sys.exit(failed)
