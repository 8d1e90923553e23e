"""The team has ruled this form out, under `reject` in the names table.

Replace it with the chosen rendering. `onoma check --fix` does so where it is surely that name.
"""

from collections.abc import Iterator, Sequence

from onoma.core.model import Code, Finding, Reason, SourceName
from onoma.core.tokens import key_of
from onoma.lexicon.forms.variation import bare
from onoma.lexicon.links import Verdict
from onoma.lexicon.writing import suggestions
from onoma.lexicon.writing.inflection import base_of
from onoma.lexicon.writing.safety import is_safe, suits_its_place
from onoma.rules.surroundings import Surroundings


def check(here: Surroundings, earlier: Sequence[Finding]) -> Iterator[Finding]:
    for mention in here.links.mentions:
        if mention.verdict is not Verdict.REJECTED:
            continue
        concept, word, text = mention.concept, mention.text, here.segment.text
        name = mention.name or SourceName(concept, 0)
        forms = suggestions.for_place(here.renderings, name, text, mention.span, mention)
        listed = base_of(here.renderings, mention)
        finding = Finding(
            Code.REJECTED, concept, here.segment, mention.span, 1, None, word, forms, mention.name, listed
        )
        if forms and not suits_its_place(here.renderings, text, mention.span, forms[0]):
            finding = here.fitted(finding)
        yield finding._replace(
            reason=None if bare(key_of(listed)) == bare(key_of(finding.found or "")) else Reason.INFLECTED,
            safe=bool(forms) and is_safe(here.renderings, mention, text, forms[0]),
        )
