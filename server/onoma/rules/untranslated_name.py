"""The source's spelling was copied, though this translation renders the name otherwise.

Replace it with the rendering. If the whole segment is a copy of its source, translate it.
"""

from collections.abc import Iterator, Sequence

from onoma.core.model import Code, Finding, Reason
from onoma.core.segments import Span
from onoma.lexicon.links import Verdict
from onoma.lexicon.writing import suggestions
from onoma.rules.surroundings import DECIDED, Surroundings

# The probability where the rendering itself is a weak guess.
_UNSURE = 0.3


def check(here: Surroundings, earlier: Sequence[Finding]) -> Iterator[Finding]:
    segment, text = here.segment, here.segment.text
    if here.links.copied:
        # One finding for all its names. It has no fix.
        name = here.links.absent[0]
        yield Finding(
            Code.UNTRANSLATED, name.concept, segment, Span(0, len(text)), 1, Reason.COPIED, text, (), name
        )
    for mention in here.linked:
        if mention.name and mention.verdict is Verdict.UNTRANSLATED:
            is_english = not mention.name.word and mention.text.isascii()
            finding = Finding(
                Code.UNTRANSLATED,
                mention.concept,
                segment,
                mention.span,
                DECIDED if mention.sure else _UNSURE,
                Reason.ENGLISH if is_english else None,
                mention.text,
                suggestions.for_place(here.renderings, mention.name, text, mention.span),
                mention.name,
            )
            yield here.fitted(finding)
