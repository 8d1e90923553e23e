"""The names in a Hebrew or Greek source text, with or without points and accents.

The bundled index says which names a verse has and how they are written, so the text needs no tags.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from onoma.core.model import Role, SourceName
from onoma.core.segments import Segment, Span
from onoma.core.text import fold, word_spans
from onoma.scripture import books, catalogue, fit, load_versification, pair, source_verse
from onoma.scripture.index import source_forms

_HEBREW = regex.compile(r"\p{Hebrew}")
_GREEK = regex.compile(r"\p{Greek}")
_HEBREW_PREFIX = regex.compile("^ו?[בכלמש]?ה?")
_VOWEL_LETTERS = str.maketrans("", "", "וי ")
_MOST_WORDS = 4
# How like a known form another edition's spelling must be.
_SIMILAR = 0.79
_SAMPLE = 100
# With fewer, the script alone decides: an excerpt or another edition may well lack most of them.
_ENOUGH_NAMES = 10


class _Phrase(NamedTuple):
    """One word or several in a row."""

    letters: str
    words: range


def is_original(segments: Sequence[Segment]) -> bool:
    """Whether these verses are the Hebrew or Greek itself, and not a translation in the same script."""
    drafted = [segment for segment in segments if segment.text and segment.verses][:_SAMPLE]
    if 2 * sum(map(_is_in_original_script, drafted)) <= len(drafted):
        return False
    expected = found = 0
    for passage in pair(drafted, fit(drafted, load_versification("org"))).passages:
        required = {name.concept for name in passage.names if name.role is Role.REQUIRED}
        phrases = _phrases(passage.segment.text)[1]
        forms = (form for phrase in phrases for form in source_forms().get(phrase.letters, ()))
        expected += len(required)
        found += len({form.concept for form in forms if form.is_usual or form.concept in required})
    return expected < _ENOUGH_NAMES or 2 * found >= expected


def original_names(segment: Segment, original: Sequence[int] = ()) -> tuple[SourceName, ...]:
    """The names of a source segment, in order. `original` is the verses that it stands for, if known."""
    text = segment.text
    spans, phrases = _phrases(text)
    expected = list(_expected(original))
    names: dict[int, SourceName] = {}
    taken: set[int] = set()

    def take(phrase: _Phrase, name: SourceName) -> None:
        span = Span(spans[phrase.words[0]].start, spans[phrase.words[-1]].end)
        position = (span.start + span.end) / 2 / len(text)
        names[span.start] = name._replace(position=position, word=text[span.start : span.end], span=span)
        taken.update(phrase.words)

    # The best matches choose first. Among equals, such as David and "uncle", the place in the verse decides.
    matches = sorted(
        (-likeness, name.role, abs(phrase.words[0] / len(spans) - name.position), index, place)
        for index, name in enumerate(expected)
        for place, phrase in enumerate(phrases)
        if (likeness := _likeness(phrase, name))
    )
    matched = set()
    for *_, index, place in matches:
        if index not in matched and taken.isdisjoint(phrases[place].words):
            matched.add(index)
            take(phrases[place], expected[index])

    # Names that the index does not have here: this is another edition, or the verse is unknown.
    for phrase in sorted(phrases, key=lambda phrase: -len(phrase.words)):
        for concept, is_usual, exceptions in source_forms().get(phrase.letters, ()):
            # Two words can stand together by chance.
            is_doubtful = original and (len(phrase.words) > 1 or not set(original).isdisjoint(exceptions))
            if is_usual and not is_doubtful and taken.isdisjoint(phrase.words):
                take(phrase, SourceName(concept, 0))
    return tuple(names[start] for start in sorted(names))


def _is_in_original_script(segment: Segment) -> bool:
    script = _GREEK if segment.verses and segment.verses.book in books.NEW_TESTAMENT else _HEBREW
    return 2 * len(script.findall(segment.text)) > len(segment.text)


def _phrases(text: str) -> tuple[list[Span], list[_Phrase]]:
    """The words of a text; and each word, and each run of words that is a known form of a name."""
    spans = list(word_spans(text))
    words = [fold(text[start:end]).replace("'", "") for start, end in spans]
    runs = (
        _Phrase(" ".join(words[start:end]), range(start, end))
        for start in range(len(words))
        for end in range(start + 1, min(start + _MOST_WORDS, len(words)) + 1)
    )
    return spans, [run for run in runs if len(run.words) == 1 or run.letters in source_forms()]


def _expected(original: Sequence[int]) -> Iterator[SourceName]:
    for index, number in enumerate(original):
        if verse := source_verse(number):
            for name in verse.names:
                yield name._replace(position=(index + name.position) / len(original))


def _likeness(phrase: _Phrase, name: SourceName) -> float:
    """1 or more for a known form of the name, less for another edition's spelling, 0 for any other word."""
    if any(form.concept == name.concept for form in source_forms().get(phrase.letters, ())):
        return len(phrase.words)
    if name.role is Role.TITLE or phrase.letters in source_forms():
        return 0
    stems = _stems()[name.concept]
    if name.concept.startswith("H"):
        return (
            _SIMILAR
            if any(_hebrew_stem(phrase.letters[cut:]) in stems for cut in _cuts(phrase.letters))
            else 0
        )
    likeness = max((Indel.normalized_similarity(phrase.letters, stem) for stem in stems), default=0)
    return likeness if likeness >= _SIMILAR else 0


def _cuts(letters: str) -> range:
    """The lengths that a Hebrew word's prefixes may have."""
    prefix = _HEBREW_PREFIX.match(letters)
    return range((prefix.end() if prefix else 0) + 1)


def _hebrew_stem(letters: str) -> str:
    """Text without points writes more vowels as letters."""
    return letters[:1] + letters[1:].translate(_VOWEL_LETTERS)


@cache
def _stems() -> dict[str, set[str]]:
    stems = {id: {_hebrew_stem(fold(concept.lemma))} for id, concept in catalogue().items()}
    for letters, forms in source_forms().items():
        for form in forms:
            stems[form.concept].add(_hebrew_stem(letters))
    return stems
