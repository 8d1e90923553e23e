"""The spellings that are recognised only once a name is decided. With them, a review asks about it once."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from onoma.analysis.deciding.approval import trial
from onoma.analysis.deciding.choices import Choice, entries_for
from onoma.analysis.review.questions import Place, Question, Review, Spelled
from onoma.core.model import Passage, SourceName
from onoma.core.segments import Part, Span
from onoma.core.steps import Steps
from onoma.core.tokens import LOWER, key_of
from onoma.lexicon.lexicon import NEARBY
from onoma.lexicon.links import Mention, Verdict
from onoma.scripture.distances import verses_between

# An unknown word that is one letter from so long a spelling is that name.
_LONG = 6


def with_foreseen(review: Review, question: Question) -> Steps[Question]:
    if not (question.has_rivals and question.rendering):
        return question
    if question.id not in review.foreseen:
        review.foreseen[question.id] = yield from _foreseen(review, question, question.rendering)
    return review.foreseen[question.id]


def _foreseen(review: Review, question: Question, rendering: str) -> Steps[Question]:
    translation = review.translation
    entries = entries_for(translation.linker.renderings, Choice(question.id, rendering))
    linker, places, lacking = trial(translation, entries), list[Place](), {}
    for path, passage, _, _ in review.absences(question):
        links = linker.link(passage)
        ours = (each for each in links.mentions if each.name and each.concept in question.ids)
        places += (
            Place(path, passage, each.span, each) for each in ours if each.verdict is not Verdict.RIGHT
        )
        if name := next((each for each in links.absent if each.concept in question.ids), None):
            lacking[path, passage.segment.start] = name
        yield
    known = {each.text for each in question.spellings}
    found: defaultdict[str, dict[tuple[Path, int, Span], Place]] = defaultdict(dict)
    for place in (*places, *_slips(review, question, lacking)):
        if place.mention and place.mention.text not in known:
            found[place.mention.text].setdefault((place.path, place.passage.segment.start, place.span), place)
    new = (Spelled(text, list(its.values()), True) for text, its in found.items())
    return question._replace(spellings=[*question.spellings, *new])


def _slips(
    review: Review, question: Question, lacking: dict[tuple[Path, int], SourceName]
) -> Iterator[Place]:
    """`lacking` has the name for each passage that is without it, by its file and its start."""
    lexicon, table = review.translation.linker.renderings.lexicon, review.translation.table
    spellings = (key_of(each.text) for each in question.spellings if len(each.text) >= _LONG)
    alike = {
        key: spelling
        for spelling in spellings
        for key in review.concordance.one_slip_from(spelling)
        if key not in lexicon.forms and LOWER + key[1:] not in lexicon.ordinary
        if key[1:] != key_of(question.rendering or "")[1:]
    }
    for key, spelling in alike.items():
        is_inner = key[0] != LOWER and (key[1], key[-1]) == (spelling[1], spelling[-1])
        for path, passage, span in review.concordance.places(key):
            name, text = lacking.get((path, passage.segment.start)), passage.segment.text
            concept = name.concept if name else question.id
            is_meant = name or (is_inner and _may_have(review, question, passage))
            if is_meant and not table.is_dismissed(concept, passage):
                mention = Mention(concept, span, text[span.start : span.end], Verdict.MISSPELLED, name)
                yield Place(path, passage, span, mention)


def _may_have(review: Review, question: Question, passage: Passage) -> bool:
    """A book's title may, and a verse of the name's story. Far from Tabitha, Talitha is no slip."""
    ids = set(map(review.translation.linker.renderings.bundled, question.ids))
    if not passage.original:
        # A title does not say which bearer it is of.
        return passage.segment.part is Part.TITLE and question.id in ids
    return min(verses_between(passage.original[0], ids)) <= NEARBY
