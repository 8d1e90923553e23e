"""The fixes that a person is offered for a finding, in one place and wherever the same thing is wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from onoma.analysis.translation import Result
from onoma.core.model import SEGMENT_START, Code, Finding, Reason
from onoma.core.moved import first_from
from onoma.core.segments import Segment, Span
from onoma.core.text import is_unspaced, word_spans
from onoma.core.tokens import follows_a_word, key_of
from onoma.formats import edits, spacing
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.proposals import proposals
from onoma.lexicon.writing.safety import is_another_name, is_common_word, suits_its_place
from onoma.link.gaps import Gaps
from onoma.messages.language import tr

# A menu stays readable with so many forms for a finding.
_FORMS = 4
# In segments either side: how much of a file shows how it is worded.
_SAMPLE = 1250
# In verses: how long a name that the source has given may be supplied for a pronoun.
_STORY = 20
# Without spaces, so many letters stand for a word in a title.
_LETTERS_SHOWN = 3


class Replace(NamedTuple):
    segment: Segment
    span: Span
    words: str

    @property
    def title(self) -> str:
        return tr("Replace with “{words}”", words=self.words)

    def edits(self, text: str) -> list[edits.Edit]:
        return edits.replace(text, *self)


class Insert(NamedTuple):
    segment: Segment
    offset: int
    words: str

    @property
    def title(self) -> str:
        text, at = self.segment.text, self.offset
        spans, size = list(word_spans(text)), _LETTERS_SHOWN if is_unspaced(self.words) else 1
        start = min((span.start for span in [each for each in spans if each.end <= at][-size:]), default=0)
        end = max((span.end for span in [each for each in spans if each.end > at][:size]), default=len(text))
        before, after = (self.segment.shown(span).strip() for span in (Span(start, at), Span(at, end)))
        if before and after:
            return tr(
                "Insert “{words}” between “{before}” and “{after}”",
                words=self.words,
                before=before,
                after=after,
            )
        if before:
            return tr("Insert “{words}” after “{before}”", words=self.words, before=before)
        return tr("Insert “{words}” before “{after}”", words=self.words, after=after)

    def edits(self, text: str) -> list[edits.Edit]:
        return edits.insert(text, *self)


class Remove(NamedTuple):
    segment: Segment
    span: Span

    @property
    def title(self) -> str:
        return tr("Remove “{words}”", words=self.segment.shown(self.span))

    def edits(self, text: str) -> list[edits.Edit]:
        return edits.remove(text, *self)


Repair = Replace | Insert | Remove


def proposed_repairs(
    renderings: Renderings, result: Result, finding: Finding, cursor: int | None
) -> list[Repair]:
    """For a name that has no rendering to write, the same with spellings that are only proposed."""
    forms = (
        () if finding.suggestions or finding.code is Code.INSERTED else proposals(renderings, finding.concept)
    )
    return repairs(result, finding._replace(suggestions=tuple(forms)), cursor) if forms else []


def repairs(result: Result, finding: Finding, cursor: int | None) -> list[Repair]:
    """The best first. `cursor` is in the segment's text. A name goes where the text shows a gap, or there."""
    segment, span, forms = finding.segment, finding.span, finding.suggestions[:_FORMS]
    replacements: list[Repair] = [Replace(segment, span, form) for form in forms]
    if finding.code is Code.INSERTED:
        return [*replacements, Remove(segment, span)] if segment.part else [Remove(segment, span)]
    if segment.part:
        return replacements
    if finding.reason is Reason.NOT_MEANT:
        # The source has no name here.
        return [*replacements[: _FORMS - 1], Remove(segment, span)]
    passages, links = result.draft.passages, result.links
    index = first_from(passages, segment.start, SEGMENT_START)
    mentions = links[index].mentions
    other = next(
        (m.concept for m in mentions if finding.is_on(m.span) and m.concept != finding.concept), None
    )
    if not (forms and finding.name and (finding.code is Code.MISSING or other)):
        return [] if finding.code is Code.MISSING else replacements

    def insertions(*places: int | None) -> list[Repair]:
        starts = (spacing.word_boundary(segment.text, at) for at in places if at is not None)
        distinct = {segment.text[:at].rstrip(): at for at in starts}
        return [Insert(segment, at, form) for at in distinct.values() for form in forms]

    sample = slice(max(index - _SAMPLE, 0), index + _SAMPLE)
    gaps = Gaps(passages[sample], links[sample])
    if finding.code is Code.MISSING:
        return insertions(gaps.place(segment.text, mentions, finding.name), cursor)
    # The other name may be right where it is, for a pronoun, while this one has dropped out elsewhere.
    if holes := gaps.holes(segment.text):
        return insertions(*holes)
    story = passages[max(index - _STORY, 0) : index] if segment.verses else ()
    may_be_supplied = any(name.concept == other for passage in story for name in passage.names)
    points_elsewhere = cursor is not None and not span.start <= cursor <= span.end
    return replacements + insertions(cursor if may_be_supplied and points_elsewhere else None)


class Correction(NamedTuple):
    """One word for another, for one name. Names are added, removed and exchanged only one at a time."""

    code: str
    id: str
    found: str
    expected: str

    @classmethod
    def of(cls, finding: Finding) -> "Correction":
        return cls(finding.code.value, finding.concept, finding.found or "", finding.expected or "")

    def places(self, renderings: Renderings, result: Result) -> Iterator[tuple[Finding, Replace | None]]:
        """The findings on this word, each with its fix unless it needs a look of its own."""
        for finding in result.findings if not result.draft.out_of_step else ():
            code, concept, found, expected = Correction.of(finding)
            if (code, concept, found.lower()) == (self.code, self.id, self.found.lower()):
                is_same = expected.lower() == self.expected.lower() and is_repeatable(renderings, finding)
                yield finding, Replace(finding.segment, finding.span, expected) if is_same else None


def is_repeatable(renderings: Renderings, finding: Finding) -> bool:
    """Whether the source has the name here, and the word is no common word and no other name."""
    if not (finding.found and finding.expected and finding.name):
        return False
    if not suits_its_place(renderings, finding.segment.text, finding.span, finding.expected):
        return False
    key, inside = key_of(finding.found), follows_a_word(finding.segment.text, finding.span.start)
    return not any(
        is_common_word(renderings, finding.concept, each, inside)
        or is_another_name(renderings, finding.concept, each)
        # An apostrophe may set off an ending.
        for each in {key, key.rpartition("'")[0] or key}
    )
