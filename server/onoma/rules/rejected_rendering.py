"""The team has ruled this form out, under `reject` in the names table.

Replace it with the chosen rendering. `onoma check --fix` does so where it is surely that name.
"""

from onoma.core.model import Code, Finding, Severity, SourceName
from onoma.core.tokens import key_of
from onoma.lexicon import suggestions
from onoma.lexicon.inflection import base_of
from onoma.lexicon.links import Mention
from onoma.lexicon.safety import is_safe
from onoma.lexicon.variation import bare
from onoma.rules.scene import Scene


def finding(scene: Scene, mention: Mention) -> Finding:
    concept, word, text = mention.concept, mention.text, scene.segment.text
    source = scene.describe(concept, mention.name.word if mention.name else "")
    name = mention.name or SourceName(concept, 0)
    forms = suggestions.for_place(scene.renderings, name, text, mention.span, mention)
    listed = base_of(scene.renderings, mention)
    if bare(key_of(listed)) == bare(key_of(word)):
        message = f'The team has ruled out "{word}" for {source}.'
    else:
        message = f'"{word}" looks like a form of "{listed}", which the team has ruled out for {source}.'
    return Finding(
        Code.REJECTED,
        Severity.ERROR,
        concept,
        scene.segment,
        mention.span,
        f"{message} {scene.evidence(concept)}",
        word,
        forms,
        mention.name,
        safe=bool(forms) and is_safe(scene.renderings, mention, text, forms[0]),
    )
