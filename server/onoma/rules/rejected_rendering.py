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
from onoma.lexicon.writing.safety import is_safe
from onoma.rules.surroundings import Surroundings


def check(here: Surroundings, earlier: Sequence[Finding]) -> Iterator[Finding]:
    for mention in here.links.mentions:
        if mention.verdict is not Verdict.REJECTED:
            continue
        concept, word, text = mention.concept, mention.text, here.segment.text
        name = mention.name or SourceName(concept, 0)
        forms = suggestions.for_place(here.renderings, name, text, mention.span, mention)
        listed = base_of(here.renderings, mention)
        reason = None if bare(key_of(listed)) == bare(key_of(word)) else Reason.INFLECTED
        safe = bool(forms) and is_safe(here.renderings, mention, text, forms[0])
        yield Finding(
            Code.REJECTED,
            concept,
            here.segment,
            mention.span,
            1,
            reason,
            word,
            forms,
            mention.name,
            listed,
            safe,
        )
