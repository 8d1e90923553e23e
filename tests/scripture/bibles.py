"""Made-up translations whose verses have the right lengths and no meaning."""

from onoma.core.model import Role
from onoma.core.segments import Segment
from onoma.scripture import catalogue, fit, pair, source_verse
from onoma.scripture.references import parse_reference, verse_id
from onoma.scripture.versification import standard


def verse(ref, text):
    return Segment(ref, text, 0, len(text), parse_reference(ref))


def filler(*originals):
    """Text as long as a translation of these verses of the Original."""
    return "o" * 2 * sum(source_verse(number).characters for number in originals)


def chapter(book, number, scheme="eng"):
    return [
        verse(f"{book} {number}:{n}", filler(*filter(source_verse, originals)) or "o" * 90)
        for n, originals in enumerate(standard(scheme).layout(book, number))
        if n
    ]


def renumbered(book, number, texts):
    return [verse(f"{book} {number}:{n}", text) for n, text in enumerate(texts, 1)]


def original(ref):
    book, number, first, last = parse_reference(ref)
    return tuple(verse_id(book, number, n) for n in range(first, last + 1))


def paired(segments, versification=None):
    """The passages by their references, and the notices' messages."""
    passages, notices = pair(segments, fit(segments, versification))
    return {passage.segment.ref: passage for passage in passages}, [message for _, message in notices]


def names(holder):
    """The names of a passage or a source verse, less titles. An optional one ends in a question mark."""
    return [
        catalogue()[name.concept].name + ("?" if name.role is Role.OPTIONAL else "")
        for name in holder.names
        if name.role is not Role.TITLE
    ]
