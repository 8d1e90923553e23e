"""The team has ruled this form out, under `reject` in the names table.

Replace it with the chosen rendering. `onoma check --fix` does so.
"""

from onoma.core.model import Code, Finding, Severity, SourceName
from onoma.core.tokens import key_of
from onoma.lexicon import suggestions
from onoma.lexicon.links import Mention
from onoma.lexicon.variation import bare
from onoma.rules.scene import Scene


def finding(scene: Scene, mention: Mention) -> Finding:
    concept = mention.concept
    source = scene.describe(concept, mention.name.word if mention.name else "")
    forms = suggestions.for_place(
        scene.renderings, mention.name or SourceName(concept, 0), scene.segment.text, mention.span, mention
    )
    # What a wildcard or an inflection matched may need an ending that only a person can choose.
    listed = scene.renderings.rejected_forms(concept)
    is_listed = any(form.letters == bare(key_of(mention.text)) for form in listed)
    return Finding(
        Code.REJECTED,
        Severity.ERROR,
        concept,
        scene.segment,
        mention.span,
        f'The team has ruled out "{mention.text}" for {source}. {scene.evidence(concept)}',
        mention.text,
        forms,
        mention.name,
        safe=scene.renderings.is_decided(concept) and is_listed,
    )
